fn main() -> std::process::ExitCode {
    shades_core::build::script(sky_shaders::emit)
}
