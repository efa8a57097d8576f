//! `Default`, `Clone`, `PartialEq` and `PartialOrd`, derived and written by hand.

use core::cmp::Ordering;

#[derive(Clone, Default, PartialEq, PartialOrd)]
pub struct Derived<T> {
    major: u32,
    minor: T,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Low,
    #[default]
    Middle,
    High,
}

pub struct ByHand {
    key: u32,
    copies: u32,
}

impl Default for ByHand {
    fn default() -> Self {
        Self { key: 7, copies: 1 }
    }
}
impl Clone for ByHand {
    fn clone(&self) -> Self {
        Self { key: self.key, copies: self.copies + 1 }
    }
}
impl PartialEq for ByHand {
    fn eq(&self, other: &Self) -> bool {
        self.key % 2 == other.key % 2
    }
}
impl PartialEq<u32> for ByHand {
    fn eq(&self, other: &u32) -> bool {
        self.key == *other
    }
}
impl PartialOrd for ByHand {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (other.key % 2).partial_cmp(&(self.key % 2))
    }
}

fn smaller<T: PartialOrd + Clone>(a: &T, b: &T) -> T {
    if a < b { a.clone() } else { b.clone() }
}

fn fresh<T: Default>() -> T {
    T::default()
}

pub fn run(x: In) -> Out {
    let a = Derived { major: x.u.x % 2, minor: ByHand { key: x.u.y % 8, ..Default::default() } };
    let b = Derived { major: x.u.z % 2, minor: fresh::<ByHand>() };
    let least = smaller(&a, &b);
    let level = if x.a.x > 0.0 { Level::High } else { Level::Low };
    let tests = (a == b) as u32
        | ((a >= b) as u32) << 1
        | ((a.minor != 3) as u32) << 2
        | ((level > Level::default()) as u32) << 3;
    Out {
        f: x.a + Vec4::default(),
        u: uvec4(tests, least.minor.key, least.minor.copies, Derived::<u32>::default().minor),
    }
}
