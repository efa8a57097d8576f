//! A return type with `impl Trait`, which a closure cannot have, but whose bounds give the body's literals their types.
//!
//! A generic function beside the copy has those bounds. It cannot mention the generics around it, so it is given such parts as arguments.

use crate::item::generics::is_iterator_trait;
use crate::tokens::{bare_type, mentions};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericArgument, PathArguments, Type, TypeParamBound, parse_quote};

/// An expression for the `Slot` of `returned`. `open` has the generics in scope.
pub fn slot(returned: &Type, open: &[Ident]) -> TokenStream {
    let mut parts = Parts { open, params: Vec::new(), names: Vec::new(), given: Vec::new() };
    let returned = parts.of(returned, false);
    let (Parts { params, names, given, .. }, support) = (parts, crate::names::support(proc_macro2::Span::call_site()));
    quote!({
        const fn __opaque<#(#params),*>(#(_: #support::Slot<#names>),*) -> #support::Slot<#returned> { __slot() }
        __opaque(#(__slot::<#given>()),*)
    })
}

struct Parts<'a> {
    open: &'a [Ident],
    params: Vec<TokenStream>,
    /// The parameters that stand for the `given` types.
    names: Vec<Ident>,
    given: Vec<Type>,
}

fn is_opaque(ty: &Type) -> bool {
    mentions(ty.to_token_stream(), &|name| name == "impl")
}

impl Parts<'_> {
    /// `ty` in the function's terms. It `is_exact` inside one of the user's types, whose own bounds must hold there.
    fn of(&mut self, ty: &Type, is_exact: bool) -> Type {
        match bare_type(ty).clone() {
            plain if !is_opaque(&plain) => {
                if is_exact {
                    plain
                } else {
                    self.given(plain)
                }
            }
            Type::ImplTrait(opaque) => {
                let bounds: Vec<_> =
                    opaque.bounds.into_iter().filter_map(|bound| self.bound(bound, is_exact)).collect();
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
                if let is_std = is_std_wrapper(&path.path)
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
        let TypeParamBound::Trait(mut bound) = bound else { return None };
        let is_iterator = bound.path.segments.last().is_some_and(|last| is_iterator_trait(&last.ident));
        let is_closed = self.is_closed(&bound);
        for argument in arguments(&mut bound.path) {
            match argument {
                GenericArgument::AssocType(item) if is_iterator => item.ty = self.of(&item.ty, is_exact),
                _ if is_closed => {}
                _ => return None,
            }
        }
        Some(TypeParamBound::Trait(bound))
    }

    /// Whether `tokens` mean the same inside the function.
    fn is_closed(&self, tokens: &impl ToTokens) -> bool {
        let has_lifetime = tokens.to_token_stream().to_string().contains(['&', '\'']);
        !has_lifetime && !mentions(tokens.to_token_stream(), &|name| name == "Self" || self.open.contains(name))
    }
}

fn is_std_wrapper(path: &syn::Path) -> bool {
    path.segments.last().is_some_and(|last| last.ident == "Option" || last.ident == "Result")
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
