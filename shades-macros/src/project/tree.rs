//! The modules of the crate that is being compiled, and of its dependencies that use shades.
//!
//! Only rustc's arguments tell where those are. An editor, whose text may not be saved, is given none.

use crate::seen::{Outline, is_condition, is_shader};
use crate::tokens::{mentions, parse};
use std::collections::{BTreeSet, HashMap};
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
    pub children: Vec<ModuleId>,
    /// None for an inline module.
    pub file: Option<PathBuf>,
    /// Its shader items and imports, as in an [`Outline`].
    pub items: Vec<Item>,
    /// The names of its other items.
    pub plain_names: Vec<String>,
    /// The paths that its text spells out.
    pub paths: BTreeSet<String>,
    /// Whether it has the attribute, or is inside a module that has.
    pub is_covered: bool,
    has_shaders: bool,
    /// The text of a file without shaders, as long as no import has led through it.
    unread: Option<String>,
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

    /// The files of its modules are in `folder`. Most files of a game have no shaders, so they get only a glance.
    fn add_file(&mut self, module: Module, file: PathBuf, folder: &Path) -> Option<ModuleId> {
        let text = Outline::text(&file)?;
        let id = self.add(Module { file: Some(file), ..module });
        let (mut has_shaders, mut has_exports) = (false, false);
        for line in text.lines() {
            let start = line.trim_ascii_start();
            has_shaders = has_shaders || (line.contains('#') && line.contains("shader")) || start.starts_with("shades");
            has_exports = has_exports || (start.starts_with("pub") && start.contains("use "));
            let declaration = line.strip_suffix(';').filter(|_| line.starts_with(['m', 'p']));
            let Some((_, name)) = declaration.and_then(|it| it.rsplit_once("mod ")) else { continue };
            let (child, own) = (self.child(id, name), folder.join(name.trim_start_matches("r#")));
            let mut files = [own.with_extension("rs"), own.join("mod.rs")].into_iter();
            files.find(|file| file.is_file()).and_then(|file| self.add_file(child, file, &own));
        }
        // A child sees its parent's private imports too.
        self.modules[id].unread = (has_shaders || has_exports || !self[id].children.is_empty()).then_some(text);
        if has_shaders {
            self.open(id);
        }
        Some(id)
    }

    fn child(&self, parent: ModuleId, name: &str) -> Module {
        Module { name: name.to_owned(), parent: Some(parent), root: self[parent].root, ..Module::default() }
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
        let (items, module) = (syn::parse2::<syn::File>(parse(&outline.items)), &mut self.modules[id]);
        for mut item in items.into_iter().flat_map(|file| file.items) {
            let attributes = crate::item::attributes_of(&mut item).map_or(&[][..], |attributes| attributes);
            let is_ours = module.is_covered || outline.has_block || attributes.iter().any(is_shader);
            if attributes.iter().any(is_condition) || matches!(item, Item::Mod(_)) {
                continue;
            }
            module.has_shaders |= is_ours;
            match is_ours || matches!(item, Item::Use(_)) {
                true => module.items.push(item),
                false => module.plain_names.extend(crate::declared::item_name(&item).map(ToString::to_string)),
            }
        }
        if module.has_shaders {
            module.paths = paths(&text[outline.range.clone()]);
        }
        for inner in &outline.modules {
            let is_covered = self[id].is_covered || mentions(parse(&inner.header), &|name| name == "shader");
            let child = self.add(Module { is_covered, ..self.child(id, inner.name()) });
            self.add_items(child, inner, text);
        }
    }

    pub fn with_shaders(&self) -> impl Iterator<Item = ModuleId> {
        (0..self.modules.len()).filter(|&module| self[module].has_shaders)
    }

    /// The files of the crate that is being compiled.
    pub fn own_files(&self) -> impl Iterator<Item = (&Path, ModuleId)> {
        let own = self.modules.iter().enumerate().filter(|(_, module)| module.root == 0);
        own.filter_map(|(id, module)| Some((module.file.as_deref()?, id)))
    }

    /// `module` and those around it.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self[module].parent)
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
    Some(format!("{}.rs", sources.split_once(".rs")?.0.replace("\\ ", " ")).into())
}

fn uses_shades(root: &Path) -> bool {
    let manifest = root.ancestors().find_map(|folder| fs::read_to_string(folder.join("Cargo.toml")).ok());
    manifest.is_some_and(|manifest| manifest.contains("shades"))
}

/// Those that may lead through a module.
fn paths(text: &str) -> BTreeSet<String> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
    let around = |(at, _)| {
        let (before, after) = text.split_at(at);
        text[before.trim_end_matches(is_in_path).len()..text.len() - after.trim_start_matches(is_in_path).len()]
            .trim_matches(':')
    };
    text.match_indices("::")
        .map(around)
        .filter(|path| !path.starts_with(char::is_uppercase))
        .map(str::to_owned)
        .collect()
}
