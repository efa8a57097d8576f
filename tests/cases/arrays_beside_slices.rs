//! An array is still copied by value when it is the `rest @ ..` of another, or is kept beside one that Rust has made a slice.

use core::mem::swap;

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31) ^ value)
}

/// Every way to use a pair by value.
macro_rules! exercising {
    ($(fn $name:ident($seed:ident, $head:ident, $tail:ident, $whole:ident) { $($choice:tt)* })*) => {$(
        fn $name($seed: u32) -> u32 {
            let (mut first, mut second, mut $whole) = ([1, 2, 3], [5, 6, 7], [8_u32, 9]);
            let ([$head @ .., _], [_, $tail @ ..]) = (&mut first, &mut second);
            let pair: &mut [u32; 2] = { $($choice)* };
            let (old, mut changed, mut seen) = (*pair, *pair, 0);
            changed[0] += 10;
            *pair = [pair[1], pair[0] + 1];
            for value in *pair {
                pair[1] += 1;
                seen = seen * 20 + value;
            }
            digest(&[digest(&old), digest(&changed), seen, digest(&first), digest(&second), digest(&$whole)])
        }
    )*};
}

exercising! {
    fn chosen(seed, head, tail, whole) {
        match seed % 3 {
            0 => &mut whole,
            1 => head,
            _ => tail,
        }
    }

    fn swapped(seed, head, tail, whole) {
        let (mut near, mut far) = (head, tail);
        whole[0] += 1;
        for _ in 0..seed % 3 {
            swap(&mut near, &mut far);
        }
        near
    }
}

fn shared(seed: u32) -> u32 {
    let (mut first, second) = ([1, 2, 3], [5, 6]);
    let [_, tail @ ..] = &mut first;
    let mut pair = if seed % 2 == 0 { &*tail } else { &second };
    if seed % 3 == 0 {
        pair = tail;
    }
    let (old, mut changed) = (*pair, *pair);
    tail[0] = 40;
    changed[1] += 1;
    digest(&old) ^ digest(&changed) << 4
}

fn captured(seed: u32) -> u32 {
    let constant = |value: u32| move || value;
    // With this, every `mut` closure is kept in variables.
    let mut replaced = constant(1);
    if seed % 2 == 0 {
        replaced = constant(2);
    }
    let mut values = [1, 2, 3];
    let [_, tail @ ..] = &mut values;
    let mut rotate = || {
        let old = *tail;
        *tail = [old[1], replaced()];
        old[0]
    };
    digest(&[rotate(), rotate(), digest(&values)])
}

struct Window<'a> {
    corner: [u32; 2],
    pair: &'a mut [u32; 2],
    rest: &'a mut [u32],
}

fn members(seed: u32) -> u32 {
    let (mut first, mut second, mut short, mut long) = ([1, 1], [2, 2], [3; 3], [4; 4]);
    let mut window = Window { corner: [5, 6], pair: &mut first, rest: &mut short };
    if seed % 2 == 0 {
        window = Window { corner: [7, 8], pair: &mut second, rest: &mut long };
    }
    let (corner, pair) = (window.corner, *window.pair);
    (window.corner[1], window.pair[0], window.rest[0]) = (9, 10, 11);
    digest(&[digest(&corner), digest(&pair), digest(&window.corner), digest(window.pair), digest(window.rest)])
}

/// Both go through the same function of the library.
fn folds(seed: u32) -> u32 {
    let (short, long) = ([1, 2], [3, 4, 5]);
    let slice = (0..seed % 3).fold::<&[u32], _>(&short, |kept, turn| if turn == 1 { &long } else { kept });
    let array = (0..seed % 4).fold(short, |mut kept, turn| {
        let old = kept;
        kept[0] += turn;
        kept[1] += old[0];
        kept
    });
    digest(slice) ^ digest(&array) << 4
}

pub fn run(x: In) -> Out {
    Out {
        f: Vec4::ZERO,
        u: uvec4(chosen(x.u.x), swapped(x.u.y), shared(x.u.z) ^ captured(x.u.z), members(x.u.w) ^ folds(x.u.w)),
    }
}
