//! The modules of the crate that is being compiled, and of its dependencies that use shades.
//!
//! Only rustc's arguments tell where those are. An editor, whose text may not be saved, is given none.

use super::glance::Glance;
use crate::declared::{imports, item_name};
use crate::seen::{Outline, is_condition, is_shader};
use crate::tokens::parse;
use quote::ToTokens;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::ops::Index;
use std::path::{Path, PathBuf};
use syn::Item;

pub type ModuleId = usize;

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: Option<ModuleId>,
    pub root: ModuleId,
    children: Vec<ModuleId>,
    /// None for an inline module.
    pub file: Option<PathBuf>,
    /// Its shader items and imports, as in an [`Outline`]. Those under a `#[cfg]` or in a macro are mere tokens.
    pub items: Vec<Item>,
    /// Its other items that have names.
    pub plain_items: Vec<Item>,
    /// The names of the items and imports that are under a `#[cfg]`.
    pub conditional_names: Vec<String>,
    /// Empty unless it may have shaders.
    pub text: String,
    /// Whether it has the attribute, or is inside a module that has.
    pub is_covered: bool,
    is_conditional: bool,
    /// Where the files of its modules are, if those are left for its outline to find.
    folder: Option<PathBuf>,
    /// The text of a file without shaders, as long as no import has led through it.
    unread: Option<String>,
}

impl Module {
    /// The folder to which a `#[path]` in it is relative.
    fn start_of_paths(&self) -> Option<&Path> {
        let folder = self.folder.as_deref()?;
        self.file.as_deref().map_or(Some(folder), Path::parent)
    }

    /// The items `are_ours` if they are shader code without an attribute of their own.
    fn add(&mut self, items: Vec<Item>, are_ours: bool) {
        for mut item in items {
            let attributes = crate::item::attributes_of(&mut item).map_or(&[][..], |attributes| attributes);
            let (is_ours, is_conditional) =
                (are_ours || attributes.iter().any(is_shader), attributes.iter().any(is_condition));
            match item {
                Item::Mod(block) if block.ident == Outline::BLOCK => {
                    self.add(block.content.unwrap_or_default().1, true)
                }
                Item::Mod(_) => {}
                Item::Macro(it) if !is_ours && !it.mac.tokens.is_empty() => {
                    self.items.push(Item::Verbatim(it.mac.tokens))
                }
                Item::Use(import) if is_conditional => {
                    self.conditional_names.extend(imports(&import).iter().map(|each| each.name.to_string()))
                }
                _ if is_conditional => {
                    self.conditional_names.extend(item_name(&item).map(ToString::to_string));
                    self.items.extend(is_ours.then(|| Item::Verbatim(item.into_token_stream())));
                }
                _ if is_ours || matches!(item, Item::Use(_)) => self.items.push(item),
                _ => self.plain_items.extend(item_name(&item).is_some().then_some(item)),
            }
        }
    }
}

#[derive(Default)]
pub struct Tree {
    modules: Vec<Module>,
    /// The root of each dependency.
    pub crates: HashMap<String, ModuleId>,
}

impl Index<ModuleId> for Tree {
    type Output = Module;

    fn index(&self, module: ModuleId) -> &Module {
        &self.modules[module]
    }
}

impl Tree {
    pub fn read() -> Option<Self> {
        let mut tree = Self::default();
        let is_source = |path: &PathBuf| path.extension().is_some_and(|it| it == "rs");
        tree.add_root(std::env::args_os().map(PathBuf::from).find(is_source)?)?;
        for (name, library) in crate::names::dependencies() {
            let root = source_of(library).filter(|root| uses_shades(root)).and_then(|root| tree.add_root(root));
            tree.crates.extend(root.map(|root| (name.clone(), root)));
        }
        Some(tree)
    }

    fn add_root(&mut self, file: PathBuf) -> Option<ModuleId> {
        let folder = file.parent()?.to_owned();
        self.add_file(Module { root: self.modules.len(), ..Module::default() }, file, &folder)
    }

    /// The files of its modules are in `folder`.
    fn add_file(&mut self, module: Module, file: PathBuf, folder: &Path) -> Option<ModuleId> {
        let text = Outline::text(&file)?;
        let Glance { has_shaders, has_exports, modules, has_moved_modules } = Glance::at(&text);
        let id = self.add(Module { file: Some(file), folder: has_moved_modules.then(|| folder.into()), ..module });
        for (name, attributes) in modules.iter().filter(|_| !has_moved_modules) {
            self.add_named_file(self.child(id, name, attributes), folder);
        }
        // A child sees its parent's private imports too.
        self.modules[id].unread = (has_shaders || has_exports || !modules.is_empty()).then_some(text);
        if has_shaders || has_moved_modules {
            self.open(id);
        }
        Some(id)
    }

    /// Looks in `folder` for the file that has the module's name.
    fn add_named_file(&mut self, module: Module, folder: &Path) -> Option<ModuleId> {
        let own = folder.join(&module.name);
        let file = [own.with_extension("rs"), own.join("mod.rs")].into_iter().find(|file| file.is_file())?;
        self.add_file(module, file, &own)
    }

