//! Every operator trait.

use core::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign, Index, IndexMut,
    Mul, MulAssign, Neg, Not, Rem, RemAssign, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign,
};
use gpu::prelude::*;

/// A number modulo 251, so that no operator gives what that of `u32` would.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Residue(pub u32);

macro_rules! binary {
    ($($name:ident $method:ident $assigning:ident $assign:ident $operator:tt,)*) => {$(
        #[shader]
        impl $name for Residue {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(((self.0 + 251) $operator (other.0 % 16 + 1)) % 251)
            }
        }

        #[shader]
        impl $assigning<u32> for Residue {
            fn $assign(&mut self, other: u32) {
                *self = *self $operator Self(other);
            }
        }
    )*};
}

binary! {
    Add add AddAssign add_assign +,
    Sub sub SubAssign sub_assign -,
    Mul mul MulAssign mul_assign *,
    Div div DivAssign div_assign /,
    Rem rem RemAssign rem_assign %,
    BitAnd bitand BitAndAssign bitand_assign &,
    BitOr bitor BitOrAssign bitor_assign |,
    BitXor bitxor BitXorAssign bitxor_assign ^,
    Shl shl ShlAssign shl_assign <<,
    Shr shr ShrAssign shr_assign >>,
}

#[shader]
impl Neg for Residue {
    type Output = Self;

    fn neg(self) -> Self {
        Self((251 - self.0) % 251)
    }
}

#[shader]
impl Not for Residue {
    type Output = Self;

    fn not(self) -> Self {
        Self(250 - self.0)
    }
}

#[shader]
impl Mul<Residue> for u32 {
    type Output = Residue;

    fn mul(self, other: Residue) -> Residue {
        Residue(self % 251) * other
    }
}

/// Four values in a circle.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Wheel<T>(pub [T; 4]);

#[shader]
impl<T> Index<Residue> for Wheel<T> {
    type Output = T;

    fn index(&self, index: Residue) -> &T {
        &self.0[index.0 as usize % 4]
    }
}

#[shader]
impl<T> IndexMut<Residue> for Wheel<T> {
    fn index_mut(&mut self, index: Residue) -> &mut T {
        &mut self.0[index.0 as usize % 4]
    }
}

/// Changes one of `cells` through the operators of whatever they are.
#[shader]
pub fn stirred<C, T>(mut cells: C, at: Residue) -> T
where
    C: IndexMut<Residue, Output = T>,
    T: Copy + Add<Output = T> + Neg<Output = T> + MulAssign<u32>,
{
    cells[at] *= 3;
    cells[at] + -cells[!at]
}

/// Uses operators on this crate's types.
#[shader]
#[must_use]
pub fn scrambled(first: Residue, second: Residue) -> Residue {
    let mut wheel = Wheel([first + second, first / second, !first ^ second, 3 * -second]);
    wheel[second] <<= first.0;
    wheel[first] - stirred(wheel, second)
}
