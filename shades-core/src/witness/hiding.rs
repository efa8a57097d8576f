//! What the check for a plain method that hides a shader trait's needs at compile time.

/// Stands in for the macro that lists the methods of a shader trait.
#[doc(hidden)]
#[macro_export]
macro_rules! __no_methods {
    ($check:ident) => {};
}
pub use __no_methods as no_methods;

/// Holds for every type, except where the check denies it in order to see past `#[shader]` impls.
pub trait Shader {
    type Visible;
}

impl<T: ?Sized> Shader for T {
    type Visible = ();
}

/// Holds for what a name leads to if the type `T` has no function of that name.
#[diagnostic::on_unimplemented(
    message = "a function of this type hides the trait's, but shaders cannot see it",
    label = "`{Self}` comes first",
    note = "put `#[shader]` on its `impl`, or rename it"
)]
pub trait NotHidden<T: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> NotHidden<T> for super::Slot<T> {}

pub fn not_hidden<T: ?Sized, Found: NotHidden<T>>(_: Found) {}
