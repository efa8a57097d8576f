//! A range is a value that can be chosen, cloned and, in a `mut` variable, taken up again.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let span = x.u.x % 4..x.u.y % 8;
    a.all(span.clone());
    a.all(span.clone().rev());
    a.note(span.start + span.end);
    let mut rest = span;
    b.maybe(rest.next());
    b.all(rest.clone());
    b.all(rest);
    let chosen = if x.a.x > 0.0 { 0..x.u.z % 3 } else { 2..5 };
    c.all(chosen);
    let borrowed = &mut (1..=x.u.w % 4);
    for _ in 0..3 {
        d.maybe(borrowed.next());
    }
    let whole = 0..=u32::MAX;
    d.all([*whole.start(), *whole.end()]);
    d.all(whole.step_by(x.u.x as usize % 2 + 1).take(3));
    let mut values = x.u.to_array();
    d.all(values.iter_mut().map(|value| core::mem::replace(value, 1)).skip(2));
    d.all(values);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
