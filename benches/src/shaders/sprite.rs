//! A tinted, alpha-tested sprite: about the smallest useful shader.

use shades_core::prelude::*;

#[shader]
pub struct Params {
    pub tint: Vec4,
    pub cutoff: f32,
}

#[shader]
pub struct Varyings {
    pub uv: Vec2,
    pub color: Vec4,
}

#[shader(fragment)]
pub fn fs(v: Varyings, #[uniform] params: &Params, atlas: &Texture2D, samp: &Sampler) -> Vec4 {
    let texel = atlas.sample(samp, v.uv);
    let c = texel * v.color * params.tint;
    if c.w < params.cutoff {
        discard();
    }
    (c.xyz() * c.w).extend(c.w)
}
