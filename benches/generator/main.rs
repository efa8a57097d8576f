//! Invents fragment shaders of three sizes, and prints each as Rust, WGSL and GLSL.

mod invent;
mod operations;
mod print;
mod random;
mod syntax;

use std::path::PathBuf;
use std::{env, fs, io};

use print::Language;

/// Each shader's name, seed and number of functions. A function has about 13 lines.
const SHADERS: [(&str, u64, usize); 3] = [("generated", 2024, 115), ("small", 7, 12), ("large", 11, 1150)];

/// Makes one function of 600 lines.
const LONG_ROUNDS: usize = 100;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=generator");
    let directory = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for (name, seed, count) in SHADERS {
        let functions = invent::functions(seed, count);
        for (language, extension, frame) in [
            (Language::Rust, "rs", include_str!("frame.rs.in")),
            (Language::Wgsl, "wgsl", include_str!("frame.wgsl.in")),
            (Language::Glsl, "frag", include_str!("frame.frag.in")),
        ] {
            let source = frame.replace("$NAME", name).replace("$FUNCTIONS\n", &language.functions(&functions));
            fs::write(directory.join(name).with_extension(extension), source)?;
        }
    }
    let long = Language::Rust.functions(&[invent::long_function(5, LONG_ROUNDS)]);
    let long = include_str!("frame.rs.in").replace("$NAME", "long").replace("$FUNCTIONS\n", &long);
    fs::write(directory.join("long.rs"), long)?;
    fs::write(directory.join("cases.rs"), cases()?)
}

/// The programs of the test suite, and a list of them.
fn cases() -> io::Result<String> {
    println!("cargo::rerun-if-changed=../tests/cases");
    let mut paths = fs::read_dir("../tests/cases")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let (mut modules, mut list) = (String::new(), String::new());
    for path in paths {
        let (name, items) = (path.file_stem().unwrap_or_default().to_string_lossy(), fs::read_to_string(&path)?);
        modules += &format!(
            "#[shader] pub mod {name} {{\n{items}\nuse shades_core::prelude::*; use shades_tests::{{In, Out}}; }}\n"
        );
        list += &format!("({name:?}, || shades_tests::case!(cases::{name}::run)),\n");
    }
    Ok(format!(
        "#[allow(clippy::all, nonstandard_style, unused)] mod cases {{ use shades_core::shader; {modules} }}
        type MakeCase = fn() -> shades_tests::Case;
        pub const CASES: &[(&str, MakeCase)] = &[{list}];"
    ))
}
