//! Literals, which must read back bit for bit.

use super::Printer;
use super::text::CHUNK;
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

    pub(super) fn literal(&mut self, scalar: Scalar, bits: u32) {
        match scalar {
            Scalar::Bool => self.push(if bits == 0 { "false" } else { "true" }),
            Scalar::F32 => self.float(f32::from_bits(bits)),
            // Its magnitude is no `int`.
            Scalar::I32 if bits == 1 << 31 => self.push("(-2147483647 - 1)"),
            Scalar::I32 => {
                self.push(if bits.cast_signed() < 0 { "-" } else { "" });
                self.decimal(bits.cast_signed().unsigned_abs());
            }
            Scalar::U32 => {
                let is_mask = bits > 0xfff && (bits as u8 == 0 || bits as u8 == 0xff || bits >> 24 == 0xff);
                if is_mask {
                    let _ = write!(self.out, "{bits:#x}");
                } else {
                    self.decimal(bits);
                }
                self.push("u");
            }
        }
    }

    fn float(&mut self, value: f32) {
        // GLSL has no literal for infinity or NaN, and may lose a subnormal or the sign of zero.
        if !value.is_normal() && value.to_bits() != 0 {
            let _ = write!(self.out, "uintBitsToFloat({:#x}u)", value.to_bits());
            return;
        }
        // Most literals have few digits, and finding those is many times quicker than the general method.
        const SCALE: u32 = 10_000;
        let digits = (f64::from(value.abs()) * f64::from(SCALE) + 0.5) as u32;
        if value.abs() < 1000.0 && (f64::from(digits) / f64::from(SCALE)) as f32 == value.abs() {
            let fraction = digits % SCALE;
            let mut text = [b'.'; CHUNK];
            text[1..5].copy_from_slice(
                &[fraction / 1000, fraction / 100 % 10, fraction / 10 % 10, fraction % 10]
                    .map(|digit| b'0' + digit as u8),
            );
            let zeros = [10, 100, 1000].into_iter().filter(|&place| fraction.is_multiple_of(place)).count();
            self.out.push_start(&[b'-'; CHUNK], usize::from(value < 0.0));
            self.decimal(digits / SCALE);
            return self.out.push_start(&text, 5 - zeros);
        }
        let _ = write!(self.out, "{value:?}");
    }
}
