//! The rows for `f32`, `bool` and `Ordering`, and those that `f32` shares with vectors.

use crate::table::table;

table! {
    lanewise_floats for [f32 {}, Vec2 {}, Vec3 {}, Vec3A {}, Vec4 {}] {
        Same(a: T = Any, b: T = Any) { a.abs(), a.signum(), a.copysign(b), a.is_nan(), a.is_finite() }
        Equal(a: T = Any) { a.floor(), a.ceil(), a.trunc(), a.round(), a.saturate() }
        Equal(a: T = Any, b: T = Any) { a.step(b) }
        Equal(a: T = Magnitude(-8, 30)) { a.fract(), a.round() }
        Equal(a: T = Eighths, b: T = NonZero, c: T = Eighths) {
            a.fract_gl(), a.mul_add(b, c), a.div_euclid(b), a.rem_euclid(b), a.midpoint(c),
        }
        Relative(a: T = Positive(-100, 100), b: T = Magnitude(-100, 100)) { a.sqrt(), b.recip() }
        Relative(a: T = Range(-60.0, 60.0)) { a.exp(), a.exp2() }
        Close(a: T = Positive(-100, 100)) { a.ln(), a.log2() }
        Close(a: T = Range(-10.0, 10.0)) { a.sin(), a.cos(), a.sin_cos() }
        Relative(a: T = Eighths, n: f32 = Eighths) { a.powf(n), a.powf(n.trunc()) }
        Relative(a: T = OneOf(POWER_EDGES), n: f32 = OneOf(POWER_EDGES)) { a.powf(n) }
        Relative(a: T = OneOf(&[0.0, 1e-30, 1.0, 1e30, f32::INFINITY])) { a.powf(0.01) }
        Relative(a: T = NonZero, b: T = Range(0.0, 9.0)) {
            a.powf(0.0), a.powf(2.0), a.powf(5.0), a.powf(-3.0), a.powf(9.0), b.powf(2.2), b.powf(-0.5),
            b.powf(GAMMA), b.powf(1.0 / GAMMA), b.powf(1.01),
        }
        Close(a: T = Eighths, b: T = Eighths, c: T = Eighths, s: f32 = Eighths) {
            a.lerp(b, s), a.lerp_monotonic(b, s), a.move_towards(b, s), a.smoothstep(b, c),
            a.smoothstep(T::default(), T::default() + 1.0),
        }
    }
}

const GAMMA: f32 = 2.4;
const FAR: f32 = f32::INFINITY;
const POWER_EDGES: &[f32] =
    &[0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];

