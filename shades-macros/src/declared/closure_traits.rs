//! The traits that every closure has, and the generic code that can therefore be given one on the CPU.
//!
//! Such code does without the bound `Value` in the user's own signatures, unless it is [strict](super::strict).

use super::profile::{Implementor, Mark};
use super::{Declared, impls};
use crate::item::signature::Signature;
use crate::item::{generics, outlives};
use crate::std_traits::StdTrait;
use crate::tokens::{bare_type, mentions, type_ident};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{
    Generics, ImplItem, Item, ItemImpl, PathArguments, PathSegment, ReturnType, Type, TypeParamBound, parse_quote,
};

impl Declared {
    /// Follows the traits, and goes before all that asks which of them closures have.
    pub(super) fn add_closure_impls(&mut self, items: &[Item]) {
        let blankets = impls(items).filter(|block| blanket_bounds(block).is_some());
        let mut pending: Vec<_> = blankets.filter_map(|block| Some((&own_trait(block)?.ident, block))).collect();
        let mut before = None;
        while before.replace(pending.len()) != Some(pending.len()) {
            pending.retain(|&(name, block)| {
                let is_for_closures = self.pointer_for(block).is_some() || self.is_extension(block);
                if is_for_closures {
                    self.profile_mut(name).impls.insert(Implementor::Closure);
                }
                !is_for_closures
            });
        }
        // The impls go by what the trait's own module has seen.
        for item in items {
            if let Item::Trait(syn::ItemTrait { ident, .. }) = item
                && self.is_closure_trait(ident)
                && self.is_for_transients(ident)
                && !self.has_mark(ident, Mark::DependsOnOthers)
            {
                self.set_mark(ident, Mark::NamesStandIns);
            }
        }
    }

    /// The user's traits in the bounds of the parameters that may be closures.
    pub(super) fn closure_traits_in(&self, generics: &Generics) -> Vec<Ident> {
        let bounds = generics.type_params().map(|param| generics::bounds_of(generics, &param.ident));
        let own = bounds.filter(|bounds| self.are_for_closures(bounds)).flatten().filter(|it| generics::is_own(it));
        own.filter_map(generics::last_segment).map(|last| last.ident.clone()).collect()
    }

    pub fn has_closure_traits(&self) -> bool {
        self.profiles.values().any(|it| it.impls.contains(&Implementor::Closure))
    }

    pub fn is_closure_trait(&self, name: &Ident) -> bool {
        self.is(name, |it| it.impls.contains(&Implementor::Closure))
    }

    /// Whether this is such a trait, and is not strict.
    pub fn is_lenient(&self, name: &Ident) -> bool {
        self.is_closure_trait(name) && !self.has_mark(name, Mark::Strict)
    }

    /// Whether a trait gets `Value` as its supertrait, unless it is for closures or iterators.
    pub fn is_only_for_data(&self, name: &Ident) -> bool {
        self.has_mark(name, Mark::ImpliesData) && !self.is_for_transients(name)
    }

    /// Whether each impl of this trait names a shader type that [stands in](crate::item) for its own.
    pub fn has_stand_ins(&self, name: &Ident) -> bool {
        self.has_mark(name, Mark::NamesStandIns) && !self.is_for_slices(name)
    }

