//! Shader items stay ordinary Rust, also in ways that a GPU cannot follow.

use shades_core::prelude::*;
use shades_strict_library::shapes::{Circle, Sdf};

#[shader]
fn square<T: Copy + core::ops::Mul<Output = T>>(value: T) -> T {
    value * value
}

#[shader]
fn at_origin<S: Sdf + ?Sized>(shape: &S) -> f32 {
    shape.distance(Vec2::ZERO)
}

#[test]
fn a_generic_function_takes_types_that_shaders_lack() {
    assert_eq!(square(3_u64 << 20), 9 << 40);
}

#[test]
fn a_shader_trait_can_be_dyn() {
    let shapes: Vec<Box<dyn Sdf>> = vec![Box::new(Circle { radius: 1.0 }), Box::new(Circle { radius: 1.0 }.grown(2.0))];
    assert_eq!(shapes.iter().map(|shape| shape.contains(Vec2::splat(2.0))).collect::<Vec<_>>(), [false, true]);
    assert_eq!(at_origin(&*shapes[1]), -3.0);
}
