//! Types that a shader lacks, and that show in their spelling.
//!
//! rustc would refuse them too, but once for every use. Here they get one error, which names the alternative.

use crate::item::generics::generic_arguments;
use crate::names::is_screaming;
use crate::tokens::{bare_type, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::Ident;
use syn::{Expr, ExprCall, GenericArgument, PathArguments, PathSegment, Type, TypeParamBound};

pub const TEXT: &str = "a shader has no text, characters or bytes; use a number or an enum";
pub const ALLOCATION: &str = "a shader cannot allocate; use an array, or a `#[storage]` slice";
pub const POINTERS: &str = "a shader has no raw pointers; use a reference";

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

/// What is wrong with everything in the module of std that `path` leads through, if anything.
pub fn module(path: &[&Ident]) -> Option<&'static str> {
    let [root, module, rest @ ..] = path else { return None };
    match &*module.to_string() {
        _ if *root != "std" && *root != "core" => None,
        "boxed" | "collections" | "rc" => Some(ALLOCATION),
        "sync" if rest.first().is_some_and(|name| *name == "Arc") => Some(ALLOCATION),
        "cell" => Some("a shader has no cells; use a `mut` variable, which a closure can capture"),
        _ => None,
    }
}

/// Refuses the first unsupported type in `ty`.
pub fn check_type(ty: &Type) -> syn::Result<()> {
    let mut finder = Finder(Ok(()));
    finder.visit_type_mut(&mut ty.clone());
    finder.0
}

/// Refuses a field of the type `owner` that leads to another such value.
pub fn check_field(owner: &Ident, ty: &Type) -> syn::Result<()> {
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

    check_type(ty)?;
    // Without a reference on the way, rustc refuses it.
    find(owner, ty, false).map_or(Ok(()), |name| {
        Err(syn::Error::new(
            name.span(),
            "a shader type cannot refer to itself; keep the values in an array, and hold an index",
        ))
    })
}

/// Likewise in a turbofish.
pub fn check_arguments(arguments: &syn::AngleBracketedGenericArguments) -> syn::Result<()> {
    arguments.args.iter().try_for_each(|it| if let GenericArgument::Type(ty) = it { check_type(ty) } else { Ok(()) })
}

pub fn check_returned(ty: &Type) -> syn::Result<()> {
    let is_closure = |bound: &TypeParamBound| {
        matches!(bound, TypeParamBound::Trait(bound)
            if bound.path.segments.iter().any(|segment| matches!(segment.arguments, PathArguments::Parenthesized(_))))
    };
    match bare_type(ty) {
        Type::ImplTrait(returned) if returned.bounds.iter().any(is_closure) => Err(syn::Error::new_spanned(
            ty,
            "a shader function cannot return a closure; return a struct with a method, or take the closure's arguments too",
        )),
        _ => check_type(ty),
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

struct Finder(syn::Result<()>);

impl VisitMut for Finder {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let refusal = match &*ty {
            _ if self.0.is_err() => return,
            Type::TraitObject(_) => Some("a shader has no `dyn`; use a generic, `impl Trait` or an enum".to_owned()),
            Type::Ptr(_) => Some(POINTERS.to_owned()),
            Type::Path(path) if path.path.segments.last().is_some_and(is_phantom_pointer) => return,
            Type::Path(path) if path.path.segments.last().is_some_and(is_vec) => Some(ALLOCATION.to_owned()),
            _ => type_ident(ty).and_then(named),
        };
        match refusal {
            Some(message) => self.0 = Err(syn::Error::new_spanned(ty, message)),
            None => visit_mut::visit_type_mut(self, ty),
        }
    }

    // An array's length is evaluated on the host.
    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
