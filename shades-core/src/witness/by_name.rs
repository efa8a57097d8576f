//! The siblings of std's traits, for calls such as `a.add(b)` and `Ord::max(a, b)`.
//!
//! Each method has a module. Its `Method` and `Path` are implemented wherever std's trait is, so
//! that lookup finds them just where it finds that. A body imports those that it names. The impl that
//! never applies keeps std's trait out of the error where a user's method of that name is no shader.

#![allow(clippy::wrong_self_convention, clippy::should_implement_trait, reason = "these mirror std's methods")]

use super::{
    Cloning, DefaultOf, Given, ImplOf, Impossible, NameOf, Named, OfTrait, Several, ShaderCollect, ShaderFrom,
    ShaderInto, ShaderOperator, ShaderRemainder, Slot, any, op,
};

use crate::library::totals;

shades_macros::std_methods!();

/// Every type has these siblings. What it is converted to, or from, comes from the call.
macro_rules! conversions {
    ($($from:ident $from_path:ident $From:ident, $into:ident $into_method:ident $into_path:ident $Into:ident, <$($error:ident)?> $own:ty, $other:ty;)*) => {$(
        pub mod $from {
            use super::*;

            pub trait Path: Sized {
                fn $from_path<F: Fn(A) -> $own, A: ShaderFrom<op::$From, Self>, $($error)?>(self, _: &F, _: Slot<()>) -> Named<A::Answer, OfTrait, F> {
                    any()
                }
            }

            impl<T> Path for T {}
        }

        pub mod $into {
            use super::*;

            pub trait Method: Sized {
                fn $into_method<R: ShaderInto<op::$Into, Self>, $($error)?>(self, _: (), _: &$other) -> R::Answer {
                    any()
                }
            }

            impl<T> Method for T {}

            pub trait Path: Sized {
                fn $into_path<F: Fn(Self) -> $other, R: ShaderInto<op::$Into, Self>, $($error)?>(self, _: &F, _: Slot<()>) -> Named<R::Answer, OfTrait, F> {
                    any()
                }
            }

            impl<T> Path for T {}
        }
    )*};
}
conversions! {
    from from__is_not_a_shader_function From,
    into into__is_not_a_shader_method into__is_not_a_shader_function Into, <> Self, R;
    try_from try_from__is_not_a_shader_function TryFrom,
    try_into try_into__is_not_a_shader_method try_into__is_not_a_shader_function TryInto, <E> Result<Self, E>, Result<R, E>;
}

/// The library function `F`, which hands an `I` to `Impl` as an iterator. The graph of that does not know the type.
pub type Iterating<F, Impl, I> = Given<F, Several<(Impl, NameOf<I>)>>;

pub mod extend {
    use super::*;

    pub trait Method<A> {
        fn extend__is_not_a_shader_method<I>(
            &mut self,
            _: (I,),
            _: &(),
        ) -> Iterating<totals::extended, <Self as ShaderCollect<op::Extend, A>>::Answer, I>
        where
            I: IntoIterator<Item = A>,
            Self: ShaderCollect<op::Extend, A>,
        {
            any()
        }
    }

    impl<T: Extend<A> + ?Sized, A> Method<A> for T {}
    impl<T: ?Sized, A> Method<A> for T where Slot<T>: Impossible {}

    pub trait Path<A>: Sized {
        fn extend__is_not_a_shader_function<F, I>(
            self,
            _: &F,
            _: Slot<()>,
        ) -> Named<Iterating<totals::extended, Self::Answer, I>, OfTrait, F>
        where
            F: Fn(&mut Self, I),
            I: IntoIterator<Item = A>,
            Self: ShaderCollect<op::Extend, A>,
        {
            any()
        }
    }

    impl<T: Extend<A>, A> Path<A> for T {}
}

pub mod from_iter {
    use super::*;

    pub trait Path<A>: Sized {
        fn from_iter__is_not_a_shader_function<F, I>(
            self,
            _: &F,
            _: Slot<()>,
        ) -> Named<Iterating<totals::collected, Self::Answer, I>, OfTrait, F>
        where
            F: Fn(I) -> Self,
            I: IntoIterator<Item = A>,
            Self: ShaderCollect<op::FromIterator, A>,
        {
            any()
        }
    }

    impl<T: FromIterator<A>, A> Path<A> for T {}
}

/// For calls by path. As a method, each is the iterator's.
macro_rules! totals {
    ($($method:ident $path:ident $Trait:ident;)*) => {$(
        pub mod $method {
            use super::*;

            pub trait Path<A>: Sized {
                fn $path<F, I>(self, _: &F, _: Slot<()>) -> Named<Self::Answer, OfTrait, F>
                where
                    F: Fn(I) -> Self,
                    I: Iterator<Item = A>,
                    Self: ShaderCollect<op::$Trait, A>,
                {
                    any()
                }
            }

            impl<T: core::iter::$Trait<A>, A> Path<A> for T {}
        }
    )*};
}
totals! {
    sum sum__is_not_a_shader_function Sum;
    product product__is_not_a_shader_function Product;
}

pub mod default {
    use super::*;

    pub trait Path: Sized {
        fn default__is_not_a_shader_function<F: Fn() -> Self>(
            self,
            _: &F,
            _: Slot<()>,
        ) -> Named<DefaultOf<Self>, OfTrait, F> {
            any()
        }
    }

