//! `flatten`, `flat_map` and `chain` go through the impl for the value or for the reference, whichever they are given.

#[derive(Clone, Copy)]
struct Pair([u32; 2]);

impl IntoIterator for Pair {
    type Item = u32;
    type IntoIter = core::iter::Rev<core::array::IntoIter<u32, 2>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().rev()
    }
}

impl<'a> IntoIterator for &'a Pair {
    type Item = u32;
    type IntoIter = core::array::IntoIter<u32, 2>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

fn digits(items: impl IntoIterator<Item = u32>) -> u32 {
    items.into_iter().fold(1, |number, digit| number * 10 + digit)
}

pub fn run(x: In) -> Out {
    let lanes = x.u % 10;
    let pairs = [Pair([lanes.x, lanes.y]), Pair([lanes.z, lanes.w])];
    let first = &pairs[0];
    Out {
        f: uvec4(digits(first), digits(*first), digits((0..1).chain(first)), digits((0..1).chain(*first))).as_vec4(),
        u: uvec4(
            digits(pairs.iter().flatten()),
            digits(pairs.into_iter().flatten()),
            digits(pairs.iter().flat_map(|pair| pair)),
            digits(pairs.iter().flat_map(|pair| *pair)),
        ),
    }
}