    pub(super) fn holds_for_closures(&self, bound: &TypeParamBound) -> bool {
        holds_for_pointers(bound)
            || generics::last_segment(bound).is_some_and(|last| self.is_closure_trait(&last.ident))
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

    /// Whether `block` is like `impl<T: Field> FieldExt for T`.
    pub fn is_extension(&self, block: &ItemImpl) -> bool {
        generics::arguments(&block.generics).len() == 1
            && !block.items.iter().any(|member| matches!(member, ImplItem::Type(_)))
            && blanket_bounds(block).is_some_and(|bounds| self.are_for_closures(&bounds))
    }

    /// The parameters that may be closures, each with its one bound, if `block` is like `impl<A: Field> Field for Scaled<A>`.
    ///
    /// Nothing else may depend on them, since what stands in for them is known to have that trait alone.
    pub fn combined(&self, block: &ItemImpl) -> Vec<(Ident, TypeParamBound)> {
        let generics = &block.generics;
        let mut combined = Vec::new();
        for param in generics.type_params() {
            match generics::bounds_of(generics, &param.ident)[..] {
                [only] if self.needs_no_data(&[only]) && self.is_simple(only) => {
                    combined.push((param.ident.clone(), only.clone()))
                }
                ref bounds if self.are_for_closures(bounds) => return Vec::new(),
                _ => {}
            }
        }
        let is_dependent = |tokens: TokenStream| {
            mentions(tokens, &|name| name == "Self" || combined.iter().any(|(combined, _)| combined == name))
        };
        let is_independent = |member: &ImplItem| match member {
            ImplItem::Fn(method) => is_apart(&Signature::named(&method.sig).0, &is_dependent, false),
            ImplItem::Type(syn::ImplItemType { ty, generics, .. }) => {
                generics.params.is_empty() && !is_dependent(generics::without_projections(quote!(#ty)))
            }
            other => matches!(other, ImplItem::Const(_)),
        };
        let is_plain = |PathSegment { ident, arguments }: &PathSegment| {
            self.is_own_trait(ident)
                && !self.has_mark(ident, Mark::DependsOnOthers)
                && !self.is_only_for_data(ident)
                && !is_dependent(quote!(#arguments))
                && !outlives::elides(&parse_quote!(#ident #arguments))
        };
        let is_possible = !combined.is_empty()
            && own_trait(block).is_some_and(is_plain)
            && blanket_bounds(block).is_none()
            && (generics::transient(generics).is_empty() || self.holds_only_functions(block))
            && is_apart(generics, &is_dependent, true)
            && block.items.iter().all(is_independent);
        if is_possible { combined } else { Vec::new() }
    }

    /// The `fn` pointer that stands in for the closures which `block` is for, if a shader can hold that.
    pub fn pointer_for(&self, block: &ItemImpl) -> Option<TokenStream> {
        let bounds = blanket_bounds(block)?;
        let [function] = bounds.into_iter().filter(|it| !holds_for_pointers(it)).collect::<Vec<_>>()[..] else {
            return None;
        };
        let PathArguments::Parenthesized(signature) = &generics::last_segment(function)?.arguments else { return None };
        let parameters = generics::arguments(&block.generics);
        let is_owned = |ty: &Type| self.borrows_nothing(ty, &parameters);
        let is_described = |ty: &Type| match bare_type(ty) {
            Type::Reference(it) => it.lifetime.is_none() && is_owned(&it.elem) && signature.inputs.len() <= 3,
            other => is_owned(other),
        };
        let is_held = signature.inputs.iter().all(|it| is_described(&it.ty))
            && !matches!(&signature.output, ReturnType::Type(_, ty) if !is_owned(ty))
            && generics::transient(&block.generics).len() == 1
            && own_trait(block).is_some_and(|it| !outlives::elides(&parse_quote!(#it)));
        is_held.then(|| quote!(fn #signature))
    }

    /// Whether `ty` is known to have no lifetime, which a path may leave out.
    fn borrows_nothing(&self, ty: &Type, parameters: &[Ident]) -> bool {
        match bare_type(ty) {
            Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }) => {
                self.borrows_nothing(elem, parameters)
            }
            Type::Tuple(tuple) => tuple.elems.iter().all(|it| self.borrows_nothing(it, parameters)),
            Type::Path(syn::TypePath { qself: None, path, .. }) => {
                let last = path.segments.last().expect("a path has a segment");
                let is_known = last.ident == "Option"
                    || parameters.contains(&last.ident)
                    || self.is_built_in_type(&last.ident)
                    || self.seems(path.segments.iter().map(|it| &it.ident), |it| it.lacks_lifetimes);
                is_known
                    && generics::generic_arguments(last).all(|argument| match argument {
                        syn::GenericArgument::Type(ty) => self.borrows_nothing(ty, parameters),
                        other => matches!(other, syn::GenericArgument::Const(_)),
                    })
            }
            _ => false,
        }
    }

    fn is_simple(&self, bound: &TypeParamBound) -> bool {
        let is_argument =
            |it: &syn::GenericArgument| matches!(it, syn::GenericArgument::Type(_) | syn::GenericArgument::Const(_));
        matches!(bound, TypeParamBound::Trait(it) if it.lifetimes.is_none())
            && generics::last_segment(bound).is_some_and(|last| {
                self.has_stand_ins(&last.ident) && generics::generic_arguments(last).all(is_argument)
            })
    }
}

/// Whether no bound is dependent, nor on what is, other than `Sized` or, if they are its `own`, on a parameter.
fn is_apart(generics: &Generics, is_dependent: &dyn Fn(TokenStream) -> bool, are_own: bool) -> bool {
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let is_free = |predicate: &syn::WherePredicate| match predicate {
        syn::WherePredicate::Type(it) if type_ident(&it.bounded_ty).is_some_and(|name| are_own && name != "Self") => {
            true
        }
        _ => quote!(#predicate).to_string() == quote!(Self: Sized).to_string() || !is_dependent(quote!(#predicate)),
    };
    predicates.into_iter().all(is_free) && !generics::bounds(generics).any(|(_, bounds)| is_dependent(quote!(#bounds)))
}

fn holds_for_pointers(bound: &TypeParamBound) -> bool {
    const OF_STD: [&str; 6] = ["Clone", "Copy", "Send", "Sized", "Sync", "Unpin"];
    generics::last_segment(bound).is_none_or(|last| OF_STD.iter().any(|name| last.ident == name))
}

/// The trait of `block`, unless it is one of std's.
pub fn own_trait(block: &ItemImpl) -> Option<&PathSegment> {
    generics::implemented(block).filter(|last| StdTrait::of(last).is_none())
}

/// The bounds of the parameter that `block` is for, if it is for one.
pub(super) fn blanket_bounds(block: &ItemImpl) -> Option<Vec<&TypeParamBound>> {
    let name = type_ident(&block.self_ty).filter(|name| generics::arguments(&block.generics).contains(name))?;
    Some(generics::bounds_of(&block.generics, name))
}
