//! `Copy` stands for `Clone` wherever it does in Rust, and a hand-written `Clone` still runs.

mod algebra {
    pub trait Number: Copy {
        fn bits(self) -> u32;
    }

    pub trait Stored: Clone {}

    impl Number for u32 {
        fn bits(self) -> u32 {
            self
        }
    }

    pub fn both<T: Clone>(value: &T) -> (T, T) {
        (value.clone(), T::clone(value))
    }
}

use algebra::{Number, Stored, both};

/// Its clone shows.
#[derive(Copy)]
struct Counted(u32);

#[allow(clippy::non_canonical_clone_impl)]
impl Clone for Counted {
    fn clone(&self) -> Self {
        Self(self.0 + 1)
    }
}

impl Number for Counted {
    fn bits(self) -> u32 {
        self.0
    }
}

/// Its impl has a bound that it lacks.
struct Aged<T>(T, u32);

impl<T: Clone> Clone for Aged<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1 + 1)
    }
}

impl<T: Copy> Stored for Aged<T> {}

#[derive(Clone)]
struct Outer<'a, T>(Option<Aged<T>>, &'a Counted);

#[allow(clippy::clone_on_copy, clippy::cloned_instead_of_copied)]
fn through_supertrait<T: Number>(value: T) -> u32 {
    let mut all = [value; 3];
    all.fill(value.clone());
    let (first, second) = both(&all[0]);
    all.iter().cloned().fold(first.bits() ^ second.bits() << 3, |sum, each| sum.wrapping_mul(7) + each.bits())
}

fn stored<S: Stored>(value: &S) -> S {
    both(value).1
}

/// Nothing here shows that an `Aged<T>` has `Clone`.
fn unasked<T>(value: T) -> [Aged<T>; 1] {
    [Aged(value, 3)]
}

fn elsewhere(all: [u32; 4], start: Counted) -> u32 {
    let mut tail = &all[..1];
    tail.clone_from(&&all[1..]);
    let aged = &unasked((start, 1)).clone()[0];
    tail.len() as u32 + aged.0.0.0 * 4 + aged.1 * 4096 + (start..).clone().start.0 * 65536
}

pub fn run(x: In) -> Out {
    let (plain, counted) = (x.u.x & 0xfff, Counted(x.u.y & 0xff));
    let outer = Outer(Some(Aged(counted, 10)), &counted).clone();
    let mut aged = stored(&outer.0.unwrap());
    let mut kept = Aged(Counted(0), 0);
    kept.clone_from(&aged);
    Clone::clone_from(&mut aged, &kept);
    let ages = aged.1 + (kept.1 << 8) + (aged.0.0 << 16);
    Out {
        f: Vec4::splat(elsewhere(x.u.to_array(), counted) as f32),
        u: uvec4(through_supertrait(plain), through_supertrait(counted), ages, outer.1.0),
    }
}
