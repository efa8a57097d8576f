//! Stand-ins that give a call of something which is no shader an error in our words.
//!
//! rustc would say that it found no method of the sibling's name. But if a trait in scope has that
//! method and only a bound is in the way, it prints the bound's own message instead.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

/// The siblings that a body names.
#[derive(Default)]
pub struct Fallbacks {
    pub methods: BTreeSet<Ident>,
    pub functions: BTreeSet<Ident>,
    /// The modules of `by_name` whose `Method` or `Path` is needed.
    pub std_methods: BTreeSet<Ident>,
    pub std_functions: BTreeSet<Ident>,
}

impl Fallbacks {
    /// The declarations that go before the copy.
    pub fn declarations(&self) -> TokenStream {
        let declare = |name: &str, siblings: &BTreeSet<Ident>, bound: TokenStream, owner: TokenStream| {
            let name = Ident::new(name, Span::call_site());
            (!siblings.is_empty()).then(|| {
                quote! {
                    trait #name { #(fn #siblings(&self) {})* }
                    impl<__T: ?::core::marker::Sized> #name for #owner where #owner: #bound {}
                }
            })
        };
        let methods = declare("__Methods", &self.methods, quote!(__ShaderMethod), quote!(__InShader<__T>));
        let functions = declare("__Functions", &self.functions, quote!(__ShaderFunction), quote!(__T));
        let (std_methods, std_functions) = (self.std_methods.iter(), self.std_functions.iter());
        quote!(#methods #functions #(use __by_name::#std_methods::Method as _;)* #(use __by_name::#std_functions::Path as _;)*)
    }
}
