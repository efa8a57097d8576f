//! What rustc found out about a function's body.

use super::{Function, Operation, Operator, Primitive, Type};
use crate::target::Feature;
use core::any::TypeId;
use core::fmt;

/// A reference to a function's graph. It is a function so that graphs can refer to each other.
pub type Graph = fn() -> &'static Function;

/// A type, a callee or an operator's impl.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Fact {
    /// The type of an expression. As a callee, that type's constructor.
    Type(&'static Type),
    /// The constructor of an enum's variant, by position.
    Variant(&'static Type, usize),
    /// A function with a graph.
    Function(Graph),
    /// A callee that was found by its name, which another item may have taken over.
    Named(&'static Named),
    /// The same for a function without generics, which is quicker to check.
    Exact(&'static Exact),
    /// A library function, with what [`Type::This`] and [`Type::Output`] stand for.
    Library(&'static (Fact, &'static Type, &'static Type)),
    /// A library function, and the impl of a trait that it takes as its last argument.
    Given(&'static Fact, &'static Fact),
    /// Such impls, for a function that takes several.
    Several(&'static [Fact]),
    /// A callee that serves many types, and the name of a tuple of those that Rust coerces its arguments to.
    Coercing(&'static Fact, fn() -> &'static str),
    /// As a callee: `Default::default`, which Rust runs on the host.
    Default(&'static dyn ReadConstant),
    /// As a callee: a comparison, by this impl of `PartialEq` or `PartialOrd`.
    Compare(Operator, &'static Fact),
    /// An instruction of the GPU.
    Primitive(Primitive),
    /// An operation on a texture or atomic, or among invocations.
    Operation(Operation),
    /// An operation that the linker carries out itself.
    Intrinsic(Intrinsic),
    /// As a callee: whether the target has this.
    Has(Feature),
    /// As a callee: whether one or two arguments are constants, and the test holds for each pair of their lanes.
    Known(fn(f64, f64) -> bool),
    /// A [`Fact::Has`], the callee if the target does, and the callee if not.
    Either(&'static [Fact; 3]),
    /// An operator on numbers, vectors and matrices.
    BuiltIn,
    /// A derived impl, given by the impl of each field, or of an array's element.
    Fieldwise(&'static [Fact]),
    /// The `Clone` of a type whose description lacks it. A body may have [found](Fact::Found) it.
    UnlistedClone(&'static super::Impls),
    /// An impl of `PartialOrd`, with its operands swapped.
    Reversed(&'static Fact),
    /// The methods of a hand-written impl, in the order of the trait's; `None` where it keeps the default.
    ///
    /// `Index` and `Deref` are followed by `index_mut` and `deref_mut`, and `IntoIterator` by the `Iterator` of its
    /// result, if shaders can see them.
    Methods(&'static [Option<Fact>]),
    /// The methods that an impl of `Iterator` or a subtrait writes out, and the other such impls that go with it.
    ByName(&'static (&'static [(&'static str, Fact)], &'static [Option<Fact>])),
    /// A pattern's test for its variant.
    Sampled(&'static dyn Samples),
    /// A type that may have no description, as `type_name` gives it. As a callee, its argument coerced to that type.
    TypeName(fn() -> &'static str),
    /// One of the user's impls that Rust calls unasked.
    Found(&'static Found),
    /// Yes or no.
    Flag(bool),
}

/// See [`Fact::Named`].
pub struct Named {
    /// What the name leads to among shader functions.
    pub callee: Fact,
    /// The path of the item that `callee` stands for, or of the type that it constructs. Empty for any trait's function.
    pub expected: fn() -> &'static str,
    /// The path of the item that Rust calls.
    pub called: fn() -> &'static str,
}

/// See [`Fact::Exact`].
pub struct Exact {
    /// What the name leads to among shader functions.
    pub callee: Fact,
    /// The item that `callee` stands for.
    pub expected: TypeId,
    /// The item that Rust calls.
    pub called: TypeId,
    /// The path of that item.
    pub path: fn() -> &'static str,
}

/// See [`Fact::Found`]. A type's description cannot list an impl that has bounds of its own, so bodies ask for it.
pub struct Found {
    /// The type's name, with its `&` or `&mut`.
    pub name: fn() -> &'static str,
    /// Its description.
    pub ty: &'static Type,
    /// The trait.
    pub of: Implicit,
    /// Whether `implementation` has the methods of `DoubleEndedIterator` or `DerefMut` too.
    pub has_subtrait: bool,
    /// As [`Impls`](super::Impls) would list it.
    pub implementation: Fact,
}

/// A trait that Rust goes through without a call in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named as in `core`")]
pub enum Implicit {
    Clone,
    Deref,
    Iterator,
    IntoIterator,
}

impl fmt::Debug for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fact").finish_non_exhaustive()
    }
}

impl Fact {
    pub(crate) const fn if_instruction_or(self, other: Self) -> Self {
        if matches!(
            self,
            Self::Primitive(_)
                | Self::Operation(Operation::Texture(_) | Operation::Atomic(_))
                | Self::Intrinsic(Intrinsic::Discard)
        ) {
            self
        } else {
            other
        }
    }
}

/// Operations on what exists only while linking: types, closures, slices and iterators.
///
/// `library/gpu.rs` describes each under its lower-case name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Intrinsic {
    Lanes,
    IsConstant,
    IsNumber,
    IsNatural,
    IsFloat,
    IsSigned,
    IsStruct,
    AtMost,
    Like,
    Reinterpret,
    Reshape,
    Generate,
    Reduce,
    Swizzle(u8, [u8; 4]),
    Discard,
    EmitTo,

    Zero,
    Nothing,
    Prepare,
    Maybe,
    OrNone,
    Success,
    Failure,
    Succeeds,
    Tag,

    Len,
    Unchecked,
    IsWithin,
    Start,
    IsInclusive,
    Subslice,
    Subarray,

    Iter,
    Next,
    SizeHint,
    Generator,
    WithState,
    Duplicate,
    IsIndexed,
    Cycle,
    Fuse,
    Rev,
    Enumerate,
    Zip,
    Chain,
    Skip,
    Take,
    StepBy,
    Map,
    Copied,
    Filter,
    FilterMap,
    FlatMap,
    TakeWhile,
    MapWhile,
    SkipWhile,
}

/// A constant that a body names. Rust evaluates it; the linker asks for the value.
pub struct Constant {
    /// The name that the output gives it. Empty if it is better written out.
    pub name: &'static str,
    /// Produces the value.
    pub value: &'static dyn ReadConstant,
}

/// Writes a constant out.
pub trait ReadConstant: Sync {
    /// Appends the constant's scalars, in order of declaration, and returns its type.
    ///
    /// An enum is its variant's position and then that variant's fields; a slice starts with its length.
    /// A signed integer is sign-extended.
    fn read(&self, scalars: &mut Vec<u64>) -> &'static Type;
}

/// Tries a pattern on one value of each variant of its enum.
pub trait Samples: Sync {
    /// Whether it matches the variant at this position, if a value of that can be made.
    fn matches(&self, variant: usize) -> Option<bool>;
}
