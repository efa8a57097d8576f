use shades_core::prelude::*;

#[shader]
trait Total {
    fn total(&self) -> f32;
}

#[shader]
impl Total for [f32] {
    fn total(&self) -> f32 {
        self.iter().sum()
    }
}

fn main() {}
