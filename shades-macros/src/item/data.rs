//! Structs and enums: their descriptions, and the counterparts of what they derive.

use super::attributes::{Placement, take_one};
use super::bytes::{self, Parts};
use super::hiding::{self, Methods};
use super::{Errors, admit, generics, local_impls};
use crate::declared::Declared;
use crate::names;
use crate::std_traits::{StdTrait, counterpart, fact_if_seen};
use crate::tokens::{member_name, mentions, refuse_conditions, replace};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Fields, Generics, ItemEnum, ItemStruct, Token, Type, Visibility};

/// The fields of a struct, or of all an enum's variants.
#[derive(Default)]
struct FieldList {
    described: Vec<TokenStream>,
    types: Vec<Type>,
    /// The parameters that stand for closures and iterators.
    transient: Vec<Ident>,
    /// Each `#[offset(..)]`, and the position of its field.
    offsets: Vec<(usize, Attribute)>,
}

impl FieldList {
    /// Adds `fields`. Returns the code that takes them apart and puts them together.
    fn add(&mut self, owner: &Ident, fields: &mut Fields, declared: &Declared, errors: &mut Errors) -> Parts {
        let members: Vec<_> = fields.members().collect();
        let mut parts = Parts::default();
        for (field, member) in fields.iter_mut().zip(members) {
            let placement = Placement::take(&mut field.attrs, errors);
            let offset = take_one(&mut field.attrs, "offset", errors);
            if errors
                .check(
                    refuse_conditions(&field.attrs)
                        .and_then(|()| crate::unsupported::check_field(owner, &field.ty, declared)),
                )
                .is_none()
            {
                parts.is_incomplete = true;
                continue;
            }
            let name = member_name(&member);
            if mentions(field.ty.to_token_stream(), &|name| self.transient.contains(name)) {
                parts.is_incomplete = true;
                self.described.push(placement.field(&name, &quote!(::core::ops::RangeFull), errors));
                self.types.push(field.ty.clone());
                continue;
            }
            parts.add(&member, &field.ty, self.types.len());
            self.offsets.extend(offset.map(|offset| (self.types.len(), offset)));
            self.described.push(placement.field(&name, &field.ty, errors));
            self.types.push(field.ty.clone());
        }
        parts
    }
}

