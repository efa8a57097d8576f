//! Comparisons reach through the slices and `&mut` inside other values.

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Word<'a> {
    letters: &'a [u32],
    weight: u32,
}

/// Only the lengths count.
struct Loose<'a>(&'a [u32]);

impl PartialEq for Loose<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
    }
}

const RISE: &[u32] = &[0, 1];

fn bits<const N: usize>(tests: [bool; N]) -> u32 {
    tests.into_iter().fold(0, |bits, test| bits * 2 + test as u32)
}

pub fn run(x: In) -> Out {
    let (mut all, cut) = ((x.u % 2).to_array(), x.i.x.rem_euclid(5) as usize);
    let (front, back) = all.split_at(cut);
    let [a, b] = [front, back].map(|letters| Word { letters, weight: letters.len() as u32 % 2 });
    let of_slices = bits([
        all.get(1..cut) == Some(&all[..2]),
        front.split_first() == back.split_last(),
        front.split_first() < back.split_first(),
        None != back.get(1..),
        back.get(..2) == Some(&[1, 0]),
        a == b,
        a < b,
        (Loose(front), 1) == (Loose(back), 1),
        [front, back] >= [back, front],
        [front, back].contains(&RISE),
        matches!(front, RISE),
    ]);
    let extremes = all.chunks(2).max().unwrap()[1] + 2 * all.windows(2).min().unwrap()[1];
    let order = (front.cmp(back) as i32 + 1) as u32;
    let mut one = 1;
    let of_mutable = bits([all.get_mut(cut) == Some(&mut one), (&mut all[0], 2) < (&mut one, cut)]);
    Out { f: Vec4::ZERO, u: uvec4(of_slices, extremes, order, of_mutable) }
}
