//! What the impls and traits in sight tell about a bound, beyond its spelling.

use super::Declared;
use crate::item::{generics, strengthen};
use crate::names::is_capitalised;
use crate::std_traits::StdTrait;
use crate::tokens::{bare_type, idents, mentions, type_ident};
use proc_macro2::Ident;
use quote::{ToTokens, quote};

use std::collections::{HashMap, HashSet};
use syn::{Generics, ImplItem, Item, ItemImpl, Path, TraitItem, Type, parse_quote};

impl Declared {
    pub(super) fn add_impl(&mut self, block: &ItemImpl) {
        for member in &block.items {
            match member {
                ImplItem::Const(constant) if is_capitalised(&constant.ident) => self.add_constant(&constant.ident),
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

    pub fn has_demanding(&self) -> bool {
        !self.demanding.is_empty()
    }

    pub fn is_demanding(&self, name: &Ident) -> bool {
        self.demanding.contains(&name.to_string())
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
        let bounds = generics::transient_bounds(of_impl).filter(|(name, _)| !generics::transient(own).contains(name));
        let predicates = bounds
            .map(|(name, bounds)| quote!(#name: #bounds))
            .filter(|predicate| !mentions(predicate.clone(), &|name| foreign.contains(name)));
        all.make_where_clause()
            .predicates
            .extend(predicates.map(|predicate| -> syn::WherePredicate { parse_quote!(#predicate) }));
        all
    }
}

/// See [`Declared::demanding`]. A name that an inherent method has too says nothing.
pub(super) fn demanding(items: &[Item]) -> Vec<String> {
    let impls = || items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
    let is_generic = |block: &&ItemImpl| strengthen::has_plain_parameter(&block.generics);
    let traits = impls().filter(is_generic).filter_map(|block| block.trait_.as_ref()?.0.segments.last());
    let traits: Vec<_> = traits.filter(|last| StdTrait::of(last).is_none()).map(|last| &last.ident).collect();
    let methods = |block: &ItemImpl| -> Vec<_> {
        block
            .items
            .iter()
            .filter_map(|it| if let ImplItem::Fn(it) = it { Some(it.sig.ident.to_string()) } else { None })
            .collect()
    };
    let asks_for_trait =
        |sig: &syn::Signature| !traits.is_empty() && mentions(sig.to_token_stream(), &|name| traits.contains(&name));
    let mut names = Vec::new();
    for item in items {
        match item {
            Item::Fn(syn::ItemFn { sig, .. }) if strengthen::is_demanding(sig) || asks_for_trait(sig) => {
                names.push(sig.ident.to_string())
            }
            Item::Trait(definition) if traits.contains(&&definition.ident) => names.extend(
                definition
                    .items
                    .iter()
                    .filter_map(|it| if let TraitItem::Fn(it) = it { Some(it.sig.ident.to_string()) } else { None }),
            ),
            _ => {}
        }
    }
    if !names.is_empty() {
        let inherent: HashSet<_> = impls().filter(|block| block.trait_.is_none()).flat_map(methods).collect();
        names.retain(|name| !inherent.contains(name));
        add_callers(&mut names, items);
    }
    names
}

/// Adds the generic functions that name one of `names`, directly or through others.
fn add_callers(names: &mut Vec<String>, items: &[Item]) {
    let mut callers = HashMap::<String, Vec<&Ident>>::new();
    for item in items {
        if let Item::Fn(function) = item
            && strengthen::has_plain_parameter(&function.sig.generics)
        {
            for name in idents(function.block.to_token_stream()) {
                callers.entry(name.to_string()).or_default().push(&function.sig.ident);
            }
        }
    }
    let mut next = 0;
    while let Some(name) = names.get(next) {
        names.extend(callers.remove(name).into_iter().flatten().map(Ident::to_string));
        next += 1;
    }
}
