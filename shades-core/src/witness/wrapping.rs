//! `core::num::Wrapping`. The GPU's integers wrap anyway.

use super::operator::operators;
use super::{Operator, Value, op};
use crate::graph::Fact;
use crate::library::{by_name, wrapping};
use core::num::Wrapping;

/// `op=` needs no function of its own: the linker stores the result of `op`.
macro_rules! lifted {
    ($($lift:ident: $($method:ident($($op:ident)*))*;)*) => {
        operators! {$($($(
            [T: Value, Rhs] $op<Rhs> for Wrapping<T> =
                Fact::Library(&(Fact::Given(&wrapping::$lift, &by_name::$method), <()>::TYPE, Self::TYPE));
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
    [T] Clone<()> for Wrapping<T> = Fact::BuiltIn;
}
