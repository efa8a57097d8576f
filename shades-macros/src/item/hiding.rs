//! Refuses a plain inherent method that hides the method of a shader trait.
//!
//! Rust would call the inherent one, while the graph, finding no sibling beside it, would use the
//! trait's. A method call does not reveal its callee, so each impl of the trait checks its own type.
//! To cover default methods it needs all the trait's names. A macro that is named like the trait,
//! and so is imported with it, hands those over.

use super::generics;
use super::signature::Signature;
use crate::names;
use crate::tokens::{bare_type, conditions};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use syn::visit_mut::VisitMut;
use syn::{
    ItemImpl, ItemTrait, Lifetime, Path, PathArguments, TraitItem, Type, TypeReference, Visibility, parse_quote,
};

/// The macro that lists a trait's methods: all of them, and then those that a bare path can name.
pub fn list_methods(definition: &ItemTrait) -> Vec<TokenStream> {
    let (mut all, mut plain) = (TokenStream::new(), TokenStream::new());
    let mut seen = HashSet::new();
    for item in &definition.items {
        let TraitItem::Fn(method) = item else { continue };
        let (name, marker) = (&method.sig.ident, names::inherent_marker(&method.sig.ident));
        // Under `#[cfg]` a trait may declare a name twice.
        if seen.insert(name) {
            all.extend(quote!(#name #marker));
        }
        let generics = generics::joined(&definition.generics, &Signature::new(&method.sig).generics);
        if generics::arguments(&generics).is_empty() && conditions(&method.attrs).is_empty() {
            plain.extend(quote!(#name #marker));
        }
    }
    let (name, visibility, hidden) = (&definition.ident, &definition.vis, names::hidden());
    // Exported macros share the crate's root, where only its place tells this trait from a namesake.
    let mut place = DefaultHasher::new();
    format!("{:?} {:?}", Span::mixed_site().unwrap(), name.span().unwrap()).hash(&mut place);
    let unique = format_ident!("__methods_of_{name}_{:x}", place.finish());
    let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    vec![
        quote!(#hidden #export macro_rules! #unique { ($check:ident) => { $check! { [#all] [#plain] } } }),
        quote!(#hidden #visibility use #unique as #name;),
    ]
}

/// The check for an impl of the trait at `path`, unless its type can have no inherent methods of the user's.
pub fn check(block: &ItemImpl, path: &Path) -> Option<TokenStream> {
    let Type::Path(owner) = bare_type(&block.self_ty) else { return None };
    let (first, name) = (&owner.path.segments.first()?.ident, &owner.path.segments.last()?.ident);
    let parameters = generics::arguments(&block.generics);
    if owner.qself.is_some() || parameters.contains(first) || name == "Option" || names::is_built_in_type(name) {
        return None;
    }
    let span = name.span();
    let check = if parameters.is_empty() { without_traits(block, span) } else { in_place(block, path, span) };
    let (quiet, support, mut import) = (names::quiet(), names::support(span), path.clone());
    import.segments.last_mut()?.arguments = PathArguments::None;
    // A plain trait has no such macro. The outer import stands in, and the impl has an error already.
    Some(quote_spanned! {span=>
        #quiet
        const _: () = {
            macro_rules! __check { ([$($name:ident $marker:ident)*] [$($plain:ident $plain_marker:ident)*]) => { #check } }
            use #support::no_methods as __methods;
            { use #import as __methods; { __methods!(__check); } }
        };
    })
}

/// Looks the names up from a module, where none of the user's traits is in scope to make them ambiguous.
///
/// An inherent function or marker has no size, and takes precedence over a constant of `Absent`.
fn without_traits(block: &ItemImpl, span: Span) -> TokenStream {
    let (mut owner, support) = (block.self_ty.clone(), names::support(span));
    LiveForever.visit_type_mut(&mut owner);
    quote_spanned! {span=>
        #[no_implicit_prelude]
        mod __probe {
            use ::core::mem::size_of_val;
            pub(super) trait Probed<const SUSPECT: bool> { type Type: ?::core::marker::Sized; const IS_OWN: bool = false; }
            pub(super) struct Owner;
            impl Probed<false> for Owner { type Type = Self; }
            type Type<const SUSPECT: bool> = <Owner as Probed<SUSPECT>>::Type;
            trait Absent { $(const $name: u8 = 0; const $marker: u8 = 0;)* }
            impl<T: ?::core::marker::Sized> Absent for T {}
            $(const _: () = {
                const SUSPECT: bool = <Owner as Probed<true>>::IS_OWN && size_of_val(&<Type<true>>::$marker) != 0;
                ::core::assert!(
                    size_of_val(&<Type<SUSPECT>>::$name) != 0,
                    ::core::concat!(
                        "this type's own `", ::core::stringify!($name),
                        "` hides the trait's, but shaders cannot see it; put `#[shader]` on its `impl`, or rename it",
                    ),
                );
            };)*
        }
        impl __probe::Probed<true> for __probe::Owner {
            type Type = #owner;
            const IS_OWN: bool = { use #support::Unseen as _; <#support::Seen<#support::Own, #owner, ()>>::IS_OWN };
        }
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

/// A module cannot name the bounds of a generic impl, so this compares the function that a path finds with the trait's.
fn in_place(block: &ItemImpl, path: &Path, span: Span) -> TokenStream {
    let (owner, support, (params, _, bounds)) = (&block.self_ty, names::support(span), block.generics.split_for_impl());
    let markers = generics::markers(&block.generics, |name| Some(quote!(#support::Slot<#name>)));
    quote_spanned! {span=>
        trait __Absent { $(const $plain_marker: u8 = 0;)* }
        impl<T: ?::core::marker::Sized> __Absent for T {}
        trait __Probe<Parameters> { fn __probe(); }
        impl #params __Probe<(#(#markers,)*)> for #owner #bounds {
            fn __probe() {
                $(#support::NotHidden::check(<Self>::$plain, <Self as #path>::$plain, <Self>::$plain_marker);)*
            }
        }
    }
}
