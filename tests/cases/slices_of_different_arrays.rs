//! One slice variable leads into different arrays, of different lengths.

use shades_tests::Trace;

const SHORT: [u32; 2] = [7, 8];
const KERNELS: [&[u32]; 3] = [&[1], &[1, 2, 1], &[1, 4, 6, 4, 1]];

fn weights(level: u32) -> &'static [u32] {
    match level {
        0 => &[],
        1 => &SHORT,
        _ => &[1, 3, 3, 1],
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let own = x.u.to_array();
    let chosen: &[u32] = if x.a.x > 0.0 { &own[1..] } else { &SHORT };
    a.all(chosen.iter().copied());
    b.all(weights(x.u.x % 3).iter().copied());
    let mut current = &SHORT[..];
    for turn in 0..x.u.y % 3 {
        c.note(current[0]);
        current = &own[turn as usize..];
    }
    c.note(current.len() as u32);
    d.all(KERNELS[(x.u.z % 3) as usize].iter().copied());
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
