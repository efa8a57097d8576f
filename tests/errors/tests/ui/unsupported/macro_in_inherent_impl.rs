use shades_core::prelude::*;

macro_rules! getter {
    ($name:ident) => {
        fn $name(&self) -> f32 {
            self.0
        }
    };
}

#[shader]
struct Light(f32);

#[shader]
impl Light {
    getter!(level);
}

#[shader]
fn lit(light: &Light) -> f32 {
    light.level()
}

fn main() {}
