use shades_core::prelude::*;

#[shader]
mod curves {
    pub fn ease(t: f32) -> f32 {
        t * t
    }
}

#[shader]
fn shade(ease: impl Fn(f32) -> f32) -> f32 {
    let first = ease(0.5);
    {
        use curves::ease;
        ease(first)
    }
}

fn main() {}
