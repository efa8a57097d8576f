//! Follows imports to the items that a module's names and paths stand for.

use super::glance::words_and_paths;
use super::scope::{Import, Own, Reach, Scope, segments, text};
use super::tree::{ModuleId, Tree};
use crate::declared::{Declaration, item_name};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use syn::{Item, Signature, TraitItem, TraitItemConst, TraitItemFn, Type};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ItemId {
    pub module: ModuleId,
    pub name: String,
}

/// What a name stands for, in each of Rust's namespaces that matter here.
#[derive(Clone, Default)]
struct Meaning {
    module: Option<ModuleId>,
    item: Option<ItemId>,
    /// An item without `#[shader]` has one too.
    declaration: Option<(Declaration, Reach)>,
}

impl Meaning {
    /// A module's name is no type's.
    fn declared(&self) -> Option<Declaration> {
        self.declaration.map(|(it, _)| it).filter(|it| !it.is_type || self.module.is_none())
    }
}

/// A name in a module, and whether what is private there counts.
type Question = (ModuleId, String, bool);

pub struct Names {
    pub tree: Tree,
    scopes: HashMap<ModuleId, Rc<Scope>>,
    /// For each glob of a module, where it leads if no other glob leads on from there.
    dead_ends: HashMap<ModuleId, Rc<[Option<ModuleId>]>>,
    answers: HashMap<Question, Meaning>,
    /// The scopes so far that have each name. No glob needs to be searched for another.
    known: HashMap<String, Vec<ModuleId>>,
    /// The traits that have each method or constant.
    traits: HashMap<String, Vec<String>>,
    /// The constants of each type that are spelled like variants.
    constants: HashMap<ItemId, Vec<String>>,
}

/// What a module's text may mean.
#[derive(Default)]
pub struct Visible {
    /// The shader items by their names there, and by the paths that it spells out.
    pub items: BTreeMap<String, ItemId>,
    /// By the last segments of those paths, unless they have another meaning there.
    pub last_segments: BTreeMap<String, ItemId>,
    /// By name and path, as `items` are.
    pub declarations: HashMap<String, Declaration>,
}

impl Names {
    pub fn new(tree: Tree) -> Self {
        let modules: Vec<_> = tree.with_shaders().flat_map(|module| tree.ancestors(module)).collect();
        let (scopes, dead_ends, answers, known, traits, constants) = Default::default();
        let mut names = Self { tree, scopes, dead_ends, answers, known, traits, constants };
        modules.into_iter().for_each(|module| _ = names.scope(module));
        names.tree.with_shaders().collect::<Vec<_>>().into_iter().for_each(|module| names.add_constants(module));
        names
    }

    fn scope(&mut self, module: ModuleId) -> Rc<Scope> {
        if let Some(scope) = self.scopes.get(&module) {
            return scope.clone();
        }
        self.tree.open(module);
        let scope = Scope::of(&self.tree, module);
        for name in scope.modules.keys().chain(scope.items.keys()).chain(scope.imports.keys()) {
            self.known.entry(name.clone()).or_default().push(module);
        }
        for item in &self.tree[module].items {
            let Item::Trait(definition) = item else { continue };
            for member in &definition.items {
                let (TraitItem::Fn(TraitItemFn { sig: Signature { ident, .. }, .. })
                | TraitItem::Const(TraitItemConst { ident, .. })) = member
                else {
                    continue;
                };
                self.traits.entry(text(ident)).or_default().push(text(&definition.ident));
            }
        }
        self.scopes.insert(module, scope.clone());
        scope
    }

    /// Follows the globs of `module`, so that what they bring is `known`. Returns their `dead_ends`.
    fn explore(&mut self, module: ModuleId) -> Rc<[Option<ModuleId>]> {
        if let Some(ends) = self.dead_ends.get(&module) {
            return ends.clone();
        }
        let scope = self.scope(module);
        // Globs may lead in a circle.
        self.dead_ends.insert(module, vec![None; scope.globs.len()].into());
        let follow = |glob: &Import| {
            let target = self.at(module, &glob.path).module?;
            self.explore(target);
            let is_inside = self.tree.is_within(module, target);
            self.scope(target).globs.iter().all(|next| !next.exposure.is_seen(is_inside)).then_some(target)
        };
        let ends: Rc<[_]> = scope.globs.iter().map(follow).collect();
        self.dead_ends.insert(module, ends.clone());
        ends
    }

