use shades_core::prelude::*;

#[shader]
trait Default {
    fn fallback() -> f32;
}

fn main() {}
