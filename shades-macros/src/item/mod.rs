//! Keeps each of the user's items, and adds the hidden ones that lead to its graph.

mod admit;
mod attributes;
mod bytes;
mod combinator;
mod configure;
mod constant;
mod data;
mod entry;
mod function;
pub mod generics;
pub mod hiding;
pub mod local_impls;
mod macro_items;
mod method;
mod operator;
pub mod outlives;
pub mod plain;
mod relax;
pub mod signature;
pub mod strengthen;
mod traits;

use crate::declared::{self, Declared};
use crate::tokens::{conditions, mentions, take_attributes};
use crate::{editor, fragments};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Item, ItemMod, Meta};

/// Expands `#[shader(arguments)] item`.
pub fn expand(mut arguments: TokenStream, mut item: Item, declared: &Declared) -> TokenStream {
    let mut errors = Errors::default();
    fragments::keep_precedence(&mut item);
    if let Some(question) = configure::resolve(&arguments, &mut item) {
        return question;
    }
    let imports = declared.restore_trait_names(&mut item);
    macro_items::refuse_members(&item, &mut errors);
    declared.mark_namesakes(&mut item);
    admit::slices(&mut item, declared);
    if arguments.to_string() == "closures" {
        admit::all_closures(&mut item);
        arguments = TokenStream::new();
    } else if declared.has_transient_traits() && !matches!(item, Item::Mod(_)) {
        admit::closures(&mut item, &|bound| declared.implies_transient(bound));
    }
    admit::in_takers(&mut item, declared);
    admit::held(&mut item, declared);
    let takes_slices = matches!(item, Item::Trait(_)) && arguments.to_string() == "slices";
    let is_group = arguments.to_string() == "bind_group";
    if is_group && !matches!(item, Item::Struct(_)) {
        errors.push(syn::Error::new_spanned(core::mem::take(&mut arguments), "only a struct can be a bind group"));
    } else if !arguments.is_empty() && !takes_slices && !is_group && !matches!(item, Item::Fn(_)) {
        errors.push(syn::Error::new_spanned(&arguments, "only a function can be an entry point"));
    }
    let is_visible_beside = (!arguments.is_empty() && !takes_slices) || matches!(item, Item::Struct(_) | Item::Enum(_));
    let within = declared.within(&item);
    let declared = within.as_ref().unwrap_or(declared);
    let identities = local_impls::identify(&mut item);
    let mut beside = match &mut item {
        Item::Fn(function)
            if mentions(function.sig.to_token_stream(), &|name| name == "Self")
                || function.sig.receiver().is_some() =>
        {
            errors.push(syn::Error::new(
                Span::call_site(),
                "put `#[shader]` on the whole `impl` or trait, not on one of its functions",
            ));
            Vec::new()
        }
        Item::Fn(function) => function::expand(arguments, function, declared, &mut errors),
        Item::Struct(record) => {
            let group = is_group.then(|| entry::group::expand_struct(record, &mut errors));
            data::expand_struct(record, declared, &mut errors).into_iter().chain(group).collect()
        }
        Item::Enum(choice) => data::expand_enum(choice, declared, &mut errors),
        Item::Trait(definition) => traits::expand_trait(definition, takes_slices, declared, &mut errors),
        Item::Impl(block) if block.trait_.is_some() => traits::expand_impl(block, declared, &mut errors),
        Item::Impl(block) => method::expand_inherent(block, declared, &mut errors),
        Item::Mod(module) => {
            expand_module(module, declared, &mut errors);
            Vec::new()
        }
        Item::Union(union) => {
            errors.push(syn::Error::new(union.union_token.span, crate::unsupported::UNIONS));
            Vec::new()
        }
        Item::Use(import) => declared::renamed_twins(import),
        Item::Const(constant) if constant.ident == "_" => {
            local_impls::cover_anonymous(&mut constant.expr, declared);
            Vec::new()
        }
        other => constant::expand(other, declared, &mut errors),
    };
    local_impls::cover(&mut item, declared);
    strengthen::for_callees(&mut item, declared);
    relax::item(&mut item, declared);
    if editor::is_host() {
        editor::remove_hidden_members(&mut item);
        // Users can name an entry point's `stage()`, and a type's impl of `Value`.
        beside.retain(|_| is_visible_beside);
    }
    let (conditions, errors) = (attributes_of(&mut item).map(|attributes| conditions(attributes)), errors.0);
    let errors = errors.into_iter().flatten().map(syn::Error::into_compile_error);
    let beside = errors.chain(beside).chain(identities).chain(imports);
    quote!(#item #(#conditions #beside)*)
}

/// Expands the items of a block, whether or not they have their own `#[shader]`.
pub fn expand_all(items: Vec<Item>, outer: &Declared) -> TokenStream {
    if items.is_empty() { TokenStream::new() } else { expand_each(&outer.with(&items), items) }
}

fn expand_each(declared: &Declared, mut items: Vec<Item>) -> TokenStream {
    macro_items::cover(&mut items);
    let expand_one = |mut item: Item| {
        let Some(attributes) = attributes_of(&mut item) else { return item.into_token_stream() };
        let own = take_attributes(attributes, "shader").pop();
        if own.is_none() && attributes.iter().any(is_for_tests) {
            return item.into_token_stream();
        }
        match own.map(|attribute| attribute.meta) {
            Some(Meta::List(list)) => expand(list.tokens, item, declared),
            _ => expand(TokenStream::new(), item, declared),
        }
    };
    items.into_iter().map(expand_one).collect()
}

fn expand_module(module: &mut ItemMod, declared: &Declared, errors: &mut Errors) {
    match &mut module.content {
        Some((_, items)) => {
            *items = vec![Item::Verbatim(expand_each(&declared.inside(&module.ident, items), std::mem::take(items)))];
        }
        None => errors.push(syn::Error::new(
            module.ident.span(),
            "`#[shader]` cannot see into another file; move this `mod` out, and put `#[shader]` on the items inside it",
        )),
    }
}

/// Unit tests inside a shader module run on the CPU only.
fn is_for_tests(attribute: &Attribute) -> bool {
    let path = attribute.path();
    path.is_ident("test")
        || (path.is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|name| name == "test"))
}

pub fn attributes_of(item: &mut Item) -> Option<&mut Vec<Attribute>> {
    Some(match item {
        Item::Fn(item) => &mut item.attrs,
        Item::Struct(item) => &mut item.attrs,
        Item::Enum(item) => &mut item.attrs,
        Item::Trait(item) => &mut item.attrs,
        Item::Impl(item) => &mut item.attrs,
        Item::Mod(item) => &mut item.attrs,
        Item::Use(item) => &mut item.attrs,
        Item::Const(item) => &mut item.attrs,
        Item::Type(item) => &mut item.attrs,
        Item::Static(item) => &mut item.attrs,
        _ => return None,
    })
}

/// Gathers errors, so that an item with one is still defined and causes no others.
#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    fn check<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }
}
