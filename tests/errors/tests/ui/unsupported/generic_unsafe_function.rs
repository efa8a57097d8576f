use shades_core::prelude::*;

#[shader]
struct Unit<T>(T);

#[shader]
impl<T> Unit<T> {
    unsafe fn assumed(value: T) -> Self {
        Self(value)
    }
}

#[shader]
fn up() -> Vec3 {
    unsafe { Unit::assumed(Vec3::Y) }.0
}

fn main() {}
