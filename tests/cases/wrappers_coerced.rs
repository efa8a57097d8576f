//! Where Rust goes through `Deref` unasked. The wrapper and its target both have a field `.0`, so a miss shows.

use core::ops::{Deref, DerefMut};

#[derive(Clone, Copy, PartialEq)]
struct Inner(u32);

#[derive(Clone, Copy)]
struct Padded(u32, Inner);

impl Deref for Padded {
    type Target = Inner;

    fn deref(&self) -> &Inner {
        &self.1
    }
}

impl DerefMut for Padded {
    fn deref_mut(&mut self) -> &mut Inner {
        &mut self.1
    }
}

struct View<'a>(&'a Inner);

fn opened(padded: &mut Padded) -> &mut Inner {
    padded
}

fn kept(padded: &mut Padded) -> &mut Padded {
    padded
}

pub fn run(x: In) -> Out {
    let mut padded = Padded(7, Inner(x.u.x % 100));
    opened(&mut padded).0 += 1;
    kept(&mut padded).0 += 2;

    let get = |inner: &Inner| inner.0;
    let set = |inner: &mut Inner, to: u32| *inner = Inner(to);
    let pad = |padded: &Padded| padded.0;
    let before = get(&padded);
    set(&mut padded, before + x.u.y % 100);

    let target = || -> &Inner { &padded };
    let mut chosen = &Inner(3);
    if x.u.z.is_multiple_of(2) {
        chosen = &padded;
    }
    let same = u32::from(*target() == Inner(before));
    Out { f: x.a, u: uvec4(pad(&padded) + same * 100, target().0, View(&padded).0.0, chosen.0) }
}
