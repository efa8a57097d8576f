//! A temporary iterator, function, slice or `&mut` is replaced through a `&mut` to it.

fn advance(rest: &mut &mut [u32]) {
    *rest = &mut core::mem::take(rest)[1..];
}

fn doubled(value: u32) -> u32 {
    value * 2
}

fn iterators(seed: u32) -> u32 {
    let items = |end: u32| (0..end).skip(1);
    let (temporary, open) = (&mut items(3), &mut (seed..));
    if seed > 1 {
        (*temporary, *open) = (items(seed + 2), 9..);
    }
    temporary.sum::<u32>() * 100 + open.start
}

fn functions(seed: u32) -> u32 {
    let function = &mut (doubled as fn(u32) -> u32);
    if seed > 1 {
        *function = |value| value + 1;
    }
    function(5)
}

fn references(seed: u32) -> u32 {
    let mut values = [1, seed, 3];
    let rest = &mut &mut values[..];
    advance(rest);
    rest[0] += 10;
    let mut total = 0;
    for ref mut window in values.windows(2) {
        *window = &window[1..];
        total = total * 100 + window[0];
    }
    total
}

pub fn run(x: In) -> Out {
    let seed = x.u.x % 5;
    Out { f: Vec4::ZERO, u: uvec4(iterators(seed), functions(seed), references(seed), 0) }
}
