//! std's functions go through `Ord` or `PartialOrd`, and here it shows which.

use core::cmp::{Ordering, Reverse};

/// `<` looks at the first field first, and `cmp` at the second alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
struct Key(u32, u32);

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.cmp(&other.1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(Key, u32);

#[derive(PartialEq, Eq, Ord)]
struct Derived(u32, u32);

impl PartialOrd for Derived {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(PartialEq, Eq, PartialOrd)]
struct Backwards<T>(T);

impl<T: Ord> Ord for Backwards<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

fn greatest<T: Ord + Copy>(items: [T; 2]) -> T {
    items.into_iter().max().unwrap()
}

pub fn run(x: In) -> Out {
    let u = x.u % 4;
    let keys = [Key(u.x, u.y), Key(u.z, u.w)];
    let [a, b] = keys;
    let by_cmp = [
        keys.iter().min().unwrap().0,
        greatest(keys).0,
        greatest([Entry(a, 1), Entry(b, 0)]).1,
        (0..2).min_by_key(|&index| (Some(keys[index]), 1)).unwrap() as u32,
        (0..2).max_by_key(|&index| Reverse(keys[index])).unwrap() as u32,
        [u.x, u.y].map(Backwards).into_iter().max().unwrap().0,
    ];
    let mut sorted = keys;
    sorted.sort();
    let by_less = [a.max(b).0, core::cmp::min(a, b).1, sorted[0].1, (&a).min(&b).0, Entry(a, 1).max(Entry(b, 0)).1];
    let orders = [(a, 1).cmp(&(b, 2)), keys[..1].cmp(&keys[1..]), keys.iter().cmp([b, a].iter())];
    let digits = |all: &[u32]| all.iter().fold(0, |digits, digit| digits * 4 + digit);
    let orders = digits(&orders.map(|order| (order as i32 + 1) as u32));
    Out { f: Vec4::ZERO, u: uvec4(digits(&by_cmp), digits(&by_less), orders, (Derived(u.x, 1) < Derived(u.y, u.z)) as u32) }
}
