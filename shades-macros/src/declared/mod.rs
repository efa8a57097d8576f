//! What the items around a function tell about its names, where their spelling would mislead.
//!
//! The macro must choose what to write for `a::b` before rustc has resolved it. It goes by Rust's
//! naming conventions, except for the names that it sees declared.

mod bounds;
mod closure_takers;
mod closure_traits;
mod code_constants;
mod declaration;
mod demanding;
mod holders;
mod imports;
pub mod inputs;
mod lacking;
mod look_alikes;
mod profile;
mod renamed_traits;
mod routes;
mod strict;
mod trait_names;

pub use closure_traits::own_trait;
pub use declaration::Declaration;
pub use imports::{Import, globs, imports, item_name, may_declare, renamed_twins};
pub use profile::{Implementor, Profile, Receiver, Surroundings, TwinKey};
pub use routes::Route;

use crate::names::{self, is_capitalised};
use crate::seen::{Seen, Sight};
use crate::tokens::conditions;
use demanding::Demanding;
use imports::{imports_among, is_module_glob};
use proc_macro2::Ident;
use quote::{format_ident, quote};
use routes::Imported;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Item, ItemImpl, ItemUse, UseTree};

#[derive(Clone, Default)]
pub struct Declared {
    /// What is certain, where the rest is a good guess.
    pub sight: Sight,
    /// Those of the names in sight.
    declarations: HashMap<String, Declaration>,
    /// Why shaders lack what is imported or declared under a name.
    lacking: HashMap<String, String>,
    /// The fields of such types, each with the name of a struct that has it.
    refused_fields: HashMap<String, String>,
    macros: HashSet<String>,
    /// The names that are imported one by one.
    imported: HashMap<String, Imported>,
    /// The functions that are named like one of std or glam.
    functions: HashSet<String>,
    outside: Rc<Surroundings>,
    /// Whether the item stands in a body or a macro, which may hide those.
    is_guess: bool,
    profiles: HashMap<String, Rc<Profile>>,
    pub demanding: Demanding,
    /// Whether all the variants of some enum are imported.
    has_enum_glob: bool,
    /// Whether a block in the body imports all the names of one of the user's modules.
    has_inner_glob: bool,
    /// The names that the module declares or imports one by one, and no block hides.
    of_module: HashSet<String>,
    /// Those of them that are modules in every configuration.
    modules: HashSet<String>,
    /// The name of `Self`, inside an `impl` for a type that has one.
    named_self: Option<String>,
    /// For a struct, the header of an `impl` that takes one of its parameters for an iterator or closure.
    transient_holders: HashMap<String, ItemImpl>,
}

impl Declared {
    /// What is known inside a block that has these items.
    pub fn with(&self, items: &[Item]) -> Self {
        let mut inner = self.clone();
        inner.hide_outside(if self.is_guess { items } else { &[] });
        // After `use Shape::*`, `Sphere` may be a variant that hides the struct.
        if items.iter().any(|item| matches!(item, Item::Use(import) if !globs(&import.tree).is_empty())) {
            for (name, known) in &mut inner.declarations {
                let stays = !name.starts_with(char::is_uppercase);
                known.is_type &= stays;
                known.has_constructor &= stays;
                (known.lacks_generics, known.is_function) = (false, false);
            }
        }
        items.iter().for_each(|item| inner.add(item));
        inner.add_lacking(items);
        if !items.is_empty() {
            inner.add_outside();
            inner.add_traits(items);
            inner.add_impls(items);
            inner.add_outside_holders();
            items.iter().for_each(|item| inner.add_returned_holder(item));
            items.iter().for_each(|item| inner.add_returned_fn_once(item));
            inner.add_code_constants(items);
            inner.add_look_alikes(items);
            inner.add_closure_impls(items);
            inner.add_demanding(items);
            inner.add_closure_takers(items);
            inner.add_inputs(items);
            inner.add_strict_items(items);
        }
        inner.sight = self.sight.in_block(items);
        inner
    }

    /// Likewise, where the block is part of a function's body.
    pub fn in_body(&self, items: &[Item]) -> Self {
        let mut inner =
            Self { has_inner_glob: self.has_inner_glob || items.iter().any(is_module_glob), ..self.with(items) };
        inner.hide_outside(items);
        for item in items {
            match item {
                _ if is_module_glob(item) => inner.of_module.clear(),
                Item::Use(import) => {
                    for last in globs(&import.tree).into_iter().map(|path| path.last().copied()) {
                        // Other globs bring variants, or std's types, constants and functions.
                        let has_functions = last.is_none_or(|last| !is_capitalised(last) && last != "consts");
                        let is_lent =
                            |name: &str| has_functions && names::is_library_function(&format_ident!("{name}"));
                        inner.of_module.retain(|name| name.starts_with(char::is_lowercase) && !is_lent(name));
                    }
                    imports(import).iter().for_each(|it| _ = inner.of_module.remove(&it.name.to_string()))
                }
                _ => _ = item_name(item).map(|name| inner.of_module.remove(&name.to_string())),
            }
        }
        inner
    }

