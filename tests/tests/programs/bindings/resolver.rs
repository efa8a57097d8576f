//! What a resolver is asked, in which order, and what becomes of its answers.

use super::{GL, Indifferent, VULKAN, assert_draws, bindings, faults};
use crate::host::Host;
use crate::screen::{Pixel, corner, cover, one_triangle};
use shades_core::graph::StageKind;
use shades_core::prelude::*;
use shades_core::{BindingKind, ErrorKind, Feature, Resolver, ResourceRequest, Shift, VaryingRequest};

#[shader(vertex)]
fn placed(offset: Vec2, #[builtin(vertex_index)] index: u32, #[uniform] free: &f32, #[uniform] _dead: &f32) -> Pixel {
    Pixel { position: corner(index), uv: offset * *free }
}

#[shader(fragment)]
fn mixed(
    pixel: Pixel,
    #[uniform] free: &f32,
    #[uniform]
    #[binding(set = 1)]
    set: &f32,
    #[uniform]
    #[binding(set = 1, slot = 9)]
    _dead_both: &f32,
    #[uniform]
    #[binding(slot = 5)]
    slot: &f32,
    #[uniform]
    #[binding(set = 1, slot = 7)]
    both: &f32,
    #[push_constant] pushed: &f32,
) -> Vec4 {
    vec4(*free + pixel.uv.x, *set, *slot, *both + *pushed)
}

fn program() -> RenderProgram {
    RenderProgram::new(placed::stage(), mixed::stage())
}

/// Writes down each call, and refuses what it is told to.
#[derive(Default)]
struct Recorder {
    calls: Vec<String>,
    refused: &'static [&'static str],
}

impl Recorder {
    fn note(&mut self, call: &str, subject: &str) -> Option<u32> {
        self.calls.push(format!("{call} {subject}").trim().to_owned());
        None
    }

    fn validate(&mut self, name: &str) -> Result<(), String> {
        self.note("validate", name);
        if self.refused.contains(&name) { Err("not here".to_owned()) } else { Ok(()) }
    }
}

impl Resolver for Recorder {
    fn begin_notifications(&mut self, stage: StageKind) {
        self.note("begin", &stage.to_string());
    }
    fn notify_varying(&mut self, varying: &VaryingRequest) {
        self.note(if varying.is_output { "out" } else { "in" }, varying.name);
    }
    fn notify_resource(&mut self, resource: &ResourceRequest) {
        self.note(if resource.is_used() { "live" } else { "dead" }, resource.name);
    }
    fn end_notifications(&mut self, stage: StageKind) {
        self.note("end", &stage.to_string());
    }
    fn begin_resolve(&mut self) {
        self.note("begin", "");
    }
    fn validate_varying(&mut self, varying: &VaryingRequest) -> Result<(), String> {
        self.validate(varying.name)
    }
    fn resolve_location(&mut self, _: &VaryingRequest) -> Option<u32> {
        self.note("location", "")
    }
    fn resolve_component(&mut self, _: &VaryingRequest) -> Option<u32> {
        self.note("component", "")
    }
    fn resolve_index(&mut self, _: &VaryingRequest) -> Option<u32> {
        self.note("index", "")
    }
    fn validate_resource(&mut self, resource: &ResourceRequest) -> Result<(), String> {
        self.validate(resource.name)
    }
    fn resolve_set(&mut self, _: &ResourceRequest) -> Option<u32> {
        self.note("set", "")
    }
    fn resolve_binding(&mut self, _: &ResourceRequest) -> Option<u32> {
        self.note("binding", "")
    }
    fn resolve_uniform_location(&mut self, _: &ResourceRequest) -> Option<u32> {
        self.note("uniform_location", "")
    }
    fn end_resolve(&mut self) {
        self.note("end", "");
    }
}

#[test]
fn all_stages_are_notified_and_then_varyings_and_resources_are_resolved_in_order() {
    let mut recorder = Recorder::default();
    program().spirv_with(VULKAN, &mut recorder).unwrap();
    let expected = "begin vertex, in offset, out uv, live free, dead _dead, end vertex, \
        begin fragment, in uv, out color, live free, live set, dead _dead_both, live slot, live both, live pushed, \
        end fragment, begin, \
        validate offset, location, component, index, validate uv, location, component, index, \
        validate uv, location, component, index, validate color, location, component, index, \
        validate both, set, binding, validate slot, set, binding, validate set, set, binding, \
        validate free, set, binding, validate pushed, validate _dead_both, set, binding, validate _dead, set, binding, end";
    assert_eq!(recorder.calls.join(", "), expected);
}

