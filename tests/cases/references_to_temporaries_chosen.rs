//! A branch gives a reference to a temporary of its own, or to a closure with state.

fn scratch(x: UVec4) -> u32 {
    let (mut kept, mut total) = ((1, 2), 0);
    for step in 0..x.y % 5 {
        let chosen = match (step + x.x % 4) % 4 {
            0 => &mut kept,
            1 => &mut (step, 7),
            2 if step > 1 => &mut (9, total % 5),
            _ => &mut (0, 0),
        };
        chosen.0 += 3;
        total = total * 3 + chosen.0 + chosen.1;
    }
    total * 100 + kept.0
}

fn slices(x: UVec4) -> u32 {
    let mut kept = [1, 2];
    let chosen: &mut [u32] = if x.x > 5 { &mut kept } else { &mut [x.y % 7, 8, 9] };
    chosen[0] += 3;
    chosen[0] * 10 + chosen.len() as u32 * 1000 + kept[0]
}

fn taking_turns(x: UVec4) -> u32 {
    let adder = |mut step: u32| {
        step += 1;
        move |value: u32| value + step
    };
    let (first, second) = (adder(1), adder(5));
    let (mut chosen, mut total) = (&first, 0);
    for step in 0..x.x % 5 {
        let old = chosen;
        if step % 2 == 0 {
            chosen = &second;
        } else {
            chosen = &first;
        }
        total = old(total * 10);
    }
    chosen(total)
}

fn copied(x: UVec4) -> u32 {
    let counter = |mut count: u32| {
        move || {
            count += 1;
            count
        }
    };
    let (mut first, mut second) = (counter(1), counter(5));
    if x.y > 3 {
        second = counter(7);
    }
    first();
    let mut chosen = if x.x > 5 { &first } else { &second };
    if x.z > 5 {
        chosen = &second;
    }
    let mut copy = *chosen;
    copy() + copy() * 10 + first() * 100 + second() * 1000
}

pub fn run(x: In) -> Out {
    Out { f: Vec4::ZERO, u: uvec4(scratch(x.u), slices(x.u), taking_turns(x.u), copied(x.u)) }
}
