use shades_core::prelude::*;

#[shader]
fn black() -> Vec3 {
    Vec3::ZEROS
}

fn main() {}
