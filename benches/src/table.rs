//! Runs the comparison, and prints it as Markdown.

use crate::peers::{self, NagaModule};
use crate::timing::{self, Compile, Measurement};
use crate::workload::{Output, SHADERS, Shader};
use crate::{Result, shades_side};

/// One shader and output, by every compiler that can produce it.
struct Row {
    labels: [&'static str; 2],
    shades: Option<Measurement>,
    naga_back_end: Option<Measurement>,
    naga_from_wgsl: Option<Measurement>,
    glslang: Option<Measurement>,
}

pub fn print() -> Result<()> {
    if cfg!(debug_assertions) {
        return Err("timings mean nothing without --release".into());
    }
    let mut rows = Vec::new();
    for shader in &SHADERS {
        for output in [Output::Spirv, Output::Glsl] {
            rows.push(Row::measure(shader, output)?);
        }
    }

    println!("Microseconds per shader, and in brackets the multiple of shades's time.\n");
    let headings = ["shades", "naga back end", "naga from WGSL", "glslang"];
    print_table(headings, &rows, Row::times);
    println!("Size of the output, in SPIR-V instructions or bytes of GLSL.\n");
    print_table(["shades", "naga", "glslang"], &rows, Row::sizes);
    println!(
        "Each time is the median of {} interleaved samples. shades goes from `stage()` to code and \
         reflection, with nothing cached. {}",
        timing::SAMPLES,
        peers::CONFIGURATION
    );
    Ok(())
}

fn print_table<const N: usize>(headings: [&str; N], rows: &[Row], cells: fn(&Row) -> [Option<String>; N]) {
    println!("| Shader | Output | {} |", headings.join(" | "));
    println!("|---|---|{}", "--:|".repeat(N));
    for row in rows {
        let cells = cells(row).map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        println!("| {} | {} |", row.labels.join(" | "), cells.join(" | "));
    }
    println!();
}

impl Row {
    fn measure(shader: &Shader, output: Output) -> Result<Self> {
        let prepared = NagaModule::from_wgsl(shader.wgsl)?;
        let shades = shades_side::emitter(shader.name).map(|emit| move || emit(output));
        let glslang = || peers::glslang_spirv(shader.glsl);
        let [shades, naga_back_end, naga_from_wgsl, glslang] = timing::measure([
            shades.as_ref().map(|emit| emit as Compile),
            Some(&|| prepared.write(output)),
            Some(&|| NagaModule::from_wgsl(shader.wgsl)?.write(output)),
            (output == Output::Spirv).then_some(&glslang as Compile),
        ])?;
        let output = match output {
            Output::Spirv => "SPIR-V",
            Output::Glsl => "GLSL",
        };
        Ok(Self { labels: [shader.name, output], shades, naga_back_end, naga_from_wgsl, glslang })
    }

    fn times(&self) -> [Option<String>; 4] {
        let time = |it: Measurement| format!("{:.1}", it.microseconds);
        let with_ratio = |peer: Measurement| match self.shades {
            Some(shades) => format!("{} ({:.1}x)", time(peer), peer.microseconds / shades.microseconds),
            None => time(peer),
        };
        [
            self.shades.map(time),
            self.naga_back_end.map(with_ratio),
            self.naga_from_wgsl.map(with_ratio),
            self.glslang.map(with_ratio),
        ]
    }

    fn sizes(&self) -> [Option<String>; 3] {
        [self.shades, self.naga_back_end, self.glslang].map(|it| Some(it?.size.to_string()))
    }
}
