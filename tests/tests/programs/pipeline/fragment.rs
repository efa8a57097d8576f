//! A fragment stage's built-ins, its depth, and what it gives the blend.

use super::{assert_draws, white_where};
use crate::host::{Host, bytes};
use crate::screen::{Pixel, SIZE, assert_picture, corner, cover, one_triangle};
use shades_core::Feature;
use shades_core::prelude::*;
use shades_drivers::{ColorTarget, Draw, Topology};

#[test]
fn a_second_colour_goes_to_the_blend() {
    #[shader]
    struct Tinted {
        #[location(0, index = 1)]
        filter: Vec4,
        glow: Vec4,
    }

    #[shader(fragment)]
    fn glass(pixel: Pixel) -> Tinted {
        Tinted { filter: pixel.uv.xyxy(), glow: vec4(0.125, 0.0, 0.25, 0.0) }
    }

    let behind = vec4(0.5, 0.25, 0.125, 1.0);
    let job = |reflection: &shades_core::Reflection| {
        assert!(reflection.outputs.iter().map(|output| (output.location, output.index)).eq([(0, 1), (0, 0)]));
        Draw { dual_source_blend: true, targets: vec![ColorTarget::Float(behind.into())], ..one_triangle() }
    };
    let program = RenderProgram::new(cover::stage(), glass::stage());
    assert_draws(&[Feature::DualSourceBlending], program, job, |pixel| {
        glass(pixel).glow + glass(pixel).filter * behind
    });
}

shades! {
    struct Sheet {
        #[builtin(position)]
        position: Vec4,
        number: u32,
    }

    /// Triangles that each cover the picture, one behind the other.
    #[shader(vertex)]
    fn sheets(#[builtin(vertex_index)] index: u32) -> Sheet {
        Sheet { position: corner(index).with_z(0.25 + (index / 3) as f32 * 0.25), number: index / 3 }
    }
}

fn two_sheets() -> Draw {
    Draw { vertex_count: 6, depth_test: true, ..one_triangle() }
}

