//! How a struct or enum goes into a buffer's bytes and comes back, and its `#[offset(..)]`s.

use super::{Errors, generics};
use crate::body::optional;
use crate::names;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Generics, Member, Type};

/// The code for the fields of a struct or of one variant.
#[derive(Default)]
pub struct Parts {
    bindings: TokenStream,
    /// Statements that send what [`Self::pattern`] binds to `__to`.
    pub writes: TokenStream,
    reads: TokenStream,
    /// Whether a field was refused, and is missing here.
    pub is_incomplete: bool,
}

impl Parts {
    /// `position` counts the fields of all variants.
    pub fn add(&mut self, member: &Member, ty: &Type, position: usize) {
        let (support, binding) = (names::support(ty.span()), format_ident!("__field{position}"));
        let write = quote_spanned!(ty.span()=> <#ty as #support::Value>::write_as_field);
        self.bindings.extend(quote!(#member: #binding,));
        self.writes.extend(quote!(#write::<Self, #position>(#binding, __to);));
        self.reads.extend(quote!(#member: __from.field::<Self, #position, _>(),));
    }

    pub fn pattern(&self) -> TokenStream {
        let bindings = &self.bindings;
        quote!({ #bindings .. })
    }

    /// The struct or variant at `path`, with its fields from `__from`.
    pub fn read(&self, path: &TokenStream) -> TokenStream {
        let reads = &self.reads;
        quote!(#path { #reads })
    }
}

/// The impl of `FromBytes`, unless the type plainly borrows or has no size.
pub fn read_back(name: &Ident, generics: &Generics, fields: &[Type], read: &TokenStream) -> Option<TokenStream> {
    if generics.lifetimes().next().is_some() || matches!(fields.last(), Some(Type::Slice(_))) {
        return None;
    }
    let (quiet, support) = (names::quiet(), names::support(name.span()));
    let generics = generics::for_shader(generics);
    let (params, arguments, bounds) = generics.split_for_impl();
    let bounds = bounds.into_iter().flat_map(|clause| &clause.predicates);
    // `for<'_>` defers the check to where the impl is used, so a field that cannot be read is no error here.
    let mut seen = std::collections::BTreeSet::new();
    let fields = fields.iter().filter(|ty| !is_scalar(ty) && seen.insert(quote!(#ty).to_string()));
    Some(quote! {
        #quiet
        impl #params #support::FromBytes for #name #arguments
        where #(#bounds,)* for<'any_> Self: ::core::marker::Sized, #(for<'any_> #fields: #support::FromBytes,)*
        {
            #[inline]
            fn read<const __STD140: ::core::primitive::bool>(__from: #support::BytesIn<'_, __STD140>) -> Self {
                #read
            }
        }
    })
}

fn is_scalar(ty: &Type) -> bool {
    crate::tokens::type_ident(ty).is_some_and(|name| names::SCALARS.iter().any(|scalar| name == scalar))
}

/// An `Option<u32>` for each of a struct's `count` fields, unless none fixes its offset.
pub fn offsets(fixed: &[(usize, Attribute)], count: usize, errors: &mut Errors) -> Vec<TokenStream> {
    let mut all = vec![None; if fixed.is_empty() { 0 } else { count }];
    for (position, attribute) in fixed {
        all[*position] = errors.check(attribute.parse_args::<Expr>());
    }
    all.into_iter().map(optional).collect()
}

/// The description `ty`, after a check of each offset. If one fails then so does each use, with no further error.
pub fn checked(ty: TokenStream, fixed: &[(usize, Attribute)]) -> TokenStream {
    if fixed.is_empty() {
        return ty;
    }
    let checks = fixed.iter().map(|(position, attribute)| {
        let (span, ty) = (attribute.meta.span(), Ident::new("__ty", proc_macro2::Span::call_site()));
        let support = names::support(span);
        quote_spanned!(span=> #support::check_offset(#ty, #position);)
    });
    quote!({ let __ty = const { #ty }; #(#checks)* __ty })
}

/// Has rustc run those checks even if nothing uses the struct. A generic one waits for its arguments.
pub fn evaluated(name: &Ident, generics: &Generics) -> Option<TokenStream> {
    let (quiet, support) = (names::quiet(), names::support(name.span()));
    generics
        .params
        .is_empty()
        .then(|| quote!(#quiet const _: &#support::Type = <#name as #support::Describe>::SHADER_TYPE;))
}
