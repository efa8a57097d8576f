use shades_core::prelude::*;

#[shader]
#[allow(non_camel_case_types)]
struct light(f32);

#[shader]
impl light {
    fn new() -> Self {
        Self(1.0)
    }
}

#[shader]
fn power() -> f32 {
    light::new().0
}

fn main() {}
