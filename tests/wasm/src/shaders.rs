//! What both the build script and the program emit.

use shades_core::prelude::*;

#[shader(vertex)]
fn place(position: Vec3, #[instance] turn: Quat, #[uniform] view: &Mat4) -> Vec4 {
    *view * (turn.slerp(Quat::IDENTITY, 0.25) * position).extend(1.0)
}

#[shader(fragment)]
fn paint(#[uniform] weights: [f32; 4], albedo: &Texture2D, linear: &Sampler) -> Vec4 {
    let taps = weights.iter().enumerate().filter(|(index, _)| index.wrapping_sub(1) / 3 != 1);
    taps.map(|(index, weight)| albedo.sample_level(linear, Vec2::splat(index as f32), 0.0) * weight).sum()
}

pub fn program() -> RenderProgram {
    RenderProgram::new(place::stage(), paint::stage())
}
