//! What the items around a function tell about its names, where their spelling would mislead.
//!
//! The macro must choose what to write for `a::b` before rustc has resolved it. It goes by Rust's
//! naming conventions, except for the names that it sees declared.

mod bounds;
mod closure_takers;
mod closure_traits;
mod demanding;
mod holders;
mod imports;
pub mod inputs;
mod lacking;
mod profile;
mod strict;
mod trait_names;

pub use closure_traits::pointer_for;
pub use imports::{Import, globs, imports, item_name, may_declare, renamed_twins};
pub use profile::{Implementor, Profile, Receiver, Surroundings, TwinKey};

use crate::item::generics;
use crate::names::{self, is_capitalised, is_screaming};
use crate::seen::{Seen, Sight};
use crate::std_traits::StdTrait;
use crate::tokens::{conditions, type_ident};
use crate::unsupported;
use crate::visit_mut::{self, VisitMut};
use demanding::Demanding;
use imports::{is_module_glob, lent_function};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::{Item, ItemImpl, ItemUse, Path, Type, UseTree};

#[derive(Clone, Default)]
pub struct Declared {
    /// What is certain, where the rest is a good guess.
    pub sight: Sight,
    /// Structs and aliases, which cannot be variants, and enums.
    types: HashSet<String>,
    /// The structs that are values too: those without braces.
    constructors: HashSet<String>,
    /// The constants whose names are not in upper case.
    constants: HashSet<String>,
    /// The constants that are numbers of a type that shaders lack.
    of_other_widths: HashSet<String>,
    mutable_statics: HashSet<String>,
    /// Why shaders lack what is imported or declared under a name.
    lacking: HashMap<String, String>,
    /// The fields of such types, each with the name of a struct that has it.
    refused_fields: HashMap<String, String>,
    macros: HashSet<String>,
    /// The traits of std that were imported under another name.
    traits: HashMap<String, StdTrait>,
    /// The structs and enums that have no type or const parameters.
    without_generics: HashSet<String>,
    /// The names that are imported one by one.
    imported: HashMap<String, Imported>,
    /// The functions that are named like one of std or glam.
    functions: HashSet<String>,
    outside: Rc<Surroundings>,
    /// Whether the item stands in a body or a macro, which may hide those.
    is_guess: bool,
    profiles: HashMap<String, Rc<Profile>>,
    pub demanding: Demanding,
    /// The other names of numbers and glam's types: aliases, and `Self` in their impls.
    built_in_aliases: HashSet<String>,
    /// Whether all the variants of some enum are imported.
    has_enum_glob: bool,
    /// Whether a block in the body imports all the names of one of the user's modules.
    has_inner_glob: bool,
    /// The names that the module declares and no block hides.
    of_module: HashSet<String>,
    /// Those of them that are modules in every configuration.
    modules: HashSet<String>,
    /// For a struct, the header of an `impl` that takes one of its parameters for an iterator or closure.
    transient_holders: HashMap<String, ItemImpl>,
}

#[derive(Clone)]
struct Imported {
    is_renamed: bool,
    is_from_std: bool,
    /// Its own name, if it is a function of std or glam.
    lent: Option<String>,
}

/// How the name of a free function leads to it.
#[derive(Default)]
pub struct Route {
    /// See [`Declared::root_for`].
    pub root: Option<TokenStream>,
    /// Its own name, if it is one of std or glam that is imported under another.
    pub original: Option<String>,
    /// Whether it is taken for one of those.
    pub may_be_lent: bool,
    /// Whether it is imported from std under its own name. The twin of a shader function further out is then not its own.
    pub is_from_std: bool,
    /// Whether a glob may hide an item of that name, which makes an import of it ambiguous.
    pub may_be_hidden: bool,
}

