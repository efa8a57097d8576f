//! `cargo run -p sky-shaders -- watch target/live` writes new output after each save.

fn main() -> std::process::ExitCode {
    shades_core::build::command(sky_shaders::emit)
}