#[test]
fn a_conservative_depth_moves_one_way_only() {
    shades! {
        struct Pushed(Vec4, #[builtin(frag_depth, greater_equal)] f32);
        struct Pulled(Vec4, #[builtin(frag_depth, less_equal)] f32);

        /// Moves the first sheet back on the left, and tries to move the second forward on the right.
        #[shader(fragment)]
        fn push(Sheet { position, number }: Sheet) -> Pushed {
            let moved = if position.x < 8.0 { [0.9, position.z] } else { [position.z, 0.0] };
            Pushed(Vec4::splat(number as f32), moved[number as usize])
        }

        #[shader(fragment)]
        fn pull(sheet: Sheet) -> Pulled {
            let Pushed(color, depth) = push(sheet);
            Pulled(color, depth)
        }
    }

    for (stage, second_shows_on_left, said) in [(push::stage(), true, "Greater"), (pull::stage(), false, "Less")] {
        let program = RenderProgram::new(sheets::stage(), stage);
        assert_draws(&[], program, |_| two_sheets(), |pixel| white_where((pixel.uv.x < 0.5) == second_shows_on_left));
        assert!(stage.glsl(Glsl::Core420).unwrap().code.contains(&format!("depth_{}", said.to_lowercase())));
        assert!(
            shades_core::disassemble(&stage.spirv(Spirv::Vulkan1_0).unwrap().code)
                .unwrap()
                .contains(&format!("Depth{said}"))
        );
    }
}

#[test]
fn a_depth_stays_between_zero_and_one() {
    #[shader]
    struct Deep(Vec4, #[builtin(frag_depth)] f32);

    /// Both depths become 0, so the second sheet is no nearer than the first.
    #[shader(fragment)]
    fn too_near(sheet: Sheet) -> Deep {
        Deep(Vec4::splat(1.0 + sheet.number as f32), -1.0 - sheet.number as f32)
    }

    assert_draws(&[], RenderProgram::new(sheets::stage(), too_near::stage()), |_| two_sheets(), |_| Vec4::ONE);
}

#[test]
fn early_tests_spare_a_hidden_fragment_its_effects() {
    shades! {
        #[shader(fragment)]
        fn late(sheet: Sheet, #[storage] ran: &mut [u32; 2]) -> Vec4 {
            ran[sheet.number as usize] = 1;
            Vec4::ONE
        }

        #[shader(fragment(early_tests))]
        fn early(sheet: Sheet, #[storage] ran: &mut [u32; 2]) -> Vec4 {
            late(sheet, ran)
        }
    }

    let host = Host::default().buffer("ran", &[0_u32; 2]);
    for (stage, ran) in [(late::stage(), [1_u32, 1]), (early::stage(), [1, 0])] {
        for (target, frame) in
            host.draw_where(&[Feature::StorageBuffers], RenderProgram::new(sheets::stage(), stage), |_| two_sheets())
        {
            assert_eq!(frame.storage, [bytes(&ran)], "{target:?}");
        }
    }
}

#[test]
fn a_fragment_knows_its_primitive_and_whether_it_only_helps() {
    #[shader(fragment)]
    fn numbered(#[builtin(primitive_index)] primitive: u32, #[builtin(helper_invocation)] helps: bool) -> Vec4 {
        vec4(primitive as f32, helps as u32 as f32, 0.0, 1.0)
    }

    let (program, job) =
        (RenderProgram::new(sheets::stage(), numbered::stage()), |_: &_| Draw { vertex_count: 9, ..one_triangle() });
    assert_draws(&[Feature::Geometry, Feature::HelperInvocation], program, job, |_| numbered(2, false));
}

#[test]
fn a_point_has_coordinates_that_start_at_its_top_left() {
    #[shader]
    struct Sprite(#[builtin(position)] Vec4, #[builtin(point_size)] f32);

    #[shader(vertex)]
    fn sprite() -> Sprite {
        Sprite(Vec4::W, 8.0)
    }

    /// At GLSL ES's own precision for this built-in, the product would be too large.
    #[shader(fragment)]
    fn inside(#[builtin(point_coord)] at: Vec2) -> Vec4 {
        (at * 1e6).round().xyxy() / 1e6
    }

    let job = |_: &_| Draw { vertex_count: 1, topology: Topology::Points, ..one_triangle() };
    for (target, frame) in Host::default().draw(RenderProgram::new(sprite::stage(), inside::stage()), job) {
        assert_picture(target, &frame.targets[0], |pixel| {
            let at = vec2(
                (pixel.position.x - 4.0) / SIZE.y as f32,
                if target.is_vulkan() { pixel.uv.y } else { 1.0 - pixel.uv.y },
            );
            inside(at) * white_where((0.0..1.0).contains(&at.x))
        });
    }
}

#[test]
fn a_fragment_can_look_at_samples_and_drop_them() {
    shades! {
        #[shader(fragment)]
        fn each(#[builtin(sample_index)] index: u32, #[builtin(sample_position)] at: Vec2, #[builtin(sample_mask)] mask: u32) -> Vec4 {
            vec4((index * 100_000) as f32, (at.x - 0.5).abs(), (mask >> index & 1) as f32, 1.0)
        }

        struct Masked(Vec4, #[builtin(sample_mask)] u32);

        /// Clipping may cut the triangle in two, so `covered` can be part of a pixel even in its middle.
        #[shader(fragment)]
        fn some(pixel: Pixel, #[builtin(sample_mask)] covered: u32) -> Masked {
            Masked(Vec4::ONE, covered & pixel.position.x as u32)
        }
    }

    let job = |_: &_| Draw { multisampled: true, ..one_triangle() };
    assert_draws(&[Feature::SampleShading], RenderProgram::new(cover::stage(), each::stage()), job, |_| {
        vec4(150_000.0, 0.25, 1.0, 1.0)
    });
    assert_draws(&[Feature::SampleMask], RenderProgram::new(cover::stage(), some::stage()), job, |pixel| {
        let Masked(color, kept) = some(pixel, 0b1111);
        color * kept.count_ones() as f32 / 4.0
    });
}

#[test]
fn where_rust_would_panic_the_outputs_are_zero() {
    #[shader(fragment)]
    fn fussy(pixel: Pixel) -> Vec4 {
        if pixel.uv.x < 0.5 { Vec4::ONE } else { unreachable!() }
    }

    let job = |_: &_| Draw { targets: vec![ColorTarget::Float([7.0; 4])], ..one_triangle() };
    assert_draws(&[], RenderProgram::new(cover::stage(), fussy::stage()), job, |pixel| white_where(pixel.uv.x < 0.5));
}
