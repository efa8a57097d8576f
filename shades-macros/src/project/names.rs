//! Follows imports to the shader items that a module's names and paths stand for.

use super::tree::{ModuleId, Tree, is_in_word};
use crate::declared::{globs, imports, item_name};
use proc_macro2::Ident;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use syn::ext::IdentExt;
use syn::{Item, TraitItem, Visibility};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ItemId {
    pub module: ModuleId,
    pub name: String,
}

/// What a name stands for, in each of Rust's namespaces that matter here.
#[derive(Clone, Default, PartialEq)]
struct Meaning {
    module: Option<ModuleId>,
    item: Option<ItemId>,
}

/// One name of a `use`, or a glob.
#[derive(Clone)]
struct Import {
    path: Vec<String>,
    is_public: bool,
}

#[derive(Default)]
struct Scope {
    modules: HashMap<String, ModuleId>,
    /// Each with whether it is a shader item, and whether a glob outside the module sees it.
    items: HashMap<String, (bool, bool)>,
    imports: HashMap<String, Vec<Import>>,
    globs: Vec<Import>,
}

/// A name in a module, and whether what is private there counts.
type Question = (ModuleId, String, bool);

pub struct Names {
    pub tree: Tree,
    scopes: HashMap<ModuleId, Scope>,
    answers: HashMap<Question, Meaning>,
    /// The names of all shader items, modules and renamed imports so far. No glob needs to be searched for another.
    known: HashSet<String>,
    /// The traits that have each method.
    traits: HashMap<String, Vec<String>>,
}

/// The shader items that a module's text may mean.
#[derive(Default)]
pub struct Visible {
    /// By their names there, and by the paths that it spells out.
    pub items: BTreeMap<String, ItemId>,
    /// By the last segments of those paths, unless they have another meaning there.
    pub last_segments: BTreeMap<String, ItemId>,
}

impl Names {
    pub fn new(tree: Tree) -> Self {
        let modules: Vec<_> = tree.with_shaders().flat_map(|module| tree.ancestors(module)).collect();
        let (scopes, answers, known, traits) = Default::default();
        let mut names = Self { tree, scopes, answers, known, traits };
        modules.into_iter().for_each(|module| _ = names.scope(module));
        names
    }

    fn scope(&mut self, module: ModuleId) -> &Scope {
        if !self.scopes.contains_key(&module) {
            self.tree.open(module);
            let scope = self.declarations(module);
            self.scopes.insert(module, scope);
        }
        &self.scopes[&module]
    }

    fn declarations(&mut self, module: ModuleId) -> Scope {
        let (tree, mut scope) = (&self.tree, Scope::default());
        scope.items.extend(tree[module].plain_names.iter().map(|name| (name.clone(), (false, true))));
        scope.modules.extend(tree.children(module).map(|(name, child)| (name.clone(), child)));
        self.known.extend(scope.modules.keys().cloned());
        for item in &tree[module].items {
            let is_public = !matches!(visibility(item), Some(Visibility::Inherited));
            if let Item::Use(tree) = item {
                let import = |path: &[&Ident]| Import { path: path.iter().map(|it| text(it)).collect(), is_public };
                scope.globs.extend(globs(&tree.tree).iter().map(|path| import(path)));
                for each in imports(tree) {
                    // A trait that is imported as `_` is asked for by its own name.
                    let name = text(each.path.last().filter(|_| each.name == "_").unwrap_or(&each.name));
                    self.known.extend(each.path.last().filter(|last| **last != each.name).map(|_| name.clone()));
                    scope.imports.entry(name).or_default().push(import(&each.path));
                }
            } else if let Some(name) = item_name(item).map(text) {
                let members = if let Item::Trait(definition) = item { &definition.items[..] } else { &[] };
                for member in members {
                    let TraitItem::Fn(method) = member else { continue };
                    self.traits.entry(text(&method.sig.ident)).or_default().push(name.clone());
                }
                self.known.insert(name.clone());
                scope.items.insert(name, (true, is_public));
            }
        }
        scope
    }

