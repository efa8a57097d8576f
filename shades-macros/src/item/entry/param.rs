//! Where each of an entry point's arguments comes from, and each field of a bind group.

use super::binding::{Bound, registers};
use super::inputs::Inputs;
use super::{constant, group};
use crate::item::Errors;
use crate::item::attributes::{Placement, take_one};
use crate::names;
use crate::tokens::{bare_type, line, take_attributes};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Pat, PatType, Type};

pub struct Param {
    /// An expression of type `EntryParam`.
    pub tokens: TokenStream,
    pub ty: Type,
    /// One of its attributes, if it has any.
    pub attribute: Option<TokenStream>,
}

pub enum Owner<'a, 'b> {
    Entry(&'a mut Inputs<'b>),
    Group,
}

/// The attributes that say where a value comes from. Without one, the type says it.
const SOURCES: [&str; 6] = ["workgroup", "uniform", "storage", "push_constant", "spec_constant", "bind_group"];

/// The variants of `graph::Role`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Input,
    Uniform,
    Loose,
    Storage,
    StorageMut,
    Handle,
    HandleMut,
    Workgroup,
    PushConstant,
    SpecConstant,
    Group,
}

#[derive(Clone, Copy, PartialEq)]
enum Taken {
    ByValue,
    Shared,
    Mutable,
}

pub fn param(typed: &mut PatType, inputs: &mut Inputs, errors: &mut Errors) -> Param {
    let name = if let Pat::Ident(binding) = &*typed.pat { Ok(&binding.ident) } else { Err(&typed.pat as _) };
    declare(&mut typed.attrs, name, &typed.ty, Owner::Entry(inputs), errors)
}

