//! The compilers that shades is measured against, each set up to be as fast as is fair.

use naga::back::{glsl, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::Result;
use crate::workload::{Code, Output};

type FromGlsl = fn(&str) -> Result<Code>;

#[cfg(feature = "full")]
pub const GLSLANG: Option<FromGlsl> = Some(glslang_spirv);
#[cfg(not(feature = "full"))]
pub const GLSLANG: Option<FromGlsl> = None;

/// Like shades, naga must keep every index in range.
const BOUNDS_CHECKS: BoundsCheckPolicies = BoundsCheckPolicies {
    index: BoundsCheckPolicy::Restrict,
    buffer: BoundsCheckPolicy::Restrict,
    image_load: BoundsCheckPolicy::Restrict,
    binding_array: BoundsCheckPolicy::Unchecked,
};

/// All that naga's back ends need.
pub struct NagaModule {
    module: naga::Module,
    info: ModuleInfo,
}

impl NagaModule {
    pub fn from_wgsl(source: &str) -> Result<Self> {
        let module = naga::front::wgsl::parse_str(source).map_err(|it| it.emit_to_string(source))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        let info = validator.validate(&module).map_err(|it| it.emit_to_string(source))?;
        Ok(Self { module, info })
    }

    pub fn write(&self, output: Output) -> Result<Code> {
        match output {
            Output::Spirv => self.write_spirv().map(Code::Spirv),
            Output::Glsl => self.write_glsl().map(Code::Glsl),
        }
    }

    fn write_spirv(&self) -> Result<Vec<u32>> {
        let options = spv::Options {
            lang_version: (1, 3),
            flags: spv::WriterFlags::empty(),
            bounds_check_policies: BOUNDS_CHECKS,
            force_loop_bounding: false,
            ..Default::default()
        };
        Ok(spv::write_vec(&self.module, &self.info, &options, None)?)
    }

    fn write_glsl(&self) -> Result<String> {
        let options = glsl::Options {
            version: glsl::Version::Desktop(450),
            writer_flags: glsl::WriterFlags::empty(),
            ..Default::default()
        };
        let entry = glsl::PipelineOptions {
            shader_stage: naga::ShaderStage::Fragment,
            entry_point: "main".to_owned(),
            multiview: None,
        };
        let mut text = String::new();
        glsl::Writer::new(&mut text, &self.module, &self.info, &options, &entry, BOUNDS_CHECKS)?.write()?;
        Ok(text)
    }
}

#[cfg(feature = "full")]
fn glslang_spirv(source: &str) -> Result<Code> {
    let compiler = glslang::Compiler::acquire().ok_or("glslang did not start")?;
    let options = glslang::CompilerOptions {
        target: glslang::Target::Vulkan {
            version: glslang::VulkanVersion::Vulkan1_1,
            spirv_version: glslang::SpirvVersion::SPIRV1_3,
        },
        ..Default::default()
    };
    let source = source.into();
    let no_defines: Option<&[(&str, Option<&str>)]> = None;
    let input = glslang::ShaderInput::new(&source, glslang::ShaderStage::Fragment, &options, no_defines, None)?;
    Ok(Code::Spirv(compiler.create_shader(input)?.compile()?))
}
