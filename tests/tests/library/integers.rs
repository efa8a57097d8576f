//! The rows for integers and integer vectors.

use crate::table::table;

table! {
    bits for [i32 {}, u32 {}, isize as i32 {}, usize as u32 {}] {
        Exact(a: T = Bits, n: u32 = Bits) {
            a.count_ones(), a.count_zeros(), a.leading_zeros(), a.leading_ones(), a.trailing_zeros(), a.trailing_ones(),
            a.reverse_bits(), a.swap_bytes(), a.to_le(), a.to_be(), T::from_le(a), T::from_be(a),
            a.leading_zeros() << 20, a.rotate_left(0), a.rotate_right(13), a.rotate_left(n), a.rotate_right(n),
            a.wrapping_shl(n), a.wrapping_shr(n), a.checked_shl(n), a.checked_shr(n), a.overflowing_shl(n),
            a.overflowing_shr(n), a.unbounded_shl(n), a.unbounded_shr(n),
        }
        Exact(a: T = Bits, n: u32 = Below(32)) {
            a.strict_shl(n), a.strict_shr(n), unsafe { a.unchecked_shl(n) }, unsafe { a.unchecked_shr(n) },
        }
    }
}

table! {
    arithmetic for [i32 {}, u32 {}, isize as i32 {}, usize as u32 {}] {
        Exact(a: T = Bits, b: T = Bits, c: T = Bits) {
            a.min(b), a.max(b), a.abs_diff(b), a.midpoint(b), a.div_euclid(b), a.rem_euclid(b), a.ilog(b),
            a.checked_ilog(b), a.clamp(b, c), a.clamp(3, 40), a.div_euclid(7), a.rem_euclid(8), a.cmp(&b),
            a.partial_cmp(&b), a.isqrt(), a.ilog2(), a.ilog10(), a.checked_ilog2(), a.checked_ilog10(),
        }
        Exact(a: T = Below(46_341)) {
            (a * a).isqrt(), (a * a + 2 * a).isqrt(), a.pow(0), a.pow(2), (a % 70).pow(5),
        }
        Exact(a: T = Bits, n: u32 = Below(8), huge: u32 = Bits) {
            a.pow(n), a.strict_pow(n), a.wrapping_pow(n), a.checked_pow(n), a.saturating_pow(n), a.overflowing_pow(n),
            a.wrapping_pow(huge), a.overflowing_pow(huge), (a % 3).checked_pow(huge % 34),
        }
    }
}

table! {
    overflow for [i32 {}, u32 {}, isize as i32 {}, usize as u32 {}] {
        Exact(a: T = Bits, b: T = Bits) {
            a.wrapping_rem(b), a.wrapping_div_euclid(b), a.wrapping_rem_euclid(b), a.checked_rem(b),
            a.checked_div_euclid(b), a.checked_rem_euclid(b), a.overflowing_add(b), a.overflowing_sub(b),
            a.overflowing_mul(b), a.overflowing_div(b), a.overflowing_rem(b), a.overflowing_div_euclid(b),
            a.overflowing_rem_euclid(b), a.strict_add(b), a.strict_sub(b), a.strict_mul(b), a.strict_div(b),
            a.strict_rem(b), a.strict_div_euclid(b), a.strict_rem_euclid(b), a.wrapping_neg(), a.checked_neg(),
            a.overflowing_neg(), (a % 2).strict_neg(),
        }
        Exact(a: T = Below(30_000), b: T = Below(30_000)) {
            unsafe { a.unchecked_add(b) }, unsafe { (a + b).unchecked_sub(b) }, unsafe { a.unchecked_mul(b) },
        }
    }
}

table! {
    lanewise_overflow for [
        i32 {}, u32 {}, isize as i32 {}, usize as u32 {}, IVec2 {}, IVec3 {}, IVec4 {}, UVec2 {}, UVec3 {}, UVec4 {}
    ] {
        Exact(a: T = Bits, b: T = Bits) {
            a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), a.wrapping_div(b), a.checked_add(b),
            a.checked_sub(b), a.checked_mul(b), a.checked_div(b), a.saturating_add(b), a.saturating_sub(b),
            a.saturating_mul(b), a.saturating_div(b),
        }
    }
}

