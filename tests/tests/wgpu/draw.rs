//! Vertex buffers, clip space, several targets, depth-only passes, shared sets and built-ins.

use crate::{assert_close, cover, grid};
use shades_core::prelude::*;
use shades_core::wgpu::Buffer;
use shades_tests::on_wgpu::{Wgpu, both_routes, check_translations, read_with_naga};
use wgpu::TextureFormat as Format;

const SIZE: UVec2 = uvec2(4, 4);

pub fn colours(gpu: &Wgpu, target: &wgpu::Texture) -> Vec<Vec4> {
    gpu.words(target).as_chunks().0.iter().map(|words| Vec4::from(words.map(f32::from_bits))).collect()
}

#[shader(bind_group)]
struct View<'a> {
    #[uniform]
    scale: &'a Vec2,
    #[storage]
    tints: &'a [Vec4],
}

#[shader]
struct Corner {
    at: Vec2,
    shade: f32,
}

#[shader]
struct Tile {
    id: u32,
    centre: Vec3,
}

#[shader]
struct Varyings {
    #[builtin(position, invariant)]
    clip: Vec4,
    id: u32,
    #[interpolate(flat)]
    first: f32,
    #[interpolate(linear, centroid)]
    shade: f32,
}

#[shader]
struct Surface {
    #[location(1)]
    colour: Vec4,
    #[location(0)]
    id: u32,
}

#[shader(vertex)]
fn place(corner: Corner, #[instance] tile: Tile, #[bind_group] view: &View) -> Varyings {
    let clip = ((corner.at * *view.scale).extend(0.0) + tile.centre).extend(1.0);
    Varyings { clip, id: tile.id, first: corner.shade, shade: corner.shade }
}

#[shader(fragment)]
fn fill(
    v: Varyings,
    #[uniform]
    #[binding(set = 0)]
    gain: &f32,
    #[bind_group] view: &View,
) -> Surface {
    Surface { colour: view.tints[v.id as usize] * *gain + vec4(v.first, v.shade, 0.0, 0.0), id: v.id + 1 }
}

#[test]
fn instances_land_upright_in_several_targets_and_in_a_depth_pass() {
    let (program, gpu @ Wgpu { device, .. }) = (RenderProgram::new(place::stage(), fill::stage()), Wgpu::plain());
    check_translations(|language| program.translate(language).map(|it| vec![it.vertex, it.fragment]).unwrap());
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(x, y)| Corner { at: vec2(x, y), shade: y + 1.0 });
    // At the top left, at the bottom right, and hidden behind the first.
    let tiles = [(0, -0.5, 0.25), (1, 0.5, 0.5), (1, -0.5, 0.75)].map(|(id, x, z)| Tile { id, centre: vec3(x, -x, z) });
    let (indices, tints) = (Buffer::indices(device, &[0, 1, 2, 1, 3, 2]), [Vec4::Z, Vec4::W]);
    let tile_at = |at: UVec2| (at.x / 2 == at.y / 2).then_some(at.x as usize / 2);
    let depths = Vec::from_iter(grid(SIZE).map(|at| tile_at(at).map_or(1.0, |id| tiles[id].centre.z).to_bits()));

    let routes =
        both_routes(|| program.wgpu().unwrap()).into_iter().zip(both_routes(|| place::stage().wgpu().unwrap()));
    for ((_, shader), (_, depth_only)) in routes {
        let main = shader.pipeline(device).target(Format::Rgba32Float).target(Format::R32Uint);
        let main = main.depth(Format::Depth32Float).cull(wgpu::Face::Back).build().unwrap();
        let shadow = depth_only.pipeline(device).depth(Format::Depth32Float).build().unwrap();
        let set_of =
            |pipeline: &shades_core::wgpu::RenderPipeline| pipeline.reflection().bind_group("view").unwrap().set;
        assert_eq!((set_of(&main), set_of(&shadow)), (1, 0));

        let (scale, tinting) = (Buffer::uniform(device, &Vec2::splat(0.5)), Buffer::storage(device, &tints));
        let view = shadow.bind(&[("view.scale", &scale), ("view.tints", &tinting)]).unwrap();
        let (corner, tile) = (Buffer::vertices(device, &corners), Buffer::vertices(device, &tiles));
        let rest =
            main.bind(&[("corner", &corner), ("tile", &tile), ("gain", &Buffer::uniform(device, &2.0_f32))]).unwrap();
        let [ids, colour, depth, shadow_map] =
            [Format::R32Uint, Format::Rgba32Float, Format::Depth32Float, Format::Depth32Float]
                .map(|it| gpu.target(it, SIZE));
        for (pipeline, targets) in [(&main, &[&ids, &colour, &depth][..]), (&shadow, &[&shadow_map])] {
            gpu.draw(targets, |pass| {
                pipeline.set(pass, &[&view, &rest]).unwrap();
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..indices.len(), 0, 0..tile.len());
            });
        }
        assert_eq!(gpu.words(&ids), Vec::from_iter(grid(SIZE).map(|at| tile_at(at).map_or(0, |id| id as u32 + 1))));
        assert_eq!([gpu.words(&depth), gpu.words(&shadow_map)], [depths.clone(), depths.clone()]);
        let expected =
            |at: UVec2| tile_at(at).map_or(Vec4::ZERO, |id| tints[id] * 2.0 + Vec4::Y * (1.5 - (at.y % 2) as f32));
        assert_close(&colours(gpu, &colour), &Vec::from_iter(grid(SIZE).map(expected)), 1e-4);
    }
}

