//! Finds the graph behind a call.

use super::{Describe, Flag, Known, Slot, Value, any};
use crate::graph::{Exact, Fact, Function, Intrinsic};
use core::any::{TypeId, type_name};
use core::ops::{Deref, DerefMut};

/// The hidden struct that shares the name of a function without generics.
pub trait Twin: Sized {
    const HOME: Home;
    /// In the graph itself, `module_path!` would make rustc check that again whenever it moves.
    const MODULE: &'static str;
    const CALLEE: Fact = Fact::Function(Self::graph);

    fn graph() -> &'static Function;

    fn line() -> u32 {
        Self::HOME.line
    }

    fn __link<F>(&self, _: &F, _: Slot<()>, _: impl Sized) -> Exactly<GraphOf<Self>, GraphOf<Self>, F> {
        any()
    }
}

/// Stands for a function whose name a type or module has taken, so that no import leads to its twin.
pub struct Key<const HASH: u64>;

/// A key has one impl, from which rustc infers the twin.
pub trait LeadsTo<Twin> {}

pub fn keyed<const HASH: u64, Twin>() -> Twin
where
    Key<HASH>: LeadsTo<Twin>,
{
    any()
}

/// Which function a twin's is, and the line of its name.
pub struct Home {
    id: TypeId,
    line: u32,
}

pub const fn home<F: 'static>(_: &F, line: u32) -> Home {
    Home { id: TypeId::of::<F>(), line }
}

/// Stands for a function without generics.
pub trait Item {
    const ID: TypeId;
}

pub const fn item_id<F: 'static>(_: &F) -> TypeId {
    TypeId::of::<F>()
}

/// As [`Named`], for an [`Item`].
pub struct Exactly<C, I, F>(C, I, F);

impl<C: Known, I: Item, F: 'static> Known for Exactly<C, I, F> {
    const FACT: Fact =
        Fact::Exact(&Exact { callee: C::FACT, expected: I::ID, called: TypeId::of::<F>(), path: type_name::<F> });
}

pub struct GraphOf<T>(T);

impl<T: Twin> Item for GraphOf<T> {
    const ID: TypeId = T::HOME.id;
}

impl<T: Twin> Known for GraphOf<T> {
    const FACT: Fact = T::CALLEE;
}

/// A callee `C` that was found by name. It stands for the item `P`, and Rust calls `F`.
pub struct Named<C, P, F>(C, P, F);

impl<C: Known, P: ItemPath, F> Known for Named<C, P, F> {
    const FACT: Fact = Fact::Named(&crate::graph::Named { callee: C::FACT, expected: P::PATH, called: type_name::<F> });
}

impl<C, P, F> Named<C, P, F> {
    pub fn __callee(self) -> C {
        self.0
    }
}

pub fn of_trait<C, F>(_: C) -> Named<C, OfTrait, F> {
    any()
}

pub fn named<C, Twin, F>(_: C) -> Named<C, Slot<Twin>, F> {
    any()
}

pub trait ItemPath {
    const PATH: fn() -> &'static str;
}

/// A twin has its function's path, with a suffix if it has a [`Key`], and a constructor's starts with its type's.
impl<Twin> ItemPath for Slot<Twin> {
    const PATH: fn() -> &'static str = || type_name::<Twin>().trim_end_matches("__twin");
}

/// Any trait's function. Only an inherent one can take its name, and the path of that does not start with `<`.
pub struct OfTrait;

impl ItemPath for OfTrait {
    const PATH: fn() -> &'static str = || "";
}

/// What the sibling of a constant is given in place of a function. It is a trait's, so that it passes for either kind.
pub fn giving<T>(_: &T) -> impl Fn() -> T + use<T> {
    trait Given: Sized {
        fn constant() -> Self {
            any()
        }
    }
    impl<T> Given for T {}
    T::constant
}

/// Describes a parameter that need not be a shader type.
pub const fn by_its_name<T: ?Sized>() -> crate::graph::Type {
    crate::graph::Type::Named(type_name::<T>)
}

/// The path of a function, without its generic arguments.
pub fn generic_path<F>(_: &F) -> &'static str {
    let path = type_name::<F>();
    path.split_once('<').map_or(path, |(path, _)| path)
}

/// Stands in for the twin of a function that has none.
pub struct NoTwin {}

/// Implemented for no function. It words the error where a function has no twin or sibling.
#[diagnostic::on_unimplemented(
    message = "this function cannot be called from a shader",
    label = "not a shader function",
    note = "if it is yours, put `#[shader]` on it, or on its `impl` or trait; if it is std's or glam's, it runs only on the CPU",
    note = "`#[shader]` cannot see one that a macro writes inside an `impl`; let the macro write the whole `impl`",
    note = "a `use` that renames one of theirs needs `#[shader]` too"
)]
pub trait ShaderFunction {
    type Twin;
}

impl NoTwin {
    pub fn __generic<F: ShaderFunction>(self, _: &F) -> F::Twin {
        any()
    }

