//! std's `From` between tuples and arrays, and into `Option`, whatever those hold. `Sum` and `Product` by a type's path.

use core::iter::{Product, Sum};

#[derive(Clone, Copy)]
struct Tally<T>(T);

impl Sum<u32> for Tally<u32> {
    fn sum<I: Iterator<Item = u32>>(items: I) -> Self {
        Self(u32::sum(items) + 1)
    }
}

impl<'a> Sum<&'a Self> for Tally<u32> {
    fn sum<I: Iterator<Item = &'a Self>>(items: I) -> Self {
        Self::sum(items.map(|tally| tally.0))
    }
}

fn factorial<T: Product<u32>>(of: u32) -> T {
    T::product(1..=of)
}

fn or_seven(given: impl Into<Option<u32>>) -> u32 {
    given.into().unwrap_or(7)
}

fn lent(mut a: u32, mut b: u32) -> u32 {
    let [first, second]: [&mut u32; 2] = (&mut a, &mut b).into();
    (*first, *second) = (*first ^ 1, *second + 3);
    let (first, second): (&mut u32, &mut u32) = [&mut b, &mut a].into();
    (*first, *second) = (*first * 5, *second >> 1);
    a ^ b
}

pub fn run(x: In) -> Out {
    let small = x.u % 8;
    let (a, b): (Tally<u32>, Tally<u32>) = [Tally(small.x), Tally(small.y)].into();
    let tallies: [Tally<u32>; 2] = (b, a).into();
    let total: Tally<u32> = Tally::sum(tallies.iter());
    let mut maybe = (small.z > 3).then_some(small.w);
    if let Some(value) = Option::<&mut u32>::from(&mut maybe) {
        *value += 4;
    }
    let borrowed: Option<&u32> = (&maybe).into();
    let closure: Option<_> = Option::from(|value: u32| value + small.x);
    let optional = borrowed.copied().unwrap_or(99) + closure.map_or(0, |add| add(200)) + or_seven(!0 >> 20);
    let regrouped = tallies[0].0 * 16 + tallies[1].0 + total.0 * 256;
    Out { f: Vec4::ZERO, u: uvec4(regrouped, optional + or_seven(None), lent(x.u.x, small.y), factorial(small.w)) }
}
