//! Structs that hold a closure or iterator, whose results only their impls name.

use core::iter::{Flatten, Once, once};
use core::ops::{Deref, DerefMut};

trait Weight: Clone {
    fn weight(&self) -> u32;
}

impl Weight for Vec4 {
    fn weight(&self) -> u32 {
        1
    }
}

impl Weight for Quat {
    fn weight(&self) -> u32 {
        20
    }
}

impl<T: Copy> Weight for (T, T) {
    fn weight(&self) -> u32 {
        300
    }
}

struct Weighed<F>(u32, F);

impl<T: Weight, Make: Fn() -> T> Iterator for Weighed<Make> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.1().weight())
    }
}

struct Mapped<I, F>(I, F);

impl<I: Iterator, B, F: FnMut(I::Item) -> B> Iterator for Mapped<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        self.0.next().map(&mut self.1)
    }
}

struct Single(u32);

impl IntoIterator for Single {
    type Item = u32;
    type IntoIter = Once<u32>;

    fn into_iter(self) -> Self::IntoIter {
        once(self.0)
    }
}

impl Deref for Single {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

impl DerefMut for Single {
    fn deref_mut(&mut self) -> &mut u32 {
        &mut self.0
    }
}

struct Present(Flatten<core::array::IntoIter<Option<u32>, 2>>);

trait Storage<T> {
    fn first(&self) -> &T;
    fn at(&self, index: &usize) -> &T;
}

impl Storage<u32> for UVec4 {
    fn first(&self) -> &u32 {
        &self.x
    }

    fn at(&self, index: &usize) -> &u32 {
        &self[*index]
    }
}

fn total<const SCALE: u32>(items: impl Iterator<Item = u32>) -> u32 {
    const { assert!(SCALE > 0) }
    SCALE * items.sum::<u32>()
}

pub fn run(x: In) -> Out {
    #[derive(Clone)]
    struct Local;

    impl Weight for Local {
        fn weight(&self) -> u32 {
            4000
        }
    }

    let (vectors, turns) = (Weighed(x.u.x % 3, || x.a), Weighed(2, || Quat::IDENTITY));
    let pairs = Mapped(0..x.u.y % 3, |index| (index, index)).map(|pair| pair.weight());
    let mut single = Single(x.u.z);
    *single.deref_mut() ^= 1;
    Out {
        f: Vec4::splat(Mapped(x.a.to_array().into_iter(), f32::abs).sum()),
        u: uvec4(
            total::<1>(vectors) + total::<2>(turns) + total::<1>(pairs) + Local.weight(),
            *single.deref() ^ (single.into_iter().sum::<u32>() / 2),
            Present([None, Some(x.u.w)].into_iter().flatten()).0.sum(),
            x.u.first() ^ x.u.at(&2),
        ),
    }
}
