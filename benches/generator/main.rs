//! Invents one large fragment shader, and prints it as Rust, WGSL and GLSL.

mod invent;
mod operations;
mod print;
mod random;
mod syntax;

use std::path::PathBuf;
use std::{env, fs, io};

use print::Language;

const SEED: u64 = 2024;
const FUNCTION_COUNT: usize = 115;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=generator");
    let directory = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let functions = invent::functions(SEED, FUNCTION_COUNT);
    for (language, file, frame) in [
        (Language::Rust, "generated.rs", include_str!("frame.rs.in")),
        (Language::Wgsl, "generated.wgsl", include_str!("frame.wgsl.in")),
        (Language::Glsl, "generated.frag", include_str!("frame.frag.in")),
    ] {
        let source = frame.replace("$FUNCTIONS\n", &language.functions(&functions));
        fs::write(directory.join(file), source)?;
    }
    Ok(())
}
