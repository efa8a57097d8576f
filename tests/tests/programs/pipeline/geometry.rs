//! Geometry stages.

use super::{assert_draws, place, white, white_where};
use crate::host::Host;
use crate::screen::{Pixel, SIZE, assert_picture, corner, one_triangle};
use shades_core::Feature;
use shades_core::prelude::*;
use shades_drivers::{Draw, Topology};

shades! {
    #[derive(Clone, Copy)]
    struct Seed {
        #[builtin(position)]
        position: Vec4,
        #[builtin(point_size)]
        size: f32,
        index: u32,
        flags: [bool; 2],
    }

    #[derive(Clone, Copy)]
    struct Painted {
        #[builtin(position)]
        position: Vec4,
        paint: IVec2,
    }

    #[shader(vertex)]
    fn seed(#[builtin(vertex_index)] index: u32) -> Seed {
        Seed { position: place(vec2(0.0, index as f32)), size: 1.0, index, flags: [false, index % 2 == 1] }
    }

    /// One pixel high and two wide.
    fn brick<const MAX: usize>(out: &mut TriangleStrip<Painted, MAX>, from: Vec4, paint: IVec2) {
        let corners = [vec2(0.0, 0.0), vec2(0.25, 0.0), vec2(0.0, 0.25), vec2(0.25, 0.25)];
        corners.iter().for_each(|&corner| out.emit(Painted { position: from + corner.extend(0.0).extend(0.0), paint }));
        out.end_strip();
    }

    #[shader(fragment)]
    fn paint(painted: Painted, #[builtin(primitive_index)] primitive: u32) -> Vec4 {
        painted.paint.as_vec2().extend(primitive as f32).extend(1.0)
    }
}

fn points(vertex_count: u32) -> Draw {
    Draw { vertex_count, topology: Topology::Points, ..one_triangle() }
}

#[test]
fn a_stream_holds_on_the_gpu_what_it_holds_on_the_cpu() {
    /// Row `n` asks for `n` bricks, and has room for three.
    #[shader(geometry)]
    fn wall(seeds: [Seed; 1], #[builtin(primitive_index)] row: u32, out: &mut TriangleStrip<Painted, 12>) {
        let seed = &seeds[0];
        for column in 0..seed.index {
            if row == 6 && column == 1 {
                return;
            }
            brick(out, seed.position + Vec4::X * column as f32 * 0.375, ivec2(-(column as i32), seed.flags[1] as i32));
        }
    }

    let expected = |pixel: Pixel| {
        let (row, mut out) = (pixel.position.y as u32, TriangleStrip::new());
        wall([seed(row)], row, &mut out);
        assert_eq!(out.strips().len() as u32, if row == 6 { 1 } else { row.min(3) });
        let x = place(pixel.position.xy()).x;
        let covering = out.strips().iter().find(|strip| (strip[0].position.x..strip[3].position.x).contains(&x));
        covering.map_or(Vec4::ZERO, |strip| paint(strip[0], row))
    };
    let program = RenderProgram::new(seed::stage().geometry(wall::stage()), paint::stage());
    assert_draws(&[Feature::Geometry], program, |_| points(SIZE.y), expected);
}

#[test]
fn the_length_of_the_array_is_the_kind_of_primitive() {
    #[shader]
    fn digits<const N: usize>(seeds: [Seed; N], last: u32, out: &mut TriangleStrip<Painted, 4>) {
        let number = seeds.iter().fold(0, |number, seed| 10 * number + seed.index);
        brick(out, seeds[0].position, uvec2(number, last).as_ivec2());
    }

    macro_rules! check {
        ($($size:literal $topology:ident => $number:literal),*) => {$({
            #[shader(geometry)]
            fn list(seeds: [Seed; $size], out: &mut TriangleStrip<Painted, 4>) {
                digits(seeds, seeds[seeds[1].index as usize * ($size - 1)].index, out);
            }

            let program = RenderProgram::new(seed::stage().geometry(list::stage()), paint::stage());
            let job = |reflection: &shades_core::Reflection| {
                Draw { vertex_count: reflection.primitive_size.unwrap(), topology: Topology::$topology, ..one_triangle() }
            };
            let brick = vec4($number, $size as f32 - 1.0, 0.0, 1.0);
            assert_draws(&[Feature::Geometry], program, job, |pixel| brick * white_where(pixel.position.x < 2.0 && pixel.position.y < 1.0));
        })*};
    }
    check!(2 Lines => 1.0, 3 Triangles => 12.0, 4 LinesAdjacency => 123.0, 6 TrianglesAdjacency => 12_345.0);
}

