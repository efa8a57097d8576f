use shades_core::prelude::*;

#[shader]
fn unpack(channel: u8) -> f32 {
    channel as f32 / 255.0
}

fn main() {}
