//! An iterator that also has a `Deref` is advanced through a `&mut`, and copied when it is given by value.

use core::ops::{Deref, DerefMut};

#[derive(Clone, Copy)]
struct Sequence(u32);

impl Iterator for Sequence {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.wrapping_mul(77).wrapping_add(1);
        Some(self.0)
    }
}

impl Deref for Sequence {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

impl DerefMut for Sequence {
    fn deref_mut(&mut self) -> &mut u32 {
        &mut self.0
    }
}

fn digest(items: impl Iterator<Item = u32>) -> u32 {
    items.fold(1, |digest, item| digest.wrapping_mul(31) ^ item)
}

fn skip_one(mut items: impl Iterator<Item = u32>) {
    items.next();
}

pub fn run(x: In) -> Out {
    let (mut first, mut second) = (Sequence(x.u.x), Sequence(x.u.y));
    let lent = digest(first.by_ref().take(2)) ^ digest((0..2).zip(&mut first).map(|(_, item)| item));
    let copied = digest(first.take(3)) ^ first.count_ones();
    skip_one(&mut first);
    skip_one(second);

    let chosen = if x.u.z % 2 == 0 { &mut first } else { &mut second };
    let through_choice = digest(chosen.take(3));
    **chosen ^= 5;
    for item in &mut *chosen {
        if item % 2 == 0 {
            break;
        }
    }
    Out { f: Vec4::ZERO, u: uvec4(lent ^ copied.rotate_left(7), through_choice, *first, *second) }
}
