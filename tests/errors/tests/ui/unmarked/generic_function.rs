use shades_core::prelude::*;

fn same<T>(value: T) -> T {
    value
}

#[shader]
fn copy(x: f32) -> f32 {
    same::<f32>(x)
}

fn main() {}
