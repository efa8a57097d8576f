//! Where Rust goes through `Deref` and the source names no type. The wrapper and its target both have a field `.0`.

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

struct Lent<'a> {
    inner: &'a mut Inner,
    whole: Option<&'a mut Padded>,
}

fn opened(padded: &Padded, open: impl Fn(&Padded) -> &Inner) -> u32 {
    open(padded).0
}

fn both(padded: &Padded, open: impl Fn(&Padded) -> (&Inner, &Padded, [&Inner; 2])) -> u32 {
    let (inner, whole, pair) = open(padded);
    inner.0 + whole.0 * 100 + pair[1].0 * 1000
}

fn given(padded: &Padded, read: impl Fn(&Inner) -> u32) -> u32 {
    read(padded)
}

fn plain_of(inner: &Inner) -> u32 {
    inner.0
}

fn second<T>(_: T, value: T) -> T {
    value
}

fn through_closures(padded: &Padded, is_set: bool) -> u32 {
    let other = Inner(50);
    let fallback = is_set.then_some(&other).unwrap_or_else(|| padded).0;
    let kept = [*padded].iter().map(|each| each).map(|each| each.0).sum::<u32>();
    let chosen = if is_set { &other } else { padded };
    let plain = is_set.then_some(&other).unwrap_or(padded).0 + second(&other, padded).0 + chosen.0;
    let built = given(&Padded(3, other), |each| each.0) + plain_of(&Padded(4, *chosen));
    built + opened(padded, |each| each) + fallback * 3 + given(padded, |each| each.0) * 5 + kept * 7 + plain * 11
}

fn through_parts(mut first: Padded, mut last: Padded) -> u32 {
    let lent = Lent { inner: &mut first, whole: Some(&mut last) };
    lent.inner.0 += 1;
    if let Some(whole) = lent.whole {
        whole.0 += 2;
    }
    let pair: (&mut Inner, &mut Padded) = (&mut first, &mut last);
    pair.0.0 += 4;
    pair.1.0 += 8;
    let option: Option<&mut Inner> = Some(&mut last);
    if let Some(inner) = option {
        inner.0 += 16;
    }
    let mut plain = Inner(1);
    let mut cursor = &mut plain;
    cursor.0 += 1;
    cursor = &mut first;
    cursor.0 += 32;
    first.0 + first.1.0 * 3 + last.0 * 1000 + last.1.0 * 3000 + plain.0
}

pub fn run(x: In) -> Out {
    let padded = Padded(7, Inner(x.u.x % 100));
    let is_set = x.u.y.is_multiple_of(2);
    let parts = through_parts(padded, Padded(9, Inner(x.u.z % 100)));
    Out { f: x.a, u: uvec4(through_closures(&padded, is_set), both(&padded, |it| (it, it, [it, it])), parts, 0) }
}
