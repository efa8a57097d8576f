//! Free functions. Each gets a twin: a struct of the same name, which `use` brings along with it.

use super::signature::{Owner, Signature, This};
use super::{Errors, entry, generics, method, outlives, strengthen};
use crate::body::Dialect;
use crate::declared::{Declared, TwinKey};
use crate::names;
use crate::tokens::line;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Block, Generics, ItemFn};

pub fn expand(
    arguments: TokenStream,
    function: &mut ItemFn,
    declared: &Declared,
    errors: &mut Errors,
) -> Vec<TokenStream> {
    let stage = entry::expand(arguments, function, declared, errors);
    let (visibility, name) = (&function.vis, &function.sig.ident);
    let key = declared.own_twin_key(name);
    if stage.is_some() && key.is_some_and(|key| !key.has_name) {
        let message = format!("`{name}::stage()` would look in the module `{name}`; rename that, or this entry point");
        errors.push(syn::Error::new(name.span(), message));
        return Vec::new();
    }
    if errors.check(declared.check_function_name(name)).is_none() {
        return Vec::new();
    }
    let twin = &key.map_or_else(|| name.clone(), |_| names::keyed_twin(name));
    let (hidden, quiet, support) = (names::hidden_type(), names::quiet(), names::support(name.span()));
    let mut signature = Signature::new(&function.sig);
    if let syn::ReturnType::Type(_, ty) = &function.sig.output
        && let Some(predicate) = declared.as_shader_type(ty, &function.sig.generics)
    {
        signature.generics.make_where_clause().predicates.push(predicate);
    }
    let graph = graph(&signature, &function.block, declared, errors);
    let link = if generics::arguments(&signature.generics).is_empty() {
        plain_link(twin, &quote!(#name), &signature, &graph)
    } else {
        generic_link(twin, &signature, &graph)
    };
    let mut items = vec![link];
    match key {
        None => items.push(quote!(#hidden #visibility struct #name {})),
        Some(TwinKey { hash, has_name }) => {
            items.push(quote!(#hidden pub struct #twin {}));
            items.push(quote!(#quiet impl #support::LeadsTo<#twin> for #support::Key<#hash> {}));
            items.extend(has_name.then(|| quote!(#[doc(hidden)] #quiet #visibility use #twin as #name;)));
        }
    }
    items.extend(stage);
    strengthen::function(&mut function.sig, &mut function.attrs);
    items
}

pub fn graph(signature: &Signature, block: &Block, declared: &Declared, errors: &mut Errors) -> TokenStream {
    let this = This::Determined(signature.original.ident.span());
    let owner = Owner { dialect: Dialect::Free, prefix: String::new(), generics: &Generics::default(), this, declared };
    signature.graph(&owner, block, errors)
}

/// The type of `item` tells the function from any other.
pub fn plain_link(twin: &Ident, item: &TokenStream, signature: &Signature, graph: &TokenStream) -> TokenStream {
    let span = signature.original.ident.span();
    let (quiet, support, line) = (names::quiet(), names::support(span), line(span));
    let generics = outlives::self_contained(&signature.generics);
    let (lifetimes, _, bounds) = generics.split_for_impl();
    let graph = quote_spanned!(span=> #[inline] fn graph() -> &'static #support::Function { #graph });
    quote! {
        #quiet
        impl #lifetimes #support::Twin for #twin #bounds {
            const HOME: #support::Home = #support::home(&#item, #line);
            const MODULE: &'static ::core::primitive::str = ::core::module_path!();
            #graph
        }
    }
}

fn generic_link(name: &Ident, signature: &Signature, graph: &TokenStream) -> TokenStream {
    let (quiet, support) = (names::quiet(), names::support(name.span()));
    let of_graph = outlives::self_contained(&signature.generics);
    let (params, _, bounds) = of_graph.split_for_impl();
    let (with_item, pointer) = signature.with_item(&Generics::default());
    let pointer = pointer.unwrap_or(quote!(impl ::core::marker::Sized));
    let (link_params, _, link_bounds) = with_item.split_for_impl();
    let (explicit, arguments) = (signature.explicit_type(), generics::arguments(&signature.generics));
    let explicit_function =
        signature.explicit_function(&quote!(pub), &Ident::new("__explicit", name.span()), &quote!(&self), &quote!());
    let explicit_function =
        explicit_function.map(|explicit| quote!(#explicit pub fn __generic<__Item>(self, _: &__Item) -> Self { self }));
    let callee = method::callee(
        &outlives::with(&signature.generics, &signature.implied(&Generics::default())),
        &quote!(#name::__graph::<#(#arguments),*>),
        &|tokens| tokens,
    );
    quote! {
        #quiet
        impl #name {
            #[inline]
            fn __graph #params () -> &'static #support::Function #bounds { #graph }

            pub fn __link #link_params (&self, _: &__Item, _: #explicit, _: #pointer)
                -> impl #support::Known #link_bounds
            {
                #support::named::<_, Self, __Item>({ #callee })
            }

            #explicit_function
        }
    }
}
