//! Loose uniforms and push constants.

use super::{GL, VULKAN, bindings, faults};
use crate::host::{Host, bytes};
use crate::screen::{Pixel, assert_picture, corner, one_triangle};
use shades_core::graph::StageKind::{Fragment, Vertex};
use shades_core::prelude::*;
use shades_core::{BytesError, Limits, Packing, ResourceKind, Stages, UniformData, UniformValues};

#[shader]
#[derive(Clone, Copy)]
struct Lamp {
    on: bool,
    color: Vec3,
    // A word that GLSL keeps for itself.
    filter: [f32; 2],
}

#[shader(vertex)]
fn swayed(
    #[builtin(vertex_index)] index: u32,
    #[uniform] _idle: Mat4,
    #[uniform] time: f32,
    #[uniform] turn: Mat2,
) -> Pixel {
    Pixel { position: corner(index), uv: turn * vec2(time, 1.0) }
}

#[shader(fragment)]
fn lit(
    pixel: Pixel,
    #[uniform] time: f32,
    #[uniform] lamps: [Lamp; 2],
    #[uniform]
    #[location(40)]
    grid: [[IVec2; 2]; 2],
    #[uniform] chosen: Option<u32>,
    #[uniform] uniforms: &Vec4,
) -> Vec4 {
    let [column, row] = pixel.position.xy().as_uvec2().to_array().map(|at| at as usize % 2);
    let lamp = lamps[column];
    let color = if lamp.on { lamp.color } else { -lamp.color } * lamp.filter[row];
    color.extend(time + chosen.unwrap_or(0) as f32) + grid[row][column].as_vec2().xyxy() + pixel.uv.xyxy() + *uniforms
}

fn loose() -> RenderProgram {
    RenderProgram::new(swayed::stage(), lit::stage())
}

#[test]
fn loose_uniforms_are_filled_by_name_on_every_target() {
    let lamps = [
        Lamp { on: true, color: vec3(1.0, 2.0, 3.0), filter: [0.5, 2.0] },
        Lamp { on: false, color: Vec3::Z, filter: [3.0, 4.0] },
    ];
    let (turn, grid) =
        (mat2(vec2(1.0, 2.0), vec2(3.0, 4.0)), [[ivec2(10, -20), ivec2(30, 40)], [ivec2(50, 60), ivec2(70, 80)]]);
    let host =
        Host::default().uniform("time", 0.25_f32).uniform("turn", turn).uniform("lamps", lamps).uniform("grid", grid);
    let host = host.uniform("chosen", Some(7_u32)).uniform("_idle", Mat4::NAN).buffer("uniforms", &Vec4::W);
    let uv = swayed(0, Mat4::NAN, 0.25, turn).uv;
    for (target, frame) in host.draw(loose(), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], |pixel| {
            lit(Pixel { uv, ..pixel }, 0.25, lamps, grid, Some(7), &Vec4::W)
        });
    }
}

#[test]
fn loose_uniforms_are_plain_on_opengl_and_one_block_on_vulkan() {
    let output = loose().glsl(GL).unwrap();
    assert!(output.vertex.contains("layout(location = 0) uniform float time;") && !output.vertex.contains("idle"));
    assert_eq!(bindings(&output.reflection), [("uniforms", 0, 0)]);
    let plain = &output.reflection.plain_uniforms;
    let listed: Vec<_> = plain.iter().map(|own| format!("{} {}", own.glsl_name, own.location.unwrap())).collect();
    let expected = "time 0, turn 1, lamps[0].on 2, lamps[0].color 3, lamps[0].filter_ 4, lamps[1].on 6, \
        lamps[1].color 7, lamps[1].filter_ 8, grid[0] 40, grid[1] 42, chosen.tag 10, chosen._0 11";
    assert_eq!(listed.join(", "), expected);
    assert!(loose().glsl(Glsl::Es300).unwrap().reflection.plain_uniforms.iter().all(|own| own.location.is_none()));

    let mut values = output.reflection.uniform_values();
    values.set("turn", &Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0])).unwrap();
    assert_eq!(values.data(&plain[1]), Some(UniformData::F32(vec![1.0, 2.0, 3.0, 4.0])));
    assert_eq!(values.set("tine", &1.0_f32), Err(BytesError::NoSuchUniform("tine".into())));
    assert_eq!(values.set("time", &1_u32).unwrap_err().to_string(), "the buffer holds `f32` here, not `u32`");

    let reflection = loose().spirv(VULKAN).unwrap().reflection;
    assert_eq!(bindings(&reflection), [("uniforms", 0, 1), (UniformValues::BLOCK, 0, 0)]);
    let block = reflection.resource(UniformValues::BLOCK).unwrap();
    assert!(matches!(block.kind, ResourceKind::LooseUniforms { size } if size == values.bytes().len()));
    assert_eq!((block.stages, reflection.plain_uniforms.len()), (Stages::new(&[Vertex, Fragment]), 0));
}

