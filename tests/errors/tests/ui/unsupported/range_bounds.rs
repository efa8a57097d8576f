use shades_core::prelude::*;
use std::ops::RangeBounds;

#[shader]
fn is_within(range: impl RangeBounds<f32>, depth: f32) -> bool {
    range.contains(&depth)
}

fn main() {}
