//! Finds the impl behind `value.clone()`. Method lookup tries the answers in their order here.
//!
//! A type's description tells how it is cloned, so generic code needs no bound beyond Rust's own.

use super::by_name::callee;
use super::{Describe, ImplOf, Known, Operator, Own, ShaderClone, Slot, Value, any, op};
use crate::graph::{Fact, Intrinsic, Type};

/// The `Clone` that a type's description lists. The linker knows how to clone what has none.
pub const fn listed_clone(described: &Type) -> Fact {
    let impls = match described {
        Type::Struct(record) => record.impls,
        Type::Enum(choice) => choice.impls,
        _ => return Fact::BuiltIn,
    };
    match impls.clone {
        Some(seen) => seen,
        None if impls.may_hide_clone => Fact::UnlistedClone(impls.name),
        None => Fact::BuiltIn,
    }
}

pub const fn fieldwise(parts: &'static [Fact]) -> Fact {
    if parts.is_empty() { Fact::BuiltIn } else { Fact::Fieldwise(parts) }
}

impl<T: Value + ?Sized> Operator<op::ListedClone, T> for T {
    const FACT: Fact = T::SHADER_CLONE;
}

/// What the sibling of `Clone::clone` gives.
pub struct Cloning<T: ?Sized>(Slot<T>);

/// One of the user's types. Its impl may have bounds that hold only here.
impl<T: Operator<op::Clone, ()>> Cloning<T> {
    pub fn __cloned(self) -> callee::clone<ImplOf<op::Clone, T, ()>, T> {
        any()
    }
}

/// What the sibling of a user's own `clone` gives is the answer already.
pub trait ClonesItself: Sized {
    fn __cloned(self) -> Self {
        self
    }
}

impl<T: Known> ClonesItself for T {}

/// Words the refusal for the user's other types.
pub trait ClonesUnseen: Sized {
    type Cloned: ?Sized;

    fn __cloned(self) -> <Self::Cloned as ShaderClone<op::Clone, ()>>::Answer
    where
        Self::Cloned: ShaderClone<op::Clone, ()>,
    {
        any()
    }
}

impl<T: Describe<Precision = Own> + ?Sized> ClonesUnseen for Cloning<T> {
    type Cloned = T;
}

pub trait ClonesValue<T: ?Sized> {
    fn __cloned(&self) -> callee::clone<ImplOf<op::ListedClone, T, T>, T> {
        any()
    }
}

impl<T: Value + ?Sized> ClonesValue<T> for Cloning<T> {}

/// Closures, iterators and what holds them have no description, but the linker knows what they are.
pub trait ClonesTransient {
    fn __cloned(&mut self) -> Duplicate {
        Duplicate
    }
}

impl<T: ?Sized> ClonesTransient for Cloning<T> {}

pub struct Duplicate;

impl Known for Duplicate {
    const FACT: Fact = Fact::Intrinsic(Intrinsic::Duplicate);
}
