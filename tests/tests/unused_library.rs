//! A program holds only the library functions that its shaders call. This is a binary of its own, so that it can look at itself.

use shades_core::prelude::*;

#[shader(fragment)]
fn interpolated(#[builtin(position)] at: Vec4) -> Vec4 {
    at.xyz().slerp(Vec3::X, at.w).extend(1.0)
}

/// The library's helpers in `file`. Unlike its methods, they share no name with a function of glam.
fn helpers(file: &str) -> Vec<String> {
    let source = std::fs::read_to_string(format!("../shades-core/src/library/{file}")).unwrap();
    let name = |line: &str| Some(line.strip_prefix("    fn ")?.split_once('(')?.0.to_owned());
    source.lines().filter_map(name).filter(|name| name.contains('_')).collect()
}

#[test]
fn functions_that_no_shader_calls_are_not_in_the_binary() {
    interpolated::stage().glsl(Glsl::Core450).unwrap();
    let binary = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    let binary = String::from_utf8_lossy(&binary);
    // A graph holds its function's name.
    let present = |file| helpers(file).into_iter().filter(|name| binary.contains(name.as_str())).collect::<Vec<_>>();

    assert!(!present("numeric/geometry.rs").is_empty(), "the helpers of `slerp` should show");
    for file in ["numeric/overflow.rs", "numeric/trigonometry.rs"] {
        assert!(!helpers(file).is_empty());
        assert_eq!(present(file), [""; 0]);
    }
}
