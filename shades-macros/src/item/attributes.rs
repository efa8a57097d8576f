//! The attributes that say how a field or an entry point's parameter goes into or out of a stage.

use crate::body;
use crate::names;
use crate::tokens::take_attributes;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Token};

/// Each built-in's name, and its Rust type in `__private::types`. Its variant of `BuiltIn` is that name in camel case.
const BUILT_INS: &[(&str, &str)] = &[
    ("position", "Vec4"),
    ("point_size", "f32"),
    ("clip_distances", DISTANCES),
    ("cull_distances", DISTANCES),
    ("layer", "u32"),
    ("viewport_index", "u32"),
    ("primitive_index", "u32"),
    ("vertex_index", "u32"),
    ("instance_index", "u32"),
    ("base_vertex", "i32"),
    ("base_instance", "u32"),
    ("draw_index", "u32"),
    ("invocation_index", "u32"),
    ("patch_size", "u32"),
    ("tess_level_outer", "OuterLevels"),
    ("tess_level_inner", "InnerLevels"),
    ("tess_coord", "Vec3"),
    ("front_facing", "bool"),
    ("point_coord", "Vec2"),
    ("sample_index", "u32"),
    ("sample_position", "Vec2"),
    ("sample_mask", "u32"),
    ("helper_invocation", "bool"),
    ("frag_depth", "f32"),
    ("global_invocation_id", "UVec3"),
    ("local_invocation_id", "UVec3"),
    ("local_invocation_index", "u32"),
    ("workgroup_id", "UVec3"),
    ("num_workgroups", "UVec3"),
    ("subgroup_size", "u32"),
    ("subgroup_invocation_id", "u32"),
    ("subgroup_id", "u32"),
    ("num_subgroups", "u32"),
];

/// An array of `f32` of any length.
const DISTANCES: &str = "";

/// The words that may follow a built-in's name. Each is a variant of `Promise`, in camel case.
const PROMISES: [(&str, &str); 3] =
    [("position", "invariant"), ("frag_depth", "greater_equal"), ("frag_depth", "less_equal")];

/// `#[builtin(..)]`, `#[location(..)]`, `#[interpolate(..)]` and `#[instance]`.
pub struct Placement {
    builtin: Option<Attribute>,
    location: Option<Attribute>,
    interpolate: Option<Attribute>,
    pub instance: Option<Attribute>,
    /// The variant of `Feed` that an entry point has found for a parameter.
    pub feed: Option<&'static str>,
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

/// The variant that a word in snake case stands for.
pub fn variant(word: &Ident) -> Ident {
    let capitalised = |part: &str| part[..1].to_uppercase() + &part[1..];
    Ident::new(&word.to_string().split('_').map(capitalised).collect::<String>(), word.span())
}

impl Placement {
    pub fn take(attributes: &mut Vec<Attribute>, errors: &mut super::Errors) -> Self {
        let [builtin, location, interpolate, instance] =
            ["builtin", "location", "interpolate", "instance"].map(|name| take_one(attributes, name, errors));
        Self { builtin, location, interpolate, instance, feed: None }
    }

    pub fn is_built_in(&self) -> bool {
        self.builtin.is_some()
    }

    pub fn attribute(&self) -> Option<&Attribute> {
        [&self.builtin, &self.location, &self.interpolate, &self.instance].into_iter().flatten().next()
    }

