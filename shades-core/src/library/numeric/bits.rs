//! Counting, moving and shifting the bits of integers.

use shades_macros::library;

#[library(i32, u32, isize, usize)]
pub mod bit_patterns {
    use crate::library::{gpu, numeric::lanewise::lanes};

    pub fn cast_signed(self) -> i32 {
        self as i32
    }

    pub fn cast_unsigned(self) -> u32 {
        self as u32
    }

    pub fn count_ones(self) -> u32 {
        gpu::at_most(count_bits(self as u32), 32_u32)
    }

    pub fn count_zeros(self) -> u32 {
        count_ones(!self)
    }

    pub fn leading_zeros(self) -> u32 {
        gpu::at_most(count_leading_zeros(self as u32), 32_u32)
    }

    pub fn leading_ones(self) -> u32 {
        leading_zeros(!self)
    }

    pub fn trailing_zeros(self) -> u32 {
        gpu::at_most(count_trailing_zeros(self as u32), 32_u32)
    }

    pub fn trailing_ones(self) -> u32 {
        trailing_zeros(!self)
    }

    // GLSL ES gives the counting instructions low precision, which would spread to the expression
    // around them. A function's result has high precision.

    #[inline(never)]
    fn count_bits(bits: u32) -> u32 {
        if gpu::has_bit_functions() {
            gpu::bit_count(bits) as u32
        } else {
            let pairs = (bits & 0x5555_5555) + (bits >> 1 & 0x5555_5555);
            let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
            let bytes = (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f;
            (bytes * 0x0101_0101) >> 24
        }
    }

    #[inline(never)]
    fn count_leading_zeros(bits: u32) -> u32 {
        if gpu::has_bit_functions() {
            (31 - gpu::find_msb(bits)) as u32
        } else {
            let mut filled = bits | bits >> 1;
            filled |= filled >> 2;
            filled |= filled >> 4;
            filled |= filled >> 8;
            count_bits(!(filled | filled >> 16))
        }
    }

    #[inline(never)]
    fn count_trailing_zeros(bits: u32) -> u32 {
        if gpu::has_bit_functions() { gpu::min(gpu::find_lsb(bits) as u32, 32) } else { count_bits(!bits & (bits - 1)) }
    }

    #[inline(always)]
    pub fn reverse_bits(self) -> Self {
        if gpu::has_bit_functions() {
            gpu::bit_reverse(self)
        } else {
            lanes::signed_like(self, mirror_bits(self as u32))
        }
    }

    fn mirror_bits(bits: u32) -> u32 {
        let pairs = swap_neighbours(bits, 1, 0x5555_5555);
        let nibbles = swap_neighbours(pairs, 2, 0x3333_3333);
        swap_bytes(swap_neighbours(nibbles, 4, 0x0f0f_0f0f))
    }

    pub fn swap_bytes(self) -> Self {
        let halves = swap_neighbours(self as u32, 8, 0x00ff_00ff);
        lanes::signed_like(self, halves << 16 | halves >> 16)
    }

    /// Swaps each group of `width` bits in `low_groups` with the group above it.
    fn swap_neighbours(bits: u32, width: u32, low_groups: u32) -> u32 {
        (bits & low_groups) << width | bits >> width & low_groups
    }

    /// Shifts take their count modulo 32, so `0 - count` is the rest of the word.
    #[inline(never)]
    pub fn rotate_left(self, count: u32) -> Self {
        lanes::signed_like(self, (self as u32) << count | self as u32 >> (0 - count))
    }

    #[inline(never)]
    pub fn rotate_right(self, count: u32) -> Self {
        lanes::signed_like(self, self as u32 >> count | (self as u32) << (0 - count))
    }

    // The GPU is a little-endian target.

    pub fn to_le(self) -> Self {
        self
    }

    pub fn from_le(x: Self) -> Self {
        x
    }

    pub fn to_be(self) -> Self {
        swap_bytes(self)
    }

    pub fn from_be(x: Self) -> Self {
        swap_bytes(x)
    }

    #[inline(never)]
    pub fn is_power_of_two(self) -> bool {
        self != 0 && self & (self - 1) == 0
    }

    /// Gives 0 if the result does not fit, as a release build does.
    #[inline(never)]
    pub fn next_power_of_two(self) -> Self {
        if self <= 1 { 1 } else { (u32::MAX >> leading_zeros(self - 1)) + 1 }
    }

    pub fn checked_next_power_of_two(self) -> Option<Self> {
        gpu::maybe(self <= 0x8000_0000, next_power_of_two(self))
    }
}

#[library(i32, u32, isize, usize)]
pub mod shifts {
    use crate::library::gpu;

    pub fn wrapping_shl(self, count: u32) -> Self {
        self << count
    }

    pub fn wrapping_shr(self, count: u32) -> Self {
        self >> count
    }

    pub fn strict_shl(self, count: u32) -> Self {
        self << count
    }

    pub fn strict_shr(self, count: u32) -> Self {
        self >> count
    }

    pub fn unchecked_shl(self, count: u32) -> Self {
        gpu::shl(self, count)
    }

    pub fn unchecked_shr(self, count: u32) -> Self {
        gpu::shr(self, count)
    }

    pub fn checked_shl(self, count: u32) -> Option<Self> {
        gpu::maybe(count < 32, self << count)
    }

    pub fn checked_shr(self, count: u32) -> Option<Self> {
        gpu::maybe(count < 32, self >> count)
    }

    pub fn overflowing_shl(self, count: u32) -> (Self, bool) {
        (self << count, count >= 32)
    }

    pub fn overflowing_shr(self, count: u32) -> (Self, bool) {
        (self >> count, count >= 32)
    }

    pub fn unbounded_shl(self, count: u32) -> Self {
        if count < 32 { self << count } else { 0 }
    }

    pub fn unbounded_shr(self, count: u32) -> Self {
        if gpu::is_signed(self) {
            self >> gpu::min(count, 31)
        } else if count < 32 {
            self >> count
        } else {
            0
        }
    }
}
