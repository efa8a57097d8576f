//! A trait that abstracts over numbers reuses their methods' names, and Rust prefers the type's own.

use core::ops::{Add, Deref, Index};

trait Float: Copy {
    fn abs(self) -> Self;
    fn sqrt(&self) -> Self;
    fn max(self, other: Self) -> Self;
}

macro_rules! float {
    ($ty:ty) => {
        impl Float for $ty {
            fn abs(self) -> $ty {
                Self::abs(self) + 1.0
            }

            fn sqrt(&self) -> $ty {
                <$ty>::abs(*self) + 2.0
            }

            fn max(self, other: Self) -> Self {
                <$ty>::min(self, other)
            }
        }
    };
}
float!(f32);

type Real = f32;

trait Area {
    fn determinant(&self) -> f32;
}

impl Area for Mat2 {
    fn determinant(&self) -> f32 {
        self.determinant().abs() + Self::determinant(self)
    }
}

fn through_the_trait<T: Float>(value: &T, other: T) -> T {
    value.abs().sqrt().max(other)
}

#[derive(Clone, Copy)]
struct Dual<T>(T, T);

impl<T: Add<Output = T>> Add for Dual<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Dual(self.0 + other.0, self.1 + other.1)
    }
}

impl<T: Copy> Add for &Dual<T>
where
    Dual<T>: Add<Output = Dual<T>>,
{
    type Output = Dual<T>;

    fn add(self, other: Self) -> Dual<T> {
        *self + *other
    }
}

trait Space {
    type Scalar;
}

impl Space for UVec4 {
    type Scalar = u32;
}

fn is_nearer<S: Space<Scalar: PartialOrd>>(a: S::Scalar, b: S::Scalar) -> bool {
    a < b
}

fn key(value: &u32) -> impl PartialEq + use<> {
    *value % 3
}

fn second_and_count<A: Index<usize, Output = u32> + IntoIterator<Item = u32>>(items: A) -> u32 {
    items[1] ^ items.into_iter().count() as u32
}

fn area_behind<P: Deref<Target: Area>>(pointer: P) -> f32 {
    pointer.determinant()
}

pub fn run(x: In) -> Out {
    let mut changed = x.a.y;
    let (shared, unique) = (&x.a.x, &mut changed);
    let (matrix, dual) = (Mat2::from_diagonal(x.b.xy()), &Dual(x.a.z, x.a.w));
    Out {
        f: vec4(
             (*unique).abs() + Real::abs(x.b.z),
            shared.sqrt() + through_the_trait(shared, x.b.w),
            area_behind(&matrix),
            (dual + dual).1,
        ),
        u: uvec4(
            is_nearer::<UVec4>(x.u.x, x.u.y) as u32,
            (key(&x.u.x) == key(&x.u.y)) as u32,
            second_and_count(x.u.to_array()),
            0,
        ),
    }
}
