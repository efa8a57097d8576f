//! The time from `stage()` to finished output, and that output's size.

use crate::markdown::{head, multiple, row};
use crate::peers::{self, NagaModule};
use crate::timing::{self, Compile, Measurement};
use crate::workload::{Output, SHADERS, Shader};
use crate::{Result, shades_side};

/// shades, naga's back end, naga from WGSL and glslang, where each can produce the output.
fn measure(shader: &Shader, output: Output) -> Result<[Option<Measurement>; 4]> {
    let (prepared, emit) = (NagaModule::from_wgsl(shader.wgsl)?, shades_side::emitter(shader.name)?);
    let glslang = peers::GLSLANG.filter(|_| output == Output::Spirv).map(|compile| move || compile(shader.glsl));
    timing::measure([
        Some(&|| emit(output)),
        Some(&|| prepared.write(output)),
        Some(&|| NagaModule::from_wgsl(shader.wgsl)?.write(output)),
        glslang.as_ref().map(|compile| compile as Compile),
    ])
}

pub fn print() -> Result<()> {
    let mut sizes = Vec::new();
    head("Time to emit, in µs", 2, &["Shader", "Output", "shades", "naga back end", "naga from WGSL", "glslang"]);
    for (shader, output) in SHADERS.iter().flat_map(|shader| Output::ALL.map(|output| (shader, output))) {
        let all @ [shades, peers @ ..] = measure(shader, output)?;
        let (labels, own) =
            ([shader.name, output.name()].map(str::to_owned), shades.ok_or("not measured")?.microseconds);
        let times = peers.map(|peer| peer.map_or("-".to_owned(), |peer| multiple(peer.microseconds, own)));
        row(&[&labels[..], &[format!("{own:.1}")], &times].concat());
        let size = |column: usize| all[column].map_or("-".to_owned(), |it| it.size.to_string());
        sizes.push([&labels[..], &[0, 1, 3].map(size)].concat());
    }
    head("SPIR-V instructions, or bytes of GLSL", 2, &["Shader", "Output", "shades", "naga", "glslang"]);
    sizes.iter().for_each(|cells| row(cells));
    Ok(())
}
