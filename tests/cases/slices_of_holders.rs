//! Arrays of slices and functions that Rust coerces to slices, and arrays that it coerces to be their elements.

use core::array;

const ROWS: &[&[&[u32]]] = &[&[&[1, 2]], &[&[3], &[4, 5], &[]]];

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31).wrapping_add(*value))
}

fn walk(mut rows: &[&[u32]]) -> u32 {
    let mut total = 0_u32;
    while let [row, rest @ ..] = rows {
        total = total.wrapping_mul(3).wrapping_add(digest(row));
        rows = rest;
    }
    total
}

struct Table<'a> {
    rows: &'a [&'a [u32]],
}

fn chosen(long: &[u32; 4], short: &[u32; 2], index: usize) -> u32 {
    let (two, three) = ([&long[..], &short[..]], [&long[1..], &short[1..], &long[3..]]);
    let longer_last: &[&[u32]] = if index == 0 { &two } else { &three };
    let longer_first: &[&[u32]] = match index {
        0 => &three,
        1 => &two,
        _ => &[],
    };
    let mut assigned: &[&[u32]] = &three;
    let mut table = Table { rows: &two };
    if index == 1 {
        (assigned, table.rows) = (&two, &three);
    }
    digest(&[walk(longer_last), walk(longer_first), walk(assigned), walk(table.rows), walk(ROWS[index % 2])])
}

fn coerced_elements(long: &[u32; 4], short: &[u32; 2], index: usize) -> u32 {
    let mut rows: [&[u32]; 3] = [long, short, long];
    rows[index] = &rows[index][1..];
    rows.sort_by_key(|row| row.len());
    let mut pair = (&long[..], 1);
    if index == 2 {
        pair = (short, 2);
    }
    let many: [&[u32]; 20] = array::from_fn(|start| &long[start % 4..]);
    digest(&[walk(&rows), walk(&[long, short]), digest(pair.0), pair.1, digest(many[index * 9])])
}

fn halve(value: u32) -> u32 {
    value / 2
}

fn invert(value: u32) -> u32 {
    !value
}

pub fn run(x: In) -> Out {
    let (long, short, index) = (x.u.to_array(), [7, x.u.y], x.u.z as usize % 3);
    let steps: &[fn(u32) -> u32] = if index == 0 { &[halve] } else { &[halve, invert] };
    let stepped = steps.iter().fold(x.u.x, |value, step| step(value));
    Out { f: Vec4::ZERO, u: uvec4(chosen(&long, &short, index), coerced_elements(&long, &short, index), stepped, 0) }
}
