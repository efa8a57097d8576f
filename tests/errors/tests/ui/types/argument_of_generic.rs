use shades_core::prelude::*;

#[shader]
fn pick<T>(first: bool, a: T, b: T) -> T {
    if first { a } else { b }
}

#[shader]
fn shade(uv: Vec2, color: Vec3) -> Vec2 {
    pick(true, uv, color)
}

fn main() {}
