use shades_core::prelude::*;

#[shader]
#[allow(non_camel_case_types)]
enum Axis {
    x,
    y,
}

#[shader]
fn lane(x: u32) -> u32 {
    let first = x;
    {
        use Axis::*;
        first + x as u32
    }
}

fn main() {}