    /// What `name` means in `module`, to code in `asking`.
    fn meaning(&mut self, module: ModuleId, name: &str, asking: ModuleId) -> Meaning {
        let question = (module, name.to_owned(), self.tree.ancestors(asking).any(|around| around == module));
        if let Some(answer) = self.answers.get(&question) {
            return answer.clone();
        }
        // Globs may lead in a circle.
        self.answers.insert(question.clone(), Meaning::default());
        let is_inside = question.2;
        let scope = self.scope(module);
        let own = scope.items.get(name).copied();
        let mut meaning = Meaning {
            module: scope.modules.get(name).copied(),
            item: own
                .filter(|&(is_ours, is_public)| is_ours && (is_public || is_inside))
                .map(|_| ItemId { module, name: name.to_owned() }),
        };
        let (named, is_spelled) =
            (scope.imports.get(name).cloned().unwrap_or_default(), own.is_some() || scope.imports.contains_key(name));
        let globs =
            if is_spelled || !self.known.contains(name) { Vec::new() } else { self.scopes[&module].globs.clone() };
        let globs = globs.into_iter().map(|glob| Import { path: [glob.path, vec![name.to_owned()]].concat(), ..glob });
        // In `use fbm::fbm` the path needs the module before the import is known.
        self.answers.insert(question.clone(), meaning.clone());
        for import in named.into_iter().chain(globs).filter(|import| import.is_public || is_inside) {
            let found = self.at(module, &import.path);
            meaning = Meaning { module: meaning.module.or(found.module), item: meaning.item.or(found.item) };
        }
        self.answers.insert(question, meaning.clone());
        meaning
    }

    fn at(&mut self, from: ModuleId, path: &[String]) -> Meaning {
        let mut meaning = Meaning { module: Some(from), item: None };
        for (position, name) in path.iter().enumerate() {
            let Some(module) = meaning.module else { return Meaning::default() };
            let only = |module| Meaning { module, item: None };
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
        let mut visible = Visible::default();
        for name in words.into_iter().chain(traits) {
            if self.known.contains(&name) || self.scope(module).imports.contains_key(&name) {
                visible.items.extend(self.meaning(module, &name, module).item.map(|item| (name, item)));
            }
        }
        for path in paths {
            let segments: Vec<_> = path.split("::").map(str::to_owned).collect();
            let found =
                (2..=segments.len()).find_map(|end| Some((self.at(module, &segments[..end]).item?, &segments[..end])));
            let Some((item, segments @ [.., last])) = found else { continue };
            let scope = self.scope(module);
            if !visible.items.contains_key(last) && !scope.items.contains_key(last) && !scope.imports.contains_key(last)
            {
                visible.last_segments.entry(last.clone()).or_insert(item.clone());
            }
            visible.items.insert(segments.join("::"), item);
        }
        visible
    }

    /// The functions that meet a module of their name in one around them, and whether a struct of that name would clash with it.
    ///
    /// A module hides what a glob brings, unless a macro has written it.
    pub fn functions_beside_modules(&mut self) -> Vec<(ItemId, bool)> {
        let mut found = Vec::new();
        for home in self.tree.with_shaders().collect::<Vec<_>>() {
            let functions = self.tree[home].items.iter().filter(|item| matches!(item, Item::Fn(_)));
            for name in functions.filter_map(item_name).map(text).collect::<Vec<_>>() {
                let function = ItemId { module: home, name };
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

/// The paths are those that may lead through a module.
fn words_and_paths(text: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    let all: HashSet<_> = text.split(|letter| !is_in_word(letter) && letter != ':').collect();
    let paths = all
        .iter()
        .map(|path| path.trim_matches(':'))
        .filter(|path| path.contains("::") && !path.starts_with(char::is_uppercase));
    (all.iter().flat_map(|path| path.split(':')).map(str::to_owned).collect(), paths.map(str::to_owned).collect())
}

fn text(name: &Ident) -> String {
    name.unraw().to_string()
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
