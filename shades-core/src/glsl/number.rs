//! Literals, which must read back bit for bit.

use super::Printer;
use crate::graph::Scalar;
use core::fmt::Write;

impl Printer<'_> {
    pub(super) fn decimal(&mut self, value: u32) {
        if value >= 10 {
            self.decimal(value / 10);
        }
        self.out.push_byte(b'0' + (value % 10) as u8);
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
        let (magnitude, mut scale) = (f64::from(value.abs()), 10_u32);
        while scale <= 100_000 && magnitude * f64::from(scale) < 1e7 {
            let digits = (magnitude * f64::from(scale) + 0.5) as u32;
            if (f64::from(digits) / f64::from(scale)) as f32 == value.abs() {
                if value < 0.0 {
                    self.push("-");
                }
                self.decimal(digits / scale);
                self.push(".");
                while scale > 1 {
                    scale /= 10;
                    self.out.push_byte(b'0' + (digits / scale % 10) as u8);
                }
                return;
            }
            scale *= 10;
        }
        let _ = write!(self.out, "{value:?}");
    }
}
