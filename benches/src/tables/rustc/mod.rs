//! What shades costs in rustc's time and in bytes, measured by running Cargo on a project of its own.

mod project;
mod sources;

use crate::Result;
use crate::markdown::{head, row};
use crate::timing::median;
use project::{NAGA, Project, SHADES};
use sources::{Attribute, Shader};

const SAMPLES: usize = 7;
const SPIRV: &str = "spirv(shades_core::Spirv::Vulkan1_1)";
const GLSL: &str = "glsl(shades_core::Glsl::Core450)";
const PLACES: [Attribute; 4] = [Attribute::Nowhere, Attribute::OnModule, Attribute::OnEachItem, Attribute::BesideMacro];
const HEADINGS: [&str; 5] = ["Shader", "No attribute", "On the module", "On each item", "Beside a macro"];

fn shaders() -> [(&'static str, Shader); 3] {
    [
        ("115 small functions", Shader::small_functions()),
        ("One function of 600 lines", Shader::long_function()),
        ("pbr", Shader::pbr()),
    ]
}

pub fn print_check() -> Result<()> {
    let project = Project::new("with-shades", SHADES)?;
    project.cargo(&["check"])?;
    head("`cargo check` without an incremental cache, in ms of CPU", 1, &HEADINGS);
    for (name, shader) in shaders() {
        let mut times = PLACES.map(|_| Vec::new());
        for _ in 0..SAMPLES {
            for (attribute, times) in PLACES.into_iter().zip(&mut times) {
                project.write(&shader.program(attribute, SPIRV))?;
                project.forget("debug/incremental")?;
                times.push(project.cargo(&["check"])?.cpu * 1e3);
            }
        }
        let [plain, with_attribute @ ..] = times.map(median);
        let [module, items, beside_macro] = with_attribute.map(|time| format!("{time:.0} ({:.1}x)", time / plain));
        row(&[name, &format!("{plain:.0}"), &module, &items, &beside_macro]);
    }
    Ok(())
}

pub fn print_rebuild() -> Result<()> {
    let project = Project::new("with-shades", SHADES)?;
    head("`cargo build` after adding a line to the first function, in ms (and ms of CPU)", 1, &HEADINGS);
    for (name, shader) in shaders() {
        let mut cells = vec![name.to_owned()];
        for attribute in PLACES {
            let build = |number| {
                project.write(&shader.edited(number).program(attribute, SPIRV))?;
                project.cargo(&["build"]).map(|time| (time.elapsed * 1e3, time.cpu * 1e3))
            };
            build(0)?;
            let (elapsed, cpu) = (1..=SAMPLES).map(build).collect::<Result<_>>()?;
            cells.push(format!("{:.0} ({:.0})", median(elapsed), median(cpu)));
        }
        row(&cells);
    }
    Ok(())
}

pub fn print_cold_build() -> Result<()> {
    head("A cold debug build", 1, &["Crate", "Seconds of CPU", "Outside crates"]);
    for (name, dependency, family) in [("shades-core", SHADES, "shades-"), ("naga", NAGA, "naga")] {
        let project = Project::new(&format!("cold-{name}"), dependency)?;
        project.forget("")?;
        // Cargo keeps no incremental cache for a crate from a registry, which is what users get.
        let time = project.cargo(&["build", "--config=build.incremental=false"])?;
        let outside = project.crates()?.iter().filter(|each| !each.starts_with(family)).count();
        row(&[name, &format!("{:.1}", time.cpu), &outside.to_string()]);
    }
    Ok(())
}

pub fn print_binary_size() -> Result<()> {
    let (shades, naga) = (Project::new("with-shades", SHADES)?, Project::new("with-naga", NAGA)?);
    let empty = shades.release_size("fn main() {}")?;
    head("What one shader adds to a release binary, in KiB", 2, &["Shader", "Output", "shades", "naga from WGSL"]);
    let sprite = ("sprite", Shader::sprite(), include_str!("../../../shaders/sprite.wgsl"));
    for (name, shader, wgsl) in [sprite, ("pbr", Shader::pbr(), include_str!("../../../shaders/pbr.wgsl"))] {
        for (output, emit, write) in [("SPIR-V", SPIRV, NAGA_SPIRV), ("GLSL", GLSL, NAGA_GLSL)] {
            let sizes = [
                shades.release_size(&shader.program(Attribute::OnEachItem, emit))?,
                naga.release_size(&format!("const WGSL: &str = {wgsl:?}; fn main() {{ {NAGA_FRONT} {write} }}"))?,
            ];
            let [shades, naga] = sizes.map(|size| ((size - empty) / 1024).to_string());
            row(&[name, output, &shades, &naga]);
        }
    }
    Ok(())
}

const NAGA_FRONT: &str = "
    use naga::valid::*;
    let module = naga::front::wgsl::parse_str(WGSL).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();";
const NAGA_SPIRV: &str =
    "std::hint::black_box(naga::back::spv::write_vec(&module, &info, &Default::default(), None).unwrap());";
const NAGA_GLSL: &str = "
    use naga::back::glsl::*;
    let (mut text, options) = (String::new(), Options { version: Version::Desktop(450), ..Default::default() });
    let entry = PipelineOptions { shader_stage: naga::ShaderStage::Fragment, entry_point: \"main\".into(), multiview: None };
    Writer::new(&mut text, &module, &info, &options, &entry, Default::default()).unwrap().write().unwrap();
    std::hint::black_box(text);";
