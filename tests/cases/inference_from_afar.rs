//! Types that Rust learns late, from a message, or never.

use core::iter::Sum;

fn checked(value: u32) -> Result<u32, u32> {
    if value > 30 {
        Err(value)?;
    }
    let Some(less) = value.checked_sub(2) else { Err(2u32)? };
    Ok(less)
}

fn small(value: u32) -> Option<u32> {
    if value > 9 {
        None?;
    }
    Some(value)
}

fn or_zero<T: TryInto<u32>>(value: T) -> u32 {
    value.try_into().ok().unwrap_or(0)
}

fn min(a: u32, b: u32) -> u32 {
    use core::cmp::min;
    min(a, b) + 1
}

pub fn run(x: In) -> Out {
    // Only the message makes this a `u32`, whose shift brings in zeros.
    let top = 1 << 31;
    assert!(x.a.x < 100.0, "{}", x.u.x.min(top));

    let lanes = (x.u % 9).to_array();
    let (mut last, mut pending) = (0, None);
    for round in 0..2 {
        if let Some(range) = pending {
            for value in range {
                last += value;
            }
        }
        pending = Some(round..lanes[1]);
    }
    let (raised, total);
    (raised, total) = (lanes.iter().map(|lane| lane + 1), Sum::sum(0..lanes[2]));
    let one: u32 = <_>::from(lanes[0] > 3);
    let count = [&lanes[..], &lanes[1..]].into_iter().flat_map(<[_]>::iter).count() as u32;
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            checked(x.u.x).unwrap_or_else(|error| !error) ^ small(x.u.y).unwrap_or(1),
            (top >> 4) + last + min(lanes[0], lanes[3]),
            or_zero(x.u.z) ^ or_zero(x.i.x),
            Iterator::sum::<u32>(raised) + one.wrapping_add(total) + count,
        ),
    }
}
