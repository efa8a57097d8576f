//! Impls of std's operator traits. Each gets a counterpart that holds its graphs.

use super::signature::{Owner, Signature};
use super::{Errors, generics, method};
use crate::body::{Dialect, optional};
use crate::names::{self, StdTrait, operator_trait};
use crate::tokens::replace;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{ImplItemFn, ItemImpl, Path};

pub fn expand(block: &mut ItemImpl, path: &Path, std_trait: StdTrait, errors: &mut Errors) -> TokenStream {
    let last = path.segments.last().expect("a path has a segment");
    let (quiet, support) = (names::quiet(), names::support(last.ident.span()));
    let operand = generics::operand(last, std_trait.operand, &quote!(Self));
    let generics = generics::for_shader(&block.generics);
    let owner =
        Owner { dialect: Dialect::Trait, prefix: method::prefix(&block.self_ty), generics: &generics, any_self: false };
    let has_output = if std_trait.name == "IndexMut" { quote!(::core::ops::Index<#operand>) } else { quote!(#path) };

    let mut graphs = Vec::new();
    for method in method::methods(&mut block.items) {
        if let Some(method) = errors.check(qualify_output(method, &has_output)) {
            let graph = Signature::new(&method.sig).graph(&owner, &method.block, errors);
            graphs.push((method.sig.ident, quote!(#support::Fact::Function(|| #graph))));
        }
    }
    let find = |name: &str| graphs.iter().find(|(method, _)| method == name).map(|(_, graph)| graph);
    let table = |names: &[&str]| {
        let methods = names.iter().map(|name| optional(find(name)));
        quote!(#support::Fact::Methods(&[#(#methods),*]))
    };
    let fact = match std_trait.name {
        "PartialEq" => table(&["eq", "ne"]),
        "PartialOrd" => table(&["partial_cmp", "lt", "le", "gt", "ge"]),
        "Index" => {
            let read = optional(find("index"));
            quote!({
                use #support::NoIndexMut as _;
                #support::Fact::Methods(&[#read, <#support::IndexMutOf<Self, #operand>>::INDEX_MUT])
            })
        }
        // An impl without its method is rustc's to report.
        _ => find("clone")
            .or(graphs.first().map(|(_, graph)| graph))
            .cloned()
            .unwrap_or_else(|| quote!(#support::Fact::BuiltIn)),
    };
    let (counterpart, self_type) = (operator_trait(std_trait.name, &operand, last.ident.span()), &block.self_ty);
    let (params, _, bounds) = generics.split_for_impl();
    quote!(#quiet impl #params #counterpart for #self_type #bounds { const FACT: #support::Fact = #fact; })
}

/// Spells out `Self::Output`, which means nothing in the counterpart.
fn qualify_output(method: &ImplItemFn, has_output: &TokenStream) -> syn::Result<ImplItemFn> {
    syn::parse2(replace(method.to_token_stream(), &|rest| match rest {
        [TokenTree::Ident(own), TokenTree::Punct(_), TokenTree::Punct(_), TokenTree::Ident(output), ..]
            if own == "Self" && output == "Output" =>
        {
            Some((quote!(<#own as #has_output>::#output), 4))
        }
        _ => None,
    }))
}
