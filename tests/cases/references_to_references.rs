//! Rust takes a `&mut` of a receiver unasked, and tells a reference to a reference from what both lead to.

use core::mem::swap;
use core::ops::Deref;
use shades_tests::Trace;

struct Counter(u32);

impl Deref for Counter {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

trait Bump {
    fn bump(self, step: u32) -> u32;
}

impl Bump for &mut Counter {
    fn bump(self, step: u32) -> u32 {
        self.0 += step;
        self.0
    }
}

impl Bump for &mut u32 {
    fn bump(self, step: u32) -> u32 {
        *self ^= step;
        *self
    }
}

trait Push {
    fn push(&mut self, value: u32);
}

impl Push for Trace {
    fn push(&mut self, value: u32) {
        self.note(value);
    }
}

impl<P: Push> Push for &mut P {
    fn push(&mut self, value: u32) {
        (**self).push(value + 1);
    }
}

fn push_twice(mut sink: impl Push) {
    sink.push(1);
    Push::push(&mut &mut sink, 2);
}

fn redirect<'a>(reference: &mut &'a u32, other: &'a u32) -> u32 {
    *reference = other;
    **reference
}

fn second(rest: &mut &[u32]) -> u32 {
    *rest = &rest[1..];
    rest[0]
}

struct View<'a> {
    items: &'a [u32],
    scale: u32,
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (mut counter, mut lanes) = (Counter(x.u.x % 64), x.u.to_array());
    a.all([counter.bump(1), (&mut counter).bump(2), Counter(7).bump(3), lanes[x.u.y as usize % 4].bump(9)]);
    let mut later = || counter.bump(4);
    later();
    a.all(lanes);
    a.note(counter.0);

    push_twice(&mut b);
    let mut value = x.u.z % 64;
    let mut lent = &mut value;
    let double = |target: &mut u32| *target *= 2;
    double(&mut lent);
    let coerced: &mut u32 = &mut lent;
    *coerced = *coerced / 3;
    let deferred: &mut u32;
    deferred = &mut value as &mut u32;
    *deferred += 1;
    let temporary: &mut u32 = &mut 4_000_000_000;
    *temporary /= 3;
    let all: &mut [u32] = &mut lanes;
    all[1..].reverse();
    b.all([value, *temporary, lanes[1]]);

    c.all([redirect(&mut &value, &x.u.w), value, second(&mut &lanes[..]), lanes[0]]);

    let (mut left, mut right) = (View { items: &lanes[1..], scale: 1 }, View { items: &lanes, scale: 2 });
    (left.scale, right.scale) = (x.u.x, x.u.y);
    let (mut front, mut back) = (&left, &right);
    swap(&mut front, &mut back);
    d.all([front.items[0], front.scale, back.scale, left.items[0], left.scale]);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
