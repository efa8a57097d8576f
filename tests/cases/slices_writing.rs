//! The methods that change arrays and slices.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut values = [x.u.x, x.u.y, x.u.z, x.u.w, 4, 5];
    let (len, index) = ((x.i.x & 3) as usize, (x.i.y & 7) as usize);
    let part = &mut values[2..2 + len];
    if let Some(element) = part.get_mut(index) {
        *element = 11;
    }
    if let Some(first) = part.first_mut() {
        *first ^= 1;
    }
    if let Some(last) = part.last_mut() {
        *last ^= 2;
    }
    for (position, element) in part.iter_mut().rev().enumerate() {
        *element ^= (position as u32) << 4;
    }
    unsafe { *values.get_unchecked_mut(len) /= 3 };
    a.all(values);
    values.swap(len, index % 6);
    values[len..].reverse();
    b.all(values);
    let (left, right) = values.as_mut_slice().split_at_mut(3);
    left[..len].copy_from_slice(&right[3 - len..]);
    core::mem::swap(&mut left[2], &mut right[0]);
    c.all(values);
    let first = values[0];
    values[..len].fill(first ^ 8);
    for pair in values.chunks_exact_mut(2) {
        pair.swap(0, 1);
    }
    for chunk in values.chunks_mut(len + 1) {
        chunk[0] ^= chunk.len() as u32;
    }
    d.all(values);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