#[test]
fn built_ins_ask_for_their_features() {
    #[shader]
    struct Clipped {
        #[builtin(position)]
        clip: Vec4,
        #[builtin(clip_distances)]
        distances: [f32; 1],
        instance: u32,
    }

    #[shader]
    struct Written {
        colour: Vec4,
        #[builtin(frag_depth, greater_equal)]
        depth: f32,
        #[builtin(sample_mask)]
        mask: u32,
    }

    #[shader(vertex)]
    fn left_half(
        #[builtin(vertex_index)] index: u32,
        #[builtin(instance_index)] instance: u32,
        #[builtin(draw_index)] draw: u32,
    ) -> Clipped {
        let clip = cover(index);
        Clipped { clip, distances: [-clip.x], instance: instance + draw }
    }

    #[shader(fragment)]
    fn report(
        v: Clipped,
        #[builtin(front_facing)] front: bool,
        #[builtin(primitive_index)] primitive: u32,
        #[builtin(sample_index)] sample: u32,
        #[builtin(sample_mask)] mask: u32,
    ) -> Written {
        if v.clip.y > 3.0 {
            discard();
        }
        let colour = uvec4(v.instance, front as u32, primitive + sample, mask).as_vec4() + dpdx(v.clip.x);
        Written { colour, depth: 0.75, mask: (v.clip.y > 1.0) as u32 }
    }

    let program = RenderProgram::new(left_half::stage(), report::stage());
    program
        .spirv(Options::new(Spirv::Vulkan1_0).for_naga())
        .unwrap()
        .stages()
        .for_each(|(_, words)| read_with_naga(words));
    check_translations(|language| vec![report::stage().translate(language).unwrap().code]);
    for (_, shader) in both_routes(|| program.wgpu().unwrap()) {
        use wgpu::Features;
        assert_eq!(
            shader.features(),
            Features::CLIP_DISTANCES | Features::PRIMITIVE_INDEX | Features::SHADER_DRAW_INDEX
        );
        let gpu = Wgpu::with(|descriptor| shader.require(descriptor));
        let pipeline =
            shader.pipeline(&gpu.device).target(Format::Rgba32Float).depth(Format::Depth32Float).build().unwrap();
        let [colour, depth] = [Format::Rgba32Float, Format::Depth32Float].map(|format| gpu.target(format, SIZE));
        gpu.draw(&[&colour, &depth], |pass| {
            pipeline.set(pass, &[]).unwrap();
            pass.draw(0..3, 5..6);
        });
        let is_drawn = |at: UVec2| at.x < 2 && (1..3).contains(&at.y);
        let expected = grid(SIZE).map(|at| if is_drawn(at) { vec4(6.0, 2.0, 1.0, 2.0) } else { Vec4::ZERO });
        assert_close(&colours(&gpu, &colour), &Vec::from_iter(expected), 0.0);
        assert_eq!(
            gpu.words(&depth),
            Vec::from_iter(grid(SIZE).map(|at| if is_drawn(at) { 0.75_f32 } else { 1.0 }.to_bits()))
        );
    }
}

