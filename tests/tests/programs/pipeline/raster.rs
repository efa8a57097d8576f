//! What happens between the last vertex and the first fragment: clip space, clipping and interpolation.

use super::{assert_draws, white, white_where};
use crate::host::{Host, color, targets};
use crate::screen::{Pixel, SIZE, assert_picture, corner, one_triangle};
use shades_core::prelude::*;
use shades_core::{ClipSpace, Feature, Options, Target};
use shades_drivers::{Draw, Topology};

shades! {
    /// Fills the half of the picture where `y` is positive, a quarter of the way into a depth range from -1.
    #[shader(vertex)]
    fn upper_half(#[builtin(vertex_index)] index: u32) -> Vec4 {
        corner(index).with_z(0.25) * 2.0 + Vec4::Y * 2.0
    }

    #[shader(fragment)]
    fn depth(#[builtin(position)] position: Vec4) -> Vec4 {
        Vec4::splat(position.z)
    }
}

#[track_caller]
fn assert_converts(features: &[Feature], program: RenderProgram, job: Draw) {
    for from in [ClipSpace::OpenGl, ClipSpace::Vulkan, ClipSpace::Wgpu] {
        let (window_depth, is_up) = (if from == ClipSpace::OpenGl { 0.625 } else { 0.25 }, from != ClipSpace::Vulkan);
        for target in targets(features) {
            let to = if target.is_vulkan() { ClipSpace::Vulkan } else { ClipSpace::OpenGl };
            let frame = match target {
                Target::Glsl(version) => {
                    let output = program.glsl(Options::new(version).clip_space(from, to)).unwrap();
                    Host::default().draw_glsl(version, &output, |_| job.clone())
                }
                Target::Spirv(version) => {
                    let output = program.spirv(Options::new(version).clip_space(from, to)).unwrap();
                    Host::default().draw_spirv(version, &output, |_| job.clone())
                }
            };
            // The first row is at the top in Vulkan, and at the bottom in OpenGL.
            let is_at_top = |pixel: Pixel| (pixel.uv.y < 0.5) == target.is_vulkan();
            assert_picture(target, &frame.targets[0], |pixel| window_depth * white_where(is_at_top(pixel) == is_up));
        }
    }
}

#[test]
fn a_converted_picture_is_upright_and_keeps_its_depth() {
    let program = RenderProgram::new(upper_half::stage(), depth::stage());
    assert_converts(&[], program, one_triangle());
    let words = |options: Options<Spirv>| program.spirv(options).unwrap().vertex;
    assert_eq!(
        words(Options::new(Spirv::Vulkan1_0).clip_space(ClipSpace::Wgpu, ClipSpace::Wgpu)),
        words(Spirv::Vulkan1_0.into())
    );
}

