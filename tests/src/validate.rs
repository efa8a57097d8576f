//! Checks the form of a program's output for every target, with the Khronos tools.

use shades_core::prelude::*;
use shades_core::{Feature, Target};
use shades_drivers::{Stage, validate};

fn spirv(words: &[u32], version: Spirv) {
    let environment = format!("{version:?}").to_lowercase().replace('_', ".");
    validate::spirv(words, &environment).unwrap_or_else(|log| panic!("{version:?}: {log}"));
    shades_core::to_rspirv(words).unwrap_or_else(|error| panic!("{version:?}: rspirv cannot read it: {error}"));
}

fn glsl(stages: &[(Stage, &str)], version: Glsl) {
    validate::glsl(stages, version == Glsl::Vulkan450).unwrap_or_else(|log| panic!("{version:?}: {log}"));
}

/// Every target that has compute stages.
pub fn validate_compute(program: ComputeProgram) {
    for version in Spirv::ALL {
        spirv(&program.spirv(version).unwrap().compute, version);
    }
    for version in Glsl::ALL.into_iter().filter(|&version| Target::Glsl(version).has(Feature::Compute)) {
        glsl(&[(Stage::Compute, &program.glsl(version).unwrap().compute)], version);
    }
}

/// Every target.
pub fn validate_render(program: RenderProgram) {
    for version in Spirv::ALL {
        let output = program.spirv(version).unwrap();
        spirv(&output.vertex, version);
        spirv(&output.fragment, version);
    }
    for version in Glsl::ALL {
        let output = program.glsl(version).unwrap();
        glsl(&[(Stage::Vertex, &output.vertex), (Stage::Fragment, &output.fragment)], version);
    }
}
