//! Entry points: where their arguments come from, and their `stage()` function.

mod binding;
mod constant;
pub mod group;
mod inputs;
mod param;
mod stage;

use super::Errors;
use super::attributes::variant;
use super::signature::Signature;
use crate::declared::Declared;
use crate::tokens::line;
use crate::{body, names};
use inputs::Inputs;
use param::{Param, param};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use stage::Stage;
use syn::spanned::Spanned;
use syn::{FnArg, ItemFn};

/// Takes the attributes off the parameters and, for an entry point, returns the `impl` with `stage()`.
pub fn expand(
    arguments: TokenStream,
    function: &mut ItemFn,
    declared: &Declared,
    errors: &mut Errors,
) -> Option<TokenStream> {
    let stage = (!arguments.is_empty()).then(|| syn::parse2::<Stage>(arguments));
    let (mut param_errors, mut inputs) =
        (Errors::default(), Inputs::new(stage.as_ref().and_then(|stage| stage.as_ref().ok())));
    let typed = function.sig.inputs.iter_mut().filter_map(|input| match input {
        FnArg::Typed(typed) if stage.is_some() || !typed.attrs.is_empty() => Some(typed),
        _ => None,
    });
    let params: Vec<_> = typed.map(|typed| param(typed, &mut inputs, &mut param_errors)).collect();
    let Some(stage) = &stage else {
        let attribute = params.into_iter().find_map(|param| param.attribute)?;
        let message =
            "only an entry point's parameters take this; write `#[shader(vertex)]`, `(fragment)` or `(compute(..))`";
        errors.push(syn::Error::new_spanned(attribute, message));
        return None;
    };
    let checked = stage
        .as_ref()
        .map_err(Clone::clone)
        .and_then(|stage| inputs.check(stage, &function.sig.output).map(|()| stage));
    let stage = match checked {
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
    // The graph reports the same, and rustc prints it once.
    param_errors.check(Signature::new(&function.sig).check_types(&declared.under(&function.sig.generics)));
    let valid = param_errors.0.is_empty();
    errors.0.append(&mut param_errors.0);
    Some(describe(function, stage, &params, &inputs, valid))
}

fn describe(function: &ItemFn, stage: &Stage, params: &[Param], inputs: &Inputs, valid: bool) -> TokenStream {
    let name = &function.sig.ident;
    let (support, output) = (names::support(name.span()), inputs.output(stage, &function.sig.output));
    let (kind, settings) = (variant(&stage.keyword), stage.settings(&inputs.emitter()));
    let (described, line, tokens) =
        (body::describe(&output), line(name.span()), params.iter().map(|param| &param.tokens));
    let checks = params
        .iter()
        .enumerate()
        .map(|(index, param)| quote_spanned!(param.ty.span()=> __ENTRY.params[#index].check(__KIND)));
    let settings_check = stage.has_limits().then(|| quote_spanned!(stage.keyword.span()=> __ENTRY.check_settings()));
    let checks = checks.chain([quote_spanned!(output.span()=> __ENTRY.check_output())]).chain(settings_check);
    let body = quote! {
        const __KIND: #support::StageKind = #support::StageKind::#kind;
        const __ENTRY: &#support::Entry = &#support::Entry {
            kind: __KIND, graph: <#name as #support::Twin>::graph, line: #line,
            params: &[#(#tokens),*], output: #described, #settings,
        };
        #(const _: () = #checks;)*
        #support::FromEntry::from_entry(__ENTRY)
    };
    stage_function(function, &inputs.stage_type(stage, &output, valid), &if valid { body } else { quote!(loop {}) })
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
