use shades_core::prelude::*;

#[shader]
fn checked(level: f32, count: u32) -> f32 {
    assert_eq!(level, count);
    level
}

fn main() {}
