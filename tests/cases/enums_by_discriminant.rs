//! `mem::discriminant`, also in constants and beside a function of that name.

use core::mem::{self, Discriminant};

enum Shape {
    Ball(f32),
    Floor,
}

enum Sign {
    Minus = -5,
    Plus = 7,
}

const FLOOR: Discriminant<Shape> = mem::discriminant(&Shape::Floor);
const MINUS: Discriminant<Sign> = mem::discriminant(&Sign::Minus);

fn discriminant(a: f32, b: f32, c: f32) -> f32 {
    b * b - 4.0 * a * c
}

fn shape(radius: f32) -> Shape {
    if radius > 0.0 { Shape::Ball(radius) } else { Shape::Floor }
}

fn is_alike<T>(a: &T, b: &T) -> bool {
    mem::discriminant(a) == mem::discriminant(b)
}

pub fn run(x: In) -> Out {
    let mut latest = FLOOR;
    for radius in x.b.to_array().into_iter().take(x.u.x as usize % 3) {
        latest = mem::discriminant(&shape(radius));
    }
    let radius = if let Shape::Ball(radius) = shape(x.a.w) { radius } else { 0.0 };
    mem::forget(shape(radius));
    Out {
        f: Vec4::splat(discriminant(x.a.x, x.a.y, radius)),
        u: uvec4(
            is_alike(&shape(x.a.x), &shape(x.a.y)) as u32,
            is_alike(&x.u.y.checked_add(5), &Some(1)) as u32,
            (latest != FLOOR) as u32,
            (mem::discriminant(&if x.i.x < 0 { Sign::Minus } else { Sign::Plus }) == MINUS) as u32,
        ),
    }
}
