//! What the check for a plain method that hides a shader trait's needs at compile time.

use super::{Flag, Slot};

/// Stands in for the macro that lists the methods of a shader trait.
#[doc(hidden)]
#[macro_export]
macro_rules! __no_methods {
    ($check:ident $(rare)?) => {};
}
pub use __no_methods as no_methods;

/// Likewise, where the trait is taken for one of glam or std unless it is a shader trait.
#[doc(hidden)]
#[macro_export]
macro_rules! __lent_methods {
    ($link:ident) => {
        $link! { @lent }
    };
}
pub use __lent_methods as lent_methods;

/// Looks names up on the type that `__probe::Owner` stands for, from a module, where none of the user's traits is
/// in scope to make them ambiguous. An inherent function or marker takes precedence over a constant of `Absent`.
#[doc(hidden)]
#[macro_export]
macro_rules! __probe_module {
    (std $($methods:tt)*) => {
        $crate::__probe_module! { { use $crate::__private::by_name::Absent as _; } $($methods)* }
    };
    (own $($name:ident $marker:ident)*) => {
        $crate::__probe_module! {
            {
                trait Absent { $(const $name: $crate::__private::Slot<Self> = $crate::__private::slot(); const $marker: u8 = 0;)* }
                impl<T: ?::core::marker::Sized> Absent for T {}
            }
            $($name $marker)*
        }
    };
    ({ $($absent:tt)* } $($name:ident $marker:ident)*) => {
        #[no_implicit_prelude]
        mod __probe {
            use $crate::__private::{Own, Probed, Seen, Suspect, Unseen as _, not_hidden};
            $($absent)*
            pub(super) struct Owner;
            type Type = <Owner as Probed>::Type;
            fn probe() {
                $(not_hidden(<Suspect<Type, { <Seen<Own, Type, ()>>::IS_OWN && ::core::mem::size_of_val(&<Type>::$marker) != 0 }>>::$name);)*
            }
        }
    };
}
pub use __probe_module as probe_module;

/// Carries a type into a module that cannot name it.
pub trait Probed {
    type Type: ?Sized;
}

/// `T` if it is a suspect, and otherwise a type without methods.
pub type Suspect<T, const IS_SUSPECT: bool> = <(Slot<T>, Flag<IS_SUSPECT>) as Probed>::Type;

impl<T: ?Sized> Probed for (Slot<T>, Flag<true>) {
    type Type = T;
}

impl<T: ?Sized> Probed for (Slot<T>, Flag<false>) {
    type Type = ();
}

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
impl<T: ?Sized> NotHidden<T> for Slot<T> {}

pub fn not_hidden<T: ?Sized, Found: NotHidden<T>>(_: Found) {}