#[test]
fn only_the_last_stage_converts() {
    shades! {
        struct Undivided(#[builtin(tess_level_outer)] [f32; 4], #[builtin(tess_level_inner)] [f32; 2]);

        #[shader(tess_control(3))]
        fn control(corners: [Vec4; 3], #[builtin(invocation_index)] index: u32) -> (Vec4, Undivided) {
            (corners[index as usize], Undivided([1.0; 4], [1.0; 2]))
        }

        #[shader(tess_evaluation(triangles))]
        fn evaluate([a, b, c]: [Vec4; 3], #[builtin(tess_coord)] at: Vec3) -> Vec4 {
            a * at.x + b * at.y + c * at.z
        }

        #[shader(geometry)]
        fn pass(corners: [Vec4; 3], out: &mut TriangleStrip<Vec4, 3>) {
            for corner in corners {
                out.emit(corner);
            }
        }
    }

    let tessellated = upper_half::stage().tessellate(control::stage(), evaluate::stage());
    let job = Draw { topology: Topology::Patches(3), ..one_triangle() };
    assert_converts(&[Feature::Tessellation], RenderProgram::new(tessellated, depth::stage()), job.clone());
    assert_converts(
        &[Feature::Tessellation],
        RenderProgram::new(tessellated.geometry(pass::stage()), depth::stage()),
        job,
    );
}

#[test]
fn clip_distances_cut_a_primitive() {
    shades! {
        struct Clipped {
            #[builtin(clip_distances)]
            planes: [f32; 2],
            #[builtin(position)]
            position: Vec4,
        }

        fn planes(position: Vec2) -> [f32; 2] {
            [position.x + 0.5, 0.25 - position.y]
        }

        #[shader(vertex)]
        fn clipped(#[builtin(vertex_index)] index: u32) -> Clipped {
            Clipped { planes: planes(corner(index).xy()), position: corner(index) }
        }

        #[shader(fragment)]
        fn distance(clipped: Clipped) -> Vec4 {
            Vec4::splat(clipped.planes[clipped.position.y as usize % 2])
        }
    }

    assert_draws(
        &[Feature::ClipDistances],
        RenderProgram::new(clipped::stage(), distance::stage()),
        |_| one_triangle(),
        |pixel| {
            let planes = planes(pixel.uv * 2.0 - 1.0);
            distance(Clipped { planes, position: pixel.position }) * white_where(Vec2::from(planes).min_element() > 0.0)
        },
    );
}

#[test]
fn cull_distances_drop_whole_primitives_and_are_not_clip_distances() {
    shades! {
        #[derive(Clone, Copy)]
        struct Culled {
            #[builtin(position)]
            position: Vec4,
            #[builtin(cull_distances)]
            cull: [f32; 1],
            #[builtin(clip_distances)]
            clip: [f32; 1],
            second: u32,
        }

        /// The second triangle is wholly outside. Only a corner of the first is.
        #[shader(vertex)]
        fn culled(#[builtin(vertex_index)] index: u32) -> Culled {
            let (position, cull) = (corner(index), if index == 1 || index == 2 { 1.0 } else { -1.0 });
            Culled { position, cull: [cull], clip: [0.5 - position.x], second: index / 3 }
        }

        struct Levels(#[builtin(tess_level_outer)] [f32; 4], #[builtin(tess_level_inner)] [f32; 2]);

        #[shader(tess_control(3))]
        fn control(corners: [Culled; 3], #[builtin(invocation_index)] index: u32) -> (Culled, Levels) {
            (corners[index as usize], Levels([1.0; 4], [1.0; 2]))
        }

        #[shader(tess_evaluation(triangles))]
        fn nearest(corners: [Culled; 3], #[builtin(tess_coord)] at: Vec3) -> Culled {
            corners[(at.y + 2.0 * at.z + 0.5) as usize]
        }

        #[shader(fragment)]
        fn which(culled: Culled) -> Vec4 {
            Vec4::splat(1.0 + culled.second as f32)
        }
    }

    let (job, expected) = (Draw { vertex_count: 6, ..one_triangle() }, |pixel: Pixel| white_where(pixel.uv.x < 0.75));
    assert_draws(
        &[Feature::CullDistances],
        RenderProgram::new(culled::stage(), which::stage()),
        |_| job.clone(),
        expected,
    );
    let program = RenderProgram::new(culled::stage().tessellate(control::stage(), nearest::stage()), which::stage());
    let job = |_: &_| Draw { topology: Topology::Patches(3), ..job.clone() };
    assert_draws(&[Feature::CullDistances, Feature::Tessellation], program, job, expected);
}

#[test]
fn interpolation_is_in_space_or_on_the_screen_or_not_at_all() {
    shades! {
        struct Tilted {
            #[builtin(position)]
            position: Vec4,
            #[interpolate(perspective)]
            in_space: f32,
            /// All that is inside inherits it, but for integers.
            #[interpolate(linear)]
            on_screen: ([f32; 1], u32),
            #[interpolate(flat)]
            flat: f32,
        }

        /// The second corner is three times as far away as the others.
        #[shader(vertex)]
        fn tilted(#[builtin(vertex_index)] index: u32) -> Tilted {
            let weight = (index == 1) as u32 as f32;
            Tilted { position: corner(index) * (1.0 + 2.0 * weight), in_space: weight, on_screen: ([weight], 7), flat: weight }
        }

        #[shader(fragment)]
        fn weights(tilted: Tilted) -> Vec4 {
            vec4(tilted.in_space, tilted.on_screen.0[0], tilted.on_screen.1 as f32, tilted.flat)
        }
    }

    assert_draws(
        &[Feature::LinearInterpolation],
        RenderProgram::new(tilted::stage(), weights::stage()),
        |_| one_triangle(),
        |pixel| {
            let weight = pixel.uv.x / 2.0;
            vec4(weight / 3.0 / (weight / 3.0 + 1.0 - weight), weight, 7.0, 0.0)
        },
    );
}

#[test]
fn a_varying_is_evaluated_at_the_centre_the_centroid_or_each_sample() {
    /// Starts seven tenths into the fifth column, so that it covers one of the four samples there, and not the centre.
    #[shader]
    fn past_centre(index: u32) -> (Vec4, f32) {
        let position = corner(index) + Vec4::X * 4.7 / 8.0;
        (position, (position.x + 1.0) * 8.0)
    }

    macro_rules! column {
        ($sampling:ident) => {{
            #[shader]
            struct Column(#[builtin(position)] Vec4, #[interpolate($sampling)] f32);

            #[shader(vertex)]
            fn vertex(#[builtin(vertex_index)] index: u32) -> Column {
                Column(past_centre(index).0, past_centre(index).1)
            }

            #[shader(fragment)]
            fn fragment(column: Column) -> Vec4 {
                vec4((column.1 > 4.7) as u32 as f32, (column.1.fract() - 0.5).abs(), 0.0, 1.0)
            }

            RenderProgram::new(vertex::stage(), fragment::stage())
        }};
    }

    // Whether the value at the edge is inside, and how far from the centre a value is on average in a full pixel.
    let cases = [
        (column!(center), None, 0.0, 0.0),
        (column!(centroid), None, 0.25, 0.0),
        (column!(sample), Some(Feature::SampleShading), 0.25, 0.25),
    ];
    for (program, feature, inside, spread) in cases {
        for (target, frame) in
            Host::default().draw_where(feature.as_slice(), program, |_| Draw { multisampled: true, ..one_triangle() })
        {
            let [edge, full] = [4, 8].map(|x| color(frame.targets[0][SIZE.x as usize + x]));
            assert_eq!((edge.x, edge.w), (inside, 0.25), "{target:?}");
            assert!((full.y - spread).abs() < 0.01, "{target:?}: {full}");
        }
    }
}

#[test]
fn small_varyings_can_share_a_location() {
    shades! {
        struct Packed {
            #[builtin(position)]
            position: Vec4,
            automatic: u32,
            #[location(0, component = 2)]
            uv: Vec2,
            #[location(0, component = 1)]
            pair: [f32; 2],
            #[location(0)]
            first: f32,
        }

        struct Halves(#[location(0, component = 2)] Vec2, #[location(0)] Vec2);

        #[shader(vertex)]
        fn pack(#[builtin(vertex_index)] index: u32) -> Packed {
            let position = corner(index);
            Packed { position, automatic: 100, uv: position.xy() * 0.5 + 0.5, pair: [2.0, 30.0], first: -1.0 }
        }

        #[shader(fragment)]
        fn unpack(packed: Packed) -> Halves {
            Halves(packed.uv, vec2(packed.first, packed.pair[0] + packed.pair[1] + packed.automatic as f32))
        }
    }

    let job = |reflection: &shades_core::Reflection| {
        assert!(reflection.outputs.iter().map(|output| (output.location, output.component)).eq([(0, 2), (0, 0)]));
        one_triangle()
    };
    assert_draws(&[Feature::Components], RenderProgram::new(pack::stage(), unpack::stage()), job, |pixel| {
        vec4(-1.0, 132.0, pixel.uv.x, pixel.uv.y)
    });
}

#[test]
fn an_invariant_position_is_declared_so() {
    #[shader]
    struct Fixed(#[builtin(position, invariant)] Vec4);

    #[shader(vertex)]
    fn fixed(#[builtin(vertex_index)] index: u32) -> Fixed {
        Fixed(corner(index))
    }

    // Mesa computes a position in one way regardless, so only the output can show it.
    let program = RenderProgram::new(fixed::stage(), white::stage());
    assert_draws(&[], program, |_| one_triangle(), |_| Vec4::ONE);
    assert!(
        Glsl::ALL.into_iter().all(|version| program.glsl(version).unwrap().vertex.contains("invariant gl_Position;"))
    );
    assert!(shades_core::disassemble(&program.spirv(Spirv::Vulkan1_0).unwrap().vertex).unwrap().contains(" Invariant"));
}
