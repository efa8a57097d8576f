//! `#[spec_constant(default = .., id = ..)]`.

use crate::body::optional;
use crate::names;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Meta, Type};

/// The payload of `Role::SpecConstant`.
pub fn spec_constant(attribute: &Attribute, ty: &Type) -> syn::Result<TokenStream> {
    let (mut id, mut default) = (None::<Expr>, None::<Expr>);
    if !matches!(attribute.meta, Meta::Path(_)) {
        attribute.parse_nested_meta(|meta| {
            let part = if meta.path.is_ident("id") { &mut id } else { &mut default };
            if part.is_some() || !(meta.path.is_ident("id") || meta.path.is_ident("default")) {
                return Err(meta.error("write `#[spec_constant(default = 1.0, id = 0)]`; either part may be left out"));
            }
            meta.value()?.parse().map(|value| *part = Some(value))
        })?;
    }
    let (support, id) = (names::support(ty.span()), optional(id));
    let default = default
        .map_or(quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default()), ToTokens::into_token_stream);
    Ok(
        quote!(&#support::SpecConstant { id: #id, default: |__to| { let __default: #ty = #default; #support::write_default(__to, __default) } }),
    )
}
