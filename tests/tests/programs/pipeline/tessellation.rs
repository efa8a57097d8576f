//! Tessellation control and evaluation stages.

use super::{assert_draws, place, white};
use crate::host::{Host, color};
use crate::screen::{Pixel, corner, one_triangle};
use shades_core::prelude::*;
use shades_core::{Feature, StageKind};
use shades_drivers::{Draw, Topology};

shades! {
    #[derive(Clone, Copy)]
    struct Levels {
        #[builtin(tess_level_outer)]
        outer: [f32; 4],
        #[builtin(tess_level_inner)]
        inner: [f32; 2],
    }

    /// It has no position, as it never reaches the rasteriser.
    #[derive(Clone, Copy)]
    struct Corner {
        at: Vec2,
        marks: (i32, bool),
        weights: [f32; 2],
    }

    #[derive(Clone, Copy)]
    struct Tile {
        levels: Levels,
        #[location(1)]
        number: Option<u32>,
    }

    struct Surface {
        #[builtin(position)]
        position: Vec4,
        height: f32,
        code: i32,
    }

    /// Two tiles side by side.
    #[shader(vertex)]
    fn corners(#[builtin(vertex_index)] index: u32) -> Corner {
        let at = uvec2(index / 4 + index % 2, index / 2 % 2).as_vec2() * 8.0;
        Corner { at, marks: (-(index as i32), index == 4), weights: [0.0, index as f32] }
    }

    /// Keeps two opposite corners of four.
    #[shader(tess_control(2))]
    fn diagonal(
        corners: [Corner; 4],
        #[builtin(invocation_index)] index: u32,
        #[builtin(primitive_index)] tile: u32,
        #[builtin(patch_size)] size: u32,
    ) -> (Corner, Tile) {
        let level = (2 + 2 * tile) as f32;
        let levels = Levels { outer: [level; 4], inner: [level; 2] };
        if index == 0 {
            return (corners[0], Tile { levels, number: Some(10 * size + tile) });
        }
        // Only the first invocation's patch counts.
        (corners[index as usize * 3], Tile { levels: Levels { outer: [0.0; 4], ..levels }, number: None })
    }

    #[shader(tess_evaluation(quads))]
    fn parabola(
        #[builtin(tess_coord)] at: Vec3,
        [low, high]: [Corner; 2],
        tile: Tile,
        #[builtin(patch_size)] size: u32,
        #[builtin(primitive_index)] primitive: u32,
    ) -> Surface {
        let code = high.marks.0 + 10 * low.marks.1 as i32 + 100 * tile.number.unwrap_or(0) as i32;
        Surface {
            position: place(low.at + (high.at - low.at) * at.xy()),
            height: at.x * at.x * high.weights[1] + tile.levels.outer[3] + tile.levels.inner[1],
            code: code + 10_000 * (size + primitive) as i32,
        }
    }

    #[shader(fragment)]
    fn show(surface: Surface, #[builtin(front_facing)] front: bool) -> Vec4 {
        vec4(surface.height, surface.code as f32, front as u32 as f32, 1.0)
    }
}

fn patches(size: u32, count: u32) -> Draw {
    Draw { vertex_count: size * count, topology: Topology::Patches(size), ..one_triangle() }
}

#[test]
fn a_patch_is_divided_as_its_levels_say() {
    let program = RenderProgram::new(corners::stage().tessellate(diagonal::stage(), parabola::stage()), show::stage());
    let expected = |pixel: Pixel| {
        let (number, u) = (pixel.position.x as u32 / 8, pixel.position.x % 8.0 / 8.0);
        let [(low, tile), (high, _)] =
            [0, 1].map(|index| diagonal([0, 1, 2, 3].map(|at| corners(4 * number + at)), index, number, 4));
        let level = tile.levels.inner[0];
        let [left, right] = [0.0, 1.0]
            .map(|side| parabola(Vec3::X * ((u * level).floor() + side) / level, [low, high], tile, 2, number));
        show(Surface { height: left.height.lerp(right.height, (u * level).fract()), ..left }, true)
    };
    assert_draws(
        &[Feature::Tessellation],
        program,
        |reflection| patches(reflection.primitive_size.unwrap(), 2),
        expected,
    );
}

