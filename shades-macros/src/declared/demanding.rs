//! The functions in sight that take only shader types on the CPU too, although a parameter has only std's bounds.
//!
//! A generic caller must then ask the same. Nothing else should, or the CPU could not use it with an `f64`.

use crate::item::{generics, strengthen};
use crate::std_traits::StdTrait;
use crate::tokens::{Call, bare_type, calls, mentions};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use syn::{ImplItem, Item, ItemImpl, TraitItem, Type};

#[derive(Clone, Default)]
pub struct Demanding {
    /// Those with a bound of the user's, and those that call one.
    functions: HashSet<String>,
    /// The methods of generic impls of traits, each with the names of those impls' types. A slice or parameter has none.
    methods: HashMap<String, Vec<Option<String>>>,
}

impl Demanding {
    pub fn add(&mut self, items: &[Item]) {
        let impls = || items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
        let generic: Vec<_> = impls().filter_map(generic_impl_of_own_trait).collect();
        for item in items {
            match item {
                Item::Fn(syn::ItemFn { sig, .. }) => {
                    let is_implemented = |name: &Ident| generic.iter().any(|(implemented, _)| *implemented == name);
                    let asks_for_trait = !generic.is_empty() && mentions(sig.to_token_stream(), &is_implemented);
                    self.functions
                        .extend((asks_for_trait || strengthen::is_demanding(sig)).then(|| sig.ident.to_string()));
                }
                Item::Trait(definition) => {
                    for (_, owner) in generic.iter().filter(|(implemented, _)| **implemented == definition.ident) {
                        for member in &definition.items {
                            let TraitItem::Fn(method) = member else { continue };
                            self.methods.entry(method.sig.ident.to_string()).or_default().push(owner.clone());
                        }
                    }
                }
                _ => {}
            }
        }
        if self.is_empty() {
            return;
        }
        // A name that an inherent method has too says nothing.
        for member in impls().filter(|block| block.trait_.is_none()).flat_map(|block| &block.items) {
            if let ImplItem::Fn(method) = member {
                self.methods.remove(&method.sig.ident.to_string());
            }
        }
        self.add_callers(items);
    }

    /// Adds the generic functions that call one of these, directly or through others.
    fn add_callers(&mut self, items: &[Item]) {
        let (mut callers, mut pending) = (HashMap::<String, Vec<String>>::new(), Vec::new());
        for item in items {
            let Item::Fn(function) = item else { continue };
            if strengthen::has_plain_parameter(&function.sig.generics) {
                let (name, tokens) = (function.sig.ident.to_string(), function.to_token_stream());
                for call in calls(function.block.to_token_stream()).iter().filter(|call| !call.is_method) {
                    callers.entry(call.name.to_string()).or_default().push(name.clone());
                }
                pending.extend(self.is_called_in(&function.block, &tokens).then_some(name));
            }
        }
        while let Some(name) = pending.pop() {
            pending.extend(callers.remove(&name).into_iter().flatten());
            self.functions.insert(name);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.methods.is_empty()
    }

    /// Whether `body` calls one of these. A method counts only if `item`, which has that body, names its type.
    pub fn is_called_in(&self, body: &impl ToTokens, item: &TokenStream) -> bool {
        let is_named =
            |owner: &Option<String>| owner.as_ref().is_none_or(|owner| mentions(item.clone(), &|name| name == owner));
        let names: HashSet<_> = calls(body.to_token_stream())
            .iter()
            .map(|Call { name, is_method, .. }| (name.to_string(), *is_method))
            .collect();
        names.iter().any(|(name, is_method)| {
            (!is_method && self.functions.contains(name))
                || self.methods.get(name).is_some_and(|owners| owners.iter().any(is_named))
        })
    }
}

/// The names of its trait and its type.
fn generic_impl_of_own_trait(block: &ItemImpl) -> Option<(&Ident, Option<String>)> {
    let implemented = block.trait_.as_ref()?.0.segments.last()?;
    if !strengthen::has_plain_parameter(&block.generics) || StdTrait::of(implemented).is_some() {
        return None;
    }
    let owner = if let Type::Path(ty) = bare_type(&block.self_ty) { ty.path.segments.last() } else { None };
    let owner = owner.filter(|last| !generics::arguments(&block.generics).contains(&last.ident));
    Some((&implemented.ident, owner.map(|last| last.ident.to_string())))
}
