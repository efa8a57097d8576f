//! Enums with methods, state machines, builders, nested generics and own methods with std's names.

use core::ops::{AddAssign, Mul};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Either<L, R> {
    Left(L),
    Right(R),
}

impl<L, R> Either<L, R> {
    fn map_left<M>(self, change: impl FnOnce(L) -> M) -> Either<M, R> {
        match self {
            Self::Left(left) => Either::Left(change(left)),
            Self::Right(right) => Either::Right(right),
        }
    }
    fn as_ref(&self) -> Either<&L, &R> {
        match *self {
            Either::Left(ref left) => Either::Left(left),
            Either::Right(ref right) => Either::Right(right),
        }
    }
    fn left(self) -> Option<L> {
        if let Self::Left(left) = self { Some(left) } else { None }
    }
}

impl<T> Either<T, T> {
    fn into_inner(self) -> T {
        let (Self::Left(value) | Self::Right(value)) = self;
        value
    }
}

#[derive(Clone, Copy, Default)]
pub struct Bounds {
    min: Vec2,
    max: Vec2,
}

impl Bounds {
    fn add(&mut self, point: impl Into<Vec2>) -> &mut Self {
        let point = point.into();
        *self = Self { min: self.min.min(point), max: self.max.max(point) };
        self
    }
    fn max(&self) -> Vec2 {
        self.max
    }
    fn index<const AXIS: usize>(&self) -> f32 {
        self.max[AXIS] - self.min[AXIS]
    }
    fn len(self) -> f32 {
        self.min.distance(self.max)
    }
    fn from(corner: Vec2) -> Self {
        Self { min: -corner, max: corner }
    }
}

pub trait Lanes: Copy {
    fn max(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
}

impl Lanes for u32 {
    fn max(self, other: Self) -> Self {
        self | other
    }
    fn add(self, other: Self) -> Self {
        self ^ other
    }
}

fn blend<T: Lanes>(a: T, b: T) -> T {
    a.max(b).add(T::add(a, Lanes::max(a, a)))
}

pub trait Weighted: Sized + Default + AddAssign + Mul<f32, Output = Self> {
    fn average<const N: usize>(samples: [(Self, f32); N]) -> Self {
        let mut sum = Self::default();
        for (sample, weight) in samples {
            sum += sample * (weight / N as f32);
        }
        sum
    }
}

impl<T> Weighted for T where T: Default + AddAssign + Mul<f32, Output = T> {}

#[derive(Clone, Copy)]
pub enum State {
    Idle,
    Moving { speed: f32, steps: u32 },
    Done(bool),
}

impl State {
    const START: Self = Self::Moving { speed: 1.0, steps: 0 };

    fn step(&mut self, input: f32) {
        *self = match (*self, input) {
            (Self::Idle, 0.0..) => Self::START,
            (State::Moving { steps: 2.., speed }, _) => Self::Done(speed > 1.0),
            (Self::Moving { mut speed, steps }, _) => {
                speed += input;
                Self::Moving { steps: steps + 1, speed }
            }
            (state, _) => state,
        };
    }
}

pub fn run(x: In) -> Out {
    let either = if x.u.x % 2 == 0 { Either::Left(x.u.y % 9) } else { Either::<_, f32>::Right(x.a.x) };
    let mut bounds = Bounds::from(x.b.zw().abs());
    bounds.add(x.a.xy()).add((x.b.x, 1.0)).add([0.5, x.b.y]);
    let mut state = State::Idle;
    x.a.to_array().iter().for_each(|&input| state.step(input));
    Out {
        f: vec4(
            either.map_left(|whole| whole as f32).into_inner(),
            bounds.max().x + bounds.index::<1>() + bounds.len(),
            Vec2::average([(x.a.xy(), 1.0), (x.b.xy(), 2.0)]).y + f32::average([(x.a.z, 3.0)]),
            if let State::Moving { speed, .. } = state { speed } else { 0.0 },
        ),
        u: uvec4(either.as_ref().left().copied().unwrap_or(9), blend(x.u.z, x.u.w), x.u.x.add(3), matches!(state, State::Done(true)) as u32),
    }
}
