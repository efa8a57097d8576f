//! Khronos's command-line validators.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::report::{During, install_hint, with_sources};
use crate::{Result, Stage};

const GLSLANG_FOR_VULKAN: [&str; 4] = ["-l", "-V", "--target-env", "vulkan1.1"];

/// Runs `spirv-val` for an environment such as `"vulkan1.1"`.
pub fn spirv(words: &[u32], environment: &str) -> Result<()> {
    spirv_tool("spirv-val", &["--target-env", environment], words).map(drop)
}

/// Runs `spirv-dis`.
pub fn disassemble(words: &[u32]) -> Result<String> {
    spirv_tool("spirv-dis", &["--no-color"], words)
}

/// Compiles the stages with `glslangValidator` and links them, under Vulkan's rules or OpenGL's.
pub fn glsl(stages: &[(Stage, &str)], vulkan: bool) -> Result<()> {
    let rules: &[&str] = if vulkan { &GLSLANG_FOR_VULKAN } else { &["-l"] };
    glslang(stages, rules).map(drop)
}

/// Compiles unrelated shaders under OpenGL's rules, in one run of `glslangValidator`, which is slow to start.
pub fn glsl_each(shaders: &[(Stage, &str)]) -> Result<()> {
    glslang(shaders, &[]).map(drop)
}

/// Compiles Vulkan GLSL to SPIR-V with `glslangValidator`, so that it can be run.
pub fn glsl_to_spirv(stage: Stage, source: &str) -> Result<Vec<u32>> {
    glslang(&[(stage, source)], &GLSLANG_FOR_VULKAN)?.read_words(&format!("{}.spv", extension(stage)))
}

/// Runs `spirv-opt -O`, and strips names and other debug information.
pub fn optimise(words: &[u32]) -> Result<Vec<u32>> {
    let scratch = Scratch::new()?;
    scratch.write("in.spv", bytemuck::cast_slice(words))?;
    scratch.run(Command::new("spirv-opt").args(["-O", "--strip-debug", "in.spv", "-o", "out.spv"]), "spirv-tools")?;
    scratch.read_words("out.spv")
}

fn spirv_tool(tool: &str, options: &[&str], words: &[u32]) -> Result<String> {
    let scratch = Scratch::new()?;
    scratch.write("shader.spv", bytemuck::cast_slice(words))?;
    scratch.run(Command::new(tool).args(options).arg("shader.spv"), "spirv-tools")
}

fn glslang(stages: &[(Stage, &str)], options: &[&str]) -> Result<Scratch> {
    let scratch = Scratch::new()?;
    let mut command = Command::new("glslangValidator");
    command.args(options);
    for (position, &(stage, source)) in stages.iter().enumerate() {
        let file = format!("shader{position}.{}", extension(stage));
        scratch.write(&file, source.as_bytes())?;
        command.arg(file);
    }
    scratch.run(&mut command, "glslang-tools").map_err(|log| with_sources(log, stages))?;
    Ok(scratch)
}

fn extension(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "vert",
        Stage::TessControl => "tesc",
        Stage::TessEvaluation => "tese",
        Stage::Geometry => "geom",
        Stage::Fragment => "frag",
        Stage::Compute => "comp",
    }
}

/// A working directory for one run of a tool, so that parallel tests never share a file.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Result<Self> {
        TempDir::new().map(Self).during("making a temporary directory")
    }

    fn write(&self, file: &str, contents: &[u8]) -> Result<()> {
        fs::write(self.0.path().join(file), contents).during("writing a temporary file")
    }

    fn read_words(&self, file: &str) -> Result<Vec<u32>> {
        let bytes = fs::read(self.0.path().join(file)).during("reading a tool's output")?;
        Ok(bytes.chunks_exact(4).map(bytemuck::pod_read_unaligned).collect())
    }

    fn run(&self, command: &mut Command, package: &str) -> Result<String> {
        let tool = command.get_program().display().to_string();
        let output = command.current_dir(&self.0).output();
        let output = output.map_err(|error| install_hint(format!("cannot run {tool}: {error}"), package))?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        if output.status.success() {
            return Ok(stdout.into_owned());
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        Err(format!("{tool} failed ({}):\n{stdout}{stderr}", output.status))
    }
}
