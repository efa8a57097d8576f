//! `clone` and `cycle` on generic and opaque iterators, and through a hand-written `Clone`.

/// Its clone starts one step on, so that a copy shows.
struct Steps(u32, u32);

impl Clone for Steps {
    fn clone(&self) -> Self {
        Self(self.0 + 1, self.1)
    }
}

impl Iterator for Steps {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 += 1;
        (self.0 <= self.1).then_some(self.0)
    }
}

struct Rest<'a, T>(&'a [T]);

impl<T> Clone for Rest<'_, T> {
    fn clone(&self) -> Self {
        Self(if self.0.is_empty() { self.0 } else { &self.0[1..] })
    }
}

impl<'a, T> Iterator for Rest<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let (first, rest) = self.0.split_first()?;
        self.0 = rest;
        Some(first)
    }
}

fn spread(mut items: impl Iterator<Item = u32> + Clone) -> u32 {
    items.next();
    let greatest = items.clone().max().unwrap_or(0);
    greatest * 100 + items.count() as u32
}

fn odd(below: u32) -> impl Iterator<Item = u32> + Clone {
    (0..below).filter(|value| value % 2 == 1).map(move |value| value + below)
}

fn hashed(items: impl Iterator<Item = u32>) -> u32 {
    items.fold(0_u32, |hash, item| hash.wrapping_mul(31).wrapping_add(item))
}

pub fn run(x: In) -> Out {
    let (count, values) = (x.u.x % 7, (x.u % 100).to_array());
    let opaque = odd(count);
    let generic = spread(opaque.clone()) + hashed(opaque) + spread(values.iter().copied()) + spread(Steps(0, count));
    let doubled = Steps(0, count).map(|value| value * 2);
    let adapted = hashed(doubled.clone()).wrapping_add(hashed(doubled));
    let cycled = hashed(Steps(0, count).cycle().take(9)) ^ hashed(Steps(1, count).map(|it| it + 3).cycle().take(8));
    let rest = Rest(&values).copied();
    Out { f: x.a, u: uvec4(generic, adapted, cycled, hashed(rest.clone()) ^ hashed(rest.cycle().take(7))) }
}
