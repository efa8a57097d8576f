use shades_core::prelude::*;

#[shader]
fn shade(lit: bool) -> f32 {
    let level;
    if lit {
        level = 1.0;
    }
    level
}

fn main() {}
