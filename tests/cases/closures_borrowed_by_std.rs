//! std's methods that hand on a reference to a closure, or a copy of one.

pub fn run(x: In) -> Out {
    let small = x.u.x % 8;
    let add = move |value: u32| value + small;
    let borrowed = (small > 2).then_some(&add);
    let copied = borrowed.copied().map_or(0, |add| add(1)) + borrowed.ok_or(1).copied().map_or(5, |add| add(2));

    let scales = [1_u32, 2].map(|factor| move |value: u32| value * factor + small);
    let each = scales.each_ref().iter().fold(1, |value, scale| scale(value));

    let mut total = 0;
    let mut count = |value: u32| {
        total += value + small;
        total
    };
    let mut lent = (x.u.y % 3 > 0).then_some(&mut count);
    let counted = lent.as_deref_mut().map_or(0, |count| count(1)) + lent.as_deref_mut().map_or(0, |count| count(2));

    let stopped = (0..4).try_for_each(|at| if at == small { Err(move |value: u32| value + at) } else { Ok(()) });
    Out { f: Vec4::ZERO, u: uvec4(copied, each, counted, stopped.map_or_else(|add| add(5), |()| 1)) }
}