pub fn expand_struct(record: &mut ItemStruct, declared: &Declared, errors: &mut Errors) -> Vec<TokenStream> {
    if let Some(packed) = listed(&record.attrs, "repr").iter().find(|name| *name == "packed") {
        errors.push(syn::Error::new(
            packed.span(),
            "a shader type cannot be `packed`; remove that, since its layout on the GPU does not depend on `repr`",
        ));
        // Each borrow of a field would be another error.
        record.attrs.retain(|attribute| !attribute.path().is_ident("repr"));
    }
    let identity = local_impls::take_identity(&mut record.attrs);
    let generics = &declared.with_transient_bounds(&record.ident, &record.generics);
    let mut fields = FieldList { transient: generics::transient(generics), ..FieldList::default() };
    let parts = fields.add(&record.ident, &mut record.fields, &declared.under(generics), errors);
    let (ident, described) = (&record.ident, &fields.described);
    let (support, name) = (names::support(ident.span()), ident.unraw().to_string());
    let (offsets, impls) = (
        bytes::offsets(&fields.offsets, described.len(), errors),
        implicit_impls(ident, &record.fields, &record.attrs, generics),
    );
    let ty = quote!(&#support::Type::Struct(&#support::Struct {
        id: #support::id::<Self::ShaderId>(), name: #name, fields: &[#(#described),*], offsets: &[#(#offsets),*],
        impls: #impls,
    }));
    let (pattern, writes) = (parts.pattern(), &parts.writes);
    let mut items = derived(&record.attrs, ident, generics, &fields.types);
    items.push(describe(
        ident,
        identity,
        [generics, &declared.with_results(ident, generics)],
        &bytes::checked(ty, &fields.offsets),
        &quote!(let Self #pattern = self; #writes),
        &quote!(<#support::Seen<#support::Own, Self, ()>>::sample()),
    ));
    items.extend(bytes::evaluated(ident, generics).filter(|_| !offsets.is_empty()));
    if !parts.is_incomplete {
        items.push(struct_sample(record));
        items.extend(bytes::read_back(ident, generics, &fields.types, &parts.read(&quote!(Self))));
    }
    items
}

pub fn expand_enum(choice: &mut ItemEnum, declared: &Declared, errors: &mut Errors) -> Vec<TokenStream> {
    let identity = local_impls::take_identity(&mut choice.attrs);
    let (ident, span) = (&choice.ident, choice.ident.span());
    let (hidden, quiet, support) = (names::hidden(), names::quiet(), names::support(span));
    let generics = &declared.with_transient_bounds(ident, &choice.generics);
    let mut fields = FieldList { transient: generics::transient(generics), ..FieldList::default() };
    let (mut variants, mut arms, mut reads, mut constructors) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut samples, inside) = (Vec::new(), declared.under(generics));
    let (mut base, mut offset) = (quote!(0), 0_i64);
    for (index, variant) in choice.variants.iter_mut().enumerate() {
        if errors.check(refuse_conditions(&variant.attrs)).is_none() {
            continue;
        }
        if let Some((_, value)) = &variant.discriminant {
            (base, offset) = (quote!({ let __value: __Repr = #value; __value as i64 }), 0);
        }
        let first = fields.types.len();
        let parts = fields.add(ident, &mut variant.fields, &inside, errors);
        let (pattern, writes) = (parts.pattern(), &parts.writes);
        let (name, end, spelled) = (&variant.ident, fields.types.len(), variant.ident.unraw().to_string());
        variants
            .push(quote!(#support::Variant { name: #spelled, discriminant: #base + #offset, fields: #first..#end }));
        arms.push(quote!(Self::#name #pattern => { #support::Writer::variant::<Self>(__to, #index); #writes }));
        if !parts.is_incomplete {
            let read = parts.read(&quote!(Self::#name));
            reads.push(quote!(#index => #read,));
            let sample = sample(&quote!(Self::#name), &variant.fields);
            samples.push(quote!(#index => #sample,));
        }
        offset += 1;
        if let Fields::Unit = variant.fields {
            constructors.extend(super::method::constant_sibling(name, &quote!(pub)));
        }
        if let Fields::Unnamed(_) = variant.fields {
            let (sibling, types) = (names::path_sibling(name), &fields.types[first..]);
            let infers = choice.generics.lt_token.map(|_| quote!(__Item: ::core::ops::Fn(#(#types),*) -> Self));
            constructors.push(quote! {
                #hidden pub fn #sibling<__Item>(self, _: &__Item, _: #support::Slot<()>) -> #support::VariantOf<Self, #index> where #infers {
                    #support::any()
                }
            });
        }
    }
    if variants.is_empty() {
        variants.push(quote!(#support::Variant { name: "", discriminant: 0, fields: 0..0 }));
    }
    let (name, described, repr) = (ident.unraw().to_string(), &fields.described, repr(&choice.attrs));
    let impls = implicit_impls(ident, &Fields::Unit, &choice.attrs, generics);
    for (_, offset) in &fields.offsets {
        errors.push(syn::Error::new_spanned(offset, "only a struct's fields can fix their offsets"));
    }
    let ty = quote!(&#support::Type::Enum({
        type __Repr = #repr;
        &#support::Enum {
            id: ::core::option::Option::Some(#support::id::<Self::ShaderId>()), name: #name,
            variants: &[#(#variants),*], fields: &[#(#described),*], impls: #impls,
        }
    }));
    let write = quote!(match self { #(#arms)* _ => {} });
    let mut items = derived(&choice.attrs, ident, generics, &fields.types);
    items.push(describe(
        ident,
        identity,
        [generics, &declared.with_results(ident, generics)],
        &ty,
        &write,
        &quote!(match __variant { #(#samples)* _ => ::core::option::Option::None }),
    ));
    let read = quote!(match __from.variant::<Self>() { #(#reads)* _ => #support::any() });
    items.extend(bytes::read_back(ident, generics, &fields.types, &read).filter(|_| fields.transient.is_empty()));
    // An `impl` without the bounds of a closure or iterator can call them too.
    let mut loose = choice.generics.clone();
    admit::named(&mut loose, &fields.transient);
    let loose = generics::for_shader(&loose);
    let (params, arguments, bounds) = loose.split_for_impl();
    items.push(quote!(#quiet impl #params #ident #arguments #bounds { #(#constructors)* }));
    items
}

fn struct_sample(record: &ItemStruct) -> TokenStream {
    let (quiet, support, name) = (names::quiet(), names::support(record.ident.span()), &record.ident);
    let (mut generics, sample) = (generics::for_shader(&record.generics), sample(&quote!(Self), &record.fields));
    let last = record.fields.iter().last().map(|field| field.ty.to_token_stream());
    let sized = |ty| -> syn::WherePredicate { syn::parse_quote!(for<'__any> #ty: ::core::marker::Sized) };
    generics.make_where_clause().predicates.extend(last.into_iter().chain([quote!(Self)]).map(sized));
    let (params, arguments, bounds) = generics.split_for_impl();
    quote! {
        #quiet
        impl #params #support::Sample for #name #arguments #bounds {
            #[inline]
            fn sample() -> ::core::option::Option<Self> { #sample }
        }
    }
}

/// An expression for some value that `constructor` makes, as an `Option`.
fn sample(constructor: &TokenStream, fields: &Fields) -> TokenStream {
    let (members, names): (Vec<_>, Vec<_>) =
        fields.members().zip((0_usize..).map(|index| format_ident!("__field{index}"))).unzip();
    let samples = fields.iter().map(|field| {
        let (ty, support) = (&field.ty, names::support(field.ty.span()));
        quote_spanned!(ty.span()=> <#ty as #support::Value>::sample_of_variant(0))
    });
    quote! {
        match (#(#samples,)*) {
            (#(::core::option::Option::Some(#names),)*) => ::core::option::Option::Some(#constructor { #(#members: #names),* }),
            _ => ::core::option::Option::None,
        }
    }
}

/// An expression for the `&Impls` of `Self`.
fn implicit_impls(name: &Ident, fields: &Fields, attributes: &[Attribute], generics: &Generics) -> TokenStream {
    let (support, seen) = (names::support(name.span()), |of, ty| fact_if_seen(of, &ty, &quote!(()), name.span()));
    let [deref, next, clone] = ["Deref", "Iterator", "Clone"].map(|name| seen(name, quote!(Self)));
    let into_iter = [quote!(Self), quote!(&Self), quote!(&mut Self)].map(|ty| seen("IntoIterator", ty));
    let derives_clone = listed(attributes, "derive").iter().any(|derive| derive == "Clone");
    let bounded_clone = bounded_clone(name, generics)
        .filter(|_| !derives_clone)
        .unwrap_or_else(|| quote!(::core::option::Option::None));
    let may_hide_clone = match derives_clone {
        true => quote!(false),
        false if generics.type_params().next().is_some() => quote!(true),
        false => quote!(<#support::Seen<#support::Own, Self, ()>>::IS_CLONE),
    };
    let is_copy = match generics.params.is_empty() && listed(attributes, "derive").iter().any(|it| it == "Copy") {
        true => quote!(true),
        false => quote!(<#support::Seen<#support::Own, Self, ()>>::IS_COPY),
    };
    let holds_transients = !generics::transient(generics).is_empty();
    // Where a field is private, Rust takes the target's, and nothing else would show that.
    let deref = quote!(#support::or(#deref, <#support::Seen<#support::Own, Self, ()>>::DEREF));
    let private = fields.iter().zip(fields.members()).filter_map(|(field, member)| {
        let (name, visible) = (member_name(&member), visible(&field.vis)?);
        Some(quote!((#name, #support::Visible::#visible)))
    });
    // Without generics a type borrows nothing, so that a plain `Drop` cannot change what a shader computes.
    let may_borrow = generics.lifetimes().next().is_some() || generics.type_params().next().is_some();
    let undropped = may_borrow
        .then(|| quote_spanned!(name.span()=> #support::undropped(<#support::Seen<#support::Own, Self, ()>>::DROPS);));
    quote! {{
        #undropped
        &#support::Impls {
            deref: #deref, next: #next, clone: #clone, bounded_clone: #bounded_clone, may_hide_clone: #may_hide_clone, into_iter: [#(#into_iter),*],
            name: ::core::any::type_name::<Self>, holds_transients: #holds_transients, is_copy: #is_copy,
            module: ::core::module_path!(), private: &[#(#private),*],
        }
    }}
}

/// An expression for `Impls::bounded_clone`, if the type has parameters and asks nothing of them.
fn bounded_clone(name: &Ident, generics: &Generics) -> Option<TokenStream> {
    let (support, params): (_, Vec<_>) =
        (names::support(name.span()), generics.type_params().map(|it| &it.ident).collect());
    let has_predicates = generics.where_clause.as_ref().is_some_and(|clause| !clause.predicates.is_empty());
    if params.is_empty() || has_predicates || generics.type_params().any(|param| !param.bounds.is_empty()) {
        return None;
    }
    let arguments = replace(generics.split_for_impl().1.into_token_stream(), &|rest| match &rest[0] {
        TokenTree::Ident(param) if params.contains(&param) => {
            Some((quote!(<#param as #support::Value>::ShaderAsIfClone), 1))
        }
        _ => None,
    });
    let found = fact_if_seen("Clone", &quote!(#name #arguments), &quote!(()), name.span());
    Some(quote!(#support::if_all_clone(#found, &[#(<#params as #support::Value>::SHADER_CLONE),*])))
}

/// A variant of `Visible`, unless the field is `pub`.
fn visible(visibility: &Visibility) -> Option<TokenStream> {
    let segments = match visibility {
        Visibility::Public(_) => return None,
        Visibility::Inherited => return Some(quote!(Up(0))),
        Visibility::Restricted(within) => &within.path.segments,
    };
    let (down, up) = (segments.len() - 1, segments.iter().filter(|segment| segment.ident == "super").count());
    Some(if segments[0].ident == "crate" { quote!(Down(#down)) } else { quote!(Up(#up)) })
}

/// The type of an enum's discriminants.
fn repr(attributes: &[Attribute]) -> TokenStream {
    listed(attributes, "repr")
        .into_iter()
        .find(|name| name.to_string().starts_with(['i', 'u']))
        .map_or(quote!(isize), |name| quote!(#name))
}

/// The last name of each entry in attributes such as `#[derive(..)]`.
fn listed(attributes: &[Attribute], name: &str) -> Vec<Ident> {
    let lists = attributes.iter().filter(|attribute| attribute.path().is_ident(name));
    let entries = lists
        .filter_map(|list| list.parse_args_with(Punctuated::<syn::Meta, Token![,]>::parse_terminated).ok())
        .flatten();
    entries.filter_map(|entry| entry.path().segments.last().map(|last| last.ident.clone())).collect()
}

/// `generics` may have more parameters than the type's `own`.
fn describe(
    name: &Ident,
    identity: Option<Ident>,
    [own, generics]: [&Generics; 2],
    ty: &TokenStream,
    write: &TokenStream,
    sample: &TokenStream,
) -> TokenStream {
    let (quiet, support) = (names::quiet(), names::support(name.span()));
    let (generics, identities) = (generics::for_shader(generics), generics::identities_with_items(generics));
    let ((params, _, bounds), arguments) = (generics.split_for_impl(), own.split_for_impl().1);
    let identity = identity.map_or(
        quote!(
            pub struct __Identity;
        ),
        |shared| quote!(type __Identity = #shared;),
    );
    let type_arguments = own.type_params().take(3).enumerate().map(|(position, syn::TypeParam { ident, .. })| {
        quote!(impl #params #support::Argument<#position> for #name #arguments #bounds { type Type = #ident; })
    });
    quote! {
        #quiet
        const _: () = {
            use #support::Unseen as _;
            #(#type_arguments)*
            #identity
            impl #params #support::Describe for #name #arguments #bounds {
                type ShaderId = (__Identity, #(#identities,)*);
                type Precision = #support::Own;
                const SHADER_TYPE: &'static #support::Type = #ty;
                #[inline]
                fn write_parts(&self, __to: &mut impl #support::Writer) { #write }
                #[inline]
                fn sample_of_variant(__variant: usize) -> ::core::option::Option<Self> where for<'__any> Self: ::core::marker::Sized { #sample }
            }
        };
    }
}

/// A derive that the macro can see is proof that the impl goes field by field.
fn derived(attributes: &[Attribute], name: &Ident, generics: &Generics, fields: &[Type]) -> Vec<TokenStream> {
    let (quiet, support, derives) = (names::quiet(), names::support(name.span()), listed(attributes, "derive"));
    let copies = derives.iter().any(|derive| derive == "Copy") && generics.type_params().next().is_none();
    let of_derive = |derive: &Ident| {
        let mut generics = generics::for_shader(generics);
        let (operand, fact) = if derive != "Clone" {
            let of = |ty: &Type| counterpart(&derive.to_string(), &ty.to_token_stream(), name.span());
            let counterparts: Vec<_> = fields.iter().map(of).collect();
            // `for<'_>` defers the check to where the impl is used, so a CPU-only comparison is no error.
            let bounds = fields
                .iter()
                .zip(&counterparts)
                .map(|(ty, counterpart)| -> syn::WherePredicate { syn::parse_quote!(for<'__any> #ty: #counterpart) });
            generics.make_where_clause().predicates.extend(bounds);
            (quote!(Self), quote!(Fieldwise(&[#(<#fields as #counterparts>::FACT),*])))
        } else if copies {
            (quote!(()), quote!(BuiltIn))
        } else {
            // The linker knows how to clone a closure or iterator, which has no description.
            let transient = generics::transient(&generics);
            let facts = fields.iter().map(|ty| match mentions(quote!(#ty), &|name| transient.contains(name)) {
                true => quote!(#support::Fact::Intrinsic(#support::Intrinsic::Duplicate)),
                false => crate::body::of_value(ty, "SHADER_CLONE"),
            });
            (quote!(()), quote!(Fieldwise(&[#(#facts),*])))
        };
        let own = counterpart(&derive.to_string(), &operand, name.span());
        let (params, arguments, bounds) = generics.split_for_impl();
        quote!(#quiet impl #params #own for #name #arguments #bounds { const FACT: #support::Fact = #support::Fact::#fact; })
    };
    let methods = derives.iter().filter_map(StdTrait::named).flat_map(|known| known.methods).copied();
    let methods: Vec<_> = methods.chain(["into"]).collect();
    // With generics, the check would find the derived impl itself.
    let check = generics
        .params
        .is_empty()
        .then(|| hiding::check(generics, &syn::parse_quote!(#name), Methods::Listed(&methods)));
    derives
        .iter()
        .filter(|derive| ["Clone", "PartialEq", "PartialOrd", "Ord"].iter().any(|known| derive == known))
        .map(of_derive)
        .chain(check.flatten())
        .collect()
}
