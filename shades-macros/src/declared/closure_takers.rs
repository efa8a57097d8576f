//! The functions that can take a closure or iterator for a trait of the user's, without `#[shader(closures)]`.
//!
//! Such a parameter is no shader type, so the function must not need one: it only calls the trait's methods, or hands the
//! value to another of these.

use super::Declared;
use super::profile::Implementor;
use crate::item::generics::{self, Bounds};
use crate::tokens::{bare_type, mentions, type_ident};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Block, FnArg, Item, Pat, Signature, Type, TypeParamBound};

impl Declared {
    pub(super) fn add_closure_takers(&mut self, items: &[Item]) {
        let functions =
            items.iter().filter_map(|item| if let Item::Fn(function) = item { Some(function) } else { None });
        let mut pending: Vec<_> = functions.filter(|function| self.candidates(&function.sig).is_some()).collect();
        // An outline may have left the body out.
        pending.retain(|function| !function.block.stmts.is_empty());
        // A callee of these must take a closure for any parameter.
        pending.retain(|function| !crate::item::strengthen::has_plain_parameter(&function.sig.generics));
        let mut before = None;
        while before.replace(pending.len()) != Some(pending.len()) {
            pending.retain(|function| {
                let takes_closures = self.takes_closures(&function.sig, &function.block);
                if takes_closures {
                    self.profile_mut(&function.sig.ident).takes_closures = true;
                }
                !takes_closures
            });
        }
    }

    /// Whether each parameter with a bound that [`Self::admits_closures`] can be one.
    pub fn takes_closures(&self, signature: &Signature, body: &Block) -> bool {
        self.candidates(signature).is_some_and(|names| self.only_calls(body.to_token_stream(), &names, false))
    }

    pub fn admits_closures(&self, bound: &TypeParamBound) -> bool {
        generics::last_segment(bound).is_some_and(|last| self.is_for_transients(&last.ident))
    }

    /// The names of those parameters and of their variables, if there are any, and the signature needs no shader type of them.
    fn candidates(&self, signature: &Signature) -> Option<Vec<Ident>> {
        self.profiles.values().find(|it| it.impls.contains(&Implementor::Transient))?;
        let is_open = |bounds: &Bounds| {
            bounds.iter().any(|bound| self.admits_closures(bound)) && !bounds.iter().any(generics::is_transient)
        };
        let types: Vec<_> = generics::bounds(&signature.generics).filter(|it| is_open(it.1)).map(|it| it.0).collect();
        let (mut names, mut rest): (Vec<_>, _) =
            (types.iter().copied().cloned().collect(), signature.output.to_token_stream());
        for input in &signature.inputs {
            let FnArg::Typed(typed) = input else { continue };
            let ty = if let Type::Reference(reference) = bare_type(&typed.ty) { &reference.elem } else { &typed.ty };
            let is_candidate = match bare_type(ty) {
                Type::ImplTrait(anonymous) if is_open(&anonymous.bounds) => true,
                Type::ImplTrait(anonymous) if anonymous.bounds.iter().any(generics::is_transient) => {
                    rest.extend(anonymous.bounds.to_token_stream());
                    continue;
                }
                named => type_ident(named).is_some_and(|name| types.contains(&name)),
            };
            match &*typed.pat {
                Pat::Ident(variable) if is_candidate => names.push(variable.ident.clone()),
                _ => rest.extend(quote!(#ty)),
            }
        }
        let is_closed = |name: &Ident| !types.contains(&name);
        for (_, bounds) in generics::bounds(&signature.generics) {
            rest.extend(bounds.to_token_stream());
        }
        let has_others = generics::bounds(&signature.generics)
            .any(|(name, bounds)| is_closed(name) && bounds.iter().any(generics::is_own));
        let is_needed = mentions(rest, &|name| name == "impl" || name == "Value" || types.contains(&name));
        (!names.is_empty() && !is_needed && !has_others).then_some(names)
    }

    /// `are_arguments` if `tokens` go to a function that takes closures.
    fn only_calls(&self, tokens: TokenStream, names: &[Ident], are_arguments: bool) -> bool {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is = |index: usize, marks: &[char]| matches!(tokens.get(index), Some(TokenTree::Punct(it)) if marks.contains(&it.as_char()));
        let ident = |index: usize| if let Some(TokenTree::Ident(name)) = tokens.get(index) { Some(name) } else { None };
        tokens.iter().enumerate().all(|(index, token)| match token {
            TokenTree::Group(group) => {
                let callee = ident(index.wrapping_sub(1)).filter(|_| !is(index.wrapping_sub(2), &['.']));
                let is_call = group.delimiter() == Delimiter::Parenthesis
                    && callee.is_some_and(|callee| self.is(callee, |it| it.takes_closures));
                self.only_calls(group.stream(), names, is_call)
            }
            TokenTree::Ident(name) if names.contains(name) && !is(index.wrapping_sub(1), &['.']) => {
                let is_receiver =
                    is(index + 1, &['.']) && ident(index + 2).is_some_and(|method| self.keeps_self(method));
                let start = (0..index).rev().find(|&at| !is(at, &['&', '*']) && ident(at).is_none_or(|it| it != "mut"));
                let is_whole =
                    start.is_none_or(|at| is(at, &[','])) && (index + 1 == tokens.len() || is(index + 1, &[',']));
                is_receiver || (are_arguments && is_whole)
            }
            _ => true,
        })
    }

    /// Whether a trait that closures have has this method, and its result holds no `Self`.
    fn keeps_self(&self, method: &Ident) -> bool {
        let of_closures = self.profiles.values().filter(|it| it.impls.contains(&Implementor::Transient));
        of_closures.filter_map(|it| it.methods.get(&method.to_string())).map(|it| it.returns_self).max() == Some(false)
    }
}
