use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3, lit: bool) -> f32 {
    let chosen = if lit { color.abs() } else { color.length() };
    chosen.x
}

fn main() {}
