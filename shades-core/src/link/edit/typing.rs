//! What rustc would check, had it seen the builder's code.

use crate::graph::{Operation, Operator, Primitive, Scalar, ScopedHandle};
use crate::ir::{Module, Ty, VarId};
use crate::tree::{Item, Kind, Node};

pub(super) const FIXED: &str = "the GPU needs this node as it is: it is a named constant's value, a resource, \
    a constant operand of a texture operation, or part of an array that crosses between stages";

/// Whether an edit of `node` could make the output invalid, whatever its type.
pub(super) fn is_fixed(module: &Module, node: &Node) -> bool {
    let expr = |node: &Node| if let Item::Expr(expr) = node.item() { Some(expr) } else { None };
    let is_transient = |node: &Node| expr(node).is_some_and(|expr| module.types.is_transient(module[expr].ty));
    let is_array =
        |node: &Node| expr(node).and_then(|it| module.root(it)).is_some_and(|it| is_interface_array(module, it));
    let is_constant_operand = matches!(node.kind(), Kind::Literal(_))
        && node.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Operation(Operation::Texture(_))));
    is_constant_operand
        || is_transient(node)
        || node.ancestors().take_while(Node::is_expression).any(|around| is_transient(&around) || is_array(&around))
}

/// Such an array can only be indexed, and in some stages only by the invocation.
pub(super) fn is_interface_array(module: &Module, variable: VarId) -> bool {
    matches!(module[variable].handle, ScopedHandle::Input(_) | ScopedHandle::Output(_) | ScopedHandle::BuiltIn(_))
        && module.types.has_array(module[variable].ty)
}

pub(super) fn has_operator(operator: Operator, a: Ty, b: Ty) -> bool {
    use Operator::*;
    if !a.is_numeric() || !b.is_numeric() {
        return false;
    }
    let (scalar, has_matrix) = (a.scalar(), a.is_matrix() || b.is_matrix());
    let lanewise = a == b || a == b.lane() || a.lane() == b;
    match operator {
        Eq | Ne => a == b,
        Lt | Le | Gt | Ge => a == b && a.is_scalar(),
        Add | Sub if has_matrix => a == b,
        Mul if has_matrix => lanewise || (a.is_matrix() && b == Ty::vector(Scalar::F32, a.lanes())),
        Div if has_matrix => b == Ty::F32,
        // glam's answer for float vectors depends on the CPU.
        Rem if scalar == Scalar::F32 => a == Ty::F32 && b == Ty::F32,
        Add | Sub | Mul | Div | Rem => lanewise && scalar != Scalar::Bool,
        BitAnd | BitOr | BitXor if scalar == Scalar::Bool => a == b,
        BitAnd | BitOr | BitXor => a.is_integer() && (a == b || a.lane() == b),
        Shl | Shr => a.is_integer() && b.is_integer() && (b.is_scalar() || a.lanes() == b.lanes()),
    }
}

/// Fails with what the instruction takes.
pub(super) fn check_instruction(op: Primitive, operands: &[Ty]) -> Result<(), &'static str> {
    use Primitive::*;
    let first = operands.first().copied().unwrap_or(Ty::UNIT);
    let is_plain = first.is_scalar() || first.is_vector();
    let (is_float, is_bool) = (is_plain && first.is_float(), is_plain && first.scalar() == Scalar::Bool);
    let alike = |count: usize| operands.len() == count && operands.iter().all(|&ty| ty == first);
    let (holds, expected) = match op {
        Neg | Abs | Sign => {
            (alike(1) && is_plain && matches!(first.scalar(), Scalar::F32 | Scalar::I32), "one signed value")
        }
        Not => (alike(1) && is_plain && !is_float, "one integer or `bool` value"),
        Any | All => (alike(1) && is_bool, "one mask"),
        Min | Max | Lt | Le | Gt | Ge | Eq | Ne => {
            (alike(2) && is_plain && !is_bool, "two numbers or vectors of one type")
        }
        Clamp => (alike(3) && is_plain && !is_bool, "three numbers or vectors of one type"),
        IsNan | IsInf | Floor | Ceil | Trunc | RoundEven | Fract | Sqrt | InverseSqrt | Exp | Exp2 | Log | Log2
        | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Length | Normalize
        | Dpdx | Dpdy | Fwidth => (alike(1) && is_float, "one float or float vector"),
        Pow | Atan2 | Step | Distance | Dot | Reflect => {
            (alike(2) && is_float, "two floats or float vectors of one type")
        }
        SmoothStep => (alike(3) && is_float, "three floats or float vectors of one type"),
        Mix => {
            (is_float && (alike(3) || operands == [first, first, Ty::F32]), "two floats or float vectors, and a weight")
        }
        Cross => (alike(2) && first == Ty::vector(Scalar::F32, 3), "two `Vec3`s"),
        Refract => (is_float && operands == [first, first, Ty::F32], "two float vectors and an `f32`"),
        Transpose | Determinant | Inverse => (alike(1) && first.is_matrix(), "one matrix"),
        _ => (false, "`binary`, `cast`, `if_else` or `call` in place of `instruction`"),
    };
    if holds { Ok(()) } else { Err(expected) }
}

pub(super) fn vector_of(parts: &[Ty]) -> Option<Ty> {
    let scalar = parts.first()?.scalar();
    let lanes = |&part: &Ty| ((part.is_scalar() || part.is_vector()) && part.scalar() == scalar).then(|| part.lanes());
    let lanes = parts.iter().map(lanes).sum::<Option<u32>>().filter(|lanes| (2..=4).contains(lanes))?;
    Some(Ty::vector(scalar, lanes))
}
