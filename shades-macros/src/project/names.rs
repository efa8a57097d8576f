//! Follows imports to the shader items that a module's names and paths stand for.

use super::tree::{ModuleId, Tree};
use crate::declared::{globs, imports, item_name};
use proc_macro2::Ident;
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::ext::IdentExt;
use syn::{Item, Visibility};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ItemId {
    pub module: ModuleId,
    pub name: String,
}

/// What a name stands for, and whether a glob outside the module sees it.
type Bindings<T> = BTreeMap<String, (T, bool)>;

#[derive(Default)]
struct Scope {
    modules: Bindings<ModuleId>,
    /// In the end, the paths to items are here too.
    items: Bindings<ItemId>,
    /// The names of its items and imports, which hide those of a glob.
    spelled: HashSet<String>,
}

struct Import {
    module: ModuleId,
    path: Vec<String>,
    /// None for a glob.
    name: Option<String>,
    is_public: bool,
}

pub struct Names {
    pub tree: Tree,
    /// Of the modules with shaders, of those around them, and of those that their imports lead through.
    scopes: HashMap<ModuleId, Scope>,
    imports: Vec<Import>,
}

impl Names {
    pub fn resolve(tree: Tree) -> Self {
        let modules: Vec<_> = tree.with_shaders().collect();
        let mut names = Self { tree, scopes: HashMap::new(), imports: Vec::new() };
        let around: Vec<_> = modules.iter().flat_map(|&module| names.tree.ancestors(module)).collect();
        around.into_iter().for_each(|module| _ = names.scope(module));
        let mut before = None;
        // An import may rely on a later one.
        while before.replace(names.progress()) != Some(names.progress()) {
            (0..names.imports.len()).for_each(|import| _ = names.follow(import));
            modules.iter().for_each(|&module| names.add_paths(module));
        }
        names
    }

    fn progress(&self) -> usize {
        self.scopes.values().map(|scope| 1 + scope.modules.len() + scope.items.len()).sum()
    }

    fn scope(&mut self, module: ModuleId) -> &mut Scope {
        if !self.scopes.contains_key(&module) {
            self.tree.open(module);
            let scope = self.declarations(module);
            self.scopes.insert(module, scope);
        }
        self.scopes.entry(module).or_default()
    }

    /// Also lists the module's imports.
    fn declarations(&mut self, module: ModuleId) -> Scope {
        let (tree, mut scope) = (&self.tree, Scope::default());
        scope.spelled.extend(tree[module].plain_names.iter().cloned());
        scope.modules.extend(tree[module].children.iter().map(|&child| (tree[child].name.clone(), (child, true))));
        for item in &tree[module].items {
            let is_public = !matches!(visibility(item), Some(Visibility::Inherited));
            if let Item::Use(import) = item {
                let mut add = |path: &[&Ident], name: Option<String>| {
                    scope.spelled.extend(name.clone());
                    let path = path.iter().map(ToString::to_string).collect();
                    self.imports.push(Import { module, path, name, is_public });
                };
                globs(&import.tree).iter().for_each(|path| add(path, None));
                for each in imports(import) {
                    let unnamed =
                        each.path.last().filter(|_| each.name == "_").map(|last| format!("_{}", last.unraw()));
                    add(&each.path, Some(unnamed.unwrap_or_else(|| each.name.to_string())));
                }
            } else if let Some(name) = item_name(item).map(Ident::to_string) {
                scope.spelled.insert(name.clone());
                scope.items.insert(name.clone(), (ItemId { module, name }, is_public));
            }
        }
        scope
    }

    fn module_at(&mut self, from: ModuleId, path: &[String]) -> Option<ModuleId> {
        let first = path.first().and_then(|first| self.tree.crates.get(first)).copied();
        path.iter().enumerate().try_fold(from, |module, (position, name)| match &**name {
            "crate" => Some(self.tree[module].root),
            "self" => Some(module),
            "super" => self.tree[module].parent,
            _ => self.scope(module).modules.get(name).map(|found| found.0).or(first.filter(|_| position == 0)),
        })
    }

