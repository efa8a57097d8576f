//! The parameters and return type of a body's copy.
//!
//! The copy stands beside the items of its body, which must not hide the names in its signature.

use super::Opaque;
use crate::declared::may_declare;
use crate::names;
use crate::tokens::mentions;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Block, Item, Pat, Type};

pub struct Header {
    pub patterns: Vec<Pat>,
    pub types: Vec<Type>,
    pub output: Output,
}

/// A function's return type.
pub enum Output {
    Written(TokenStream),
    /// One with `impl Trait`.
    Opaque(Opaque),
}

impl Header {
    /// Statements for outside the scope of `items`, and the closure that holds the copy.
    pub fn around(&self, mut block: Block, items: &[Item]) -> (TokenStream, TokenStream) {
        let Self { patterns, types, output } = self;
        let is_hidden =
            |output| !items.is_empty() && mentions(quote!(#(#types)* #output), &|name| may_declare(items, name));
        let output = match output {
            Output::Written(output) if !is_hidden(output) => {
                // With the user's own tokens, rustc words a mistake as it does for the original.
                block.stmts.insert(0, super::block::verbatim(quote!(loop {})));
                return (quote!(), quote!(|#(#patterns: #types),*| -> #output #block));
            }
            Output::Written(output) => quote!(__slot::<#output>()),
            Output::Opaque(opaque) => opaque.slot.clone(),
        };
        let support = names::support(Span::call_site());
        (
            quote!(let (__inputs, __output) = (__slot::<(#(#types,)*)>(), #output);),
            quote!(#support::returning(__output, || { loop {} let (#(#patterns,)*) = __open(__inputs); #block })),
        )
    }
}
