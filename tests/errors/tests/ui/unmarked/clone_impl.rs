use shades_core::prelude::*;

#[shader]
struct Ray(Vec3);

impl Clone for Ray {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

#[shader]
fn split(ray: Ray) -> (Ray, Ray) {
    (ray.clone(), ray)
}

fn main() {}
