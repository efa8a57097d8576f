//! std's methods that hand on a reference to a closure, or a copy of one.

fn by_chunks(mut state: u32) -> u32 {
    let mut counters = [move |step: u32| {
        state += step;
        state
    }; 3];
    let mut total = counters.first_chunk_mut().map_or(0, |[first, second]| first(1) + second(2));
    total += counters.last_chunk_mut().map_or(0, |[last]| last(3));
    total += counters.split_first_chunk_mut().map_or(0, |([first], rest)| first(4) + rest[1](5));
    total += counters.split_last_chunk_mut().map_or(0, |(rest, [last])| last(6) + rest[0](7));
    total + counters[0](0) + counters[1](0) * 2 + counters[2](0) * 3
}

fn by_shared_chunks(small: u32) -> u32 {
    let all = [1_u32, 2, 3].map(|factor| move |value: u32| value * factor + small);
    let steps = &all[..small as usize % 4];
    steps.first_chunk().map_or(0, |[first, second]| first(second(1)))
        + steps.last_chunk().map_or(0, |[last]| last(2))
        + steps.split_first_chunk().map_or(0, |([first], rest)| first(rest.len() as u32))
        + steps.split_last_chunk().map_or(0, |(rest, [last])| last(rest.len() as u32))
        + steps.array_windows().map(|[first, second]| first(second(3))).sum::<u32>()
}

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
    Out { f: vec4(by_chunks(small) as f32, by_shared_chunks(small) as f32, 0.0, 0.0), u: uvec4(copied, each, counted, stopped.map_or_else(|add| add(5), |()| 1)) }
}
