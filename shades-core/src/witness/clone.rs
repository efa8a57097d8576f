//! Finds the impl behind `value.clone()`. Method lookup tries the answers in their order here.
//!
//! A type's description tells how it is cloned, so generic code needs no bound beyond Rust's own.

use super::by_name::callee;
use super::{Describe, ImplOf, Implementation, Known, Operator, Own, ShaderClone, Slot, Value, Writer, any, op};
use crate::graph::{Fact, Intrinsic, Type};
use core::any::type_name;

/// The `Clone` that a type's description lists. The linker knows how to clone what has none.
pub const fn listed_clone(described: &Type) -> Fact {
    let impls = match described {
        Type::Struct(record) => record.impls,
        Type::Enum(choice) => choice.impls,
        Type::Transient => return Fact::Intrinsic(Intrinsic::Duplicate),
        _ => return Fact::BuiltIn,
    };
    match impls.clone {
        Some(seen) => seen,
        None if impls.are_own() => Fact::UnlistedClone(impls),
        None => Fact::BuiltIn,
    }
}

pub const fn fieldwise(parts: &'static [Fact]) -> Fact {
    if parts.is_empty() { Fact::BuiltIn } else { Fact::Fieldwise(parts) }
}

impl<T: Value + ?Sized> Operator<op::ListedClone, T> for T {
    const FACT: Fact = T::SHADER_CLONE;
}

/// `T` with the bound that a usual `impl<T: Clone> Clone for Wrapper<T>` has, and the description of `Wrapper<T>` lacks.
pub struct AsIfClone<T: ?Sized>(Slot<T>);

impl<T: ?Sized> Clone for AsIfClone<T> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Describe + ?Sized> Value for AsIfClone<T> {
    type ShaderId = T::ShaderId;
    type ShaderAnswer = Slot<Self>;
    // Otherwise each description would lead to one more.
    type ShaderAsIfClone = Self;
    const SHADER_TYPE: &'static Type = T::SHADER_TYPE;
    const SHADER_CLONE: Fact = T::SHADER_CLONE;

    fn write_parts(&self, _: &mut impl Writer) {}

    fn sample_of_variant(_: usize) -> Option<Self> {
        None
    }
}

/// An impl that was found for [`AsIfClone`] of the `arguments` is theirs too, if they have `Clone` indeed.
pub const fn if_all_clone(found: Option<Fact>, arguments: &[Fact]) -> Option<Fact> {
    match arguments {
        [] => found,
        [Fact::UnlistedClone(_), ..] => None,
        [Fact::Fieldwise(parts), rest @ ..] => if_all_clone(if_all_clone(found, parts), rest),
        [_, rest @ ..] => if_all_clone(found, rest),
    }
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
pub trait ClonesTransient<T: ?Sized> {
    fn __cloned(&mut self) -> Duplicating<T> {
        any()
    }
}

impl<T: ?Sized> ClonesTransient<T> for Cloning<T> {}

/// [`Intrinsic::Duplicate`] with the name of the type, which tells a reference from its target.
pub struct Duplicating<T: ?Sized>(Slot<T>);

impl<T: ?Sized> Known for Duplicating<T> {
    const FACT: Fact = Fact::Given(&crate::library::by_name::duplicate, &Fact::TypeName(type_name::<T>));
}

impl<T: ?Sized> Implementation for Duplicating<T> {
    const OPERANDS: fn() -> &'static str = type_name::<(&T, &T)>;
}
