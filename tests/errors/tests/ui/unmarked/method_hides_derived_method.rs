use shades_core::prelude::*;

#[shader]
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cell(u32, u32);

impl Cell {
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }
}

fn main() {}
