//! Mistakes come back as errors that say what is wrong, and do not spoil the next job.

use std::fmt::Debug;

use shades_drivers::{Data, Resource, Sampler, Texture, validate};

use super::*;

const STORE_ONE: &str = "
    layout(local_size_x = 1) in;
    layout(std430, binding = 0) buffer Result { uint result; };
    void main() { result = 1u; }";

#[track_caller]
fn assert_fails_with<T: Debug>(result: shades_drivers::Result<T>, expected: &str) {
    let log = result.unwrap_err();
    assert!(log.contains(expected), "{log}");
}

fn job_with(binding: u32, data: Data) -> Compute {
    Compute { resources: vec![Resource::new(0, binding, data)], groups: [1; 3] }
}

fn assert_drivers_still_work() {
    for storage in compute_everywhere(STORE_ONE, &job_with(0, Data::Storage(vec![0; 4]))) {
        assert_eq!(storage, [bytes(&[1])]);
    }
}

#[test]
fn the_validation_layer_fails_a_job() {
    // Without the layer these jobs are undefined behaviour, so there is nothing to check.
    if std::env::var_os("SHADES_VALIDATION_LAYER").is_some_and(|value| value == "off") {
        return eprintln!("SHADES_VALIDATION_LAYER=off: the layer is not being tested");
    }
    let shader = spirv(Stage::Compute, STORE_ONE);
    let job = |binding| job_with(binding, Data::Storage(vec![0; 4]));
    assert_fails_with(vulkan().compute(&shader, &job(1)), "Validation Error");
    assert_fails_with(vulkan().compute(&shader[..shader.len() - 1], &job(0)), "OpFunctionEnd");
    assert_drivers_still_work();
}

#[test]
fn an_opengl_error_fails_a_job() {
    let job = job_with(100_000, Data::Storage(vec![0; 4]));
    let result = opengl(Profile::Core).compute(&[DESKTOP, STORE_ONE].concat(), &job);
    assert_fails_with(result, "GL_INVALID_VALUE");
    assert_drivers_still_work();
}

#[test]
fn a_short_texture_never_reaches_the_driver() {
    let texture = Texture::depth(2, 2, &[0.0]);
    let job = job_with(0, Data::Combined(texture, Sampler::default()));
    assert_fails_with(opengl(Profile::Es).compute("", &job), "2x2 but has 1 texels");
}

#[test]
fn bad_glsl_is_shown_with_line_numbers() {
    let stages = [(Stage::Vertex, "#version 450\nvoid main() { oops; }")];
    let line = "   2 | void main() { oops; }";
    assert_fails_with(opengl(Profile::Core).link(&stages), line);
    assert_fails_with(validate::glsl(&stages, false), line);
}

#[test]
fn stages_are_linked_together() {
    let vertex = "#version 450\nlayout(location = 0) out vec4 v; void main() { v = vec4(1.0); }";
    for (input, matches) in [("vec4", true), ("flat ivec4", false)] {
        let fragment = format!(
            "#version 450
            layout(location = 0) in {input} v;
            layout(location = 0) out vec4 color;
            void main() {{ color = vec4(v); }}"
        );
        let stages = [(Stage::Vertex, vertex), (Stage::Fragment, &fragment)];
        assert_eq!(opengl(Profile::Core).link(&stages).is_ok(), matches);
        assert_eq!(validate::glsl(&stages, false).is_ok(), matches);
        assert_eq!(validate::glsl(&stages, true).is_ok(), matches);
    }
}

#[test]
fn spirv_tools_judge_and_show_a_module() {
    let shader = spirv(Stage::Compute, STORE_ONE);
    printed(validate::spirv(&shader, "vulkan1.1"));
    assert_fails_with(validate::spirv(&shader, "vulkan1.0"), "version 1.3");
    assert!(printed(validate::disassemble(&shader)).contains("OpEntryPoint GLCompute"));
}
