//! Checks the form of a program's output for every target, with the Khronos tools and a browser.

use shades_core::prelude::*;
use shades_core::{Error, ErrorKind, Feature, RenderOutput, Target};
use shades_drivers::{OpenGl, Profile, Stage, WebGl, validate};
use std::ops::Deref;

/// glslang 12 lacks these extensions of GLSL ES, so the driver's compiler checks what uses them.
const UNKNOWN_TO_GLSLANG: [&str; 2] = ["GL_EXT_clip_cull_distance", "GL_OES_viewport_array"];

/// One module, with `spirv-val` and rspirv.
pub fn validate_spirv(words: &[u32], version: Spirv) {
    let environment = format!("{version:?}").to_lowercase().replace('_', ".");
    validate::spirv(words, &environment).unwrap_or_else(|log| panic!("{version:?}: {log}"));
    shades_core::to_rspirv(words).unwrap_or_else(|error| panic!("{version:?}: rspirv cannot read it: {error}"));
}

fn glsl(stages: &[(Stage, &str)], version: Glsl) {
    validate::glsl(stages, version == Glsl::Vulkan450).unwrap_or_else(|log| panic!("{version:?}: {log}"));
}

/// Every target that has compute stages.
pub fn validate_compute(program: ComputeProgram) {
    validate_compute_where(&[Feature::Compute], program);
}

/// As [`validate_render_where`].
pub fn validate_compute_where(features: &[Feature], program: ComputeProgram) {
    validate_compute_with(&Options::default(), features, program);
}

/// The same, with the settings of `options`.
pub fn validate_compute_with(options: &Options<()>, features: &[Feature], program: ComputeProgram) {
    for version in Spirv::ALL {
        if let Some(output) = emitted(Target::Spirv(version), features, program.spirv(options.with_version(version))) {
            validate_spirv(&output.compute, version);
        }
    }
    for version in Glsl::ALL {
        if let Some(output) = emitted(Target::Glsl(version), features, program.glsl(options.with_version(version))) {
            glsl(&[(Stage::Compute, &output.compute)], version);
        }
    }
}

/// Every target.
pub fn validate_render(program: RenderProgram) {
    validate_render_where(&[], program);
}

/// Every target that has these features. The others must refuse the program for lack of a feature.
pub fn validate_render_where(features: &[Feature], program: RenderProgram) {
    validate_render_with(&Options::default(), features, program);
}

/// The same, with the settings of `options`.
pub fn validate_render_with(options: &Options<()>, features: &[Feature], program: RenderProgram) {
    for version in Spirv::ALL {
        if let Some(output) = emitted(Target::Spirv(version), features, program.spirv(options.with_version(version))) {
            output.stages().for_each(|(_, words)| validate_spirv(words, version));
        }
    }
    for version in Glsl::ALL {
        if let Some(output) = emitted(Target::Glsl(version), features, program.glsl(options.with_version(version))) {
            if output.reflection.requirements.extensions().any(|name| UNKNOWN_TO_GLSLANG.contains(&name)) {
                OpenGl::get(Profile::Es)
                    .and_then(|es| es.link(&stages(&output)))
                    .unwrap_or_else(|log| panic!("{version:?}: {log}"));
            } else {
                glsl(&stages(&output), version);
            }
            // The browser's software driver cannot blend with a second colour.
            if version == Glsl::Es300 && !output.reflection.requirements.contains(Feature::DualSourceBlending) {
                let linked = WebGl::get().and_then(|browser| browser.link(&output.vertex, &output.fragment));
                linked.unwrap_or_else(|log| panic!("WebGL: {log}"));
            }
        }
    }
}

fn emitted<T>(target: Target, features: &[Feature], result: Result<T, Error>) -> Option<T> {
    match (features.iter().all(|&feature| target.has(feature)), result) {
        (true, Ok(output)) => Some(output),
        (false, Err(Error { kind: ErrorKind::MissingFeature { .. }, .. })) => None,
        (_, Err(error)) => panic!("{target}: {error}"),
        (false, Ok(_)) => panic!("{target} takes a program that needs {features:?}"),
    }
}

/// A program's stages as the drivers take them.
pub fn stages<Code: Deref>(output: &RenderOutput<Code>) -> Vec<(Stage, &Code::Target)> {
    let all = [Stage::Vertex, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry, Stage::Fragment];
    output.stages().map(|(kind, code)| (all[kind as usize], &**code)).collect()
}
