use shades_core::prelude::*;

#[shader]
struct Meters(f32);

impl std::ops::Deref for Meters {
    type Target = f32;

    fn deref(&self) -> &f32 {
        &self.0
    }
}

#[shader]
fn plain(length: Meters) -> f32 {
    *length
}

fn main() {}
