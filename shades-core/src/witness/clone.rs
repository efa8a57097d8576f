//! Finds the impl behind `value.clone()`. Method lookup tries the answers in their order here.

use super::by_name::callee;
use super::{Callable, ImplOf, Known, Operator, ShaderClone, Slot, any, op};
use crate::graph::{Fact, Intrinsic};

/// What the sibling of `Clone::clone` gives.
pub struct Cloning<T: ?Sized>(Slot<T>);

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

/// Generic and opaque iterators have no impl to see, but the linker knows what they are.
pub trait ClonesIterator {
    fn __cloned(&self) -> Duplicate {
        Duplicate
    }
}

impl<I: IntoIterator> ClonesIterator for Cloning<I> {}

/// Likewise for closures and functions.
pub trait ClonesFunction<Params> {
    fn __cloned(&self) -> Duplicate {
        Duplicate
    }
}

impl<F, Params> ClonesFunction<Params> for Cloning<F> where Slot<F>: Callable<Params> {}

pub struct Duplicate;

impl Known for Duplicate {
    const FACT: Fact = Fact::Intrinsic(Intrinsic::Duplicate);
}

/// Words the refusal.
pub trait ClonesOther {
    type Cloned: ?Sized;

    fn __cloned(&mut self) -> <Self::Cloned as ShaderClone<op::Clone, ()>>::Answer
    where
        Self::Cloned: ShaderClone<op::Clone, ()>,
    {
        any()
    }
}

impl<T: ?Sized> ClonesOther for Cloning<T> {
    type Cloned = T;
}
