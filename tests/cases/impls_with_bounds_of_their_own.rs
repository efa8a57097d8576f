//! Rust calls these impls unasked, and each has bounds that its type, or its supertrait's impl, lacks.

use core::ops::{AddAssign, Deref, DerefMut, Index, IndexMut};

#[derive(Default)]
struct Stack<T> {
    items: [T; 4],
    len: usize,
}

impl<T: Default> Stack<T> {
    fn new() -> Self {
        Self::default()
    }

    fn push(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }
}

impl<T: Copy> Deref for Stack<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

/// Reads the first, and writes the second.
struct Pair<T>(T, T);

impl<T> Pair<T> {
    fn new(read: T, written: T) -> Self {
        Self(read, written)
    }
}

impl<T> Deref for Pair<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Copy> DerefMut for Pair<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.1
    }
}

struct Counted<T> {
    items: [T; 2],
    writes: u32,
}

impl<T> Index<u32> for Counted<T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        &self.items[index as usize % 2]
    }
}

impl<T: Copy> IndexMut<u32> for Counted<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.writes += 1;
        &mut self.items[index as usize % 2]
    }
}

struct Steps<T>(T, T);

impl<T> Steps<T> {
    fn from(at: T, by: T) -> Self {
        Self(at, by)
    }
}

impl<T: Copy + AddAssign> Iterator for Steps<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.0;
        self.0 += self.1;
        Some(item)
    }
}

struct Doubled<I>(I);

impl<I: Iterator<Item = u32>> Iterator for Doubled<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0.next().map(|item| item * 2)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: DoubleEndedIterator<Item = u32>> DoubleEndedIterator for Doubled<I> {
    fn next_back(&mut self) -> Option<u32> {
        self.0.next_back().map(|item| item * 2 + 1)
    }
}

impl<I: ExactSizeIterator<Item = u32>> ExactSizeIterator for Doubled<I> {}

trait Doubling: Iterator<Item = u32> + Sized {
    fn doubled(self) -> Doubled<Self> {
        Doubled(self)
    }
}

impl<I: Iterator<Item = u32>> Doubling for I {}

fn digits(items: impl Iterator<Item = u32>) -> u32 {
    items.take(4).fold(0_u32, |all, item| all.wrapping_mul(10).wrapping_add(item))
}

fn ramp(by: f32) -> impl Iterator<Item = f32> {
    Steps(0.5, by)
}

fn first_of<P: Deref<Target = [u32]>>(items: &P) -> u32 {
    items[0]
}

fn last_of(stack: &Stack<i32>) -> i32 {
    stack.last().copied().unwrap_or(3)
}

pub fn run(x: In) -> Out {
    let mut stack = Stack::new();
    stack.push(x.u.x % 7);
    stack.push(2);
    let held = stack.iter().sum::<u32>() + stack.len() as u32 + first_of(&stack) + last_of(&Default::default()) as u32;

    let mut pair = Pair::new(x.a, x.b);
    pair.x += 1.0;
    *pair *= 2.0;
    let mut counted = Counted { items: [x.u.xy() % 5, UVec2::ONE], writes: 0 };
    counted[x.u.y].x += counted[1].y;
    counted[0] = counted[1] * 2;
    *&mut counted[x.u.z] += 1;

    let steps = digits(Steps::from(x.u.z % 3, 2)) + digits((1..3).flat_map(|by| Steps(x.u.w % 3, by).take(2)));
    let count = x.u.y % 5;
    let backwards = digits(Doubled(0..count).rev()) + digits([1, count].into_iter().doubled().map(|it| it + 1).rev());
    let len = Doubled((0..count).map(|item| item + 1)).len() as u32;
    let f = pair.0 + pair.1 + ramp(x.a.x).nth(2).unwrap_or(0.0);
    Out { f, u: uvec4(held, counted[0].x + 9 * counted[1].x + 99 * counted.writes, steps, backwards + len) }
}
