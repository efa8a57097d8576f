//! The traits of std that are imported under another name.

use super::Declared;
use crate::names;
use crate::std_traits::StdTrait;
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::HashMap;
use syn::{Item, Path, parse_quote};

impl Declared {
    /// Gives std's traits their own names back, by which their impls and bounds are recognised.
    ///
    /// Returns an item that still uses the imports.
    pub fn restore_trait_names(&self, item: &mut Item) -> Option<TokenStream> {
        struct Restore<'a>(&'a HashMap<String, StdTrait>, Vec<Ident>);
        impl VisitMut for Restore<'_> {
            fn visit_path_mut(&mut self, path: &mut Path) {
                visit_mut::visit_path_mut(self, path);
                let first = &mut path.segments[0];
                if let Some(known) = self.0.get(&first.ident.to_string()).filter(|_| path.leading_colon.is_none()) {
                    self.1.push(first.ident.clone());
                    first.ident = Ident::new(known.name, first.ident.span());
                    let module = known.module(first.ident.span());
                    *path = parse_quote!(#module::#path);
                }
            }

            fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
                let length = expr.path.segments.len();
                visit_mut::visit_expr_path_mut(self, expr);
                shift(&mut expr.qself, expr.path.segments.len() - length);
            }

            fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
                let length = ty.path.segments.len();
                visit_mut::visit_type_path_mut(self, ty);
                shift(&mut ty.qself, ty.path.segments.len() - length);
            }
        }
        fn shift(qself: &mut Option<syn::QSelf>, by: usize) {
            qself.iter_mut().for_each(|qself| qself.position += by);
        }
        // A module's own names may hide these.
        if self.traits.is_empty() || matches!(item, Item::Mod(_)) {
            return None;
        }
        let mut restore = Restore(&self.traits, Vec::new());
        restore.visit_item_mut(item);
        let (quiet, names) = (names::quiet(), restore.1);
        (!names.is_empty()).then(|| quote!(#quiet const _: () = { #(use #names as _;)* };))
    }
}
