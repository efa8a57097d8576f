//! Gives the functions of an `impl` without `#[shader]` siblings that refuse to be called.
//!
//! Lookup would otherwise pass over such a method, and might find the sibling of a trait's or of a `Deref`'s target.

use super::generics;
use crate::declared::Declared;
use crate::std_traits::StdTrait;
use crate::tokens::{mentions, type_ident};
use crate::{editor, names};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use syn::{ImplItem, ImplItemFn, ItemImpl, Path, ReceiverKind, Signature, Type};

pub fn refusals(block: &ItemImpl, declared: &Declared) -> Option<TokenStream> {
    // Outside a shader module, a crate that was renamed may not be in scope.
    if editor::is_host() || !names::is_crate(&Ident::new("shades_core", Span::call_site())) {
        return None;
    }
    match &block.trait_ {
        Some((path, _)) => of_trait(block, path, declared),
        None => Some(inherent(block)),
    }
}

fn inherent(block: &ItemImpl) -> TokenStream {
    let siblings = functions(block).map(|ImplItemFn { vis, sig, .. }| {
        let (support, by_path) = (names::support(Span::call_site()), names::path_sibling(&sig.ident));
        let by_receiver = method_sibling(sig).map(|method| quote!(#[doc(hidden)] #vis #method { loop {} }));
        quote! {
            #[doc(hidden)] #vis fn #by_path<__F: #support::ShaderFunction>(self, _: &__F, _: impl ::core::marker::Sized) -> __F::Twin
            where for<'__any> Self: ::core::marker::Sized { loop {} }
            #by_receiver
        }
    });
    let (quiet, ty, (params, _, bounds)) = (as_quiet_as(block), &block.self_ty, block.generics.split_for_impl());
    quote!(#quiet impl #params #ty #bounds { #(#siblings)* })
}

/// A trait of the siblings, which is in scope wherever the module's own names are. So is the plain one, unless its path is longer.
fn of_trait(block: &ItemImpl, path: &Path, declared: &Declared) -> Option<TokenStream> {
    let (ty, parameters) = (&block.self_ty, generics::arguments(&block.generics));
    let is_constrained = parameters.iter().all(|name| mentions(ty.to_token_stream(), &|it| it == name));
    let is_blanket = type_ident(ty).is_some_and(|name| parameters.contains(name));
    if path.segments.len() > 1 || StdTrait::of(&path.segments[0]).is_some() || is_blanket || !is_constrained {
        return None;
    }
    // A library method that borrows comes before the trait's, but its sibling would not come before this.
    let is_own = matches!(&**ty, Type::Path(ty) if {
 let name = &ty.path.segments[0].ident; declared.has_type(name) && !declared.is_built_in_type(name) });
    let may_hide = |sig: &&Signature| is_own || sig.receiver().is_some_and(|it| matches!(it.kind, ReceiverKind::Value));
    let siblings: Vec<_> = functions(block).map(|it| &it.sig).filter(may_hide).filter_map(method_sibling).collect();
    let (quiet, (params, _, bounds)) = (as_quiet_as(block), block.generics.split_for_impl());
    let name = format_ident!(
        "__Plain{:x}",
        BuildHasherDefault::<DefaultHasher>::new().hash_one(block.to_token_stream().to_string())
    );
    (!siblings.is_empty()).then(|| {
        quote! {
            #quiet trait #name { #(#siblings { loop {} })* }
            #quiet impl #params #name for #ty #bounds {}
        }
    })
}

/// The type may be a deprecated one that only the user's own attribute allows.
fn as_quiet_as(block: &ItemImpl) -> TokenStream {
    let lists = block.attrs.iter().filter(|it| it.path().is_ident("allow") || it.path().is_ident("expect"));
    let is_allowed = lists.map(ToTokens::to_token_stream).any(|list| mentions(list, &|lint| lint == "deprecated"));
    let (quiet, own) = (names::quiet(), is_allowed.then(|| quote!(#[allow(deprecated)])));
    quote!(#quiet #own)
}

fn functions(block: &ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
    block.items.iter().filter_map(|member| if let ImplItem::Fn(function) = member { Some(function) } else { None })
}

/// The signature of the sibling that a method call finds.
fn method_sibling(signature: &Signature) -> Option<TokenStream> {
    let (support, name) = (names::support(Span::call_site()), names::method_sibling(&signature.ident));
    let (receiver, bound) = match &signature.receiver()?.kind {
        ReceiverKind::Value => (quote!(self), quote!(where for<'__any> Self: ::core::marker::Sized)),
        ReceiverKind::Reference(_, _, mutability) => (quote!(&#mutability self), quote!()),
        _ => return None,
    };
    Some(
        quote!(fn #name<__A: #support::ShaderMethod>(#receiver, _: __A, _: &impl ::core::marker::Sized) -> __A::Sibling #bound),
    )
}
