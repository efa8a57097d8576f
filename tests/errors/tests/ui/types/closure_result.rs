use shades_core::prelude::*;

#[shader]
fn apply(x: f32, curve: impl Fn(f32) -> f32) -> f32 {
    curve(x)
}

#[shader]
fn shade(x: f32) -> f32 {
    apply(x, |t| Vec3::splat(t))
}

fn main() {}
