//! The code that could tell a closure or iterator from the type that stands in for it. Nothing stands in there.

use super::Declared;
use super::demanding::methods;
use super::profile::{Implementor, Mark};
use crate::item::generics;
use crate::tokens::{Call, calls, mentions};
use crate::{by_name, std_traits};
use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Generics, Item, ItemImpl, Type};

impl Declared {
    pub(super) fn add_look_alikes(&mut self, items: &[Item]) {
        let generic = items.iter().filter_map(|item| Some((item, generic_item(item)?)));
        let measures = generic.clone().any(|(item, _)| measures(item)) || self.sees_mark(Mark::Measures);
        for name in generic.flat_map(|(_, names)| names).filter(|_| measures) {
            self.set_mark(name, Mark::Measures);
        }
        for block in items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None }) {
            self.add_lookups(block);
        }
    }

    fn add_lookups(&mut self, block: &ItemImpl) {
        let (implemented, ty) = (block.trait_.as_ref().map(|(path, _)| path), &block.self_ty);
        let (own_trait, owner) = names_in(block);
        if mentions(quote!(#implemented #ty), &|name| name == "fn") {
            own_trait.into_iter().chain(owner).for_each(|name| _ = self.set_mark(name, Mark::KnowsPointers));
        }
        let Some(owner) = owner else { return };
        if own_trait.is_some_and(|name| name == "Deref") {
            self.set_mark(owner, Mark::HasDeref);
        } else if implemented.is_none() && self.own_generic(ty).is_some() {
            let names =
                methods(block).filter(|it| it.sig.receiver().is_some()).map(|it| it.sig.ident.unraw().to_string());
            self.profile_mut(owner).generic_methods.extend(names);
        }
    }

    /// Whether `body` computes the same with a stand-in. One that `is_exact` has the traits of its value, but is a pointer.
    pub fn allows_stand_in(&self, body: &impl ToTokens, is_exact: bool) -> bool {
        let is_exact = is_exact && !self.sees_mark(Mark::KnowsPointers);
        !self.sees_mark(Mark::Measures) && (is_exact || !self.has_second_choice(body))
    }

    /// Whether a lookup in `body` may go on to another method, where an impl's bounds do not hold.
    fn has_second_choice(&self, body: &impl ToTokens) -> bool {
        self.profiles.values().any(|it| it.is_generic_type && it.marks.contains(&Mark::HasDeref))
            || calls(body.to_token_stream())
                .iter()
                .any(|Call { name, is_method, .. }| *is_method && self.is_contested(name))
    }

    fn is_contested(&self, method: &Ident) -> bool {
        let name = method.unraw().to_string();
        let is_inherent = self.profiles.values().any(|it| it.generic_methods.contains(&name));
        let traits: Vec<_> = self.profiles.values().filter(|it| it.methods.contains_key(&name)).collect();
        let is_of_std = by_name::owner(method).is_some() || std_traits::is_of_iterators(method);
        // Each reference has a `clone` of its own.
        name.starts_with("clone")
            || traits.iter().any(|it| it.impls.contains(&Implementor::Reference))
            || usize::from(is_inherent) + traits.len() + usize::from(is_of_std) > 1
    }
}

/// The trait and the type of `block`.
fn names_in(block: &ItemImpl) -> (Option<&Ident>, Option<&Ident>) {
    let owner = if let Type::Path(ty) = crate::tokens::bare_type(&block.self_ty) { Some(&ty.path) } else { None };
    let [implemented, owner] =
        [block.trait_.as_ref().map(|(path, _)| path), owner].map(|it| Some(&it?.segments.last()?.ident));
    (implemented, owner.filter(|name| !generics::arguments(&block.generics).contains(name)))
}

/// The names by which others reach `item`, if it has type parameters or is a trait.
fn generic_item(item: &Item) -> Option<Vec<&Ident>> {
    let is_generic = |it: &syn::Signature| {
        it.generics.lt_token.is_some() || mentions(it.inputs.to_token_stream(), &|it| it == "impl")
    };
    match item {
        Item::Fn(function) => is_generic(&function.sig).then(|| vec![&function.sig.ident]),
        Item::Trait(definition) => Some(vec![&definition.ident]),
        Item::Impl(block) if block.generics.lt_token.is_some() || methods(block).any(|it| is_generic(&it.sig)) => {
            let (implemented, owner) = names_in(block);
            Some(implemented.filter(|it| std_traits::StdTrait::named(it).is_none()).into_iter().chain(owner).collect())
        }
        _ => None,
    }
}

/// Whether `item` has a `size_of` or `align_of` of what depends on its parameters.
fn measures(item: &Item) -> bool {
    let tokens = item.to_token_stream();
    if !mentions(tokens.clone(), &|name| name == "size_of" || name == "align_of") {
        return false;
    }
    let all: Vec<&Generics> = match item {
        Item::Fn(function) => vec![&function.sig.generics],
        Item::Impl(block) => methods(block).map(|it| &it.sig.generics).chain([&block.generics]).collect(),
        _ => return true,
    };
    let names: Vec<_> = all.iter().flat_map(|it| it.type_params()).map(|it| it.ident.to_string()).collect();
    tokens.to_string().split("_of").skip(1).any(|rest| {
        let words = rest.split("()").next().unwrap_or_default().split(|it: char| !it.is_alphanumeric() && it != '_');
        words.into_iter().any(|word| word == "Self" || names.iter().any(|name| name == word))
    })
}
