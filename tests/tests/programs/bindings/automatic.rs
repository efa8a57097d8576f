//! Which binding each resource gets, and that drivers find it there.

use crate::host::Host;
use crate::screen::{Pixel, assert_picture, corner, one_triangle};
use shades_core::Reflection;
use shades_core::graph::StageKind;
use shades_core::prelude::*;

#[shader(vertex)]
fn scaled(
    #[builtin(vertex_index)] index: u32,
    #[uniform] first: &f32,
    #[uniform]
    #[binding(slot = 0)]
    shared: &Vec4,
    #[uniform] _unused: &Mat4,
) -> Pixel {
    Pixel { position: corner(index), uv: vec2(*first, shared.x) }
}

#[shader(fragment)]
#[expect(clippy::too_many_arguments, reason = "each is one way to get a binding")]
fn gathered(
    pixel: Pixel,
    #[uniform] shared: &Vec4,
    #[uniform]
    #[binding(slot = 2)]
    _reserved: &f32,
    #[uniform]
    #[binding(set = 2, slot = 0)]
    material: &Vec2,
    #[uniform]
    #[binding(set = 2)]
    tint: &f32,
    #[uniform] after_return: &f32,
    image: &Texture2D,
    #[binding(slot = 4)] sampler: &Sampler,
) -> Vec4 {
    if cfg!(test) {
        return (pixel.uv + *material).extend(shared.y).extend(*tint) + image.sample(sampler, Vec2::ZERO);
    }
    Vec4::splat(*after_return)
}

fn program() -> RenderProgram {
    RenderProgram::new(scaled::stage(), gathered::stage())
}

fn bindings(reflection: &Reflection) -> Vec<(&str, u32, u32)> {
    reflection.resources.iter().map(|resource| (resource.name, resource.set, resource.binding)).collect()
}

#[test]
fn vulkan_fills_the_gaps_of_each_set_with_what_is_used() {
    let expected =
        [("first", 0, 1), ("shared", 0, 0), ("material", 2, 0), ("tint", 2, 1), ("image", 0, 3), ("sampler", 0, 4)];
    assert_eq!(bindings(&program().spirv(Spirv::Vulkan1_1).unwrap().reflection), expected);
    assert_eq!(bindings(&program().glsl(Glsl::Vulkan450).unwrap().reflection), expected);
}

#[test]
fn opengl_has_no_sets_and_counts_textures_apart() {
    let reflection = program().glsl(Glsl::Core450).unwrap().reflection;
    assert_eq!(bindings(&reflection), [("first", 0, 1), ("shared", 0, 0), ("material", 0, 3), ("tint", 0, 4)]);
    let units: Vec<_> = reflection.texture_units.iter().map(|unit| (unit.unit, unit.texture, unit.sampler)).collect();
    assert_eq!(units, [(0, "image", Some("sampler"))]);
}

#[test]
fn a_resource_lists_the_stages_that_use_it() {
    let reflection = program().spirv(Spirv::Vulkan1_1).unwrap().reflection;
    let stages = |name| {
        [StageKind::Vertex, StageKind::Fragment].map(|stage| reflection.resource(name).unwrap().stages.contains(stage))
    };
    assert_eq!(["first", "shared", "tint"].map(stages), [[true, false], [true, true], [false, true]]);
}

#[test]
fn drivers_find_each_resource() {
    let host = Host::default()
        .buffer("first", &1.0_f32)
        .buffer("shared", &vec4(2.0, 3.0, 0.0, 0.0))
        .buffer("material", &vec2(10.0, 20.0))
        .buffer("tint", &4.0_f32)
        .texture("image", &Texture2D::from_fn(UVec2::ONE, |_| Vec4::splat(0.5)), 1)
        .sampler("sampler", Sampler::default(), false);
    for (target, frame) in host.draw(program(), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], |_| vec4(11.5, 22.5, 3.5, 4.5));
    }
}
