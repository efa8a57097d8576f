//! Times shades beside naga and glslang, on the same shaders, in one run.

mod markdown;
mod peers;
mod shaders;
mod shades_side;
mod tables;
mod timing;
mod workload;

use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;

use workload::{Code, Output, SHADERS, Shader};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo run --release -p shades-benches -- [TABLE.. | COMMAND]

Prints the named tables as Markdown, or all of them.

  profile SHADER OUTPUT ITERATIONS   runs only shades, for perf or callgrind
  print SHADER OUTPUT                writes what shades emits; pipe SPIR-V to spirv-dis
  once shades|naga SHADER OUTPUT     times one call

SHADER is sprite, pbr, generated, small or large. OUTPUT is spirv or glsl.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run(arguments: &[&str]) -> Result<()> {
    match *arguments {
        ["profile", shader, output, iterations] => {
            let (emit, output) = (shades_side::emitter(shader)?, chosen_output(output)?);
            (0..iterations.parse::<u64>()?).try_for_each(|_| emit(output).map(|code| drop(black_box(code))))
        }
        ["print", shader, output] => match shades_side::emitter(shader)?(chosen_output(output)?)? {
            Code::Spirv(words) => {
                Ok(io::stdout().write_all(&Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes)))?)
            }
            Code::Glsl(text) => Ok(io::stdout().write_all(text.as_bytes())?),
        },
        ["once", compiler, shader, output] => {
            tables::cold::once(compiler, chosen_shader(shader)?, chosen_output(output)?)
        }
        _ if cfg!(debug_assertions) && !matches!(arguments, ["debug-build" | "code-size" | "run-time"]) => {
            Err("timings mean nothing without --release".into())
        }
        [] => tables::ALL.iter().try_for_each(|(_, print)| print()),
        _ => arguments.iter().try_for_each(|&name| match tables::ALL.iter().find(|(own, _)| *own == name) {
            Some((_, print)) => print(),
            None => {
                let names: Vec<_> = tables::ALL.iter().map(|(name, _)| *name).collect();
                Err(format!("{USAGE}\nTABLE is one of {}.", names.join(", ")).into())
            }
        }),
    }
}

fn chosen_shader(name: &str) -> Result<&'static Shader> {
    Ok(SHADERS.iter().find(|shader| shader.name == name).ok_or(USAGE)?)
}

fn chosen_output(name: &str) -> Result<Output> {
    let is_named = |output: &Output| output.name().replace('-', "").eq_ignore_ascii_case(&name.replace('-', ""));
    Ok(Output::ALL.into_iter().find(is_named).ok_or(USAGE)?)
}
