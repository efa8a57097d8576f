//! The traits that every closure has, and the generic code that can therefore be given one on the CPU.
//!
//! An impl of such a trait holds its graphs, so it can do without shader types only if those can. Other items keep their
//! graphs apart, and need shader types on the CPU only for the sake of such an impl.

use super::Declared;
use super::profile::Implementor;
use crate::item::generics::{self, Bounds};
use crate::std_traits::StdTrait;
use crate::tokens::{mentions, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Expr, FnArg, Generics, ImplItem, Item, ItemImpl, TypeParamBound};

impl Declared {
    /// Follows the traits, and goes before all that asks which of them closures have.
    pub(super) fn add_closure_impls(&mut self, items: &[Item]) {
        let mut pending: Vec<_> = trait_impls(items).filter(|(_, block)| blanket_bounds(block).is_some()).collect();
        let mut before = None;
        while before.replace(pending.len()) != Some(pending.len()) {
            pending.retain(|&(name, block)| {
                let mut bounds = blanket_bounds(block).into_iter().flatten();
                let is_for_closures = bounds.any(generics::is_function)
                    || (self.is_closure_blanket(block) && !self.is(name, |it| it.has_opaque_results));
                if is_for_closures {
                    self.profile_mut(name).impls.insert(Implementor::Closure);
                }
                !is_for_closures
            });
        }
    }

    /// Follows all that tells which functions take closures.
    pub(super) fn add_strict_impls(&mut self, items: &[Item]) {
        if !self.has_closure_traits() {
            return;
        }
        for (name, block) in trait_impls(items) {
            let is_blanket = self.is_closure_blanket(block) && self.is_closure_trait(name);
            let parameters = self.closure_parameters(&block.generics);
            if !is_blanket && !self.can_inline(block) {
                let bounds =
                    generics::bounds(&block.generics).filter(|it| parameters.contains(it.0)).flat_map(|it| it.1);
                for last in bounds.filter(|it| generics::is_own(it)).filter_map(generics::last_segment) {
                    self.profile_mut(&last.ident).has_strict_impls = true;
                }
            }
        }
        for (name, block) in trait_impls(items) {
            if self.is_closure_blanket(block) && !blanket_bounds(block).is_some_and(|it| self.needs_no_data(&it)) {
                self.profile_mut(name).has_strict_impls = true;
            }
        }
    }

    pub fn has_closure_traits(&self) -> bool {
        self.profiles.values().any(|it| it.impls.contains(&Implementor::Closure))
    }

    pub fn is_closure_trait(&self, name: &Ident) -> bool {
        self.is(name, |it| it.impls.contains(&Implementor::Closure))
    }

    /// Whether this is such a trait, and no impl takes only shader types for it.
    pub fn is_lenient(&self, name: &Ident) -> bool {
        self.is_closure_trait(name) && !self.is(name, |it| it.has_strict_impls)
    }

    pub(super) fn holds_for_closures(&self, bound: &TypeParamBound) -> bool {
        const OF_STD: [&str; 6] = ["Clone", "Copy", "Send", "Sized", "Sync", "Unpin"];
        generics::last_segment(bound)
            .is_none_or(|last| OF_STD.iter().any(|name| last.ident == name) || self.is_closure_trait(&last.ident))
    }

    /// Whether these are the bounds of a parameter that stands for such a trait, and for nothing that closures lack.
    pub fn are_for_closures(&self, bounds: &[&TypeParamBound]) -> bool {
        bounds.iter().any(|it| generics::is_own(it)) && bounds.iter().all(|it| self.holds_for_closures(it))
    }

    /// Whether such a parameter need not be a shader type on the CPU.
    pub fn needs_no_data(&self, bounds: &[&TypeParamBound]) -> bool {
        let mut own = bounds.iter().filter(|it| generics::is_own(it)).filter_map(|it| generics::last_segment(it));
        self.are_for_closures(bounds) && own.all(|last| self.is_lenient(&last.ident))
    }

    pub fn closure_parameters(&self, generics: &Generics) -> Vec<Ident> {
        let names = generics.type_params().map(|param| &param.ident);
        names.filter(|name| self.are_for_closures(&generics::bounds_of(generics, name))).cloned().collect()
    }

