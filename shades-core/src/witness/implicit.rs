//! Finds the user's impls that Rust calls unasked, under the bounds that hold in a body. No question here can fail.
//!
//! Method lookup tries what takes `self`, then what takes `&self`, and last what takes `&mut self`.

use super::{Flag, ImplOf, Known, Library, NameOf, Operator, Slot, Value, any, op};
use crate::graph::{self, Fact, Implicit};

pub trait ImplicitOp {
    const TRAIT: Implicit;
}

/// A trait whose subtrait Rust may go through in its place. The impl of that can have bounds of its own.
pub trait HasSubtrait {
    type Subtrait;
}

macro_rules! ops {
    ($($implicit:ident)*; $($base:ident: $subtrait:ident)*) => {
        $(impl ImplicitOp for op::$implicit { const TRAIT: Implicit = Implicit::$implicit; })*
        $(impl HasSubtrait for op::$base { type Subtrait = op::$subtrait; })*
    };
}
ops!(Clone Deref Iterator IntoIterator; Deref: DerefMut Index: IndexMut Iterator: DoubleEndedIterator);

/// The impl of a trait together with that of its subtrait.
pub struct Joined<Op, L: ?Sized, R: ?Sized>(Op, Slot<L>, Slot<R>);

impl<Op: HasSubtrait, L: Operator<Op, R> + Operator<Op::Subtrait, R> + ?Sized, R: ?Sized> Joined<Op, L, R> {
    const BASE: Fact = <L as Operator<Op, R>>::FACT;
    const SUBTRAIT: Option<Fact> = Some(<L as Operator<Op::Subtrait, R>>::FACT);
    const READ: Option<Fact> = if let Fact::Methods([read, ..]) = Self::BASE { *read } else { None };
}

impl<Op: HasSubtrait, L: Operator<Op, R> + Operator<Op::Subtrait, R> + ?Sized, R: ?Sized> Known for Joined<Op, L, R> {
    const FACT: Fact = match Self::BASE {
        Fact::Methods(_) => Fact::Methods(&[Self::READ, Self::SUBTRAIT]),
        Fact::ByName(_) => Fact::ByName(&(&[], &[Some(Self::BASE), Self::SUBTRAIT])),
        built_in => built_in,
    };
}

impl<Op: HasSubtrait, L: Operator<Op::Subtrait, R> + ?Sized, R: ?Sized> ImplOf<Op, L, R> {
    pub fn __with_subtrait(self) -> Joined<Op, L, R> {
        any()
    }
}

/// `Impl` is that of `Op` for `T`.
pub struct Found<Op, T: ?Sized, Impl = ImplOf<Op, T, ()>, const HAS_SUBTRAIT: bool = false>(Op, Slot<T>, Impl);

impl<Op: ImplicitOp, T: Value + ?Sized, Impl: Known, const HAS_SUBTRAIT: bool> Known
    for Found<Op, T, Impl, HAS_SUBTRAIT>
{
    const FACT: Fact = Fact::Found(&graph::Found {
        name: core::any::type_name::<T>,
        ty: T::SHADER_TYPE,
        of: Op::TRAIT,
        has_subtrait: HAS_SUBTRAIT,
        implementation: Impl::FACT,
    });
}

impl<Op: HasSubtrait, T: Operator<Op::Subtrait, ()> + ?Sized> Found<Op, T> {
    pub fn __with_subtrait(self) -> Found<Op, T, Joined<Op, T, ()>, true> {
        any()
    }
}

pub trait WithoutSubtrait: Sized {
    fn __with_subtrait(self) -> Self {
        self
    }
}

impl<T> WithoutSubtrait for T {}

/// `__iterable` asks about a value that is iterated, and `__made` about one that a body makes or is given.
pub trait Iterates<T>: Sized {
    fn __iterable(self) -> Found<op::Iterator, T> {
        any()
    }

    fn __made(self) -> Found<op::Iterator, T> {
        any()
    }
}

impl<T: Operator<op::Iterator, ()> + Value> Iterates<T> for Slot<T> {}

pub trait IntoIterates<T> {
    fn __iterable(&self) -> Found<op::IntoIterator, T> {
        any()
    }
}

impl<T: Operator<op::IntoIterator, ()> + Value> IntoIterates<T> for Slot<T> {}

pub trait Dereferences<T: ?Sized> {
    fn __made(&self) -> Found<op::Deref, T> {
        any()
    }
}

impl<T: Operator<op::Deref, ()> + Value + ?Sized> Dereferences<T> for Slot<T> {}

impl<T: Operator<op::Clone, ()> + Value> Slot<T> {
    pub fn __clone_of_made(self) -> Found<op::Clone, T> {
        any()
    }
}

pub trait NothingImplicit<T: ?Sized> {
    fn __iterable(&mut self) -> NameOf<T> {
        any()
    }

    fn __made(&mut self) -> Flag<false> {
        Flag
    }

    fn __clone_of_made(&mut self) -> Flag<false> {
        Flag
    }
}

impl<T: ?Sized> NothingImplicit<T> for Slot<T> {}

/// Only the library's methods iterate an operand. To ask about another's could steer the type of a literal.
impl<F, This: ?Sized, Output> Library<F, This, Output> {
    pub fn __operand<T: ?Sized>(&self, _: &T) -> Slot<T> {
        any()
    }
}

pub trait OtherCallee {
    fn __operand<T: ?Sized>(&self, _: &T) -> Slot<()> {
        any()
    }
}

impl<T> OtherCallee for T {}
