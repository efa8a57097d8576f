use shades_core::prelude::*;

#[shader]
fn shade(mut x: f32) -> f32 {
    #[cfg(debug_assertions)]
    {
        x *= 0.5;
    }
    x
}

fn main() {}