#[test]
fn a_binding_on_a_loose_uniform_places_the_block_and_fixed_places_must_agree() {
    #[shader(fragment)]
    fn placed(
        #[uniform]
        #[binding(set = 2)]
        a: f32,
        #[uniform]
        #[binding(slot = 3)]
        b: f32,
    ) -> Vec4 {
        Vec4::splat(a + b)
    }

    #[shader(fragment)]
    fn torn(
        #[uniform]
        #[binding(slot = 2)]
        a: f32,
        #[uniform]
        #[binding(slot = 3)]
        b: f32,
    ) -> Vec4 {
        Vec4::splat(a + b)
    }

    #[shader(vertex)]
    fn elsewhere(
        #[uniform]
        #[location(41)]
        grid: [[IVec2; 2]; 2],
    ) -> Pixel {
        Pixel { position: Vec4::W, uv: grid[0][0].as_vec2() }
    }

    assert!(
        faults(RenderProgram::new(elsewhere::stage(), lit::stage()).glsl(GL))[0].contains("`grid` is declared twice")
    );
    assert_eq!(bindings(&placed::stage().spirv(VULKAN).unwrap().reflection), [(UniformValues::BLOCK, 2, 3)]);
    assert!(faults(torn::stage().spirv(VULKAN))[0].contains("all loose uniforms are one buffer"));
}

#[shader(vertex)]
fn moved(
    #[builtin(vertex_index)] index: u32,
    #[push_constant] scale: f32,
    #[push_constant] shared: &Vec2,
    #[push_constant] lift: f32,
) -> Pixel {
    Pixel { position: corner(index), uv: *shared * scale + lift }
}

#[shader(fragment)]
fn tinted(
    pixel: Pixel,
    #[push_constant] shared: &Vec2,
    #[push_constant]
    #[binding(gl, slot = 5)]
    lamp: &Lamp,
    #[push_constant] _idle: Vec4,
) -> Vec4 {
    (lamp.color * lamp.filter[pixel.position.x as usize % 2]).extend(lamp.on as u32 as f32)
        + (pixel.uv + *shared).xyxy()
}

fn pushed() -> RenderProgram {
    RenderProgram::new(moved::stage(), tinted::stage())
}

#[test]
fn push_constants_reach_their_stages() {
    let (shared, lamp) = (vec2(1.0, 2.0), Lamp { on: true, color: vec3(10.0, 20.0, 30.0), filter: [1.0, 0.5] });
    let host = Host::default()
        .buffer("scale", &3.0_f32)
        .buffer("shared", &shared)
        .buffer("lift", &0.5_f32)
        .buffer("lamp", &lamp);
    let uv = moved(0, 3.0, &shared, 0.5).uv;
    for (target, frame) in host.draw(pushed(), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], |pixel| tinted(Pixel { uv, ..pixel }, &shared, &lamp, Vec4::NAN));
    }
}

#[test]
fn push_constants_have_ranges_on_vulkan_and_are_uniform_blocks_on_opengl() {
    let reflection = pushed().spirv(VULKAN).unwrap().reflection;
    let (vertex, fragment, both) = (Stages::new(&[Vertex]), Stages::new(&[Fragment]), Stages::new(&[Vertex, Fragment]));
    let ranges: Vec<_> = reflection.push_constant_ranges.iter().map(|own| (own.stages, own.offset, own.size)).collect();
    assert_eq!(ranges, [(vertex, 0, 20), (fragment, 8, 72)]);
    let constants: Vec<_> =
        reflection.push_constants.iter().map(|own| (own.name, own.layout.offset(), own.stages)).collect();
    assert_eq!(constants, [("scale", 0, vertex), ("shared", 8, both), ("lift", 16, both), ("lamp", 32, fragment)]);
    assert_eq!(reflection.push_constants[1].layout.to_bytes(&Vec2::Y), Ok(bytes(&Vec2::Y)));
    assert!(reflection.resources.is_empty());
    let small = Options::new(VULKAN).limits(Limits { push_constant_bytes: 64, ..Limits::default() });
    assert_eq!(faults(pushed().spirv(small)), ["`lamp` is past the limit of 64 bytes of push constants"]);

    let reflection = pushed().glsl(GL).unwrap().reflection;
    assert_eq!(bindings(&reflection), [("scale", 0, 0), ("shared", 0, 1), ("lift", 0, 2), ("lamp", 0, 5)]);
    assert!(
        matches!(reflection.resources[3].kind, ResourceKind::Uniform(layout) if layout.packing() == Packing::Std140)
    );
    assert!(reflection.push_constants.is_empty() && reflection.push_constant_ranges.is_empty());
}

#[test]
fn a_compute_stage_takes_both() {
    #[shader(compute(4))]
    fn ramp(
        #[builtin(global_invocation_id)] id: UVec3,
        #[push_constant] steps: &[u32; 4],
        #[uniform] mut first: u32,
        #[storage] out: &mut [u32],
    ) {
        first += steps[id.x as usize];
        out[id.x as usize] = first;
    }

    // Vulkan does not define an index into push constants that differs between invocations.
    assert!(!ramp::stage().glsl(Glsl::Vulkan450).unwrap().code.contains("push.steps["));
    let host =
        Host::default().buffer("steps", &[1_u32, 2, 4, 8]).uniform("first", 100_u32).buffer("out", &[0_u32; 4][..]);
    for (target, buffers) in host.dispatch(ramp::stage(), [1; 3]) {
        assert_eq!(buffers["out"], bytes(&[101_u32, 102, 104, 108]), "{target:?}");
    }
}