    impl<T: Default> Path for T {}
}

/// Implements every trait that must be imported. Where one is not, its method is found on [`Hidden`].
pub struct Gate;

pub struct Hidden;

/// Takes the place of the receiver in the lookup that does not count.
pub struct Skipped;

pub struct OutOfScope;

impl OutOfScope {
    pub fn __if<T>(&self, _: T) -> Skipped {
        Skipped
    }

    pub fn __unless<T>(&self, receiver: T) -> T {
        receiver
    }

    pub fn __pick<C>(&self, without: C, _: ()) -> C {
        without
    }
}

/// Whatever else a method of [`Gate`] returns.
pub trait InScope {
    fn __if<T>(&self, receiver: T) -> T {
        receiver
    }

    fn __unless<T>(&self, _: T) -> Skipped {
        Skipped
    }

    fn __pick<C>(&self, _: (), with: C) -> C {
        with
    }
}

impl<T> InScope for T {}

/// What each method does, given the impl `I` of its trait for `T`.
pub mod callee {
    use crate::graph::{Fact, Operator, Scalar, Type};
    use crate::library::{by_name as library, integer_limits};
    use crate::witness::{Implementation, Known, Library, Slot, Value};

    macro_rules! callees {
        ($($method:ident $(where T: $bound:ident)? = $fact:expr;)*) => {$(
            pub struct $method<I, T: ?Sized>(I, Slot<T>);

            impl<I: Implementation, T: ?Sized $(+ $bound)?> $method<I, T> {
                const UNCOERCED: Fact = $fact;
            }

            impl<I: Implementation, T: ?Sized $(+ $bound)?> Known for $method<I, T> {
                // An instruction finds the numbers behind its operands by itself.
                const FACT: Fact = match Self::UNCOERCED {
                    Fact::Primitive(_) => Self::UNCOERCED,
                    _ => Fact::Coercing(&Self::UNCOERCED, I::OPERANDS),
                };
            }
        )*};
    }

    /// A hand-written impl is its own callee.
    const fn unless_written(implementation: Fact, built_in: Fact) -> Fact {
        match implementation {
            Fact::BuiltIn => built_in,
            Fact::Methods([Some(first), ..]) => *first,
            _ => implementation,
        }
    }

    macro_rules! operators {
        ($($method:ident $assigning:ident)* ; $($other:ident)*) => {
            callees! {
                $($method = unless_written(I::FACT, library::$method);
                  $assigning = match I::FACT {
                      Fact::Function(_) => I::FACT,
                      _ => Fact::Given(&library::assign, &$method::<I, T>::UNCOERCED),
                  };)*
                $($other = unless_written(I::FACT, library::$other);)*
            }
        };
    }
    operators!(
        add add_assign sub sub_assign mul mul_assign div div_assign rem rem_assign bitand bitand_assign
        bitor bitor_assign bitxor bitxor_assign shl shl_assign shr shr_assign;
        neg not index index_mut deref deref_mut
    );

    /// The `PartialOrd` in an impl of `op::Limits`.
    struct Partial<I>(I);

    impl<I: Known> Known for Partial<I> {
        const FACT: Fact = if let Fact::Several([_, partial]) = I::FACT { *partial } else { Fact::BuiltIn };
    }

    impl<I: Known> Implementation for Partial<I> {}

    macro_rules! limits {
        ($($method:ident $position:literal)*) => {
            callees! {$(
                $method where T: Value = match (I::FACT, T::SHADER_TYPE) {
                    (Fact::Several([Fact::Methods(ord @ [_, _, _, _]), _]), _) if let Some(written) = ord[$position] => written,
                    (_, Type::Scalar(Scalar::I32 | Scalar::U32)) => <Library<integer_limits::$method, T, ()>>::FACT,
                    _ => Fact::Given(&library::$method, &lt::<Partial<I>, T>::UNCOERCED),
                };
            )*}
        };
    }
    limits!(max 1 min 2 clamp 3);

    callees! {
        clone = I::FACT;
        clone_from = Fact::Given(&library::clone_from, &I::FACT);
        as_ref = unless_written(I::FACT, library::deref);
        as_mut = unless_written(I::FACT, library::deref_mut);
        eq = Fact::Compare(Operator::Eq, &I::FACT);
        ne = Fact::Compare(Operator::Ne, &I::FACT);
        lt = Fact::Compare(Operator::Lt, &I::FACT);
        le = Fact::Compare(Operator::Le, &I::FACT);
        gt = Fact::Compare(Operator::Gt, &I::FACT);
        ge = Fact::Compare(Operator::Ge, &I::FACT);
        cmp where T: Value = match (I::FACT, T::SHADER_TYPE) {
            (Fact::Methods([Some(written), ..]), _) => *written,
            (_, Type::Scalar(_)) => crate::library::comparisons::cmp,
            _ => Fact::Given(&library::cmp, &lt::<I, T>::UNCOERCED),
        };
        partial_cmp where T: Value = match (I::FACT, T::SHADER_TYPE) {
            (Fact::Methods([Some(written), ..]), _) => *written,
            (_, Type::Scalar(_)) => crate::library::comparisons::partial_cmp,
            _ => Fact::Given(&library::partial_cmp, &le::<I, T>::UNCOERCED),
        };
    }
}
