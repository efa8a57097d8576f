//! Rust has made slices of arrays inside a tuple, array or `Option`, which shows only once one has another length.

fn digits(values: &[u32]) -> u32 {
    values.iter().fold(0, |all, value| all * 10 + value)
}

fn mixed(values: &[u32]) -> u32 {
    values.iter().fold(0, |all, value| all.wrapping_mul(31).wrapping_add(*value))
}

fn set<T>(place: &mut T, value: T) {
    *place = value;
}

fn taking_turns(rows: &[&[u32]], other: &[u32], x: UVec4) -> u32 {
    let (best, count) = rows.iter().fold((other, 0), |(best, count), row| match row[0] > best[0] {
        true => (*row, count + 1),
        false => (best, count),
    });
    let mut nested = ((rows[0], [7, 8]), Some(rows[1]));
    let before = nested;
    if x.y > 5 {
        nested.0.0 = &other[1..];
    }
    if x.z > 5 {
        set(&mut nested.1, Some(other));
    }
    nested.0.1[x.w as usize % 2] += 1;
    let (first, second) = (digits(nested.0.0), nested.1.map_or(0, digits));
    mixed(&[digits(best), count, first, second, nested.0.1[0], digits(before.0.0), (nested.1 == before.1) as u32])
}

fn chosen(rows: &[&[u32]], other: &[u32], x: UVec4) -> u32 {
    let pairs = if x.y > 5 { [(rows[0], 1), (rows[1], 2)] } else { [(other, 3), (rows[0], 4)] };
    let (row, weight) = pairs[x.z as usize % 2];
    let mut all = rows.iter().copied().chain([other]);
    all.next();
    mixed(&[digits(row), weight, all.nth(x.w as usize % 3).map_or(0, digits)])
}

fn shorten(rows: &mut [&[u32]], position: usize) {
    rows[position] = &rows[0][1..];
}

fn lent(x: UVec4) -> u32 {
    let rows: &mut [&[u32]] = &mut [&[x.x % 5, 3], &[1, 2]];
    shorten(rows, x.y as usize % 2);
    let replaced = |mut pair: (&'static [u32], u32)| {
        if x.z > 5 {
            pair.0 = &[4, 5];
        }
        digits(pair.0) + pair.1
    };
    mixed(&[digits(rows[0]), digits(rows[1]), replaced((&[1, 2, 3], 1))])
}

#[allow(clippy::toplevel_ref_arg)]
fn advanced(ref mut other: &[u32], rows: &[&[u32]], x: UVec4) -> u32 {
    *other = &other[1..];
    let [_, rest @ ..] = &[1, x.y % 4, 2];
    let rest: &[u32] = rest;
    let mut pairs = [(rest, 1), (*other, 2), (rows[0], 3)];
    pairs.swap(0, x.z as usize % 3);
    let mut optional = Some(pairs[0].0);
    optional.iter_mut().for_each(|row| *row = &row[1..]);
    mixed(&[optional.map_or(0, digits), digits(pairs[1].0), pairs[2].1])
}

pub fn run(x: In) -> Out {
    let (rows, other): (&[&[u32]], _) = (&[&[1, 2], &[x.u.x % 5, 3]], [2, 1, 9]);
    Out { f: Vec4::ZERO, u: uvec4(taking_turns(rows, &other, x.u), chosen(rows, &other, x.u), lent(x.u), advanced(&other, rows, x.u)) }
}