table! {
    signed for [i32 { type U = u32; }, isize as i32 { type U = usize; }] {
        Exact(a: T = Bits, b: U = Bits) {
            a.abs(), a.signum(), a.unsigned_abs(), a.is_positive(), a.is_negative(), a.cast_unsigned(),
            a.checked_isqrt(), a.saturating_neg(), a.wrapping_abs(), a.checked_abs(), a.saturating_abs(),
            a.overflowing_abs(), a.strict_abs(), unsafe { (a | 1).unchecked_neg() }, a.wrapping_abs() < 0,
            a.unsigned_abs() % 7, a.wrapping_add_unsigned(b), a.wrapping_sub_unsigned(b), a.checked_add_unsigned(b),
            a.checked_sub_unsigned(b), a.saturating_add_unsigned(b), a.saturating_sub_unsigned(b),
            a.overflowing_add_unsigned(b), a.overflowing_sub_unsigned(b), a.strict_add_unsigned(b),
            a.strict_sub_unsigned(b),
        }
    }
}

table! {
    unsigned for [u32 {}, usize as u32 {}] {
        Exact(a: T = Bits, b: T = Bits, c: T = Bits, d: T = Bits, carry: bool = Bits) {
            a.is_power_of_two(), a.next_power_of_two(), a.checked_next_power_of_two(), a.div_ceil(b),
            a.is_multiple_of(b), a.next_multiple_of(b), a.checked_next_multiple_of(b), a.carrying_add(b, carry),
            a.borrowing_sub(b, carry), a.carrying_mul(b, c), a.carrying_mul_add(b, c, d),
        }
    }
}

table! {
    mixed_signs for [u32 { type I = i32; }, usize as u32 { type I = isize; }] {
        Exact(a: T = Bits, b: I = Bits, c: T = Bits) {
            a.cast_signed(), a.checked_signed_diff(c), a.wrapping_add_signed(b), a.wrapping_sub_signed(b),
            a.checked_add_signed(b), a.checked_sub_signed(b), a.saturating_add_signed(b), a.saturating_sub_signed(b),
            a.overflowing_add_signed(b), a.overflowing_sub_signed(b), a.strict_add_signed(b), a.strict_sub_signed(b),
        }
    }
}

table! {
    integer_vectors for [IVec2 {}, IVec3 {}, IVec4 {}, UVec2 {}, UVec3 {}, UVec4 {}] {
        Exact(a: T = Bits, b: T = Bits, c: T = Bits) {
            a.min(b), a.max(b), a.checked_manhattan_distance(b), a.chebyshev_distance(b), a.clamp(b, c),
            a.clamp(T::ONE, T::splat(40)), a.min_element(), a.max_element(), a.min_position(), a.max_position(),
            a.cmpeq(b), a.cmpne(b), a.cmplt(b), a.cmple(b), a.cmpgt(b), a.cmpge(b),
        }
        Exact(a: T = Below(200), b: T = Below(200)) {
            a.dot(b), a.dot_into_vec(b), a.manhattan_distance(b), a.length_squared(), a.element_sum(),
            a.element_product(),
        }
    }
}

table! {
    signed_vectors for [IVec2 { type U = UVec2; }, IVec3 { type U = UVec3; }, IVec4 { type U = UVec4; }] {
        Exact(a: T = Bits, b: T = Bits, u: U = Bits) {
            a.abs(), a.signum(), a.is_negative_mask(), a.is_negative_bitmask(), a.div_euclid(b), a.rem_euclid(b),
            a.wrapping_add_unsigned(u), a.wrapping_sub_unsigned(u), a.checked_add_unsigned(u),
            a.checked_sub_unsigned(u), a.saturating_add_unsigned(u), a.saturating_sub_unsigned(u),
        }
        Exact(a: T = Small(999), b: T = Small(999)) {
            a.dot(b), a.distance_squared(b), a.manhattan_distance(b),
        }
    }
}

table! {
    unsigned_vectors for [UVec2 { type I = IVec2; }, UVec3 { type I = IVec3; }, UVec4 { type I = IVec4; }] {
        Exact(a: T = Bits, b: I = Bits) {
            a.wrapping_add_signed(b), a.checked_add_signed(b), a.saturating_add_signed(b),
        }
    }
}
