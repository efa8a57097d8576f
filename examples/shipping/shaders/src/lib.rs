//! A game's shaders. Its build script calls [`emit`], and the game itself uses only their types.

use shades_core::build::Files;
use shades_core::prelude::*;

#[shader]
pub struct Frame {
    /// In seconds.
    pub time: f32,
    /// The picture's width over its height.
    pub aspect: f32,
}

#[shader]
struct Screen {
    #[builtin(position)]
    clip: Vec4,
    at: Vec2,
}

/// One triangle that covers the picture.
#[shader(vertex)]
fn cover(#[builtin(vertex_index)] index: u32, #[uniform] frame: &Frame) -> Screen {
    let corner = uvec2(index & 1, index >> 1).as_vec2() * 4.0 - 1.0;
    Screen { clip: corner.extend(0.0).extend(1.0), at: corner * vec2(frame.aspect, 1.0) }
}

/// The height of a line of hills.
#[shader]
fn ridge(x: f32) -> f32 {
    0.1 * (x * 1.7).sin() + 0.05 * (x * 4.3 + 1.0).sin() + 0.015 * (x * 13.1).sin()
}

#[shader(fragment)]
fn dusk(Screen { at, .. }: Screen, #[uniform] frame: &Frame) -> Vec4 {
    let (horizon, zenith) = (vec3(1.0, 0.35, 0.08), vec3(0.02, 0.04, 0.25));
    let to_sun = at.distance(vec2(0.4, 0.2));
    let glow = vec3(1.0, 0.7, 0.3) * (0.012 / (to_sun * to_sun + 0.001)).min(1.5);
    let mut color = horizon.lerp(zenith, at.y.clamp(0.0, 1.0).sqrt()) + glow;
    for layer in 1..=4 {
        let near = layer as f32;
        if at.y < ridge(at.x + near * (7.0 + frame.time * 0.03)) + 0.15 - 0.22 * near {
            color = vec3(0.01, 0.005, 0.03).lerp(horizon, 0.5 / (near * near * near));
        }
    }
    color.extend(1.0)
}

/// Emits each program for each API. A game's binary holds only the outputs that it names.
pub fn emit(files: &mut Files) -> Result<(), shades_core::Error> {
    let sky = RenderProgram::new(cover::stage(), dusk::stage());
    files.add("sky", sky.spirv(Options::new(Spirv::Vulkan1_1).for_wgpu())?);
    files.add("sky_gl", sky.glsl(Glsl::Core330)?);
    Ok(())
}
