use shades_core::prelude::*;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(16);

#[shader]
fn advanced(position: Vec3, velocity: Vec3) -> Vec3 {
    position + velocity * TICK.as_secs_f32()
}

fn main() {}
