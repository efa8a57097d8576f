fn main() -> std::process::ExitCode {
    shades_core::build::script(shaders::emit)
}
