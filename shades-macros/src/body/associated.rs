//! Reaches the sibling of a function whose path leads through a type or trait.

use super::call::{turbofish, with_last};
use super::path::{last_ident, prefix};
use super::{Lowering, fallback, spelling};
use crate::seen::Seen;
use crate::std_traits::{self, Family, StdTrait};
use crate::tokens::{bare_type, mentions, type_ident};

use crate::{by_name, names};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{ExprPath, PathArguments, Type};

/// What such a path leads through, as far as its spelling and the items around it tell.
pub enum Owner {
    /// The trait of std that has the function.
    StdTrait,
    IteratorTrait,
    /// A trait of std or glam, unless the user has a shader trait of that name.
    Namesake,
    /// A number, slice or type of glam, whose sibling is the library's.
    Library,
    /// The same, but the sibling is that of a trait which many types have.
    BuiltIn,
    /// With the slot to tie to it, if it may be generic.
    Other(Option<Ident>),
    /// The same, where rustc may have to infer its arguments.
    Inferred(Option<Ident>),
}

impl Lowering<'_> {
    /// Also declares what the lookup of the sibling needs.
    pub(super) fn owner_of(&mut self, path: &ExprPath) -> Owner {
        let name = last_ident(path);
        let std_trait = std_trait_of(name);
        // Where std's trait is not in scope, a type that has it can have a `sum` from one of the user's.
        let is_total = [("sum", "Sum"), ("product", "Product")].into_iter().any(|(function, owner)| {
            name == function
                && (self.function == function
                    || self.bounds.iter().any(|bound| bound == owner)
                    || self.declared.may_import(&Ident::new(owner, name.span())))
        });
        self.fallbacks.std_functions.extend((std_trait.is_some() || is_total).then(|| name.clone()));
        let bracketed = path.qself.as_ref().filter(|own| own.position == 0).map(|own| bare_type(&own.ty));
        let has_turbofish = turbofish(path).is_some();
        if has_turbofish {
            self.fallbacks.add_turbofish(name);
        }
        let owner = match bracketed.map_or_else(|| prefix(path), type_ident) {
            _ if matches!(bracketed, Some(Type::Slice(_))) => Owner::Library,
            _ if matches!(bracketed, Some(Type::Infer(_))) && std_trait.is_some() => Owner::StdTrait,
            Some(owner) if StdTrait::named(owner).is_some_and(|known| known.family == Family::Total) => Owner::StdTrait,
            Some(owner) if NAMESAKES.iter().any(|known| owner == known) && !self.declared.has_type(owner) => {
                Owner::Namesake
            }
            Some(owner) if std_trait.is_some_and(|std_trait| owner == std_trait) => Owner::StdTrait,
            Some(owner) if std_traits::is_for_iterators(owner) => Owner::IteratorTrait,
            // A reference to the wrapper through which the library's siblings are found has a `clone` too.
            Some(owner)
                if path.qself.is_some() == bracketed.is_some()
                    && (self.declared.is_built_in_type(owner) || self.declared.seems_built_in(&path.path)) =>
            {
                if is_conversion(name) || name == "clone" {
                    Owner::BuiltIn
                } else {
                    Owner::Library
                }
            }
            // Through a trait, nothing else tells what carries the turbofish which type it is for.
            _ if has_turbofish => Owner::Other(Some(self.witness.made_slot(name.span()))),
            owner => Owner::Other(owner.filter(|_| path.qself.is_none()).and_then(|owner| self.made(owner))),
        };
        match owner {
            Owner::Other(slot) if self.may_infer_owner(path) => {
                self.fallbacks.add_partial(name);
                Owner::Inferred(slot)
            }
            owner => {
                self.fallbacks.add_function(name, self.bounds);
                owner
            }
        }
    }

    /// `path` without the function's generic arguments if it is the library's, which goes by the call's types.
    pub(super) fn for_sibling(&self, path: &ExprPath) -> ExprPath {
        const OWNERS: &str = "Option Result Range RangeFrom RangeInclusive RangeTo RangeToInclusive bool";
        let is_std = |owner: &Ident| {
            OWNERS.split(' ').any(|name| owner == name) && !self.declared.seems([owner], |it| it.lacks_lifetimes)
        };
        let (name, mut plain) = (last_ident(path), path.clone());
        // An inherent function comes before a trait's, but an array has few.
        let is_lent = match path.qself.as_ref().map(|own| (own.position, bare_type(&own.ty))) {
            None => prefix(path).is_some_and(is_std),
            Some((0, Type::Path(ty))) => ty.path.segments.last().is_some_and(|last| is_std(&last.ident)),
            Some((0, Type::Array(_))) => name == "map",
            Some((position, ty)) => position == 0 && matches!(ty, Type::Slice(_)),
        };
        if turbofish(path).is_some_and(|given| is_lent && !spelling::has_constant(given))
            && spelling::is_generic_in_std(name)
        {
            plain.path.segments.last_mut().expect("a path has a segment").arguments = PathArguments::None;
        }
        plain
    }

    /// Whether the path leads through a type that may be generic, and whose arguments are not all written out.
    fn may_infer_owner(&self, path: &ExprPath) -> bool {
        let segments: Vec<_> = match path.qself.as_ref().map(|own| (own.position, bare_type(&own.ty))) {
            None => path.path.segments.iter().rev().skip(1).collect(),
            Some((0, Type::Path(ty))) if ty.qself.is_none() && path.path.segments.len() == 1 => {
                ty.path.segments.iter().rev().collect()
            }
            Some(_) => return false,
        };
        let [owner, modules @ ..] = &segments[..] else { return false };
        let is_complete = match &owner.arguments {
            PathArguments::None => {
                owner.ident == "Self"
                    || self.declared.lacks_generics(&owner.ident)
                    || self.declared.is_own_trait(&owner.ident)
                    || self.declared.sight.of_type_name(&owner.ident) != Seen::Nothing
                    // A parameter is named by a letter.
                    || owner.ident.to_string().len() == 1
            }
            arguments => !mentions(arguments.to_token_stream(), &|name| name == "_"),
        };
        let is_alias = self.declared.seems(segments.iter().rev().map(|it| &it.ident), |it| it.is_alias);
        !is_complete && !is_alias && !modules.iter().any(|module| self.declared.is_type(&module.ident))
    }
}

