//! Tests of the harness itself, with GLSL that does not come from shades.

mod browser;
mod compute;
mod draw;
mod failures;

use shades_drivers::validate::glsl_to_spirv;
use shades_drivers::{Compute, Draw, Frame, OpenGl, Profile, Stage, Vulkan};

const DESKTOP: &str = "#version 450\n";
const EMBEDDED: &str = "#version 310 es
    precision highp float;
    precision highp int;
    precision highp sampler2D;
    precision highp sampler2DShadow;
";

fn vulkan() -> &'static Vulkan {
    printed(Vulkan::get())
}

fn opengl(profile: Profile) -> &'static OpenGl {
    printed(OpenGl::get(profile))
}

fn spirv(stage: Stage, body: &str) -> Vec<u32> {
    printed(glsl_to_spirv(stage, &[DESKTOP, body].concat()))
}

/// Like `unwrap`, but keeps a log's line breaks.
#[track_caller]
fn printed<T>(result: shades_drivers::Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(log) => panic!("{log}"),
    }
}

/// Runs a shader on Vulkan, OpenGL and OpenGL ES.
fn compute_everywhere(body: &str, job: &Compute) -> [Vec<Vec<u8>>; 3] {
    let on = |profile, header| opengl(profile).compute(&[header, body].concat(), job);
    let on_vulkan = vulkan().compute(&spirv(Stage::Compute, body), job);
    [on_vulkan, on(Profile::Core, DESKTOP), on(Profile::Es, EMBEDDED)].map(printed)
}

/// Draws on Vulkan, OpenGL and OpenGL ES.
fn draw_everywhere(vertex: &str, fragment: &str, job: &Draw) -> [Frame; 3] {
    let on = |profile, header| opengl(profile).draw(&[header, vertex].concat(), &[header, fragment].concat(), job);
    let on_vulkan = vulkan().draw(&spirv(Stage::Vertex, vertex), &spirv(Stage::Fragment, fragment), job);
    [on_vulkan, on(Profile::Core, DESKTOP), on(Profile::Es, EMBEDDED)].map(printed)
}

fn bytes<T: bytemuck::Pod>(values: &[T]) -> Vec<u8> {
    bytemuck::cast_slice(values).to_vec()
}

#[test]
fn devices_have_names() {
    let names = [vulkan().name(), opengl(Profile::Core).name(), opengl(Profile::Es).name()];
    println!("{names:#?}");
    for (name, api) in names.into_iter().zip(["Vulkan 1.", ", 4.", "OpenGL ES 3."]) {
        assert!(name.contains(api), "{name}");
    }
}
