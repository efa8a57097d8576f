use shades_core::prelude::*;

#[shader]
struct Ray {
    origin: Vec3,
}

#[shader]
fn trace(ray: Ray) -> f32 {
    ray.origin.x
}

#[shader]
fn twice(ray: Ray) -> f32 {
    trace(ray) + trace(ray)
}

fn main() {}