const NAMESAKES: [&str; 5] = ["Extend", "FloatExt", "Vec2Swizzles", "Vec3Swizzles", "Vec4Swizzles"];

impl Owner {
    pub fn may_be_users(&self) -> bool {
        matches!(self, Self::Library | Self::Other(_) | Self::Inferred(_))
    }

    /// `item` is a reference to the function at `path`.
    pub fn call_sibling(&self, path: &ExprPath, item: &Ident) -> TokenStream {
        let name = last_ident(path);
        let (sibling, span, owner) = (names::path_sibling(name), name.span(), prefix(path));
        let slot = if let Self::Other(Some(slot)) = self { quote!(#slot) } else { quote!(__slot()) };
        // The library goes by the call's types.
        let explicit = turbofish(path).filter(|_| !matches!(self, Self::StdTrait | Self::IteratorTrait)).map_or(
            quote!(__slot()),
            |given| {
                let carrier = with_last(path, names::explicit_sibling(name));
                quote!(#carrier #given(#slot))
            },
        );
        let (beside, arguments) = (with_last(path, sibling.clone()), quote_spanned!(span=> &*#item, #explicit));
        match self {
            Self::StdTrait => quote_spanned!(span=> __by_name::#name::Path::#sibling(__any(), #arguments)),
            Self::IteratorTrait => quote_spanned!(span=> __iterator_traits::#owner::#sibling(__any(), #arguments)),
            Self::Namesake => {
                let lent = match owner.filter(|owner| *owner != "Extend") {
                    None => Self::StdTrait.call_sibling(path, item),
                    // The sibling is the same for every type that has the trait.
                    Some(owner) => {
                        let ty = format_ident!("{}", if owner == "FloatExt" { "f32" } else { "Vec4" }, span = span);
                        quote_spanned!(span=> {
                            __same(&*#item, &__glam::#owner::#name);
                            __seen::#ty::__in_shader().#sibling(#arguments)
                        })
                    }
                };
                unless_shader_trait(path, lent, Self::Other(None).call_sibling(path, item))
            }
            // `f32::sqrt` comes before a `sqrt` of the user's traits. The library's sibling does so only as a method.
            Self::Library => {
                let is_open =
                    |own: &syn::QSelf| matches!(&*own.ty, Type::Slice(slice) if matches!(*slice.elem, Type::Infer(_)));
                let owner = match path.qself.as_ref().is_some_and(is_open) {
                    true => quote_spanned!(span=> <[()]>::__in_shader),
                    false => with_last(path, Ident::new("__in_shader", span)),
                };
                // If there is no such function, rustc does not look for its sibling either.
                quote_spanned!(span=> (#owner(), &*#item).0.#sibling(#arguments))
            }
            // Nothing can hide it, and in the fact the function's type would repeat an error in its bounds.
            Self::BuiltIn => quote_spanned!(span=> #beside(__any(), #arguments).__callee()),
            Self::Other(Some(slot)) => quote_spanned!(span=> #beside(__open(#slot), #arguments)),
            Self::Other(None) => quote_spanned!(span=> #beside(__any(), #arguments)),
            Self::Inferred(slot) => {
                let stand_in = fallback::for_inferred_owner(&sibling);
                let link = Self::Other(slot.clone()).call_sibling(path, item);
                quote_spanned!(span=> { #stand_in #link })
            }
        }
    }
}

/// `own` if the trait in `path` has the macro that every shader trait has, and otherwise `lent`.
fn unless_shader_trait(path: &ExprPath, lent: TokenStream, own: TokenStream) -> TokenStream {
    let (span, mut owner) = (last_ident(path).span(), path.path.clone());
    let segments = path.path.segments.iter().take(path.path.segments.len() - 1);
    owner.segments = segments.map(|segment| syn::PathSegment::from(segment.ident.clone())).collect();
    quote_spanned! {span=> {
        use __lent_methods as __methods;
        {
            use #owner as __methods;
            macro_rules! __link { (@lent) => { #lent }; ($($method:ident)*) => { #own }; }
            { __methods!(__link) }
        }
    }}
}

/// Every type has these, and so would the wrapper through which the library's siblings are found.
pub fn is_conversion(function: &Ident) -> bool {
    by_name::owner(function).is_some_and(|known| known.family == Family::Convert)
}

/// The name of the trait of std that has a function of this name.
fn std_trait_of(function: &Ident) -> Option<&'static str> {
    if function == "default" { Some("Default") } else { by_name::owner(function).map(|known| known.name) }
}
