//! The consumers that use every item, on a sequence that may be empty.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let all = [x.u.x % 6, x.u.y % 6, x.u.z % 6, x.u.w % 6, 3];
    let values = &all[..(x.i.x as u32 % 6) as usize];
    let items = || values.iter().copied();
    a.note(items().sum());
    a.note(values.iter().product());
    b.note(items().filter(|v| *v > 2).count() as u32);
    b.note(items().fold((1, 0), |(scale, total), v| (scale * 6, total + scale * v)).1);
    c.maybe(items().reduce(|total, v| total * 7 + v));
    d.maybe(items().last());
    let vectors = [x.a, x.b, Vec4::ONE];
    let scalars = vectors.iter().map(|v| v.x).product::<f32>() + items().map(|v| v as f32).sum::<f32>();
    Out { f: vectors.iter().sum::<Vec4>() + scalars, u: uvec4(a.0, b.0, c.0, d.0) }
}
