//! `select_nth_unstable` gives the element of a rank, and the parts on each side of it.

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31) ^ value)
}

pub fn run(x: In) -> Out {
    let mut window = [x.a.x, x.a.y, x.a.z, x.a.w, x.b.x];
    let (_, &mut median, _) = window.select_nth_unstable_by(2, f32::total_cmp);

    let mut values = [x.u.x % 5, x.u.y % 5, x.u.z % 5, x.u.w % 5, 2];
    let (below, chosen, above) = values.select_nth_unstable(x.i.x as u32 as usize % 5);
    *chosen += 10;
    let sides = digest(below) ^ digest(above).rotate_left(9);

    let mut keyed = x.u.to_array();
    let by_key = *keyed.select_nth_unstable_by_key(x.i.y as u32 as usize % 4, |value| value % 3).1;
    Out { f: vec4(median, window[0], window[3], window[4]), u: uvec4(digest(&values), sides, by_key, digest(&keyed)) }
}
