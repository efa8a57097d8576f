//! A check goes where ranges or conditions show it to be idle, and stays everywhere else.

#![allow(
    clippy::needless_range_loop,
    clippy::manual_range_contains,
    clippy::manual_checked_ops,
    clippy::manual_clamp,
    reason = "that is what is tested"
)]

use super::{all, glsl_of, words_in};
use rspirv::spirv::Op;
use shades_core::prelude::*;
use shades_core::to_rspirv;
use shades_tests::{Case, In, Out, case};

const WEIGHTS: [f32; 9] = [1.0, 8.0, 28.0, 56.0, 70.0, 56.0, 28.0, 8.0, 1.0];

/// Compares the values with the CPU's, and sees that the GLSL has none of these words.
#[track_caller]
fn check_without(case: Case, words: &[&str]) {
    let text = glsl_of(case.fragment);
    let found: Vec<_> =
        words_in(&text).into_iter().filter(|own| words.iter().any(|word| own.starts_with(word))).collect();
    assert!(found.is_empty(), "{found:?} in\n{text}");
    case.check();
}

#[test]
fn a_condition_bounds_an_index() {
    #[shader]
    fn after_return(i: usize) -> f32 {
        if i >= WEIGHTS.len() {
            return -1.0;
        }
        WEIGHTS[i]
    }

    #[shader]
    fn run(x: In) -> Out {
        let (i, signed, mut f, mut u) = (x.u.x as usize, x.i.x, Vec4::ZERO, UVec4::ZERO);
        f.x = after_return(i) + if i < 9 { WEIGHTS[i] } else { 0.5 };
        if signed >= 0 && signed < 8 {
            f.y = WEIGHTS[signed as usize + 1];
        }
        let is_inside = (-4..=4).contains(&signed);
        if is_inside {
            f.y += WEIGHTS[(signed + 4) as usize];
        }
        u.x = (i < 9 && WEIGHTS[i] > 10.0) as u32 + 2 * (i > 8 || WEIGHTS[i] > 10.0) as u32;
        let (mut counts, mut next) = ([0_u32; 9], i);
        while next < 9 {
            counts[next] += x.u.y & 0xff;
            next += 2;
        }
        u.y = match x.u.z {
            n if n < 9 => counts[n as usize],
            _ => counts[8],
        };
        for k in 0..12 {
            if k > 8 {
                break;
            }
            f.z += WEIGHTS[8 - k] * k as f32;
        }
        Out { f, u }
    }

    check_without(case!(run), &["min"]);
}

#[test]
fn a_range_bounds_an_index() {
    #[shader]
    fn run(x: In) -> Out {
        let mut f = Vec4::ZERO;
        for tap in -4_i32..=4 {
            f.x += WEIGHTS[(tap + 4) as usize] * (x.a.x + tap as f32) + WEIGHTS[tap.unsigned_abs() as usize];
        }
        let centred = x.i.x.clamp(-4, 4);
        f.y = WEIGHTS[(4 - centred) as usize] + WEIGHTS[x.u.x as usize % 9] + WEIGHTS[(x.u.y >> 29) as usize];
        f.z = WEIGHTS[x.i.y.rem_euclid(9) as usize] + WEIGHTS[x.i.z.rem_euclid(8) as usize];
        f.w = WEIGHTS[((x.u.z & 7) as usize).min(8)];
        Out { f, u: UVec4::ZERO }
    }

    check_without(case!(run), &["min"]);
}

/// How many indices of the body are forced into bounds.
macro_rules! clamps {
    (|$i:ident, $n:ident| $($body:tt)*) => {{
        #[shader(fragment)]
        #[allow(unused, reason = "not every body needs everything")]
        fn entry(#[uniform] given: &UVec2, #[storage] shared: &mut u32) -> f32 {
            let (mut $i, $n) = (given.x as usize, shared);
            $($body)*
        }
        glsl_of(entry::stage()).matches("WEIGHTS[min(").count()
    }};
}

