//! The browser draws what Mesa draws, and refuses what only WebGL forbids.

use shades_drivers::{ColorTarget, WebGl};

use super::*;

const COVER: &str = "#version 300 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 0.0 : -1.0, 0.0, 1.0); }";

fn fragment(body: &str) -> String {
    format!(
        "#version 300 es
        precision highp float;
        precision highp int;
        layout(location = 0) out vec4 color;
        layout(location = 1) out uvec4 bits;
        struct Pair {{ vec2 first, second; }};
        void main() {{ bits = uvec4(gl_FrontFacing, 0, 0, 0xffffffffu); {body} }}"
    )
}

#[test]
fn rows_winding_and_targets_agree_with_mesa() {
    let (browser, fragment) = (printed(WebGl::get()), fragment("color = vec4(gl_FragCoord.xy, -2.0, 1e30);"));
    assert!(browser.name().contains("SwiftShader") && browser.name().contains("WebGL 2"), "{}", browser.name());
    let job = Draw { targets: vec![ColorTarget::Float([-7.0; 4]), ColorTarget::Uint([9; 4])], ..Draw::new(2, 2, 3) };
    let frame = printed(browser.draw(COVER, &fragment, &job));
    assert_eq!(frame.targets[1], [[1, 0, 0, !0], [1, 0, 0, !0], [9; 4], [9; 4]]);
    assert_eq!(frame, printed(opengl(Profile::Es).draw(COVER, &fragment, &job)));
}

#[test]
fn a_choice_between_structs_is_refused() {
    let fragment = fragment("Pair a = Pair(vec2(0), vec2(1)), b = a; color = (gl_FrontFacing ? a : b).first.xyxy;");
    printed(opengl(Profile::Es).link(&[(Stage::Vertex, COVER), (Stage::Fragment, &fragment)]));
    let log = printed(WebGl::get()).link(COVER, &fragment).unwrap_err();
    assert!(log.contains("FRAGMENT_SHADER: ERROR: 0:7") && log.contains("ternary"), "{log}");
}
