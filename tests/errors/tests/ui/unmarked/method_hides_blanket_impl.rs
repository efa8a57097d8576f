use shades_core::prelude::*;

#[shader]
trait Weighted {
    fn weight(&self) -> f32 {
        1.0
    }
}

#[shader]
impl<T: Copy> Weighted for T {}

#[shader]
#[derive(Clone, Copy)]
struct Light(f32);

impl Light {
    fn weight(&self) -> f32 {
        self.0
    }
}

#[shader]
fn share(light: Light) -> f32 {
    light.weight()
}

fn main() {}
