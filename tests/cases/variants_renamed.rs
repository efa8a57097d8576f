//! Variants under other names than their own, two of them under each other's.

#[derive(Clone, Copy)]
pub struct Extent {
    pub size: Vec2,
    pub corners: [Option<u32>; 2],
}

#[derive(Clone, Copy)]
pub enum Shape {
    Dot,
    Empty,
    Ball(f32),
    Ring(f32),
    Slab { extent: Extent },
    Plate { extent: Extent },
}

pub trait Weigh: Copy {
    fn weight(self) -> f32;
}

impl Weigh for f32 {
    fn weight(self) -> f32 {
        self * 2.0
    }
}

pub enum Either<A: Weigh, B> {
    L(A),
    R(A, B),
    N,
}

pub enum Lent<'a> {
    Owned(f32),
    Borrowed(&'a f32),
}

use Either::{L as R, N, R as L};
use Lent::{Borrowed as Owned, Owned as Borrowed};
use Option::{None as Nothing, Some as Just};
use Shape::{Ball as Ring, Dot as Empty, Empty as Dot, Plate as Slab, Ring as Ball, Slab as Plate};

fn position(shape: Shape) -> u32 {
    match shape {
        Shape::Dot => 0,
        Shape::Empty => 1,
        Shape::Ball(_) => 2,
        Shape::Ring(_) => 3,
        Shape::Slab { .. } => 4,
        Shape::Plate { .. } => 5,
    }
}

fn measure(shape: &Shape) -> f32 {
    match shape {
        Dot => 1.0,
        Ball(radius) | Ring(radius) if *radius > 0.5 => *radius,
        Ball { .. } => 2.0,
        Slab { extent } => extent.size.x,
        Plate { extent: Extent { size, .. } } => -size.y,
        _ => 3.0,
    }
}

fn weigh<A: Weigh>(pair: (Either<A, u32>, Option<u32>)) -> f32 {
    match pair {
        (L(value, _), Just(count)) => value.weight() + count as f32,
        (R(value), Nothing) => -value.weight(),
        (N, _) => 7.0,
        _ => 9.0,
    }
}

mod fading {
    pub enum Falloff {
        None,
        Linear,
    }

    use Falloff::{Linear as None, None as Linear};

    pub fn fades(choice: bool) -> bool {
        matches!(if choice { Falloff::Linear } else { Linear }, None)
    }
}

pub fn run(x: In) -> Out {
    let extent = Extent { size: x.a.xy(), corners: [None; 2] };
    let mut shape = match x.u.x % 6 {
        0 => Dot,
        1 => Empty,
        2 => Ball(x.a.x),
        3 => Ring(x.a.y),
        4 => Slab { extent },
        _ => Plate { extent },
    };
    if let Ring(radius) = &mut shape {
        *radius += 1.0;
    }
    let either = [L(x.b.x, 1), R(x.b.y), N];
    let [first, second, third] = either;
    let count = if x.u.y % 2 == 0 { Just(x.u.y % 7) } else { Nothing };
    let lent = if x.u.z % 2 == 0 { Owned(&x.b.z) } else { Borrowed(x.b.w) };
    let (Owned(&value) | Borrowed(value)) = lent;
    let Just(count_or_zero) = count.or(Just(0)) else { unreachable!() };
    Out {
        f: vec4(measure(&shape), weigh((first, count)), weigh((second, count)) + weigh((third, count)), value),
        u: uvec4(position(shape) + fading::fades(x.u.w % 2 == 0) as u32 * 10, matches!(shape, Slab { .. } | Empty) as u32, matches!(lent, Owned(_)) as u32, count_or_zero),
    }
}
