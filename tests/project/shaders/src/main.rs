fn main() -> std::process::ExitCode {
    shades_core::build::command(shaders::emit)
}
