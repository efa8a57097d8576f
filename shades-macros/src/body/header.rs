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
    /// In that case, an expression for its `Slot`.
    pub opaque_output: Option<TokenStream>,
}

impl Header {
    /// Statements for outside the scope of `items`, and the closure that holds the copy.
    pub fn around(&self, mut block: Block, items: &[Item]) -> (TokenStream, TokenStream) {
        let Self { patterns, types, output, opaque_output } = self;
        let is_hidden = !items.is_empty() && mentions(quote!(#(#types)* #output), &|name| may_declare(items, name));
        if let (Some(output), false) = (output, is_hidden) {
            // With the user's own tokens, rustc words a mistake as it does for the original.
            block.stmts.insert(0, super::block::verbatim(quote!(loop {})));
            return (quote!(), quote!(|#(#patterns: #types),*| -> #output #block));
        }
        let support = names::support(Span::call_site());
        let output = opaque_output.clone().unwrap_or_else(|| quote!(__slot::<#output>()));
        (
            quote!(let (__inputs, __output) = (__slot::<(#(#types,)*)>(), #output);),
            quote!(#support::returning(__output, || { loop {} let (#(#patterns,)*) = __open(__inputs); #block })),
        )
    }
}
