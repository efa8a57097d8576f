//! Compiles shades' own library: the methods of `f32`, glam's types, slices, `Option` and iterators.
//!
//! One library function serves every type that has the method, so it is not checked against any one
//! of them and gets no copy for rustc. `shades-core/src/library/mod.rs` describes how it is written.

mod fact;
pub mod lacking;
mod numeric_names;
mod owners;
pub mod partial;
mod siblings;
mod swizzles;

pub use fact::type_fact;
pub use numeric_names::is_numeric_method;
pub use owners::Owners;
pub use swizzles::swizzles;

use crate::names;
use crate::tokens::{take_attributes, type_ident};
use fact::fact;
use owners::Owner;
use partial::Row;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use siblings::{Callee, Siblings, twin};
use std::collections::BTreeMap;
use syn::{Item, ItemMod, Path, Visibility};

pub fn expand(owners: &Owners, mut module: ItemMod) -> syn::Result<TokenStream> {
    let Some((_, items)) = &mut module.content else {
        return Err(syn::Error::new_spanned(module, "the module must be inline"));
    };
    let support = names::support(Span::call_site());
    let is_generic = owners.types.iter().any(|owner| owner.generics.is_some());
    // A wrapper, or a `&mut` to an iterator, has such methods itself, so their receiver is not dereferenced.
    let is_blanket = owners.types.iter().any(Owner::is_blanket);
    let is_numeric = owners
        .types
        .iter()
        .filter_map(|owner| type_ident(&owner.ty))
        .any(|ty| names::is_built_in_type(ty) && ty != "bool");
    let (mut siblings, mut partial) = (Siblings::of(owners), BTreeMap::new());
    let mut twins = Vec::new();
    for item in items.iter_mut() {
        let Item::Fn(function) = item else { continue };
        let stands_for = take_attributes(&mut function.attrs, "stands_for").pop();
        let given = take_attributes(&mut function.attrs, "given").pop();
        let (name, fact) = (&function.sig.ident, fact(function, is_blanket)?);
        let mut tokens = quote!(pub(crate) const #name: #support::Fact = #fact;);
        if matches!(function.vis, Visibility::Public(_)) {
            tokens.extend(
                quote!(pub struct #name {} impl #support::Known for #name { const FACT: #support::Fact = #name; }),
            );
            if is_numeric && function.sig.receiver().is_some() && !is_numeric_method(name) {
                return Err(syn::Error::new(
                    name.span(),
                    "add this name to `library/numeric_names.rs` of `shades-macros`",
                ));
            }
            let given = given.map(|attribute| attribute.parse_args::<Path>()).transpose()?;
            let callee = |path| match &given {
                Some(given) => Callee::given(path, given, function),
                None => Callee::new(path),
            };
            match stands_for {
                Some(attribute) => twins.push(twin(function, &callee(quote!(super::#name)), &attribute.parse_args()?)),
                None => Row::of(&module.ident, name)
                    .map_or(&mut siblings, |row| partial.entry(row).or_insert_with(|| Siblings::of(owners)))
                    .add(function, &callee(quote!(#name)), is_generic),
            }
        }
        *item = Item::Verbatim(tokens);
    }
    let twins =
        (!twins.is_empty()).then(|| quote!(pub mod twins { #[allow(unused_imports)] use super::*; #(#twins)* }));
    for (row, siblings) in partial {
        let (name, traits) = (row.module(), siblings.traits(&syn::parse_str(row.types())?));
        items.push(Item::Verbatim(quote!(pub mod #name { use super::*; #traits })));
    }
    let traits = (!owners.types.is_empty()).then(|| siblings.traits(owners));
    items.push(Item::Verbatim(quote!(#twins #traits)));
    Ok(quote!(#[allow(non_upper_case_globals, non_camel_case_types, non_snake_case, missing_docs)] #module))
}
