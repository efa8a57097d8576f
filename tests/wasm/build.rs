//! Emits on the host, for comparison.

#[path = "src/shaders.rs"]
mod shaders;

use shades_core::{Glsl, Spirv};

fn main() -> std::process::ExitCode {
    shades_core::build::script(|files| {
        files.add("text", shaders::program().glsl(Glsl::Es300)?);
        files.add("words", shaders::program().spirv(Spirv::Vulkan1_1)?);
        Ok(())
    })
}
