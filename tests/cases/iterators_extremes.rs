//! Of equal items, `min` and its kin give the first and `max` and its kin the last.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let all = [x.u.x % 6, x.u.y % 6, x.u.z % 6, x.u.w % 6, 3];
    let values = &all[..(x.i.x as u32 % 6) as usize];
    let (indexed, index) = (|| values.iter().copied().enumerate(), |(index, _): (usize, u32)| index as u32);
    a.maybe(values.iter().copied().min());
    a.maybe(values.iter().max().copied());
    b.maybe(indexed().min_by_key(|(_, v)| *v as i32 - 3).map(index));
    b.maybe(indexed().max_by_key(|&(_, v)| v / 2).map(index));
    c.maybe(indexed().min_by(|p, q| p.1.cmp(&q.1)).map(index));
    d.maybe(indexed().max_by(|p, q| (p.1 as f32).partial_cmp(&(q.1 as f32)).unwrap()).map(index));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
