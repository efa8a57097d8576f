//! Takes `Value` off the user's own signatures again, where a parameter may be a closure and nothing relies on that bound.

use super::generics::{self, Bounds};
use super::strengthen::returns_opaque;
use crate::declared::{Declared, own_trait};
use crate::names;
use crate::tokens::{mentions, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, Span};
use quote::{ToTokens, quote};
use syn::{Generics, ImplItem, Item, Signature, TraitItem, TypeParamBound, WherePredicate};

pub fn item(item: &mut Item, declared: &Declared) {
    if !declared.has_closure_traits() {
        return;
    }
    let lenient = Relax(&|bounds| declared.needs_no_data(bounds));
    match item {
        Item::Fn(function) if !declared.is_strict_function(&function.sig.ident) => lenient.signature(&mut function.sig),
        Item::Struct(syn::ItemStruct { generics, .. }) | Item::Enum(syn::ItemEnum { generics, .. }) => {
            lenient.generics(generics)
        }
        Item::Impl(block) => {
            let holds_graphs = own_trait(block).is_some();
            // A method cannot ask more than its trait, which may be strict only from this crate on.
            let of_methods = if holds_graphs { Relax(&|bounds| declared.are_for_closures(bounds)) } else { lenient };
            let mut is_strict = holds_graphs;
            for member in &mut block.items {
                let ImplItem::Fn(method) = member else { continue };
                match block.trait_.is_none() && declared.is_strict_method(&method.sig.ident) {
                    true => is_strict = true,
                    false => of_methods.signature(&mut method.sig),
                }
            }
            if !is_strict {
                lenient.generics(&mut block.generics);
            }
        }
        Item::Trait(definition) => {
            let is_lenient = declared.is_lenient(&definition.ident);
            if is_lenient {
                remove_value(&mut definition.supertraits);
            }
            for member in &mut definition.items {
                let TraitItem::Fn(method) = member else { continue };
                lenient.signature(&mut method.sig);
                relax_predicates(&mut method.sig.generics, |name| is_lenient && name == "Self");
            }
        }
        _ => {}
    }
}

pub fn parameters(generics: &mut Generics, declared: &Declared) {
    Relax(&|bounds| declared.needs_no_data(bounds)).generics(generics);
}

/// Relaxes each parameter whose own bounds pass the test.
#[derive(Clone, Copy)]
struct Relax<'a>(&'a dyn Fn(&[&TypeParamBound]) -> bool);

impl Relax<'_> {
    fn signature(mut self, signature: &mut Signature) {
        if !returns_opaque(signature) {
            self.generics(&mut signature.generics);
            for input in &mut signature.inputs {
                if let syn::FnArg::Typed(typed) = input {
                    self.visit_type_mut(&mut typed.ty);
                }
            }
        }
    }

    fn generics(self, generics: &mut Generics) {
        // The arguments of a shader trait are shader types.
        let own = generics::bounds(generics).flat_map(|it| it.1).filter(|it| generics::is_own(it));
        let arguments = generics::without_projections(quote!(#(#own)*));
        let is_relaxed = |name: &&Ident| {
            self.passes(generics::bounds_of(generics, name)) && !mentions(arguments.clone(), &|it| it == *name)
        };
        let relaxed: Vec<_> = generics.type_params().map(|param| &param.ident).filter(is_relaxed).cloned().collect();
        for param in generics.type_params_mut().filter(|param| relaxed.contains(&param.ident)) {
            remove_value(&mut param.bounds);
        }
        relax_predicates(generics, |name| relaxed.contains(name));
    }

    fn passes(self, mut bounds: Vec<&TypeParamBound>) -> bool {
        bounds.retain(|bound| !is_added_value(bound));
        self.0(&bounds)
    }
}

impl VisitMut for Relax<'_> {
    fn visit_type_impl_trait_mut(&mut self, anonymous: &mut syn::TypeImplTrait) {
        visit_mut::visit_type_impl_trait_mut(self, anonymous);
        if self.passes(anonymous.bounds.iter().collect()) {
            remove_value(&mut anonymous.bounds);
        }
    }
}

fn relax_predicates(generics: &mut Generics, is_relaxed: impl Fn(&Ident) -> bool) {
    for predicate in generics.where_clause.iter_mut().flat_map(|clause| &mut clause.predicates) {
        if let WherePredicate::Type(predicate) = predicate
            && type_ident(&predicate.bounded_ty).is_some_and(&is_relaxed)
        {
            remove_value(&mut predicate.bounds);
        }
    }
}

fn remove_value(bounds: &mut Bounds) {
    *bounds = std::mem::take(bounds).into_iter().filter(|bound| !is_added_value(bound)).collect();
}

/// The user's own `Value` stays.
fn is_added_value(bound: &TypeParamBound) -> bool {
    let support = names::support(Span::call_site());
    bound.to_token_stream().to_string().replace(' ', "") == quote!(#support::Value).to_string().replace(' ', "")
}
