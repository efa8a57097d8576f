//! What the impls and traits in sight tell about a bound, beyond its spelling.

use super::Declared;
use crate::item::generics;
use crate::names::{self, is_capitalised};

use crate::tokens::{bare_type, mentions, type_ident};
use proc_macro2::Ident;
use quote::{ToTokens, quote};

use syn::{Generics, ImplItem, ItemImpl, Path, Type, parse_quote};

impl Declared {
    pub(super) fn add_impl(&mut self, block: &ItemImpl) {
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
            (block.trait_.as_ref().and_then(|(path, _)| last_name(path)), generics::transient(&block.generics));
        match bare_type(&block.self_ty) {
            Type::Slice(_) => self.of_slices.extend(implemented),
            ty if type_ident(ty).is_some_and(|name| transient.contains(name)) => self.of_transients.extend(implemented),
            Type::Path(owner) if mentions(owner.to_token_stream(), &|name| transient.contains(name)) => {
                // `ExactSizeIterator` and the like ask more of the parameter than `Iterator` does.
                let is_plainest = implemented.is_some_and(|name| name == "Iterator");
                let owner =
                    last_name(&owner.path).filter(|name| is_plainest || !self.transient_holders.contains_key(name));
                self.transient_holders.extend(owner.map(|name| (name, block.generics.clone())));
            }
            _ => {}
        }
    }

    /// Whether this is `Copy`, or a trait that is known to ask for it.
    pub fn implies_clone(&self, bound: &syn::TypeParamBound) -> bool {
        let syn::TypeParamBound::Trait(syn::TraitBound { path, .. }) = bound else { return false };
        path.segments.len() == 1 && self.names_copy(&path.segments[0].ident)
    }

    pub fn names_copy(&self, name: &Ident) -> bool {
        name == "Copy" || (!self.copied.is_empty() && self.copied.contains(&name.to_string()))
    }

    /// Whether this is a trait of the user's that only closures, or only iterators, can have.
    pub fn implies_transient(&self, bound: &syn::TypeParamBound) -> bool {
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

    /// The generics of the struct `name`, with the bounds of closures and iterators that it leaves to an `impl`.
    pub fn with_transient_bounds(&self, name: &Ident, own: &Generics) -> Generics {
        let mut all = own.clone();
        let Some(of_impl) = self.transient_holders.get(&name.to_string()) else { return all };
        let (known, mut foreign) = (generics::arguments(own), generics::arguments(of_impl));
        foreign.retain(|name| !known.contains(name));
        foreign.extend(
            of_impl
                .lifetimes()
                .map(|param| param.lifetime.ident.clone())
                .filter(|name| own.lifetimes().all(|param| param.lifetime.ident != *name)),
        );
        let bounds = generics::transient_bounds(of_impl)
            .filter(|(name, _)| known.contains(name) && !generics::transient(own).contains(name));
        // An iterator's bound tells its items, if it means the same here.
        let support = names::support(name.span());
        let predicates = bounds.map(|(name, bounds)| -> syn::WherePredicate {
            let is_at_home = !mentions(quote!(#bounds), &|other| foreign.contains(other));
            let is_iterator = mentions(quote!(#bounds), &generics::is_iterator_trait);
            if is_iterator && is_at_home {
                parse_quote!(#name: #bounds)
            } else {
                parse_quote!(#name: #support::MayBeClosure)
            }
        });
        all.make_where_clause().predicates.extend(predicates);
        all
    }
}
