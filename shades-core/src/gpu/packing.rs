//! Packs floats into a `u32` and back, under WGSL's names. The first lane takes the lowest bits.

use glam::{Vec2, Vec4};

#[doc(hidden)]
pub use crate::library::twins::{
    pack2x16float, pack2x16snorm, pack2x16unorm, pack4x8snorm, pack4x8unorm, unpack2x16float, unpack2x16snorm,
    unpack2x16unorm, unpack4x8snorm, unpack4x8unorm,
};

/// Packs four floats in `0.0..=1.0` into bytes. Lanes are clamped, and ties round to even.
pub fn pack4x8unorm(lanes: Vec4) -> u32 {
    pack(lanes.to_array(), 0.0, 255.0)
}

/// Packs four floats in `-1.0..=1.0` into signed bytes. Lanes are clamped, and ties round to even.
pub fn pack4x8snorm(lanes: Vec4) -> u32 {
    pack(lanes.to_array(), -1.0, 127.0)
}

/// Packs two floats in `0.0..=1.0` into 16 bits each. Lanes are clamped, and ties round to even.
pub fn pack2x16unorm(lanes: Vec2) -> u32 {
    pack(lanes.to_array(), 0.0, 65_535.0)
}

/// Packs two floats in `-1.0..=1.0` into 16 signed bits each. Lanes are clamped, and ties round to even.
pub fn pack2x16snorm(lanes: Vec2) -> u32 {
    pack(lanes.to_array(), -1.0, 32_767.0)
}

/// Packs two floats as IEEE half floats.
///
/// The CPU rounds to the nearest half. A GPU may choose the other neighbour, and may flush a subnormal half to 0.
pub fn pack2x16float(lanes: Vec2) -> u32 {
    to_half(lanes.x) | to_half(lanes.y) << 16
}

/// The inverse of [`pack4x8unorm()`].
pub fn unpack4x8unorm(word: u32) -> Vec4 {
    Vec4::from_array(word.to_le_bytes().map(f32::from)) / 255.0
}

/// The inverse of [`pack4x8snorm()`]. Both -127 and -128 give -1.
pub fn unpack4x8snorm(word: u32) -> Vec4 {
    (Vec4::from_array(word.to_le_bytes().map(|byte| byte.cast_signed().into())) / 127.0).max(Vec4::NEG_ONE)
}

/// The inverse of [`pack2x16unorm()`].
pub fn unpack2x16unorm(word: u32) -> Vec2 {
    Vec2::from_array(halves(word).map(f32::from)) / 65_535.0
}

/// The inverse of [`pack2x16snorm()`]. Both -32767 and -32768 give -1.
pub fn unpack2x16snorm(word: u32) -> Vec2 {
    (Vec2::from_array(halves(word).map(|half| half.cast_signed().into())) / 32_767.0).max(Vec2::NEG_ONE)
}

/// The inverse of [`pack2x16float()`].
pub fn unpack2x16float(word: u32) -> Vec2 {
    Vec2::from_array(halves(word).map(from_half))
}

/// A NaN counts as `lowest`.
fn pack<const N: usize>(lanes: [f32; N], lowest: f32, steps: f32) -> u32 {
    let width = 32 / N;
    let field = |lane: f32| ((lane.max(lowest).min(1.0) * steps).round_ties_even() as i32).cast_unsigned();
    lanes.into_iter().rev().fold(0, |word, lane| word << width | field(lane) & u32::MAX >> (32 - width))
}

fn halves(word: u32) -> [u16; 2] {
    [word as u16, (word >> 16) as u16]
}

/// Counts in units of the half's last place. Rounding up carries into the exponent by itself.
fn to_half(x: f32) -> u32 {
    let size = x.abs().min(65_536.0);
    let exponent = ((size.to_bits() >> 23).cast_signed() - 127).clamp(-14, 15);
    let units = (size * 2_f32.powi(10 - exponent)).round_ties_even() as u32;
    let magnitude = if x.is_nan() { 0x7e00 } else { ((exponent + 14).cast_unsigned() << 10) + units };
    x.to_bits() >> 16 & 0x8000 | magnitude
}

fn from_half(half: u16) -> f32 {
    let (exponent, fraction) = (i32::from(half >> 10 & 31), f32::from(half & 1023));
    let size = match exponent {
        0 => fraction * 2_f32.powi(-24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1024.0 + fraction) * 2_f32.powi(exponent - 25),
    };
    if half < 0x8000 { size } else { -size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalised_formats_put_the_first_lane_lowest() {
        assert_eq!(pack4x8unorm(Vec4::new(1.0, 0.5, -3.0, 0.2)), 0x3300_80ff);
        assert_eq!(pack4x8snorm(Vec4::new(1.0, -1.0, 0.0, -0.5)), 0xc000_817f);
        assert_eq!(pack2x16unorm(Vec2::new(9.0, f32::NAN)), 0x0000_ffff);
        assert_eq!(pack2x16snorm(Vec2::new(-1.0, 1.0)), 0x7fff_8001);
        assert_eq!(unpack4x8snorm(0x0080_817f), Vec4::new(1.0, -1.0, -1.0, 0.0));
    }

    #[test]
    fn halves_round_to_the_nearest_and_ties_to_even() {
        assert_eq!([1.0, -2.0, 65_504.0, 65_520.0, f32::NAN].map(to_half), [0x3c00, 0xc000, 0x7bff, 0x7c00, 0x7e00]);
        for half in 0..0x7bff_u16 {
            let (low, high) = (from_half(half), from_half(half + 1));
            let (tie, half) = (low.midpoint(high), u32::from(half));
            let rounded = [low, tie.next_down(), tie, tie.next_up()].map(to_half);
            assert_eq!(rounded, [half, half, half + (half & 1), half + 1]);
        }
    }
}
