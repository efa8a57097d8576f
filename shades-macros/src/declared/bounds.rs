//! What the impls and traits in sight tell about a bound, beyond its spelling.

use super::closure_traits::blanket_bounds;
use super::profile::{Implementor, Mark, Method, Receiver};
use super::{Declaration, Declared, impls, item_name, own_trait};
use crate::item::{generics, strengthen};
use crate::seen::is_shader;
use crate::std_traits::StdTrait;

use crate::tokens::{bare_type, mentions, type_ident};
use proc_macro2::Ident;
use quote::{ToTokens, quote};

use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Generics, Item, ItemImpl, ReceiverKind, TraitItem, Type, TypeParamBound};

impl Declared {
    pub(super) fn add_traits(&mut self, items: &[Item]) {
        for item in items {
            let Item::Trait(definition) = item else { continue };
            let mut supertraits = definition.supertraits.iter();
            let is_transient = supertraits.any(|bound| generics::is_transient(bound) || self.implies_transient(bound));
            let profile = self.profile_mut(&definition.ident);
            (profile.is_trait, profile.implies_transient) = (true, is_transient);
            let (params, predicates) = (&definition.generics.params, &definition.generics.where_clause);
            let depends = definition.supertraits.iter().any(generics::is_own)
                || mentions(quote!(#params #predicates), &|name| name == "Self");
            profile.marks.extend(depends.then_some(Mark::DependsOnOthers));
            profile
                .marks
                .extend(definition.supertraits.iter().any(generics::implies_sized).then_some(Mark::ImpliesData));
            let hints =
                definition.attrs.iter().filter(|it| is_shader(it)).filter_map(|it| it.parse_args::<Ident>().ok());
            profile
                .impls
                .extend(hints.map(|hint| if hint == "slices" { Implementor::Slice } else { Implementor::Transient }));
            for member in &definition.items {
                let TraitItem::Fn(method) = member else { continue };
                let receiver = match method.sig.receiver().map(|receiver| &receiver.kind) {
                    Some(ReceiverKind::Value) => Receiver::Value,
                    Some(ReceiverKind::Reference(_, _, None)) => Receiver::Shared,
                    _ => Receiver::Other,
                };
                let returns_self =
                    mentions(method.sig.output.to_token_stream(), &|name| name == "Self" || name == "impl");
                profile.marks.extend(strengthen::returns_opaque(&method.sig).then_some(Mark::ImpliesData));
                profile.methods.insert(method.sig.ident.unraw().to_string(), Method { receiver, returns_self });
            }
        }
    }

    /// Follows the traits. Blanket impls go first, since they too tell what a trait in a bound is for.
    pub(super) fn add_impls(&mut self, items: &[Item]) {
        let (blankets, others): (Vec<_>, Vec<_>) = impls(items).partition(|block| self.is_on_transient(block));
        blankets.into_iter().chain(others).for_each(|block| self.add_impl(block, items));
        // Each may reach slices through the trait of another.
        while let Some(last) = (impls(items).filter(|block| self.reaches_slices(block)))
            .find_map(|block| own_trait(block).filter(|last| !self.is_for_slices(&last.ident)))
        {
            self.profile_mut(&last.ident).impls.insert(Implementor::Slice);
        }
    }

    /// The parameters that stand for closures and iterators, rather than for a trait that is only named like one.
    pub(super) fn transient_parameters(&self, generics: &Generics) -> Vec<Ident> {
        let is_transient = |bound: &TypeParamBound| {
            generics::is_transient(bound)
                && !generics::last_segment(bound).is_some_and(|last| self.is_namesake(&last.ident))
        };
        generics::bounds(generics)
            .filter(|(_, bounds)| bounds.iter().any(is_transient))
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// Whether `block` is for any closure or iterator, for a reference to one, or for an adaptor of std around one.
    pub fn is_on_transient(&self, block: &ItemImpl) -> bool {
        let (transient, mut ty) = (generics::transient(&block.generics), bare_type(&block.self_ty));
        while let Type::Reference(reference) = ty {
            ty = bare_type(&reference.elem);
        }
        (type_ident(ty).is_some() || self.std_name(ty).is_some())
            && mentions(ty.to_token_stream(), &|name| transient.contains(name))
    }

    /// Whether `block` is for any `T: ?Sized` whose bounds a slice can meet.
    fn reaches_slices(&self, block: &ItemImpl) -> bool {
        let Some(mut bounds) = blanket_bounds(block) else { return false };
        let is_relaxed = bounds.extract_if(.., |it| generics::is_relaxed(it)).count() > 0;
        let is_met = |bound: &TypeParamBound| match generics::last_segment(bound) {
            Some(last) if generics::is_own(bound) => self.is_for_slices(&last.ident),
            _ => !generics::is_transient(bound) && !generics::implies_sized(bound),
        };
        is_relaxed && bounds.into_iter().all(is_met)
    }

    fn add_impl(&mut self, block: &ItemImpl, beside: &[Item]) {
        for name in Declaration::constants_of(block) {
            self.declarations.entry(name.unraw().to_string()).or_default().is_constant = true;
        }
        let (transient, parameters) =
            (self.transient_parameters(&block.generics), generics::arguments(&block.generics));
        let ty = bare_type(&block.self_ty);
        let is_named =
            |stem| type_ident(ty).is_some_and(|name| name.to_string().trim_end_matches(['2', '3', '4', 'A']) == stem);
        let kind = match ty {
            Type::Slice(_) => Some(Implementor::Slice),
            _ if !transient.is_empty() && self.is_on_transient(block) => Some(Implementor::Transient),
            Type::Path(owner) if mentions(owner.to_token_stream(), &|name| transient.contains(name)) => {
                self.add_holder(owner, block);
                None
            }
            Type::Reference(_) => Some(Implementor::Reference),
            _ if is_named("Mat") || is_named("Affine") => Some(Implementor::Matrix),
            _ if type_ident(ty).is_some_and(|name| self.is_built_in_type(name)) => Some(Implementor::Numeric),
            _ => matches!(ty, Type::Path(_)).then_some(Implementor::Named),
        };
        let implemented = generics::implemented(block);
        let Some(implemented) =
            implemented.filter(|last| StdTrait::of(last).is_none() || self.is_namesake(&last.ident))
        else {
            return;
        };
        let owner = if let Type::Path(ty) = ty { ty.path.segments.last() } else { None };
        let owner = owner.filter(|last| !parameters.contains(&last.ident)).map(|last| last.ident.to_string());
        let generic = strengthen::has_plain_parameter(&block.generics).then_some(Implementor::Generic(owner));
        // A longer path leads to another trait than its last segment, unless that is declared here.
        let segments = block.trait_.iter().flat_map(|(path, _)| &path.segments).map(|it| it.ident.unraw().to_string());
        let mut path = segments.collect::<Vec<_>>().join("::");
        if path.contains("::")
            && !self.outside.profiles.contains_key(&path)
            && beside.iter().any(|it| item_name(it) == Some(&implemented.ident))
        {
            path = implemented.ident.unraw().to_string();
        }
        Rc::make_mut(self.profiles.entry(path).or_default()).impls.extend(kind.into_iter().chain(generic));
    }

    /// Whether this is a trait of the user's that only closures, or only iterators, can have.
    pub fn implies_transient(&self, bound: &TypeParamBound) -> bool {
        generics::last_segment(bound).is_some_and(|last| self.is(&last.ident, |it| it.implies_transient))
    }

    pub fn has_transient_traits(&self) -> bool {
        self.profiles.values().any(|it| it.implies_transient)
    }

    pub fn has_slice_traits(&self) -> bool {
        self.profiles.values().any(|it| it.impls.contains(&Implementor::Slice))
    }

    pub fn is_for_slices(&self, name: &Ident) -> bool {
        self.is(name, |it| it.impls.contains(&Implementor::Slice))
    }

    pub fn is_for_transients(&self, name: &Ident) -> bool {
        self.is(name, |it| it.impls.contains(&Implementor::Transient))
    }
}
