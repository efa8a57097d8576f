//! The names that one module declares and imports.

use super::tree::{ModuleId, Tree};
use crate::declared::{Declaration, globs, imports, item_name};
use proc_macro2::Ident;
use std::collections::HashMap;
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Item, Visibility};

#[derive(Default)]
pub struct Scope {
    pub modules: HashMap<String, ModuleId>,
    pub items: HashMap<String, Own>,
    pub imports: HashMap<String, Vec<Import>>,
    pub globs: Vec<Import>,
}

/// An item, by its position in its [`Module`](super::tree::Module).
#[derive(Clone, Copy)]
pub enum Own {
    Shader(usize, Exposure),
    Plain(usize, Exposure),
    Conditional,
}

/// One name of a `use`, or a glob.
pub struct Import {
    pub path: Vec<String>,
    pub exposure: Exposure,
    /// What the `use` itself shows.
    pub declaration: Option<Declaration>,
}

#[derive(Clone, Copy)]
pub struct Exposure {
    /// Whether a glob outside the module may see it.
    is_public: bool,
    pub reach: Reach,
}

impl Exposure {
    pub fn is_seen(self, is_from_inside: bool) -> bool {
        self.is_public || is_from_inside
    }
}

/// The module to which a name is confined, if any. Of two that are around the same module, the inner is the greater.
pub type Reach = Option<ModuleId>;

impl Scope {
    pub fn of(tree: &Tree, id: ModuleId) -> Rc<Self> {
        let (module, mut scope) = (&tree[id], Self::default());
        scope.modules.extend(tree.children(id).map(|(name, child)| (name.clone(), child)));
        scope.items.extend(module.conditional_names.iter().map(|name| (name.clone(), Own::Conditional)));
        for (position, item) in module.plain_items.iter().enumerate() {
            scope
                .items
                .extend(item_name(item).map(|name| (text(name), Own::Plain(position, exposure(item, tree, id)))));
        }
        for (position, item) in module.items.iter().enumerate() {
            let exposure = exposure(item, tree, id);
            scope.items.extend(item_name(item).map(|name| (text(name), Own::Shader(position, exposure))));
            let Item::Use(all) = item else { continue };
            let import = |path: &[&Ident], declaration| Import {
                path: path.iter().map(|it| text(it)).collect(),
                exposure,
                declaration,
            };
            scope.globs.extend(globs(&all.tree).iter().map(|path| import(path, None)));
            for each in imports(all) {
                // A trait that is imported as `_` is asked for by its own name.
                let name = text(each.path.last().filter(|_| each.name == "_").unwrap_or(&each.name));
                let declaration = Declaration::of_import(&each).filter(|_| each.name != "_");
                scope.imports.entry(name).or_default().push(import(&each.path, declaration));
            }
        }
        Rc::new(scope)
    }

    /// Whether an item or import has this name, which then hides a glob's.
    pub fn spells(&self, name: &str) -> bool {
        self.items.contains_key(name) || self.imports.contains_key(name)
    }
}

fn exposure(item: &Item, tree: &Tree, module: ModuleId) -> Exposure {
    let visibility = match item {
        Item::Const(item) => &item.vis,
        Item::Enum(item) => &item.vis,
        Item::Fn(item) => &item.vis,
        Item::Static(item) => &item.vis,
        Item::Struct(item) => &item.vis,
        Item::Trait(item) => &item.vis,
        Item::Type(item) => &item.vis,
        Item::Use(item) => &item.vis,
        _ => &Visibility::Inherited,
    };
    let reach = match visibility {
        Visibility::Public(_) => None,
        Visibility::Restricted(to) if to.path.is_ident("crate") => Some(tree[module].root),
        // `pub(in path)` reaches at least as far as `pub(super)`, unless it is pointless.
        Visibility::Restricted(to) if !to.path.is_ident("self") => tree[module].parent.or(Some(module)),
        _ => Some(module),
    };
    Exposure { is_public: !matches!(visibility, Visibility::Inherited), reach }
}

pub fn text(name: &Ident) -> String {
    name.unraw().to_string()
}

pub fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| text(&segment.ident)).collect()
}
