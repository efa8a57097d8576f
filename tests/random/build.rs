//! Generates the programs of the quick batch, which `tests/quick.rs` compiles.

#[path = "generator/mod.rs"]
mod generator;

use std::{env, fs, path::Path};

const SEEDS: std::ops::Range<u64> = 0..40;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=generator");
    let modules: String =
        SEEDS.map(|seed| generator::module(&format!("seed_{seed}"), &generator::program(seed))).collect();
    let entries: String = SEEDS.map(|seed| format!("({seed}, seed_{seed}::case),")).collect();
    let source = format!("{modules}const PROGRAMS: &[shades_random::Entry] = &[{entries}];");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("quick.rs"), source)?)
}
