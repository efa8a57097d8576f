//! Descriptions of Rust types.

use super::{Fact, Handle, Placement};
use core::any::TypeId;

/// The type of a number or a truth value. `isize` is `I32` and `usize` is `U32`: the GPU is a 32-bit target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// `f32`
    F32,
    /// `i32` and `isize`
    I32,
    /// `u32` and `usize`
    U32,
    /// `bool`
    Bool,
}

/// A Rust type as the GPU sees it.
///
/// `&T` is described as `T`: nothing changes behind a shared reference, so it equals a copy.
#[derive(Debug)]
#[non_exhaustive]
pub enum Type {
    /// A number or `bool`.
    Scalar(Scalar),
    /// A vector, mask or quaternion with this many lanes.
    Vector(Scalar, u8),
    /// A square matrix with this many columns.
    Matrix(u8),
    /// `[T; N]`
    Array(&'static Type, usize),
    /// `[T]`
    Slice(&'static Type),
    /// A tuple, or `()`.
    Tuple(&'static [Field]),
    /// A struct.
    Struct(&'static Struct),
    /// An enum.
    Enum(&'static Enum),
    /// A texture, image or sampler.
    Handle(Handle),
    /// `AtomicU32` or `AtomicI32`.
    Atomic(Scalar),
    /// What exists only until it is linked: `..`, an iterator or a function.
    Transient,
    /// `start..`, which is such an iterator, but can be read from a constant.
    RangeFrom(&'static Type),
    /// `&mut T`, which does not last either. The name of its type tells whether Rust goes through `Deref` to reach it.
    Mutable(fn() -> &'static str),
    /// A parameter that may be a closure or iterator. The name of its type tells whether it is a `&mut`, or which integer.
    Named(fn() -> &'static str),
    /// A constructor that was read as a constant.
    Function(&'static Fact),
    /// In the library: the type that a method belongs to.
    This,
    /// In the library: the lane or element of [`Type::This`].
    Lane,
    /// In the library: the type that rustc found for the call's result.
    Output,
}

/// A struct's name and fields.
#[derive(Debug)]
pub struct Struct {
    /// Tells it from other structs of the same shape.
    pub id: TypeId,
    /// The Rust name.
    pub name: &'static str,
    /// The fields, in order of declaration.
    pub fields: &'static [Field],
    /// Each field's `#[offset(..)]`. Empty if none has one.
    pub offsets: &'static [Option<u32>],
    /// What Rust calls for it unasked.
    pub impls: &'static Impls,
}

/// The `#[shader]` impls that Rust goes through without a call in the source.
///
/// Those of a generic type are here only if they ask no more of its parameters than the type does. See [`Fact::Found`].
#[derive(Debug)]
pub struct Impls {
    /// The [`Fact::Methods`] `deref` and `deref_mut`. Any other fact stands for an impl that shaders cannot see.
    pub deref: Option<Fact>,
    /// `Iterator`, as [`Fact::ByName`].
    pub next: Option<Fact>,
    /// `Clone`, which generic code and std's own impls call.
    pub clone: Option<Fact>,
    /// One that asks `Clone` of the type's parameters. Its graph has other names for those, which would mislead a `Deref`.
    pub bounded_clone: Option<Fact>,
    /// Whether it may have a hand-written `Clone`, although `clone` is `None`.
    pub may_hide_clone: bool,
    /// Whether it is sure to be `Copy`. A generic type is so only if its own bounds are enough for that.
    pub is_copy: bool,
    /// The [`Fact::Methods`] of `IntoIterator` for `T`, `&T` and `&mut T`.
    pub into_iter: [Option<Fact>; 3],
    /// The type's name, as `type_name` gives it.
    pub name: fn() -> &'static str,
    /// Whether it is generic over a closure or iterator. Those have no `TypeId`, so its name tells it from others too.
    pub holds_transients: bool,
    /// The path of the type's module.
    pub module: &'static str,
    /// The fields that are not `pub`, and where each can be seen. Elsewhere Rust goes through `Deref`.
    pub private: &'static [(&'static str, Visible)],
}

/// The module inside which a field can be named.
#[derive(Clone, Copy, Debug)]
pub enum Visible {
    /// This many above the type's own.
    Up(usize),
    /// This many below the crate's root, on the way to the type's.
    Down(usize),
}

impl Impls {
    /// For a type that has none.
    pub const NONE: &'static Self = &Self {
        deref: None,
        next: None,
        clone: None,
        bounded_clone: None,
        may_hide_clone: false,
        is_copy: false,
        into_iter: [None; 3],
        name: || "",
        holds_transients: false,
        module: "",
        private: &[],
    };

    /// Whether they belong to one of the user's types.
    pub(crate) const fn are_own(&self) -> bool {
        !self.module.is_empty()
    }

    /// Whether code in `module` cannot name `field`.
    pub(crate) fn hides(&self, field: &str, module: &str) -> bool {
        self.private.iter().find(|(name, _)| *name == field).is_some_and(|&(_, visible)| {
            let depth = match visible {
                Visible::Up(levels) => self.module.split("::").count().saturating_sub(levels),
                Visible::Down(levels) => levels + 1,
            };
            !self.module.split("::").take(depth).eq(module.split("::").take(depth))
        })
    }
}

/// An enum's name and variants.
#[derive(Debug)]
pub struct Enum {
    /// Tells it from other enums. `None` for `Option`, which is known by its payload alone.
    pub id: Option<TypeId>,
    /// The Rust name.
    pub name: &'static str,
    /// The variants, in order of declaration. An enum that has none is given one without a name.
    pub variants: &'static [Variant],
    /// The fields of all variants, one variant after another.
    pub fields: &'static [Field],
    /// What Rust calls for it unasked.
    pub impls: &'static Impls,
}

/// One variant of an [`Enum`].
#[derive(Debug)]
pub struct Variant {
    /// The Rust name.
    pub name: &'static str,
    /// The value of its tag.
    pub discriminant: i64,
    /// Its part of [`Enum::fields`].
    pub fields: core::ops::Range<usize>,
}

/// A field of a struct, tuple or variant.
#[derive(Debug)]
pub struct Field {
    /// The Rust name, or the position in digits.
    pub name: &'static str,
    /// Its type.
    pub ty: &'static Type,
    /// What its attributes say about going into or out of a stage.
    pub placement: &'static Placement,
}

impl Field {
    /// A field without attributes.
    pub const fn new(name: &'static str, ty: &'static Type) -> Self {
        Self { name, ty, placement: &Placement::NONE }
    }
}

impl Enum {
    /// The type of the tag: signed only where a discriminant needs it.
    pub const fn tag(&self) -> &'static Type {
        let mut index = 0;
        while index < self.variants.len() {
            if self.variants[index].discriminant < 0 {
                return &Type::Scalar(Scalar::I32);
            }
            index += 1;
        }
        &Type::Scalar(Scalar::U32)
    }
}

impl Type {
    /// The elements of an array or the columns of a matrix, and how many there are.
    pub(crate) const fn element(&self) -> Option<(&'static Type, usize)> {
        match *self {
            Self::Array(element, len) => Some((element, len)),
            Self::Matrix(2) => Some((&Self::Vector(Scalar::F32, 2), 2)),
            Self::Matrix(3) => Some((&Self::Vector(Scalar::F32, 3), 3)),
            Self::Matrix(_) => Some((&Self::Vector(Scalar::F32, 4), 4)),
            _ => None,
        }
    }

    /// The fields of a tuple, struct or enum. Other types have none.
    pub const fn fields(&self) -> &'static [Field] {
        match self {
            Self::Tuple(fields) => fields,
            Self::Struct(described) => described.fields,
            Self::Enum(described) => described.fields,
            _ => &[],
        }
    }
}

/// `Some` in `core::option::Option<f32>::Some`, and likewise if rustc puts generics or a marker after it.
pub(crate) fn last_segment(path: &str) -> &str {
    let (mut depth, mut last, mut start) = (0, "", 0);
    for (index, character) in path.char_indices().chain([(path.len(), ':')]) {
        if depth == 0 && matches!(character, ':' | '<' | '{') && start < index {
            last = &path[start..index];
        }
        let closes = character == '}' || (character == '>' && !path[..index].ends_with('-'));
        depth += i32::from(matches!(character, '<' | '{')) - i32::from(closes);
        if depth > 0 || matches!(character, ':' | '>' | '}') {
            start = index + character.len_utf8();
        }
    }
    last.trim_start_matches("r#")
}
