//! Programs that between them take everything that a host can give.

use shades_core::prelude::*;

shades! {
    #[derive(Clone, Copy)]
    pub struct Corner {
        pub at: Vec2,
        pub is_warm: bool,
        pub bias: i32,
    }

    #[derive(Clone, Copy)]
    pub struct Tile {
        #[builtin(position)]
        pub position: Vec4,
        #[interpolate(flat)]
        pub facts: Vec4,
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Finish {
        Matte,
        Gloss { power: f32 },
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Lamp {
        pub turn: Mat3,
        #[offset(64)]
        pub finish: Finish,
        pub cells: [[u32; 2]; 2],
        pub shadow: Option<IVec3>,
    }

    #[shader(bind_group)]
    pub struct Material<'a> {
        #[uniform]
        pub tint: &'a Vec4,
        pub maps: &'a [Texture2D; 2],
        pub wrapping: &'a Sampler,
    }

    /// Each instance is a quad, which `place` moves.
    #[shader(vertex)]
    pub fn tile(
        corner: Corner,
        #[instance] place: Mat2,
        #[builtin(instance_index)] instance: u32,
        #[uniform] lamp: &Lamp,
    ) -> Tile {
        let facts = vec4(instance as f32, corner.bias as f32, corner.is_warm.into(), lamp.turn.y_axis.z);
        Tile { position: (corner.at * place.x_axis + place.y_axis).extend(0.0).extend(1.0), facts }
    }

    #[shader(fragment)]
    #[expect(clippy::too_many_arguments)]
    pub fn paint(
        tile: Tile,
        #[bind_group] material: &Material,
        clamping: &Sampler,
        table: &Texture2D,
        #[uniform] lamps: [Lamp; 2],
        #[uniform] sample: f32,
        #[push_constant] gain: f32,
        #[spec_constant] is_fogged: bool,
        #[uniform] fog: &Vec4,
    ) -> Vec4 {
        let outside = vec2(1.25, 0.5);
        let [first, second] = material.maps;
        let texels = first.sample(material.wrapping, outside)
            + second.sample(material.wrapping, outside) * 3.0
            + second.sample(clamping, outside) * 9.0
            + table.load(uvec2(1, 0)) * 27.0;
        let Lamp { turn, finish, cells, shadow } = lamps[tile.facts.x as usize % 2];
        let power = if let Finish::Gloss { power } = finish { power } else { -1.0 };
        let lit = (turn.z_axis + shadow.unwrap_or(IVec3::ONE).as_vec3()).extend(power + cells[1][0] as f32);
        let color = (texels + lit * sample) * *material.tint + tile.facts * gain;
        if is_fogged { *fog } else { color }
    }

    pub struct Levels(#[builtin(tess_level_outer)] [f32; 4], #[builtin(tess_level_inner)] [f32; 2]);

    pub struct Dot {
        #[builtin(position)]
        position: Vec4,
        #[builtin(point_size)]
        size: f32,
    }

    pub struct Clipped {
        #[builtin(position)]
        position: Vec4,
        #[builtin(clip_distances)]
        distances: [f32; 2],
    }

    #[shader(vertex)]
    fn corner(#[builtin(vertex_index)] index: u32) -> Vec2 {
        uvec2(index & 1, index >> 1).as_vec2() * 2.0 - 1.0
    }

    #[shader(tess_control(4))]
    fn divide(all: [Vec2; 4], #[builtin(invocation_index)] index: u32, #[uniform] level: f32) -> (Vec2, Levels) {
        (all[index as usize], Levels([level; 4], [level; 2]))
    }

    #[shader(tess_evaluation(quads))]
    fn spread([a, b, c, d]: [Vec2; 4], #[builtin(tess_coord)] at: Vec3) -> Vec2 {
        a.lerp(b, at.x).lerp(c.lerp(d, at.x), at.y)
    }

    /// Keeps what lies right of `edge`.
    #[shader(geometry)]
    fn cut(all: [Vec2; 3], out: &mut TriangleStrip<Clipped, 3>, #[uniform] edge: &f32) {
        for at in all {
            out.emit(Clipped { position: at.extend(0.0).extend(1.0), distances: [1.0, at.x - *edge] });
        }
    }

    #[shader(vertex)]
    fn dot() -> Dot {
        Dot { position: Vec4::W, size: 2.0 }
    }

    #[shader(fragment)]
    fn white() -> Vec4 {
        Vec4::ONE
    }

    pub struct List<Items: ?Sized> {
        pub scale: f32,
        pub items: Items,
    }

    #[shader(compute(4))]
    fn exchange(
        #[builtin(global_invocation_id)] id: UVec3,
        #[storage] list: &mut List<[Vec4]>,
        source: &Image2D<Rgba32Float>,
        target: &mut Image2D<Rgba32Float>,
    ) {
        target.store(id.xy(), list.items[id.x as usize] * list.scale);
        list.items[id.x as usize] = source.load(id.xy());
    }
}

pub const LAMPS: [Lamp; 2] = [
    Lamp { turn: Mat3::IDENTITY, finish: Finish::Matte, cells: [[1, 2], [3, 4]], shadow: Some(ivec3(-5, 6, 7)) },
    Lamp {
        turn: Mat3::from_cols_array(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]),
        finish: Finish::Gloss { power: 16.0 },
        cells: [[5, 6], [7, 8]],
        shadow: None,
    },
];

pub fn tiles() -> RenderProgram {
    RenderProgram::new(tile::stage(), paint::stage())
}

pub fn five_stages() -> RenderProgram {
    let stages = corner::stage().tessellate(divide::stage(), spread::stage()).geometry(cut::stage());
    RenderProgram::new(stages, white::stage())
}

pub fn dots() -> RenderProgram {
    RenderProgram::new(dot::stage(), white::stage())
}

pub fn exchanges() -> ComputeProgram {
    ComputeProgram::new(exchange::stage())
}
