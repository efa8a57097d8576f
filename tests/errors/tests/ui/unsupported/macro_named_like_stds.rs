use shades_core::prelude::*;

#[shader]
mod shaders {
    macro_rules! assert {
        ($holds:expr) => {
            if !$holds {
                return 0.0;
            }
        };
    }

    pub fn root(value: f32) -> f32 {
        assert!(value >= 0.0);
        value.sqrt()
    }
}

fn main() {}
