//! What the copy of a body asks about operators and conversions, and the words for a refusal.
//!
//! Each question is a trait whose associated type is the answer. It has a second impl that never
//! applies. With one impl, rustc would report whichever of our bounds failed deep inside it, and
//! again where the answer is read. With two it finds that neither fits, reports the question in our
//! words, and leaves the answer open. It decides as soon as it knows `Self`, so that is the type it learns last.

use super::{ImplOf, Implementation, Known, Operator, Slot, any, op};

/// Implemented for no type.
pub trait Impossible {}

macro_rules! questions {
    ($($(#[$refusal:meta])* $name:ident: $left:ident, $right:ident;)*) => {$(
        $(#[$refusal])*
        pub trait $name<Op, Other: ?Sized> {
            type Answer: Implementation;

            fn ask(_: Op, _: &Other, _: &Self) -> Self::Answer {
                any()
            }
        }

        #[diagnostic::do_not_recommend]
        impl<Op, This: ?Sized, Other: ?Sized> $name<Op, Other> for This
        where
            $left: Operator<Op, $right>,
        {
            type Answer = ImplOf<Op, $left, $right>;
        }

        #[diagnostic::do_not_recommend]
        impl<Op, This: ?Sized, Other: ?Sized> $name<Op, Other> for This
        where
            Slot<This>: Impossible,
        {
            type Answer = Slot<()>;
        }
    )*};
}

questions! {
    #[diagnostic::on_unimplemented(
        message = "a shader cannot use this operator on `{Self}`",
        label = "shaders cannot see the `impl` behind this",
        note = "put `#[shader]` on the `impl`; a `#[derive(..)]` must come below `#[shader]`, not above it"
    )]
    ShaderOperator: This, Other;

    #[diagnostic::on_unimplemented(
        message = "a shader cannot compute `{Self} % {Other}`",
        label = "shaders cannot see the `impl` behind this",
        note = "on `Vec4` and `Vec3A`, glam's `%` differs between CPUs; use `rem_euclid`, or `a - b * (a / b).trunc()`",
        note = "for a type of your own, put `#[shader]` on the `impl`"
    )]
    ShaderRemainder: This, Other;

    #[diagnostic::on_unimplemented(
        message = "a shader cannot clone `{Self}`",
        label = "shaders cannot see the `impl` behind this",
        note = "put `#[shader]` on the `impl`; a `#[derive(..)]` must come below `#[shader]`, not above it"
    )]
    ShaderClone: This, Other;

    #[diagnostic::on_unimplemented(
        message = "a shader cannot collect `{Other}` into `{Self}`",
        label = "shaders cannot see the `impl` behind this",
        note = "for a type of your own, put `#[shader]` on the `impl`; to fill an array, use `array::from_fn`"
    )]
    ShaderCollect: This, Other;

    #[diagnostic::on_unimplemented(
        message = "a shader cannot convert `{Other}` into `{Self}`",
        label = "shaders cannot see the `impl` behind this",
        note = "put `#[shader]` on the `impl From`"
    )]
    ShaderInto: Other, This;

    #[diagnostic::on_unimplemented(
        message = "a shader cannot convert `{Self}` into `{Other}`",
        label = "shaders cannot see the `impl` behind this",
        note = "put `#[shader]` on the `impl From`"
    )]
    ShaderFrom: Other, This;
}

/// Asked of the result of a library function that is given the impl `I`.
#[diagnostic::on_unimplemented(
    message = "this needs an `impl` that shaders cannot see",
    label = "it compares, sums, collects or makes a default through that",
    note = "if the type is yours, put `#[shader]` on it and on the `impl`; a `#[derive(..)]` must come below `#[shader]`, not above it",
    note = "a shader cannot make the default of what holds a closure or iterator, unless for `mem::take` of an `Option`; use `mem::replace`"
)]
pub trait ShaderImpl<I> {
    type Answer: Known;
}

#[diagnostic::do_not_recommend]
impl<R, I: Known> ShaderImpl<I> for R {
    type Answer = I;
}

#[diagnostic::do_not_recommend]
impl<R, I> ShaderImpl<I> for R
where
    Slot<R>: Impossible,
{
    type Answer = Slot<()>;
}

/// Method lookup goes through `Deref` just as indexing does.
pub trait Indexed<I> {
    fn __index(&self, _: &I) -> <Self as ShaderOperator<op::Index, I>>::Answer
    where
        Self: ShaderOperator<op::Index, I>,
    {
        any()
    }
}

impl<T: core::ops::Index<I> + ?Sized, I> Indexed<I> for T {}
