//! What the check for a plain method that hides a shader trait's needs at compile time.

/// Stands in for the macro that lists the methods of a shader trait.
#[doc(hidden)]
#[macro_export]
macro_rules! __no_methods {
    ($check:ident) => {};
}
pub use __no_methods as no_methods;

/// Holds for `()`, the marker of an inherent shader function. Without one, a path must find the trait's function.
#[diagnostic::on_unimplemented(
    message = "a function of this type hides the trait's, but shaders cannot see it",
    label = "`{Found}` comes first",
    note = "put `#[shader]` on its `impl`, or rename it"
)]
pub trait NotHidden<Found, OfTrait>: Sized {
    fn check(_: Found, _: OfTrait, _marker: Self) {}
}

#[diagnostic::do_not_recommend]
impl<Found, OfTrait> NotHidden<Found, OfTrait> for () {}

#[diagnostic::do_not_recommend]
impl<Found: Same<OfTrait>, OfTrait> NotHidden<Found, OfTrait> for u8 {}

pub trait Same<T> {}

impl<T> Same<T> for T {}
