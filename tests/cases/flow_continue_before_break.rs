//! A loop that ends in `if flag { continue; } break;`, which Mesa 22.3 runs once too often if it is written that way.

struct Hash(u32);

fn mix(value: u32, hash: &mut Hash) -> u32 {
    hash.0 = (hash.0 ^ hash.0 >> 15).wrapping_mul(739_982_445).wrapping_add(value).wrapping_add(1);
    value
}

#[allow(clippy::never_loop)]
pub fn run(x: In) -> Out {
    let mut hash = Hash(0);
    'outer: for step in 0..2 - x.u.x % 3 {
        mix(step, &mut hash);
        for _ in 0..3_u32 {
            continue 'outer;
        }
        break;
    }
    mix(0, &mut hash);
    Out { f: x.a, u: UVec4::splat(hash.0) }
}
