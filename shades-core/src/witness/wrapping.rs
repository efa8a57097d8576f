//! `core::num::Wrapping`. The GPU's integers wrap anyway.

use super::operator::operators;
use super::{Numeric, Operator, Value, op};
use crate::graph::Fact;
use crate::library::{by_name, wrapping};
use core::num::Wrapping;

/// What std has on the right of an operator. With one of the user's types, the impl is the user's.
pub trait Operand {}

impl<T: Numeric> Operand for T {}
impl<T> Operand for Wrapping<T> {}
impl<T> Operand for &Wrapping<T> {}

/// `op=` needs no function of its own: the linker stores the result of `op`.
macro_rules! lifted {
    ($($lift:ident: $($method:ident($($op:ident)*))*;)*) => {
        operators! {$($($(
            [T: Value, Rhs: Operand] $op<Rhs> for Wrapping<T> =
                Fact::Library(&(Fact::Given(&wrapping::$lift, &by_name::$method), <()>::SHADER_TYPE, Self::SHADER_TYPE));
            [T: Value, Rhs: Operand] $op<Rhs> for &Wrapping<T> = <Wrapping<T> as Operator<op::$op, Rhs>>::FACT;
        )*)*)*}
    };
}
lifted! {
    binary: add(Add AddAssign) sub(Sub SubAssign) mul(Mul MulAssign) div(Div DivAssign) rem(Rem RemAssign)
        bitand(BitAnd BitAndAssign) bitor(BitOr BitOrAssign) bitxor(BitXor BitXorAssign)
        shl(Shl ShlAssign) shr(Shr ShrAssign);
    unary: neg(Neg) not(Not);
}

operators! {
    [T: Value + Operator<op::Sum, T>, Item: Operand] Sum<Item> for Wrapping<T> =
        Fact::Library(&(Fact::Given(&wrapping::total, &T::FACT), <()>::SHADER_TYPE, Self::SHADER_TYPE));
    [T: Value + Operator<op::Product, T>, Item: Operand] Product<Item> for Wrapping<T> =
        Fact::Library(&(Fact::Given(&wrapping::total, &T::FACT), <()>::SHADER_TYPE, Self::SHADER_TYPE));
}
