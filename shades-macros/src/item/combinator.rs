//! Impls such as `impl<A: Field> Field for Scaled<A>`, where closures have `Field` too.
//!
//! The impl cannot ask that `A` be a shader type, but its graphs must. So each impl of `Field` names a shader type that stands
//! in for its own, and the graphs are made for that. It is the type itself, unless that is or holds a closure.

use super::signature::Signature;
use super::{generics, outlives};
use crate::declared::Declared;
use crate::names;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Generics, ItemImpl, TypeParamBound};

pub struct Combinator {
    /// The parameters that may be closures, each with its bound.
    combined: Vec<(Ident, TypeParamBound)>,
    /// With a shader's bounds.
    generics: Generics,
    implemented: TokenStream,
    self_type: TokenStream,
    /// The function of a trait whose result names what stands in.
    stand_in: Ident,
}

impl Combinator {
    pub fn of(block: &ItemImpl, stand_in: &Ident, declared: &Declared) -> Option<Self> {
        let combined = Some(declared.combined(block)).filter(|combined| !combined.is_empty())?;
        let (mut generics, mut self_type) = (generics::for_shader(&block.generics), [(*block.self_ty).clone()]);
        if outlives::elides(&block.self_ty) {
            generics.params.insert(0, outlives::name_elided(&mut self_type));
        }
        Some(Self {
            combined,
            generics,
            implemented: block.trait_.as_ref()?.0.to_token_stream(),
            self_type: self_type[0].to_token_stream(),
            stand_in: stand_in.clone(),
        })
    }

    /// The body of the function that names what stands in for `Self`.
    pub fn stand_in(&self) -> TokenStream {
        let (support, self_type) = (names::support(self.stand_in.span()), &self.self_type);
        self.with_stand_ins(&self.generics, &quote!(#support::Slot<#self_type>), &quote!(#support::slot()))
    }

    /// The body of the function that gives the `graph` of a method.
    pub fn graph(&self, signature: &Signature, graph: &TokenStream) -> TokenStream {
        let Self { implemented, self_type, .. } = self;
        let (support, own) = (names::support(self.stand_in.span()), outlives::self_contained(&signature.generics));
        let output = quote!(&'static #support::Function);
        let ((params, arguments, bounds), (own_params, _, own_bounds)) =
            (self.generics.split_for_impl(), own.split_for_impl());
        let (header, own_arguments) =
            (quote!(fn __graph #own_params () -> #output #own_bounds), generics::arguments(&own));
        let call = quote!(<#self_type as __Graph #arguments>::__graph::<#(#own_arguments),*>());
        let body = self.with_stand_ins(&generics::joined(&self.generics, &own), &output, &call);
        // As a subtrait it gives `Self::Name` its meaning.
        quote! {
            trait __Graph #params: #implemented #bounds { #header; }
            impl #params __Graph #arguments for #self_type #bounds { #[inline] #header { #graph } }
            #body
        }
    }

    /// Statements that give `value`, for which each combined parameter is what stands in for it.
    fn with_stand_ins(&self, generics: &Generics, output: &TokenStream, value: &TokenStream) -> TokenStream {
        let (support, stand_in) = (names::support(self.stand_in.span()), &self.stand_in);
        let (names, bounds): (Vec<_>, Vec<_>) = self.combined.iter().map(|(name, bound)| (name, bound)).unzip();
        let arguments = generics::arguments(generics);
        let arguments = arguments.iter().map(|name| if names.contains(&name) { quote!(_) } else { quote!(#name) });
        let (params, _, predicates) = generics.split_for_impl();
        let self_type = &self.self_type;
        let predicates = super::method::outside(quote!(#predicates), self_type);
        // The last parameter brings the bounds that the type implies.
        quote! {
            fn __with_stand_ins #params (#(_: #support::Slot<#names>,)* _: #support::Slot<#self_type>) -> #output #predicates { #value }
            __with_stand_ins::<#(#arguments),*>(#(<#names as #bounds>::#stand_in(),)* #support::slot())
        }
    }
}
