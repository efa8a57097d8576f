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
        let digits = (f64::from(value.abs()) * f64::from(SCALE) + 0.5) as u32;
        let is_short = value.abs() < 1000.0 && (f64::from(digits) / f64::from(SCALE)) as f32 == value.abs();
        if is_short && value.to_bits() != (-0_f32).to_bits() {
            let places = four_digits(digits % SCALE);
            let zeros = (places | 1).leading_zeros() as usize / 8;
            self.out.push_first(b"-", usize::from(value < 0.0));
            self.decimal(digits / SCALE);
            self.push(".");
            return self.out.push_first(&(places | 0x3030_3030).to_le_bytes(), 4 - zeros);
        }
        self.long_float(value);
    }

    #[cold]
    fn long_float(&mut self, value: f32) {
        // GLSL has no literal for infinity or NaN, and may lose a subnormal or the sign of zero.
        if value.is_normal() {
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
