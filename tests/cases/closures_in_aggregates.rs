//! Closures and iterators inside structs, tuples, arrays and `Option`, and traits that extend slices and iterators.

use shades_tests::Trace;

struct Field<F: Fn(u32) -> u32> {
    function: F,
    bias: u32,
}

impl<F: Fn(u32) -> u32> Field<F> {
    fn at(&self, n: u32) -> u32 {
        (self.function)(n).wrapping_add(self.bias)
    }
}

struct Pairs<I: Iterator<Item = u32>> {
    inner: I,
}

impl<I: Iterator<Item = u32>> Iterator for Pairs<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        Some(self.inner.next()? * 16 + self.inner.next()?)
    }
}

struct Looping<'a> {
    all: &'a [u32],
    left: core::slice::Iter<'a, u32>,
}

impl Looping<'_> {
    fn step(&mut self) -> u32 {
        if self.left.len() == 0 {
            self.left = self.all.iter();
        }
        *self.left.next().unwrap()
    }
}

trait Paired: Iterator<Item = u32> + Sized {
    fn pairs(self) -> Pairs<Self> {
        Pairs { inner: self }
    }

    fn second(&mut self) -> Option<u32> {
        self.next();
        self.next()
    }
}

impl<I: Iterator<Item = u32>> Paired for I {}

trait Ends {
    fn ends(&self) -> u32;
}

impl Ends for [u32] {
    fn ends(&self) -> u32 {
        self[0] ^ self[self.len() - 1]
    }
}

fn adjusted(n: u32, adjust: Option<impl Fn(u32) -> u32>) -> u32 {
    if let Some(adjust) = adjust { adjust(n) } else { n }
}

fn pick(which: u32) -> fn(u32) -> u32 {
    if which % 2 == 0 { u32::count_ones } else { |n| n / 5 }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (values, salt) = ([x.u.x % 16, x.u.y % 16, x.u.z % 16, x.u.w % 16, 9], x.u.w);
    let mut inner = Field { function: |n| n ^ salt, bias: 1 };
    inner.bias += x.u.x % 3;
    let outer = Field { function: |n| inner.at(n / 2), bias: 7 };
    a.all([outer.at(x.u.y), adjusted(3, Some(|n| n ^ salt)), adjusted(4, None::<fn(u32) -> u32>), pick(x.u.x)(x.u.y)]);

    b.all(values.into_iter().pairs().chain((0..x.u.x % 9).pairs().pairs()));
    b.maybe((0..x.u.y % 4).second());
    b.maybe(values.iter().copied().filter(|v| v % 2 == 1).second());
    b.all([values.ends(), values[1..3].ends()]);

    let mut looping = Looping { all: &values[..x.u.z as usize % 3 + 1], left: values[3..].iter() };
    c.all((0..7).map(|_| looping.step()));

    let mut count = 0;
    let mut both = (move || (count += 2, count).1, values.iter().rev());
    let mut maybe = if x.a.x > 0.0 { Some(values.iter().skip(1).map(|v| v + 1)) } else { None };
    for _ in 0..3 {
        d.all([both.0(), *both.1.next().unwrap()]);
        if let Some(items) = &mut maybe {
            d.maybe(items.next());
        }
    }
    d.all(maybe.into_iter().flatten());
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
