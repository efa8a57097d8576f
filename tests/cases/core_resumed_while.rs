//! A `while` that is left by `break` and entered again keeps what it did to its condition's variable.

pub fn run(x: In) -> Out {
    let (mut position, mut trace) = (0u32, 0u32);
    for k in 0..6 {
        if (x.u.x >> k) & 1 == 1 {
            while position < 4 {
                let seen = position;
                position += 1;
                trace = trace.wrapping_mul(31).wrapping_add(seen);
                if seen != 1 {
                    break;
                }
            }
        }
    }
    Out { f: x.a, u: UVec4::new(position, trace, 0, 0) }
}
