//! `#[binding(..)]`, which may be given several times, for different stages and APIs.

use crate::body::optional;
use crate::item::Errors;
use crate::item::attributes::variant;
use crate::names;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Attribute, Expr};

const STAGES: [&str; 6] = ["vertex", "tess_control", "tess_evaluation", "geometry", "fragment", "compute"];
const APIS: [&str; 2] = ["gl", "vulkan"];

/// What a binding is on, which decides what it may fix.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Resource,
    PushConstant,
    Group,
    GroupMember,
}

#[derive(Default)]
struct Register {
    stage: Option<Ident>,
    api: Option<Ident>,
    set: Option<Expr>,
    slot: Option<Expr>,
}

/// An expression of type `&[Register]`.
pub fn registers(attributes: &[Attribute], bound: Bound, errors: &mut Errors) -> TokenStream {
    let all: Vec<_> =
        attributes.iter().filter_map(|own| Some((own, errors.check(Register::parse(own, bound))?))).collect();
    for (position, (attribute, own)) in all.iter().enumerate() {
        let exists = |stage, api| all.iter().any(|(_, other)| other.scope() == (stage, api));
        let tie = all[..position].iter().find_map(|(_, earlier)| match (own.scope(), earlier.scope()) {
            (own, earlier) if own == earlier => {
                Some("this `#[binding]` is for the same stages and APIs as an earlier one".into())
            }
            ((Some(stage), None), (None, Some(api))) | ((None, Some(api)), (Some(stage), None))
                if !exists(Some(stage), Some(api)) =>
            {
                Some(format!(
                    "two bindings are equally specific for `{stage}` on `{api}`; add `#[binding({api}, {stage}, ..)]`"
                ))
            }
            _ => None,
        });
        tie.into_iter().for_each(|message| errors.push(syn::Error::new_spanned(attribute, message)));
    }
    let all = all.iter().map(|(_, own)| own.tokens());
    quote!(&[#(#all),*])
}

impl Register {
    fn parse(attribute: &Attribute, bound: Bound) -> syn::Result<Self> {
        let mut own = Self::default();
        attribute.parse_nested_meta(|meta| {
            let is = |words: &[&str]| words.iter().any(|word| meta.path.is_ident(word));
            let is_repeated = if is(&["set", "slot"]) {
                let part = if is(&["set"]) { &mut own.set } else { &mut own.slot };
                part.replace(meta.value()?.parse()?).is_some()
            } else if is(&STAGES) || is(&APIS) {
                let part = if is(&APIS) { &mut own.api } else { &mut own.stage };
                part.replace(meta.path.require_ident()?.clone()).is_some()
            } else {
                return Err(meta.error(
                    "a binding is written `#[binding(set = 0, slot = 1)]`; either part may be left out, and it may \
                     also name `gl` or `vulkan`, and a stage such as `vertex`",
                ));
            };
            if is_repeated {
                Err(meta.error("a binding has one set, slot, stage and API; write another `#[binding]`"))
            } else {
                Ok(())
            }
        })?;
        let is_for = |name: &str| own.api.as_ref().is_some_and(|api| api == name);
        let refusal = match (bound, &own.set, &own.slot) {
            (_, Some(_), _) if is_for("gl") => "OpenGL has no sets; give only a `slot`",
            (Bound::PushConstant, set, _) if set.is_some() || is_for("vulkan") => {
                "on Vulkan a push constant has no binding; `#[binding(gl, slot = ..)]` places its block on OpenGL"
            }
            (Bound::Group, _, Some(_)) => "a bind group has only a `set`; its fields have slots",
            (Bound::GroupMember, Some(_), _) => {
                "a field of a bind group has only a `slot`; give the `set` on the struct or the parameter"
            }
            _ => return Ok(own),
        };
        Err(syn::Error::new_spanned(attribute, refusal))
    }

    fn scope(&self) -> (Option<&Ident>, Option<&Ident>) {
        (self.stage.as_ref(), self.api.as_ref())
    }

    fn tokens(&self) -> TokenStream {
        let support = names::support(Span::call_site());
        let stage = optional(self.stage.as_ref().map(variant).map(|stage| quote!(#support::StageKind::#stage)));
        let api = optional(self.api.as_ref().map(variant).map(|api| quote!(#support::Api::#api)));
        let (set, slot) = (optional(self.set.as_ref()), optional(self.slot.as_ref()));
        quote!(#support::Register { stage: #stage, api: #api, binding: #support::ExplicitBinding { set: #set, slot: #slot } })
    }
}
