//! What the other modules and crates tell about the names in a module.
//!
//! A trait's hidden items depend on its impls, and a generic function's bounds on what it calls. `tree` finds the
//! modules, `names` follows their imports, and this hands each item's [`Profile`] to the modules that name it.
//! It is all a good guess: what it misses leads to a compile error that asks for a hint.

mod names;
mod tree;

use crate::declared::{Declared, Profile, Surroundings, TwinKey};
use names::{ItemId, Names};
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tree::{ModuleId, Tree};

/// Those of the module in `file`, if `mod` items lead there from the crate's root. A file that is `include!`d is only part of a module.
pub fn surroundings(file: &Path) -> Option<Rc<Surroundings>> {
    thread_local!(static FILES: LazyCell<HashMap<PathBuf, Rc<Surroundings>>> = const { LazyCell::new(survey) });
    FILES.with(|files| files.get(file).cloned())
}

fn survey() -> HashMap<PathBuf, Rc<Surroundings>> {
    let Some(tree) = Tree::read() else { return HashMap::new() };
    let mut survey = Survey { names: Names::resolve(tree), profiles: HashMap::new(), keys: HashMap::new() };
    survey.find_keys();
    // A function is demanding through another's, so each round follows calls into one more module.
    let modules: Vec<_> = survey.names.tree.with_shaders().collect();
    let mut pending = if modules.len() > 1 { modules.clone() } else { Vec::new() };
    while !pending.is_empty() {
        let changed: HashSet<_> = pending.into_iter().flat_map(|module| survey.add_profiles(module)).collect();
        pending = modules.iter().copied().filter(|&module| survey.names.sees_any(module, &changed)).collect();
    }
    survey.names.tree.own_files().map(|(file, module)| (file.to_owned(), survey.surroundings(module))).collect()
}

struct Survey {
    names: Names,
    profiles: HashMap<ItemId, Rc<Profile>>,
    keys: HashMap<ItemId, TwinKey>,
}

impl Survey {
    /// Gives a key to each function that meets a module of its name.
    fn find_keys(&mut self) {
        for (function, clashes) in self.names.functions_beside_modules() {
            let path = (self.names.tree.path(function.module), &function.name);
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(path);
            self.keys.entry(function.clone()).or_insert(TwinKey { hash, has_name: true }).has_name &= !clashes;
        }
    }

    /// Adds what `module` shows. Returns the items about which that is news.
    fn add_profiles(&mut self, module: ModuleId) -> Vec<ItemId> {
        let tree = &self.names.tree;
        let outside = Surroundings { profiles: self.profiles_in(module), ..Surroundings::default() };
        let mut changed = Vec::new();
        for (name, shown) in Declared::profiles_among(&tree[module].items, outside) {
            // Another crate was compiled without this one.
            let item = self.names.item(module, &name).filter(|item| tree[item.module].root == tree[module].root);
            let Some(item) = item else { continue };
            let known = self.profiles.entry(item.clone()).or_default();
            let joined = known.joined(&shown);
            if joined != **known {
                *known = Rc::new(joined);
                changed.push(item.clone());
            }
        }
        changed
    }

    /// By the last segment of each path.
    fn profiles_in(&self, module: ModuleId) -> HashMap<String, Rc<Profile>> {
        let names = self.names.items(module).filter(|(name, _)| !name.contains("::"));
        names.filter_map(|(name, item)| Some((name.clone(), self.profiles.get(item)?.clone()))).collect()
    }

    fn surroundings(&self, module: ModuleId) -> Rc<Surroundings> {
        let tree = &self.names.tree;
        let keys = self.names.items(module).filter_map(|(path, item)| Some((path.clone(), *self.keys.get(item)?)));
        let inline = tree[module].children.iter().filter(|&&child| tree[child].file.is_none());
        Rc::new(Surroundings {
            profiles: self.profiles_in(module),
            keys: keys.collect(),
            modules: inline.map(|&child| (tree[child].name.clone(), self.surroundings(child))).collect(),
        })
    }
}
