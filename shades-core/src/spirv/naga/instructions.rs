//! Instructions that naga reads as something else, or cannot write in one of its languages.

use super::code::{Code, Id};
use super::inverse::invert;
use crate::hash::Map;
use crate::ir::Reader;
use spirv::{GlslStd450Op as Ext, Op};

pub(super) fn replace(code: &mut Code, reader: Reader) {
    // The reader takes a position apart into this type, and panics if the module lacks it.
    if code.globals.iter().any(|it| it.op == Op::TypeImage) {
        let signed = code.intern(Op::TypeInt, &[32, 1]);
        code.vector(signed, 2);
    }
    let (mut output, mut loaded) = (0, Map::default());
    code.rewrite(|code, instruction| {
        let extended = instruction.operands.get(3).filter(|_| instruction.op == Op::ExtInst);
        let extended = extended.and_then(|&op| Ext::from_u32(op));
        match (instruction.op, extended, &instruction.operands[..]) {
            (Op::IsNan, _, &[mask, _, value]) => _ = compare_with_infinity(code, Op::UGreaterThan, mask, value),
            (Op::IsInf, _, &[mask, _, value]) => _ = compare_with_infinity(code, Op::IEqual, mask, value),
            // It would come out as the ordered comparison, which is false for NaN.
            (Op::FUnordNotEqual, _, &[mask, _, a, b]) => {
                let is_equal = code.compute(Op::FOrdEqual, mask, &[a, b]);
                code.compute(Op::LogicalNot, mask, &[is_equal]);
            }
            // WGSL's `&&` and `||` take no vectors.
            (Op::LogicalAnd, _, &[mask, _, a, b]) if code.lanes(mask) > 1 => {
                _ = code.compute(Op::Select, mask, &[a, b, a])
            }
            (Op::LogicalOr, _, &[mask, _, a, b]) if code.lanes(mask) > 1 => {
                _ = code.compute(Op::Select, mask, &[a, a, b])
            }
            (_, Some(Ext::NMin), &[ty, _, _, _, a, b]) => choose_number(code, Op::FOrdLessThan, ty, [a, b]),
            (_, Some(Ext::NMax), &[ty, _, _, _, a, b]) => choose_number(code, Op::FOrdGreaterThan, ty, [a, b]),
            (_, Some(Ext::MatrixInverse), &[ty, _, import, _, matrix]) => invert(code, import, ty, matrix),
            // naga gives these the operand's type, whatever the instruction says.
            (op @ Op::BitCount, _, &[ty, _, ref operands @ ..])
            | (op, Some(Ext::FindILsb | Ext::FindUMsb), &[ty, _, ref operands @ ..]) => {
                let count = code.compute(op, ty, operands);
                code.compute(Op::Bitcast, ty, &[count]);
            }
            (op @ (Op::ImageQuerySize | Op::ImageQuerySizeLod), _, &[ty, _, ref operands @ ..])
                if reader == Reader::MendedNaga && code[loaded[&operands[0]]].operands[4] == 1 =>
            {
                size_with_layers(code, op, ty, operands);
            }
            // WGSL cannot tell that control never gets here.
            (Op::Unreachable, ..) => {
                let zero = code.intern(Op::ConstantNull, &[output]);
                return code.emit(Op::ReturnValue, &[zero]);
            }
            (op, ..) => {
                match op {
                    Op::Function => output = instruction.operands[0],
                    Op::Load => _ = loaded.insert(instruction.operands[1], instruction.operands[0]),
                    _ => {}
                }
                return code.functions.push(instruction);
            }
        }
        code.finish_as(instruction.operands[1]);
    });
}

/// Compares the bits of each lane, without its sign.
fn compare_with_infinity(code: &mut Code, comparison: Op, mask: Id, value: Id) -> Id {
    let lanes = code.lanes(mask);
    let (words, all_but_sign) = (code.unsigned(lanes), code.splat(u32::MAX >> 1, lanes));
    let bits = code.compute(Op::Bitcast, words, &[value]);
    let operands =
        [code.compute(Op::BitwiseAnd, words, &[bits, all_but_sign]), code.splat(f32::INFINITY.to_bits(), lanes)];
    code.compute(comparison, mask, &operands)
}

/// `a` if it wins the comparison or `b` is NaN. naga would take the plain `min` or `max`, which is undefined for NaN.
fn choose_number(code: &mut Code, comparison: Op, ty: Id, [a, b]: [Id; 2]) {
    let (a, b) = if is_number(code, a) { (b, a) } else { (a, b) };
    let (boolean, lanes) = (code.intern(Op::TypeBool, &[]), code.lanes(ty));
    let mask = code.vector(boolean, lanes);
    let wins = code.compute(comparison, mask, &[a, b]);
    let chosen = code.compute(Op::Select, ty, &[wins, a, b]);
    if !is_number(code, b) {
        let is_nan = compare_with_infinity(code, Op::UGreaterThan, mask, b);
        code.compute(Op::Select, ty, &[is_nan, a, chosen]);
    }
}

/// Whether it is a constant with no NaN in it.
fn is_number(code: &Code, value: Id) -> bool {
    code.definition(value).is_some_and(|constant| match constant.op {
        Op::Constant => !f32::from_bits(constant.operands[2]).is_nan(),
        Op::ConstantComposite => constant.operands[2..].iter().all(|&lane| is_number(code, lane)),
        op => op == Op::ConstantNull,
    })
}

/// The reader drops a size's layers, and nothing else in SPIR-V counts them. No texture with layers has samples,
/// so that query stands in, and `integration` changes it in naga's module.
fn size_with_layers(code: &mut Code, op: Op, ty: Id, operands: &[u32]) {
    let lane = code[ty].operands[1];
    let pair = code.vector(lane, 2);
    let parts = [code.compute(op, pair, operands), code.compute(Op::ImageQuerySamples, lane, &operands[..1])];
    code.compute(Op::CompositeConstruct, ty, &parts);
}
