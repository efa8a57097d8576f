//! A slice that was made of an array is a slice wherever it goes from there.

use core::mem;

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31).wrapping_add(*value))
}

fn pop(rest: &mut &[u32]) -> u32 {
    let first = rest[0];
    *rest = &rest[1..];
    first
}

fn assigned(long: &[u32], short: &[u32], index: usize) -> u32 {
    let (mut rest, mut emptied, mut pair, mut both) = (long, long, (long, 1), [long, long]);
    let popped = pop(&mut rest) ^ pop(&mut rest);
    let taken = mem::take(&mut emptied);
    pair.0 = &[];
    both[index] = short;
    digest(&[popped, digest(rest), digest(taken), digest(emptied), digest(pair.0), digest(both[0]), digest(both[1])])
}

fn chosen(long: &[u32], short: &[u32], index: usize) -> u32 {
    let (first, second) = if index == 0 { (long, short) } else { (short, long) };
    let row = if index == 0 { [long, long] } else { [short, short] };
    let weighted = [(long, 3), (short, 5)].into_iter().fold(0, |sum, (values, weight)| sum ^ digest(values).wrapping_mul(weight));
    let tail = match long {
        [0, tail @ ..] | [_, _, tail @ ..] => tail,
        _ => short,
    };
    let of_rows = [[long, long], [short, short]][index].map(digest);
    digest(&[digest(first), digest(second), digest(&row.map(digest)), weighted, digest(tail), of_rows[1]])
}

const BOX: &[u32] = &[1, 1];
const TENT: &[u32] = &[1, 2, 1];

fn beside_constants(given: &[u32], index: usize) -> u32 {
    let (kernel, weight) = match index {
        0 => (BOX, 2),
        _ => (TENT, 4),
    };
    let mut rest = TENT;
    let choose = |other: &[u32]| digest(if index == 0 { (other, 1) } else { (given, 2) }.0);
    digest(&[digest(kernel), weight, pop(&mut rest), digest(rest), choose(&[5, 6])])
}

/// Both are arrays, and so are copied.
fn rest_beside_array(values: &[u32; 3], index: usize) -> u32 {
    let [_, rest @ ..] = values;
    let mut copy = *[rest, &[1, 2]][index];
    copy[0] = 50;
    digest(&copy.map(|value| value ^ 1))
}

pub fn run(x: In) -> Out {
    let (long, short, index) = ([x.u.x % 2, x.u.y, 3], [4, x.u.w], x.u.z as usize % 2);
    let mut annotated: &[u32] = &long;
    let before = mem::take(&mut annotated).len() + annotated.len() * 10;
    let u = uvec4(assigned(&long, &short, index), chosen(&long, &short, index), rest_beside_array(&long, index), before as u32 ^ beside_constants(&short, index));
    Out { f: Vec4::ZERO, u }
}
