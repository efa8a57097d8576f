//! `mediump` changes colours a little, and nothing else at all.

use super::all;
use crate::host::Host;
use crate::screen::{Pixel, assert_shades, corner, cover};
use rspirv::dr::Operand;
use rspirv::spirv::{Decoration, Op};
use shades_core::prelude::*;
use shades_core::to_rspirv;
use std::collections::BTreeSet;

#[shader]
fn blend(from: Vec3, to: Vec3, weight: f32) -> Vec3 {
    from + (to - from) * weight
}

#[shader]
fn stretch(value: &mut f32, factor: f32) {
    *value *= factor;
}

#[shader(fragment)]
fn graded(pixel: Pixel, #[uniform] tint: &Vec3, image: &Texture2D, linear: &Sampler) -> Vec4 {
    let coordinates = pixel.uv.yx();
    let mut base = image.sample(linear, coordinates).xyz();
    base.y *= 0.5;
    let colour = blend(base, *tint, pixel.uv.y);

    // With half precision in any of these, the last lane would be far off.
    let mut far = pixel.uv.x + 1000.0;
    stretch(&mut far, 3.0);
    let cell = (far * 32.0) as u32 % 7;
    let tested = pixel.uv.y + 2048.0;
    let large = (cell * 100_001) as f32;
    let tiny = pixel.uv.x * 1e-9;
    let packed = f32::from_bits(0x3f80_0000 | cell);
    let mut exact = (packed.to_bits() & 7) as f32 / 16.0 + large / 4e6 + tiny * 1e8;
    if tested > 2048.5 {
        exact += 0.125;
    }
    // The vertex stage calls this function too.
    colour.extend(exact * corner(cell).w)
}

const RELAXED: [&str; 5] = ["base", "colour", "from", "to", "weight"];

fn program() -> RenderProgram {
    RenderProgram::new(cover::stage(), graded::stage())
}

#[test]
fn the_picture_stays_close() {
    let image = Texture2D::from_fn(uvec2(2, 2), |texel| texel.as_vec2().extend(0.5).extend(1.0));
    let (tint, linear) = (vec3(0.25, 0.5, 1.0), Sampler::default());
    let host = Host::default().buffer("tint", &tint).texture("image", &image, 1).sampler("linear", linear, false);
    let expected = |pixel| graded(pixel, &tint, &image, &linear);
    assert_shades(&host.options(Options::new(()).mediump()), graded::stage(), expected);
}

#[test]
fn glsl_lowers_only_what_reaches_nothing_but_a_colour() {
    for version in [Glsl::Es300, Glsl::Vulkan450] {
        let output = program().glsl(Options::new(version).mediump()).unwrap();
        let declarations = output.fragment.split("mediump ").skip(1);
        let names = declarations.map(|rest| rest.split([' ', ',', ')', ';']).nth(1).unwrap());
        assert_eq!(BTreeSet::from_iter(names), RELAXED.into(), "{}", output.fragment);
        assert!(!output.vertex.contains("mediump"));
        assert!(!program().glsl(version).unwrap().fragment.contains("mediump"));
    }
    let desktop = |options| program().glsl(options).unwrap().fragment;
    assert!(!desktop(Options::new(Glsl::Core450).mediump()).contains("mediump"));
}

#[test]
fn spirv_relaxes_the_same_variables_and_the_arithmetic_between_them() {
    let module =
        to_rspirv(&program().spirv(Options::new(Spirv::Vulkan1_1).mediump().debug_names()).unwrap().fragment).unwrap();
    let decorated =
        all(&module, Op::Decorate).filter(|it| it.operands[1] == Operand::Decoration(Decoration::RelaxedPrecision));
    let relaxed: BTreeSet<_> = decorated.map(|it| it.operands[0].unwrap_id_ref()).collect();
    let named = all(&module, Op::Name).filter(|it| relaxed.contains(&it.operands[0].unwrap_id_ref()));
    assert_eq!(BTreeSet::from_iter(named.map(|it| it.operands[1].unwrap_literal_string())), RELAXED.into());
    let count = |op| all(&module, op).filter(|it| it.result_id.is_some_and(|id| relaxed.contains(&id))).count();
    assert_eq!([Op::FSub, Op::VectorTimesScalar, Op::FMul].map(count), [1, 1, 1]);
    assert_eq!(
        [Op::Bitcast, Op::ConvertUToF, Op::IMul, Op::FunctionCall, Op::ImageSampleImplicitLod].map(count),
        [0; 5]
    );
}