impl Declared {
    /// What is known inside a block that has these items.
    pub fn with(&self, items: &[Item]) -> Self {
        let mut inner = self.clone();
        inner.hide_outside(if self.is_guess { items } else { &[] });
        // After `use Shape::*`, `Sphere` may be a variant that hides the struct.
        if items.iter().any(|item| matches!(item, Item::Use(import) if !globs(&import.tree).is_empty())) {
            inner.types.retain(|name| !name.starts_with(char::is_uppercase));
            inner.constructors.retain(|name| !name.starts_with(char::is_uppercase));
            inner.without_generics.clear();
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
            inner.add_closure_impls(items);
            inner.add_demanding(items);
            inner.add_closure_takers(items);
            // A trait's methods go by what the types take.
            let is_trait = |item: &&Item| matches!(item, Item::Trait(_));
            items
                .iter()
                .filter(|it| !is_trait(it))
                .chain(items.iter().filter(is_trait))
                .for_each(|it| inner.add_inputs(it));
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
        self.inside_with(
            module,
            self.sight.in_module(module),
            self.surroundings_of(&syn::ext::IdentExt::unraw(name).to_string()),
        )
    }

    /// Likewise, where only `sight` is certain.
    pub fn inside_with(&self, module: &[Item], sight: Sight, outside: Rc<Surroundings>) -> Self {
        let imports_all = |item: &Item| matches!(item, Item::Use(ItemUse { tree: UseTree::Path(path), .. }) if path.ident == "super" && matches!(*path.tree, UseTree::Glob(_)));
        let outer = if module.iter().any(imports_all) { self.clone() } else { Self::default() };
        let inner = Self { outside, is_guess: false, ..outer }.with(module);
        let of_module = module.iter().filter_map(item_name).map(Ident::to_string).collect();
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
        inner.built_in_aliases.remove("Self");
        if let Item::Impl(block) = item {
            inner.add_alias("Self".into(), &block.self_ty);
        }
        Some(inner)
    }

    fn add_alias(&mut self, name: String, ty: &Type) {
        if type_ident(ty).is_some_and(|ty| self.is_built_in_type(ty)) {
            self.built_in_aliases.insert(name);
        }
    }

    fn add(&mut self, item: &Item) {
        if let Some(name) = item_name(item).filter(|_| !matches!(item, Item::Fn(_))) {
            self.forget(name);
        }
        if let Item::Struct(syn::ItemStruct { ident, generics, .. })
        | Item::Enum(syn::ItemEnum { ident, generics, .. }) = item
        {
            match generics::arguments(generics).is_empty() {
                true => _ = self.without_generics.insert(ident.to_string()),
                false => self.profile_mut(ident).is_generic_type = true,
            }
        }
        match item {
            Item::Struct(record) => {
                self.types.insert(record.ident.to_string());
                self.constructors.extend(record.semi_token.map(|_| record.ident.to_string()));
            }
            Item::Macro(definition) => self.macros.extend(definition.ident.as_ref().map(Ident::to_string)),
            Item::Enum(_) => self.types.extend(item_name(item).map(Ident::to_string)),
            Item::Type(alias) => {
                self.types.insert(alias.ident.to_string());
                self.add_alias(alias.ident.to_string(), &alias.ty);
            }
            Item::Const(constant) => {
                self.add_constant(&constant.ident);
                let is_wide =
                    type_ident(&constant.ty).is_some_and(|name| unsupported::number(&name.to_string()).is_some());
                self.of_other_widths.extend(is_wide.then(|| constant.ident.to_string()));
            }
            Item::Static(global) if matches!(global.mutability, syn::StaticMutability::Mut(_)) => {
                _ = self.mutable_statics.insert(global.ident.to_string())
            }
            Item::Fn(function) if names::is_library_function(&function.sig.ident) => {
                self.functions.insert(function.sig.ident.to_string());
                self.imported.remove(&function.sig.ident.to_string());
            }
            Item::Use(import) => {
                self.has_enum_glob |=
                    globs(&import.tree).iter().any(|path| path.last().is_some_and(|last| is_capitalised(last)));
                for Import { path, name } in imports(import) {
                    self.forget(name);
                    let is_renamed = path.last().is_some_and(|last| *last != name && *last != "self");
                    let imported = Imported {
                        is_renamed,
                        is_from_std: path.first().is_some_and(|root| *root == "std" || *root == "core"),
                        lent: lent_function(&path).map(Ident::to_string),
                    };
                    if imported.is_from_std {
                        self.profiles.remove(&name.to_string());
                    }
                    self.imported.insert(name.to_string(), imported);
                    let is_in_std = path.iter().rev().nth(1).is_some_and(|module| {
                        ["ops", "cmp", "clone", "convert", "iter"].iter().any(|home| *module == home)
                    });
                    let std_trait =
                        path.last().filter(|last| is_in_std && **last != name).and_then(|last| StdTrait::named(last));
                    self.traits.extend(std_trait.map(|known| (name.to_string(), known)));
                }
            }
            _ => {}
        }
    }

    fn add_constant(&mut self, name: &Ident) {
        self.constants.extend((!is_screaming(name)).then(|| name.to_string()));
    }

    fn forget(&mut self, name: &Ident) {
        let name = name.to_string();
        self.types.remove(&name);
        self.constructors.remove(&name);
        self.constants.remove(&name);
        self.of_other_widths.remove(&name);
        self.mutable_statics.remove(&name);
        self.lacking.remove(&name);
        self.refused_fields.retain(|_, owner| *owner != name);
        self.traits.remove(&name);
        self.without_generics.remove(&name);
        if let Some(profile) = self.profiles.get_mut(&name).map(Rc::make_mut) {
            (profile.implies_transient, profile.is_generic_type) = (false, false);
        }
        self.imported.remove(&name);
        self.built_in_aliases.remove(&name);
    }

    /// Notes the names that `ty` is made of.
    pub fn add_type(&mut self, ty: &Type) {
        struct Names<'a>(&'a mut HashSet<String>);
        impl VisitMut for Names<'_> {
            fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
                // `Name<N>` may hold a constant, but that cannot be a module or a variant either.
                self.0.extend(
                    ty.path.segments.first().filter(|_| ty.path.segments.len() == 1).map(|only| only.ident.to_string()),
                );
                visit_mut::visit_type_path_mut(self, ty);
            }
        }
        Names(&mut self.types).visit_type_mut(&mut ty.clone());
    }

    /// Whether `name` is certain to be a type.
    pub fn has_type(&self, name: &Ident) -> bool {
        name == "Self" || self.types.contains(&name.to_string())
    }

    /// Whether a path segment is a type or trait, rather than a module.
    pub fn is_type(&self, name: &Ident) -> bool {
        names::is_type(name) || self.has_type(name)
    }

    pub fn lacks_generics(&self, name: &Ident) -> bool {
        self.without_generics.contains(&name.to_string())
    }

    pub fn is_renamed(&self, name: &Ident) -> bool {
        self.imported.get(&name.to_string()).is_some_and(|imported| imported.is_renamed)
    }

    /// Whether something is in sight that brings a variant of this name into scope.
    pub fn may_import_variant(&self, name: &Ident) -> bool {
        self.has_enum_glob || name == "Ok" || name == "Err" || self.imported.contains_key(&name.to_string())
    }

    pub fn has_enum_glob(&self) -> bool {
        self.has_enum_glob
    }

    pub fn route_to(&self, function: &Path) -> Route {
        let path: Vec<_> = function.segments.iter().map(|segment| &segment.ident).collect();
        let (original, may_be_lent) = match (&path[..], self.imported.get(&path[0].to_string())) {
            ([_], Some(Imported { lent, is_renamed, .. })) => (lent.clone().filter(|_| *is_renamed), lent.is_some()),
            ([name], None) => (None, names::is_library_function(name) && !self.functions.contains(&name.to_string())),
            _ => (None, names::is_library_function(path[path.len() - 1])),
        };
        let is_from_std = self.imported.get(&path[0].to_string()).is_some_and(|it| it.is_from_std && !it.is_renamed);
        Route { root: self.root_for(function), original, may_be_lent, is_from_std, may_be_hidden: self.has_inner_glob }
    }

    /// Whether `name` is a number or one of glam's types, also as `Self` or through an alias.
    pub fn is_built_in_type(&self, name: &Ident) -> bool {
        names::is_built_in_type(name) || self.built_in_aliases.contains(&name.to_string())
    }

    /// The name of `ty`, if it is evidently one of std's.
    pub fn std_name<'t>(&self, ty: &'t Type) -> Option<&'t Ident> {
        let Type::Path(syn::TypePath { path, .. }) = crate::tokens::bare_type(ty) else { return None };
        let first = &path.segments.first()?.ident;
        let is_imported = self.imported.get(&first.to_string()).is_some_and(|imported| imported.is_from_std);
        path.segments.last().filter(|_| first == "std" || first == "core" || is_imported).map(|last| &last.ident)
    }

    pub fn has_macro(&self, name: &Ident) -> bool {
        self.macros.contains(&name.to_string())
    }

    pub fn is_own_trait(&self, name: &Ident) -> bool {
        self.is(name, |it| it.is_trait)
    }

    /// What must go before `path` in an import.
    ///
    /// Without `self::`, an item that a macro has written is ambiguous there if it hides one of a glob's, such as `Sampler`.
    pub fn root_for(&self, path: &Path) -> Option<TokenStream> {
        let first = &path.segments[0].ident;
        (path.leading_colon.is_none() && self.of_module.contains(&first.to_string()))
            .then(|| quote_spanned!(first.span()=> self::))
    }

    /// Refuses a function without a key whose twin would clash with a module.
    pub fn check_function_name(&self, name: &Ident) -> syn::Result<()> {
        let spelled = name.to_string();
        if !self.modules.contains(&spelled)
            || !self.of_module.contains(&spelled)
            || self.outside.keys.contains_key(&spelled)
        {
            return Ok(());
        }
        let message =
            format!("a shader function cannot share the name `{name}` with a module here; rename one of them");
        Err(syn::Error::new(name.span(), message))
    }

    /// Whether an import may bring this name into scope.
    pub fn may_import(&self, name: &Ident) -> bool {
        self.has_inner_glob || self.imported.contains_key(&name.to_string())
    }

    /// Whether the constant at `path` is evidently a number of a type that shaders lack.
    pub fn has_other_width(&self, path: &Path) -> bool {
        path.segments.iter().any(|segment| unsupported::number(&segment.ident.to_string()).is_some())
            || path.get_ident().is_some_and(|name| self.of_other_widths.contains(&name.to_string()))
    }

    pub fn is_mutable_static(&self, name: &Ident) -> bool {
        !self.mutable_statics.is_empty() && self.mutable_statics.contains(&name.to_string())
    }

    pub fn has_constructor(&self, name: &Ident) -> bool {
        name == "Self" || self.constructors.contains(&name.to_string())
    }

    pub fn has_constant(&self, name: &Ident) -> bool {
        !self.constants.is_empty() && self.constants.contains(&name.to_string())
    }

    /// A form that outlives this call of the macro, which tokens do not.
    pub fn detach(mut self) -> Detached {
        let holders = self.transient_holders.drain().map(|(name, block)| (name, quote!(#block).to_string())).collect();
        Detached(self, holders)
    }
}

/// See [`Declared::detach`].
pub struct Detached(Declared, Vec<(String, String)>);

impl Detached {
    pub fn attach(&self) -> Declared {
        let parse = |(name, text): &(String, String)| Some((name.clone(), syn::parse_str::<ItemImpl>(text).ok()?));
        Declared { transient_holders: self.1.iter().filter_map(parse).collect(), ..self.0.clone() }
    }
}
