//! Moves the types of inner blocks to the outside of a body's copy, where the readers of constants can name them.
//!
//! Each gets a name of its own there, and leaves a `use` in its block, so that all names mean what they did.

use crate::declared::{imports, item_name};
use crate::tokens::{mentions, replace};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Block, Item, Path, Stmt, parse_quote};

/// Takes the types out of the blocks inside `body`, with the constants and aliases that they are made of.
pub fn types(body: &mut Block) -> syn::Result<Vec<Item>> {
    let mut hoister = Hoister::default();
    hoister.visit_block_mut(body);
    hoister.error.map_or(Ok(hoister.hoisted), Err)
}

#[derive(Default)]
struct Hoister {
    /// What the enclosing blocks declare, innermost last, with its name outside if it has moved.
    visible: Vec<(Ident, Option<Ident>)>,
    hoisted: Vec<Item>,
    error: Option<syn::Error>,
}

fn is_type(item: &Item) -> bool {
    matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Mod(_))
}

fn items(block: &mut Block) -> impl Iterator<Item = &mut Item> {
    block.stmts.iter_mut().filter_map(|statement| if let Stmt::Item(item) = statement { Some(item) } else { None })
}

impl Hoister {
    /// The positions among the items of `block` of those that move.
    fn moving(block: &mut Block) -> Vec<usize> {
        /// Collects the definitions of the types in a block and below it.
        struct Types(proc_macro2::TokenStream);
        impl VisitMut for Types {
            fn visit_item_mut(&mut self, item: &mut Item) {
                self.0.extend(is_type(item).then(|| item.to_token_stream()));
            }
        }
        let mut moved = Types(quote!());
        moved.visit_block_mut(block);
        let mut positions = Vec::new();
        loop {
            let moves = |(position, item): &(usize, &mut Item)| {
                let is_part = matches!(item, Item::Const(_) | Item::Type(_))
                    && mentions(moved.0.clone(), &|name| item_name(item) == Some(name));
                !positions.contains(position) && (is_type(item) || is_part)
            };
            let Some((position, item)) = items(block).enumerate().find(moves) else { return positions };
            item.to_tokens(&mut moved.0);
            positions.push(position);
        }
    }

    fn hoist(&mut self, item: &mut Item) {
        let name = item_name(item).expect("what moves has a name").clone();
        let outside = self.outside(&name).expect("its block has declared it");
        // Its own name is the first after the attributes.
        let done = std::cell::Cell::new(false);
        let tokens = replace(item.to_token_stream(), &|rest| match rest {
            [TokenTree::Punct(hash), attribute, ..] if hash.as_char() == '#' => Some((quote!(#hash #attribute), 2)),
            [TokenTree::Ident(own), ..] if *own == name && !done.replace(true) => Some((quote!(#outside), 1)),
            _ => None,
        });
        let mut moved: Item = parse_quote!(#tokens);
        if !matches!(moved, Item::Mod(_)) {
            Rename(self).visit_item_mut(&mut moved);
        }
        self.hoisted.push(moved);
        *item = parse_quote!(use #outside as #name;);
    }

    fn outside(&mut self, name: &Ident) -> Option<Ident> {
        let (_, outside) = self.visible.iter().rev().find(|(declared, _)| declared == name)?;
        if outside.is_none() {
            let message =
                "in a shader, a type in an inner block cannot use this; move both to the function's outermost block";
            self.error.get_or_insert(syn::Error::new(name.span(), message));
        }
        outside.as_ref().map(|outside| Ident::new(&outside.to_string(), name.span()))
    }
}

impl VisitMut for Hoister {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let depth = self.visible.len();
        if items(block).next().is_some() {
            let moving = Self::moving(block);
            for (position, item) in items(block).enumerate() {
                if let Item::Use(import) = &*item {
                    self.visible.extend(imports(import).into_iter().map(|each| (each.name.clone(), None)));
                }
                let number = self.hoisted.len() + 1;
                let outside = |name| moving.contains(&position).then(|| format_ident!("{}_{number}_", name));
                self.visible.extend(item_name(item).map(|name| (name.clone(), outside(name))));
            }
            items(block)
                .enumerate()
                .filter(|(position, _)| moving.contains(position))
                .for_each(|(_, item)| self.hoist(item));
        }
        visit_mut::visit_block_mut(self, block);
        self.visible.truncate(depth);
    }

    // A function inside has its own copy.
    fn visit_item_mut(&mut self, _: &mut Item) {}
}

/// Makes a moved item use the outside names.
struct Rename<'a>(&'a mut Hoister);

impl VisitMut for Rename<'_> {
    fn visit_path_mut(&mut self, path: &mut Path) {
        let first = &mut path.segments[0].ident;
        *first = self.0.outside(first).unwrap_or_else(|| first.clone());
        visit_mut::visit_path_mut(self, path);
    }
}
