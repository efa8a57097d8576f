//! What the other modules and crates tell about the names in a module.
//!
//! A trait's hidden items depend on its impls, and a generic function's bounds on what it calls. `tree` finds the
//! modules, `names` follows their imports, and this hands each item's [`Profile`] and
//! [`Declaration`](crate::declared::Declaration) to the modules that name it.
//! It is all a good guess, and rustc still resolves every call.

mod glance;
mod names;
mod scope;
mod tree;

use crate::declared::{Declared, Profile, Surroundings, TwinKey};
use crate::names::is_built_in_type;
use crate::tokens::type_ident;
use names::{ItemId, Names, Visible};
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use syn::{ImplItem, Item, ItemEnum, ItemStruct};
use tree::{ModuleId, Tree};

/// Those of the module in `file`, if `mod` items lead there from the crate's root. A file that is `include!`d is only part of a module.
pub fn surroundings(file: &Path) -> Option<Rc<Surroundings>> {
    thread_local!(static FILES: LazyCell<HashMap<PathBuf, Rc<Surroundings>>> = const { LazyCell::new(survey) });
    FILES.with(|files| files.get(file).cloned())
}

fn survey() -> HashMap<PathBuf, Rc<Surroundings>> {
    let Some(tree) = Tree::read() else { return HashMap::new() };
    let mut names = Names::new(tree);
    let (mut modules, mut keys): (Vec<_>, _) = (names.tree.with_shaders().collect(), HashMap::new());
    for (function, clashes) in names.functions_without_a_name_for_twins() {
        let hash =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((names.tree.path(function.module), &function.name));
        keys.entry(function).or_insert(TwinKey { hash, has_name: true }).has_name &= !clashes;
    }
    let has_profiles = modules.iter().flat_map(|&module| &names.tree[module].items).any(may_have_profile);
    let has_deref = modules.iter().any(|&module| names.tree[module].text.contains("Deref"));
    modules.retain(|&module| has_profiles || names.tree.is_own(module));
    let visible = modules.iter().map(|&module| (module, names.visible(module))).collect();
    let mut survey = Survey { tree: names.tree, visible, profiles: HashMap::new(), keys, has_deref };
    // A function is demanding through another's, so each round follows calls into one more module.
    let mut pending = if has_profiles { modules.clone() } else { Vec::new() };
    while !pending.is_empty() {
        let changed: HashSet<_> = pending.into_iter().flat_map(|module| survey.add_profiles(module)).collect();
        let is_affected = |module: &ModuleId| survey.visible[module].items.values().any(|item| changed.contains(item));
        pending = modules.iter().copied().filter(is_affected).collect();
    }
    survey.tree.own_files().map(|(file, module)| (file.to_owned(), survey.surroundings(module))).collect()
}

/// Other profiles follow from those of traits, generic items and associated constants.
fn may_have_profile(item: &Item) -> bool {
    match item {
        Item::Fn(function) => function.sig.generics.lt_token.is_some(),
        Item::Struct(ItemStruct { generics, .. }) | Item::Enum(ItemEnum { generics, .. }) => {
            generics.lt_token.is_some()
        }
        Item::Impl(block) => block.items.iter().any(|member| match member {
            ImplItem::Fn(method) => method.sig.generics.lt_token.is_some(),
            ImplItem::Const(constant) => !type_ident(&constant.ty).is_some_and(is_built_in_type),
            _ => false,
        }),
        other => matches!(other, Item::Trait(_)),
    }
}

struct Survey {
    tree: Tree,
    /// For each module with shaders.
    visible: HashMap<ModuleId, Visible>,
    profiles: HashMap<ItemId, Rc<Profile>>,
    keys: HashMap<ItemId, TwinKey>,
    has_deref: bool,
}

impl Survey {
    /// Adds what `module` shows. Returns the items about which that is news.
    fn add_profiles(&mut self, module: ModuleId) -> Vec<ItemId> {
        let (tree, visible, mut changed) = (&self.tree, &self.visible[&module], Vec::new());
        // Another crate was compiled without this module, and what is outside its `#[cfg]` may be.
        let is_certain = |item: &&ItemId| {
            let within = tree.condition(module).unwrap_or(tree[module].root);
            tree.is_within(item.module, within)
        };
        for (name, shown) in Declared::profiles_among(&tree[module].items, self.of_names(module)) {
            let Some(item) = visible.items.get(&name).or(visible.last_segments.get(&name)).filter(is_certain) else {
                continue;
            };
            let known = self.profiles.entry(item.clone()).or_default();
            let joined = known.joined(&shown);
            if joined != **known {
                *known = Rc::new(joined);
                changed.push(item.clone());
            }
        }
        changed
    }

    fn of_names(&self, module: ModuleId) -> Surroundings {
        let Some(Visible { items, last_segments, declarations }) = self.visible.get(&module) else {
            return Surroundings::default();
        };
        let profile = |(name, item): (&String, &ItemId)| Some((name.clone(), self.profiles.get(item)?.clone()));
        // Bounds and types go by a path's last segment.
        let guessed = last_segments.iter().filter_map(profile);
        Surroundings {
            profiles: items.iter().filter_map(profile).chain(guessed).collect(),
            keys: items.iter().filter_map(|(path, item)| Some((path.clone(), *self.keys.get(item)?))).collect(),
            declarations: declarations.clone(),
            has_deref: self.has_deref,
            modules: HashMap::new(),
        }
    }

    fn surroundings(&self, module: ModuleId) -> Rc<Surroundings> {
        let inline = self.tree.children(module).filter(|&(_, child)| self.tree[child].file.is_none());
        let modules = inline.map(|(name, child)| (name.clone(), self.surroundings(child))).collect();
        Rc::new(Surroundings { modules, ..self.of_names(module) })
    }
}
