use shades_core::prelude::*;

#[shader]
trait Approximate {
    fn sqrt(self) -> f32;
}

#[shader]
impl Approximate for f32 {
    fn sqrt(self) -> f32 {
        self / 2.0
    }
}

#[shader]
fn radius() -> f32 {
    let area = 4.0;
    area.sqrt()
}

fn main() {}