#[test]
fn a_single_stage_for_opengl_is_asked_only_what_applies() {
    #[shader(fragment)]
    fn timed(#[uniform] time: f32, image: &Texture2D, sampler: &Sampler) -> Vec4 {
        image.sample(sampler, Vec2::splat(time))
    }

    let calls = |version| {
        let mut recorder = Recorder::default();
        timed::stage().glsl_with(version, &mut recorder).unwrap();
        recorder.calls.join(", ")
    };
    let expected = "begin fragment, out color, live time, live image, live sampler, end fragment, begin, \
        validate color, location, component, index, \
        validate time, uniform_location, validate image, binding, validate sampler, end";
    assert_eq!(calls(GL), expected);
    assert_eq!(calls(Glsl::Es300), expected.replace(" uniform_location,", ""));
}

#[test]
fn a_refusal_skips_one_variable_and_every_refusal_is_reported() {
    let mut recorder = Recorder { refused: &["offset", "slot", "_dead"], ..Recorder::default() };
    let result = program().spirv_with(VULKAN, &mut recorder);
    assert_eq!(result.as_ref().unwrap_err().to_string().lines().count(), 3);
    assert_eq!(faults(result), ["offset", "slot", "_dead"].map(|name| format!("`{name}` is refused: not here")));
    let calls = recorder.calls.join(", ");
    assert!(
        calls.contains("validate offset, validate uv, location") && calls.contains("validate slot, validate set, set")
    );
}

/// Without a resolver, a program that fixes nothing takes a shorter way.
#[test]
fn a_resolver_that_decides_nothing_changes_nothing() {
    #[shader(fragment)]
    #[expect(clippy::too_many_arguments, reason = "each kind counts on its own")]
    fn free(
        pixel: Pixel,
        _dead: &Texture2D,
        #[storage] list: &[Vec4],
        first: &Texture2D,
        #[uniform] tint: &Vec4,
        linear: &Sampler,
        canvas: &Image2D<Rgba8Unorm>,
        second: &Texture2D,
        #[uniform] gain: &f32,
    ) -> (Vec4, Vec4) {
        let sampled = first.sample(linear, pixel.uv) + second.sample(linear, pixel.uv);
        (sampled * *tint + list[0], first.load(UVec2::ZERO) + canvas.load(UVec2::ZERO) * *gain)
    }

    for program in [program(), RenderProgram::new(cover::stage(), free::stage())] {
        assert_eq!(
            format!("{:?}", program.spirv_with(VULKAN, &mut Indifferent).unwrap()),
            format!("{:?}", program.spirv(VULKAN).unwrap())
        );
        assert_eq!(
            format!("{:?}", program.glsl_with(GL, &mut Indifferent).unwrap()),
            format!("{:?}", program.glsl(GL).unwrap())
        );
    }
}

/// Answers for the names in it: a set or location, and a binding or component.
struct Table(&'static [(&'static str, Option<u32>, Option<u32>)]);

impl Table {
    fn row(&self, name: &str) -> Option<(Option<u32>, Option<u32>)> {
        self.0.iter().find(|row| row.0 == name).map(|row| (row.1, row.2))
    }
}

impl Resolver for Table {
    fn resolve_location(&mut self, varying: &VaryingRequest) -> Option<u32> {
        self.row(varying.name)?.0
    }
    fn resolve_component(&mut self, varying: &VaryingRequest) -> Option<u32> {
        self.row(varying.name)?.1
    }
    fn resolve_set(&mut self, resource: &ResourceRequest) -> Option<u32> {
        self.row(resource.name)?.0
    }
    fn resolve_binding(&mut self, resource: &ResourceRequest) -> Option<u32> {
        self.row(resource.name)?.1
    }
    fn resolve_uniform_location(&mut self, resource: &ResourceRequest) -> Option<u32> {
        self.row(resource.name)?.1
    }
}