    /// The path that each import of `module` may have for `name`.
    fn sources<'s>(&mut self, module: ModuleId, scope: &'s Scope, name: &str) -> Vec<(&'s Import, Vec<String>)> {
        if scope.spells(name) {
            return scope.imports.get(name).into_iter().flatten().map(|it| (it, it.path.clone())).collect();
        }
        let ends = self.explore(module);
        let Some(homes) = self.known.get(name) else { return Vec::new() };
        let globs = scope.globs.iter().zip(&*ends).filter(|(_, end)| end.is_none_or(|end| homes.contains(&end)));
        globs.map(|(glob, _)| (glob, [&glob.path[..], &[name.to_owned()]].concat())).collect()
    }

    fn add_constants(&mut self, module: ModuleId) {
        let of_impl = |item: &Item| {
            let Item::Impl(block) = item else { return None };
            let Type::Path(owner) = &*block.self_ty else { return None };
            let names: Vec<_> = Declaration::constants_of(block).map(text).collect();
            (!names.is_empty()).then(|| (segments(&owner.path), names))
        };
        for (owner, names) in self.tree[module].items.iter().filter_map(of_impl).collect::<Vec<_>>() {
            if let Some(owner) = self.at(module, &owner).item {
                self.constants.entry(owner).or_default().extend(names);
            }
        }
    }

    /// What `name` means in `module`, to code in `asking`.
    fn meaning(&mut self, module: ModuleId, name: &str, asking: ModuleId) -> Meaning {
        let (scope, is_inside) = (self.scope(module), self.tree.is_within(asking, module));
        let question = (module, name.to_owned(), is_inside);
        if let Some(answer) = self.answers.get(&question) {
            return answer.clone();
        }
        let (own, mut sources) = (scope.items.get(name).copied(), self.sources(module, &scope, name));
        sources.retain(|(import, _)| import.exposure.is_seen(is_inside));
        let mut meaning = Meaning { module: scope.modules.get(name).copied(), ..Meaning::default() };
        // The name may yet become known.
        if own.is_none() && sources.is_empty() {
            return meaning;
        }
        if matches!(own, Some(Own::Shader(_, exposure)) if exposure.is_seen(is_inside)) {
            meaning.item = Some(ItemId { module, name: name.to_owned() });
        }
        // Globs may lead in a circle, and in `use fbm::fbm` the path needs the module before the import is known.
        self.answers.insert(question.clone(), meaning.clone());
        meaning.declaration = own.and_then(|own| self.declaration(module, own));
        for (import, path) in sources {
            let found = self.at(module, &path);
            // The user may have a module `ops` too.
            let of_std = import.declaration.filter(|_| self.at(module, &path[..path.len() - 1]).module.is_none());
            // A glob passes over what its module cannot see, and makes nothing more public than it was.
            let declaration = (of_std.map(|it| (it, None)).or(found.declaration))
                .filter(|(_, reach)| reach.is_none_or(|around| self.tree.is_within(module, around)))
                .map(|(it, reach)| (it, reach.max(import.exposure.reach)));
            meaning = Meaning {
                module: meaning.module.or(found.module),
                item: meaning.item.or(found.item),
                declaration: meaning.declaration.or(declaration),
            };
        }
        self.answers.insert(question, meaning.clone());
        meaning
    }

    fn declaration(&mut self, module: ModuleId, own: Own) -> Option<(Declaration, Reach)> {
        let (item, exposure) = match own {
            Own::Shader(position, exposure) => (&self.tree[module].items[position], exposure),
            Own::Plain(position, exposure) => (&self.tree[module].plain_items[position], exposure),
            Own::Conditional => return None,
        };
        // Following a type may add to the tree.
        let item = Some(item).filter(|item| Declaration::of_item(item, |_| Declaration::default()).is_some())?.clone();
        let declaration =
            Declaration::of_item(&item, |ty| self.at(module, &segments(ty)).declared().unwrap_or_default())?;
        Some((Declaration { is_plain: matches!(own, Own::Plain(..)), ..declaration }, exposure.reach))
    }

    fn at(&mut self, from: ModuleId, path: &[String]) -> Meaning {
        let mut meaning = Meaning { module: Some(from), ..Meaning::default() };
        for (position, name) in path.iter().enumerate() {
            let Some(module) = meaning.module else { return Meaning::default() };
            let only = |module| Meaning { module, ..Meaning::default() };
            meaning = match &**name {
                "crate" => only(Some(self.tree[module].root)),
                "self" => only(Some(module)),
                "super" => only(self.tree[module].parent),
                _ if position == 0
                    && path.len() > 1
                    && let Some(&child) = self.scope(module).modules.get(name) =>
                {
                    only(Some(child))
                }
                _ if position == 0
                    && let Some(&root) = self.tree.crates.get(name) =>
                {
                    only(Some(root))
                }
                _ => self.meaning(module, name, from),
            };
        }
        meaning
    }

    pub fn visible(&mut self, module: ModuleId) -> Visible {
        let (words, paths) = words_and_paths(&self.tree[module].text);
        let traits: Vec<_> = words.iter().filter_map(|word| self.traits.get(word)).flatten().cloned().collect();
        let (mut visible, scope) = (Visible::default(), self.scope(module));
        self.explore(module);
        for name in words.into_iter().chain(traits) {
            if self.known.contains_key(&name) {
                let meaning = self.meaning(module, &name, module);
                self.add(&mut visible, name, meaning);
            }
        }
        for path in paths {
            let segments: Vec<_> = path.split("::").map(str::to_owned).collect();
            let mut meanings = (2..=segments.len()).map(|end| (self.at(module, &segments[..end]), &segments[..end]));
            let found = meanings.find(|(meaning, _)| meaning.item.is_some() || meaning.declared().is_some());
            let Some((meaning, segments @ [.., last])) = found else { continue };
            let is_free = !visible.items.contains_key(last) && !scope.spells(last);
            if let Some(item) = meaning.item.as_ref().filter(|_| is_free) {
                visible.last_segments.entry(last.clone()).or_insert(item.clone());
            }
            self.add(&mut visible, segments.join("::"), meaning);
        }
        visible
    }

    fn add(&self, visible: &mut Visible, path: String, meaning: Meaning) {
        visible.declarations.extend(meaning.declared().map(|declaration| (path.clone(), declaration)));
        let Some(item) = meaning.item else { return };
        for name in self.constants.get(&item).into_iter().flatten() {
            let constant = Declaration { is_constant: true, ..Declaration::default() };
            visible.declarations.insert(format!("{path}::{name}"), constant);
        }
        visible.items.insert(path, item);
    }

    /// The functions that meet a type of their name, or a module in one around them, and whether a struct of that name would clash with it.
    ///
    /// A module hides what a glob brings, unless a macro has written it.
    pub fn functions_without_a_name_for_twins(&mut self) -> Vec<(ItemId, bool)> {
        let mut found = Vec::new();
        for home in self.tree.with_shaders().collect::<Vec<_>>() {
            let all = self.tree[home].items.iter().chain(&self.tree[home].plain_items);
            let types = all.filter(|item| matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Type(_)));
            let types: HashSet<_> = types.filter_map(item_name).map(text).collect();
            let functions = self.tree[home].items.iter().filter(|item| matches!(item, Item::Fn(_)));
            for name in functions.filter_map(item_name).map(text).collect::<Vec<_>>() {
                let has_type = types.contains(&name);
                let function = ItemId { module: home, name };
                found.extend(has_type.then(|| (function.clone(), true)));
                // Any crate must come to the same answer, so other modules do not count.
                for around in self.tree.ancestors(home).collect::<Vec<_>>() {
                    let scope = self.scope(around);
                    let Some(&child) = scope.modules.get(&function.name) else { continue };
                    let is_spelled = around == home || scope.imports.contains_key(&function.name);
                    if self.meaning(around, &function.name, around).item.as_ref() == Some(&function) {
                        found.push((function.clone(), is_spelled || self.tree[child].is_covered));
                    }
                }
            }
        }
        found
    }
}
