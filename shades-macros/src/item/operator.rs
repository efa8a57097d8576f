//! Impls of std's traits. Each gets a counterpart that holds its graphs.

use super::signature::{Owner, Signature, This};
use super::{Errors, generics, method};
use crate::body::{Dialect, optional};
use crate::declared::Declared;
use crate::names;
use crate::std_traits::{Family, StdTrait, counterpart, fact_if_seen};
use crate::tokens::{bare_type, replace};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{ImplItem, ImplItemFn, ItemImpl, Path, PathArguments, Type};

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
    let generics = declared.generics_of_graphs(block);
    let owner = Owner {
        dialect: Dialect::Trait,
        prefix: method::prefix(&block.self_ty),
        generics: &generics,
        this: This::of(block, declared),
        declared,
    };
    let has_types = match std_trait.name {
        "IndexMut" => quote!(::core::ops::Index<#operand>),
        "DerefMut" => quote!(::core::ops::Deref),
        "DoubleEndedIterator" | "ExactSizeIterator" => quote!(::core::iter::Iterator),
        _ => quote!(#path),
    };

    let (mut graphs, written) = (Vec::new(), written_types(block));
    for method in method::methods(&mut block.items) {
        let name = &method.sig.ident;
        if name == "clone_from" {
            continue;
        }
        let method = match std_trait.family {
            Family::Total | Family::Collect => instantiate(method, &|_| Ok(quote!(#support::AnyIterator<#operand>))),
            Family::Iterate => instantiate(method, &|param| stand_in(method, param)),
            _ => Ok(method.clone()),
        };
        if let Some(method) =
            errors.check(method.and_then(|method| qualify_types(&method, std_trait.types(), &has_types, &written)))
        {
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
        "Iterator" | "DoubleEndedIterator" | "ExactSizeIterator" => {
            let subtraits =
                ["DoubleEndedIterator", "ExactSizeIterator"].into_iter().filter(|_| last.ident == "Iterator");
            let subtraits = subtraits.map(|name| related(name, &operand));
            let written = graphs
                .iter()
                .map(|(name, graph)| (name.to_string(), graph))
                .map(|(name, graph)| quote!((#name, #graph)));
            quote!({ use #support::Unseen as _; #support::Fact::ByName(&(&[#(#written),*], &[#(#subtraits),*])) })
        }
        "Deref" => table(related("DerefMut", &operand)),
        // An impl without its method is rustc's to report.
        _ => graphs.first().map_or_else(|| quote!(#support::Fact::BuiltIn), |(_, graph)| graph.clone()),
    };

    let (counterpart, self_type) = (counterpart(std_trait.name, &operand, span), &block.self_ty);
    let (params, _, bounds) = generics.split_for_impl();
    quote!(#quiet impl #params #counterpart for #self_type #bounds { const FACT: #support::Fact = #fact; })
}

/// `method` with a stand-in for each type parameter. One graph serves all calls, and the linker goes by their arguments.
fn instantiate(method: &ImplItemFn, stand_in: &dyn Fn(&Ident) -> syn::Result<TokenStream>) -> syn::Result<ImplItemFn> {
    let mut plain = method.clone();
    plain.sig.generics = Default::default();
    let mut tokens = plain.into_token_stream();
    // The bound of a closure may name the other parameters.
    let (closures, others): (Vec<_>, Vec<_>) = (method.sig.generics.type_params().map(|param| &param.ident))
        .partition(|name| generics::transient(&method.sig.generics).contains(name));
    for param in closures.into_iter().chain(others) {
        let ty = stand_in(param)?;
        tokens = replace(tokens, &|rest| {
            matches!(&rest[0], TokenTree::Ident(name) if name == param).then(|| (ty.clone(), 1))
        });
    }
    syn::parse2(tokens)
}

/// For a parameter of `fold` or its kin: a type that is described as transient, and meets the bounds.
fn stand_in(method: &ImplItemFn, param: &Ident) -> syn::Result<TokenStream> {
    let bounds =
        generics::bounds(&method.sig.generics).filter(|(name, _)| *name == param).flat_map(|(_, bounds)| bounds);
    match bounds.filter_map(generics::last_segment).map(|last| &last.arguments).collect::<Vec<_>>()[..] {
        [] => Ok(quote!(::core::ops::RangeFull)),
        [PathArguments::Parenthesized(signature)] => Ok(quote!(fn #signature)),
        _ => {
            let name = &method.sig.ident;
            Err(syn::Error::new(name.span(), format!("a shader derives `{name}` from `next`; remove this method")))
        }
    }
}

/// The associated types of `block` that are paths, each as an expression would spell it.
fn written_types(block: &ItemImpl) -> Vec<(Ident, Path)> {
    let written = |item: &ImplItem| {
        let ImplItem::Type(syn::ImplItemType { ident, ty, .. }) = item else { return None };
        let Type::Path(syn::TypePath { qself: None, path, .. }) = bare_type(ty) else { return None };
        let mut path = path.clone();
        for segment in &mut path.segments {
            if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                arguments.colon2_token.get_or_insert_default();
            }
        }
        Some((ident.clone(), path))
    };
    block.items.iter().filter_map(written).collect()
}

/// Spells out `Self::Output` and the like, which mean nothing in the counterpart.
fn qualify_types(
    method: &ImplItemFn,
    types: &[&str],
    has_types: &TokenStream,
    written: &[(Ident, Path)],
) -> syn::Result<ImplItemFn> {
    let qualify = |tokens, written: &[(Ident, Path)]| {
        replace(tokens, &|rest| match rest {
            [TokenTree::Ident(own), TokenTree::Punct(_), TokenTree::Punct(_), TokenTree::Ident(name), after @ ..]
                if own == "Self" && types.iter().any(|known| name == known) =>
            {
                // A struct expression or pattern cannot start with a qualified path.
                let is_struct =
                    matches!(after, [TokenTree::Group(fields), ..] if fields.delimiter() == Delimiter::Brace);
                let path = written.iter().find(|(known, _)| is_struct && known == name);
                Some((path.map_or_else(|| quote!(<#own as #has_types>::#name), |(_, path)| quote!(#path)), 4))
            }
            _ => None,
        })
    };
    let (signature, block) =
        (qualify(method.sig.to_token_stream(), &[]), qualify(method.block.to_token_stream(), written));
    syn::parse2(quote!(#signature #block))
}
