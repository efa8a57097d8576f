//! Adds a shader's bounds to the user's own signatures, where their bodies or callers may need them.
//!
//! The impls of a shader trait ask that their parameters be shader types. Generic code that relies
//! on such an impl must ask the same, and a returned `impl Trait` must promise it. Code that is bound
//! by std's traits alone is left as it is, so that it still takes an `f64` on the CPU.

use super::generics::{self, implies_sized};
use crate::declared::Declared;
use crate::names;
use crate::tokens::{calls, mentions, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{
    Attribute, Block, GenericArgument, Generics, ImplItem, Item, ItemImpl, ItemTrait, PathSegment, Signature,
    TraitItem, TypeParamBound, WherePredicate, parse_quote,
};

pub fn function(signature: &mut Signature, attributes: &mut Vec<Attribute>) {
    if returns_opaque(signature) || has_own_bound(|finder| finder.visit_signature_mut(signature)) {
        // The trait in an `impl Trait` may imply the bound that it gets here.
        attributes.extend(crate::editor::is_clippy().then(|| parse_quote!(#[allow(clippy::implied_bounds_in_impls)])));
        signature.generics = generics::for_shader(&signature.generics);
        generics::bound_impls(signature);
    } else {
        beside_relaxed(signature);
    }
}

/// A `?Sized` parameter is left to `dyn` on the CPU, but the others with a trait of the user's are not.
fn beside_relaxed(signature: &mut Signature) {
    let is_relaxed = |(_, bounds): &(_, &generics::Bounds)| bounds.iter().any(generics::is_relaxed);
    let relaxed: Vec<_> =
        generics::bounds(&signature.generics).filter(is_relaxed).map(|(name, _)| name.clone()).collect();
    let is_plain =
        |name: &syn::Ident| relaxed.contains(name) || generics::transient(&signature.generics).contains(name);
    let bounded = generics::bounds(&signature.generics)
        .filter(|(name, bounds)| !relaxed.is_empty() && !is_plain(name) && bounds.iter().any(generics::is_own));
    let predicates: Vec<WherePredicate> = bounded
        .map(|(name, _)| {
            let support = names::support(name.span());
            parse_quote!(#name: #support::Value)
        })
        .collect();
    if !predicates.is_empty() {
        signature.generics.make_where_clause().predicates.extend(predicates);
    }
}

pub fn parameters(generics: &mut Generics) {
    if has_own_bound(|finder| finder.visit_generics_mut(generics)) {
        *generics = generics::for_shader(generics);
    }
}

/// Whether a bound that passes the test is evidently one of the user's traits.
pub fn names_own_trait(generics: &Generics, declared: &Declared, test: impl Fn(&PathSegment) -> bool) -> bool {
    let bounds = generics::bounds(generics).flat_map(|(_, bounds)| bounds).filter(|bound| generics::is_own(bound));
    bounds.filter_map(generics::last_segment).any(|last| declared.is_own_trait(&last.ident) && test(last))
}

/// A shader trait asks that its arguments be shader types, also where a struct or enum gives it a parameter.
fn data<'a>(generics: &mut Generics, fields: impl Iterator<Item = &'a mut syn::Field>, declared: &Declared) {
    let names: Vec<_> = generics.type_params().map(|param| param.ident.clone()).collect();
    let is_parameter = |argument: &GenericArgument| matches!(argument, GenericArgument::Type(ty) if mentions(quote!(#ty), &|name| names.contains(name)));
    let has_projection = || has_own_bound(|finder| fields.for_each(|field| finder.visit_type_mut(&mut field.ty)));
    if names_own_trait(generics, declared, |last| generics::generic_arguments(last).any(is_parameter))
        || (!names.is_empty() && has_projection())
    {
        *generics = generics::for_shader(generics);
    }
}

pub fn methods(block: &mut ItemImpl) {
    let (support, transient) = (names::support(block.impl_token.span), generics::transient(&block.generics));
    let values: Vec<_> =
        block.generics.type_params().map(|param| &param.ident).filter(|name| !transient.contains(name)).collect();
    for item in &mut block.items {
        let ImplItem::Fn(method) = item else { continue };
        function(&mut method.sig, &mut method.attrs);
        if block.trait_.is_none() && returns_opaque(&method.sig) {
            let predicates = &mut method.sig.generics.make_where_clause().predicates;
            predicates.extend(values.iter().map(|name| -> WherePredicate { parse_quote!(#name: #support::Value) }));
        }
    }
}

/// Strengthens what is left of `item` if it names a function or trait that takes only shader types.
pub fn for_callees(item: &mut Item, declared: &Declared) {
    let demands = |block: &Block, whole: &dyn Fn() -> TokenStream| {
        !declared.demanding.is_empty() && declared.demanding.is_among(&calls(block.to_token_stream()), &whole())
    };
    let complete = |generics: &mut Generics| {
        let (params, bounds) = (&generics.params, &generics.where_clause);
        if !mentions(quote!(#params #bounds), &|name| name == "Value") {
            *generics = generics::for_shader(generics);
        }
    };
    match item {
        Item::Fn(function)
            if !function.sig.generics.params.is_empty() && demands(&function.block, &|| function.to_token_stream()) =>
        {
            complete(&mut function.sig.generics)
        }
        Item::Struct(record) => data(&mut record.generics, record.fields.iter_mut(), declared),
        Item::Enum(choice) => {
            data(&mut choice.generics, choice.variants.iter_mut().flat_map(|it| &mut it.fields), declared)
        }
        Item::Impl(ItemImpl { generics, items, trait_, self_ty, .. }) => {
            for member in items {
                let ImplItem::Fn(method) = member else { continue };
                if !(generics.params.is_empty() && method.sig.generics.params.is_empty())
                    && demands(&method.block, &|| quote!(#self_ty #method))
                {
                    complete(generics);
                    if trait_.is_none() {
                        complete(&mut method.sig.generics);
                    }
                }
            }
        }
        _ => {}
    }
}

/// Whether some parameter has only std's bounds, and so might be no shader type.
pub fn has_plain_parameter(generics: &Generics) -> bool {
    let is_special = |name| {
        generics::bounds_of(generics, name)
            .into_iter()
            .any(|bound| generics::is_own(bound) || generics::is_transient(bound))
    };
    !generics.type_params().all(|param| is_special(&param.ident))
}

/// Whether [`function`] makes such a parameter a shader type.
pub fn is_demanding(signature: &Signature) -> bool {
    has_plain_parameter(&signature.generics)
        && (returns_opaque(signature) || has_own_bound(|finder| finder.visit_signature_mut(&mut signature.clone())))
}

/// Likewise for [`parameters`].
pub fn is_demanding_impl(generics: &Generics) -> bool {
    has_plain_parameter(generics) && has_own_bound(|finder| finder.visit_generics_mut(&mut generics.clone()))
}

/// `Self` becomes a shader type wherever that does not take `dyn` away from the CPU.
pub fn definition(definition: &mut ItemTrait) {
    let support = names::support(definition.ident.span());
    let mut is_sized = definition.supertraits.iter().any(implies_sized);
    for item in &mut definition.items {
        let TraitItem::Fn(method) = item else { continue };
        let has_body = method.default.is_some();
        function(&mut method.sig, &mut method.attrs);
        match (self_is_sized(&method.sig.generics), returns_opaque(&method.sig)) {
            (true, opaque) if has_body || opaque => {
                // The signature ends with it, and lints point at the signature.
                let value = proc_macro2::Ident::new("Value", method.sig.ident.span());
                method.sig.generics.make_where_clause().predicates.push(parse_quote!(Self: #support::#value));
            }
            (_, opaque) => is_sized |= opaque,
        }
    }
    if is_sized {
        definition.colon_token.get_or_insert_default();
        definition.supertraits.push(parse_quote!(#support::Value));
    }
}

fn self_is_sized(generics: &Generics) -> bool {
    generics.where_clause.iter().flat_map(|clause| &clause.predicates).any(|predicate| {
        matches!(predicate, WherePredicate::Type(predicate)
            if type_ident(&predicate.bounded_ty).is_some_and(|name| name == "Self") && predicate.bounds.iter().any(implies_sized))
    })
}

/// Whether the function returns an `impl Trait` that is a value, rather than an iterator.
pub fn returns_opaque(signature: &Signature) -> bool {
    struct Finder(bool);
    impl VisitMut for Finder {
        fn visit_type_impl_trait_mut(&mut self, anonymous: &mut syn::TypeImplTrait) {
            self.0 |= !anonymous
                .bounds
                .iter()
                .filter_map(generics::last_segment)
                .any(|it| generics::is_iterator_trait(&it.ident));
            visit_mut::visit_type_impl_trait_mut(self, anonymous);
        }
    }
    let mut finder = Finder(false);
    if let syn::ReturnType::Type(_, output) = &signature.output
        && crate::body::is_opaque(output)
    {
        finder.visit_type_mut(&mut output.clone());
    }
    finder.0
}

/// Whether `visit` meets a bound that is not one of std's, and no `?Sized`, which is there for `dyn` on the CPU.
pub(super) fn has_own_bound(visit: impl FnOnce(&mut Bounds)) -> bool {
    let mut bounds = Bounds::default();
    visit(&mut bounds);
    bounds.own && !bounds.relaxed
}

fn is_generic_projection(ty: &syn::TypePath) -> bool {
    let mut segments = ty.path.segments.iter().rev();
    let has_types = segments
        .next()
        .is_some_and(|last| generics::generic_arguments(last).any(|it| matches!(it, GenericArgument::Type(_))));
    has_types && segments.next().is_some_and(|owner| names::is_capitalised(&owner.ident))
}

#[derive(Default)]
pub(super) struct Bounds {
    own: bool,
    relaxed: bool,
}

impl VisitMut for Bounds {
    /// A shader trait's associated type, as in `Self::Of<T>`, takes only shader types too.
    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        self.own |= is_generic_projection(ty);
        visit_mut::visit_type_path_mut(self, ty);
    }

    fn visit_type_param_bound_mut(&mut self, bound: &mut TypeParamBound) {
        self.own |= generics::is_own(bound);
        self.relaxed |= generics::is_relaxed(bound);
        visit_mut::visit_type_param_bound_mut(self, bound);
    }
}
