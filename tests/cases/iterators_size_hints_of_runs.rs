//! `size_hint` of `from_fn`, `successors` and the iterators that split a slice, before and after each item.

use core::iter::{from_fn, successors};

fn hints(mut items: impl Iterator) -> u32 {
    (0..7).fold(0, |hash: u32, _| {
        let (least, most) = items.size_hint();
        items.next();
        (hash.wrapping_mul(31) ^ least as u32).wrapping_mul(37) ^ most.map_or(999, |most| most as u32)
    })
}

pub fn run(x: In) -> Out {
    let (all, mut left) = ((x.u % 3).to_array(), x.u.x % 5);
    let values = &all[..x.u.y as usize % 5];
    let counted = hints(from_fn(|| {
        left = left.checked_sub(1)?;
        Some(left)
    }));
    let halved = hints(successors(x.u.z.checked_sub(2), |&item| (item % 64 > 1).then_some(item % 64 / 2)));
    let split = hints(values.split(|&item| item == 0)) ^ hints(values.rsplit(|&item| item == 1)).rotate_left(1);
    let joined = hints(values.chunk_by(|a, b| a < b)) ^ hints(values.chunk_by(|a, b| a == b).rev()).rotate_left(1);
    Out { f: Vec4::ZERO, u: uvec4(counted, halved, split, joined) }
}
