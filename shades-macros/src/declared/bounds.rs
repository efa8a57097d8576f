//! What the impls and traits in sight tell about a bound, beyond its spelling.

use super::Declared;
use crate::item::generics;
use crate::names::is_capitalised;

use crate::tokens::{bare_type, mentions, type_ident};
use crate::visit_mut::VisitMut;
use proc_macro2::Ident;
use quote::ToTokens;

use syn::{Generics, ImplItem, Item, ItemImpl, Path, Type, TypeParamBound};

impl Declared {
    /// Follows the traits. Blanket impls go first, since they too tell what a trait in a bound is for.
    pub(super) fn add_impls(&mut self, items: &[Item]) {
        let impls = items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
        let (blankets, others): (Vec<_>, Vec<_>) = impls.partition(|block| self.is_on_transient(block));
        blankets.into_iter().chain(others).for_each(|block| self.add_impl(block));
    }

    /// The parameters that stand for closures and iterators, rather than for a trait that is only named like one.
    pub(super) fn transient_parameters(&self, generics: &Generics) -> Vec<Ident> {
        let is_transient = |bound: &TypeParamBound| {
            generics::is_transient(bound)
                && !generics::last_segment(bound).is_some_and(|last| self.is_false_iterator(&last.ident))
        };
        generics::bounds(generics)
            .filter(|(_, bounds)| bounds.iter().any(is_transient))
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// Whether `block` is for any closure or iterator, for a reference to one, or for an adaptor of std around one.
    pub fn is_on_transient(&self, block: &ItemImpl) -> bool {
        let (transient, mut ty) = (generics::transient(&block.generics), bare_type(&block.self_ty));
        while let Type::Reference(reference) = ty {
            ty = bare_type(&reference.elem);
        }
        (type_ident(ty).is_some() || self.std_name(ty).is_some())
            && mentions(ty.to_token_stream(), &|name| transient.contains(name))
    }

    fn add_impl(&mut self, block: &ItemImpl) {
        for member in &block.items {
            match member {
                ImplItem::Const(constant) if is_capitalised(&constant.ident) => self.add_constant(&constant.ident),
                ImplItem::Type(associated) => {
                    let parameters: Vec<_> =
                        associated.generics.type_params().map(|param| param.ident.clone()).collect();
                    let is_open = !parameters.is_empty()
                        && mentions(associated.ty.to_token_stream(), &|name| parameters.contains(name));
                    self.made_of_parameters.extend(is_open.then(|| associated.ident.to_string()));
                }
                _ => {}
            }
        }
        let last_name = |path: &Path| path.segments.last().map(|last| last.ident.to_string());
        let (implemented, transient) =
            (block.trait_.as_ref().and_then(|(path, _)| last_name(path)), self.transient_parameters(&block.generics));
        match bare_type(&block.self_ty) {
            Type::Slice(_) => self.of_slices.extend(implemented),
            _ if !transient.is_empty() && self.is_on_transient(block) => self.of_transients.extend(implemented),
            Type::Path(owner) if mentions(owner.to_token_stream(), &|name| transient.contains(name)) => {
                self.add_holder(owner, block);
            }
            _ => {}
        }
    }

    /// Whether this is a trait of the user's that only closures, or only iterators, can have.
    pub fn implies_transient(&self, bound: &TypeParamBound) -> bool {
        generics::last_segment(bound).is_some_and(|last| self.transient_traits.contains(&last.ident.to_string()))
    }

    pub fn has_transient_traits(&self) -> bool {
        !self.transient_traits.is_empty()
    }

    pub fn is_made_of_parameter(&self, associated: &Ident) -> bool {
        self.made_of_parameters.contains(&associated.to_string())
    }

    /// Whether this trait of the user's is named like an iterator's, and is none.
    pub fn is_false_iterator(&self, name: &Ident) -> bool {
        generics::is_iterator_trait(name)
            && self.is_own_trait(name)
            && !self.transient_traits.contains(&name.to_string())
            && !self.is_for_transients(name)
    }

    pub fn may_have_false_iterator(&self) -> bool {
        self.own_traits.iter().any(|name| name.ends_with("Iterator"))
    }

    pub fn has_slice_traits(&self) -> bool {
        !self.of_slices.is_empty()
    }

    pub fn is_for_slices(&self, name: &Ident) -> bool {
        self.of_slices.contains(&name.to_string())
    }

    pub fn is_for_transients(&self, name: &Ident) -> bool {
        self.of_transients.contains(&name.to_string())
    }
}

/// A bound shows only the name of its trait. So one that is named like an iterator's, and is none, goes by another in bounds.
pub struct FalseIterators<'a>(pub &'a Declared);

impl FalseIterators<'_> {
    pub fn name_in_bounds(name: &Ident) -> Ident {
        quote::format_ident!("{name}_")
    }
}

impl VisitMut for FalseIterators<'_> {
    fn visit_type_param_bound_mut(&mut self, bound: &mut TypeParamBound) {
        if let TypeParamBound::Trait(syn::TraitBound { path, .. }) = bound
            && path.segments.len() == 1
            && self.0.is_false_iterator(&path.segments[0].ident)
        {
            path.segments[0].ident = Self::name_in_bounds(&path.segments[0].ident);
        }
    }
}
