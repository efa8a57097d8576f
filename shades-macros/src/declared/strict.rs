//! The items that keep the bound `Value` on the CPU for a parameter that could be a closure.
//!
//! A function does if it returns `impl Trait`, or calls what is strict or demanding. Any code may rely on a trait's impl
//! without naming it, so one that keeps the bound makes its parameters' traits strict, and with them all their users.

use super::Declared;
use super::closure_traits::own_trait;
use super::demanding::methods;
use super::profile::{Implementor, Mark};
use crate::item::generics;
use crate::item::signature::Signature;
use crate::item::strengthen::returns_opaque;
use crate::tokens::{calls, mentions};
use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Generics, Item, ItemImpl, ItemTrait, PathSegment, TraitItem};

enum Finding {
    Marked(Ident, Mark),
    /// A trait, and an inherent function that is strict about it.
    Method(Ident, Ident),
}

impl Declared {
    /// Follows all that tells which functions are demanding.
    pub(super) fn add_strict_items(&mut self, items: &[Item]) {
        let mut has_news = self.has_closure_traits();
        while std::mem::take(&mut has_news) {
            for finding in items.iter().flat_map(|item| self.findings(item)).collect::<Vec<_>>() {
                has_news |= match finding {
                    Finding::Marked(name, mark) => self.set_mark(&name, mark),
                    Finding::Method(name, method) => self.profile_mut(&name).strict_methods.insert(method.to_string()),
                };
            }
        }
    }

    pub fn is_strict_function(&self, name: &Ident) -> bool {
        self.has_mark(name, Mark::Strict) && !self.is_own_trait(name)
    }

    pub fn is_strict_method(&self, name: &Ident) -> bool {
        self.profiles.values().any(|it| it.strict_methods.contains(&name.to_string()))
    }

    fn findings(&self, item: &Item) -> Vec<Finding> {
        let mut strict = self.bounding_unseen(item);
        let mut findings = Vec::new();
        match item {
            Item::Fn(it) if !self.needed_by(&Generics::default(), &it.sig, &it.block).is_empty() => {
                strict.push(it.sig.ident.clone())
            }
            Item::Impl(block @ ItemImpl { trait_: None, generics, .. }) => {
                for it in methods(block) {
                    let traits = self.needed_by(generics, &it.sig, &it.block);
                    findings.extend(traits.into_iter().map(|name| Finding::Method(name, it.sig.ident.clone())));
                }
            }
            Item::Impl(block) => {
                let traits = self.needed_by_impl(block);
                let owner = self.own_generic(&block.self_ty).filter(|_| !traits.is_empty());
                findings.extend(owner.map(|it| Finding::Marked(it.ident.clone(), Mark::HasStrictImpl)));
                strict.extend(traits);
            }
            Item::Trait(definition) => strict.extend(self.needed_by_trait(definition)),
            _ => {}
        }
        findings.extend(strict.into_iter().map(|name| Finding::Marked(name, Mark::Strict)));
        findings
    }

    /// The traits that bound something in a macro, under a `#[cfg]` or in a function's body, where nothing shows what it needs.
    fn bounding_unseen(&self, item: &Item) -> Vec<Ident> {
        let mut found = Vec::new();
        match item {
            Item::Macro(_) | Item::Verbatim(_) => self.add_bounds(item.to_token_stream(), &mut found),
            Item::Fn(function) => self.add_bounds(function.block.to_token_stream(), &mut found),
            Item::Impl(block) => methods(block).for_each(|it| self.add_bounds(it.block.to_token_stream(), &mut found)),
            _ => {}
        }
        found
    }

    fn add_bounds(&self, tokens: TokenStream, found: &mut Vec<Ident>) {
        let mut is_in_bound = false;
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let is_path = matches!(tokens.peek(), Some(TokenTree::Punct(it)) if it.as_char() == ':' && it.spacing() == Spacing::Joint);
            match token {
                TokenTree::Group(group) => self.add_bounds(group.stream(), found),
                TokenTree::Ident(_) if is_path => _ = tokens.nth(1),
                TokenTree::Ident(name) if is_in_bound && self.is_closure_trait(&name) => {
                    found.extend((!matches!(tokens.peek(), Some(TokenTree::Ident(it)) if it == "for")).then_some(name))
                }
                TokenTree::Ident(name) => is_in_bound = name == "impl",
                TokenTree::Punct(mark) => {
                    is_in_bound = ":+".contains(mark.as_char()) || (is_in_bound && mark.as_char() == '$')
                }
                TokenTree::Literal(_) => {}
            }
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
            if self.combined(block).is_empty() {
                found.extend(traits);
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
        let is_subtrait = is_own && self.is_for_transients(ident) && self.has_mark(ident, Mark::DependsOnOthers);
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
        self.sees_mark(Mark::Measures)
            || self.demanding.is_among(&calls, &quote!(#signature #body))
            || calls.iter().any(|it| it.is_method && self.demanding.has_method(&it.name) && !is_of_closures(&it.name))
            || mentions(body.to_token_stream(), &|name| self.is_strict_function(name) || self.is_strict_method(name))
    }
}
