use shades_core::prelude::*;

use std::cmp::Ordering;

#[shader]
#[derive(PartialEq, Eq, PartialOrd)]
struct Level(u32);

#[shader]
impl Ord for Level {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }

    fn max(self, _: Self) -> Self {
        self
    }
}

fn main() {}
