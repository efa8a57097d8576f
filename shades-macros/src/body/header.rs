//! The parameters and return type of a body's copy.
//!
//! The copy stands beside the items of its body, which must not hide the names in its signature.

use crate::declared::may_declare;
use crate::names;
use crate::tokens::mentions;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Block, Item, Pat, Type};

#[derive(Default)]
pub struct Header {
    pub patterns: Vec<Pat>,
    pub types: Vec<Type>,
    /// Unless it is an `impl Trait`.
    pub output: Option<TokenStream>,
}

impl Header {
    /// Statements for outside the scope of `items`, and the closure that holds the copy.
    pub fn around(&self, mut block: Block, items: &[Item]) -> (TokenStream, TokenStream) {
        let Self { patterns, types, output } = self;
        if items.is_empty() || !mentions(quote!(#(#types)* #output), &|name| may_declare(items, name)) {
            // With the user's own tokens, rustc words a mistake as it does for the original.
            let output = output.iter();
            block.stmts.insert(0, super::block::verbatim(quote!(loop {})));
            return (quote!(), quote!(|#(#patterns: #types),*| #(-> #output)* #block));
        }
        let (support, output) = (names::support(Span::call_site()), output.clone().unwrap_or_else(|| quote!(_)));
        (
            quote!(let (__inputs, __output) = (__slot::<(#(#types,)*)>(), __slot::<#output>());),
            quote!(#support::returning(__output, || { loop {} let (#(#patterns,)*) = __open(__inputs); #block })),
        )
    }
}
