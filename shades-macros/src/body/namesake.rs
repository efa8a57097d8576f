//! Calls of a method that one of the user's traits has for a type of std or glam, which may have it too.
//!
//! See `witness::namesake` in `shades-core`. Its lookups find what Rust finds, so this only chooses where they are worth their cost.

use crate::declared::{Implementor, Receiver};
use crate::library::is_numeric_method;
use crate::seen::Seen;
use crate::{by_name, names};
use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use std::collections::BTreeSet;

const OF_SLICES: [&str; 7] = ["len", "is_empty", "iter", "get", "first", "last", "contains"];

/// The kind of step that rustc may find ambiguous, and how many lookups may be caught on the way to it.
pub struct Namesake(&'static str, usize);

impl Namesake {
    /// The traits in sight have `method` for `impls`, and `taken` is how they take its receiver.
    pub fn of(method: &Ident, taken: Receiver, impls: &BTreeSet<Implementor>, receiver: &Seen) -> Option<Self> {
        let is_of_slices = OF_SLICES.iter().any(|it| method == it);
        if !(is_of_slices || is_numeric_method(method)) || by_name::owner(method).is_some() {
            return None;
        }
        // A macro may write the impls, as one often does for numbers.
        let may_have = |kind| impls.contains(&kind) || impls.is_empty();
        match (taken, receiver) {
            (_, Seen::Record(_)) | (Receiver::Other, _) | (Receiver::Value, Seen::Scalar | Seen::Basic(_)) => None,
            (Receiver::Value, _) => may_have(Implementor::Numeric).then_some(Self("Copied", 2)),
            _ if is_of_slices => may_have(Implementor::Slice).then_some(Self("OfSlice", 3)),
            _ if method == "to_array" => may_have(Implementor::Numeric).then_some(Self("OfVector", 1)),
            _ => may_have(Implementor::Matrix).then_some(Self("OfMatrix", 1)),
        }
    }

    /// An expression for the callee of `method`. `link` looks its sibling up on the receiver that it is given.
    pub fn lookups(
        &self,
        method: &Ident,
        receiver: TokenStream,
        link: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let (sibling, span) = (names::method_sibling(method), method.span());
        let (kind, again) = (Ident::new(self.0, span), quote_spanned!(span=> __found.__again()));
        let all = (0..self.1).rev().fold(link(again.clone()), |later, lookup| {
            let own = link(if lookup == 0 { receiver.clone() } else { again.clone() });
            let caught = quote_spanned!(span=> __namesake::Caught<__namesake::#kind, #lookup>);
            quote_spanned! {span=> {
                let __found = {
                    trait __Catch: #caught + ::core::marker::Sized {
                        fn #sibling<A, R>(self, _: A, _: &R) -> __namesake::Again<Self::Next> { __any() }
                    }
                    impl<T: #caught> __Catch for T {}
                    #own
                };
                let __later = #later;
                __found.__or(__later)
            }}
        });
        quote_spanned! {span=> {
            use __namesake::Uncaught as _;
            trait __Skip { fn #sibling<A, R>(&self, _: A, _: &R) {} }
            impl __Skip for __namesake::Done {}
            #all
        }}
    }
}
