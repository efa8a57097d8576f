//! Literals that only a bound, an associated type or a later use gives their type.

use core::array;

fn bits() -> impl Iterator<Item = u32> {
    (28..32).map(|shift| (1 << shift) >> 31)
}

fn weights() -> impl IntoIterator<Item = (usize, f32)> {
    [(3, 0.5), (1, 0.25)]
}

fn with_total(count: u32) -> (Option<impl Iterator<Item = impl Iterator<Item = u32>>>, u32) {
    (Some((0..3).map(|row| 0..row)), count + 4_000_000_000)
}

fn tagged<T: Copy>(tag: &T) -> impl Iterator<Item = (&T, u32)> {
    (1..3).map(move |index| (tag, index << 31))
}

trait Third {
    fn third(self) -> u32;
}

impl Third for u32 {
    fn third(self) -> u32 {
        self / 3
    }
}

fn large() -> impl Third {
    4_000_000_000
}

struct Padded<I: Iterator> {
    items: (I, u32),
    pad: I::Item,
}

struct Ended<I: Iterator>(I, I::Item);

impl<I: Iterator> Ended<I> {
    fn skipped(self) -> Ended<core::iter::Skip<I>> {
        Ended(self.0.skip(1), self.1)
    }
}

fn numbered(values: &[u32]) -> core::iter::Peekable<impl Iterator<Item = (u32, &u32)>> {
    (4_000_000_000..).zip(values).peekable()
}

fn as_width(value: u32) -> u32 {
    let width = 1 << 31;
    assert!(value % 2 < 2, "{value:width$}");
    (width >> 31) as u32
}

fn or_else<I: Iterator>(_: I, fallback: I::Item) -> I::Item {
    fallback
}

fn padded(count: u32) -> Padded<impl Iterator<Item = u32>> {
    Padded { items: (0..count, 4_000_000_000), pad: 4_000_000_001 }
}

pub fn run(x: In) -> Out {
    let (rows, total) = with_total(x.u.x % 4);
    let of_results = bits().sum::<u32>() + rows.unwrap().flatten().sum::<u32>() + total / 3 + large().third();
    let of_tags = tagged(&x.u.y).fold(0, |all, (tag, bit)| all ^ tag ^ (bit / 3));
    let (padded, repeated) = (padded(2), array::repeat::<u32, 2>(4_000_000_000));
    let of_items = (padded.items.1 / 3) ^ (padded.pad / 5) ^ (Ended(0..x.u.x, 4_000_000_000).skipped().1 / 7);
    let weighted = weights().into_iter().map(|(lane, weight)| x.a[lane] * weight).sum();
    let others = (or_else(0..x.u.x, 4_000_000_000) / 3) ^ (repeated[x.u.z as usize % 2] / 7);
    Out { f: Vec4::splat(weighted), u: uvec4(of_results + as_width(x.u.w), of_tags ^ (numbered(&[1]).next().unwrap().0 / 3), of_items, others) }
}
