//! What the items around a function tell about its names, where their spelling would mislead.
//!
//! The macro must choose what to write for `a::b` before rustc has resolved it. It goes by Rust's
//! naming conventions, except for the names that it sees declared.

use crate::names::{self, is_capitalised, is_screaming};
use crate::std_traits::StdTrait;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::{HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{ImplItem, Item, ItemUse, Path, Type, UseTree, parse_quote};

#[derive(Clone, Default)]
pub struct Declared {
    /// Structs and aliases, which cannot be variants, and enums.
    types: HashSet<String>,
    /// The structs that are values too: those without braces.
    constructors: HashSet<String>,
    /// The constants whose names are not in upper case.
    constants: HashSet<String>,
    /// The traits of std that were imported under another name.
    traits: HashMap<String, StdTrait>,
}

impl Declared {
    /// What is known inside a block that has these items.
    pub fn with<'i>(&self, items: impl IntoIterator<Item = &'i Item>) -> Self {
        let mut inner = self.clone();
        items.into_iter().for_each(|item| inner.add(item));
        inner
    }

    /// What is known inside `module`, which sees the names around it only if it imports them all.
    pub fn inside(&self, module: &[Item]) -> Self {
        let imports_all = |item: &Item| matches!(item, Item::Use(ItemUse { tree: UseTree::Path(path), .. }) if path.ident == "super" && matches!(*path.tree, UseTree::Glob(_)));
        if module.iter().any(imports_all) { self.clone() } else { Self::default() }
    }

    fn add(&mut self, item: &Item) {
        if let Some(name) = item_name(item).filter(|_| !matches!(item, Item::Fn(_))) {
            self.forget(name);
        }
        match item {
            Item::Struct(record) => {
                self.types.insert(record.ident.to_string());
                self.constructors.extend(record.semi_token.map(|_| record.ident.to_string()));
            }
            Item::Enum(_) | Item::Type(_) => self.types.extend(item_name(item).map(Ident::to_string)),
            Item::Const(constant) => self.add_constant(&constant.ident),
            Item::Impl(block) => block.items.iter().for_each(|member| match member {
                ImplItem::Const(constant) if is_capitalised(&constant.ident) => self.add_constant(&constant.ident),
                _ => {}
            }),
            Item::Use(import) => {
                for Import { path, name } in imports(import) {
                    self.forget(name);
                    let std_trait = path.last().filter(|last| **last != name).and_then(|last| StdTrait::named(last));
                    self.traits.extend(std_trait.map(|known| (name.to_string(), known)));
                }
            }
            _ => {}
        }
    }

    fn add_constant(&mut self, name: &Ident) {
        self.constants.extend((!is_screaming(name)).then(|| name.to_string()));
    }

    fn forget(&mut self, name: &Ident) {
        let name = name.to_string();
        self.types.remove(&name);
        self.constructors.remove(&name);
        self.constants.remove(&name);
        self.traits.remove(&name);
    }

    /// Notes the names that `ty` is made of.
    pub fn add_type(&mut self, ty: &Type) {
        struct Names<'a>(&'a mut HashSet<String>);
        impl VisitMut for Names<'_> {
            fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
                // `Name<N>` may hold a constant, but that cannot be a module or a variant either.
                self.0.extend(
                    ty.path.segments.first().filter(|_| ty.path.segments.len() == 1).map(|only| only.ident.to_string()),
                );
                visit_mut::visit_type_path_mut(self, ty);
            }
        }
        Names(&mut self.types).visit_type_mut(&mut ty.clone());
    }

    /// Whether `name` is certain to be a type.
    pub fn has_type(&self, name: &Ident) -> bool {
        name == "Self" || self.types.contains(&name.to_string())
    }

    /// Whether a path segment is a type or trait, rather than a module.
    pub fn is_type(&self, name: &Ident) -> bool {
        names::is_type(name) || self.has_type(name)
    }

    pub fn has_constructor(&self, name: &Ident) -> bool {
        self.constructors.contains(&name.to_string())
    }

    pub fn has_constant(&self, name: &Ident) -> bool {
        !self.constants.is_empty() && self.constants.contains(&name.to_string())
    }

    /// Gives std's traits their own names back, by which their impls and bounds are recognised.
    pub fn restore_trait_names(&self, item: &mut Item) {
        struct Restore<'a>(&'a HashMap<String, StdTrait>);
        impl VisitMut for Restore<'_> {
            fn visit_path_mut(&mut self, path: &mut Path) {
                visit_mut::visit_path_mut(self, path);
                let first = &mut path.segments[0];
                if let Some(known) = self.0.get(&first.ident.to_string()).filter(|_| path.leading_colon.is_none()) {
                    first.ident = Ident::new(known.name, first.ident.span());
                    let module = known.module(first.ident.span());
                    *path = parse_quote!(#module::#path);
                }
            }

            fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
                let length = expr.path.segments.len();
                visit_mut::visit_expr_path_mut(self, expr);
                shift(&mut expr.qself, expr.path.segments.len() - length);
            }

            fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
                let length = ty.path.segments.len();
                visit_mut::visit_type_path_mut(self, ty);
                shift(&mut ty.qself, ty.path.segments.len() - length);
            }
        }
        fn shift(qself: &mut Option<syn::QSelf>, by: usize) {
            qself.iter_mut().for_each(|qself| qself.position += by);
        }
        match item {
            _ if self.traits.is_empty() => {}
            Item::Use(import)
                if imports(import).iter().any(|each| self.traits.contains_key(&each.name.to_string())) =>
            {
                import.attrs.push(parse_quote!(#[allow(unused_imports)]));
            }
            // Its own names may hide these.
            Item::Mod(_) => {}
            _ => Restore(&self.traits).visit_item_mut(item),
        }
    }
}

