//! The names that items declare and import.

use crate::names::{self, is_capitalised};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Item, ItemUse, UseTree};

/// The function of std or glam at `path`, if the library has it.
pub(super) fn lent_function<'a>(path: &[&'a Ident]) -> Option<&'a Ident> {
    const HOMES: [&str; 9] = ["std", "core", "glam", "prelude", "mem", "cmp", "array", "iter", "slice"];
    let (&name, modules) = path.split_last()?;
    let is_at_home = modules.iter().any(|module| HOMES.iter().any(|home| module == home));
    (is_at_home && names::is_library_function(name)).then_some(name)
}

/// The twin of each function of std or glam that `import` renames, under the new name.
pub fn renamed_twins(import: &ItemUse) -> Vec<TokenStream> {
    let twin = |Import { path, name }: Import| {
        let original = lent_function(&path).filter(|original| *original != name && name != "_")?;
        let (hidden, support, visibility) = (names::hidden(), names::support(name.span()), &import.vis);
        Some(quote!(#hidden #visibility use #support::scope::__twins::#original as #name;))
    };
    imports(import).into_iter().filter_map(twin).collect()
}

/// Whether `name` can mean one of `items`, or something that they import.
pub fn may_declare(items: &[Item], name: &Ident) -> bool {
    items.iter().any(|item| match item {
        Item::Use(import) => {
            (!globs(&import.tree).is_empty() && is_capitalised(name))
                || imports(import).iter().any(|each| each.name == name)
        }
        _ => item_name(item) == Some(name),
    })
}

/// The path before each `*` of a `use`.
pub fn globs(tree: &UseTree) -> Vec<Vec<&Ident>> {
    match tree {
        UseTree::Path(path) => globs(&path.tree).iter().map(|rest| [&[&path.ident], &rest[..]].concat()).collect(),
        UseTree::Group(group) => group.items.iter().flat_map(globs).collect(),
        UseTree::Glob(_) => vec![Vec::new()],
        UseTree::Name(_) | UseTree::Rename(_) => Vec::new(),
    }
}

/// Whether `item` has a glob over a module that may have shader functions.
pub(super) fn is_module_glob(item: &Item) -> bool {
    let has_none =
        |name: &&Ident| is_capitalised(name) || ["std", "core", "prelude"].iter().any(|known| *name == known);
    matches!(item, Item::Use(import) if globs(&import.tree).iter().any(|path| !path.iter().any(has_none)))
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

pub(super) fn imports_among(items: &[Item]) -> impl Iterator<Item = Import<'_>> {
    items.iter().flat_map(|item| if let Item::Use(import) = item { imports(import) } else { Vec::new() })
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
