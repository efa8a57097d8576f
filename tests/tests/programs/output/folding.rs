//! An operation on constants is folded, to the value that Rust gives. So is a call of the library.

use super::all;
use rspirv::dr::Operand;
use rspirv::spirv::Op;
use shades_core::prelude::*;
use shades_core::{ComputeStage, to_rspirv};

/// The one value that the stage stores, if it computes nothing.
fn folded(stage: ComputeStage, a: u32, b: u32) -> Option<u32> {
    let options = Options::new(Spirv::Vulkan1_1).specialize("a", a).specialize("b", b);
    let module = to_rspirv(&stage.spirv(options).unwrap().code).unwrap();
    let stored = all(&module, Op::Store).last()?.operands[1].unwrap_id_ref();
    let constant = all(&module, Op::Constant).find(|constant| constant.result_id == Some(stored))?;
    if let Operand::LiteralBit32(bits) = constant.operands[0] { Some(bits) } else { None }
}

/// Tries each expression with all pairs of these operands for which it does not panic.
macro_rules! check {
    ($operands:expr, $from_bits:path, |$a:ident, $b:ident| $($expr:expr $(=> if $defined:expr)?;)*) => {
        let mut faults = Vec::new();
        $({
            #[shader(compute(1))]
            fn entry(#[spec_constant] a: u32, #[spec_constant] b: u32, #[storage] result: &mut u32) {
                let ($a, $b) = ($from_bits(a), $from_bits(b));
                let _ = ($a, $b);
                *result = $expr;
            }

            let pairs = $operands.into_iter().flat_map(|a| $operands.map(|b| (a, b)));
            #[allow(unused_variables, reason = "not every condition needs both")]
            let fault = pairs.filter(|&(a, b)| {
                let ($a, $b) = ($from_bits(a), $from_bits(b));
                true $(&& $defined)?
            }).find_map(|(a, b)| {
                let mut expected = 0;
                entry(a, b, &mut expected);
                let got = folded(entry::stage(), a, b);
                (got != Some(expected)).then(|| format!("{} on {a:#x}, {b:#x}: {got:x?}, not {expected:#x}", stringify!($expr)))
            });
            faults.extend(fault);
        })*
        assert!(faults.is_empty(), "{faults:#?}");
    };
}

const INTEGERS: [u32; 9] = [0, 1, 3, 7, 32, 33, 1 << 31, u32::MAX - 6, u32::MAX];

#[test]
fn integers() {
    check! { INTEGERS, u32::from, |a, b|
        a.wrapping_add(b);
        a.wrapping_mul(b);
        a / b => if b != 0;
        a % b => if b != 0;
        a.wrapping_shl(b);
        a.wrapping_shr(b);
        a.min(b);
        (a < b) as u32;
        (a as f32).to_bits();
        a.reverse_bits();
        a.count_ones();
        a.leading_zeros();
        a.trailing_zeros();
        a.rotate_left(b);
        a.abs_diff(b);
        a.isqrt();
        a.wrapping_pow(b);
        a.ilog(b) => if a > 0 && b > 1;
        a.saturating_add(b);
        uvec2(a & 0xff, b & 0xff).dot(uvec2(3, 5));
    }
}

#[test]
fn signed_integers() {
    check! { INTEGERS, u32::cast_signed, |a, b|
        a.wrapping_neg() as u32;
        a.wrapping_abs() as u32;
        (a / b) as u32 => if b > 0;
        (a % b) as u32 => if b > 0;
        a.wrapping_shr(b as u32) as u32;
        a.max(b) as u32;
        a.wrapping_div(b) as u32 => if b != 0;
        a.wrapping_rem_euclid(b) as u32 => if b != 0;
        a.signum() as u32;
        a.clamp(-5, b) as u32 => if b >= -5;
        (a < b) as u32;
        (a as f32).to_bits();
    }
}

#[test]
fn floats() {
    let floats = [0.0, -0.0, 0.5, -2.5, 7.0, 3e9, -3e9, 1e38, f32::INFINITY, f32::NAN].map(f32::to_bits);
    check! { floats, f32::from_bits, |a, b|
        (a + b).to_bits() => if !(a + b).is_nan();
        (a * b).to_bits() => if !(a * b).is_nan();
        (a / b).to_bits() => if !(a / b).is_nan();
        (-a).to_bits();
        a.floor().to_bits() => if !a.is_nan();
        a.sqrt().to_bits() => if a >= 0.0;
        a.min(b).to_bits() => if a != b && !a.min(b).is_nan();
        a.max(b).to_bits() => if a != b && !a.max(b).is_nan();
        a.round_ties_even().to_bits() => if !a.is_nan();
        a.round().to_bits() => if !a.is_nan() && a != 0.0;
        a.signum().to_bits() => if !a.is_nan();
        a.copysign(b).to_bits();
        a.clamp(-1.0, b).to_bits() => if b >= -1.0 && a != b;
        a.clamp(0.25, 8.0).to_bits();
        a.rem_euclid(b).to_bits() => if !a.rem_euclid(b).is_nan();
        a.powi(b as i32).to_bits() => if b == 7.0 && !a.is_nan();
        a.is_finite() as u32;
        vec3(a, b, 1.0).max_element().to_bits() => if !a.is_nan() && !b.is_nan();
        a as u32;
        a as i32 as u32;
        (a == b) as u32;
        (a != b) as u32;
        (a <= b) as u32;
    }
}
