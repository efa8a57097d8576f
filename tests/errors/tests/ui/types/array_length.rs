use shades_core::prelude::*;

#[shader]
fn weights() -> [f32; 3] {
    [0.25, 0.5]
}

fn main() {}
