//! Iterators and closures in an `Option`, a chosen `Peekable`, an endless range's start, and two impls of `IntoIterator`.

#[derive(Clone, Copy)]
struct Span(u32);

impl IntoIterator for Span {
    type Item = u32;
    type IntoIter = core::ops::Range<u32>;

    fn into_iter(self) -> Self::IntoIter {
        0..self.0
    }
}

impl IntoIterator for &Span {
    type Item = u32;
    type IntoIter = core::ops::Range<u32>;

    fn into_iter(self) -> Self::IntoIter {
        10..self.0 + 12
    }
}

fn walked(by_value: Span, borrowed: &Span) -> u32 {
    let mut total = 0;
    for value in by_value {
        total += value;
    }
    for value in borrowed {
        total += value * 10;
    }
    for value in *borrowed {
        total += value * 1000;
    }
    total
}

fn optional(count: u32, values: [u32; 4]) -> u32 {
    let doubled = (count > 2).then(|| values.iter().map(|value| value * 2));
    let add = (count < 5).then_some(move |value: u32| value + count);
    let filtered = count.checked_sub(1).map(|least| values.into_iter().filter(move |&value| value > least * 10));
    let sum = doubled.into_iter().flatten().sum::<u32>() + filtered.map_or(1, |items| items.count() as u32);
    add.map_or(sum, |add| add(sum))
}

fn peeked(is_first: bool, first: [u32; 4], second: [u32; 3]) -> u32 {
    let mut items = if is_first { first.iter().peekable() } else { second.iter().peekable() };
    let ahead = items.peek().map_or(0, |&&value| value);
    let taken = items.next_if(|&&value| value % 2 == 1).copied().unwrap_or(1);
    ahead + taken * 100 + items.sum::<u32>() * 10_000
}

fn endless(start: u32, values: [u32; 4]) -> u32 {
    let mut numbers = start..;
    let first = numbers.next().unwrap_or(0);
    numbers.start += 2;
    let mut from = 0..;
    from.nth(start as usize % 3);
    let tail: u32 = values[from].iter().sum();
    first + numbers.start * 10 + numbers.by_ref().take(2).sum::<u32>() * 100 + u32::from(numbers.contains(&9)) + tail
}

pub fn run(x: In) -> Out {
    let (count, values) = (x.u.x % 7, (x.u % 100).to_array());
    let peeked = peeked(x.u.y % 2 == 1, values, [3, count, 8]);
    let walked = walked(Span(count), &Span(x.u.y % 5));
    Out { f: x.a, u: uvec4(walked, optional(count, values), peeked, endless(count, values)) }
}
