use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3, mode: u32) -> Vec3 {
    match mode {
        0 => color,
        _ => color.x * 2.0,
    }
}

fn main() {}