#[test]
fn two_colours_blend_into_one_target() {
    #[shader]
    struct Both {
        #[location(0)]
        colour: Vec4,
        #[location(0, index = 1)]
        weight: Vec4,
    }

    #[shader(fragment(early_tests))]
    fn both() -> Both {
        Both { colour: Vec4::ONE, weight: vec4(1.0, 0.0, 1.0, 0.0) }
    }

    for (_, shader) in both_routes(|| RenderProgram::new(cover::stage(), both::stage()).wgpu().unwrap()) {
        let gpu = Wgpu::with(|descriptor| shader.require(descriptor));
        let weighted = wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Src1, ..wgpu::BlendComponent::REPLACE };
        let blend = wgpu::BlendState { color: weighted, alpha: wgpu::BlendComponent::REPLACE };
        let pipeline = shader.pipeline(&gpu.device).blended_target(Format::Rgba8Unorm, blend).build().unwrap();
        let target = gpu.target(Format::Rgba8Unorm, SIZE);
        gpu.draw(&[&target], |pass| {
            pipeline.set(pass, &[]).unwrap();
            pass.draw(0..3, 0..1);
        });
        assert_eq!(gpu.words(&target), [0xffff_00ff; 16]);
    }
}

#[test]
fn each_stage_finds_its_own_push_constants_and_uniforms() {
    #[shader(vertex)]
    fn moved(#[builtin(vertex_index)] index: u32, #[push_constant] model: Mat4, #[uniform] view: [Mat4; 3]) -> Vec4 {
        view[2] * model * cover(index)
    }

    #[shader(fragment)]
    fn tinted(#[push_constant] tint: Vec4, #[uniform] gain: f32, #[uniform] base: &Vec4) -> Vec4 {
        *base + tint * gain
    }

    for (_, shader) in both_routes(|| RenderProgram::new(moved::stage(), tinted::stage()).wgpu().unwrap()) {
        let gpu = Wgpu::with(|descriptor| shader.require(descriptor));
        let pipeline = shader.pipeline(&gpu.device).target(Format::Rgba32Float).build().unwrap();
        let bindings = pipeline.bind(&[("base", &Buffer::uniform(&gpu.device, &Vec4::ONE))]).unwrap();
        pipeline.set_uniform(&gpu.queue, "view", &[Mat4::ZERO, Mat4::ZERO, Mat4::IDENTITY]).unwrap();
        pipeline.set_uniform(&gpu.queue, "gain", &2.0_f32).unwrap();
        let target = gpu.target(Format::Rgba32Float, SIZE);
        gpu.draw(&[&target], |pass| {
            pipeline.set(pass, &[&bindings]).unwrap();
            pipeline.push(pass, "model", &Mat4::from_translation(Vec3::X)).unwrap();
            pipeline.push(pass, "tint", &vec4(1.0, 2.0, 3.0, 4.0)).unwrap();
            pass.draw(0..3, 0..1);
        });
        let expected = grid(SIZE).map(|at| if at.x < 2 { Vec4::ZERO } else { vec4(3.0, 5.0, 7.0, 9.0) });
        assert_close(&colours(&gpu, &target), &Vec::from_iter(expected), 0.0);
    }
}
