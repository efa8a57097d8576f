//! Reaches the twin of a free function, wherever the function's name leads.

use super::call::with_last;
use super::path::{last_ident, prefix};
use crate::declared::Route;
use crate::names::{self, is_crate};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ExprPath;

/// How to reach the twin of a free function.
#[derive(Clone, Copy)]
pub enum Lookup {
    /// By importing its path, which finds it wherever the function is.
    Import,
    /// Among all the names of its module. One that is misspelt or private then gets no error about an import.
    Module,
}

/// An import succeeds if it finds a macro, which spares a misspelt name an error about importing it.
pub fn decoy(name: &Ident) -> Option<TokenStream> {
    (!names::is_built_in_attribute(name)).then(|| quote!(macro_rules! #name { () => {} }))
}

/// Runs `link` with `twin` naming the twin of `path`, or a stand-in if it has none.
pub fn with_twin(path: &ExprPath, twin: &Ident, lookup: Lookup, route: &Route, link: TokenStream) -> TokenStream {
    let name = last_ident(path);
    let (span, root) = (name.span(), &route.root);
    let original = route.original.as_ref().map_or_else(|| name.clone(), |original| Ident::new(original, span));
    let stand_in = if names::is_library_function(&original) { quote!(__twins::#original) } else { quote!(__NoTwin) };
    let (mut alias, is_alone) = (None, path.path.segments.len() == 1);
    let import = match lookup {
        Lookup::Import if is_alone && names::is_library_function(name) && (route.is_from_std || is_crate(name)) => {
            quote!()
        }
        Lookup::Import if is_alone && !names::is_library_function(name) && (route.may_be_hidden || is_crate(name)) => {
            quote_spanned!(span=> type #twin = #name;)
        }
        Lookup::Import => {
            let decoy = decoy(name).filter(|_| is_alone && !names::is_library_function(name));
            let path = with_last(path, name.clone());
            quote_spanned!(span=> #decoy use #root #path as #twin;)
        }
        Lookup::Module => {
            let mut module = path.path.clone();
            module.segments = module.segments.into_iter().take(path.path.segments.len() - 1).collect();
            match prefix(path) {
                None => quote_spanned!(span=> use self::*;),
                Some(last) if ["self", "super", "crate", "$crate"].iter().any(|keyword| last == keyword) => {
                    quote_spanned!(span=> use #module::*;)
                }
                // In `noise::noise` the function's name would hide the module's.
                Some(_) => {
                    // If it is no module, this name shows in the error.
                    let name = Ident::new("write_a_lower_case_type_in_angle_brackets", span);
                    alias = Some(quote_spanned!(span=> use #root #module::{self as #name};));
                    quote_spanned!(span=> use #name::*;)
                }
            }
        }
    };
    quote_spanned!(span=> { #alias { type #twin = #stand_in; { #import #link } } })
}
