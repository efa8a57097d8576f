use shades_core::prelude::*;

#[shader]
struct Guard {
    level: f32,
}

#[shader]
impl Drop for Guard {
    fn drop(&mut self) {}
}

fn main() {}
