//! `#[shader(bind_group)]` structs, and the `#[bind_group]` parameters that take them.

use super::binding::{Bound, registers};
use super::param::{Owner, declare};
use crate::item::{Errors, generics};
use crate::names;
use crate::tokens::take_attributes;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ItemStruct, Type};

/// Takes the attributes off the struct and its fields, and returns the impl of `BindGroup`.
pub fn expand_struct(record: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let mut own_errors = Errors::default();
    let registers = registers(&take_attributes(&mut record.attrs, "binding"), Bound::Group, &mut own_errors);
    let members = record.fields.iter_mut().map(|field| {
        let (support, name) = (names::support(field.ty.span()), field.ident.as_ref().ok_or(&field.ty as _));
        let member = declare(&mut field.attrs, name, &field.ty, Owner::Group, &mut own_errors).tokens;
        quote_spanned!(field.ty.span()=> #support::group_member(#member))
    });
    let mut members: Vec<_> = members.collect();
    if !own_errors.0.is_empty() {
        members.clear();
    }
    errors.0.append(&mut own_errors.0);
    let (name, quiet, support) = (&record.ident, names::quiet(), names::support(record.ident.span()));
    let generics = generics::for_shader(&record.generics);
    let (params, arguments, bounds) = generics.split_for_impl();
    let is_concrete = generics.lifetimes().count() == generics.params.len();
    let evaluated = is_concrete.then(|| quote!(const _: &#support::GroupType = <#name as #support::BindGroup>::GROUP;));
    quote! {
        #quiet
        const _: () = {
            impl #params #support::BindGroup for #name #arguments #bounds {
                const GROUP: &'static #support::GroupType = &#support::GroupType { members: &[#(#members),*], registers: #registers };
            }
            #evaluated
        };
    }
}

/// The payload of `Role::Group` for the parameter `name`.
pub fn param(name: &str, ty: &Type, is_shared: bool) -> TokenStream {
    let support = names::support(ty.span());
    let group = quote_spanned!(ty.span()=> <#ty as #support::BindGroup>::GROUP);
    quote!({
        const __GROUP: &#support::GroupType = #group;
        const __PATHS: &[::core::primitive::u8] = &#support::paths::<{ #support::paths_len(#name, __GROUP) }>(#name, __GROUP);
        &#support::GroupParam { group: __GROUP, paths: __PATHS, is_shared: #is_shared }
    })
}