#[test]
fn a_line_strip_can_be_broken() {
    #[shader(geometry)]
    fn dashes(_: [Seed; 1], out: &mut LineStrip<Vec4, 5>) {
        for x in [0.25, 2.25, 4.25, 9.25, 12.25] {
            out.emit(place(vec2(x, 3.5)));
            if x == 4.25 {
                out.end_strip();
            }
        }
    }

    let program = RenderProgram::new(seed::stage().geometry(dashes::stage()), white::stage());
    for (target, frame) in Host::default().draw_where(&[Feature::Geometry], program, |_| points(1)) {
        // Drivers may differ about the pixels at a line's ends.
        let row = &frame.targets[0][3 * SIZE.x as usize..];
        let lit = [1, 2, 3, 5, 6, 7, 8, 10, 11, 13].map(|x| row[x][0] != 0);
        assert_eq!(lit, [true, true, true, false, false, false, false, true, true, false], "{target:?}");
    }
}

shades! {
    struct Routed {
        #[builtin(position)]
        position: Vec4,
        #[builtin(layer)]
        layer: u32,
        #[builtin(viewport_index)]
        viewport: u32,
    }

    /// Covers the right half of the first layer and the left half of the second.
    fn routed(index: u32, layer: u32) -> Routed {
        Routed { position: corner(index), layer, viewport: 1 - layer }
    }

    #[shader(fragment)]
    fn route(routed: Routed) -> Vec4 {
        vec4(routed.layer as f32, routed.viewport as f32, 0.0, 1.0)
    }
}

#[track_caller]
fn assert_routes(features: &[Feature], program: RenderProgram, job: Draw) {
    for (target, frame) in
        Host::default().draw_where(features, program, |_| Draw { layers: 2, viewports: 2, ..job.clone() })
    {
        let (first, second) = frame.targets[0].split_at(SIZE.element_product() as usize);
        assert_picture(target, first, |pixel| route(routed(0, 0)) * white_where(pixel.uv.x > 0.5));
        assert_picture(target, second, |pixel| route(routed(0, 1)) * white_where(pixel.uv.x < 0.5));
    }
}

#[test]
fn each_invocation_can_choose_a_layer_and_a_viewport() {
    #[shader(geometry(invocations = 2))]
    fn spread(_: [Seed; 1], out: &mut TriangleStrip<Routed, 3>, #[builtin(invocation_index)] layer: u32) {
        (0..3).for_each(|index| out.emit(routed(index, layer)));
    }

    let program = RenderProgram::new(seed::stage().geometry(spread::stage()), route::stage());
    assert_routes(&[Feature::GeometryInvocations, Feature::Viewports, Feature::FragmentLayer], program, points(1));
}

#[test]
fn a_vertex_stage_can_choose_them_through_an_extension() {
    #[shader(vertex)]
    fn spread(#[builtin(vertex_index)] index: u32) -> Routed {
        routed(index, index / 3)
    }

    let (program, job) =
        (RenderProgram::new(spread::stage(), route::stage()), Draw { vertex_count: 6, ..one_triangle() });
    assert_routes(&[Feature::LayerWithoutGeometry, Feature::FragmentLayer], program, job);
}

#[test]
fn a_built_in_that_the_fragment_stage_ignores_asks_nothing_of_the_target() {
    shades! {
        struct Numbered {
            #[builtin(position)]
            position: Vec4,
            #[builtin(layer)]
            layer: u32,
            #[builtin(primitive_index)]
            number: u32,
        }

        #[shader(geometry)]
        fn renumber(_: [Seed; 1], #[builtin(invocation_index)] only: u32, out: &mut TriangleStrip<Numbered, 3>) {
            for index in 0..3 {
                out.emit(Numbered { position: corner(index), layer: 1, number: 42 + only });
            }
        }

        #[shader(fragment)]
        fn number(numbered: Numbered) -> Vec4 {
            Vec4::splat(numbered.number as f32)
        }
    }

    // GLSL 3.30 can write a layer, but not read one.
    let program = RenderProgram::new(seed::stage().geometry(renumber::stage()), number::stage());
    for (target, frame) in
        Host::default().draw_where(&[Feature::Geometry], program, |_| Draw { layers: 2, ..points(1) })
    {
        let (first, second) = frame.targets[0].split_at(SIZE.element_product() as usize);
        assert_picture(target, first, |_| Vec4::ZERO);
        assert_picture(target, second, |_| Vec4::splat(42.0));
    }
}
