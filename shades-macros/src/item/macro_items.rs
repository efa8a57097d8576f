//! Items that a `macro_rules!` writes, which `#[shader]` does not get to see.

use super::Errors;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{ImplItem, Item, TraitItem};

/// Makes the macros that `items` both define and call pass their output through `shades!`.
pub fn cover(items: &mut [Item]) {
    let called = |item: &Item| match item {
        Item::Macro(call) if call.ident.is_none() => call.mac.path.get_ident().cloned(),
        _ => None,
    };
    let mut pending: Vec<Ident> = items.iter().filter_map(called).collect();
    // A macro can call only those before it, or itself.
    for item in items.iter_mut().rev() {
        let Item::Macro(definition) = item else { continue };
        if definition.ident.as_ref().is_some_and(|name| pending.contains(name)) {
            let rules = std::mem::take(&mut definition.mac.tokens);
            definition.mac.tokens = wrap_outputs(rules, &mut pending);
        }
    }
}

/// Also notes the macros that an output calls outside any braces, and so as items.
fn wrap_outputs(rules: TokenStream, called: &mut Vec<Ident>) -> TokenStream {
    let mut is_output = false;
    let wrap = |token| match token {
        TokenTree::Group(output) if std::mem::take(&mut is_output) => {
            let items = output.stream();
            note_calls(items.clone(), called);
            Group::new(Delimiter::Brace, quote!(shades_core::shades! { #items })).into()
        }
        other => {
            is_output = matches!(&other, TokenTree::Punct(arrow) if arrow.as_char() == '>');
            other
        }
    };
    rules.into_iter().map(wrap).collect()
}

fn note_calls(items: TokenStream, called: &mut Vec<Ident>) {
    let tokens: Vec<_> = items.into_iter().collect();
    for pair in tokens.windows(2) {
        match pair {
            [TokenTree::Ident(name), TokenTree::Punct(bang)] if bang.as_char() == '!' => called.push(name.clone()),
            [TokenTree::Punct(dollar), TokenTree::Group(repeated)] if dollar.as_char() == '$' => {
                note_calls(repeated.stream(), called)
            }
            _ => {}
        }
    }
}

/// A macro among a trait's items could write a method that the graph would not follow.
pub fn refuse_members(item: &Item, errors: &mut Errors) {
    let calls: Vec<_> = match item {
        Item::Impl(block) if block.trait_.is_some() => block
            .items
            .iter()
            .filter_map(|member| if let ImplItem::Macro(call) = member { Some(&call.mac) } else { None })
            .collect(),
        Item::Trait(definition) => definition
            .items
            .iter()
            .filter_map(|member| if let TraitItem::Macro(call) = member { Some(&call.mac) } else { None })
            .collect(),
        _ => Vec::new(),
    };
    let message = "`#[shader]` cannot see through a macro; let the macro write the whole `#[shader]` item";
    calls.into_iter().for_each(|call| errors.push(syn::Error::new_spanned(&call.path, message)));
}
