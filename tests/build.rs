//! Wraps each file in `cases/` in a shader module with a test, so that adding a case is adding a file.

use std::fmt::Write;
use std::{env, fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=cases");
    let mut paths =
        fs::read_dir("cases")?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<Vec<_>, _>>()?;
    paths.sort();
    let mut modules = String::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let seed = name.bytes().map(u64::from).sum::<u64>();
        // The case comes first in its module, where its `//!` comment is allowed.
        writeln!(
            modules,
            "#[shades_core::shader]
mod {name} {{
{}
use shades_core::prelude::*;
use shades_tests::{{In, Out}};
}}

#[test]
fn {name}() {{
    let case = shades_tests::case!({name}::run);
    case.check();
    case.check_rewritten({seed});
}}",
            fs::read_to_string(path)?
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("cases.rs"), modules)?)
}
