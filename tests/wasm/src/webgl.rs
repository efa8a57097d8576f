//! Emits in the browser, and draws there through the `glow` feature.

#[path = "../../tests/shipping/programs.rs"]
#[allow(dead_code, reason = "WebGL lacks the stages of some")]
mod programs;
#[path = "../../tests/shipping/tiles.rs"]
mod tiles;

use glow::HasContext;
use programs::{dots, tiles};
use shades_core::glow::{GlError, Program};
use shades_core::prelude::*;
use shades_core::{GlslOptions, Packing, StageKind};
use tiles::{Gl, assert_draws_tiles};
use web_sys::wasm_bindgen::{JsCast, throw_str};
use web_sys::{OffscreenCanvas, WebGl2RenderingContext, js_sys};

/// Hands a panic's message to the page.
pub fn throw_panics() {
    std::panic::set_hook(Box::new(|info| throw_str(&info.to_string())));
}

pub fn check() {
    let tests: [fn(Gl) -> Result<(), GlError>; 4] =
        [tiles_are_drawn, logs_and_reloading, points_and_clipping, small_buffers];
    for (number, test) in tests.into_iter().enumerate() {
        let raw: WebGl2RenderingContext =
            OffscreenCanvas::new(1, 1).unwrap().get_context("webgl2").unwrap().unwrap().unchecked_into();
        raw.get_extension("WEBGL_clip_cull_distance").unwrap().unwrap();
        let gl = glow::Context::from_webgl2_context(raw);
        test(Gl::with_picture(&gl)).unwrap();
        assert_eq!(unsafe { gl.get_error() }, glow::NO_ERROR, "in test {number}");
    }
    let outcome = format!("{} passed, 0 failed", tests.len());
    js_sys::Reflect::set(&js_sys::global(), &"outcome".into(), &outcome.into()).unwrap();
}

fn tiles_are_drawn(gl: Gl) -> Result<(), GlError> {
    let version = shades_core::glow::version(gl.0).unwrap();
    assert_eq!(version, Glsl::Es300);
    assert_draws_tiles(gl, &tiles().glsl(version).unwrap())?;
    assert_draws_tiles(gl, &tiles().glsl(GlslOptions::new(version).debug_info()).unwrap())?;
    assert_draws_tiles(gl, &tiles().glsl(GlslOptions::new(version).minify().hash_names(tiles::hash)).unwrap())
}

fn logs_and_reloading(gl: Gl) -> Result<(), GlError> {
    let good = tiles().glsl(Glsl::Es300).unwrap();
    let mut broken = good.clone();
    broken.fragment += "float f() { return nonsense; }";
    unsafe {
        let in_use = Program::render(gl.0, &dots().glsl(Glsl::Es300).unwrap())?;
        in_use.activate(gl.0);
        let error = Program::render(gl.0, &broken).unwrap_err();
        assert!(matches!(&error, GlError::Compile { stage: StageKind::Fragment, log, .. } if log.contains("nonsense")));
        Program::render(gl.0, &good)?;
        assert_eq!(gl.0.get_parameter_program(glow::CURRENT_PROGRAM), Some(in_use.raw()));
        in_use.delete(gl.0);
    }
    assert_draws_tiles(gl, &good)
}

shades! {
    struct Clipped(#[builtin(position)] Vec4, #[builtin(clip_distances)] [f32; 1]);

    #[shader(vertex)]
    fn right_of(#[builtin(vertex_index)] index: u32, #[uniform] edge: &f32) -> Clipped {
        let at = uvec2(index & 1, index >> 1).as_vec2() * 4.0 - 1.0;
        Clipped(at.extend(0.0).extend(1.0), [at.x - *edge])
    }

    struct Fog {
        colour: Vec3,
        range: Vec2,
    }

    #[shader(fragment)]
    fn fogged(#[uniform] fog: &Fog, #[uniform] tint: &Vec3, #[push_constant] gain: f32) -> Vec4 {
        (fog.colour * *tint).extend(fog.range.y * gain)
    }
}

const FOG: Fog = Fog { colour: vec3(1.0, 2.0, 3.0), range: vec2(4.0, 5.0) };

/// Draws to the right of the edge.
fn draw_fog(gl: Gl, edge: f32) -> Result<Vec<Vec4>, GlError> {
    let output = RenderProgram::new(right_of::stage(), fogged::stage()).glsl(Glsl::Es300).unwrap();
    unsafe {
        Program::render(gl.0, &output)?
            .activate(gl.0)
            .buffer("edge", gl.buffer(&edge, Packing::Std140))?
            .buffer("fog", gl.buffer(&FOG, Packing::Std140))?
            .buffer("tint", gl.buffer(&Vec3::splat(0.5), Packing::Std140))?
            .buffer("gain", gl.buffer(&2.0_f32, Packing::Std140))?;
        gl.0.draw_arrays(glow::TRIANGLES, 0, 3);
    }
    Ok(gl.row())
}

/// WebGL refuses a draw if a buffer is shorter than its block.
fn small_buffers(gl: Gl) -> Result<(), GlError> {
    assert_eq!(draw_fog(gl, -1.0)?, [fogged(&FOG, &Vec3::splat(0.5), 2.0); 4]);
    Ok(())
}

fn points_and_clipping(gl: Gl) -> Result<(), GlError> {
    let lit = |row: Vec<Vec4>| Vec::from_iter(row.iter().map(|&pixel| pixel != Vec4::ZERO));
    assert_eq!(lit(draw_fog(gl, 0.0)?), [false, false, true, true]);
    unsafe {
        Program::render(gl.0, &dots().glsl(Glsl::Es300).unwrap())?.activate(gl.0);
        gl.0.disable(glow::CLIP_DISTANCE0);
        gl.0.draw_arrays(glow::POINTS, 0, 1);
    }
    assert_eq!(lit(gl.row()), [false, true, true, false]);
    Ok(())
}