    /// A lower-case name without a twin may still be a constant.
    pub fn __link<F>(&self, _: &F, _: Slot<()>, _: impl Sized) -> Flag<false>
    where
        Slot<F>: ShaderFunction,
    {
        Flag
    }
}

#[diagnostic::do_not_recommend]
impl<T: Describe> ShaderFunction for Slot<T> {
    type Twin = NoTwin;
}

/// Likewise for a method.
#[diagnostic::on_unimplemented(
    message = "this method cannot be called from a shader",
    label = "not a shader method",
    note = "if it is yours, put `#[shader]` on its `impl` or trait; if it is std's or glam's, it runs only on the CPU",
    note = "`#[shader]` cannot see one that a macro writes inside an `impl`; let the macro write the whole `impl`"
)]
pub trait ShaderMethod {
    type Sibling;
}

/// The callee `C` of an `unsafe fn`. That is no `Fn`, but shows its generic arguments as it turns into the `Pointer`.
pub struct Unsafe<C, Pointer>(C, Pointer);

pub fn with_pointer<C, Pointer>(_: C) -> Unsafe<C, Pointer> {
    any()
}

impl<C, Pointer> Unsafe<C, Pointer> {
    pub fn __of_item(self, _: Pointer) -> C {
        self.0
    }
}

/// Any other callee needs nothing more.
pub trait Safe: Sized {
    fn __of_item(self, _: impl Sized) -> Self {
        self
    }
}

impl<C> Safe for C {}

/// Links a tuple struct or variant. It takes `&mut self` so that a twin's own method comes first.
pub trait Constructor: Sized {
    fn __link<F>(&mut self, _: &F, _: Slot<()>, _: &Self) -> impl Known
    where
        Self: Value,
    {
        any::<Named<Slot<Self>, Slot<Self>, F>>()
    }
}

impl<T> Constructor for T {}

pub struct VariantOf<T, const INDEX: usize>(T);

impl<T: Value, const INDEX: usize> Known for VariantOf<T, INDEX> {
    const FACT: Fact = Fact::Variant(T::SHADER_TYPE, INDEX);
}

/// The siblings of std's tuple variants, for paths such as `Option::Some`.
pub trait StdVariants: Sized {
    fn Some__is_not_a_shader_function<T, F: Fn(T) -> Self>(self, _: &F, _: Slot<()>) -> VariantOf<Self, 1> {
        any()
    }

    fn Ok__is_not_a_shader_function<T, F: Fn(T) -> Self>(self, _: &F, _: Slot<()>) -> VariantOf<Self, 0> {
        any()
    }

    fn Err__is_not_a_shader_function<E, F: Fn(E) -> Self>(self, _: &F, _: Slot<()>) -> VariantOf<Self, 1> {
        any()
    }

    fn Continue__is_not_a_shader_function<C, F: Fn(C) -> Self>(self, _: &F, _: Slot<()>) -> VariantOf<Self, 0> {
        any()
    }

    fn Break__is_not_a_shader_function<B, F: Fn(B) -> Self>(self, _: &F, _: Slot<()>) -> VariantOf<Self, 1> {
        any()
    }
}

impl<B, C> StdVariants for core::ops::ControlFlow<B, C> {}

impl<T> StdVariants for Option<T> {}

impl<T, E> StdVariants for Result<T, E> {}

/// The library function `F` as a method of `This` that returns `Output`. Either may be left as `()`.
pub struct Library<F, This: ?Sized, Output>(F, Slot<This>, Output);

impl<F: Known, This: Value + ?Sized, Output: Value> Known for Library<F, This, Output> {
    const FACT: Fact = match F::FACT {
        // These take their types from their operands.
        Fact::Primitive(_) | Fact::Operation(_) | Fact::Intrinsic(Intrinsic::Swizzle(..) | Intrinsic::Discard) => {
            F::FACT
        }
        _ => Fact::Library(&(F::FACT, This::SHADER_TYPE, Output::SHADER_TYPE)),
    };
}

/// `CODE` holds two bits for each lane.
pub struct Swizzle<const LENGTH: u32, const CODE: u8>;

impl<const LENGTH: u32, const CODE: u8> Known for Swizzle<LENGTH, CODE> {
    const FACT: Fact =
        Fact::Intrinsic(Intrinsic::Swizzle(LENGTH as u8, [CODE & 3, CODE >> 2 & 3, CODE >> 4 & 3, CODE >> 6]));
}

pub fn on<T: ?Sized>(_: &T) -> InShader<T> {
    any()
}

pub trait Owner {
    fn __in_shader() -> InShader<Self> {
        any()
    }
}

impl<T: ?Sized> Owner for T {}

/// A method's receiver. It is invariant, or rustc would not recognise it in the bound that words a refusal.
///
/// It is no [`Value`], or the user's blanket impls would be found on it.
pub struct InShader<T: ?Sized>(Slot<*mut T>);

impl<T: ?Sized> Deref for InShader<T> {
    type Target = T;
    fn deref(&self) -> &T {
        any()
    }
}

impl<T: ?Sized> DerefMut for InShader<T> {
    fn deref_mut(&mut self) -> &mut T {
        any()
    }
}
