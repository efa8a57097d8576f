//! Numeric traits with supertraits, where clauses, associated types and generic methods.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

pub trait Field:
    Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    const ONE: Self;
    fn from_f32(value: f32) -> Self;
    fn real(self) -> f32;
    fn two() -> Self {
        Self::ONE + Self::ONE
    }
    fn abs(self) -> Self {
        if self < Self::default() { -self } else { self }
    }
}

impl Field for f32 {
    const ONE: Self = 1.0;
    fn from_f32(value: f32) -> Self {
        value
    }
    fn real(self) -> f32 {
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Dual<T = f32> {
    value: T,
    slope: T,
}

impl<T> Add for Dual<T>
where
    T: Add<Output = T>,
{
    type Output = Dual<T>;
    fn add(self, Dual { value, slope }: Self) -> Self::Output {
        Dual { value: self.value + value, slope: self.slope + slope }
    }
}

impl<T: Field> Sub for Dual<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<T: Field> Mul for Dual<T> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self { value: self.value * other.value, slope: self.value * other.slope + self.slope * other.value }
    }
}

impl<T: Field> Div for Dual<T> {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        let value = self.value / other.value;
        Self { value, slope: (self.slope - value * other.slope) / other.value }
    }
}

impl<T: Neg> Neg for Dual<T> {
    type Output = Dual<T::Output>;
    fn neg(self) -> Self::Output {
        Dual { value: -self.value, slope: -self.slope }
    }
}

impl<'a, 'b, T: Field> Add<&'b Dual<T>> for &'a Dual<T> {
    type Output = Dual<T>;
    fn add(self, other: &'b Dual<T>) -> Dual<T> {
        *self + *other
    }
}

impl Mul<Dual> for f32 {
    type Output = Dual;
    fn mul(self, other: Dual) -> Dual {
        Dual::from(self) * other
    }
}

impl<T: Field> From<T> for Dual<T> {
    fn from(value: T) -> Self {
        Self { value, ..Default::default() }
    }
}

impl Field for Dual {
    const ONE: Self = Dual { value: 1.0, slope: 0.0 };
    fn from_f32(value: f32) -> Self {
        value.into()
    }
    fn real(self) -> f32 {
        self.value
    }
}

pub trait Space {
    type Scalar: Field;
    const DIMENSIONS: usize;
    fn lane(&self, index: usize) -> Self::Scalar;
    fn fold<B, F>(&self, mut total: B, mut combine: F) -> B
    where
        F: FnMut(B, Self::Scalar) -> B,
    {
        for index in 0..Self::DIMENSIONS {
            total = combine(total, self.lane(index));
        }
        total
    }
}

impl<T: Field, const N: usize> Space for [T; N] {
    type Scalar = T;
    const DIMENSIONS: usize = N;
    fn lane(&self, index: usize) -> T {
        self[index]
    }
}

fn norm<S>(point: &S) -> S::Scalar
where
    S: Space,
{
    point.fold(<S::Scalar as Default>::default(), |sum, lane| sum + lane.abs() * <S as Space>::Scalar::two())
}

fn horner<T: Field, const N: usize>(coefficients: [f32; N], at: T) -> T {
    coefficients.iter().rev().fold(T::default(), |sum, &coefficient| sum * at + T::from_f32(coefficient))
}

fn total<I>(items: I) -> I::Item
where
    I: IntoIterator,
    I::Item: Default + AddAssign,
{
    let mut sum = I::Item::default();
    for item in items {
        sum += item;
    }
    sum
}

fn doubled<T>(value: &T) -> T
where
    for<'a> &'a T: Add<&'a T, Output = T>,
{
    value + value
}

fn widen(value: impl Into<Dual>) -> Dual {
    value.into() / Dual::two()
}

pub fn run(x: In) -> Out {
    let at = Dual { value: x.a.x, slope: 1.0 };
    let curve = horner::<_, 3>([1.0, x.a.y, 0.5], at);
    Out {
        f: vec4(
            (2.0 * curve).slope + horner([1.0, 2.0], x.a.z),
            norm(&[at, doubled(&at)]).real() + norm(&x.b.to_array()),
            total(x.b.to_array()) + total([x.a, x.b]).y,
            (widen(x.a.w) - widen(at)).value,
        ),
        u: UVec4::splat(<[f32; 3] as Space>::DIMENSIONS as u32),
    }
}
