//! `#[binding(..)]`.

use crate::body::optional;
use crate::names;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr};

/// An expression of type `ExplicitBinding`.
pub fn binding(attribute: Option<&Attribute>) -> syn::Result<TokenStream> {
    let (mut set, mut slot) = (None::<Expr>, None::<Expr>);
    if let Some(attribute) = attribute {
        attribute.parse_nested_meta(|meta| {
            let part = match meta.path.get_ident() {
                Some(key) if key == "set" => &mut set,
                Some(key) if key == "slot" => &mut slot,
                _ => {
                    return Err(
                        meta.error("a binding is written `#[binding(set = 0, slot = 1)]`; either part may be left out")
                    );
                }
            };
            match part.replace(meta.value()?.parse()?) {
                Some(_) => Err(meta.error("this is given twice")),
                None => Ok(()),
            }
        })?;
    }
    let (support, set, slot) = (names::support(proc_macro2::Span::call_site()), optional(set), optional(slot));
    Ok(quote!(#support::ExplicitBinding { set: #set, slot: #slot }))
}
