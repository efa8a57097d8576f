use shades_core::prelude::*;

#[shader]
enum Shape {
    Sphere(f32),
    Plane,
}

#[shader]
fn ball(size: Vec3) -> Shape {
    Shape::Sphere(size)
}

fn main() {}
