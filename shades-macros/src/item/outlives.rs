//! The bounds on lifetimes that a function gets from the types in its signature. Its hidden companions lack those types.

use super::generics;
use crate::tokens::mentions;
use crate::visit_mut::{self, VisitMut};
use quote::{ToTokens, quote};
use syn::{GenericArgument, GenericParam, Generics, Lifetime, Type, WherePredicate, parse_quote};

/// `T: 'a` for each `&'a T` and `Name<'a, T>` in `types`, as far as `in_scope` declares them. `Self` counts too.
pub fn implied<'t>(types: impl IntoIterator<Item = &'t Type>, in_scope: &Generics) -> Vec<WherePredicate> {
    let mut finder = Finder { in_scope, found: Vec::new() };
    if in_scope.lifetimes().next().is_some() {
        types.into_iter().for_each(|ty| finder.visit_type_mut(&mut ty.clone()));
    }
    finder.found
}

/// `generics` with what the types in its own bounds need, such as `T: 'a` for `&'a T: Add`.
pub fn self_contained(generics: &Generics) -> Generics {
    let mut finder = Finder { in_scope: generics, found: Vec::new() };
    if generics.lifetimes().next().is_some() {
        finder.visit_generics_mut(&mut generics.clone());
    }
    with(generics, &finder.found)
}

/// `generics` with these predicates too.
pub fn with(generics: &Generics, predicates: &[WherePredicate]) -> Generics {
    let mut all = generics.clone();
    all.make_where_clause().predicates.extend(predicates.iter().cloned());
    all
}

/// Whether `ty` has a `&` without a lifetime, or a `'_`.
pub fn elides(ty: &Type) -> bool {
    let mut named = [ty.clone()];
    name_elided(&mut named);
    mentions(named[0].to_token_stream(), &|name| name == "__elided")
}

/// Gives the elided lifetimes of `types` one name, and returns its declaration.
pub fn name_elided(types: &mut [Type]) -> GenericParam {
    struct Namer;

    impl VisitMut for Namer {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            match ty {
                // It binds its own.
                Type::FnPtr(_) => return,
                Type::Reference(reference) => _ = reference.lifetime.get_or_insert_with(|| parse_quote!('_)),
                _ => {}
            }
            visit_mut::visit_type_mut(self, ty);
        }

        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            if lifetime.ident == "_" {
                *lifetime = parse_quote!('__elided);
            }
        }
    }

    types.iter_mut().for_each(|ty| Namer.visit_type_mut(ty));
    parse_quote!('__elided)
}

struct Finder<'a> {
    in_scope: &'a Generics,
    found: Vec<WherePredicate>,
}

impl VisitMut for Finder<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let declared = || self.in_scope.lifetimes().map(|param| &param.lifetime);
        let mentioned = |name: &syn::Ident| mentions(ty.to_token_stream(), &|other| other == name);
        let types = self.in_scope.type_params().map(|param| param.ident.clone()).chain([quote::format_ident!("Self")]);
        let longer: Vec<_> = (types.filter(mentioned).map(|name| quote!(#name)))
            .chain(declared().filter(|lifetime| mentioned(&lifetime.ident)).map(|lifetime| quote!(#lifetime)))
            .collect();
        for short in
            own_lifetimes(ty).into_iter().filter(|short| declared().any(|declared| declared.ident == short.ident))
        {
            self.found.extend(longer.iter().map(|long| -> WherePredicate { parse_quote!(#long: #short) }));
        }
        visit_mut::visit_type_mut(self, ty);
    }
}

fn own_lifetimes(ty: &Type) -> Vec<&Lifetime> {
    match ty {
        Type::Reference(reference) => reference.lifetime.iter().collect(),
        Type::Path(path) => {
            let arguments = path.path.segments.iter().flat_map(generics::generic_arguments);
            arguments
                .filter_map(|it| if let GenericArgument::Lifetime(lifetime) = it { Some(lifetime) } else { None })
                .collect()
        }
        _ => Vec::new(),
    }
}
