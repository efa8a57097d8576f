use shades_core::prelude::*;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
#[shader]
struct Layer(u32);

#[shader]
fn order(layers: &mut [Layer; 4]) {
    layers.sort();
}

fn main() {}
