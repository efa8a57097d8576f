//! Traits that are implemented for a reference to any iterator, closure or slice.

trait Pull {
    fn two(self) -> u32;
}

impl<I: Iterator<Item = u32>> Pull for &mut I {
    fn two(self) -> u32 {
        self.take(2).sum()
    }
}

trait Repeat {
    fn twice(self) -> u32;
}

impl<F: FnMut() -> u32> Repeat for &mut F {
    fn twice(self) -> u32 {
        self() * 10 + self()
    }
}

trait Head {
    fn head(&self) -> u32;

    fn raise(&mut self);
}

impl Head for [u32] {
    fn head(&self) -> u32 {
        self[0]
    }

    fn raise(&mut self) {
        self[0] += 1;
    }
}

impl<P: Head + ?Sized> Head for &mut P {
    fn head(&self) -> u32 {
        P::head(self) * 3
    }

    fn raise(&mut self) {
        P::raise(self);
        <P as Head>::raise(self);
    }
}

pub fn run(x: In) -> Out {
    let (mut evens, mut range) = ((0..x.u.x % 9).map(|half| half * 2), 0..x.u.y % 9);
    let pulled = evens.two() + evens.two() * 100 + range.two() * 10_000;
    let mut count = x.u.z % 5;
    let mut next = move || {
        count += 1;
        count
    };
    let mut values = x.u.to_array().map(|value| value % 100);
    Head::raise(&mut &mut values[1..]);
    <[u32]>::raise(&mut values);
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            pulled,
            evens.count() as u32 + range.start * 10,
            next.twice() + next() * 1000,
            Head::head(&&mut values[1..]) + values.head() * 1000,
        ),
    }
}
