//! Entry points: where their arguments come from, and their `stage()` function.

mod binding;
mod param;
mod stage;

use super::Errors;
use super::signature::Signature;
use crate::tokens::line;
use crate::{body, names};
use param::{Param, param};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use stage::Stage;
use syn::spanned::Spanned;
use syn::{FnArg, ItemFn, ReturnType, Type};

/// Takes the attributes off the parameters and, for an entry point, returns the `impl` with `stage()`.
pub fn expand(arguments: TokenStream, function: &mut ItemFn, errors: &mut Errors) -> Option<TokenStream> {
    let mut param_errors = Errors::default();
    let typed = function.sig.inputs.iter_mut().filter_map(|input| match input {
        FnArg::Typed(typed) if !arguments.is_empty() || !typed.attrs.is_empty() => Some(typed),
        _ => None,
    });
    let params: Vec<_> = typed.map(|typed| param(typed, &mut param_errors)).collect();
    if arguments.is_empty() {
        let attribute = params.into_iter().find_map(|param| param.attribute)?;
        let message =
            "only an entry point's parameters take this; write `#[shader(vertex)]`, `(fragment)` or `(compute(..))`";
        errors.push(syn::Error::new_spanned(attribute, message));
        return None;
    }
    let stage = match syn::parse2::<Stage>(arguments) {
        Ok(stage) => stage,
        // As a return type the error fits wherever `stage()` is used.
        Err(error) => return Some(stage_function(function, &error.into_compile_error(), &quote!(loop {}))),
    };
    if let Some(generic) = function.sig.generics.params.first() {
        param_errors.push(syn::Error::new_spanned(
            generic,
            "an entry point cannot be generic; call a generic function from it",
        ));
    }
    let varyings: Vec<_> = params.iter().filter(|param| param.is_varying).map(|param| &param.ty).collect();
    if let (Stage::Fragment, [_, second, ..]) = (&stage, varyings.as_slice()) {
        let message = "a fragment stage takes its varyings as one value: the struct that the vertex stage returns";
        param_errors.push(syn::Error::new_spanned(second, message));
    }
    // The graph reports the same, and rustc prints it once.
    param_errors.check(Signature::new(&function.sig).check_types());
    let valid = param_errors.0.is_empty();
    errors.0.append(&mut param_errors.0);
    Some(describe(function, &stage, &params, varyings.first().copied(), valid))
}

fn describe(function: &ItemFn, stage: &Stage, params: &[Param], varyings: Option<&Type>, valid: bool) -> TokenStream {
    let name = &function.sig.ident;
    let support = names::support(name.span());
    let (output, output_span) = match &function.sig.output {
        ReturnType::Default => (quote!(()), name.span()),
        ReturnType::Type(_, ty) => (ty.to_token_stream(), ty.span()),
    };
    let (mut size, mut size_check) = (quote!([1; 3]), None);
    let (kind, result) = match stage {
        Stage::Vertex => (quote!(Vertex), quote!(shades_core::VertexStage<#output>)),
        // A stage that reads no varyings fits any vertex stage.
        Stage::Fragment => match varyings {
            Some(ty) => (quote!(Fragment), quote!(shades_core::FragmentStage<#ty>)),
            None => (quote!(Fragment), quote!(shades_core::FragmentStage<shades_core::NoVaryings>)),
        },
        Stage::Compute(keyword, sizes) => {
            let ones = (sizes.len()..3).map(|_| quote!(1));
            size = quote!([#((#sizes) as u32,)* #(#ones),*]);
            size_check = Some(quote_spanned!(keyword.span()=> __ENTRY.check_workgroup()));
            (quote!(Compute), quote!(shades_core::ComputeStage))
        }
    };
    let kind = quote!(#support::StageKind::#kind);
    let (described, line, tokens) =
        (body::describe(&output), line(name.span()), params.iter().map(|param| &param.tokens));
    let checks = params
        .iter()
        .enumerate()
        .map(|(index, param)| quote_spanned!(param.ty.span()=> __ENTRY.params[#index].check(#kind)));
    let checks = checks.chain([quote_spanned!(output_span=> __KIND.check_output(__ENTRY.output))]).chain(size_check);
    let body = quote! {
        const __KIND: #support::StageKind = #kind;
        const __ENTRY: &#support::Entry = &#support::Entry {
            kind: __KIND, graph: <#name as #support::Twin>::graph, line: #line,
            params: &[#(#tokens),*], output: #described, workgroup_size: #size,
        };
        #(const _: () = #checks;)*
        #support::FromEntry::from_entry(__ENTRY)
    };
    stage_function(function, &result, &if valid { body } else { quote!(loop {}) })
}

fn stage_function(function: &ItemFn, result: &TokenStream, body: &TokenStream) -> TokenStream {
    let (visibility, name, quiet) = (&function.vis, &function.sig.ident, names::quiet());
    quote! {
        #quiet
        impl #name {
            /// This entry point, ready to be put in a program or emitted.
            #[inline]
            #visibility fn stage() -> #result { #body }
        }
    }
}
