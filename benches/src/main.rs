//! Times shades beside naga and glslang, on the same shaders, in one run.

mod peers;
mod shaders;
mod shades_side;
mod table;
mod timing;
mod workload;

use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;

use workload::{Code, Output};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo run --release -p shades-benches -- [COMMAND]

With no command, prints a Markdown table of timings.

  profile SHADER OUTPUT ITERATIONS   runs only shades, for perf or callgrind
  print SHADER OUTPUT                writes what shades emits; pipe SPIR-V to spirv-dis

SHADER is sprite, pbr or generated. OUTPUT is spirv or glsl.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => table::print(),
        ["profile", shader, output, iterations] => profile(shader, output, iterations),
        ["print", shader, output] => print(shader, output),
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn profile(shader: &str, output: &str, iterations: &str) -> Result<()> {
    let emit = chosen_emitter(shader, output)?;
    for _ in 0..iterations.parse::<u64>().map_err(|_| USAGE)? {
        black_box(emit()?);
    }
    Ok(())
}

fn print(shader: &str, output: &str) -> Result<()> {
    let bytes = match chosen_emitter(shader, output)?()? {
        Code::Spirv(words) => words.into_iter().flat_map(u32::to_le_bytes).collect(),
        Code::Glsl(text) => text.into_bytes(),
    };
    Ok(io::stdout().write_all(&bytes)?)
}

fn chosen_emitter(shader: &str, output: &str) -> Result<impl Fn() -> Result<Code>> {
    let emit = shades_side::emitter(shader).ok_or(USAGE)?;
    let output = match output {
        "spirv" => Output::Spirv,
        "glsl" => Output::Glsl,
        _ => return Err(USAGE.into()),
    };
    Ok(move || emit(output))
}
