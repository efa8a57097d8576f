use shades_core::prelude::*;

enum Mode {
    Flat,
    Smooth,
}

#[shader]
fn blend(mode: Mode) -> f32 {
    match mode {
        Mode::Flat => 0.0,
        Mode::Smooth => 1.0,
    }
}

fn main() {}
