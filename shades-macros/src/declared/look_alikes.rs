//! The code that could tell a closure or iterator from the type that stands in for it. Nothing stands in there.

use super::demanding::{is_of_std, methods};
use super::holders::last_segment;
use super::profile::{Implementor, Mark};
use super::{Declared, impls};
use crate::item::generics;
use crate::names::is_capitalised;
use crate::std_traits::StdTrait;
use crate::tokens::{Call, calls, mentions};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{ImplItem, Item, ItemImpl};

impl Declared {
    pub(super) fn add_look_alikes(&mut self, items: &[Item]) {
        let generic = items.iter().filter_map(|item| Some((item, generic_item(item)?)));
        let measures = generic.clone().any(|(item, _)| self.measures(item)) || self.sees_mark(Mark::Measures);
        for name in generic.flat_map(|(_, names)| names).filter(|_| measures) {
            self.set_mark(name, Mark::Measures);
        }
        for block in impls(items) {
            self.add_lookups(block);
        }
    }

    /// Whether `item` may take the size of a type parameter: by `size_of` or `align_of`, or in a constant, which can call anything.
    fn measures(&self, item: &Item) -> bool {
        let (mut all, mut constants, mut measured) = (Vec::new(), TokenStream::new(), TokenStream::new());
        match item {
            Item::Fn(function) => all.push(&function.sig.generics),
            Item::Impl(block) => {
                all.extend(methods(block).map(|it| &it.sig.generics).chain([&block.generics]));
                for member in &block.items {
                    let ImplItem::Const(constant) = member else { continue };
                    constant.expr.to_tokens(&mut constants);
                }
            }
            _ => {}
        }
        add_evaluated(item.to_token_stream(), &mut constants, &mut measured);
        let is_parameter = |name: &Ident| all.iter().flat_map(|it| it.type_params()).any(|it| it.ident == *name);
        // An item in a body has parameters of its own.
        let is_unknown =
            |name: &Ident| is_capitalised(name) && !self.is_built_in_type(name) && !self.seems([name], |it| it.is_type);
        mentions(generics::without_projections(constants), &is_parameter)
            || mentions(measured, &|it| is_parameter(it) || is_unknown(it))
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
        } else if implemented.is_none() {
            let is_generic = self.own_generic(ty).is_some();
            for method in methods(block).filter(|it| is_generic || it.sig.generics.lt_token.is_some()) {
                self.profile_mut(owner).generic_methods.insert(method.sig.ident.unraw().to_string());
            }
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

    /// Whether a trait in sight has a function of this name, or a type has one with generics.
    pub fn has_generic_method(&self, name: &Ident) -> bool {
        let name = name.unraw().to_string();
        self.profiles.values().any(|it| it.generic_methods.contains(&name) || it.methods.contains_key(&name))
    }

    fn is_contested(&self, method: &Ident) -> bool {
        let name = method.unraw().to_string();
        let is_inherent = self.profiles.values().any(|it| it.generic_methods.contains(&name));
        let traits: Vec<_> = self.profiles.values().filter(|it| it.methods.contains_key(&name)).collect();
        // Each reference has a `clone` of its own.
        name.starts_with("clone")
            || traits.iter().any(|it| it.impls.contains(&Implementor::Reference))
            || usize::from(is_inherent) + traits.len() + usize::from(is_of_std(method)) > 1
    }
}

/// The trait and the type of `block`.
fn names_in(block: &ItemImpl) -> (Option<&Ident>, Option<&Ident>) {
    let [implemented, owner] = [generics::implemented(block), last_segment(&block.self_ty)].map(|it| Some(&it?.ident));
    (implemented, owner.filter(|name| !generics::arguments(&block.generics).contains(name)))
}

/// The names by which others reach `item`, if it has type parameters or is a trait.
fn generic_item(item: &Item) -> Option<Vec<&Ident>> {
    match item {
        Item::Fn(function) => generics::has_own(&function.sig).then(|| vec![&function.sig.ident]),
        Item::Trait(definition) => Some(vec![&definition.ident]),
        Item::Impl(block)
            if block.generics.lt_token.is_some() || methods(block).any(|it| generics::has_own(&it.sig)) =>
        {
            let (implemented, owner) = names_in(block);
            Some(implemented.filter(|it| StdTrait::named(it).is_none()).into_iter().chain(owner).collect())
        }
        _ => None,
    }
}

/// Gathers the `const` blocks in `tokens`, and the types that they ask the size or alignment of.
fn add_evaluated(tokens: TokenStream, constants: &mut TokenStream, measured: &mut TokenStream) {
    let (mut previous, mut is_measured) = (String::new(), false);
    for token in tokens {
        match &token {
            // The call's own parentheses.
            TokenTree::Group(group) if previous == ">" && group.stream().is_empty() => is_measured = false,
            TokenTree::Punct(mark) if mark.as_char() == ';' => is_measured = false,
            _ if is_measured => token.to_tokens(measured),
            TokenTree::Group(group) => {
                constants.extend((previous == "const").then(|| group.stream()));
                add_evaluated(group.stream(), constants, measured);
            }
            TokenTree::Ident(name) => is_measured = name == "size_of" || name == "align_of",
            _ => {}
        }
        previous = if let TokenTree::Group(_) = token { String::new() } else { token.to_string() };
    }
}
