//! Refuses a plain inherent method that hides the method of a trait that shaders can see.
//!
//! Rust would call the inherent one, while the graph, finding no sibling beside it, would use the
//! trait's. A method call does not reveal its callee, so each impl of the trait checks its own type.
//! To cover default methods it needs all the trait's names. A macro that is named like the trait,
//! and so is imported with it, hands those over.

use super::{generics, outlives};
use crate::tokens::{bare_type, mentions, type_ident};
use crate::visit_mut::VisitMut;
use crate::{editor, names};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use std::hash::{DefaultHasher, Hash, Hasher};
use syn::{
    GenericArgument, Generics, ItemImpl, ItemTrait, Lifetime, Path, PathArguments, TraitItem, Type, TypePath,
    TypeReference, Visibility, WherePredicate, parse_quote,
};

/// Where a check gets its names.
pub enum Methods<'a> {
    /// From the macro of the `#[shader]` trait at this path, which an import starts with these tokens.
    Of(&'a Path, Option<TokenStream>),
    Listed(&'a [&'a str]),
}

fn with_marker(name: &Ident) -> TokenStream {
    let marker = names::inherent_marker(name);
    quote!(#name #marker)
}

/// Whether a derive or a blanket impl of std can give a type this method. Those would make the check of a generic type ambiguous.
fn is_common(name: &str) -> bool {
    "eq ne partial_cmp lt le gt ge cmp max min clamp clone clone_from into try_into to_owned to_string"
        .split(' ')
        .any(|known| known == name)
}

/// The macro that lists a trait's methods. A call by path needs no check here: it shows the linker its callee.
///
/// The functions that stand for `constants` do, since Rust calls none.
pub fn list_methods(definition: &ItemTrait, constants: &[TraitItem]) -> Vec<TokenStream> {
    let has_receiver = |item: &&TraitItem| matches!(item, TraitItem::Fn(method) if method.sig.receiver().is_some());
    let methods = (definition.items.iter().filter(has_receiver).chain(constants))
        .filter_map(|item| if let TraitItem::Fn(method) = item { Some(&method.sig.ident) } else { None });
    let (all, rare) =
        (methods.clone().map(with_marker), methods.filter(|name| !is_common(&name.to_string())).map(with_marker));
    let (name, visibility, hidden) = (&definition.ident, &definition.vis, names::hidden());
    // Exported macros share the crate's root, where only its place tells this trait from a namesake.
    let mut place = DefaultHasher::new();
    format!("{:?} {:?}", Span::mixed_site().unwrap(), name.span().unwrap()).hash(&mut place);
    let unique = format_ident!("__methods_of_{}_{:x}", name, place.finish());
    let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    vec![
        quote!(#hidden #export macro_rules! #unique {
        ($check:ident) => { $check! { #(#all)* } };
        ($check:ident rare) => { $check! { #(#rare)* } };
        }),
        quote!(#hidden #visibility use #unique as #name;),
    ]
}

/// The check for an impl for `self_type`, unless that can have no inherent methods of the user's.
pub fn check(generics: &Generics, self_type: &Type, methods: Methods) -> Option<TokenStream> {
    let owner = match bare_type(self_type) {
        Type::Reference(reference) => return check(generics, &reference.elem, methods),
        Type::Path(owner) => owner,
        _ => return None,
    };
    let (first, name) = (&owner.path.segments.first()?.ident, &owner.path.segments.last()?.ident);
    let parameters = generics::arguments(generics);
    if owner.qself.is_some() || parameters.contains(first) || name == "Option" || names::is_built_in_type(name) {
        return None;
    }
    let span = name.span();
    let is_generic = mentions(owner.to_token_stream(), &|name| parameters.contains(name));
    let quiet = names::quiet();
    if !can_be_checked(generics, owner) {
        return None;
    }
    // `shades-core` has a ready-made `Absent` for these.
    let is_declared = |name: &&str| crate::std_traits::ALL.iter().any(|known| known.methods.contains(name));
    let check = match methods {
        Methods::Listed(names) if !is_generic && names.iter().all(is_declared) => {
            let methods = names.iter().map(|name| with_marker(&Ident::new(name, span)));
            without_traits(self_type, quote!(std #(#methods)*), span)
        }
        _ => {
            let check = if is_generic {
                without_shader_impls(generics, owner, span)
            } else {
                without_traits(self_type, quote_spanned!(span=> own $($name $marker)*), span)
            };
            let run = run_check(methods, is_generic, span)?;
            quote_spanned!(span=> macro_rules! __check { ($($name:ident $marker:ident)*) => { #check } } #run)
        }
    };
    Some(quote_spanned!(span=> #quiet const _: () = { #check };))
}

pub fn can_be_checked(generics: &Generics, owner: &TypePath) -> bool {
    let (parameters, name) =
        (generics::arguments(generics), &owner.path.segments.last().expect("a path has a segment").ident);
    // `Outer<Inner<T>>` may be well-formed only through an impl that the check denies.
    let is_nested = |argument: &mut GenericArgument| matches!(argument, GenericArgument::Type(ty @ Type::Path(_)) if type_ident(ty).is_none() && mentions(quote!(#ty), &|name| parameters.contains(name)));
    // Nor can it deny a bound on the type itself.
    let mut predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let is_bounded = predicates.any(|predicate| {
        let WherePredicate::Type(syn::PredicateType { bounded_ty, bounds, .. }) = predicate else { return false };
        mentions(bounded_ty.to_token_stream(), &|it| it == name)
            || (type_ident(bounded_ty).is_some_and(|it| it == "Self") && bounds.iter().any(generics::is_own))
    });
    !is_bounded && !arguments(&mut owner.clone()).any(is_nested)
}

/// Calls the macro `__check` with the name and marker of each method.
fn run_check(methods: Methods, is_generic: bool, span: Span) -> Option<TokenStream> {
    let (support, rare) = (names::support(span), is_generic.then(|| quote!(rare)));
    Some(match methods {
        Methods::Of(path, root) => {
            let mut import = path.clone();
            import.segments.last_mut()?.arguments = PathArguments::None;
            // A plain trait has no such macro. The outer import stands in, and the impl has an error already.
            quote_spanned!(span=> use #support::no_methods as __methods; { use #root #import as __methods; { __methods!(__check #rare); } })
        }
        Methods::Listed(names) => {
            let methods = names
                .iter()
                .filter(|name| !(is_generic && is_common(name)))
                .map(|name| with_marker(&Ident::new(name, span)));
            quote_spanned!(span=> __check!(#(#methods)*);)
        }
    })
}

fn without_traits(owner: &Type, methods: TokenStream, span: Span) -> TokenStream {
    let (mut owner, support) = (owner.clone(), names::support(span));
    LiveForever.visit_type_mut(&mut owner);
    quote_spanned! {span=>
        #support::probe_module! { #methods }
        impl #support::Probed for __probe::Owner { type Type = #owner; }
    }
}

/// Makes every lifetime `'static`.
struct LiveForever;

impl VisitMut for LiveForever {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        *lifetime = parse_quote!('static);
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference.lifetime = Some(parse_quote!('static));
        self.visit_type_mut(&mut reference.elem);
    }
}

/// A module cannot name the bounds of a generic impl. So this looks the names up in place, under
/// bounds that deny what [`make_deniable`] asks: whatever it finds, apart from `__Absent`, is plain.
fn without_shader_impls(generics: &Generics, owner: &TypePath, span: Span) -> TokenStream {
    let (support, parameters) = (names::support(span), generics::arguments(generics));
    let markers = generics::markers(generics, |name| Some(quote!(#support::Slot<#name>)));
    let mut generics = outlives::self_contained(generics);
    // rustc prefers a bound to an impl only if the bound has a parameter.
    generics.params.insert(0, parse_quote!('__any));
    let denied = [quote!(Self), quote!(&'__any ())];
    let deny = |key| -> WherePredicate { parse_quote!(#key: #support::Shader<Visible = u8>) };
    generics.make_where_clause().predicates.extend(denied.map(deny));
    let (params, _, bounds) = generics.split_for_impl();
    // With its arguments open, the type also has the methods of `impl Wrapper<f32>`.
    let mut open = owner.clone();
    for argument in
        arguments(&mut open).filter(|argument| mentions(quote!(#argument), &|name| parameters.contains(name)))
    {
        *argument = parse_quote!(_);
    }
    // Elsewhere no type has `__Absent`, or rustc would suggest importing it.
    quote_spanned! {span=>
        #[doc(hidden)] trait __Absent { $(const $name: #support::Slot<Self> = #support::slot();)* }
        impl<'__any, T: ?::core::marker::Sized> __Absent for T where &'__any (): #support::Shader<Visible = u8> {}
        trait __Probe<Parameters> { fn __probe(); }
        impl #params __Probe<(&'__any (), #(#markers,)*)> for #owner #bounds {
            fn __probe() { $(#support::not_hidden::<Self, _>(<#open>::$name);)* }
        }
    }
}

fn arguments(ty: &mut TypePath) -> impl Iterator<Item = &mut GenericArgument> {
    let lists = ty.path.segments.iter_mut().filter_map(|segment| match &mut segment.arguments {
        PathArguments::AngleBracketed(list) => Some(&mut list.args),
        _ => None,
    });
    lists.flatten().filter(|argument| !matches!(argument, GenericArgument::Lifetime(_)))
}

/// Gives an impl that may apply to a generic type a bound that always holds, except in [`without_shader_impls`].
pub fn make_deniable(block: &mut ItemImpl) {
    let (Type::Path(mut owner), false) = (bare_type(&block.self_ty).clone(), editor::is_host()) else { return };
    let is_blanket = type_ident(&block.self_ty).is_some_and(|name| generics::arguments(&block.generics).contains(name));
    if is_blanket || arguments(&mut owner).next().is_some() {
        // The check's own bounds may need a blanket impl for another type. A bound on `Wrapper<T>`
        // would make rustc infer that for every `Wrapper<_>` in the user's methods.
        let (key, support) =
            (if is_blanket { quote!(Self) } else { quote!(&'static ()) }, names::support(Span::call_site()));
        block.generics.make_where_clause().predicates.push(parse_quote!(#key: #support::Shader<Visible = ()>));
    }
}
