//! Wherever the check of a random index under random conditions is removed, the CPU finds that index in bounds.

use shades_core::ComputeStage;
use shades_core::prelude::*;

const TABLE: [u32; 10] = [3; 10];
const SEEDS: u32 = 2000;
const EDGES: [u32; 12] = [0, 1, 2, 4, 5, 9, 10, 11, i32::MAX as u32, 1 << 31, u32::MAX - 1, u32::MAX];

/// With a constant `seed` all the choices fold, and leave two comparisons and an index.
#[shader]
fn guarded(seed: u32, i: u32, n: u32, len: u32, mut read: impl FnMut(usize)) {
    let dice = |salt: u32, sides: u32| {
        let mixed = (seed.wrapping_mul(4093).wrapping_add(salt)).wrapping_mul(0x9e37_79b9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 12) % sides
    };
    let leaf = |salt: u32| match dice(salt, 8) {
        0..3 => i,
        3 => n,
        4 | 5 => len,
        _ => match dice(salt + 50, 8) {
            small @ 0..3 => small,
            3 => 1,
            4 => 5,
            5 => 10,
            6 => 1 << 31,
            _ => u32::MAX,
        },
    };
    let apply = |salt: u32, a: u32, b: u32| match dice(salt, 26) {
        0 | 1 => a.wrapping_add(b),
        2..5 => a.wrapping_sub(b),
        5 => a.wrapping_mul(b),
        6 => a.min(b),
        7 => a.max(b),
        8 => a & b,
        9 => a.wrapping_shr(b),
        10 => a.wrapping_shl(b),
        11 => a / b.max(1),
        12 => a % b.max(1),
        13 => (a as i32).min(b as i32) as u32,
        14 => (a as i32).wrapping_sub(b as i32).wrapping_abs() as u32,
        15 => (a as i32).wrapping_neg().wrapping_shr(b) as u32,
        16 => ((a as i32) / (b as i32).max(1)) as u32,
        _ => a,
    };
    let term = |salt: u32| apply(salt, leaf(salt + 1), leaf(salt + 2));
    let limit = |salt: u32| apply(salt, if dice(salt + 1, 4) > 0 { len } else { leaf(salt + 2) }, leaf(salt + 3));
    let test = |salt: u32, a: u32, b: u32| match dice(salt, 12) {
        0..3 | 9.. => a < b,
        3 => a <= b,
        4 => a > b,
        5 => a != b,
        6 => (a as i32) < b as i32,
        7 => a as i32 >= b as i32,
        _ => a >= b,
    };
    let (first, second) = (test(100, term(200), limit(300)), test(400, term(200 + 300 * dice(1, 2)), term(600)));
    let passes = if dice(2, 5) == 0 { !(first || second) } else { first && second };
    if passes {
        read(apply(700, if dice(3, 5) > 0 { term(200) } else { limit(300) }, leaf(800)) as usize);
    }
}

#[shader(compute(1))]
fn in_table(#[spec_constant] seed: u32, #[uniform] given: &UVec2, #[storage] result: &mut u32) {
    guarded(seed, given.x, given.y, TABLE.len() as u32, |index| *result = TABLE[index]);
}

#[shader(compute(1))]
fn in_buffer(
    #[spec_constant] seed: u32,
    #[uniform] given: &UVec2,
    #[storage] data: &[u32],
    #[storage] result: &mut u32,
) {
    guarded(seed, given.x, given.y, data.len() as u32, |index| *result = data[index]);
}

/// `checks` are how the GLSL has an index that is forced into bounds, and a constant one.
fn check_random_indices(stage: ComputeStage, checks: [&str; 2], lengths: &[u32]) {
    let mut unchecked = 0;
    for seed in 0..SEEDS {
        let text = stage.glsl(Options::new(Glsl::Core450).specialize("seed", seed)).unwrap().code;
        if checks.iter().any(|check| text.contains(check)) {
            continue;
        }
        let mut is_read = false;
        for (i, n) in EDGES.into_iter().flat_map(|i| EDGES.map(|n| (i, n))) {
            for &len in lengths {
                guarded(seed, i, n, len, |index| {
                    assert!(
                        index < len as usize,
                        "seed {seed} reads element {index} of {len} for {i} and {n}:\n{text}"
                    );
                    is_read = true;
                });
            }
        }
        unchecked += u32::from(is_read);
    }
    assert!((SEEDS / 40..SEEDS / 2).contains(&unchecked), "{unchecked} indices have no check");
}

#[test]
fn in_an_array() {
    check_random_indices(in_table::stage(), [", 9u)]", "TABLE[9]"], &[10]);
}

#[test]
fn in_a_buffer() {
    check_random_indices(in_buffer::stage(), [" : 0u]", "data[0]"], &[1, 2, 5, 10, i32::MAX as u32]);
}
