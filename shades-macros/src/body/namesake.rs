//! Calls of a method that one of the user's traits has for a type of std or glam, which may have it too.
//!
//! See `witness::namesake` in `shades-core`.

use super::Lowering;
use crate::declared::{Implementor, Receiver};
use crate::seen::Seen;
use crate::{by_name, names};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

const OF_SLICES: [&str; 7] = ["len", "is_empty", "iter", "get", "first", "last", "contains"];

impl Lowering<'_> {
    /// The kind of step that rustc may find ambiguous in a call of `method`.
    pub(super) fn namesake(&self, method: &Ident, receiver: &Seen) -> Option<TokenStream> {
        let (taken, impls) = self.declared.of_trait_method(method)?;
        if impls.contains(&Implementor::Reference) || by_name::owner(method).is_some() {
            return None;
        }
        Some(match (taken, receiver) {
            (_, Seen::Record(_)) | (Receiver::Other, _) | (Receiver::Value, Seen::Scalar | Seen::Basic(_)) => {
                return None;
            }
            (Receiver::Shared, _) if impls.contains(&Implementor::Slice) && OF_SLICES.iter().any(|it| method == it) => {
                let on_arrays = !impls.contains(&Implementor::Array);
                quote!(OfSlice<#on_arrays>)
            }
            _ if !impls.contains(&Implementor::BuiltIn) => return None,
            (Receiver::Value, _) => quote!(Copied),
            _ if method == "to_array" => quote!(OfVector),
            _ => quote!(OfMatrix),
        })
    }
}

/// An expression for the callee of `method`. `link` looks its sibling up on the receiver that it is given.
pub fn in_two_steps(
    method: &Ident,
    kind: &TokenStream,
    receiver: &TokenStream,
    link: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let (sibling, span) = (names::method_sibling(method), method.span());
    let (first, second) = (link(receiver.clone()), link(quote_spanned!(span=> __first.__again())));
    quote_spanned! {span=> {
        use __namesake::Uncaught as _;
        trait __Skip { fn #sibling<A, R>(&self, _: A, _: &R) {} }
        impl __Skip for __namesake::Done {}
        let __first = {
            trait __Catch: __namesake::Before<__namesake::#kind> + ::core::marker::Sized {
                fn #sibling<A, R>(self, _: A, _: &R) -> __namesake::Caught<Self::Next> { __any() }
            }
            impl<T: __namesake::Before<__namesake::#kind>> __Catch for T {}
            #first
        };
        let __second = #second;
        __first.__or(__second)
    }}
}