    /// Follows a `mod name;` in the `text` of `parent`.
    fn add_declared_file(&mut self, parent: ModuleId, declared: &Outline, text: &str) -> Option<ModuleId> {
        let child = self.child(parent, declared.name(), declared.attributes());
        let Some(path) = declared.path(text) else {
            // A `#[cfg_attr]` may give it one.
            let folder = self[parent].folder.clone().filter(|_| !declared.attributes().contains("path"))?;
            return self.add_named_file(child, &folder);
        };
        let file = self[parent].start_of_paths()?.join(path);
        // rustc refuses a circle, but still expands the macros in it.
        let real = file.canonicalize().ok()?;
        let real_file = |module: ModuleId| self[module].file.as_ref()?.canonicalize().ok();
        let is_new = self.ancestors(parent).filter_map(real_file).all(|outer| outer != real);
        let folder = file.parent().filter(|_| is_new)?.to_owned();
        self.add_file(child, file, &folder)
    }

    fn child(&self, parent: ModuleId, name: &str, attributes: &str) -> Module {
        let (root, is_conditional) = (self[parent].root, attributes.contains("cfg"));
        Module { name: name.to_owned(), parent: Some(parent), root, is_conditional, ..Module::default() }
    }

    fn add(&mut self, module: Module) -> ModuleId {
        let id = self.modules.len();
        if let Some(parent) = module.parent {
            self.modules[parent].children.push(id);
        }
        self.modules.push(module);
        id
    }

    /// Reads the items and inline modules of `module`.
    pub fn open(&mut self, module: ModuleId) {
        if let Some(text) = self.modules[module].unread.take()
            && let Some(outline) = Outline::with_generic_bodies(&text)
        {
            self.add_items(module, &outline, &text);
        }
    }

    fn add_items(&mut self, id: ModuleId, outline: &Outline, text: &str) {
        // A file that is switched off may hold anything, and only the slower lexer can refuse it without an error.
        let tokens =
            if self.condition(id).is_some() { outline.items.parse().ok() } else { Some(parse(&outline.items)) };
        let (file, module) = (tokens.and_then(|tokens| syn::parse2::<syn::File>(tokens).ok()), &mut self.modules[id]);
        file.into_iter().for_each(|file| module.add(file.items, module.is_covered));
        let own = &text[outline.range.clone()];
        if module.is_covered || own.contains("shade") {
            module.text = own.to_owned();
        }
        for declared in &outline.file_modules {
            self.add_declared_file(id, declared, text);
        }
        for inner in &outline.modules {
            let is_covered = self[id].is_covered || inner.attributes().contains("shader");
            let folder = match inner.path(text) {
                Some(path) => self[id].start_of_paths().map(|start| start.join(path)),
                None => self[id].folder.as_ref().map(|folder| folder.join(inner.name())),
            };
            let child = self.add(Module { is_covered, folder, ..self.child(id, inner.name(), inner.attributes()) });
            self.add_items(child, inner, text);
        }
    }

    /// The innermost module around this one that is under a `#[cfg]`.
    pub fn condition(&self, module: ModuleId) -> Option<ModuleId> {
        self.ancestors(module).find(|&module| self[module].is_conditional)
    }

    /// Leaves out those that share a name, of which a `#[cfg]` chooses one.
    pub fn children(&self, module: ModuleId) -> impl Iterator<Item = (&String, ModuleId)> {
        let mut by_name = BTreeMap::new();
        for &child in &self[module].children {
            by_name.entry(&self[child].name).and_modify(|only| *only = None).or_insert(Some(child));
        }
        by_name.into_iter().filter_map(|(name, only)| Some((name, only?)))
    }

    pub fn with_shaders(&self) -> impl Iterator<Item = ModuleId> {
        (0..self.modules.len()).filter(|&module| !self[module].text.is_empty())
    }

    /// Whether `module` is in the crate that is being compiled.
    pub fn is_own(&self, module: ModuleId) -> bool {
        self[module].root == 0
    }

    /// The files of that crate. Of the modules that share one, the first comes last.
    pub fn own_files(&self) -> impl Iterator<Item = (&Path, ModuleId)> {
        let own = self.modules.iter().enumerate().rev().filter(|&(id, _)| self.is_own(id));
        own.filter_map(|(id, module)| Some((module.file.as_deref()?, id)))
    }

    /// `module` and those around it.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self[module].parent)
    }

    pub fn is_within(&self, module: ModuleId, around: ModuleId) -> bool {
        self.ancestors(module).any(|it| it == around)
    }

    /// What tells `module` from any other, whichever crate asks.
    pub fn path(&self, module: ModuleId) -> (Option<&Path>, Vec<&str>) {
        (self[self[module].root].file.as_deref(), self.ancestors(module).map(|module| &*self[module].name).collect())
    }
}

/// The root of the crate that was compiled to `library`. rustc lists it first in the dependency file beside that.
fn source_of(library: &Path) -> Option<PathBuf> {
    let stem = library.file_stem()?.to_str()?.strip_prefix("lib").filter(|stem| !stem.starts_with("shades_core"))?;
    let rules = fs::read_to_string(library.with_file_name(stem).with_extension("d")).ok()?;
    let (_, sources) = rules.split_once(": ")?;
    let first = sources.lines().next()?.replace("\\ ", "\0");
    Some(first.split(' ').next()?.replace('\0', " ").into())
}

fn uses_shades(root: &Path) -> bool {
    let manifest = root.ancestors().find_map(|folder| fs::read_to_string(folder.join("Cargo.toml")).ok());
    manifest.is_some_and(|manifest| manifest.contains("shades"))
}