/// Takes the attributes off a parameter or field. `name` is its name, or else what stands in its place.
pub fn declare(
    attributes: &mut Vec<Attribute>,
    name: Result<&Ident, &dyn ToTokens>,
    written: &Type,
    mut owner: Owner,
    errors: &mut Errors,
) -> Param {
    let (mut placement, bindings) = (Placement::take(attributes, errors), take_attributes(attributes, "binding"));
    let sources: Vec<_> =
        SOURCES.iter().filter_map(|&word| Some((word, take_one(attributes, word, errors)?))).collect();
    let (ty, taken) = match bare_type(written) {
        Type::Reference(to) => (&*to.elem, if to.mutability.is_some() { Taken::Mutable } else { Taken::Shared }),
        ty => (ty, Taken::ByValue),
    };
    let is_stream = match &mut owner {
        Owner::Entry(inputs) => {
            sources.is_empty() && taken == Taken::Mutable && inputs.takes_stream(ty, &mut placement)
        }
        Owner::Group => false,
    };
    let role = match (sources.is_empty(), taken, &mut owner) {
        (true, Taken::ByValue, Owner::Entry(inputs)) => {
            inputs.add(ty, &mut placement);
            Ok(Role::Input)
        }
        _ if is_stream => Ok(Role::Input),
        (true, Taken::Mutable, _) => Ok(Role::HandleMut),
        (true, ..) => Ok(Role::Handle),
        _ => marked_role(&sources, written, taken),
    };
    let is_member = matches!(owner, Owner::Group);
    let source = sources.first().map(|(_, attribute)| attribute);
    let role = errors
        .check(role.and_then(|role| check_attributes(role, is_member, source, &bindings, &placement).map(|()| role)));

    let (line, name) = match name {
        Ok(name) => (line(name.span()), name.unraw().to_string()),
        Err(other) => {
            if role.is_some_and(|role| role != Role::Input) {
                let message = "a resource needs a name, by which stages share it and reflection reports it";
                errors.push(syn::Error::new_spanned(other, message));
            }
            (line(other.span()), "input".to_owned())
        }
    };
    let bound = match role {
        _ if is_member => Bound::GroupMember,
        Some(Role::Group) => Bound::Group,
        Some(Role::PushConstant) => Bound::PushConstant,
        _ => Bound::Resource,
    };
    let (field, registers) = (placement.field(&name, ty, errors), registers(&bindings, bound, errors));
    let (support, variant) =
        (names::support(ty.span()), Ident::new(&format!("{:?}", role.unwrap_or(Role::Input)), ty.span()));
    let payload = match (role, source) {
        (Some(Role::SpecConstant), Some(attribute)) => errors.check(constant::spec_constant(attribute, ty)),
        (Some(Role::Group), _) => Some(group::param(&name, ty, taken == Taken::Shared)),
        _ => None,
    };
    let role = match payload {
        Some(payload) => quote!(#support::Role::#variant(#payload)),
        None if matches!(role, Some(Role::Storage | Role::StorageMut)) && !matches!(ty, Type::Slice(_)) => {
            quote_spanned!(ty.span()=> #support::storage(#support::Role::#variant, #support::is_sized::<#ty>(), <#ty as #support::Value>::SHADER_TYPE))
        }
        None => quote!(#support::Role::#variant),
    };
    Param {
        tokens: quote!(#support::EntryParam { field: #field, role: #role, registers: #registers, line: #line }),
        ty: ty.clone(),
        attribute: placement.attribute().or(source).or(bindings.first()).map(ToTokens::to_token_stream),
    }
}

/// The role that one of the [`SOURCES`] gives.
fn marked_role(sources: &[(&str, Attribute)], written: &Type, taken: Taken) -> syn::Result<Role> {
    let refuse = |tokens: &dyn ToTokens, message: &str| Err(syn::Error::new_spanned(tokens, message));
    match (sources, taken) {
        ([("workgroup", _), (_, other), ..], _) => refuse(other, UNBOUND),
        ([("uniform", _), ("storage", other), ..], _) => {
            refuse(other, "a buffer is either `#[uniform]` or `#[storage]`")
        }
        ([(first, _), (second, other), ..], _) => {
            refuse(other, &format!("this is either `#[{first}]` or `#[{second}]`"))
        }
        ([("spec_constant", _)], Taken::ByValue) => Ok(Role::SpecConstant),
        ([("spec_constant", _)], _) => refuse(written, "a specialisation constant is taken by value"),
        ([(word, attribute)], _) if attribute.meta.require_path_only().is_err() => {
            refuse(attribute, &format!("`#[{word}]` takes no arguments; a set or slot goes in `#[binding(..)]`"))
        }
        ([("workgroup", _)], Taken::Mutable) => Ok(Role::Workgroup),
        ([("workgroup", _)], _) => refuse(written, "workgroup memory is taken as `&mut T`"),
        ([("storage", _)], Taken::Shared) => Ok(Role::Storage),
        ([("storage", _)], Taken::Mutable) => Ok(Role::StorageMut),
        ([("storage", _)], _) => refuse(written, "a storage buffer is taken by reference: `&T` or `&mut T`"),
        ([("bind_group", _)], _) => Ok(Role::Group),
        (_, Taken::Mutable) => refuse(written, "only a `#[storage]` buffer can be written to"),
        ([("uniform", _)], Taken::Shared) => Ok(Role::Uniform),
        ([("uniform", _)], _) => Ok(Role::Loose),
        _ => Ok(Role::PushConstant),
    }
}

const UNBOUND: &str = "the host binds nothing to `#[workgroup]` memory; remove this";

/// Refuses the attributes that mean nothing in a role.
fn check_attributes(
    role: Role,
    is_member: bool,
    source: Option<&Attribute>,
    bindings: &[Attribute],
    placement: &Placement,
) -> syn::Result<()> {
    let (attribute, message) = match (role, source, bindings.first(), placement.attribute()) {
        (Role::Workgroup | Role::PushConstant | Role::SpecConstant | Role::Group, Some(source), ..) if is_member => (
            source,
            "a bind group holds buffers, textures, images and samplers; make this a parameter of the entry point",
        ),
        (Role::Workgroup, _, Some(binding), _) => (binding, UNBOUND),
        (Role::SpecConstant, _, Some(binding), _) => {
            (binding, "a specialisation constant has no binding; it has an `id`, as in `#[spec_constant(id = 0)]`")
        }
        (Role::Input, _, Some(binding), _) => {
            (binding, "only buffers, textures and samplers have a binding; an input has a `#[location(..)]`")
        }
        (Role::Input, ..) | (.., None) => return Ok(()),
        (Role::Loose, .., Some(only)) if only.path().is_ident("location") && !is_member => return Ok(()),
        (.., Some(other)) => (other, "this is for inputs, which are taken by value; a resource has a `#[binding(..)]`"),
    };
    Err(syn::Error::new_spanned(attribute, message))
}
