//! Types and functions that a shader lacks, and that show in their spelling.
//!
//! rustc would refuse them too, but once for every use. Here they get one error, which names the alternative.

use crate::declared::Declared;
use crate::item::generics::generic_arguments;
use crate::names::is_screaming;
use crate::tokens::{bare_type, mentions, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Expr, ExprCall, GenericArgument, PathArguments, PathSegment, Type, TypeParamBound};

pub const TEXT: &str = "a shader has no text, characters or bytes; use a number or an enum";
pub const ALLOCATION: &str = "a shader cannot allocate; use an array, or a `#[storage]` slice";
pub const BOXES: &str = "a shader cannot allocate; use the value itself, a reference, or an index into an array";
pub const UNIONS: &str = "a shader has no unions; use an enum, or `to_bits`";
pub const GLOBALS: &str = "a shader has no mutable globals; pass a `&mut`, or use a `#[storage]` parameter";
pub const POINTERS: &str = "a shader has no raw pointers; use a reference";
const BORROW: &str = "a shader has no `Borrow`; use `AsRef`, or a reference";
const RANGE_BOUNDS: &str = "a shader has no `RangeBounds` or `Bound`; take a `Range`";
const GLAM_BOUND: &str =
    "a shader cannot call this through a bound on glam's trait; use a `#[shader]` trait of your own";

/// What is wrong with the number type of this name, if it is one that shaders lack.
pub fn number(name: &str) -> Option<String> {
    match name {
        "f64" => Some("a shader has no `f64`; write `f32`".to_owned()),
        "i8" | "i16" | "i64" | "i128" | "u8" | "u16" | "u64" | "u128" => {
            Some(format!("a shader has no `{name}`; its integers are `i32`, `u32`, `isize` and `usize`"))
        }
        _ => None,
    }
}

fn named(name: &Ident) -> Option<String> {
    match name.to_string().as_str() {
        "String" | "str" | "char" => Some(TEXT.to_owned()),
        other => number(other),
    }
}

/// What is wrong with the item or module of std at `path`, if shaders lack all that is in it.
pub fn of_std(path: &[&Ident]) -> Option<&'static str> {
    let [root, module, rest @ ..] = path else { return None };
    let item = rest.first().map(ToString::to_string).unwrap_or_default();
    Some(match (&*module.to_string(), &*item) {
        _ if *root != "std" && *root != "core" => return None,
        ("collections" | "vec", _) | ("borrow", "Cow") => ALLOCATION,
        ("boxed" | "rc", _) | ("sync", "Arc") => BOXES,
        ("string" | "str", _) => TEXT,
        ("ptr", _) => POINTERS,
        ("borrow", "Borrow" | "BorrowMut") => BORROW,
        ("ops", "Bound" | "RangeBounds") => RANGE_BOUNDS,
        ("hash", _) => "a shader has no `Hash`; mix the bits with `wrapping_mul`, `^` and shifts",
        ("cell", _) => "a shader has no cells; use a `mut` variable, which a closure can capture",
        ("sync", "LazyLock" | "OnceLock") => "a shader has no lazy values; use a `const`, or pass a uniform",
        ("sync", "Mutex" | "RwLock") => "a shader has no locks; use an atomic in a `#[storage]` buffer",
        ("num", "Saturating") => "a shader has no `Saturating`; call `saturating_add` and its kin on a plain number",
        ("num", _) if item.starts_with("NonZero") => "a shader has no `NonZero` types; use a plain number",
        ("f64", "consts") => "a shader has no `f64`; use `f32::consts`",
        ("time", _) => "a shader has no clock and no `Duration`; pass the seconds as an `f32`",
        ("mem", "MaybeUninit") => "a shader has no `MaybeUninit`; start with zeros, or use an `Option`",
        ("mem", "ManuallyDrop") => "a shader runs no destructors, and has no `ManuallyDrop`; use the value itself",
        ("mem", "transmute" | "transmute_copy") => {
            "a shader cannot transmute; use `to_bits`, `from_bits` or `to_array`"
        }
        ("mem", "size_of_val") => "a shader has no `size_of_val`; write `size_of::<T>()`",
        ("pin", _) => "a shader has no `Pin`; use the reference itself",
        ("any", _) => "a shader cannot ask for a type; use an enum, or a trait with an associated constant",
        ("env" | "fs" | "io" | "net" | "process" | "thread", _) => {
            "a shader has no operating system; do this on the CPU, and pass the result in a uniform or buffer"
        }
        _ => return None,
    })
}

/// What to write in place of a method or associated function of this name, should it turn out to be no shader's.
///
/// `bounds` are the names of the traits that bound the generics around the call.
pub fn instead_of(function: &str, bounds: &[Ident]) -> Option<&'static str> {
    let has_bound = |end: &str| bounds.iter().any(|bound| bound.to_string().ends_with(end));
    Some(match function {
        "to_owned" | "clone_into" => "a shader has no `ToOwned`; write `clone`",
        "borrow" | "borrow_mut" => BORROW,
        "start_bound" | "end_bound" => RANGE_BOUNDS,
        "contains" if has_bound("RangeBounds") => RANGE_BOUNDS,
        "lerp" | "inverse_lerp" | "remap" | "fract_gl" | "step" | "saturate" if has_bound("FloatExt") => GLAM_BOUND,
        _ if crate::names::is_swizzle(function) && has_bound("Swizzles") => GLAM_BOUND,
        "to_vec" | "concat" | "join" | "repeat" => ALLOCATION,
        "sort_by_cached_key" => "a shader cannot allocate; write `sort_by_key`",
        "to_string" | "from_str_radix" => TEXT,
        "as_ptr" | "as_mut_ptr" => POINTERS,
        "to_le_bytes" | "to_be_bytes" | "to_ne_bytes" | "from_le_bytes" | "from_be_bytes" | "from_ne_bytes" => {
            "a shader has no bytes; use shifts and masks, or `pack4x8unorm` and its kin"
        }
        "classify" => "a shader has no `FpCategory`; use `is_nan`, `is_infinite`, `is_normal` and `is_subnormal`",
        "min_value" | "max_value" => "a shader lacks this superseded function; write `MIN` or `MAX`",
        _ => return None,
    })
}

