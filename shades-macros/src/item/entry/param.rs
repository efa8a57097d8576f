//! Where each of an entry point's arguments comes from.

use super::binding;
use super::inputs::Inputs;
use crate::item::Errors;
use crate::item::attributes::{Placement, take_one};
use crate::names;
use crate::tokens::{bare_type, line};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Pat, PatType, Type};

pub struct Param {
    /// An expression of type `EntryParam`.
    pub tokens: TokenStream,
    pub ty: Type,
    /// One of its attributes, if it has any.
    pub attribute: Option<TokenStream>,
}

pub fn param(typed: &mut PatType, inputs: &mut Inputs, errors: &mut Errors) -> Param {
    let mut placement = Placement::take(&mut typed.attrs, errors);
    let [uniform, storage, workgroup, binding] =
        ["uniform", "storage", "workgroup", "binding"].map(|name| take_one(&mut typed.attrs, name, errors));
    let (ty, mutable) = match bare_type(&typed.ty) {
        Type::Reference(reference) => (&*reference.elem, Some(reference.mutability.is_some())),
        ty => (ty, None),
    };
    let mut refuse = |tokens: &dyn ToTokens, message: &str| errors.push(syn::Error::new_spanned(tokens, message));
    let role = match (&uniform, &storage, mutable) {
        _ if workgroup.is_some() => {
            match uniform.as_ref().or(storage.as_ref()).or(binding.as_ref()) {
                Some(other) => refuse(other, "the host binds nothing to `#[workgroup]` memory; remove this"),
                None if mutable != Some(true) => refuse(&typed.ty, "workgroup memory is taken as `&mut T`"),
                None => {}
            }
            "Workgroup"
        }
        (None, None, None) => {
            inputs.add(ty, &mut placement);
            "Input"
        }
        (None, None, Some(true)) if inputs.takes_stream(ty, &mut placement) => "Input",
        (None, None, Some(false)) => "Handle",
        (None, None, Some(true)) => "HandleMut",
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
    let (field, explicit) = (placement.field(&name, ty, errors), errors.check(binding::binding(binding.as_ref())));
    let (support, variant, line) = (names::support(ty.span()), Ident::new(role, ty.span()), line(typed.pat.span()));
    Param {
        tokens: quote!(#support::EntryParam { field: #field, role: #support::Role::#variant, binding: #explicit, line: #line }),
        ty: ty.clone(),
        attribute: placement
            .attribute()
            .or(uniform.as_ref())
            .or(storage.as_ref())
            .or(workgroup.as_ref())
            .or(binding.as_ref())
            .map(ToTokens::to_token_stream),
    }
}
