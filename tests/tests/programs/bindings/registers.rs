//! `#[binding(..)]` for one stage or one API.

use super::{GL, VULKAN, bindings, faults};
use crate::screen::{Pixel, corner};
use shades_core::prelude::*;

#[test]
fn the_most_specific_binding_wins_in_any_order() {
    #[shader(fragment)]
    fn chosen(
        #[uniform]
        #[binding(slot = 1)]
        #[binding(fragment, slot = 2)]
        last: &f32,
        #[uniform]
        #[binding(fragment, slot = 4)]
        #[binding(slot = 3)]
        first: &f32,
        #[uniform]
        #[binding(vertex, slot = 5)]
        none: &f32,
        #[uniform]
        #[binding(vulkan, set = 1, slot = 6)]
        #[binding(slot = 7)]
        api: &f32,
        #[uniform]
        #[binding(gl, slot = 8)]
        #[binding(gl, fragment, slot = 9)]
        #[binding(fragment, slot = 10)]
        both: &f32,
    ) -> Vec4 {
        vec4(*last, *first, *none, *api + *both)
    }

    let common = [("last", 0, 2), ("first", 0, 4), ("none", 0, 0)];
    let vulkan = [&common[..], &[("api", 1, 6), ("both", 0, 10)]].concat();
    assert_eq!(bindings(&chosen::stage().spirv(VULKAN).unwrap().reflection), vulkan);
    assert_eq!(bindings(&chosen::stage().glsl(Glsl::Vulkan450).unwrap().reflection), vulkan);
    for version in [GL, Glsl::Es300] {
        let output = chosen::stage().glsl(version).unwrap();
        assert_eq!(bindings(&output.reflection), [&common[..], &[("api", 0, 7), ("both", 0, 9)]].concat());
        assert_eq!(output.code.contains("binding = 9"), version == GL);
    }
}

#[test]
fn on_opengl_a_slot_for_it_outranks_the_same_slot_of_a_set() {
    #[shader(fragment)]
    fn ranked(
        #[uniform]
        #[binding(set = 1, slot = 0)]
        a: &f32,
        #[uniform]
        #[binding(gl, slot = 0)]
        b: &f32,
    ) -> Vec4 {
        Vec4::splat(*a + *b)
    }

    assert_eq!(bindings(&ranked::stage().glsl(GL).unwrap().reflection), [("a", 0, 1), ("b", 0, 0)]);
}

#[test]
fn on_opengl_an_overlap_within_a_set_is_an_error_even_if_both_could_give_way() {
    #[shader(fragment)]
    fn hidden(
        #[binding(slot = 0)] a: &Texture2D,
        #[binding(set = 1, slot = 0)] _b: &Texture2D,
        #[binding(set = 1, slot = 0)] _c: &Texture2D,
    ) -> Vec4 {
        a.load(UVec2::ZERO)
    }

    assert_eq!(faults(hidden::stage().glsl(GL)), ["`_b` and `_c` have the same binding or location"]);
}

#[shader(bind_group)]
struct Split<'a> {
    #[uniform]
    #[binding(vertex, slot = 1)]
    #[binding(fragment, slot = 2)]
    gain: &'a f32,
}

#[shader(vertex)]
fn split_vertex(#[builtin(vertex_index)] index: u32, #[bind_group] split: Split) -> Pixel {
    Pixel { position: corner(index), uv: Vec2::splat(*split.gain) }
}

#[shader(fragment)]
fn split_fragment(#[bind_group] split: Split) -> Vec4 {
    Vec4::splat(*split.gain)
}

#[test]
fn slots_that_differ_by_stage_are_only_for_stages_that_are_emitted_apart() {
    assert_eq!(bindings(&split_vertex::stage().spirv(VULKAN).unwrap().reflection), [("split.gain", 0, 1)]);
    assert_eq!(bindings(&split_fragment::stage().spirv(VULKAN).unwrap().reflection), [("split.gain", 0, 2)]);
    let together = RenderProgram::new(split_vertex::stage(), split_fragment::stage()).spirv(VULKAN);
    assert!(faults(together)[0].contains("`split.gain` is declared twice"));
}
