use shades_core::prelude::*;

#[shader]
fn fragment() -> Vec4 {
    Vec4::ONE
}

fn main() {
    fragment::stage();
}
