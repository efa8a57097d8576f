//! Runs, while linking, the small closures through which Rust evaluates constants and tells variants apart.

use super::{Code, Known, Named, Scalars, Slot, Value, VariantOf, any, for_tuples, slot};
use crate::graph::{ReadConstant, Samples, Type, last_segment};
use core::any::type_name;

/// Lets rustc infer `T` from an opaque type that is `'static` even if `T` is not.
pub trait StandsFor<T> {}

impl<T> StandsFor<T> for () {}

/// A graph is `'static`, so it cannot hold a function that returns a generic `T`.
pub const fn erased<T>(_: Slot<T>) -> Slot<impl StandsFor<T> + 'static> {
    slot::<()>()
}

pub struct Reader<K>(fn(Slot<K>, &mut Scalars) -> &'static Type);

pub const fn reader<K>(_: Slot<K>, read: fn(Slot<K>, &mut Scalars) -> &'static Type) -> Reader<K> {
    Reader(read)
}

impl<K> ReadConstant for Reader<K> {
    fn read(&self, scalars: &mut Scalars) -> &'static Type {
        self.0(slot(), scalars)
    }
}

pub fn write_constant<K: StandsFor<T>, T: Readable<Kind>, Kind>(
    _: Slot<K>,
    scalars: &mut Scalars,
    value: &T,
) -> &'static Type {
    value.read(scalars)
}

/// What a capitalised name can be: a value, or a constructor that takes the tuple `Kind`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shader type",
    label = "a shader cannot hold this",
    note = "if it is your own struct or enum, put `#[shader]` on it",
    note = "shaders also have `f32`, `i32`, `u32`, `usize`, `bool`, glam's 32-bit types, arrays, tuples and `Option`"
)]
pub trait Readable<Kind> {
    fn read(&self, scalars: &mut Scalars) -> &'static Type;
}

#[diagnostic::do_not_recommend]
impl<T: Value> Readable<Scalars> for T {
    fn read(&self, scalars: &mut Scalars) -> &'static Type {
        self.write_parts(scalars);
        T::SHADER_TYPE
    }
}

macro_rules! constructor {
    ($($position:tt $name:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<Item: Fn($($name),*) -> R, R: Value, $($name),*> Readable<($($name,)*)> for Item {
            fn read(&self, _: &mut Scalars) -> &'static Type {
                &const { Type::Function(&<Named<Slot<R>, Slot<R>, Item>>::FACT) }
            }
        }
    };
}
for_tuples!(constructor);

/// What a lower-case name stands for. Method lookup prefers the inherent `__write`, which only a value has.
pub struct Mentioned<T>(T);

pub fn mentioned<K: StandsFor<T>, T>(_: Slot<K>, item: T) -> Mentioned<T> {
    Mentioned(item)
}

impl<T: Value> Mentioned<T> {
    pub fn __write(self, scalars: &mut Scalars) -> &'static Type {
        Readable::read(&self.0, scalars)
    }
}

pub trait MentionedFunction: Sized {
    fn __write(self, _: &mut Scalars) -> &'static Type {
        any()
    }
}

impl<T> MentionedFunction for Mentioned<T> {}

/// What the name `None` stands for. Here too a value comes first, and then an `Option` of a closure or iterator.
pub struct Nothing<T>(T);

pub fn nothing<K: StandsFor<T>, T>(_: Slot<K>, none: T) -> Nothing<T> {
    Nothing(none)
}

impl<T: Value> Nothing<T> {
    pub fn __write(self, scalars: &mut Scalars) -> &'static Type {
        Readable::read(&self.0, scalars)
    }
}

/// Described as any `Option` of what only the linker holds.
pub type TransientOption = Option<Code>;

impl<T> MentionedFunction for Nothing<Option<T>> {
    fn __write(self, scalars: &mut Scalars) -> &'static Type {
        Readable::read(&TransientOption::None, scalars)
    }
}

/// Links `Some(..)`, in the same two steps. Both come before [`Constructor`](super::Constructor).
pub trait SomeValue: Sized {
    fn __link<F>(self, _: &F, _: Slot<()>, _: &Self) -> VariantOf<Self, 1> {
        any()
    }
}

impl<T: Value> SomeValue for Option<T> {}

pub trait SomeTransient {
    fn __link<F>(&self, _: &F, _: Slot<()>, _: &Self) -> VariantOf<TransientOption, 1> {
        any()
    }
}

impl<T> SomeTransient for Option<T> {}

/// Links `Ok(..)`, `Err(..)` and their kin in `ControlFlow`, and leaves it to `__constructing` to ask for a shader type.
pub trait ResultVariant: Sized {
    fn __link<F>(self, _: &F, _: Slot<()>, _: &Self) -> Named<Slot<Self>, Slot<Self>, F> {
        any()
    }
}

impl<T, E> ResultVariant for Result<T, E> {}
impl<B, C> ResultVariant for core::ops::ControlFlow<B, C> {}

impl<R, F> Slot<Named<Slot<R>, Slot<R>, F>> {
    pub fn __constructing<Described>(self, _: Described) -> Named<Described, Slot<R>, F> {
        any()
    }
}

/// `Describe::sample_of_variant` for a struct, which has this only if it is `Sized`.
#[doc(hidden)]
pub trait Sample: Sized {
    fn sample() -> Option<Self>;
}

pub struct Sampler<K>(fn(Slot<K>, usize) -> Option<bool>);

pub const fn sampler<K>(_: Slot<K>, test: fn(Slot<K>, usize) -> Option<bool>) -> Sampler<K> {
    Sampler(test)
}

/// The type of a pattern. Method lookup prefers the inherent methods, which only a value has.
pub struct Sampled<T>(Slot<T>);

pub fn sampled<K: StandsFor<T>, T>(_: Slot<K>) -> Sampled<T> {
    Sampled(slot())
}

/// A function that takes the tuple `Params`, and gives a `T`.
pub trait Makes<T, Params> {}

macro_rules! makes {
    ($($position:tt $name:ident)*) => { impl<Item: Fn($($name),*) -> T, T, $($name),*> Makes<T, ($($name,)*)> for Item {} };
}
for_tuples!(makes);

impl<T: Value> Sampled<T> {
    pub fn __sample(self, variant: usize) -> Option<T> {
        T::sample_of_variant(variant)
    }

    /// Whether `Item` is the constructor of a variant. There is no sample of one that holds a reference.
    pub fn __constructs<Item: Makes<T, Params>, Params>(self, _: Item, variant: usize) -> Option<bool> {
        let Type::Enum(choice) = T::SHADER_TYPE else { return None };
        Some(choice.variants[variant].name == last_segment(type_name::<Item>()))
    }
}

/// The same for an `Option`, `Result` or `ControlFlow` of a closure or iterator.
pub trait SampledTransient<T>: Sized {
    fn __sample(self, _: usize) -> Option<T> {
        None
    }

    fn __constructs<Item: Makes<T, Params>, Params>(self, _: Item, variant: usize) -> Option<bool> {
        match last_segment(type_name::<Item>()) {
            "Ok" | "Continue" => Some(variant == 0),
            "Some" | "Err" | "Break" => Some(variant == 1),
            _ => None,
        }
    }
}

impl<T> SampledTransient<T> for Sampled<T> {}

impl<K> Samples for Sampler<K> {
    fn matches(&self, variant: usize) -> Option<bool> {
        self.0(slot(), variant)
    }
}
