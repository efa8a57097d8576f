//! Impls and bounds show only the name of their trait. This respells those whose name would mislead.

use super::Declared;
use super::profile::Implementor;
use crate::item::generics::is_iterator_trait;
use crate::std_traits::{self};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::Ident;
use syn::{Item, Path};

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