#[test]
fn a_check_stays_where_the_condition_may_no_longer_hold() {
    assert_eq!(clamps!(|i, n| if i < 9 { WEIGHTS[i] } else { 0.0 }), 0);
    assert_eq!(clamps!(|i, n| if i < 10 { WEIGHTS[i] } else { 0.0 }), 1);
    assert_eq!(clamps!(|i, n| if i < 9 { 0.0 } else { WEIGHTS[i] }), 1);
    assert_eq!(clamps!(|i, n| if i < 9 || *n == 1 { WEIGHTS[i] } else { 0.0 }), 1);
    assert_eq!(clamps!(|i, n| if i < 9 { WEIGHTS[i + 1] + WEIGHTS[i - 1] } else { 0.0 }), 2);
    assert_eq!(clamps!(|i, n| if i + 1 < 9 { WEIGHTS[i] } else { 0.0 }), 1);
    assert_eq!(clamps!(|i, n| if (i as i32) < 9 { WEIGHTS[i] } else { 0.0 }), 1);
    assert_eq!(
        clamps!(|i, n| if i < 9 {
            i += 1;
            WEIGHTS[i]
        } else {
            0.0
        }),
        1
    );
    assert_eq!(clamps!(|i, n| let old = i; i /= 2; if i < 9 { WEIGHTS[old] } else { 0.0 }), 1);
    assert_eq!(clamps!(|i, n| let fits = i < 9; i *= 2; if fits { WEIGHTS[i] } else { 0.0 }), 1);
    assert_eq!(clamps!(|i, n| if i >= 9 { return 0.0 } else { i *= 2 } WEIGHTS[i]), 1);
    assert_eq!(clamps!(|i, n| if i >= 9 { *n = 1 } WEIGHTS[i]), 1);
    assert_eq!(clamps!(|i, n| 'test: { if i >= 9 { break 'test } *n = 1 } WEIGHTS[i]), 1);
    // The write comes later in the text, but before the second pass.
    assert_eq!(clamps!(|i, n| let mut sum = 0.0; if i < 9 { for _ in 0..2 { sum += WEIGHTS[i]; i += 8 } } sum), 1);
    // Another invocation may write in between.
    assert_eq!(clamps!(|i, n| if *n < 9 { WEIGHTS[*n as usize] } else { 0.0 }), 1);
    // A driver may make anything of a NaN.
    assert_eq!(clamps!(|i, n| WEIGHTS[f32::from_bits(*n).clamp(0.0, 8.0) as usize]), 1);
}

#[test]
fn spirv_does_not_read_ahead_of_the_condition() {
    #[shader(compute(1))]
    fn entry(#[builtin(global_invocation_id)] id: UVec3, #[storage] data: &[u32], #[storage] result: &mut u32) {
        let i = id.x as usize;
        *result = if i < data.len() && data[i] > 1 { data[i] } else { 0 };
    }

    let module = to_rspirv(&entry::stage().spirv(Spirv::Vulkan1_1).unwrap().code).unwrap();
    assert_eq!([Op::Select, Op::LogicalAnd, Op::Phi].map(|op| all(&module, op).count()), [0, 0, 2]);
}

#[test]
fn a_rewrite_may_change_any_condition() {
    #[shader(fragment)]
    fn entry(#[uniform] i: &u32) -> f32 {
        if *i < 9 { WEIGHTS[*i as usize] } else { 0.0 }
    }

    let rewritten = entry::stage().glsl(Options::new(Glsl::Core450).rewrite(|_| Ok(()))).unwrap().code;
    assert!(rewritten.contains("min(") && !glsl_of(entry::stage()).contains("min("), "{rewritten}");
}

#[test]
fn division_needs_no_guard_or_fix_up() {
    #[shader]
    fn run(x: In) -> Out {
        let (mut u, (a, b)) = (UVec4::ZERO, (x.i.x, x.i.y));
        if x.u.y != 0 {
            u.x = (x.u.x / x.u.y) ^ (x.u.x % x.u.y);
        }
        if b > 0 {
            u.y = (a / b) as u32;
            if a >= 0 {
                u.y ^= (a % b + a.rem_euclid(b) % 5 - a.div_euclid(7)) as u32 >> 1;
            }
        }
        u.z = (a.rem_euclid(16) + (a.clamp(-8, 8) + 8) % 3) as u32 ^ (x.u.z / 10) ^ (x.u.z % 10);
        if x.u.w < 32 {
            u.w = x.u.x << x.u.w;
        }
        Out { f: x.a, u }
    }

    let case = case!(run);
    let text = glsl_of(case.fragment);
    assert!(![" * ", "31", "sign("].iter().any(|fix_up| text.contains(fix_up)), "{text}");
    check_without(case, &["max", "signed", "safe"]);
}

