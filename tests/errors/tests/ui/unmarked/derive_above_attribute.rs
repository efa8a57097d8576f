use shades_core::prelude::*;

#[derive(PartialEq)]
#[shader]
enum Mode {
    Flat,
    Smooth,
}

#[shader]
fn is_flat(mode: Mode) -> bool {
    mode == Mode::Flat
}

fn main() {}
