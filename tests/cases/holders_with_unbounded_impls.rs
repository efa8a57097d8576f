//! Types that hold an iterator or closure, where only some impls have its bound.

use core::ops::AddAssign;

#[derive(Clone)]
struct Counted<I> {
    inner: I,
    count: u32,
}

impl<I: Iterator<Item = u32>> Iterator for Counted<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.count += 1;
        self.inner.next()
    }
}

impl<I> Counted<I> {
    fn inner(&self) -> &I {
        &self.inner
    }

    fn uncounted(&mut self) -> u32
    where
        I: Iterator<Item = u32>,
    {
        self.inner.next().unwrap_or(9)
    }
}

impl<I: Iterator> Counted<I> {
    fn without_first(mut self) -> Self {
        self.inner.next();
        self
    }
}

impl<I> From<I> for Counted<I> {
    fn from(inner: I) -> Self {
        Self { inner, count: 0 }
    }
}

impl<I> AddAssign<u32> for Counted<I> {
    fn add_assign(&mut self, more: u32) {
        self.count += more;
    }
}

trait Tally {
    fn tally(&self) -> u32;
}

impl<Inner> Tally for Counted<Inner> {
    fn tally(&self) -> u32 {
        self.count
    }
}

fn doubled(counter: &impl Tally) -> u32 {
    counter.tally() * 2
}

struct Lazy<T, F> {
    value: Option<T>,
    make: F,
}

impl<T, F> Lazy<T, F> {
    fn new(make: F) -> Self {
        Self { value: None, make }
    }

    fn is_made(&self) -> bool {
        self.value.is_some()
    }
}

impl<T: Copy, F: FnMut() -> T> Lazy<T, F> {
    fn get(&mut self) -> T {
        *self.value.get_or_insert_with(|| (self.make)())
    }
}

enum Either<A, B> {
    Left(A),
    Right { inner: B },
}

impl<A, B> Either<A, B> {
    fn pick(is_left: bool, left: A, right: B) -> Self {
        if is_left { Self::Left(left) } else { Self::Right { inner: right } }
    }
}

impl<T, A: Iterator<Item = T>, B: Iterator<Item = T>> Iterator for Either<A, B> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match self {
            Self::Left(inner) => inner.next(),
            Self::Right { inner } => inner.next(),
        }
    }
}

enum Source<F> {
    Constant(u32),
    Computed(F),
}

impl<F: Fn(u32) -> u32> Source<F> {
    fn at(&self, position: u32) -> u32 {
        match self {
            Source::Constant(value) => *value,
            Source::Computed(compute) => compute(position),
        }
    }
}

pub fn run(x: In) -> Out {
    let mut counted = Counted::from((0..x.u.x % 7).map(|value| value * 3)).without_first();
    counted += 4;
    let taken = counted.next().unwrap_or(7) + counted.uncounted() * 100;
    let rest: u32 = counted.inner().clone().sum();

    let mut calls = 0;
    let mut lazy = Lazy::new(|| {
        calls += 1;
        x.u.y % 50
    });
    let twice = if x.i.x < 0 { lazy.get() + lazy.get() } else { 0 };
    let is_made = lazy.is_made();

    let either = Either::pick(x.i.y < 0, 0..x.u.z % 4, (0..3).rev());
    let source = if x.i.z < 0 { Source::Computed(|position| position ^ x.u.y) } else { Source::Constant(3) };
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            taken + rest * 10_000 + doubled(&counted) * 1_000_000,
            twice + calls * 100 + is_made as u32 * 1000,
            either.fold(0, |digits, digit| digits * 5 + digit + 1),
            source.at(x.u.w),
        ),
    }
}
