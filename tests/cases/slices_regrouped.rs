//! Slices whose elements are not those of one array: flattened, in chunks, or made of a single value.

use core::{array, slice};

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31).wrapping_add(*value))
}

fn raise(mut values: &mut [u32]) {
    while let [first, rest @ ..] = values {
        *first += rest.len() as u32 + 1;
        values = rest;
    }
}

fn flattened(mut pairs: [[u32; 2]; 3], index: usize) -> u32 {
    let before = digest(if index < 3 { pairs.as_flattened() } else { &pairs[0] });
    pairs[1..].as_flattened_mut().sort();
    pairs.as_flattened_mut()[index] += 7;
    before ^ digest(&[pairs, pairs].as_flattened().as_flattened()[index..])
}

fn in_chunks(values: &mut [u32]) -> u32 {
    let (triples, rest) = values.as_chunks::<3>();
    let read = triples.iter().map(|&triple| UVec3::from(triple).max_element()).sum::<u32>() ^ digest(rest);
    let (pairs, rest) = values.as_chunks_mut();
    raise(rest);
    for pair in pairs.iter_mut() {
        let [first, second, none @ ..]: [u32; 2] = *pair;
        *pair = [second, first + digest(&none)];
    }
    pairs.reverse();
    read ^ digest(values)
}

fn at_the_ends(values: &mut [u32]) -> u32 {
    if let Some(pair) = values.first_chunk_mut::<2>() {
        pair.swap(0, 1);
    }
    if let Some([a, b, c]) = values.last_chunk_mut() {
        *a += *b * *c;
    }
    if let Some((pair, rest)) = values.split_first_chunk_mut() {
        *pair = [rest.len() as u32, 5];
        raise(rest);
    }
    if let Some((rest, [last])) = values.split_last_chunk_mut() {
        *last ^= digest(rest);
    }
    if let Ok(triple) = <&mut [u32; 3]>::try_from(&mut *values) {
        triple[1] = 77;
    }
    digest(values)
}

fn singles(mut number: u32, mut option: Option<u32>) -> u32 {
    raise(slice::from_mut(&mut number));
    raise(option.as_mut_slice());
    *array::from_mut(&mut number) = [number * 3];
    let chosen = if number > 20 { slice::from_ref(&number) } else { option.as_slice() };
    digest(chosen) ^ digest(array::from_ref(&number))
}

pub fn run(x: In) -> Out {
    let small = x.u % 13;
    let mut values = [small.x, small.y, small.z, small.w, 5, 6, 7];
    let (mut flat, mut basis, mut full) = (Mat2::IDENTITY, Mat3::IDENTITY, Mat4::ZERO);
    flat.as_mut()[small.x as usize % 4] = 3.0;
    basis.as_mut().iter_mut().zip(0..).for_each(|(entry, position)| *entry += position as f32);
    *full.as_mut() = [x.a.x; 16];
    Out {
        f: vec4(flat.x_axis.y, flat.y_axis.y, basis.z_axis.x, full.w_axis.y),
        u: uvec4(
            flattened([[small.x, small.y], [small.z, small.w], [5, 6]], small.z as usize % 6),
            in_chunks(&mut values[..small.y as usize % 8]),
            at_the_ends(&mut values[..small.w as usize % 8]),
            singles(small.x, small.y.checked_sub(2)),
        ),
    }
}
