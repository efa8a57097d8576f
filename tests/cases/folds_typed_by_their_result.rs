//! The type that is expected of a `fold` is also that of its first value, so the closure can call that type's methods.

struct Summary {
    digest: u32,
}

fn extent(values: &[f32]) -> (f32, f32) {
    values.iter().fold((9.0, -9.0), |(low, high), &value| (low.min(value), high.max(value)))
}

fn rightmost(points: &[Vec4]) -> Option<Vec4> {
    points.iter().fold(None, |best, &point| match best {
        Some(other) if other.x > point.x => best,
        _ => Some(point),
    })
}

fn corner(points: &[Vec4]) -> Option<Vec4> {
    Some(points.iter().rfold(Default::default(), |corner, &point| corner.max(point)))
}

fn first_filled(rows: &[[u32; 2]]) -> &[u32] {
    rows.iter().fold(&[][..], |found, row| if found.is_empty() { row } else { found })
}

pub fn run(x: In) -> Out {
    let (numbers, words) = (x.a.to_array(), x.u.to_array());
    let (low, high) = extent(&numbers);
    let largest: f32 = numbers.into_iter().fold(0.0, |largest, value| largest.max(value));
    let summary = Summary { digest: words.iter().fold(1, |digest, word| digest.wrapping_mul(31) ^ word) };
    let halves: [u32; 2] = words.iter().fold([0; 2], |mut halves, &word| {
        halves[word as usize % 2] = halves[0].wrapping_add(word);
        halves
    });
    let gap = x.u.x.abs_diff(words.iter().fold(7, |digest, word| digest.rotate_left(3) ^ word));
    Out {
        f: vec4(low, high, largest, 0.0) + rightmost(&[x.a, x.b]).unwrap() + corner(&[x.a, x.b]).unwrap(),
        u: uvec4(summary.digest, halves[0] ^ halves[1], gap, first_filled(&[[x.u.y, 1], [2, 3]])[0]),
    }
}
