//! Entry points: where their arguments come from, and their `stage()` function.

use super::Errors;
use super::attributes::{self, Placement, take_one};
use super::signature::Signature;
use crate::tokens::{bare_type, line};
use crate::{body, names};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, FnArg, ItemFn, Pat, PatType, ReturnType, Token, Type};

enum Stage {
    Vertex,
    Fragment,
    Compute(Ident, Vec<Expr>),
}

impl Parse for Stage {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let name: Ident = input.parse()?;
        match name.to_string().as_str() {
            "vertex" => Ok(Self::Vertex),
            "fragment" => Ok(Self::Fragment),
            "compute" if input.peek(syn::token::Paren) => {
                let sizes;
                syn::parenthesized!(sizes in input);
                let sizes: Vec<_> = Punctuated::<Expr, Token![,]>::parse_terminated(&sizes)?.into_iter().collect();
                match sizes.len() {
                    1..=3 => Ok(Self::Compute(name, sizes)),
                    _ => Err(syn::Error::new(name.span(), "a workgroup has one, two or three dimensions")),
                }
            }
            "compute" => {
                Err(syn::Error::new(name.span(), "give the workgroup's size, as in `compute(64)` or `compute(8, 8)`"))
            }
            _ => Err(syn::Error::new(name.span(), "the stages are `vertex`, `fragment` and `compute(size)`")),
        }
    }
}

struct Param {
    /// An expression of type `EntryParam`.
    tokens: TokenStream,
    ty: Type,
    /// Whether it comes from the previous stage or a vertex buffer.
    is_varying: bool,
    /// One of its attributes, if it has any.
    attribute: Option<TokenStream>,
}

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

fn param(typed: &mut PatType, errors: &mut Errors) -> Param {
    let placement = Placement::take(&mut typed.attrs, errors);
    let [uniform, storage, binding] =
        ["uniform", "storage", "binding"].map(|name| take_one(&mut typed.attrs, name, errors));
    let (ty, mutable) = match bare_type(&typed.ty) {
        Type::Reference(reference) => (&*reference.elem, Some(reference.mutability.is_some())),
        ty => (ty, None),
    };
    let mut refuse = |tokens: &dyn ToTokens, message: &str| errors.push(syn::Error::new_spanned(tokens, message));
    let role = match (&uniform, &storage, mutable) {
        (None, None, None) => "Input",
        (None, None, Some(false)) => "Handle",
        (Some(_), None, None | Some(false)) => "Uniform",
        (None, Some(_), Some(false)) => "Storage",
        (None, Some(_), Some(true)) => "StorageMut",
        (uniform, storage, _) => {
            match (uniform, storage) {
                (Some(_), Some(storage)) => refuse(storage, "a buffer is either `#[uniform]` or `#[storage]`"),
                (None, Some(_)) => refuse(&typed.ty, "a storage buffer is taken by reference: `&T` or `&mut T`"),
                _ => refuse(&typed.ty, "only a `#[storage]` buffer can be written to"),
            }
            "Storage"
        }
    };
    match (role, &binding, placement.attribute()) {
        ("Input", Some(binding), _) => {
            refuse(binding, "only buffers, textures and samplers have a binding; an input has a `#[location(..)]`")
        }
        ("Input", ..) | (_, _, None) => {}
        (_, _, Some(attribute)) => {
            refuse(attribute, "this is for inputs, which are taken by value; a resource has a `#[binding(..)]`")
        }
    }
    let name = match &*typed.pat {
        Pat::Ident(binding) => binding.ident.unraw().to_string(),
        _ if role == "Input" => "input".to_owned(),
        pattern => {
            refuse(pattern, "a resource needs a name, by which stages share it and reflection reports it");
            String::new()
        }
    };
    let (field, explicit) = (placement.field(&name, ty, errors), errors.check(attributes::binding(binding.as_ref())));
    let (support, variant, line) = (names::support(ty.span()), Ident::new(role, ty.span()), line(typed.pat.span()));
    Param {
        tokens: quote!(#support::EntryParam { field: #field, role: #support::Role::#variant, binding: #explicit, line: #line }),
        ty: ty.clone(),
        is_varying: role == "Input" && !placement.is_built_in(),
        attribute: placement
            .attribute()
            .or(uniform.as_ref())
            .or(storage.as_ref())
            .or(binding.as_ref())
            .map(ToTokens::to_token_stream),
    }
}
