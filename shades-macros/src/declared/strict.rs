//! The items that keep the bound `Value` on the CPU for a parameter that could be a closure.
//!
//! A function does if it returns `impl Trait`, or calls what is strict or demanding. Any code may rely on a trait's impl
//! without naming it, so one that keeps the bound makes its parameters' traits strict, and with them all their users.

use super::Declared;
use super::closure_traits::own_trait;
use super::demanding::methods;
use super::profile::Implementor;
use crate::item::generics;
use crate::item::signature::Signature;
use crate::item::strengthen::returns_opaque;
use crate::tokens::{calls, mentions};
use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::{Generics, Item, ItemImpl, ItemTrait, PathSegment, TraitItem};

/// A trait, and the function that is strict about it, unless all its users are.
type Finding = (Ident, Option<String>);

impl Declared {
    /// Follows all that tells which functions are demanding.
    pub(super) fn add_strict_items(&mut self, items: &[Item]) {
        let mut has_news = self.has_closure_traits();
        while std::mem::take(&mut has_news) {
            for (name, function) in items.iter().flat_map(|item| self.findings(item)).collect::<Vec<_>>() {
                let profile = self.profile_mut(&name);
                has_news |= match function {
                    Some(function) => profile.strict_functions.insert(function),
                    None => !std::mem::replace(&mut profile.is_strict, true),
                };
            }
        }
    }

    pub fn is_strict_function(&self, name: &Ident) -> bool {
        self.profiles.values().any(|it| it.strict_functions.contains(&name.to_string()))
    }

    fn findings(&self, item: &Item) -> Vec<Finding> {
        let whole = |traits: Vec<Ident>| traits.into_iter().map(|name| (name, None)).collect();
        let named = |traits: Vec<Ident>, function: &Ident| {
            traits.into_iter().map(|name| (name, Some(function.to_string()))).collect::<Vec<_>>()
        };
        match item {
            Item::Fn(it) => named(self.needed_by(&Generics::default(), &it.sig, &it.block), &it.sig.ident),
            Item::Impl(block @ ItemImpl { trait_: None, generics, .. }) => methods(block)
                .flat_map(|it| named(self.needed_by(generics, &it.sig, &it.block), &it.sig.ident))
                .collect(),
            Item::Impl(block) => whole(self.needed_by_impl(block)),
            Item::Trait(definition) => whole(self.needed_by_trait(definition)),
            _ => Vec::new(),
        }
    }

    fn needed_by_impl(&self, block: &ItemImpl) -> Vec<Ident> {
        let mut found: Vec<_> =
            methods(block).flat_map(|it| self.needed_by(&block.generics, &it.sig, &it.block)).collect();
        let (Some(PathSegment { ident, .. }), traits) = (own_trait(block), self.closure_traits_in(&block.generics))
        else {
            return found;
        };
        if !self.is_extension(block) {
            if !traits.is_empty() && self.combined(block).is_empty() {
                found.extend(traits.into_iter().chain(self.own_generic(&block.self_ty).map(|it| it.ident.clone())));
            }
        } else if !traits.iter().chain([ident]).all(|it| self.is_lenient(it)) {
            found.extend(traits.into_iter().chain([ident.clone()]));
        }
        found
    }

    fn needed_by_trait(&self, ItemTrait { ident, items, .. }: &ItemTrait) -> Vec<Ident> {
        let is_own = self.is_closure_trait(ident);
        let this = if is_own { syn::parse_quote!(<__Self: #ident>) } else { Generics::default() };
        let methods = items.iter().filter_map(|it| if let TraitItem::Fn(method) = it { Some(method) } else { None });
        // The impls of a supertrait may be strict.
        let is_subtrait = is_own && self.is_for_transients(ident) && self.is(ident, |it| it.is_subtrait);
        methods
            .flat_map(|it| self.needed_by(&this, &it.sig, &it.default))
            .chain(is_subtrait.then(|| ident.clone()))
            .collect()
    }

    /// The traits of the parameters for which a function needs shader types.
    fn needed_by(&self, outer: &Generics, signature: &syn::Signature, body: &dyn ToTokens) -> Vec<Ident> {
        let mut traits = self.closure_traits_in(&generics::joined(outer, &Signature::named(signature).0));
        if !traits.is_empty() && !returns_opaque(signature) && !self.may_demand(signature, body) {
            traits.clear();
        }
        traits
    }

    /// A function need not name the type whose method it calls.
    fn may_demand(&self, signature: &syn::Signature, body: &dyn ToTokens) -> bool {
        let calls = calls(body.to_token_stream());
        let is_of_closures = |name| self.of_trait_method(name).is_some_and(|it| it.1.contains(&Implementor::Closure));
        self.demanding.is_among(&calls, &quote!(#signature #body))
            || calls.iter().any(|it| it.is_method && self.demanding.has_method(&it.name) && !is_of_closures(&it.name))
            || mentions(body.to_token_stream(), &|name| self.is_strict_function(name))
    }
}
