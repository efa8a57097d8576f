use shades_core::prelude::*;

#[shader]
struct Nothing;

#[shader]
impl Iterator for Nothing {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        None
    }

    fn sum<S: std::iter::Sum<u32>>(self) -> S {
        S::sum(self)
    }
}

fn main() {}