#[test]
fn a_bounded_float_is_cast_without_saturation() {
    #[shader]
    fn run(x: In) -> Out {
        // Any bits at all, NaN and infinity among them.
        let wild = f32::from_bits(x.u.x | x.u.y << 23);
        let bytes = (x.a.clamp(Vec4::ZERO, Vec4::ONE) * 64.0 + 0.5).as_uvec4();
        let signed =
            wild.clamp(-100.0, 100.0) as i32 + wild.max(-3.0).min(9.0) as i32 + (wild.clamp(-1.0, 1.0) * 8.0) as i32;
        let unsigned = wild.clamp(0.0, 255.0) as u32 + (wild.clamp(0.0, 1.0) * 16.0) as u32 + wild.min(7.0) as u32;
        let halved = ((x.u.z & 0xff) as f32 * 0.5) as u32 + (x.b.x.fract_gl() * 16.0) as u32;
        Out { f: x.a, u: uvec4(bytes.element_sum(), signed as u32, unsigned, halved) }
    }

    check_without(case!(run), &["to_int", "to_uint"]);
}

#[test]
fn a_float_that_may_be_too_large_is_saturated() {
    #[shader]
    fn run(x: In) -> Out {
        let wild = f32::from_bits(x.u.x | x.u.y << 23);
        let scaled = (wild.clamp(-1.0, 1.0) * 4_294_967_296.0) as i32;
        let u = uvec4(wild.max(0.0) as u32, wild.min(1.0) as i32 as u32, scaled as u32, wild.clamp(0.0, 5e9) as u32);
        Out { f: x.a, u }
    }

    check_without(case!(run), &["small_to"]);
}

#[test]
fn a_number_needs_no_test_for_nan() {
    #[shader]
    fn run(x: In) -> Out {
        let (counted, positive) = ((x.u.x & 15) as f32 / 8.0, x.a.max(Vec4::ZERO));
        Out { f: x.b.min(positive) + counted.clamp(0.25, 1.0) + x.a.x.max(0.5).clamp(1.0, 2.0), u: x.u }
    }

    check_without(case!(run), &["clamp_", "smaller"]);
}

#[test]
fn constant_divisors_and_exponents_need_no_loop() {
    #[shader]
    fn run(x: In) -> Out {
        let (base, tiles) = (x.b.x / 8.0, x.b.xy().rem_euclid(Vec2::splat(4.0)) + x.a.zw() % Vec2::ONE);
        let checker = x.a.x.rem_euclid(2.0) + x.a.y.div_euclid(2.0) + x.a.z.abs().rem_euclid(1.0);
        let f = vec4(
            checker,
            tiles.x + tiles.y,
            base.powi(7) + (1.5 + base * 0.25).powi(-6),
            base.powf(32.0) + base.powf(255.0),
        );
        Out { f, u: uvec4((x.u.x & 7).pow(10), 0, 0, 0) }
    }

    check_without(case!(run), &["while", "for", "signed_pow"]);
}

#[test]
fn small_integers_cannot_overflow() {
    #[shader]
    fn run(x: In) -> Out {
        let (a, b) = (x.u.x & 0x7fff, x.u.y >> 17);
        let signed = (a as i32).saturating_add(b as i32).wrapping_mul((a as i32).saturating_sub(b as i32));
        let u = uvec4(a.saturating_add(b), a.saturating_mul(b), a.checked_mul(b).unwrap_or(7), signed as u32);
        Out { f: x.a, u }
    }

    check_without(case!(run), &["min", "saturat", "product"]);
}
