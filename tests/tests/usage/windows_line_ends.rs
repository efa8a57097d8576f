//! This file's lines end in CRLF.

use shades_core::prelude::*;

#[shader(vertex)]
fn derivative_in_a_vertex_stage(position: Vec4) -> Vec4 {
    dpdx(position)
}
const LINE_OF_THE_DERIVATIVE: u32 = line!() - 2;

#[test]
fn errors_name_the_right_line() {
    assert!(include_str!("windows_line_ends.rs").contains("\r\n"));
    let error = derivative_in_a_vertex_stage::stage().glsl(Glsl::Core450).unwrap_err();
    assert_eq!((error.file, error.line), (file!(), LINE_OF_THE_DERIVATIVE));
}
