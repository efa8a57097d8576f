use shades_core::prelude::*;

#[shader(compute(1))]
fn kernel(
    #[storage]
    #[binding(group = 0)]
    count: &mut u32,
) {
    *count += 1;
}

fn main() {}
