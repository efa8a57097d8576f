//! Gives the functions of an `impl` without `#[shader]` siblings that refuse to be called.
//!
//! Lookup would otherwise pass over such a method, and might find the sibling of a trait's or of a `Deref`'s target.

use crate::{editor, names};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{ImplItem, ImplItemFn, ItemImpl, ReceiverKind};

pub fn refusals(block: &ItemImpl) -> Option<TokenStream> {
    let siblings =
        block.items.iter().map(|member| if let ImplItem::Fn(method) = member { siblings(method) } else { quote!() });
    let (quiet, ty, (params, _, bounds)) = (names::quiet(), &block.self_ty, block.generics.split_for_impl());
    // Outside a shader module, a crate that was renamed may not be in scope.
    let is_usable = !editor::is_host() && names::is_crate(&Ident::new("shades_core", Span::call_site()));
    is_usable.then(|| quote!(#quiet impl #params #ty #bounds { #(#siblings)* }))
}

fn siblings(ImplItemFn { vis, sig, .. }: &ImplItemFn) -> TokenStream {
    let (support, anything) = (names::support(Span::call_site()), quote!(impl ::core::marker::Sized));
    let is_sized = quote!(where for<'__any> Self: ::core::marker::Sized);
    let (by_path, by_receiver) = (names::path_sibling(&sig.ident), names::method_sibling(&sig.ident));
    let receiver = sig.receiver().and_then(|receiver| match &receiver.kind {
        ReceiverKind::Value => Some(quote!(self)),
        ReceiverKind::Reference(_, _, mutability) => Some(quote!(&#mutability self)),
        _ => None,
    });
    let receiver = receiver.iter();
    quote! {
        #[doc(hidden)] #vis fn #by_path<__F: #support::ShaderFunction>(self, _: &__F, _: #anything) -> __F::Twin #is_sized { loop {} }
        #(#[doc(hidden)] #vis fn #by_receiver<__A: #support::ShaderMethod>(#receiver, _: __A, _: &#anything) -> __A::Sibling { loop {} })*
    }
}
