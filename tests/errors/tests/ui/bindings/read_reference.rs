use shades_core::prelude::*;
use shades_core::{Packing, from_bytes};

#[shader]
struct Borrowed {
    scale: &'static f32,
}

fn main() {
    let _ = from_bytes::<Borrowed>(&[0; 4], Packing::Std430);
}
