//! What the item that declares a name shows of it, and its spelling does not.
//!
//! That is certain for the items in sight. For those of other modules it is the [project](crate::project)'s guess, so
//! it may choose only among spellings that rustc checks.

use super::code_constants::{self, holds_pointer};
use super::imports::imports_among;
use super::{Declared, Import, item_name};
use crate::item::generics;
use crate::names::{self, is_capitalised, is_screaming};
use crate::std_traits::StdTrait;
use crate::tokens::{bare_type, type_ident};
use crate::unsupported;
use crate::visit_mut::{self, VisitMut};
use proc_macro2::Ident;
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{ImplItem, Item, ItemImpl, Path, StaticMutability, Type};

#[derive(Clone, Copy, Default)]
pub struct Declaration {
    /// Whether it is a struct or alias, which cannot be a variant, or an enum.
    pub is_type: bool,
    /// Whether it is a struct that is a value too: one without braces.
    pub has_constructor: bool,
    /// Whether it is a struct or enum without type or const parameters.
    pub lacks_generics: bool,
    /// Whether it is one without lifetimes, which a path could leave out.
    pub lacks_lifetimes: bool,
    pub is_alias: bool,
    /// Whether it is another name of a number or one of glam's types: an alias, or `Self` in their impls.
    pub is_built_in: bool,
    /// Whether it is a constant whose name is not in upper case.
    pub is_constant: bool,
    /// Whether it is a number of a type that shaders lack, or an alias of such a type.
    pub has_other_width: bool,
    pub is_mutable_static: bool,
    /// Whether it is a function whose name is capitalised.
    pub is_function: bool,
    pub is_parameter: bool,
    /// Whether it is a type that holds a `fn` pointer, or a constant or static of such a type.
    pub holds_pointer: bool,
    /// Whether no `#[shader]` covers it. Only the project shows that.
    pub is_plain: bool,
    /// The trait of std that it is another name of.
    pub std_trait: Option<StdTrait>,
}

impl Declaration {
    /// That of the name which `item` declares. `of_path` answers for the type that it refers to.
    pub fn of_item(item: &Item, mut of_path: impl FnMut(&Path) -> Self) -> Option<Self> {
        let holds_pointer = code_constants::parts(item).into_iter().any(|ty| holds_pointer(ty, &mut of_path));
        let nothing = Self { holds_pointer, ..Self::default() };
        let data = |it: &syn::Generics| Self {
            is_type: true,
            lacks_generics: generics::arguments(it).is_empty(),
            lacks_lifetimes: it.lifetimes().next().is_none(),
            ..nothing
        };
        Some(match item {
            Item::Struct(record) => Self { has_constructor: record.semi_token.is_some(), ..data(&record.generics) },
            Item::Enum(choice) => data(&choice.generics),
            Item::Type(alias) => {
                Self { is_type: true, is_alias: true, holds_pointer, ..Self::of_alias(&alias.ty, of_path) }
            }
            Item::Const(constant) => Self {
                is_constant: !is_screaming(&constant.ident),
                has_other_width: Self::of_alias(&constant.ty, of_path).has_other_width,
                ..nothing
            },
            Item::Static(global) => {
                Self { is_mutable_static: matches!(global.mutability, StaticMutability::Mut(_)), ..nothing }
            }
            Item::Fn(function) if is_capitalised(&function.sig.ident) => Self { is_function: true, ..nothing },
            _ => return None,
        })
    }

    /// That of a name for one of std's traits, other than its own.
    pub fn of_import(Import { path, name }: &Import) -> Option<Self> {
        let [.., module, last] = path[..] else { return None };
        let is_in_std = ["ops", "cmp", "clone", "convert", "iter"].iter().any(|home| module == home);
        let std_trait = (is_in_std && last != *name).then(|| StdTrait::named(last))??;
        Some(Self { std_trait: Some(std_trait), ..Self::default() })
    }

    /// The constants of `block` that are spelled like variants.
    pub fn constants_of(block: &ItemImpl) -> impl Iterator<Item = &Ident> {
        let names =
            block.items.iter().filter_map(|it| if let ImplItem::Const(it) = it { Some(&it.ident) } else { None });
        names.filter(|name| is_capitalised(name) && !is_screaming(name))
    }

