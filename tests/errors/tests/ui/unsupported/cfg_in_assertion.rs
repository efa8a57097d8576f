use shades_core::prelude::*;

#[shader]
fn check(x: f32) {
    assert!([#[cfg(unix)] x, 1.0][0] > 0.0);
}

fn main() {}
