//! A method that takes `self` advances an iterator or closure that it is given a `&mut` to, and copies one that Rust copies.

#[derive(Clone, Copy)]
struct Sequence(u32);

impl Iterator for Sequence {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.wrapping_mul(77).wrapping_add(1);
        (self.0 % 5 != 0).then_some(self.0)
    }
}

struct Doubled<I: Iterator<Item = u32>>(I);

impl<I: Iterator<Item = u32>> Iterator for Doubled<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        Some(self.0.next()? << 1)
    }
}

trait Provided: Iterator<Item = u32> + Sized {
    fn second(mut self) -> u32 {
        self.next();
        self.next().unwrap_or(9)
    }

    fn doubled(self) -> Doubled<Self> {
        Doubled(self)
    }
}

impl<I: Iterator<Item = u32>> Provided for I {}

trait Written {
    fn count_two(self) -> u32;
}

impl<I: Iterator> Written for I {
    fn count_two(self) -> u32 {
        self.take(2).count() as u32
    }
}

/// A `&mut` is not `Copy`, so Rust goes on to what it leads to.
trait Ahead {
    fn ahead(self) -> bool;
}

impl<I: Iterator + Copy> Ahead for I {
    fn ahead(mut self) -> bool {
        self.next().is_some()
    }
}

#[derive(Clone, Copy)]
struct Scaled<F: Fn(u32) -> u32>(F, u32);

impl<F: Fn(u32) -> u32> Scaled<F> {
    fn following(mut self) -> u32 {
        self.1 += 1;
        (self.0)(self.1)
    }
}

trait Bump {
    fn bump(self) -> u32;
}

impl<F: Fn(u32) -> u32> Bump for &mut Scaled<F> {
    fn bump(self) -> u32 {
        self.1 += 10;
        self.1
    }
}

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31) ^ value)
}

pub fn run(x: In) -> Out {
    let (mut own, mut range) = (Sequence(x.u.x), 0..x.u.y % 9);
    let provided = [own.by_ref().second(), own.second(), Provided::second(&mut range), range.by_ref().doubled().second()];
    let lent = &mut own;
    let written = [lent.ahead() as u32, lent.count_two(), range.by_ref().count_two()];

    let mut scaled = Scaled(|value| value * 2, x.u.z % 9);
    let lent = &mut scaled;
    let held = [lent.following(), lent.bump(), scaled.bump(), scaled.1];
    Out { f: Vec4::ZERO, u: uvec4(digest(&provided), digest(&written), digest(&held), own.0 ^ range.start) }
}
