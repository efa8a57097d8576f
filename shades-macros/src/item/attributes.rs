//! The attributes on fields and on an entry point's parameters.

use crate::body::{self, optional};
use crate::names;
use crate::tokens::take_attributes;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Expr};

/// Each built-in's name, its variant of `BuiltIn`, and its Rust type.
const BUILT_INS: [(&str, &str, &str); 11] = [
    ("position", "Position", "Vec4"),
    ("point_size", "PointSize", "f32"),
    ("vertex_index", "VertexIndex", "u32"),
    ("instance_index", "InstanceIndex", "u32"),
    ("front_facing", "FrontFacing", "bool"),
    ("frag_depth", "FragDepth", "f32"),
    ("global_invocation_id", "GlobalInvocationId", "UVec3"),
    ("local_invocation_id", "LocalInvocationId", "UVec3"),
    ("local_invocation_index", "LocalInvocationIndex", "u32"),
    ("workgroup_id", "WorkgroupId", "UVec3"),
    ("num_workgroups", "NumWorkgroups", "UVec3"),
];

/// `#[builtin(..)]` and `#[location(..)]`.
pub struct Placement {
    builtin: Option<Attribute>,
    location: Option<Attribute>,
}

/// Removes the attributes called `name`, of which there may be one.
pub fn take_one(attributes: &mut Vec<Attribute>, name: &str, errors: &mut super::Errors) -> Option<Attribute> {
    let mut found = take_attributes(attributes, name).into_iter();
    let first = found.next();
    if let Some(second) = found.next() {
        errors.push(syn::Error::new_spanned(second, format!("`#[{name}]` is given twice")));
    }
    first
}

impl Placement {
    pub fn take(attributes: &mut Vec<Attribute>, errors: &mut super::Errors) -> Self {
        Self { builtin: take_one(attributes, "builtin", errors), location: take_one(attributes, "location", errors) }
    }

    pub fn is_built_in(&self) -> bool {
        self.builtin.is_some()
    }

    pub fn attribute(&self) -> Option<&Attribute> {
        self.builtin.as_ref().or(self.location.as_ref())
    }

    /// An expression of type `Field`.
    pub fn field(&self, name: &str, ty: &impl ToTokens, errors: &mut super::Errors) -> TokenStream {
        if let (Some(_), Some(location)) = (&self.builtin, &self.location) {
            errors.push(syn::Error::new_spanned(location, "a built-in has no location"));
        }
        let builtin = optional(self.builtin.as_ref().and_then(|attribute| errors.check(built_in(attribute, ty))));
        let location =
            optional(self.location.as_ref().and_then(|attribute| errors.check(attribute.parse_args::<Expr>())));
        let (support, described) = (names::support(ty.span()), body::describe(ty));
        quote!(#support::Field { name: #name, ty: #described, builtin: #builtin, location: #location })
    }
}

fn built_in(attribute: &Attribute, ty: &impl ToTokens) -> syn::Result<TokenStream> {
    let name: Ident = attribute.parse_args()?;
    let Some((_, variant, expected)) = BUILT_INS.iter().find(|(known, ..)| name == known) else {
        let known = BUILT_INS.map(|(known, ..)| format!("`{known}`")).join(", ");
        return Err(syn::Error::new(name.span(), format!("there is no built-in `{name}`; there are {known}")));
    };
    let (support, variant, expected) =
        (names::support(ty.span()), Ident::new(variant, name.span()), Ident::new(expected, ty.span()));
    Ok(quote_spanned!(ty.span()=> #support::built_in::<#ty, #support::types::#expected>(#support::BuiltIn::#variant)))
}