    /// An expression of type `Field`.
    pub fn field(&self, name: &str, ty: &impl ToTokens, errors: &mut super::Errors) -> TokenStream {
        let (support, described) = (names::support(ty.span()), body::describe(ty));
        let placement = match errors.check(self.fields(ty)) {
            Some(fields) if !fields.is_empty() => quote!(#support::Placement { #fields ..#support::Placement::NONE }),
            _ => quote!(#support::Placement::NONE),
        };
        quote!(#support::Field { name: #name, ty: #described, placement: &#placement })
    }

    /// The fields of `Placement` that the attributes set.
    fn fields(&self, ty: &impl ToTokens) -> syn::Result<TokenStream> {
        let refusal = match self {
            Self { builtin: Some(_), location: Some(extra), .. } => Some((extra, "a built-in has no location")),
            Self { builtin: Some(_), interpolate: Some(extra), .. } => {
                Some((extra, "a built-in has its own interpolation"))
            }
            Self { instance: Some(extra), feed, .. } if *feed != Some("Instance") => {
                Some((extra, "`#[instance]` goes on a vertex stage's parameter, and covers all the attributes in it"))
            }
            Self { instance: Some(extra), .. } if extra.meta.require_path_only().is_err() => {
                Some((extra, "`#[instance]` takes no arguments"))
            }
            _ => None,
        };
        if let Some((attribute, message)) = refusal {
            return Err(syn::Error::new_spanned(attribute, message));
        }
        let mut fields = TokenStream::new();
        fields.extend(self.builtin.as_ref().map(|attribute| built_in(attribute, ty)).transpose()?);
        fields.extend(self.location.as_ref().map(|attribute| attribute.parse_args_with(location)).transpose()?);
        fields.extend(self.interpolate.as_ref().map(interpolation).transpose()?);
        let (support, feed) =
            (names::support(Span::call_site()), self.feed.map(|feed| Ident::new(feed, Span::call_site())));
        fields.extend(feed.map(|feed| quote!(feed: #support::Feed::#feed,)));
        Ok(fields)
    }
}

fn words(attribute: &Attribute) -> syn::Result<Vec<Ident>> {
    Ok(attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_separated_nonempty)?.into_iter().collect())
}

fn built_in(attribute: &Attribute, ty: &impl ToTokens) -> syn::Result<TokenStream> {
    let words = words(attribute)?;
    let (name, support) = (&words[0], names::support(ty.span()));
    let Some(&(_, expected)) = BUILT_INS.iter().find(|(known, _)| name == known) else {
        let known: Vec<_> = BUILT_INS.iter().map(|(known, _)| format!("`{known}`")).collect();
        return Err(syn::Error::new(
            name.span(),
            format!("there is no built-in `{name}`; there are {}", known.join(", ")),
        ));
    };
    let promise = match &words[1..] {
        [] => None,
        [word] if PROMISES.iter().any(|(owner, known)| name == owner && word == known) => Some(variant(word)),
        [.., word] => {
            let message =
                "`position` may be followed by `invariant`, and `frag_depth` by `greater_equal` or `less_equal`";
            return Err(syn::Error::new(word.span(), message));
        }
    };
    let (own, promise) = (variant(name), promise.into_iter());
    let checked = if expected == DISTANCES {
        quote_spanned!(ty.span()=> #support::distances::<#ty>(#support::BuiltIn::#own))
    } else {
        let expected = Ident::new(expected, ty.span());
        quote_spanned!(ty.span()=> #support::built_in::<#ty, #support::types::#expected>(#support::BuiltIn::#own))
    };
    Ok(
        quote!(builtin: ::core::option::Option::Some(#checked), #(promise: ::core::option::Option::Some(#support::Promise::#promise),)*),
    )
}

fn location(input: ParseStream) -> syn::Result<TokenStream> {
    const FORM: &str =
        "a location is written `#[location(1)]`, `#[location(1, component = 2)]` or `#[location(0, index = 1)]`";
    if input.peek2(Token![=]) {
        return Err(input.error(FORM));
    }
    let (mut keys, mut values) = (vec![Ident::new("location", Span::call_site())], vec![input.parse::<Expr>()?]);
    while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
        let key: Ident = input.parse().map_err(|error| syn::Error::new(error.span(), FORM))?;
        if keys.contains(&key) || (key != "component" && key != "index") || input.parse::<Token![=]>().is_err() {
            return Err(syn::Error::new(key.span(), FORM));
        }
        keys.push(key);
        values.push(input.parse()?);
    }
    Ok(quote!(#(#keys: ::core::option::Option::Some(#values),)*))
}

fn interpolation(attribute: &Attribute) -> syn::Result<TokenStream> {
    let (words, support) = (words(attribute)?, names::support(Span::call_site()));
    let is_kind = |word: &Ident| word == "perspective" || word == "linear";
    let is_sampling = |word: &Ident| word == "center" || word == "centroid" || word == "sample";
    let (kind, sampling) = match words.as_slice() {
        [flat] if flat == "flat" => (variant(flat), None),
        [kind] if is_kind(kind) => (variant(kind), Some(Ident::new("Center", kind.span()))),
        [sampling] if is_sampling(sampling) => (Ident::new("Perspective", sampling.span()), Some(variant(sampling))),
        [kind, sampling] if is_kind(kind) && is_sampling(sampling) => (variant(kind), Some(variant(sampling))),
        _ => {
            let message =
                "write `flat`, or `perspective` or `linear` and then, if you like, `center`, `centroid` or `sample`";
            return Err(syn::Error::new_spanned(quote!(#(#words)*), message));
        }
    };
    let sampling = sampling.map(|sampling| quote!((#support::Sampling::#sampling)));
    Ok(quote!(interpolation: ::core::option::Option::Some(#support::Interpolation::#kind #sampling),))
}