#[test]
fn answers_replace_what_the_shader_says_and_are_not_shifted() {
    let options = Options::new(VULKAN).shift(Shift::new(BindingKind::UniformBuffer, 10));
    let mut table = Table(&[("slot", None, Some(10)), ("both", Some(3), None), ("offset", Some(4), None)]);
    let reflection = program().spirv_with(options, &mut table).unwrap().reflection;
    assert_eq!(bindings(&reflection), [("free", 0, 11), ("set", 1, 10), ("slot", 0, 10), ("both", 3, 17)]);
    assert_eq!(reflection.attributes[0].location, 4);
}

#[test]
fn answers_must_fit_and_overlap_nothing() {
    let with = |rows| faults(program().spirv_with(VULKAN, &mut Table(rows)));
    assert_eq!(with(&[("free", None, Some(5))]), ["`free` and `slot` have the same binding or location"]);
    assert_eq!(with(&[("free", Some(63), None)]), ["`free` is past the limit of 63 sets"]);
    assert_eq!(with(&[("free", None, Some(u32::MAX))]), ["`free` is past the limit of 65535 bindings"]);
    assert_eq!(with(&[("color", Some(4095), None)]), ["`color` is past the limit of 4095 colour outputs"]);
    let overhang = "`offset` is refused: 2 lanes from component 3 on do not fit the 4 of a location";
    assert_eq!(with(&[("offset", None, Some(3))]), [overhang]);
}

#[test]
fn the_two_ends_of_a_varying_cannot_be_parted() {
    struct Inputs;

    impl Resolver for Inputs {
        fn resolve_location(&mut self, varying: &VaryingRequest) -> Option<u32> {
            (!varying.is_output).then_some(2)
        }
        fn resolve_index(&mut self, varying: &VaryingRequest) -> Option<u32> {
            (varying.stage == StageKind::Vertex && varying.is_output).then_some(1)
        }
    }

    let expected = [
        "`uv` is refused: only a fragment stage's output has an index, which is 0 or 1",
        "`uv` is refused: an input must be where the stage before writes it",
    ];
    assert_eq!(faults(program().spirv_with(VULKAN, &mut Inputs)), expected);
}

#[shader(fragment)]
fn textured(pixel: Pixel, #[uniform] tint: &Vec4, #[uniform] gain: f32, image: &Texture2D, sampler: &Sampler) -> Vec4 {
    image.sample(sampler, Vec2::ZERO) * *tint + pixel.uv.xyxy() * gain
}

fn host() -> Host {
    let image = Texture2D::from_fn(UVec2::ONE, |_| Vec4::splat(0.5));
    let host = Host::default().buffer("tint", &vec4(2.0, 4.0, 6.0, 8.0)).uniform("gain", 3.0_f32);
    host.texture("image", &image, 1).sampler("sampler", Sampler::default(), false)
}

fn expected(pixel: Pixel) -> Vec4 {
    vec4(1.0, 2.0, 3.0, 4.0) + pixel.uv.xyxy() * 3.0
}

#[test]
fn drivers_find_everything_where_a_resolver_and_shifts_put_it() {
    let mut table = Table(&[("uv", Some(6), None), ("image", Some(2), Some(3)), ("gain", None, Some(20))]);
    let options = Options::new(()).shift(Shift::new(BindingKind::UniformBuffer, 4)).default_set(1);
    let program = RenderProgram::new(cover::stage(), textured::stage());
    assert_draws(&host(), program, (&options, &mut table), expected);
    let output = program.glsl_with(GL, &mut table).unwrap();
    assert!(output.fragment.contains("layout(location = 6) in vec2") && output.vertex.contains("(location = 6) out"));
    assert_eq!(output.reflection.plain_uniforms[0].location, Some(20));
}

#[test]
fn a_component_from_a_resolver_works_where_the_target_has_components() {
    let (program, mut table) = (RenderProgram::new(cover::stage(), textured::stage()), Table(&[("uv", None, Some(2))]));
    let (vulkan, gl) = (program.spirv_with(VULKAN, &mut table).unwrap(), program.glsl_with(GL, &mut table).unwrap());
    assert!(gl.fragment.contains("component = 2"));
    let frames =
        [host().draw_spirv(VULKAN, &vulkan, |_| one_triangle()), host().draw_glsl(GL, &gl, |_| one_triangle())];
    for frame in frames {
        crate::screen::assert_picture(shades_core::Target::Glsl(GL), &frame.targets[0], expected);
    }
    let refused = program.glsl_with(Glsl::Es320, &mut table).unwrap_err().kind;
    assert!(matches!(refused, ErrorKind::MissingFeature { feature: Feature::Components, .. }));
}
