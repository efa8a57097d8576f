//! Slices lose a prefix or suffix, and are tested for order by a key.

fn length(rest: Option<&[u32]>) -> u32 {
    rest.map_or(9, |rest| rest.len() as u32 + rest.first().map_or(0, |first| first * 4))
}

fn is_rising(values: &[&u32]) -> bool {
    values.is_sorted_by_key(|value| **value)
}

pub fn run(x: In) -> Out {
    let values = x.u.to_array().map(|value| value % 2);
    let (slice, count) = (&values[..3], x.i.x as u32 as usize % 5);
    let (first, mut second) = (x.u.x, x.u.y);
    let order = [x.u.to_array().is_sorted_by_key(|value| value % 3), is_rising(&values.each_ref()), &first < &mut second];
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            length(values.strip_prefix(&[1])),
            length(slice.strip_prefix(&values[4 - count..])),
            length(slice.strip_suffix(&values[..count])),
            order.into_iter().fold(0, |bits, bit| bits * 2 + bit as u32),
        ),
    }
}