/// The twin of each function of std or glam that `import` renames, under the new name.
pub fn renamed_twins(import: &ItemUse) -> Vec<TokenStream> {
    const HOMES: [&str; 8] = ["std", "core", "glam", "prelude", "mem", "cmp", "array", "iter"];
    let twin = |Import { path, name }: Import| {
        let (original, modules) = path.split_last()?;
        let is_lent = names::is_library_function(original)
            && modules.iter().any(|module| HOMES.iter().any(|home| module == home));
        let (hidden, support, visibility) = (names::hidden(), names::support(name.span()), &import.vis);
        (is_lent && *original != name && name != "_")
            .then(|| quote!(#hidden #visibility use #support::scope::__twins::#original as #name;))
    };
    imports(import).into_iter().filter_map(twin).collect()
}

pub fn item_name(item: &Item) -> Option<&Ident> {
    Some(match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    })
}

/// One name that a `use` brings in.
pub struct Import<'a> {
    pub path: Vec<&'a Ident>,
    pub name: &'a Ident,
}

/// The names of a `use`, without its globs.
pub fn imports(import: &ItemUse) -> Vec<Import<'_>> {
    fn walk<'a>(tree: &'a UseTree, modules: &[&'a Ident], found: &mut Vec<Import<'a>>) {
        let below = |last| [modules, &[last]].concat();
        match tree {
            UseTree::Path(path) => walk(&path.tree, &below(&path.ident), found),
            UseTree::Name(only) => {
                let name = modules.last().filter(|_| only.ident == "self").copied().unwrap_or(&only.ident);
                found.push(Import { path: below(&only.ident), name });
            }
            UseTree::Rename(renamed) => found.push(Import { path: below(&renamed.ident), name: &renamed.rename }),
            UseTree::Group(group) => group.items.iter().for_each(|tree| walk(tree, modules, found)),
            UseTree::Glob(_) => {}
        }
    }
    let mut found = Vec::new();
    walk(&import.tree, &[], &mut found);
    found
}
