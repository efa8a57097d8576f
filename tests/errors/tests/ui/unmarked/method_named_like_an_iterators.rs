use shades_core::prelude::*;

#[shader]
struct Lights {
    count: u32,
}

impl Lights {
    fn max(&self) -> u32 {
        self.count
    }
}

#[shader]
fn shade(lights: &Lights) -> u32 {
    lights.max()
}

fn main() {}