table! {
    scalar_floats for [f32 {}] {
        Exact(a: T = Bits, bits: u32 = Bits) {
            a.to_bits(), T::from_bits(bits), a.is_nan(), a.is_infinite(), a.is_normal(), a.is_subnormal(),
        }
        Exact(a: T = Any, b: T = Any) {
            a.is_infinite(), a.is_normal(), a.is_sign_negative(), a.is_sign_positive(), a.total_cmp(&b),
            a.partial_cmp(&b),
        }
        Same(a: T = Any, b: T = Bits) { a.next_up(), a.next_down(), b.next_up(), b.next_down(), a.round() }
        Equal(a: T = Any, b: T = Any, c: T = Any) {
            a.min(b), a.max(b), a.max(0.0), a.min(1.0), 1_f32.max(a), a.clamp(b, c), a.clamp(-1.0, 2.0),
            a.round_ties_even(),
        }
        Same(a: T = NonZero, index: usize = Below(13)) { a.min(FAR), POWER_EDGES[index] }
        Exact(a: T = Range(0.0, 2e9)) {
            // SAFETY: the values fit.
            unsafe { (-a).to_int_unchecked::<i32>() }, unsafe { (a * 2.0).to_int_unchecked::<u32>() },
        }
        Relative(a: T = OneOf(&[3e38, -2e38, 1e38, 1.0, f32::INFINITY]), b: T = Magnitude(126, 127)) {
            a.midpoint(b), b.midpoint(a),
        }
        Relative(a: T = Eighths, n: i32 = Small(12)) {
            a.powi(n), a.powi(0), a.powi(1), a.powi(2), a.powi(3), a.powi(4), a.powi(5), a.powi(7), a.powi(-2),
            2_f32.powf(a), a.smoothstep(2.0, -1.0),
        }
        Relative(a: T = Magnitude(-120, 120), b: T = Magnitude(-120, 120)) {
            a.cbrt(), a.hypot(b), a.hypot(a), a.to_degrees(), a.to_radians(),
        }
        Relative(a: T = OneOf(POWER_EDGES), b: T = OneOf(POWER_EDGES)) { a.cbrt(), a.hypot(b) }
        Relative(a: T = Magnitude(-60, -1), b: T = Range(-0.9, 9.0)) { a.exp_m1(), a.ln_1p(), b.exp_m1(), b.ln_1p() }
        Close(a: T = Positive(-100, 100), base: T = Range(1.5, 100.0)) { a.log10(), a.log(base), (a + 1.0).acosh() }
        Close(a: T = Range(-1.0, 1.0)) { a.asin(), a.acos(), (a * 1.4).tan(), (a * 0.99).atanh() }
        Close(a: T = Range(-80.0, 80.0)) { a.sinh(), a.cosh(), (a / 32.0).sinh() }
        Close(a: T = Any, b: T = Magnitude(-100, 100)) { a.tanh(), b.asinh(), b.atan() }
        Close(a: T = Eighths, b: T = Eighths) { a.atan2(b) }
        Close(a: T = OneOf(POWER_EDGES), b: T = OneOf(POWER_EDGES)) { a.atan2(b) }
        Close(a: T = Eighths, start: T = Eighths, span: T = NonZero, b: T = Eighths, c: T = Eighths) {
            T::inverse_lerp(start, start + span, a), a.remap(start, start + span, b, c),
        }
    }
}

table! {
    booleans for [bool {}] {
        Exact(a: T = Bits, b: T = Bits, n: u32 = Bits) {
            a.then_some(n), a.then(|| n.isqrt()), a.cmp(&b), a.partial_cmp(&b),
        }
    }
}

table! {
    orderings for [Ordering {}] {
        Exact(a: T = Bits, b: T = Bits) {
            a.is_eq(), a.is_ne(), a.is_lt(), a.is_le(), a.is_gt(), a.is_ge(), a.reverse(), a.then(b),
            a.then_with(|| b.reverse()),
        }
    }
}

table! {
    packing for [u32 {}] {
        Exact(a: Vec4 = Range(-1.25, 1.25), b: Vec4 = Any) {
            pack4x8unorm(a), pack4x8snorm(a), pack2x16unorm(a.xy()), pack2x16snorm(a.xy()),
            pack4x8unorm(b), pack4x8snorm(b), pack2x16unorm(b.xy()), pack2x16snorm(b.xy()),
        }
        Relative(word: T = Bits) {
            unpack4x8unorm(word), unpack4x8snorm(word), unpack2x16unorm(word), unpack2x16snorm(word),
        }
        // A GPU may flush subnormal halves and round either way, so these are exact and not subnormal.
        Same(word: T = Bits) { unpack2x16float(word | 0x0400_0400) }
        Exact(a: Vec2 = Eighths, b: Vec2 = OneOf(&[65_504.0, f32::INFINITY, f32::NEG_INFINITY, -0.0, 6.103_515_6e-5])) {
            pack2x16float(a), pack2x16float(b),
        }
        Close(a: Vec2 = Magnitude(-30, 15), b: Vec2 = Spiked) {
            unpack2x16float(pack2x16float(a)), unpack2x16float(pack2x16float(b)),
        }
    }
}
