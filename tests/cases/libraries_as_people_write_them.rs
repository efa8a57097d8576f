//! Idioms of libraries: constructors without bounds, traits on std's types, and bounds that name `Self`.

use core::iter::Peekable;
use core::marker::PhantomData;
use core::ops::{Index, Range};
use core::slice::{self, SliceIndex};

struct Counted<'a, I>(&'a mut I, u32);

fn counted<I>(inner: &mut I) -> Counted<'_, I> {
    Counted(inner, 0)
}

impl<I: Iterator> Iterator for Counted<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.1 += 1;
        self.0.next()
    }
}

struct Deferred<F>(F);

fn deferred<F: Fn() -> u32>(make: F) -> Deferred<F> {
    Deferred(make)
}

#[shader(closures)]
fn apply<T>(subject: &mut T, work: impl FnOnce(&mut T) -> u32) -> u32 {
    work(subject)
}

struct Looping<'a> {
    left: slice::Iter<'a, u32>,
    all: slice::Iter<'a, u32>,
}

impl Iterator for Looping<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        if self.left.len() == 0 {
            self.left = self.all.clone();
        }
        self.left.next().copied()
    }
}

trait SkipEven {
    fn skip_even(&mut self) -> u32;
}

impl<I: Iterator<Item = u32>> SkipEven for Peekable<I> {
    fn skip_even(&mut self) -> u32 {
        core::iter::from_fn(|| self.next_if(|value| value % 2 == 0)).count() as u32
    }
}

trait Span {
    fn is_empty(&self) -> bool;
}

impl<T: PartialOrd> Span for Range<T> {
    fn is_empty(&self) -> bool {
        self.start > self.end
    }
}

trait Sink<T> {
    fn accept(&mut self, item: T);
}

struct Total<Unit>(u32, PhantomData<*const Unit>);

impl<Unit> Sink<u32> for Total<Unit> {
    fn accept(&mut self, item: u32) {
        self.0 = self.0 * 3 + item;
    }
}

impl<Unit, T> Sink<Option<T>> for Total<Unit>
where
    Self: Sink<T>,
{
    fn accept(&mut self, item: Option<T>) {
        if let Some(item) = item {
            self.accept(item);
        }
    }
}

trait Drain: IntoIterator + Sized {
    fn drain_into(self, sink: &mut impl Sink<Self::Item>) {
        for item in self {
            sink.accept(item);
        }
    }
}

impl<C: IntoIterator> Drain for C {}

trait PullIterator {
    fn pull(&mut self) -> u32;
}

impl PullIterator for u32 {
    fn pull(&mut self) -> u32 {
        *self += 1;
        *self
    }
}

struct Mapped<T, F>(T, F);

impl<T: PullIterator, F: Fn(u32) -> u32> PullIterator for Mapped<T, F> {
    fn pull(&mut self) -> u32 {
        (self.1)(self.0.pull())
    }
}

struct Lanes([u32; 4]);

impl<I: SliceIndex<[u32]>> Index<I> for Lanes {
    type Output = I::Output;

    fn index(&self, index: I) -> &I::Output {
        &self.0[index]
    }
}

pub fn run(x: In) -> Out {
    let lanes = Lanes((x.u % 10).to_array());
    let mut squares = (0..lanes[0]).map(|value| value * value);
    let mut counter = counted(&mut squares);
    let taken = counter.by_ref().take(3).sum::<u32>() + counter.1 * 100;
    let rest = apply(&mut squares, |squares| squares.next().unwrap_or(0));

    let looped = Looping { left: lanes[3..].iter(), all: lanes[..2].iter() }.take(6).fold(0, |all, one| all * 10 + one);
    let skipped = lanes.0.into_iter().peekable().skip_even();

    let mut total = Total::<f32>(0, PhantomData);
    [Some(lanes[1]), lanes[2].checked_sub(3)].drain_into(&mut total);
    let pulled = Mapped(lanes[2], |value| value * 5).pull();
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            taken + rest * 1000,
            looped * 10 + skipped,
            total.0 * 2 + Span::is_empty(&(lanes[0]..lanes[1])) as u32,
            pulled + (deferred(|| lanes[3]).0)() * 100,
        ),
    }
}
