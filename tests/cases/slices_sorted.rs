//! Sorting, searching and moving the elements of slices.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (n, m) = ((x.i.x & 3) as usize, (x.i.y & 3) as usize);
    let original = [x.u.x % 50, x.u.y % 50, x.u.z % 50, x.u.w % 50, 20, 7];
    let (mut values, mut floats) = (original, x.a.to_array());
    a.test(values[..3].is_sorted());
    values.sort_by_key(|v| v % 4);
    a.all(values);
    a.test(values.is_sorted_by(|v, w| v % 4 <= w % 4));
    values[n..].sort_unstable_by(|v, w| w.cmp(v));
    a.all(values);
    values.sort();
    floats.sort_by(f32::total_cmp);

    match values.binary_search(&(x.u.x % 50 + m as u32)) {
        Ok(index) => b.note(values[index]),
        Err(index) => b.note(100 + index as u32),
    };
    b.note(values.partition_point(|v| *v < 20) as u32);
    b.test(values.binary_search_by_key(&2, |v| v / 10).is_ok());
    b.test(values.starts_with(&original[..m]));
    b.test(original.ends_with(&[20, 7, 1][..m]));

    values.rotate_left(n);
    values[1..].rotate_right(m);
    c.all(values);
    values.copy_within(n..n + 3, m);
    let (low, high) = values.split_at_mut(3);
    low.swap_with_slice(high);
    if let Some((last, rest)) = high.split_last_mut() {
        rest.fill_with(|| core::mem::replace(last, *last / 2));
    }
    c.all(values);

    d.all(original.rchunks(n + 1).map(|chunk| chunk[0] + chunk.len() as u32));
    d.maybe(original.split_at_checked(n + m + 1).map(|(head, _)| head[0]));
    d.all(original.each_ref().map(|v| v + 1));
    Out { f: floats.into(), u: uvec4(a.0, b.0, c.0, d.0) }
}
