//! Generic code that relies on a generic impl, on constants of its parameters, and on a trait over numbers.

pub trait Real: Copy + core::ops::Mul<Output = Self> {
    const HALF: Self;
    fn splat(value: f32) -> Self;
    fn abs(self) -> Self;
}

impl Real for f32 {
    const HALF: Self = 0.5;
    fn splat(value: f32) -> Self {
        value
    }
    fn abs(self) -> Self {
        f32::abs(self)
    }
}
impl Real for Vec2 {
    const HALF: Self = Vec2::splat(0.5);
    fn splat(value: f32) -> Self {
        Vec2::splat(value)
    }
    fn abs(self) -> Self {
        Vec2::abs(self)
    }
}

pub trait Curve<T: Real> {
    fn at(&self, t: T) -> T;
}

pub struct Fold;
pub struct Halved<C>(C);

impl<T: Real> Curve<T> for Fold {
    fn at(&self, t: T) -> T {
        t.abs() * T::splat(3.0)
    }
}
impl<T: Real, C: Curve<T>> Curve<T> for Halved<C> {
    fn at(&self, t: T) -> T {
        self.0.at(t) * T::HALF
    }
}

fn quartered<T: Real>(curve: impl Curve<T>, t: T) -> T {
    Halved(Halved(curve)).at(t)
}

fn only_if<T>(wanted: bool, value: T) -> Option<T> {
    if wanted { Some(value) } else { None }
}

pub struct Slot<'a, T>(Option<&'a T>);

impl<T: Copy> Slot<'_, T> {
    const EMPTY: Self = Self(None);
    fn or(&self, other: T) -> T {
        match self.0 {
            Some(value) => *value,
            None => other,
        }
    }
    fn nothing_or(other: T) -> T {
        Self::EMPTY.or(other)
    }
}

pub fn run(x: In) -> Out {
    let pair = quartered(Fold, x.a.xy());
    Out {
        f: vec4(pair.x, pair.y, quartered(Halved(Fold), x.a.z), only_if(x.b.x > 0.0, x.b.y).unwrap_or(f32::HALF)),
        u: uvec4(Slot(only_if(x.i.x > 0, &x.u.x)).or(1), Slot::nothing_or(x.u.y), 0, 0),
    }
}
