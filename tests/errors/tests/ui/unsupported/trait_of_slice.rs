use shades_core::prelude::*;

#[shader]
mod algebra {
    pub trait Total {
        fn total(&self) -> f32;
    }
}

use algebra::Total;

#[shader]
impl Total for [f32] {
    fn total(&self) -> f32 {
        self.iter().sum()
    }
}

fn main() {}
