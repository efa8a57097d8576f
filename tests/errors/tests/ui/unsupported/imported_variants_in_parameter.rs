use shades_core::prelude::*;

#[shader]
enum Side {
    Left(f32),
    Right(f32),
}

use Side::*;

#[shader]
fn offset((Left(by) | Right(by)): Side) -> f32 {
    by
}

fn main() {}
