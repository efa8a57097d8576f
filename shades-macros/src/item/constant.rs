//! Constants and statics that hold a `fn` pointer.
//!
//! Rust evaluates any other on the host. An address would not lead to a graph, so the shader evaluates these, each as
//! a function without parameters that has the constant's name.

use super::signature::Signature;
use super::{Errors, function};
use crate::declared::Declared;
use crate::names;
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Block, Expr, ImplItemFn, Item, ItemImpl, ItemTrait, TraitItem, TraitItemFn, Type, parse_quote};

/// Gives the constant a twin, which `use` brings along with it.
pub fn expand(item: &Item, declared: &Declared, errors: &mut Errors) -> Vec<TokenStream> {
    let (visibility, name, ty, value) = match item {
        Item::Const(it) => (&it.vis, &it.ident, &it.ty, &it.expr),
        Item::Static(it) if matches!(it.mutability, syn::StaticMutability::None) => {
            (&it.vis, &it.ident, &it.ty, &it.expr)
        }
        _ => return Vec::new(),
    };
    if !declared.is_code_constant(name, ty) {
        return Vec::new();
    }
    let (hidden, original) = (names::hidden_type(), signature(name, ty));
    let signature = Signature::new(&original);
    let graph = function::graph(&signature, &body(value), declared, errors);
    // A constant that the macro does not see may hide this one and leave its twin in sight. The type shows most of those.
    let (quiet, support, ty) = (names::quiet(), names::support(name.span()), signature.output());
    let link = quote!(pub fn __constant(_: &#ty) -> #support::GraphOf<Self> { #support::any() });
    vec![
        quote!(#hidden #visibility struct #name {}),
        quote!(#quiet impl #name { #link }),
        function::plain_link(name, &quote!(#name {}), &signature, &graph),
    ]
}

/// The functions that stand for such constants of `block`.
pub fn of_impl(block: &ItemImpl, declared: &Declared) -> Vec<ImplItemFn> {
    let function = |constant: &syn::ImplItemConst| {
        let (visibility, sig, block) = (&constant.vis, signature(&constant.ident, &constant.ty), body(&constant.expr));
        parse_quote!(#visibility #sig #block)
    };
    declared.code_constants(block).map(function).collect()
}

/// Likewise for a trait.
pub fn of_trait(definition: &ItemTrait, declared: &Declared) -> Vec<TraitItemFn> {
    let names: Vec<_> = declared.constants_of_trait(&definition.ident.clone().into()).cloned().collect();
    let function = |member: &TraitItem| match member {
        TraitItem::Const(constant) if names.contains(&constant.ident.unraw().to_string()) => {
            let sig = signature(&constant.ident, &constant.ty);
            let end = constant.default.as_ref().map_or(quote!(;), |(_, value)| quote!({ #value }));
            Some(parse_quote!(#sig #end))
        }
        _ => None,
    };
    definition.items.iter().filter_map(function).collect()
}

fn signature(name: &Ident, ty: &Type) -> syn::Signature {
    let mut ty = ty.clone();
    NameStatic.visit_type_mut(&mut ty);
    parse_quote!(fn #name() -> #ty)
}

fn body(value: &Expr) -> Block {
    parse_quote!({ #value })
}

/// Writes the `'static` that a constant's type may leave out.
struct NameStatic;

impl VisitMut for NameStatic {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::FnPtr(_) => return,
            Type::Reference(reference) => _ = reference.lifetime.get_or_insert_with(|| parse_quote!('static)),
            _ => {}
        }
        visit_mut::visit_type_mut(self, ty);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut syn::Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = parse_quote!('static);
        }
    }
}