    /// What is known inside `module`, which sees the names around it only if it imports them all.
    pub fn inside(&self, name: &Ident, module: &[Item]) -> Self {
        self.inside_with(module, self.sight.in_module(module), self.surroundings_of(&name.unraw().to_string()))
    }

    /// Likewise, where only `sight` is certain.
    pub fn inside_with(&self, module: &[Item], sight: Sight, outside: Rc<Surroundings>) -> Self {
        let imports_all = |item: &Item| matches!(item, Item::Use(ItemUse { tree: UseTree::Path(path), .. }) if path.ident == "super" && matches!(*path.tree, UseTree::Glob(_)));
        let outer = if module.iter().any(imports_all) { self.clone() } else { Self::default() };
        let inner = Self { outside, is_guess: false, ..outer }.with(module);
        // An imported function may have the name of a crate, which `self::` would not reach.
        let imported = imports_among(module).map(|it| it.name).filter(|name| !names::is_crate(name));
        let of_module = module.iter().filter_map(item_name).chain(imported).map(Ident::to_string).collect();
        let is_module = |item: &&Item| matches!(item, Item::Mod(child) if conditions(&child.attrs).is_empty());
        let modules = module.iter().filter(is_module).filter_map(item_name).map(Ident::to_string).collect();
        Self { sight, has_inner_glob: false, of_module, modules, macros: &inner.macros | &self.macros, ..inner }
    }

    /// What is known of a single `item`, if that differs: its own name hides the one of the module around it.
    pub fn for_item(&self, item: &Item) -> Option<Self> {
        let mut inner = self.is_guess.then(|| self.clone())?;
        inner.hide_outside(std::slice::from_ref(item));
        Some(inner)
    }

    /// What is known inside an `impl` or trait.
    pub fn within(&self, item: &Item) -> Option<Self> {
        let (generics, own) = match item {
            Item::Impl(block) => (&block.generics, self.sight.in_item(&block.generics, None).of_type(&block.self_ty)),
            Item::Trait(definition) => (&definition.generics, Seen::Nothing),
            _ => return None,
        };
        let mut inner = Self { sight: self.sight.in_item(generics, Some(own)), ..self.clone() };
        inner.declarations.remove("Self");
        inner.named_self = None;
        if let Item::Impl(block) = item {
            inner.named_self = code_constants::named_owner(block).map(|name| name.unraw().to_string());
            inner.declarations.insert("Self".into(), Declaration::of_alias(&block.self_ty, |ty| self.of_path(ty)));
        }
        Some(inner)
    }

    fn add(&mut self, item: &Item) {
        if let Some(name) = item_name(item).filter(|_| !matches!(item, Item::Fn(_))) {
            self.forget(name);
            if let Some(declaration) = Declaration::of_item(item, |ty| self.of_path(ty)) {
                self.declare(name, declaration);
            }
        }
        match item {
            Item::Struct(syn::ItemStruct { ident, .. }) | Item::Enum(syn::ItemEnum { ident, .. })
                if !self.lacks_generics(ident) =>
            {
                self.profile_mut(ident).is_generic_type = true
            }
            Item::Macro(definition) => self.macros.extend(definition.ident.as_ref().map(Ident::to_string)),
            Item::Fn(function) if is_capitalised(&function.sig.ident) => {
                let name = &function.sig.ident;
                self.declare(name, Declaration { is_function: true, ..self.in_sight(name) });
            }
            Item::Fn(function) if names::is_library_function(&function.sig.ident) => {
                self.functions.insert(function.sig.ident.to_string());
                self.imported.remove(&function.sig.ident.to_string());
            }
            Item::Use(import) => {
                self.has_enum_glob |=
                    globs(&import.tree).iter().any(|path| path.last().is_some_and(|last| is_capitalised(last)));
                imports(import).iter().for_each(|each| self.add_import(each));
            }
            _ => {}
        }
    }

    fn forget(&mut self, name: &Ident) {
        self.declarations.remove(&name.unraw().to_string());
        let name = name.to_string();
        self.lacking.remove(&name);
        self.refused_fields.retain(|_, owner| *owner != name);
        if let Some(profile) = self.profiles.get_mut(&name).map(Rc::make_mut) {
            (profile.implies_transient, profile.is_generic_type) = (false, false);
        }
        self.imported.remove(&name);
    }

    pub fn has_macro(&self, name: &Ident) -> bool {
        self.macros.contains(&name.to_string())
    }

    pub fn is_own_trait(&self, name: &Ident) -> bool {
        self.is(name, |it| it.is_trait)
    }

    /// A form that outlives this call of the macro, which tokens do not.
    pub fn detach(mut self) -> Detached {
        let holders = self.transient_holders.drain().map(|(name, block)| (name, quote!(#block).to_string())).collect();
        Detached(self, holders)
    }
}

fn impls(items: &[Item]) -> impl Iterator<Item = &ItemImpl> {
    items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None })
}

/// See [`Declared::detach`].
pub struct Detached(Declared, Vec<(String, String)>);

impl Detached {
    pub fn attach(&self) -> Declared {
        let parse = |(name, text): &(String, String)| Some((name.clone(), syn::parse_str::<ItemImpl>(text).ok()?));
        Declared { transient_holders: self.1.iter().filter_map(parse).collect(), ..self.0.clone() }
    }
}
