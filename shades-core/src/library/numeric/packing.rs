//! The GPU side of [`crate::gpu::packing`].
//!
//! The normalised formats are plain arithmetic, because the instructions may round a tie either way.

use shades_macros::library;

#[library]
pub mod packed {
    use crate::gpu::packing;
    use crate::library::gpu;
    use crate::library::numeric::compare::vector_limits;
    use crate::library::numeric::float::classes;
    use glam::prelude::*;

    #[stands_for(packing::pack4x8unorm)]
    #[inline(never)]
    pub fn pack4x8unorm(lanes: Vec4) -> u32 {
        pack(lanes, 0.0, 255.0)
    }

    #[stands_for(packing::pack4x8snorm)]
    #[inline(never)]
    pub fn pack4x8snorm(lanes: Vec4) -> u32 {
        pack(lanes, -1.0, 127.0)
    }

    #[stands_for(packing::pack2x16unorm)]
    #[inline(never)]
    pub fn pack2x16unorm(lanes: Vec2) -> u32 {
        pack(lanes, 0.0, 65_535.0)
    }

    #[stands_for(packing::pack2x16snorm)]
    #[inline(never)]
    pub fn pack2x16snorm(lanes: Vec2) -> u32 {
        pack(lanes, -1.0, 32_767.0)
    }

    #[inline]
    fn pack(lanes: Vector, lowest: f32, steps: f32) -> u32 {
        let width = 32 / gpu::lanes(lanes);
        let clamped = vector_limits::clamp(lanes, gpu::like(lanes, lowest), gpu::like(lanes, 1.0));
        let fields = gpu::convert(gpu::round_even(clamped * steps), 0_i32) as u32 & u32::MAX >> (32 - width);
        gpu::reduce(gpu::generate(fields, |lane| fields[lane] << (lane * width)), |a, b| a | b)
    }

    #[stands_for(packing::unpack4x8unorm)]
    #[inline(never)]
    pub fn unpack4x8unorm(word: u32) -> Vec4 {
        (UVec4(word) >> UVec4(0, 8, 16, 24) & 0xff) as f32 / 255.0
    }

    #[stands_for(packing::unpack4x8snorm)]
    #[inline(never)]
    pub fn unpack4x8snorm(word: u32) -> Vec4 {
        gpu::max((IVec4(word as i32) << IVec4(24, 16, 8, 0) >> 24) as f32 / 127.0, -1.0)
    }

    #[stands_for(packing::unpack2x16unorm)]
    #[inline(never)]
    pub fn unpack2x16unorm(word: u32) -> Vec2 {
        UVec2(word & 0xffff, word >> 16) as f32 / 65_535.0
    }

    #[stands_for(packing::unpack2x16snorm)]
    #[inline(never)]
    pub fn unpack2x16snorm(word: u32) -> Vec2 {
        gpu::max((IVec2((word << 16) as i32, word as i32) >> 16) as f32 / 32_767.0, -1.0)
    }

    #[stands_for(packing::pack2x16float)]
    pub fn pack2x16float(lanes: Vec2) -> u32 {
        if gpu::has_half_packing() { to_halves(lanes) } else { to_half(lanes.x) | to_half(lanes.y) << 16 }
    }

    #[stands_for(packing::unpack2x16float)]
    pub fn unpack2x16float(word: u32) -> Vec2 {
        if gpu::has_half_packing() {
            gpu::unpack_half(word)
        } else {
            Vec2(from_half(word & 0xffff), from_half(word >> 16))
        }
    }

    /// Only finite halves go through the instruction. In SwiftShader an infinity becomes a NaN, and spoils the other lane.
    #[inline(never)]
    fn to_halves(lanes: Vec2) -> u32 {
        let bits = gpu::reinterpret(lanes, 0_u32);
        let is_large = bits & 0x7fff_ffff >= 0x477f_f000;
        let large = (bits >> 16 & 0x8000 | 0x7c00 | (classes::is_nan_mask(lanes) as u32) << 9) * is_large as u32;
        gpu::pack_half(gpu::select(lanes, Vec2::ZERO, is_large)) | large.x | large.y << 16
    }

    /// Counts in units of the half's last place. Rounding up carries into the exponent by itself.
    fn to_half(x: f32) -> u32 {
        let bits = gpu::reinterpret(x, 0_u32);
        let magnitude = bits & 0x7fff_ffff;
        let exponent = gpu::clamp(magnitude >> 23, 113, 142);
        let units = gpu::round_even(gpu::min(gpu::abs(x), 65_536.0) * gpu::reinterpret((264 - exponent) << 23, 0.0));
        let finite = ((exponent - 113) << 10) + gpu::convert(units, 0_u32);
        bits >> 16 & 0x8000 | if magnitude > 0x7f80_0000 { 0x7e00_u32 } else { finite }
    }

    fn from_half(bits: u32) -> f32 {
        let magnitude = bits & 0x7fff;
        let widened = if magnitude < 0x0400 {
            gpu::reinterpret(magnitude as f32 * 5.960_464_5e-8, 0_u32)
        } else if magnitude < 0x7c00 {
            (magnitude << 13) + 0x3800_0000
        } else {
            magnitude << 13 | 0x7f80_0000
        };
        gpu::reinterpret(widened | (bits & 0x8000) << 16, 0.0)
    }
}
