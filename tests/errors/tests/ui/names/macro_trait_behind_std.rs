use shades_core::prelude::*;

macro_rules! bytes {
    () => {
        #[shader]
        trait Bytes {
            fn to_le_bytes(self) -> [u32; 4];
        }

        #[shader]
        impl Bytes for u32 {
            fn to_le_bytes(self) -> [u32; 4] {
                [self; 4]
            }
        }
    };
}
bytes!();

// Rust calls std's method.
#[shader]
fn is_even(word: u32) -> bool {
    let [low, ..] = word.to_le_bytes();
    low % 2 == 0
}

fn main() {}