/// Refuses the first unsupported type in `ty`.
pub fn check_type(ty: &Type, declared: &Declared) -> syn::Result<()> {
    let mut finder = Finder(declared, Ok(()));
    finder.visit_type_mut(&mut ty.clone());
    finder.1
}

/// Refuses a field of the type `owner` that leads to another such value.
pub fn check_field(owner: &Ident, ty: &Type, declared: &Declared) -> syn::Result<()> {
    fn find<'t>(owner: &Ident, ty: &'t Type, is_borrowed: bool) -> Option<&'t Ident> {
        let inside = |part: &'t Type| find(owner, part, is_borrowed);
        match bare_type(ty) {
            Type::Reference(reference) => find(owner, &reference.elem, true),
            Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }) => inside(elem),
            Type::Tuple(tuple) => tuple.elems.iter().find_map(inside),
            Type::Path(ty) if ty.qself.is_none() && ty.path.segments.len() == 1 => {
                let only = &ty.path.segments[0];
                match generic_arguments(only).next() {
                    Some(GenericArgument::Type(part)) if only.ident == "Option" => inside(part),
                    _ => Some(&only.ident).filter(|name| is_borrowed && (*name == owner || *name == "Self")),
                }
            }
            _ => None,
        }
    }

    check_type(ty, declared)?;
    // Without a reference on the way, rustc refuses it.
    find(owner, ty, false).map_or(Ok(()), |name| {
        Err(syn::Error::new(
            name.span(),
            "a shader type cannot refer to itself; keep the values in an array, and hold an index",
        ))
    })
}

/// Likewise in a turbofish.
pub fn check_arguments(arguments: &syn::AngleBracketedGenericArguments, declared: &Declared) -> syn::Result<()> {
    arguments
        .args
        .iter()
        .try_for_each(|it| if let GenericArgument::Type(ty) = it { check_type(ty, declared) } else { Ok(()) })
}

pub fn check_returned(ty: &Type, declared: &Declared) -> syn::Result<()> {
    let is_closure = |bound: &TypeParamBound| {
        matches!(bound, TypeParamBound::Trait(bound)
            if bound.path.segments.iter().any(|segment| matches!(segment.arguments, PathArguments::Parenthesized(_))))
    };
    match bare_type(ty) {
        Type::ImplTrait(returned) if returned.bounds.iter().any(is_closure) => Err(syn::Error::new_spanned(
            ty,
            "a shader function cannot return a closure; return a struct with a method, or take the closure's arguments too",
        )),
        _ => check_type(ty, declared),
    }
}

/// Refuses `Vec::new()`, `f64::from(x)` and the like.
pub fn check_call(call: &ExprCall) -> syn::Result<()> {
    let Expr::Path(callee) = &*call.func else { return Ok(()) };
    let mut segments = callee.path.segments.iter().rev().map(|segment| &segment.ident);
    let (Some(function), Some(owner)) = (segments.next(), segments.next()) else { return Ok(()) };
    let allocates = owner == "Vec" && (function == "with_capacity" || (function == "new" && call.args.is_empty()));
    let refusal = if allocates { Some(ALLOCATION.to_owned()) } else { named(owner) };
    refusal.map_or(Ok(()), |message| Err(syn::Error::new(owner.span(), message)))
}

/// Whether this is std's `Vec<T>`, rather than a user's `Vec<3>` or `Vec<T, N>`.
fn is_vec(segment: &PathSegment) -> bool {
    let PathArguments::AngleBracketed(generic) = &segment.arguments else { return false };
    segment.ident == "Vec"
        && generic.args.len() == 1
        && matches!(&generic.args[0], GenericArgument::Type(ty) if type_ident(ty).is_none_or(|name| name == "T" || !is_screaming(name)))
}

fn is_phantom_pointer(segment: &PathSegment) -> bool {
    segment.ident == "PhantomData"
        && matches!(generic_arguments(segment).next(), Some(GenericArgument::Type(Type::Ptr(_))))
}

struct Finder<'a>(&'a Declared, syn::Result<()>);

impl VisitMut for Finder<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let refusal = match &*ty {
            _ if self.1.is_err() => return,
            Type::TraitObject(_) => Some("a shader has no `dyn`; use a generic, `impl Trait` or an enum".to_owned()),
            Type::Ptr(_) => Some(POINTERS.to_owned()),
            Type::Path(path) if path.path.segments.last().is_some_and(is_phantom_pointer) => return,
            Type::Path(path) if path.path.segments.last().is_some_and(is_vec) => Some(ALLOCATION.to_owned()),
            // The associated type may be a shader's.
            Type::Path(path) if path.qself.is_some() => return,
            // Of `Box<dyn Trait>`, it is the `dyn` that needs replacing.
            Type::Path(path) if mentions(path.to_token_stream(), &|name| name == "dyn") => None,
            Type::Path(path) if let Some(why) = self.0.lacking(&path.path) => Some(why.to_owned()),
            _ => type_ident(ty).and_then(named),
        };
        match refusal {
            Some(message) => self.1 = Err(syn::Error::new_spanned(ty, message)),
            None => visit_mut::visit_type_mut(self, ty),
        }
    }

    // An array's length is evaluated on the host.
    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
