use shades_core::prelude::*;

#[shader]
trait Product {
    fn price(&self) -> f32;
}

fn main() {}
