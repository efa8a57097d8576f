//! The consumers that stop early test no item after the one that decides.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let all = [x.u.x % 6, x.u.y % 6, x.u.z % 6, x.u.w % 6, 3];
    let values = &all[..(x.i.x as u32 % 6) as usize];
    let items = || values.iter().copied();
    d.maybe(items().nth(2));
    d.maybe(items().find(|v| a.note(*v) > 3));
    d.maybe(items().rev().find_map(|v| a.note(v).checked_sub(4)));
    d.maybe(items().position(|v| b.note(v) == 3).map(|index| index as u32));
    d.maybe(items().rposition(|v| b.note(v) == 2).map(|index| index as u32));
    d.test(items().any(|v| c.note(v) == 0));
    d.test(items().all(|v| c.note(v) < 5));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
