use shades_core::prelude::*;
use std::cmp::Ordering;

#[shader]
#[derive(PartialEq, Eq, PartialOrd)]
struct Layer(u32, u32);

impl Ord for Layer {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.cmp(&other.1)
    }
}

#[shader]
fn top(layers: [Layer; 4]) -> Option<Layer> {
    layers.into_iter().max()
}

fn main() {}
