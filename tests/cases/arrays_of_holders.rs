//! Arrays of slices, functions, closures and iterators, whose elements are changed in place.

use core::{array, mem};

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31).wrapping_add(*value))
}

struct Band<'a> {
    key: u32,
    values: &'a [u32],
}

fn rearranged(values: &[u32; 4], index: usize) -> u32 {
    let other = [7, 8, 9];
    let mut parts = [&values[..], &values[2..], &other[..]];
    parts.swap(0, 1);
    parts.rotate_left(index);
    parts[1..].reverse();
    parts[0] = &parts[0][1..];
    parts[index] = &other[index..];
    let taken = mem::take(&mut parts[(index + 1) % 3]);
    let [first, .., last] = &mut parts;
    mem::swap(first, last);
    let mut bands = parts.map(|values| Band { key: values.len() as u32, values });
    bands[index].key += values[0];
    bands.sort_by_key(|band| band.key);
    digest(&bands.map(|band| digest(band.values) ^ band.key)) ^ digest(taken)
}

/// Takes the least head of three runs, again and again.
fn merged(values: &[u32; 4]) -> u32 {
    let mut runs: [&[u32]; 3] = array::repeat(&values[1..]);
    runs[0] = &values[..2];
    let mut order = 0_u32;
    while let Some(least) = (0..3).filter(|&run| !runs[run].is_empty()).min_by_key(|&run| runs[run][0]) {
        order = order.wrapping_mul(3) + least as u32;
        runs[least] = &runs[least][1..];
    }
    order
}

fn advanced(values: &[u32; 4], index: usize) -> u32 {
    let mut iterators = [values.iter(), values[1..].iter(), values[2..].iter()];
    iterators[index].next();
    let mut count = values[0];
    let counter = move || {
        count += 1;
        count
    };
    let mut counters = [counter, counter, counter];
    for position in 0..=index {
        counters[position]();
    }
    let last = [counter, counter].into_iter().last().map_or(0, |mut counter| counter());
    digest(&[*iterators[index].next().unwrap(), iterators[0].len() as u32, counters[0](), counters[2](), last])
}

fn ranked(mut values: [u32; 4]) -> u32 {
    let mut references = values.each_mut();
    references.sort();
    *references[0] += 100;
    *references[2] += 200;
    digest(&values)
}

fn doubled(value: u32) -> u32 {
    value * 2
}

fn raised(value: u32) -> u32 {
    value + 3
}

fn applied(value: u32, index: usize) -> u32 {
    let mut steps: [fn(u32) -> u32; 3] = array::repeat(doubled as fn(u32) -> u32);
    steps[index] = raised;
    steps.swap(0, 2);
    steps.into_iter().fold(value, |value, step| step(value))
}

pub fn run(x: In) -> Out {
    let (values, index) = ((x.u % 11).to_array(), x.i.x as u32 as usize % 3);
    Out {
        f: Vec4::ZERO,
        u: uvec4(rearranged(&values, index), merged(&values) ^ ranked(values), advanced(&values, index), applied(values[1], index)),
    }
}