    /// Whether `name` is one of those, also after it has been marked.
    pub(super) fn is_closure_parameter(&self, generics: &Generics, name: &Ident) -> bool {
        generics::bounds_of(generics, name)
            .into_iter()
            .filter_map(generics::last_segment)
            .any(|it| self.is_closure_trait(&it.ident))
    }

    /// Whether `block` is like `impl<T: Field> FieldExt for T`.
    pub fn is_closure_blanket(&self, block: &ItemImpl) -> bool {
        generics::arguments(&block.generics).len() == 1
            && !block.items.iter().any(|member| matches!(member, ImplItem::Type(_)))
            && blanket_bounds(block).is_some_and(|bounds| self.are_for_closures(&bounds))
    }

    /// Whether `block` implements such a trait, and its graphs need no description of the parameters that may be closures.
    pub fn can_inline(&self, block: &ItemImpl) -> bool {
        let implemented = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
        let Some(implemented) =
            implemented.filter(|it| self.is_closure_trait(&it.ident) && self.is_for_transients(&it.ident))
        else {
            return false;
        };
        let parameters = self.closure_parameters(&block.generics);
        let is_open = |tokens: &dyn ToTokens| {
            mentions(tokens.to_token_stream(), &|name| name == "Self" || name == "impl" || parameters.contains(name))
        };
        // `Self::Output` is a shader type.
        let names_it = |tokens: &dyn ToTokens| is_open(&generics::without_projections(tokens.to_token_stream()));
        let is_plain = |member: &ImplItem| match member {
            ImplItem::Fn(method) => {
                let mut finder = NeedsData { declared: self, is_found: false };
                finder.visit_block_mut(&mut method.block.clone());
                let mut types = method.sig.inputs.iter().filter(|it| matches!(it, FnArg::Typed(_)));
                !finder.is_found && !names_it(&method.sig.output) && !types.any(|it| names_it(it))
            }
            ImplItem::Type(associated) => !names_it(&associated.ty),
            ImplItem::Const(constant) => !names_it(&constant.ty),
            _ => false,
        };
        !parameters.is_empty()
            && !is_open(&implemented.arguments)
            && !generics::bounds(&block.generics).any(|(_, bounds): (_, &Bounds)| names_it(bounds))
            && block.items.iter().all(is_plain)
    }
}

/// Looks for what may ask for the description of a closure, or of what holds one.
struct NeedsData<'a> {
    declared: &'a Declared,
    is_found: bool,
}

impl NeedsData<'_> {
    fn is_member(&self, name: &Ident) -> bool {
        let name = name.unraw().to_string();
        self.declared.profiles.values().any(|it| it.needs_data(Some(&name)))
    }

    fn is_item(&self, path: &syn::Path) -> bool {
        let last = &path.segments.last().expect("a path has a segment").ident;
        last == "Self"
            || (path.segments[0].ident == "Self" && !crate::names::is_screaming(last))
            || self.is_member(last)
            || !self.declared.data_inputs(path).is_empty()
    }
}

impl VisitMut for NeedsData<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.is_found |= match &*expr {
            Expr::Path(path) => self.is_item(&path.path),
            Expr::Struct(literal) => self.is_item(&literal.path),
            Expr::MethodCall(call) => self.is_member(&call.method),
            _ => false,
        };
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let is_needy = |name: &Ident| self.is_member(name) || self.declared.is(name, |it| it.needs_data(None));
        self.is_found |= mentions(call.tokens.clone(), &is_needy);
    }
}

/// The impls of the user's traits, each with its trait's name.
fn trait_impls(items: &[Item]) -> impl Iterator<Item = (&Ident, &ItemImpl)> {
    items.iter().filter_map(|item| {
        let Item::Impl(block) = item else { return None };
        let last = block.trait_.as_ref()?.0.segments.last()?;
        (block.generics.lt_token.is_some() && StdTrait::of(last).is_none()).then_some((&last.ident, block))
    })
}

/// The bounds of the parameter that `block` is for, if it is for one.
fn blanket_bounds(block: &ItemImpl) -> Option<Vec<&TypeParamBound>> {
    let name = type_ident(&block.self_ty).filter(|name| generics::arguments(&block.generics).contains(name))?;
    Some(generics::bounds_of(&block.generics, name))
}
