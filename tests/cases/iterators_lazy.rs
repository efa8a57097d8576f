//! Adaptors run their closures on just the items, and in just the order, that Rust does.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let values = [x.u.x % 8, x.u.y % 8, x.u.z % 8, x.u.w % 8, 5, 2];
    let n = (x.i.x & 3) as usize;
    d.all(values.into_iter().map(|v| a.note(v)).take(n));
    d.all(values.into_iter().map(|v| a.note(v)).rev().skip_while(|v| *v < 4));
    d.all(values.into_iter().filter(|v| a.note(*v) % 2 == 0).skip(n).step_by(2));
    d.all(values.into_iter().filter(|v| a.note(*v) > 1).rev().enumerate().map(|(index, v)| index as u32 * 8 + v));
    d.all(values.into_iter().take_while(|v| b.note(*v) != 3).chain(8..10).take(n + 2));
    d.all(values.into_iter().skip_while(|v| b.note(*v) > 2).take_while(|v| *v < 7));
    d.all(values.iter().filter_map(|v| b.note(*v).checked_sub(3)).take(2));
    d.all(values.iter().filter(|v| **v > 2).zip((0..4).filter(|k| c.note(*k) != 1)).map(|(v, k)| v * 4 + k));
    d.all(values.iter().flat_map(|&v| 0..c.note(v) % 3).take(n + 1));
    d.all(values.iter().flat_map(|&v| (0..v).take_while(|k| k % 3 != 2)).skip(n));
    d.all((0..3).filter(|k| *k != n as u32).take(1).chain(values.into_iter().filter(|v| *v > 5).take(2)));
    d.all(values.iter().map_while(|v| c.note(*v).checked_sub(1)));
    d.all(values.into_iter().inspect(|v| _ = c.note(*v)).take(n));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
