//! Impls and bounds show only the name of their trait. This respells those whose name would mislead.

use super::Declared;
use super::profile::Implementor;
use crate::item::generics::is_iterator_trait;
use crate::names;
use crate::std_traits::{self, StdTrait};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::BTreeSet;
use syn::{Item, Path, parse_quote};

impl Declared {
    /// Whether this is a trait of the user's that is named like one of std's, or like an iterator's although it is none.
    pub(super) fn is_namesake(&self, name: &Ident) -> bool {
        self.is(name, |it| {
            let is_transient = it.implies_transient || it.impls.contains(&Implementor::Transient);
            it.is_trait && if is_iterator_trait(name) { !is_transient } else { std_traits::may_be_shared(name) }
        })
    }

    /// Gives those a raw name, which nothing takes for another trait's.
    pub fn mark_namesakes(&self, item: &mut Item) {
        let mut traits = self.profiles.iter().filter(|(name, it)| it.is_trait && !name.contains("::"));
        if !matches!(item, Item::Mod(_)) && traits.any(|(name, _)| self.is_namesake(&quote::format_ident!("{name}"))) {
            Namesakes(self).visit_item_mut(item);
        }
    }

    /// Gives std's traits their own names back, by which their impls and bounds are recognised.
    ///
    /// Returns an item that still uses the imports.
    pub fn restore_trait_names(&self, item: &mut Item) -> Option<TokenStream> {
        struct Restore<'a>(&'a Declared, BTreeSet<Ident>);
        impl VisitMut for Restore<'_> {
            fn visit_path_mut(&mut self, path: &mut Path) {
                visit_mut::visit_path_mut(self, path);
                let first = &mut path.segments[0];
                if let Some(known) = self.0.renamed_trait(&first.ident).filter(|_| path.leading_colon.is_none()) {
                    self.1.insert(first.ident.clone());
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
        let mut declarations = self.declarations.values().chain(self.outside.declarations.values());
        if declarations.all(|it| it.std_trait.is_none()) || matches!(item, Item::Mod(_)) {
            return None;
        }
        let mut restore = Restore(self, BTreeSet::new());
        restore.visit_item_mut(item);
        let (quiet, names) = (names::quiet(), restore.1);
        let checks = names.iter().filter_map(|name| self.check_of_guess(name));
        (!names.is_empty()).then(|| quote!(#quiet const _: () = { #(use #names as _;)* #(#checks)* };))
    }

    fn renamed_trait(&self, name: &Ident) -> Option<StdTrait> {
        let guessed = || self.outside.declarations.get(&name.to_string()).filter(|_| !self.is_guess)?.std_trait;
        self.in_sight(name).std_trait.or_else(guessed)
    }

    /// Respelling changes the user's own item, so rustc must confirm a guess. Two globs agree only on the same trait.
    fn check_of_guess(&self, name: &Ident) -> Option<TokenStream> {
        let known = self.renamed_trait(name).filter(|_| self.in_sight(name).std_trait.is_none())?;
        let (module, own) = (known.module(name.span()), Ident::new(known.name, name.span()));
        Some(quote!({
            mod __written { pub(super) use super::#name as __Trait; }
            mod __guessed { pub(super) use #module::#own as __Trait; }
            use {__guessed::*, __written::*};
            use __Trait as _;
        }))
    }
}

pub(super) struct Namesakes<'a>(pub &'a Declared);

impl Namesakes<'_> {
    /// The trait is the last of `length` segments.
    fn mark(&self, path: &mut Path, length: usize) {
        let Some(last) = length.checked_sub(1) else { return };
        let is_in_std = last > 0 && std_traits::is_module(&path.segments[last - 1].ident);
        if !is_in_std {
            self.mark_name(&mut path.segments[last].ident);
        }
    }

    fn mark_name(&self, name: &mut Ident) {
        if self.0.is_namesake(name) {
            *name = Ident::new_raw(&name.to_string(), name.span());
        }
    }
}

impl VisitMut for Namesakes<'_> {
    fn visit_item_trait_mut(&mut self, definition: &mut syn::ItemTrait) {
        self.mark_name(&mut definition.ident);
        visit_mut::visit_item_trait_mut(self, definition);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.trait_.iter_mut().for_each(|(path, _)| self.mark(path, path.segments.len()));
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_type_param_bound_mut(&mut self, bound: &mut syn::TypeParamBound) {
        if let syn::TypeParamBound::Trait(syn::TraitBound { path, .. }) = bound {
            self.mark(path, path.segments.len());
        }
        visit_mut::visit_type_param_bound_mut(self, bound);
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        let length = expr.path.segments.len();
        self.mark(&mut expr.path, length - 1);
        visit_mut::visit_expr_path_mut(self, expr);
    }
}
