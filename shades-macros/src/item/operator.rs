//! Impls of std's traits. Each gets a counterpart that holds its graphs.

use super::signature::{Owner, Signature, This};
use super::{Errors, generics, method};
use crate::body::{Dialect, optional};
use crate::declared::Declared;
use crate::names;
use crate::std_traits::{Family, StdTrait, counterpart, fact_if_seen};
use crate::tokens::replace;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{ImplItemFn, ItemImpl, Path};

pub fn expand(
    block: &mut ItemImpl,
    path: &Path,
    std_trait: StdTrait,
    declared: &Declared,
    errors: &mut Errors,
) -> TokenStream {
    let last = path.segments.last().expect("a path has a segment");
    let span = last.ident.span();
    let (quiet, support) = (names::quiet(), names::support(span));
    let operand = generics::operand(last, std_trait.has_operand(), &quote!(Self));
    let generics = generics::for_shader(&block.generics);
    let owner = Owner {
        dialect: Dialect::Trait,
        prefix: method::prefix(&block.self_ty),
        generics: &generics,
        this: This::of(&block.self_ty, &generics),
        declared,
    };
    let has_types = match std_trait.name {
        "IndexMut" => quote!(::core::ops::Index<#operand>),
        "DerefMut" => quote!(::core::ops::Deref),
        "DoubleEndedIterator" => quote!(::core::iter::Iterator),
        _ => quote!(#path),
    };

    let mut graphs = Vec::new();
    for method in method::methods(&mut block.items) {
        let name = &method.sig.ident;
        if name == "clone_from" {
            continue;
        }
        if std_trait.family == Family::Iterate && !std_trait.methods.iter().any(|known| name == known) {
            let message = format!("a shader derives `{name}` from `{}`; remove this method", std_trait.methods[0]);
            errors.push(syn::Error::new(name.span(), message));
        } else if let Some(method) = errors.check(if matches!(std_trait.family, Family::Total | Family::Collect) {
            for_any_iterator(method, &operand)
        } else {
            qualify_types(method, std_trait.types(), &has_types)
        }) {
            let graph = Signature::new(&method.sig).graph(&owner, &method.block, errors);
            graphs.push((method.sig.ident, quote!(#support::Fact::Function(|| #graph))));
        }
    }
    let find = |name: &&str| graphs.iter().find(|(method, _)| method == name).map(|(_, graph)| graph);
    let table = |related: Option<TokenStream>| {
        let methods = std_trait.methods.iter().map(find).map(optional).chain(related);
        quote!({ use #support::Unseen as _; #support::Fact::Methods(&[#(#methods),*]) })
    };
    let related = |name, operand| Some(fact_if_seen(name, &quote!(Self), operand, span));
    let fact = match std_trait.name {
        "PartialEq" | "PartialOrd" | "Ord" => table(None),
        "IntoIterator" => table(Some(fact_if_seen("Iterator", &quote!(<Self as #path>::IntoIter), &operand, span))),
        "Index" => table(related("IndexMut", &operand)),
        "Iterator" => table(related("DoubleEndedIterator", &operand)),
        "Deref" => table(related("DerefMut", &operand)),
        // An impl without its method is rustc's to report.
        _ => graphs.first().map_or_else(|| quote!(#support::Fact::BuiltIn), |(_, graph)| graph.clone()),
    };
    let cmp = (std_trait.name == "PartialOrd").then(|| written_ord(span));
    let (counterpart, self_type) = (counterpart(std_trait.name, &operand, span), &block.self_ty);
    let (params, _, bounds) = generics.split_for_impl();
    quote!(#quiet impl #params #counterpart for #self_type #bounds { const FACT: #support::Fact = #fact; #cmp })
}

/// The `ORD` of a counterpart of `PartialOrd`.
pub fn written_ord(span: Span) -> TokenStream {
    let (support, seen) = (names::support(span), fact_if_seen("Ord", &quote!(Self), &quote!(()), span));
    quote!(const ORD: #support::OrdMethods = { use #support::Unseen as _; #support::ord_methods(#seen) };)
}

/// `sum`, `extend` or their kin without its generic parameter: one graph serves every iterator.
fn for_any_iterator(method: &ImplItemFn, item: &TokenStream) -> syn::Result<ImplItemFn> {
    let (mut method, support) = (method.clone(), names::support(method.sig.ident.span()));
    let generics = std::mem::take(&mut method.sig.generics);
    syn::parse2(replace(method.to_token_stream(), &|rest| {
        let is_iterator =
            matches!(&rest[0], TokenTree::Ident(name) if generics.type_params().any(|it| it.ident == *name));
        is_iterator.then(|| (quote!(#support::AnyIterator<#item>), 1))
    }))
}

/// Spells out `Self::Output` and the like, which mean nothing in the counterpart.
fn qualify_types(method: &ImplItemFn, types: &[&str], has_types: &TokenStream) -> syn::Result<ImplItemFn> {
    syn::parse2(replace(method.to_token_stream(), &|rest| match rest {
        [TokenTree::Ident(own), TokenTree::Punct(_), TokenTree::Punct(_), TokenTree::Ident(name), ..]
            if own == "Self" && types.iter().any(|known| name == known) =>
        {
            Some((quote!(<#own as #has_types>::#name), 4))
        }
        _ => None,
    }))
}
