//! The bounds that a generic item's graph needs beyond the user's own.

use crate::names;
use crate::std_traits::{Family, StdTrait, counterpart, with_itself};
use crate::tokens::{mentions, replace, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{
    GenericArgument, GenericParam, Generics, PathArguments, Token, TraitBound, TypeParamBound, WherePredicate,
    parse_quote,
};

pub type Bounds = Punctuated<TypeParamBound, Token![+]>;

/// `generics` with each type bound to be a shader type, and each operator bound to have a graph.
pub fn for_shader(generics: &Generics) -> Generics {
    let (transient, support) = (transient(generics), names::support(Span::call_site()));
    let mut generics = generics.clone();
    bound_items(&mut generics);

    all_bounds(&mut generics).flatten().for_each(mirror_constraints);
    let mut values: Vec<_> = generics.type_params().map(|param| param.ident.clone()).collect();
    values.retain(|name| !transient.contains(name));
    for predicate in generics.where_clause.iter_mut().flat_map(|clause| &mut clause.predicates) {
        let WherePredicate::Type(predicate) = predicate else { continue };
        mirror_operators(&mut predicate.bounds, &predicate.bounded_ty.to_token_stream());
        if let syn::Type::Path(ty) = &predicate.bounded_ty
            && let Some(last) = ty.path.segments.iter().skip(1).last()
        {
            predicate.bounds.extend(sized_target(&last.ident, &predicate.bounds));
        }
    }
    for param in generics.type_params_mut() {
        if transient.contains(&param.ident) {
            mirror_views(&mut param.bounds, &param.ident);
        } else {
            mirror_operators(&mut param.bounds, &param.ident.to_token_stream());
        }
    }
    for name in &values {
        bound(&mut generics, name, parse_quote!(#support::Value));
    }
    generics
}

/// Adds a bound to the parameter `name`. It goes beside the user's, or clippy would find them in two places.
pub fn bound(generics: &mut Generics, name: &Ident, bound: TypeParamBound) {
    let mut predicates = generics.where_clause.iter_mut().flat_map(|clause| &mut clause.predicates);
    let written = predicates.find_map(|predicate| match predicate {
        WherePredicate::Type(predicate) if type_ident(&predicate.bounded_ty) == Some(name) => {
            Some(&mut predicate.bounds)
        }
        _ => None,
    });
    let inline = generics.params.iter_mut().find_map(|param| match param {
        GenericParam::Type(param) if param.ident == *name => Some(&mut param.bounds),
        _ => None,
    });
    if let Some(bounds) = written.or(inline) {
        bounds.push(bound);
    }
}

/// The iterators among the parameters, unless the bounds say what their items are, or that those are iterated in turn.
fn with_open_items(generics: &Generics) -> Vec<Ident> {
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let nested: TokenStream = predicates
        .filter_map(|predicate| match predicate {
            WherePredicate::Type(predicate)
                if type_ident(&predicate.bounded_ty).is_none() && predicate.bounds.iter().any(is_transient) =>
            {
                Some(predicate.bounded_ty.to_token_stream())
            }
            _ => None,
        })
        .collect();
    transient_bounds(generics)
        .filter(|(_, bounds)| bounds.iter().filter_map(last_segment).any(|last| is_iterator_trait(&last.ident)))
        .filter(|(name, _)| !mentions(nested.clone(), &|other| other == *name))
        .filter(|(_, bounds)| !bounds.iter().filter_map(last_segment).flat_map(generic_arguments).any(settles_item))
        .map(|(name, _)| name.clone())
        .collect()
}

/// Makes their items shader types.
fn bound_items(generics: &mut Generics) {
    let iterators = with_open_items(generics);
    // In the bound itself, which an `impl Trait` keeps.
    let Generics { params, where_clause, .. } = generics;
    let inline = params.iter_mut().filter_map(|param| match param {
        GenericParam::Type(param) if iterators.contains(&param.ident) => Some(&mut param.bounds),
        _ => None,
    });
    let bounded =
        where_clause.iter_mut().flat_map(|clause| &mut clause.predicates).filter_map(|predicate| match predicate {
            WherePredicate::Type(predicate)
                if type_ident(&predicate.bounded_ty).is_some_and(|name| iterators.contains(name)) =>
            {
                Some(&mut predicate.bounds)
            }
            _ => None,
        });
    for bound in inline.chain(bounded).flatten() {
        if let TypeParamBound::Trait(TraitBound { path, .. }) = bound
            && let Some(last) = path.segments.last_mut().filter(|last| is_iterator_trait(&last.ident))
            // Those hosts show a bound by its own name, even that of a trait which is no iterator.
            && (!crate::editor::is_host() || StdTrait::of(last).is_some())
        {
            bound_associated(last, "Item");
        }
    }
}

/// Likewise for a trait that extends `Iterator`.
pub fn bound_inherited_items(definition: &mut syn::ItemTrait) {
    let inherited = &definition.supertraits;
    if inherited.iter().filter_map(last_segment).any(|last| last.ident == "Iterator" || last.ident == "IntoIterator") {
        let mut named: Generics = parse_quote!(<__Self: #inherited>);
        bound_items(&mut named);
        definition.supertraits = named.type_params().flat_map(|param| param.bounds.clone()).collect();
    }
}

/// Whether this is `impl<T: Own + ?Sized> Trait for T`, with no other parameter and no bound that a graph goes through.
pub fn is_unsized_blanket(block: &syn::ItemImpl) -> bool {
    let all = || bounds(&block.generics).flat_map(|(_, bounds)| bounds);
    type_ident(&block.self_ty).is_some_and(|name| arguments(&block.generics) == [name.clone()])
        && all().any(is_relaxed)
        && all().any(is_own)
        && all().all(|bound| is_own(bound) || is_relaxed(bound))
}

pub fn generic_arguments(segment: &syn::PathSegment) -> impl Iterator<Item = &GenericArgument> {
    let list = if let PathArguments::AngleBracketed(list) = &segment.arguments { Some(&list.args) } else { None };
    list.into_iter().flatten()
}

/// Whether this is `Item = ..`, or a bound that makes the items iterators or closures.
fn settles_item(argument: &GenericArgument) -> bool {
    match argument {
        GenericArgument::AssocType(assigned) => assigned.ident == "Item",
        GenericArgument::Constraint(bounded) => bounded.bounds.iter().any(is_transient),
        _ => false,
    }
}

/// What can be iterated may be a collection, and have these traits too.
fn mirror_views(bounds: &mut Bounds, bounded: &Ident) {
    let is_view = |bound: &TypeParamBound| {
        last_segment(bound)
            .and_then(StdTrait::of)
            .is_some_and(|known| matches!(known.family, Family::Index | Family::Deref | Family::View))
    };
    let (mut views, others): (Bounds, Bounds) = std::mem::take(bounds).into_iter().partition(is_view);
    mirror_operators(&mut views, &quote!(#bounded));
    *bounds = others.into_iter().chain(views).collect();
}

/// Adds `Operator<op::Add, Rhs>` for each `Add<Rhs>`, and so on.
pub fn mirror_operators(bounds: &mut Bounds, bounded: &TokenStream) {
    bounds.iter_mut().for_each(bound_output);
    // The siblings of a shader trait need `Sized`, unless it is for slices.
    if bounds.iter().any(is_own) {
        *bounds =
            std::mem::take(bounds).into_iter().filter(|bound| !is_relaxed(bound) || admits_slices(bound)).collect();
    }
    let mut mirrored = Vec::new();
    for bound in bounds.iter() {
        let (TypeParamBound::Trait(TraitBound { lifetimes, .. }), Some(last)) = (bound, last_segment(bound)) else {
            continue;
        };
        let span = last.ident.span();
        let implied: &[&str] = match last.ident.to_string().as_str() {
            "Ord" => &["PartialOrd", "PartialEq"],
            "PartialOrd" | "Eq" => &["PartialEq"],
            "IndexMut" => &["Index"],
            "DerefMut" => &["Deref"],
            _ => &[],
        };
        if last.ident == "SliceIndex" {
            let support = names::support(span);
            mirrored.push(parse_quote!(#support::Position));
        }
        let std_trait = StdTrait::of(last).filter(|known| !matches!(known.family, Family::Iterate | Family::Clone));
        let operand = operand(last, std_trait.is_none_or(StdTrait::has_operand), bounded);
        let names = std_trait.map(|known| known.name).into_iter().chain(implied.iter().copied());
        let counterparts = names.map(|name| match operand.to_string() == "__Anonymous" {
            true => with_itself(name, span),
            false => counterpart(name, &operand, span),
        });
        mirrored.extend(counterparts.map(|counterpart| TypeParamBound::Verbatim(quote!(#lifetimes #counterpart))));
    }
    if !crate::editor::is_host() {
        bounds.extend(mirrored);
    }
}

/// Mirrors the bounds inside `Iterator<Item: Into<f32>>`.
fn mirror_constraints(bound: &mut TypeParamBound) {
    let TypeParamBound::Trait(TraitBound { path, .. }) = bound else { return };
    let Some(PathArguments::AngleBracketed(list)) = path.segments.last_mut().map(|last| &mut last.arguments) else {
        return;
    };
    for argument in &mut list.args {
        if let GenericArgument::Constraint(constraint) = argument {
            mirror_operators(&mut constraint.bounds, &quote!(__Anonymous));
            constraint.bounds.extend(sized_target(&constraint.ident, &constraint.bounds));
        }
    }
}

/// What `Index` and `Deref` lead to need not be `Sized`, as the siblings of a shader trait must.
fn sized_target(name: &Ident, bounds: &Bounds) -> Option<TypeParamBound> {
    ((name == "Output" || name == "Target") && bounds.iter().any(is_own)).then(|| parse_quote!(::core::marker::Sized))
}

/// Makes the result of an operator a shader type, unless the bound says what it is.
fn bound_output(bound: &mut TypeParamBound) {
    let TypeParamBound::Trait(TraitBound { path, .. }) = bound else { return };
    let Some(last) = path.segments.last_mut() else { return };
    let known = StdTrait::of(last).filter(|known| known.family != Family::Iterate);
    if let Some(result) =
        known.and_then(|known| known.types().first()).or((last.ident == "SliceIndex").then_some(&"Output"))
    {
        bound_associated(last, result);
    }
}

fn bound_associated(last: &mut syn::PathSegment, result: &str) {
    if !generic_arguments(last).any(|it| matches!(it, GenericArgument::AssocType(assigned) if assigned.ident == result))
    {
        let (support, result) = (names::support(last.ident.span()), Ident::new(result, last.ident.span()));
        match &mut last.arguments {
            PathArguments::AngleBracketed(arguments) => match arguments.args.iter_mut().last() {
                Some(GenericArgument::Constraint(own)) if own.ident == result => {
                    own.bounds.push(parse_quote!(#support::Value))
                }
                _ => arguments.args.push(parse_quote!(#result: #support::Value)),
            },
            none => *none = PathArguments::AngleBracketed(parse_quote!(<#result: #support::Value>)),
        }
    }
}

/// Whether this is `?Sized`.
pub fn is_relaxed(bound: &TypeParamBound) -> bool {
    matches!(bound, TypeParamBound::Trait(bound) if bound.maybe.is_some())
}

pub fn implies_sized(bound: &TypeParamBound) -> bool {
    last_segment(bound).is_some_and(|last| ["Sized", "Copy", "Clone", "Default"].iter().any(|name| last.ident == name))
}

/// Whether this is a trait other than std's.
pub fn is_own(bound: &TypeParamBound) -> bool {
    const OTHERS: [&str; 6] = ["Eq", "Debug", "Display", "Send", "Sync", "Unpin"];
    let is_known =
        |last: &syn::PathSegment| StdTrait::of(last).is_some() || OTHERS.iter().any(|other| last.ident == other);
    !implies_sized(bound)
        && !is_relaxed(bound)
        && !is_transient(bound)
        && last_segment(bound).is_some_and(|last| !is_known(last))
}

/// The right operand in `Add<Rhs>`.
pub fn operand(segment: &syn::PathSegment, has_operand: bool, self_type: &TokenStream) -> TokenStream {
    if let PathArguments::AngleBracketed(arguments) = &segment.arguments
        && let Some(GenericArgument::Type(ty)) = arguments.args.first()
    {
        return ty.to_token_stream();
    }
    if has_operand { self_type.clone() } else { quote!(()) }
}

pub fn last_segment(bound: &TypeParamBound) -> Option<&syn::PathSegment> {
    match bound {
        TypeParamBound::Trait(bound) => bound.path.segments.last(),
        _ => None,
    }
}

/// The last segment of the trait that `block` implements.
pub fn implemented(block: &syn::ItemImpl) -> Option<&syn::PathSegment> {
    block.trait_.as_ref()?.0.segments.last()
}

/// Whether a function has generics of its own, named or not.
pub fn has_own(signature: &syn::Signature) -> bool {
    signature.generics.lt_token.is_some() || mentions(signature.inputs.to_token_stream(), &|name| name == "impl")
}

/// Whether this is the bound of a closure or iterator.
pub fn is_transient(bound: &TypeParamBound) -> bool {
    is_function(bound)
        || last_segment(bound).is_some_and(|last| is_iterator_trait(&last.ident))
        || admits_closures(bound)
}

/// Whether this is `Fn(..)` or one of its kin.
pub fn is_function(bound: &TypeParamBound) -> bool {
    last_segment(bound).is_some_and(|last| matches!(last.arguments, PathArguments::Parenthesized(_)))
}

/// A raw name [marks](crate::declared::Declared::mark_namesakes) one that is not.
pub fn is_iterator_trait(name: &Ident) -> bool {
    let name = name.to_string();
    name.ends_with("Iterator") && name != "FromIterator" && !name.starts_with("r#")
}

/// Whether this is the bound that `#[shader(closures)]` adds.
fn admits_closures(bound: &TypeParamBound) -> bool {
    last_segment(bound).is_some_and(|last| last.ident == "MayBeClosure")
}

fn admits_slices(bound: &TypeParamBound) -> bool {
    last_segment(bound).is_some_and(|last| last.ident == "SizedUnlessSlice")
}

/// The parameters that stand for closures and iterators. The linker takes those from the arguments.
pub fn transient(generics: &Generics) -> Vec<Ident> {
    transient_bounds(generics).map(|(name, _)| name.clone()).collect()
}

/// Each of those, with the bounds that show it.
pub fn transient_bounds(generics: &Generics) -> impl Iterator<Item = (&Ident, &Bounds)> {
    bounds(generics).filter(|(_, bounds)| bounds.iter().any(is_transient))
}

/// Whether some parameter is an `FnOnce` with another bound, which may make it `Copy`.
pub fn may_be_copied_by_calls(generics: &Generics) -> bool {
    generics.type_params().any(|param| {
        let traits: Vec<_> = bounds_of(generics, &param.ident).into_iter().filter_map(last_segment).collect();
        traits.len() > 1 && traits.iter().any(|last| last.ident == "FnOnce")
    })
}

/// Each list of bounds on a type parameter.
pub fn bounds(generics: &Generics) -> impl Iterator<Item = (&Ident, &Bounds)> {
    let inline = generics.type_params().map(|param| (&param.ident, &param.bounds));
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let bounded = predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(predicate) => Some((type_ident(&predicate.bounded_ty)?, &predicate.bounds)),
        _ => None,
    });
    inline.chain(bounded)
}

/// All the bounds on the parameter `name`.
pub fn bounds_of<'g>(generics: &'g Generics, name: &Ident) -> Vec<&'g TypeParamBound> {
    bounds(generics).filter(|(bounded, _)| *bounded == name).flat_map(|(_, bounds)| bounds).collect()
}

/// `tokens` without the `T::` of each `T::Name`.
pub fn without_projections(tokens: TokenStream) -> TokenStream {
    replace(tokens, &|rest| match rest {
        [TokenTree::Ident(_), TokenTree::Punct(colon), TokenTree::Punct(_), TokenTree::Ident(_), ..]
            if colon.as_char() == ':' && colon.spacing() == Spacing::Joint =>
        {
            Some((TokenStream::new(), 3))
        }
        _ => None,
    })
}

/// The names of the type and const parameters, in order.
pub fn arguments(generics: &Generics) -> Vec<Ident> {
    let name = |param: &GenericParam| match param {
        GenericParam::Type(param) => Some(param.ident.clone()),
        GenericParam::Const(param) => Some(param.ident.clone()),
        GenericParam::Lifetime(_) => None,
    };
    generics.params.iter().filter_map(name).collect()
}

/// A type for each parameter that differs whenever the argument does. `of_type` gives it for a type parameter.
pub fn markers(generics: &Generics, of_type: impl Fn(&Ident) -> Option<TokenStream>) -> Vec<TokenStream> {
    let support = names::support(Span::call_site());
    let marker = |param: &GenericParam| match param {
        GenericParam::Type(param) => of_type(&param.ident),
        GenericParam::Const(param) => {
            let (ty, name) = (&param.ty, &param.ident);
            // An alias most likely stands for the type of a length.
            let marker = type_ident(ty)
                .filter(|name| names::is_built_in_type(name))
                .map_or_else(|| quote!(usize), ToTokens::to_token_stream);
            Some(quote!(#support::constant::#marker<#name>))
        }
        GenericParam::Lifetime(_) => None,
    };
    generics.params.iter().filter_map(marker).collect()
}

/// [`markers`] that are `'static`, for a `TypeId`.
pub fn identities(generics: &Generics) -> Vec<TokenStream> {
    let (transient, support) = (transient(generics), names::support(Span::call_site()));
    markers(generics, |name| (!transient.contains(name)).then(|| quote!(<#name as #support::Value>::ShaderId)))
}

/// Likewise, and for the items of iterators, which are all that tells two closures in one function apart.
pub fn identities_with_items(generics: &Generics) -> Vec<TokenStream> {
    let support = names::support(Span::call_site());
    let item = |name| quote!(<<#name as ::core::iter::IntoIterator>::Item as #support::Value>::ShaderId);
    identities(generics).into_iter().chain(with_open_items(generics).into_iter().map(item)).collect()
}

/// The bounds of each parameter and of each predicate.
pub fn all_bounds(generics: &mut Generics) -> impl Iterator<Item = &mut Bounds> {
    let inline = generics
        .params
        .iter_mut()
        .filter_map(|param| if let GenericParam::Type(param) = param { Some(&mut param.bounds) } else { None });
    let predicates = generics.where_clause.iter_mut().flat_map(|clause| &mut clause.predicates);
    inline.chain(predicates.filter_map(|predicate| {
        if let WherePredicate::Type(predicate) = predicate { Some(&mut predicate.bounds) } else { None }
    }))
}

/// The parameters and bounds of both, lifetimes first.
pub fn joined(outer: &Generics, inner: &Generics) -> Generics {
    let params = outer.params.iter().chain(&inner.params);
    let (lifetimes, others): (Vec<_>, Vec<_>) =
        params.cloned().partition(|param| matches!(param, GenericParam::Lifetime(_)));
    let mut joined = Generics { params: lifetimes.into_iter().chain(others).collect(), ..Generics::default() };
    let predicates = outer.where_clause.iter().chain(&inner.where_clause).flat_map(|clause| clause.predicates.clone());
    joined.make_where_clause().predicates.extend(predicates);
    joined
}

/// Gives each `impl Trait` the bounds that [`for_shader`] gives its named form.
pub fn bound_impls(signature: &mut syn::Signature) {
    struct BoundImpls;
    impl VisitMut for BoundImpls {
        fn visit_type_impl_trait_mut(&mut self, anonymous: &mut syn::TypeImplTrait) {
            visit_mut::visit_type_impl_trait_mut(self, anonymous);
            let (captures, bounds): (Bounds, Bounds) = std::mem::take(&mut anonymous.bounds)
                .into_iter()
                .partition(|bound| matches!(bound, TypeParamBound::PreciseCapture(_)));
            let named = for_shader(&parse_quote!(<__Anonymous: #bounds>));
            anonymous.bounds = named.type_params().flat_map(|param| param.bounds.clone()).collect();
            // That is `Value`, at which rustc reports a returned type that is none.
            if let Some(last) =
                anonymous.bounds.last_mut().filter(|it| last_segment(it).is_some_and(|it| it.ident == "Value"))
            {
                let span = Span::call_site().located_at(anonymous.impl_token.span);
                let support = names::support(span);
                *last = syn::parse_quote_spanned!(span=> #support::Value);
            }
            anonymous.bounds.extend(captures);
        }
    }
    BoundImpls.visit_signature_mut(signature);
}
