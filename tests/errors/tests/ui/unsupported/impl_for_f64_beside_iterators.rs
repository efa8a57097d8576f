use shades_core::prelude::*;

#[shader]
trait Width {
    fn bits() -> u32 {
        32
    }
}

#[shader]
impl<I: Iterator> Width for core::iter::Rev<I> {}

#[shader]
impl Width for f64 {
    fn bits() -> u32 {
        64
    }
}

fn main() {}
