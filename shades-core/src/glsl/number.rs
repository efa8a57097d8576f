//! Literals, which must read back bit for bit.

use super::Printer;
use crate::graph::Scalar;
use core::fmt::Write;

impl Printer<'_> {
    #[inline]
    pub(super) fn decimal(&mut self, value: u32) {
        if value >= 10 {
            self.leading_digits(value / 10);
        }
        self.out.push_byte(b'0' + (value % 10) as u8);
    }

    fn leading_digits(&mut self, value: u32) {
        self.decimal(value);
    }

    fn hexadecimal(&mut self, value: u32) {
        let skipped = (value | 1).leading_zeros() / 4;
        let aligned = value << (4 * skipped);
        let digits: [u8; 8] = core::array::from_fn(|at| b"0123456789abcdef"[(aligned >> (28 - 4 * at)) as usize & 15]);
        self.push("0x");
        self.out.push_first(&digits, 8 - skipped as usize);
    }

    pub(super) fn literal(&mut self, scalar: Scalar, bits: u32) {
        match scalar {
            Scalar::Bool => self.push(if bits == 0 { "false" } else { "true" }),
            Scalar::F32 => self.float(f32::from_bits(bits)),
            // Its magnitude is no `int`.
            Scalar::I32 if bits == 1 << 31 => self.push("(-2147483647 - 1)"),
            Scalar::I32 => {
                self.out.push_first(b"-", usize::from(bits.cast_signed() < 0));
                self.decimal(bits.cast_signed().unsigned_abs());
            }
            Scalar::U32 => {
                let is_mask = bits > 0xfff && (bits as u8 == 0 || bits as u8 == 0xff || bits >> 24 == 0xff);
                if is_mask {
                    self.hexadecimal(bits);
                } else {
                    self.decimal(bits);
                }
                self.push("u");
            }
        }
    }

    fn float(&mut self, value: f32) {
        // Most literals have few digits, and finding those is many times quicker than the general method.
        const SCALE: u32 = 10_000;
        // Adding this leaves the nearest integer in the low bits.
        const ROUNDING: f32 = (1 << 23) as f32;
        let digits = (value.abs() * SCALE as f32 + ROUNDING).to_bits().wrapping_sub(ROUNDING.to_bits());
        // Both operands are exact, so the quotient is the float nearest to the decimal, as a compiler reads it.
        if digits < 1 << 23 && digits as f32 / SCALE as f32 == value.abs() && value.to_bits() != (-0_f32).to_bits() {
            let (whole, places) = (digits / SCALE, four_digits(digits % SCALE));
            if value < 0.0 {
                self.push("-");
            }
            if whole >= 10 {
                self.leading_digits(whole / 10);
            }
            let text = u64::from_le_bytes(*b"0.0000  ") | u64::from(whole % 10) | u64::from(places) << 16;
            return self.out.push_first(&text.to_le_bytes(), 6 - (places | 1).leading_zeros() as usize / 8);
        }
        self.long_float(value);
    }

    #[cold]
    fn long_float(&mut self, value: f32) {
        // GLSL has no literal for infinity or NaN, and may lose a subnormal or the sign of zero.
        if value.abs() == f32::MAX {
            // Its shortest form lies just above it, which a browser reads as infinity.
            self.push(if value < 0.0 { "-3.40282346e38" } else { "3.40282346e38" });
        } else if value.is_normal() {
            let _ = write!(self.out, "{value:?}");
        } else {
            self.push("uintBitsToFloat(");
            self.hexadecimal(value.to_bits());
            self.push("u)");
        }
    }
}

/// The digits of a number below 10,000, one in each byte with the first lowest. Both halves are split at once.
#[inline]
fn four_digits(value: u32) -> u32 {
    let halves = (value / 100) | (value % 100) << 16;
    let tens = (halves * 103) >> 10 & 0x000f_000f;
    tens | (halves - tens * 10) << 8
}

#[test]
fn four_digits_are_those_of_the_number() {
    for value in 0..10_000 {
        assert_eq!((four_digits(value) | 0x3030_3030).to_le_bytes(), format!("{value:04}").as_bytes());
    }
}
