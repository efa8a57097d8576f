use shades_core::prelude::*;

#[shader]
mod scene {
    #[allow(non_camel_case_types)]
    pub struct light(pub f32);

    impl light {
        pub fn new() -> Self {
            Self(1.0)
        }
    }
}

// `#[shader]` does not see what is under a `#[cfg]`.
#[cfg(true)]
use scene::light;

#[shader]
fn power() -> f32 {
    light::new().0
}

fn main() {}
