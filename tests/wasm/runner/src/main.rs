//! Runs the `main` of a WebAssembly module in headless Chromium. What that throws is the error.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a .wasm file")?;
    let mut bound = wasm_bindgen_cli_support::Bindgen::new().input_path(path).no_modules(true)?.generate_output()?;
    let hex = String::from_iter(bound.wasm_mut().emit_wasm().iter().map(|byte| format!("{byte:02x}")));
    let start =
        format!("wasm_bindgen({{ module_or_path: Uint8Array.fromHex('{hex}') }}).then(() => globalThis.outcome)");
    match shades_drivers::Browser::open()?.evaluate(&format!("{}\n{start}", bound.js())) {
        Ok(outcome) => println!("{}", outcome.as_str().ok_or("`main` did not get to its end")?),
        Err(thrown) => {
            eprintln!("{thrown}");
            std::process::exit(1);
        }
    }
    Ok(())
}
