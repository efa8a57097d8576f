//! `size_hint` of std's iterators, before and after each item.

fn mixed(hash: u32, (least, most): (usize, Option<usize>)) -> u32 {
    (hash.wrapping_mul(31) ^ least as u32).wrapping_mul(37) ^ most.map_or(999, |most| most as u32)
}

fn hints(hash: u32, mut items: impl Iterator<Item = u32>) -> u32 {
    (0..6).fold(hash, |hash, _| {
        let hash = mixed(hash, items.size_hint());
        items.next();
        hash
    })
}

struct Halvings(u32);

impl Iterator for Halvings {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 /= 2;
        (self.0 > 0).then_some(self.0)
    }
}

struct Doubled<I: Iterator<Item = u32>>(I);

impl<I: Iterator<Item = u32>> Iterator for Doubled<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0.next().map(|item| item * 2)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

pub fn run(x: In) -> Out {
    let (end, start, count) = (x.u.x % 11, x.u.y % 4, x.u.z as usize % 4);
    let values = [3, start, 1, end, 4];
    let odd = || (start..end).filter(|number| number % 2 == 1);

    let mut exact = mixed(0, (x.i.x / 2..=x.i.y / 4).size_hint());
    exact = hints(exact, (1..=end).rev().step_by(count + 1));
    exact = hints(exact, values.chunks(count + 1).map(|chunk| chunk[0]).chain(Some(end)));
    exact = hints(exact, (2..).zip(values).map(|(index, _)| index).skip(count));
    exact = hints(exact, core::iter::repeat(end).take(count));
    exact = hints(exact, (0..start).cycle().take(count));

    let mut bounded = hints(0, odd().chain(0..start).step_by(count + 1));
    bounded = hints(bounded, odd().skip(count).take(2));
    bounded = hints(bounded, odd().zip(values).map(|(number, _)| number));
    bounded = hints(bounded, values.into_iter().take_while(|value| *value != 1).skip_while(|value| *value > 2));
    bounded = hints(bounded, values.into_iter().map_while(|value| value.checked_sub(2)));

    let mut ahead = odd().chain(0..start).peekable();
    let peeked = (0..5).fold(0, |hash, _| {
        ahead.next_if(|number| *number != 5);
        let hash = mixed(hash, ahead.size_hint());
        ahead.peek();
        mixed(hash, ahead.size_hint())
    });
    let own = hints(hints(0, Doubled(odd())), Halvings(end).map(|half| half + 1));
    Out { f: Vec4::ZERO, u: uvec4(exact, bounded, peeked, own) }
}
