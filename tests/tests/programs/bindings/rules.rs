//! The default rules: gaps, shifts, each API's spaces, overlaps and limits.

use super::{GL, VULKAN, bindings, faults};
use crate::screen::{Pixel, corner};
use shades_core::graph::StageKind;
use shades_core::prelude::*;
use shades_core::{BindingKind, Limits, Reflection, Shift};

#[shader(fragment)]
fn gaps(
    #[uniform] a: &f32,
    #[uniform]
    #[binding(slot = 0)]
    b: &f32,
    #[uniform]
    #[binding(slot = 2)]
    c: &f32,
    #[uniform] d: &f32,
) -> Vec4 {
    vec4(*a, *b, *c, *d)
}

fn numbers(reflection: &Reflection) -> Vec<u32> {
    bindings(reflection).into_iter().map(|(.., binding)| binding).collect()
}

const fn buffers(by: u32) -> Shift {
    Shift::new(BindingKind::UniformBuffer, by)
}

#[test]
fn automatic_bindings_fill_the_lowest_gaps_and_a_shift_moves_all() {
    let with = |shifts: &[Shift]| {
        let options = shifts.iter().fold(Options::new(VULKAN), |options, &shift| options.shift(shift));
        let on_gl = numbers(&gaps::stage().glsl(options.with_version(GL)).unwrap().reflection);
        assert_eq!(numbers(&gaps::stage().spirv(options).unwrap().reflection), on_gl);
        on_gl
    };
    assert_eq!(with(&[]), [1, 0, 2, 3]);
    assert_eq!(with(&[buffers(10)]), [11, 10, 12, 13]);
    assert_eq!(with(&[buffers(20).in_set(0), buffers(10)]), [21, 20, 22, 23]);
    assert_eq!(with(&[buffers(30).in_stage(StageKind::Fragment), buffers(10)]), [31, 30, 32, 33]);
    let others = [buffers(20).in_set(1), buffers(30).in_stage(StageKind::Vertex), Shift::new(BindingKind::Texture, 40)];
    assert_eq!(with(&others), [1, 0, 2, 3]);
}

#[test]
fn a_set_is_the_fixed_one_or_else_the_default_and_naming_it_chooses_first() {
    #[shader(fragment)]
    fn sets(
        #[uniform] a: &f32,
        #[uniform]
        #[binding(set = 0)]
        b: &f32,
        #[push_constant] c: &f32,
    ) -> Vec4 {
        vec4(*a, *b, *c, 0.0)
    }

    let with = |options| bindings(&sets::stage().spirv(options).unwrap().reflection);
    assert_eq!(with(Options::new(VULKAN)), [("a", 0, 1), ("b", 0, 0)]);
    assert_eq!(with(Options::new(VULKAN).default_set(3)), [("a", 3, 0), ("b", 0, 0)]);
}

#[shader(fragment)]
fn kinds(
    #[uniform] block: &Vec4,
    pair: &[Texture2D; 2],
    #[binding(gl, slot = 0)] first: &Texture2D,
    #[binding(gl, slot = 2)] third: &Texture2D,
    single: &Texture2D,
) -> Vec4 {
    let at = UVec2::ZERO;
    *block + pair[1].load(at) + first.load(at) + third.load(at) + single.load(at)
}

#[test]
fn opengl_has_a_space_for_each_kind_and_an_array_takes_a_gap_that_fits() {
    assert_eq!(numbers(&kinds::stage().glsl(GL).unwrap().reflection), [0, 3, 0, 2, 1]);
    assert_eq!(numbers(&kinds::stage().spirv(VULKAN).unwrap().reflection), [0, 1, 2, 3, 4]);
}

#[test]
fn every_overlap_is_an_error_that_names_both() {
    #[shader(fragment)]
    fn crowded(
        #[binding(slot = 0)] pair: &[Texture2D; 2],
        #[binding(slot = 1)] _inside: &Texture2D,
        #[uniform]
        #[binding(slot = 3)]
        _block: &f32,
        #[uniform]
        #[location(0)]
        _weights: [f32; 3],
        #[uniform]
        #[location(2)]
        _turn: Mat4,
        #[uniform]
        #[location(3)]
        _after: f32,
    ) -> Vec4 {
        pair[0].load(UVec2::ZERO)
    }

    let overlap = |a, b| format!("`{a}` and `{b}` have the same binding or location");
    assert_eq!(faults(crowded::stage().glsl(GL)), [overlap("pair", "_inside"), overlap("_weights", "_turn")]);
    assert!(crowded::stage().spirv(VULKAN).is_ok());
    let shifted = Options::new(VULKAN).shift(Shift::new(BindingKind::Texture, 2));
    assert_eq!(faults(crowded::stage().spirv(shifted)), [overlap("_inside", "_block")]);
}

#[shader(vertex)]
fn fixed(
    #[builtin(vertex_index)] index: u32,
    #[uniform]
    #[binding(slot = 1)]
    b: &f32,
) -> Pixel {
    Pixel { position: corner(index), uv: Vec2::splat(*b) }
}

#[test]
fn stages_must_agree_on_a_resource() {
    #[shader(fragment)]
    fn retyped(#[uniform] b: &u32) -> Vec4 {
        Vec4::splat(*b as f32)
    }

    #[shader(fragment)]
    fn loose(#[uniform] b: f32) -> Vec4 {
        Vec4::splat(b)
    }

    #[shader(fragment)]
    fn pushed(#[push_constant] b: &f32) -> Vec4 {
        Vec4::splat(*b)
    }

    for fragment in [gaps::stage(), retyped::stage(), loose::stage(), pushed::stage()] {
        let program = RenderProgram::new(fixed::stage(), fragment);
        let expected = ["the resource `b` is declared twice, with different types or bindings; rename one"];
        assert_eq!(faults(program.spirv(VULKAN)), expected);
        assert_eq!(faults(program.glsl(GL)), expected);
    }
}

#[test]
fn limits_hold_after_shifts_and_can_be_set() {
    let (any, far) = (Limits::default(), Options::new(VULKAN).shift(buffers(65_532)));
    assert_eq!(faults(gaps::stage().spirv(far.clone())), ["`d` is past the limit of 65535 bindings"]);
    let relaxed = far.limits(Limits { bindings: u32::MAX, ..any });
    assert_eq!(numbers(&gaps::stage().spirv(relaxed).unwrap().reflection), [65_533, 65_532, 65_534, 65_535]);

    let few = Options::new(VULKAN).limits(Limits { uniform_buffers: 3, textures: 4, ..any });
    assert_eq!(faults(gaps::stage().spirv(few.clone())), ["`d` is past the limit of 3 uniform buffers"]);
    assert_eq!(faults(gaps::stage().glsl(few.with_version(GL))), ["`d` is past the limit of 3 uniform buffers"]);
    assert_eq!(faults(kinds::stage().glsl(few.with_version(GL))), ["`pair` is past the limit of 4 textures"]);
    assert_eq!(faults(kinds::stage().spirv(few)), ["`single` is past the limit of 4 textures"]);
    let none = Options::new(GL).limits(Limits { varyings: 0, ..any });
    assert_eq!(faults(fixed::stage().glsl(none)), ["`uv` is past the limit of 0 varying locations"]);
}