    fn item_at(&mut self, from: ModuleId, path: &[String]) -> Option<ItemId> {
        let (name, modules) = path.split_last()?;
        let home = self.module_at(from, modules)?;
        Some(self.scope(home).items.get(name)?.0.clone())
    }

    fn follow(&mut self, import: usize) -> Option<()> {
        let Import { module, ref path, ref name, is_public } = self.imports[import];
        let (path, name) = (path.clone(), name.clone());
        let source = self.module_at(module, &path);
        if let Some(name) = name {
            let item = self.item_at(module, &path);
            let scope = self.scope(module);
            scope.items.extend(item.map(|item| (name.clone(), (item, is_public))));
            scope.modules.entry(name).or_insert((source?, is_public));
            return Some(());
        }
        let source = source?;
        let is_inside = self.tree.ancestors(module).any(|around| around == source);
        let Scope { modules, items, .. } = self.scope(source);
        let (modules, items) = (modules.clone(), items.clone());
        let scope = self.scope(module);
        add_glob(&mut scope.modules, modules, &scope.spelled, [is_inside, is_public]);
        add_glob(&mut scope.items, items, &scope.spelled, [is_inside, is_public]);
        Some(())
    }

    /// Bounds and calls go by a path's last segment, so that stands for the item too, unless it is taken.
    fn add_paths(&mut self, module: ModuleId) {
        for path in self.tree[module].paths.clone() {
            let segments: Vec<_> = path.split("::").map(str::to_owned).collect();
            let found = (2..=segments.len()).find_map(|end| Some((self.item_at(module, &segments[..end])?, end)));
            let Some((item, end)) = found else { continue };
            let scope = self.scope(module);
            for name in [segments[..end].join("::"), segments[end - 1].clone()] {
                if !scope.spelled.contains(&name) {
                    scope.items.entry(name).or_insert_with(|| (item.clone(), false));
                }
            }
        }
    }

    pub fn item(&self, module: ModuleId, name: &str) -> Option<&ItemId> {
        Some(&self.scopes.get(&module)?.items.get(name)?.0)
    }

    /// By each name and path that stands for one.
    pub fn items(&self, module: ModuleId) -> impl Iterator<Item = (&String, &ItemId)> {
        self.scopes.get(&module).into_iter().flat_map(|scope| &scope.items).map(|(name, (item, _))| (name, item))
    }

    pub fn sees_any(&self, module: ModuleId, items: &HashSet<ItemId>) -> bool {
        self.items(module).any(|(_, item)| items.contains(item))
    }

    /// The functions that meet a module of their name in one around them, and whether a struct of that name would clash with it.
    ///
    /// A module hides what a glob brings, unless a macro has written it.
    pub fn functions_beside_modules(&self) -> impl Iterator<Item = (&ItemId, bool)> {
        let children =
            self.scopes.keys().flat_map(|&module| self.tree[module].children.iter().map(move |&child| (module, child)));
        children.filter_map(|(module, child)| {
            let name = &self.tree[child].name;
            let item = self.item(module, name).filter(|item| item.name == *name)?;
            let is_function = |it: &Item| matches!(it, Item::Fn(function) if function.sig.ident == name);
            // Any crate must come to the same answer, also one that does not see this module.
            let is_below = self.tree.ancestors(item.module).any(|around| around == module);
            (is_below && self.tree[item.module].items.iter().any(is_function))
                .then(|| (item, self.scopes[&module].spelled.contains(name) || self.tree[child].is_covered))
        })
    }
}

fn add_glob<T>(
    own: &mut Bindings<T>,
    given: Bindings<T>,
    spelled: &HashSet<String>,
    [is_inside, is_public]: [bool; 2],
) {
    for (name, (target, is_visible)) in given {
        if (is_visible || is_inside) && !spelled.contains(&name) {
            own.entry(name).or_insert((target, is_visible && is_public));
        }
    }
}

fn visibility(item: &Item) -> Option<&Visibility> {
    Some(match item {
        Item::Enum(item) => &item.vis,
        Item::Fn(item) => &item.vis,
        Item::Struct(item) => &item.vis,
        Item::Trait(item) => &item.vis,
        Item::Use(item) => &item.vis,
        _ => return None,
    })
}
