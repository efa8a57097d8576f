//! The rows with constant arguments and calls by path, which take other ways through the library.

use crate::table::table;

table! {
    constants for [i32 {}, u32 {}] {
        Exact(a: T = Bits) {
            a.wrapping_add(1), a.saturating_sub(3), a.saturating_add(0), a.checked_mul(3), a.checked_div(0),
            a.overflowing_sub(1), a.abs_diff(9), a.midpoint(1), a.cmp(&3), a.clamp(7, 7), a.checked_ilog(3),
            a.checked_shl(32), a.unbounded_shr(40), a.wrapping_shl(33), a.wrapping_pow(3), a.wrapping_rem_euclid(1),
            T::max(a, 1), T::min(5, a), T::wrapping_mul(3, a), T::MAX.count_ones(), T::MIN.leading_zeros(),
            T::MAX.isqrt(), T::MIN.saturating_sub(a), T::pow(2, a.count_ones() % 31),
            a.checked_add(1).map(T::reverse_bits),
        }
        Exact(u: UVec3 = Bits, i: IVec3 = Bits) {
            u.extend(0x8000_0000), u.with_y(1), UVec3::select(BVec3::TRUE, u, UVec3::ZERO),
            UVec3::dot(u & 0xff, UVec3::ONE), i.rem_euclid(IVec3::splat(16)), i.div_euclid(IVec3::new(-3, 1, 16)),
            i.saturating_add(IVec3::NEG_ONE), u.x.wrapping_add_signed(-1), i.x.saturating_add_unsigned(0xffff_ffff),
            u.x.div_ceil(64), u.x.is_multiple_of(3),
        }
        Close(x: f32 = NonZero, v: Vec3 = NonZero, m: Mat3 = Invertible) {
            f32::max(x, 1.0), f32::lerp(0.0, x, 0.25), Vec3::lerp(v, Vec3::Y, x), v.map(f32::abs), Mat3::inverse(&m),
            0_f32.powf(x.abs()), 1_f32.powf(x), (-2_f32).powf(3.0), 0_f32.atan2(-1.0), x.hypot(0.0), 2.5_f32.round(),
            x.rem_euclid(1.0), Vec3::ZERO.normalize_or(v), Quat::IDENTITY * v, Mat3::IDENTITY.row(1), m.col(2),
            Affine3::IDENTITY.transform_point3(v), Mat2::from_mat3_minor(m, 1, 2), Vec3::ONE.max(v),
            Vec3::Y.max_position(),
        }
    }
}
