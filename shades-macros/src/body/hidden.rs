//! Variables that an item of an inner block hides, as `fn step` hides a parameter `step`.
//!
//! Scopes know only variables, and an import may bring a type or module of the same name, which hides nothing.

use super::Lowering;
use crate::declared::{globs, imports};
use crate::names::is_library_function;
use crate::tokens::calls;
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Block, Item, PatIdent};

impl Lowering<'_> {
    /// Hides the variables in `block` that its `items` do, and returns their names.
    ///
    /// Where an import may hide one, also gives statements in which rustc refuses that.
    pub(super) fn hide_variables(&mut self, block: &Block, items: &[Item]) -> (Vec<Ident>, TokenStream) {
        let mut variables = Vec::new();
        if items.iter().any(|item| matches!(item, Item::Use(_)) || value_name(item).is_some()) {
            self.collect_variables(block.to_token_stream(), &mut variables);
        }
        let is_declared =
            |name: &mut Ident| items.iter().any(|item| value_name(item).is_some_and(|it| is_same(it, name)));
        let mut hidden: Vec<_> = variables.extract_if(.., is_declared).collect();
        let uses: Vec<_> =
            items.iter().filter_map(|item| if let Item::Use(it) = item { Some(it) } else { None }).collect();
        variables.retain(|name| {
            uses.iter().any(|it| !globs(&it.tree).is_empty() || imports(it).iter().any(|each| is_same(each.name, name)))
        });
        // A number cannot be called, so the import has brought a function.
        let is_function = |name: &mut Ident| {
            self.scopes.find(name).is_some_and(|variable| self.scopes.seen(variable).is_numeric())
                && calls(block.to_token_stream())
                    .iter()
                    .any(|it| is_same(&it.name, name) && it.owner.is_none() && !it.is_method)
        };
        hidden.extend(variables.extract_if(.., is_function));
        let each_import = || uses.iter().flat_map(|it| imports(it));
        hidden.extend(
            variables
                .extract_if(.., |name| each_import().any(|it| is_same(it.name, name) && is_std_function(&it.path))),
        );
        hidden.iter().for_each(|name| self.scopes.hide(name));
        // The `fn` keeps the name from being the pattern of an imported constant or variant.
        let check = |name: &Ident| {
            quote_spanned! {name.span()=>
                { fn #name() {} let #name = __Unhidden; { #(#uses)* __unhidden(#name); } }
            }
        };
        (hidden, variables.iter().map(check).collect())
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
                TokenTree::Ident(name) if is_member || found.iter().any(|known| is_same(known, name)) => {}
                TokenTree::Ident(name) if self.scopes.find(name).is_some() => found.push(name.clone()),
                _ => {}
            }
        }
    }
}

/// Puts items between `block` and the variables that it has `hidden`. rustc refuses to import what directly hides one.
pub fn shield(block: &mut Block, hidden: &[Ident]) {
    if !hidden.is_empty() {
        block.stmts = vec![super::block::verbatim(quote!(#(fn #hidden() {})* #block))];
    }
}

/// Renames these bindings. The items of a function's body stand outside its copy, where they cannot hide a parameter.
pub struct Rename<'a>(pub &'a [Ident]);

impl VisitMut for Rename<'_> {
    fn visit_pat_ident_mut(&mut self, binding: &mut PatIdent) {
        if self.0.iter().any(|name| is_same(name, &binding.ident)) {
            binding.ident = format_ident!("__hidden_{}", binding.ident);
        }
        visit_mut::visit_pat_ident_mut(self, binding);
    }
}

fn is_same(a: &Ident, b: &Ident) -> bool {
    a.unraw() == b.unraw()
}

fn is_std_function(path: &[&Ident]) -> bool {
    matches!(path, [root, .., name] if (*root == "std" || *root == "core") && is_library_function(name))
}

fn value_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Fn(function) => Some(&function.sig.ident),
        Item::Const(syn::ItemConst { ident, .. }) | Item::Static(syn::ItemStatic { ident, .. }) => Some(ident),
        Item::Struct(record) => record.semi_token.map(|_| &record.ident),
        _ => None,
    }
}
