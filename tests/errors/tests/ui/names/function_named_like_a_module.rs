use shades_core::prelude::*;

fn main() {
    #[shader]
    mod local {
        mod noise {}

        fn noise(seed: u32) -> u32 {
            seed * 31
        }
    }
}