#[test]
fn the_order_of_a_triangles_corners_is_the_same_everywhere() {
    shades! {
        #[shader(vertex)]
        fn bare(#[builtin(vertex_index)] index: u32) -> Vec4 {
            corner(index)
        }

        /// The evaluation stages leave this out, and with it the location that it takes from their points.
        struct Unread(Levels, #[location(0)] f32);

        #[shader(tess_control(3))]
        fn pass(corners: [Vec4; 3], #[builtin(invocation_index)] index: u32) -> (Vec4, Unread) {
            (corners[index as usize], Unread(Levels { outer: [2.0, 3.0, 1.0, 1.0], inner: [3.0; 2] }, 7.0))
        }

        fn blend(corners: [Vec4; 3], at: Vec3) -> Surface {
            let position = (0..3).map(|index| corners[index] * at[index]).fold(Vec4::ZERO, |sum, part| sum + part);
            Surface { position, height: at.y, code: 0 }
        }

        #[shader(tess_evaluation(triangles))]
        fn forwards(corners: [Vec4; 3], #[builtin(tess_coord)] at: Vec3) -> Surface {
            blend(corners, at)
        }

        #[shader(tess_evaluation(triangles, cw))]
        fn backwards(corners: [Vec4; 3], #[builtin(tess_coord)] at: Vec3) -> Surface {
            blend(corners, at)
        }
    }

    for (evaluation, front) in [(forwards::stage(), 1.0), (backwards::stage(), 0.0)] {
        let program = RenderProgram::new(bare::stage().tessellate(pass::stage(), evaluation), show::stage());
        assert_draws(
            &[Feature::Tessellation],
            program,
            |_| patches(3, 1),
            |pixel| vec4(pixel.uv.x / 2.0, 0.0, front, 1.0),
        );
    }
}

shades! {
    #[derive(Clone, Copy)]
    struct Dot {
        #[builtin(position, invariant)]
        position: Vec4,
        #[builtin(point_size)]
        size: f32,
    }

    #[shader(vertex)]
    fn row(#[builtin(vertex_index)] index: u32) -> Dot {
        Dot { position: place(vec2(0.5, index as f32 + 0.5)), size: 1.0 }
    }

    /// The first row has the level 2.5, and the second 3.5.
    #[shader(tess_control(1))]
    fn fractions([start]: [Dot; 1], #[builtin(primitive_index)] row: u32) -> (Dot, Levels) {
        (start, Levels { outer: [1.0, 2.5 + row as f32, 0.0, 0.0], inner: [0.0; 2] })
    }

    fn along(start: Dot, at: Vec3) -> Dot {
        Dot { position: start.position + Vec4::X * at.x * 1.875, ..start }
    }
}

#[test]
fn the_spacing_decides_how_a_level_is_rounded() {
    shades! {
        #[shader(tess_evaluation(isolines, points))]
        fn equal(points: [Dot; 1], #[builtin(tess_coord)] at: Vec3) -> Dot {
            along(points[0], at)
        }

        #[shader(tess_evaluation(isolines, fractional_even, points))]
        fn even(points: [Dot; 1], #[builtin(tess_coord)] at: Vec3) -> Dot {
            along(points[0], at)
        }

        #[shader(tess_evaluation(points, fractional_odd, isolines))]
        fn odd(points: [Dot; 1], #[builtin(tess_coord)] at: Vec3) -> Dot {
            along(points[0], at)
        }
    }

    for (evaluation, points) in [(equal::stage(), [4, 5]), (even::stage(), [5, 5]), (odd::stage(), [4, 6])] {
        let program = RenderProgram::new(row::stage().tessellate(fractions::stage(), evaluation), white::stage());
        let features = [Feature::Tessellation, Feature::TessellationPointSize];
        for (target, frame) in Host::default().draw_where(&features, program, |_| Draw { width: 256, ..patches(1, 2) })
        {
            let lit = |row: &[[u32; 4]]| row.iter().filter(|&&pixel| color(pixel) == Vec4::ONE).count();
            assert_eq!(frame.targets[0].chunks(256).take(2).map(lit).collect::<Vec<_>>(), points, "{target:?}");
        }
    }
}

#[test]
fn five_stages_share_a_function_and_a_uniform() {
    shades! {
        fn raised(dot: Dot, step: &f32) -> Dot {
            Dot { position: dot.position + Vec4::Y * *step, ..dot }
        }

        #[shader(vertex)]
        fn first(#[uniform] step: &f32) -> Dot {
            raised(Dot { position: place(Vec2::splat(0.5)), size: 1.0 }, step)
        }

        #[shader(tess_control(1))]
        fn second(dots: [Dot; 1], #[uniform] step: &f32) -> (Dot, Levels) {
            (raised(dots[0], step), Levels { outer: [1.0, 5.0, 0.0, 0.0], inner: [0.0; 2] })
        }

        #[shader(tess_evaluation(isolines))]
        fn third(dots: [Dot; 1], #[builtin(tess_coord)] at: Vec3, #[uniform] step: &f32) -> Dot {
            raised(along(dots[0], at), step)
        }

        /// The left end of each line.
        #[shader(geometry)]
        fn fourth([a, b]: [Dot; 2], #[uniform] step: &f32, out: &mut PointList<Dot, 1>) {
            out.emit(raised(if a.position.x < b.position.x { a } else { b }, step));
        }
    }

    let stages = first::stage().tessellate(second::stage(), third::stage()).geometry(fourth::stage());
    let program = RenderProgram::new(stages, white::stage());
    let output = program.spirv(Spirv::Vulkan1_0).unwrap();
    assert!(output.stages().map(|(kind, _)| kind).eq(StageKind::ALL.into_iter().take(5)));
    assert!(output.reflection.resource("step").unwrap().stages.iter().eq(StageKind::ALL.into_iter().take(4)));
    assert!(output.reflection.requirements.vulkan_features().eq([
        "tessellationShader",
        "geometryShader",
        "shaderTessellationAndGeometryPointSize"
    ]));

    let host = Host::default().buffer("step", &0.25_f32);
    for (target, frame) in
        host.draw_where(&[Feature::Tessellation, Feature::GeometryPointSize], program, |_| patches(1, 1))
    {
        crate::screen::assert_picture(target, &frame.targets[0], |pixel| {
            let at = pixel.position.as_uvec4();
            super::white_where(at.y == 4 && at.x % 3 == 0 && at.x < 15)
        });
    }
}