    /// What passes from `ty` to another name for it.
    pub(super) fn of_alias(ty: &Type, of_path: impl FnOnce(&Path) -> Self) -> Self {
        let (is_built_in, has_other_width) = match (type_ident(ty), bare_type(ty)) {
            (Some(name), _) if names::is_built_in_type(name) => {
                (true, unsupported::number(&name.to_string()).is_some())
            }
            (_, Type::Path(ty)) if ty.qself.is_none() => {
                let target = of_path(&ty.path);
                (target.is_built_in, target.has_other_width)
            }
            _ => (false, false),
        };
        Self { is_built_in, has_other_width, ..Self::default() }
    }
}

impl Declared {
    pub(super) fn in_sight(&self, name: &Ident) -> Declaration {
        self.declarations.get(&name.unraw().to_string()).copied().unwrap_or_default()
    }

    /// The declaration in sight and the guessed one. Either may lack what the other has.
    fn views<'a>(&self, path: impl IntoIterator<Item = &'a Ident>) -> impl Iterator<Item = Declaration> {
        let key = key(path);
        [&self.declarations, &self.outside.declarations].map(|known| known.get(&key).copied()).into_iter().flatten()
    }

    pub(super) fn of_path(&self, path: &Path) -> Declaration {
        // In sight, an enum may be without its variants.
        let holds_pointer = self.seems(segments(path), |it| it.holds_pointer);
        Declaration { holds_pointer, ..self.views(segments(path)).next().unwrap_or_default() }
    }

    /// Whether what `path` leads to passes the test, wherever it is declared. See the module's caveat.
    pub fn seems<'a>(&self, path: impl IntoIterator<Item = &'a Ident>, test: impl Fn(Declaration) -> bool) -> bool {
        self.views(path).any(test)
    }

    pub(super) fn declare(&mut self, name: &Ident, declaration: Declaration) {
        self.declarations.insert(name.unraw().to_string(), declaration);
    }

    /// Takes out the guesses about the paths that start with `name`.
    pub(super) fn hide_guesses(&mut self, name: &Ident) {
        let name = name.unraw().to_string();
        let is_hidden = |path: &String| path.split("::").next() == Some(&name);
        if self.outside.declarations.keys().any(is_hidden) {
            Rc::make_mut(&mut self.outside).declarations.retain(|path, _| !is_hidden(path));
        }
    }

    /// Makes the guesses about a module's names fit a block in it that has these items.
    pub(super) fn guess_in_block(&mut self, items: &[Item]) {
        let outer = self.outside.clone();
        let imports: Vec<_> = imports_among(items).collect();
        let names = items.iter().filter_map(item_name).chain(imports.iter().map(|it| it.name));
        names.for_each(|name| self.hide_guesses(name));
        for Import { path, name } in imports {
            // Only a module's own name for a trait can be checked.
            if let Some(&guess) = outer.declarations.get(&key(path)).filter(|it| it.std_trait.is_none()) {
                Rc::make_mut(&mut self.outside).declarations.insert(name.unraw().to_string(), guess);
            }
        }
    }

    /// Notes the names that `ty` is made of.
    pub fn add_type(&mut self, ty: &Type) {
        struct Names<'a>(&'a mut Declared);
        impl VisitMut for Names<'_> {
            fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
                // `Name<N>` may hold a constant, but that cannot be a module or a variant either.
                if let Some(only) = ty.path.segments.first().filter(|_| ty.path.segments.len() == 1) {
                    self.0.declarations.entry(only.ident.unraw().to_string()).or_default().is_type = true;
                }
                visit_mut::visit_type_path_mut(self, ty);
            }
        }
        Names(self).visit_type_mut(&mut ty.clone());
    }

    /// Whether `name` is certain to be a type.
    pub fn has_type(&self, name: &Ident) -> bool {
        name == "Self" || self.in_sight(name).is_type
    }

    /// Whether a path segment is a type or trait, rather than a module.
    pub fn is_type(&self, name: &Ident) -> bool {
        names::is_type(name) || self.has_type(name)
    }

    pub fn has_constructor(&self, name: &Ident) -> bool {
        name == "Self" || self.in_sight(name).has_constructor
    }

    pub fn lacks_generics(&self, name: &Ident) -> bool {
        self.in_sight(name).lacks_generics
    }

    /// Whether `path` leads through a type or trait rather than a module.
    pub fn seems_associated(&self, path: &Path) -> bool {
        owner(path).last().is_some_and(|last| self.is_type(last) || self.seems(owner(path), |it| it.is_type))
    }

    /// Whether it leads through another name of a number or one of glam's types.
    pub fn seems_built_in(&self, path: &Path) -> bool {
        self.seems(owner(path), |it| it.is_built_in)
    }

    pub fn seems_constructor(&self, path: &Path) -> bool {
        path.is_ident("Self") || self.seems(segments(path), |it| it.has_constructor)
    }

    /// Whether the struct or variant at `path` is of a type without type or const parameters.
    pub fn seems_without_generics(&self, path: &Path) -> bool {
        self.seems(segments(path), |it| it.lacks_generics) || self.seems(owner(path), |it| it.lacks_generics)
    }

    /// Whether `path` leads to a constant whose name is not in upper case.
    pub fn seems_constant(&self, path: &Path) -> bool {
        segments(path).last().is_some_and(|last| self.in_sight(last).is_constant)
            || self.seems(segments(path), |it| it.is_constant)
    }

    /// Whether `path` is no constant or constructor, as far as its spelling and its declaration tell.
    pub fn seems_function(&self, path: &Path) -> bool {
        match segments(path).last().is_some_and(is_capitalised) {
            // A glob may bring a variant of the name.
            true if (self.has_enum_glob || self.has_inner_glob)
                && let Some(name) = path.get_ident() =>
            {
                self.in_sight(name).is_function
            }
            true => self.seems(segments(path), |it| it.is_function),
            false => !self.seems_constructor(path) && !self.seems(segments(path), |it| it.is_parameter),
        }
    }

    pub fn seems_mutable_static(&self, path: &Path) -> bool {
        self.is_likely(path, |it| it.is_mutable_static)
    }

    /// Whether a lone name in a pattern is that of a constant.
    pub fn seems_constant_binding(&self, name: &Ident) -> bool {
        self.is_likely(&name.clone().into(), |it| it.is_constant)
    }

    /// As [`Self::seems`], for what rustc cannot put right. A guess counts only where nothing unseen is likely to hide it.
    pub(super) fn is_likely(&self, path: &Path, test: impl Fn(Declaration) -> bool) -> bool {
        let may_be_hidden = self.is_guess || self.has_inner_glob || !self.macros.is_empty();
        match path.get_ident() {
            Some(name) if may_be_hidden && !self.imported.contains_key(&name.to_string()) => test(self.in_sight(name)),
            _ => self.seems(segments(path), test),
        }
    }

    /// Whether `name` is a number or one of glam's types, also as `Self` or through an alias.
    pub fn is_built_in_type(&self, name: &Ident) -> bool {
        names::is_built_in_type(name) || self.seems([name], |it| it.is_built_in)
    }

    /// Whether the constant at `path` is evidently a number of a type that shaders lack.
    pub fn has_other_width(&self, path: &Path) -> bool {
        segments(path).any(|name| unsupported::number(&name.to_string()).is_some())
            || self.seems(segments(path), |it| it.has_other_width)
    }
}

pub(super) fn segments(path: &Path) -> impl Iterator<Item = &Ident> {
    path.segments.iter().map(|segment| &segment.ident)
}

/// All but the last.
fn owner(path: &Path) -> impl Iterator<Item = &Ident> {
    segments(path).take(path.segments.len() - 1)
}

/// How [`Surroundings`](super::Surroundings) spell a path.
pub(super) fn key<'a>(path: impl IntoIterator<Item = &'a Ident>) -> String {
    path.into_iter().map(|name| name.unraw().to_string()).collect::<Vec<_>>().join("::")
}
