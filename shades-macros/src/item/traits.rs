//! The user's traits and their impls. A trait holds the siblings; each impl overrides the graphs behind them.

use super::method::{self, Home};
use super::signature::{Owner, Signature};
use super::{Errors, generics, hiding, operator, strengthen};
use crate::body::Dialect;
use crate::declared::Declared;
use crate::names;
use crate::std_traits::StdTrait;
use crate::tokens::{conditions, take_attributes};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{ImplItem, ItemImpl, ItemTrait, TraitItem, parse_quote};

/// Every impl must have this item. A plain one could override a default method behind the graph's back.
const PROOF: &str = "put_the_shader_attribute_on_both_the_trait_and_its_impl";

pub fn expand_trait(definition: &mut ItemTrait, declared: &Declared, errors: &mut Errors) -> Vec<TokenStream> {
    let name = definition.ident.clone();
    let (hidden, support) = (names::hidden(), names::support(name.span()));
    generics::mirror_operators(&mut definition.supertraits, &quote!(Self));
    definition.generics = generics::for_shader(&definition.generics);
    let own = definition.generics.clone();
    let path = own.split_for_impl().1;
    let nested = generics::joined(&parse_quote!(<__Self: #name #path + #support::Value>), &own);
    let home = Home {
        generics: &nested,
        open: generics::arguments(&own),
        self_type: quote!(__Self),
        is_trait: true,
        qualified: quote!(<__Self as #name #path>),
        // `Sized` keeps the trait usable as `dyn` on the CPU.
        bound: quote!(Self: ::core::marker::Sized + #support::Value),
    };
    let owner = Owner { dialect: Dialect::Trait, prefix: String::new(), generics: &own, any_self: true, declared };

    let proof = Ident::new(PROOF, name.span());
    let mut added = vec![quote!(#hidden fn #proof() where Self: ::core::marker::Sized;)];
    for item in &mut definition.items {
        match item {
            TraitItem::Type(associated) => {
                let name = &associated.ident;
                generics::mirror_operators(&mut associated.bounds, &quote!(Self::#name));
                associated.bounds.push(parse_quote!(#support::Value));
            }
            TraitItem::Fn(method) => {
                take_attributes(&mut method.attrs, "shader");
                method::refuse_conversion_name(&method.sig, errors);
                let (signature, conditions) = (Signature::new(&method.sig), conditions(&method.attrs));
                let graph = method
                    .default
                    .as_ref()
                    .map_or_else(|| quote!(loop {}), |block| signature.graph(&owner, block, errors));
                let graph = method::graph_function(&signature, &graph, &home.bound);
                let companions = method::siblings(&signature, &quote!(), &home).into_iter().chain([graph]);
                added.extend(companions.map(|item| quote!(#conditions #item)));
            }
            _ => {}
        }
    }
    strengthen::definition(definition);
    definition.items.extend(added.into_iter().map(TraitItem::Verbatim));
    hiding::list_methods(definition)
}

pub fn expand_impl(block: &mut ItemImpl, declared: &Declared, errors: &mut Errors) -> Vec<TokenStream> {
    let path = block.trait_.as_ref().map(|(path, _)| path.clone()).expect("the caller saw a trait");
    let last = &path.segments.last().expect("a path has a segment").ident;
    if let Some(std_trait) = StdTrait::named(last) {
        let counterpart = operator::expand(block, &path, std_trait, declared, errors);
        strengthen::parameters(&mut block.generics);
        return vec![counterpart];
    }
    let refusal = match last.to_string().as_str() {
        "Drop" => Some("a shader runs no destructors; call a method where the value ends"),
        // These have no calls to link: `Default` runs on the host, and the rest mean nothing on a GPU.
        "Default"
        | "Copy"
        | "Eq"
        | "Debug"
        | "Display"
        | "Send"
        | "Sync"
        | "Pod"
        | "Zeroable"
        | "FusedIterator"
        | "ExactSizeIterator"
        | "DoubleEndedIterator" => {
            return Vec::new();
        }
        // A shader may well have its own trait of this name, but not with a generic hasher.
        "Hash"
            if method::methods(&mut block.items).any(|method| method.sig.generics.type_params().next().is_some()) =>
        {
            return Vec::new();
        }
        _ if ["std", "core", "alloc"].iter().any(|root| path.segments[0].ident == root) => return Vec::new(),
        _ => None,
    };
    if let Some(message) = refusal {
        errors.push(syn::Error::new(last.span(), message));
        return Vec::new();
    }

    // A method cannot ask more of the impl's generics than the trait does, so the impl itself must.
    block.generics = generics::for_shader(&block.generics);
    let owner = Owner {
        dialect: Dialect::Trait,
        prefix: method::prefix(&block.self_ty),
        generics: &block.generics,
        any_self: false,
        declared,
    };
    // The proof goes first, so that its name explains the errors if the trait is a plain one.
    let (hidden, proof) = (names::hidden(), Ident::new(PROOF, last.span()));
    let mut added = vec![quote_spanned!(last.span()=> #hidden fn #proof() {})];
    for method in method::methods(&mut block.items) {
        let (signature, conditions) = (Signature::new(&method.sig), conditions(&method.attrs));
        let graph = method::graph_function(&signature, &signature.graph(&owner, &method.block, errors), &quote!());
        added.push(quote!(#conditions #graph));
    }
    block.items.extend(added.into_iter().map(ImplItem::Verbatim));
    strengthen::methods(block);
    hiding::check(block, &path).into_iter().collect()
}
