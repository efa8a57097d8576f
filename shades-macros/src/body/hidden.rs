//! Variables that an item of an inner block hides, as `fn step` hides a parameter `step`.
//!
//! Scopes know only variables, and an import may bring a type or module of the same name, which hides nothing.

use super::Lowering;
use crate::declared::{globs, imports};
use crate::names::is_capitalised;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Block, Item};

impl Lowering<'_> {
    /// Refuses a variable in `block` that its `items` hide. Also gives statements in which rustc refuses one that they import.
    pub(super) fn check_hidden(&self, block: &Block, items: &[Item]) -> syn::Result<TokenStream> {
        let mut variables = Vec::new();
        if items.iter().any(|item| matches!(item, Item::Use(_)) || value_name(item).is_some()) {
            self.collect_variables(block.to_token_stream(), &mut variables);
        }
        if let Some(name) = variables.iter().find(|name| items.iter().any(|item| value_name(item) == Some(name))) {
            return super::refuse(name, format!("the item `{name}` hides a variable of that name; rename one of them"));
        }
        let uses: Vec<_> =
            items.iter().filter_map(|item| if let Item::Use(it) = item { Some(it) } else { None }).collect();
        variables.retain(|name| {
            // An enum's variants and std's `consts` all start with a capital.
            let may_have = |path: &Vec<&Ident>| {
                is_capitalised(name) || path.last().is_none_or(|last| !is_capitalised(last) && *last != "consts")
            };
            uses.iter()
                .any(|it| globs(&it.tree).iter().any(may_have) || imports(it).iter().any(|each| each.name == name))
        });
        let checks = variables.iter().map(|name| quote_spanned!(name.span()=> let _ = &raw const #name;));
        Ok(if variables.is_empty() { quote!() } else { quote!({ #(#uses)* #(#checks)* }) })
    }

    fn collect_variables(&self, tokens: TokenStream, found: &mut Vec<Ident>) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is = |index: usize, mark| matches!(tokens.get(index), Some(TokenTree::Punct(it)) if it.as_char() == mark);
        for (index, token) in tokens.iter().enumerate() {
            let [last, earlier] = [1, 2].map(|back| index.wrapping_sub(back));
            let is_member =
                (is(last, '.') && !is(earlier, '.')) || (is(last, ':') && is(earlier, ':')) || is(index + 1, ':');
            match token {
                TokenTree::Group(group) => self.collect_variables(group.stream(), found),
                TokenTree::Ident(name) if !is_member && !found.contains(name) && self.scopes.find(name).is_some() => {
                    found.push(name.clone())
                }
                _ => {}
            }
        }
    }
}

fn value_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Fn(function) => Some(&function.sig.ident),
        Item::Const(syn::ItemConst { ident, .. }) | Item::Static(syn::ItemStatic { ident, .. }) => Some(ident),
        Item::Struct(record) => record.semi_token.map(|_| &record.ident),
        _ => None,
    }
}
