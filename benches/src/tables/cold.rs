//! Emission where nothing is at its best: the first call in a process, and a debug build.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use crate::markdown::{head, multiple, row};
use crate::peers::NagaModule;
use crate::timing::{self, median};
use crate::workload::{Output, SHADERS, Shader};
use crate::{Result, shades_side};

const PROCESSES: usize = 41;
const HEADINGS: [&str; 4] = ["Shader", "Output", "shades", "naga from WGSL"];

fn workloads() -> impl Iterator<Item = (&'static Shader, Output)> {
    SHADERS.iter().take(3).flat_map(|shader| Output::ALL.map(|output| (shader, output)))
}

fn print_row(shader: &Shader, output: Output, [shades, naga]: [f64; 2]) {
    row(&[shader.name, output.name(), &format!("{shades:.1}"), &multiple(naga, shades)]);
}

pub fn print_first_calls() -> Result<()> {
    head("The first call in a process, in µs", 2, &HEADINGS);
    for (shader, output) in workloads() {
        let mut times = [const { Vec::new() }; 2];
        for _ in 0..PROCESSES {
            for (compiler, times) in ["shades", "naga"].into_iter().zip(&mut times) {
                let child = Command::new(std::env::current_exe()?)
                    .args(["once", compiler, shader.name, output.name()])
                    .output()?;
                times.push(str::from_utf8(&child.stdout)?.trim().parse()?);
            }
        }
        print_row(shader, output, times.map(median));
    }
    Ok(())
}

/// Prints the microseconds of one call.
pub fn once(compiler: &str, shader: &Shader, output: Output) -> Result<()> {
    let emit = shades_side::emitter(shader.name)?;
    let start = Instant::now();
    let code = if compiler == "shades" { emit(output)? } else { NagaModule::from_wgsl(shader.wgsl)?.write(output)? };
    println!("{}", start.elapsed().as_secs_f64() * 1e6);
    black_box(code);
    Ok(())
}

/// Has Cargo build this program without optimisation, and that print the table.
pub fn print_debug_build() -> Result<()> {
    if !cfg!(debug_assertions) {
        let arguments = ["run", "--quiet", "--no-default-features", "--", "debug-build"];
        let status = Command::new(env!("CARGO")).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).status()?;
        return if status.success() { Ok(()) } else { Err("the debug build has failed".into()) };
    }
    head("In a debug build, in µs", 2, &HEADINGS);
    for (shader, output) in workloads() {
        let emit = shades_side::emitter(shader.name)?;
        let times =
            timing::measure([Some(&|| emit(output)), Some(&|| NagaModule::from_wgsl(shader.wgsl)?.write(output))])?;
        print_row(shader, output, times.map(|time| time.map_or(f64::NAN, |time| time.microseconds)));
    }
    Ok(())
}
