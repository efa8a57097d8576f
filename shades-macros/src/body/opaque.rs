//! A return type with `impl Trait`, which a closure cannot have, but whose bounds give the body's literals their types.
//!
//! A generic function beside the copy has those bounds. It cannot mention the generics around it, so it is given such parts as arguments.

use crate::declared::Declared;
use crate::item::generics::{is_iterator_trait, is_own, is_transient, last_segment};
use crate::names;
use crate::std_traits::StdTrait;
use crate::tokens::{bare_type, mentions};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericArgument, PathArguments, Type, TypeParamBound, parse_quote};

pub struct Opaque {
    /// An expression for its `Slot`.
    pub slot: TokenStream,
    /// Whether that has all its bounds. If not, a literal that ends up an `i32` may be something else in the original.
    pub is_whole: bool,
}

impl Opaque {
    /// `open` has the generics in scope.
    pub fn new(returned: &Type, open: &[Ident], declared: &Declared) -> Self {
        let mut parts =
            Parts { open, declared, params: Vec::new(), names: Vec::new(), given: Vec::new(), is_whole: true };
        let (returned, support) = (parts.of(returned, false), names::support(Span::call_site()));
        let Parts { params, names, given, is_whole, .. } = parts;
        let slot = quote!({
            const fn __opaque<#(#params),*>(#(_: #support::Slot<#names>),*) -> #support::Slot<#returned> { __slot() }
            __opaque(#(__slot::<#given>()),*)
        });
        Self { slot, is_whole }
    }
}

struct Parts<'a> {
    open: &'a [Ident],
    declared: &'a Declared,
    params: Vec<TokenStream>,
    /// The parameters that stand for the `given` types.
    names: Vec<Ident>,
    given: Vec<Type>,
    is_whole: bool,
}

/// Whether `ty` has an `impl Trait` in it.
pub fn is_opaque(ty: &Type) -> bool {
    mentions(ty.to_token_stream(), &|name| name == "impl")
}

impl Parts<'_> {
    /// `ty` in the function's terms. It `is_exact` where the bounds of one of the user's types or traits must hold of it.
    fn of(&mut self, ty: &Type, is_exact: bool) -> Type {
        match bare_type(ty).clone() {
            plain if !is_opaque(&plain) => match is_exact && self.is_closed(&plain) {
                true => plain,
                false => self.given(plain),
            },
            Type::ImplTrait(opaque) => {
                let is_exact = is_exact || opaque.bounds.iter().any(is_users_trait);
                let kept = opaque.bounds.into_iter().filter_map(|bound| self.bound(bound, is_exact));
                let mut bounds: Vec<_> = kept.collect();
                // `Self` may be the default of a parameter, which a shader trait wants to be a shader type.
                if bounds.iter().any(is_own) && !bounds.iter().any(|it| self.may_be_transient(it)) {
                    let support = names::support(Span::call_site());
                    bounds.push(parse_quote!(#support::Value));
                }
                let name = format_ident!("__Part{}", self.params.len());
                self.params.push(quote!(#name: #(#bounds)+*));
                parse_quote!(#name)
            }
            Type::Tuple(mut tuple) => {
                tuple.elems.iter_mut().for_each(|field| *field = self.of(field, is_exact));
                Type::Tuple(tuple)
            }
            Type::Array(mut array) if self.is_closed(&array.len) => {
                *array.elem = self.of(&array.elem, is_exact);
                Type::Array(array)
            }
            Type::Path(mut path)
                if let is_std = self.is_std_wrapper(&path.path)
                    && (is_std || self.is_closed(&path)) =>
            {
                for argument in arguments(&mut path.path) {
                    if let GenericArgument::Type(argument) = argument {
                        *argument = self.of(argument, is_exact || !is_std);
                    }
                }
                Type::Path(path)
            }
            mut other => {
                self.is_whole = false;
                Inferred.visit_type_mut(&mut other);
                self.given(other)
            }
        }
    }

    fn given(&mut self, ty: Type) -> Type {
        let name = format_ident!("__Part{}", self.params.len());
        self.params.push(quote!(#name));
        self.names.push(name.clone());
        self.given.push(ty);
        parse_quote!(#name)
    }

    /// `None` if the function cannot have it.
    fn bound(&mut self, bound: TypeParamBound, is_exact: bool) -> Option<TypeParamBound> {
        let is_std_iterator = is_iterator(&bound) && !is_users_trait(&bound);
        let TypeParamBound::Trait(mut bound) = bound else { return None };
        let is_item = |argument: &GenericArgument| is_std_iterator && matches!(argument, GenericArgument::AssocType(_));
        let is_closed = self.is_closed(&bound);
        if !is_closed && (!is_std_iterator || !arguments(&mut bound.path).all(|argument| is_item(argument))) {
            self.is_whole = false;
            return None;
        }
        for argument in arguments(&mut bound.path).filter(|argument| is_item(argument)) {
            if let GenericArgument::AssocType(item) = argument {
                item.ty = self.of(&item.ty, is_exact);
            }
        }
        Some(TypeParamBound::Trait(bound))
    }

    fn may_be_transient(&self, bound: &TypeParamBound) -> bool {
        let has_blanket = last_segment(bound).is_some_and(|last| self.declared.is_for_transients(&last.ident));
        has_blanket || is_transient(bound) || self.declared.implies_transient(bound)
    }

    fn is_std_wrapper(&self, path: &syn::Path) -> bool {
        let name = &path.segments.last().expect("a path has a segment").ident;
        ["Option", "Result", "ControlFlow", "Peekable"].iter().any(|known| name == known)
            && !self.declared.has_type(name)
    }

    /// Whether `tokens` mean the same inside the function.
    fn is_closed(&self, tokens: &impl ToTokens) -> bool {
        let has_lifetime = tokens.to_token_stream().to_string().contains(['&', '\'']);
        !has_lifetime && !mentions(tokens.to_token_stream(), &|name| name == "Self" || self.open.contains(name))
    }
}

fn is_iterator(bound: &TypeParamBound) -> bool {
    last_segment(bound).is_some_and(|last| is_iterator_trait(&last.ident))
}

fn is_users_trait(bound: &TypeParamBound) -> bool {
    is_own(bound)
        || (is_iterator(bound)
            && last_segment(bound).is_some_and(|last| StdTrait::of(last).is_none() && last.ident != "FusedIterator"))
}

fn arguments(path: &mut syn::Path) -> impl Iterator<Item = &mut GenericArgument> {
    let list = match path.segments.last_mut().map(|last| &mut last.arguments) {
        Some(PathArguments::AngleBracketed(list)) => Some(&mut list.args),
        _ => None,
    };
    list.into_iter().flatten()
}

/// Leaves each `impl Trait` to inference.
struct Inferred;

impl VisitMut for Inferred {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::ImplTrait(_) => *ty = parse_quote!(_),
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }
}
