//! The methods of std's traits, called as methods and by path, and own methods that share their names.

use core::cmp::Ordering;
use core::ops::{Add, AddAssign, Index, IndexMut, Mul, MulAssign, Neg, Not, Rem, Shl};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Cell(i32, u32);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Depth(f32, f32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reversed(u32);

impl Ord for Reversed {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl PartialOrd for Reversed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add<f32> for Depth {
    type Output = Self;
    fn add(self, step: f32) -> Self {
        Self(self.0.add(step), self.1)
    }
}

impl AddAssign for Depth {
    fn add_assign(&mut self, other: Self) {
        self.1.add_assign(other.0 * 2.0);
    }
}

/// Its trait is not imported, so a method call does not see it.
impl core::ops::Sub for Depth {
    type Output = f32;
    fn sub(self, other: Self) -> f32 {
        self.0 - other.0
    }
}

impl Depth {
    fn sub(&self, other: Self) -> f32 {
        self.1 * other.1
    }
    fn clone(&self) -> f32 {
        self.0 + 5.0
    }
    fn into(self) -> f32 {
        self.1 - 5.0
    }
}

fn square<T: Mul<Output = T> + Clone>(value: T) -> T {
    T::mul(value.clone(), Clone::clone(&value)).mul(value)
}

fn rank(ordering: Option<Ordering>) -> u32 {
    ordering.map_or(3, |ordering| (ordering as i32 + 1) as u32)
}

pub fn run(x: In) -> Out {
    let (mut near, far) = (Depth(x.a.x, x.a.y), Depth(x.a.x.max(x.b.x), x.b.y));
    near.add_assign(Add::add(far, 1.0));
    let mut lanes = x.b.to_array();
    lanes.index_mut(1).mul_assign(*x.a.index(2));
    let (first, second) = (Cell(x.i.x % 2, x.u.x % 3), Cell(x.i.y % 2, x.u.y % 3));
    let tests = [
        first.eq(&second),
        PartialEq::ne(&first, &second),
        near.lt(&far),
        Cell::ge(&first, &second),
        Ord::max(first, second) == first,
        first.clamp(Cell::default(), Cell(1, 1)).min(second).1.eq(&1),
        Reversed(x.u.x).max(Reversed(x.u.y)).0 == x.u.x,
        Some(x.u.z % 4).max(None).gt(&Some(1)).not(),
    ];
    let orders = [near.partial_cmp(&far), Some(first.cmp(&second)), Some(Ord::cmp(&Reversed(x.u.x), &Reversed(x.u.y))), x.a.x.partial_cmp(&x.b.x)];
    let wide: [Vec4; 1] = [x.a.to_array()].map(Into::into);
    let other: [Vec4; 1] = [x.b.to_array()].map(From::from);
    Out {
        f: vec4(
            near.sub(far) + core::ops::Sub::sub(near, far) + near.add(0.5).0,
            near.clone() * near.into() + Depth::clone(&far),
            lanes.into_iter().map(Neg::neg).fold(0.0, Add::add) + square(x.a.w),
            Vec4::add(wide[0], other[0]).mul(2.0).y,
        ),
        u: uvec4(
            tests.iter().fold(0, |bits, &test| bits.shl(1) | test as u32),
            orders.into_iter().map(rank).fold(0, |all, rank| all * 4 + rank),
            u32::max(1, 2) + x.u.w.rem(7) + Ord::min(x.u.z, 9),
            (x.u.x % 2 == 0).then_some(second).unwrap_or_else(Default::default).1,
        ),
    }
}
