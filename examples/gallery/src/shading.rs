//! Shader code that several examples use. It is shared as any Rust is: with `pub` and `use`.

use shades_core::prelude::*;
use std::f32::consts::TAU;

#[shader]
pub struct Screen {
    #[builtin(position)]
    pub pixel: Vec4,
    /// From -1 to 1, with `y` up.
    pub at: Vec2,
}

/// One triangle that covers the target. Draw three vertices.
#[shader(vertex)]
pub fn cover(#[builtin(vertex_index)] index: u32) -> Screen {
    let at = uvec2(index & 1, index >> 1).as_vec2() * 4.0 - 1.0;
    Screen { pixel: at.extend(0.0).extend(1.0), at }
}

/// Brings any amount of light into the range from 0 to 1, by Narkowicz's fit of the ACES curve.
#[shader]
pub fn tone_map(light: Vec3) -> Vec3 {
    (light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14)).saturate()
}

/// For a target that does not encode colours itself.
#[shader]
pub fn to_srgb(linear: Vec3) -> Vec3 {
    Vec3::select(linear.cmple(Vec3::splat(0.003_130_8)), linear * 12.92, 1.055 * linear.powf(1.0 / 2.4) - 0.055)
}

/// A linear colour that goes once around the hues as `hue` goes from 0 to 1.
#[shader]
pub fn rainbow(hue: f32) -> Vec3 {
    let wave = 0.55 + 0.45 * (TAU * (hue - vec3(0.0, 0.3, 0.6))).cos();
    wave * wave
}

/// A number from 0 to 1 that looks random. Integers make it the same on every GPU and on the CPU.
#[shader]
pub fn random(seed: UVec2) -> f32 {
    let mut bits = seed.x.wrapping_mul(0x9e37_79b9) ^ seed.y.wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / 16_777_216.0
}
