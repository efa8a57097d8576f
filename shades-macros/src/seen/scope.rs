//! What a name is certain to mean.
//!
//! The macro must see all that can declare it: a `#[shader] mod`, or the [file](super::file). Otherwise `Vec3` may be the user's own.

use super::{Basic, Lane, Seen};
use crate::declared::{Import, globs, imports, item_name};
use crate::tokens::{bare_type, mentions, quoted_member, type_ident};
use proc_macro2::Ident;
use quote::ToTokens;
use std::collections::HashMap;
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Attribute, FnArg, GenericParam, Generics, Item, ItemFn, ReturnType, Type};

#[derive(Clone)]
pub enum Meaning {
    Type(Seen),
    /// A shader function without generics, and its result.
    Function(Seen),
    Constant(Seen),
    /// Whatever shades' prelude has under this name.
    Prelude,
    Unknown,
}

/// A scope, with those around it.
#[derive(Clone, Default)]
pub struct Sight(Rc<Scope>);

#[derive(Clone, Default)]
struct Scope {
    names: HashMap<String, Meaning>,
    outer: Option<Sight>,
    has_prelude: bool,
    /// Whether a module has a glob import besides the prelude's. It cannot hide the prelude's names, only make them ambiguous.
    has_other_glob: bool,
    /// Whether it has a glob over anything but the prelude, or the module around it if that is seen.
    has_glob: bool,
}

/// Where the names come from that no item spells out.
#[derive(PartialEq)]
enum Source {
    Prelude,
    Super,
    /// A module of std, which has no trait named like those of glam.
    Std,
    OtherGlob,
    /// A macro, whose items hide those of any glob.
    Unseen,
}

impl Sight {
    /// Inside a block with these items, or beside them.
    pub fn in_block(&self, items: &[Item]) -> Self {
        if items.is_empty() {
            return self.clone();
        }
        let (names, sources) = declarations(items);
        Self(Rc::new(Scope { names, outer: sources.is_empty().then(|| self.clone()), ..Scope::default() }))
    }

    /// Inside a module that has no items but these.
    pub fn in_module(&self, items: &[Item]) -> Self {
        self.among(items, |_| true)
    }

    /// Likewise, where only the items that have the attribute are shader code.
    pub fn in_plain_module(&self, items: &[Item]) -> Self {
        self.among(items, |item| match item {
            Item::Fn(ItemFn { attrs, .. }) | Item::Struct(syn::ItemStruct { attrs, .. }) => attrs.iter().any(is_shader),
            _ => true,
        })
    }

    fn among(&self, items: &[Item], is_usable: fn(&Item) -> bool) -> Self {
        let (names, sources) = declarations(items);
        let has = |source| sources.contains(&source) && !sources.contains(&Source::Unseen);
        let (has_prelude, outer) = (has(Source::Prelude), has(Source::Super).then(|| self.clone()));
        let has_other_glob = has(Source::OtherGlob) || (has_prelude && outer.is_some());
        let is_outer_seen = self.scopes().any(|scope| scope.has_prelude);
        let has_glob =
            sources.iter().any(|source| *source != Source::Prelude && !(*source == Source::Super && is_outer_seen));
        let mut inner = Self(Rc::new(Scope { names, outer, has_prelude, has_other_glob, has_glob }));
        for takes_functions in [false, true] {
            for item in items.iter().filter(|item| matches!(item, Item::Fn(_)) == takes_functions && is_usable(item)) {
                for (name, meaning) in inner.meanings(item) {
                    Rc::make_mut(&mut inner.0).names.insert(key(name), meaning);
                }
            }
        }
        inner
    }

    /// Inside an item that has `generics`, and in which `Self` is `own` if that is given.
    pub fn in_item(&self, generics: &Generics, own: Option<Seen>) -> Self {
        let hidden = generics.params.iter().filter_map(|param| match param {
            GenericParam::Type(param) => Some((key(&param.ident), Meaning::Unknown)),
            GenericParam::Const(param) => Some((key(&param.ident), Meaning::Unknown)),
            GenericParam::Lifetime(_) => None,
        });
        let names = hidden.chain(own.map(|own| ("Self".to_owned(), Meaning::Type(own)))).collect();
        Self(Rc::new(Scope { names, outer: Some(self.clone()), ..Scope::default() }))
    }

    fn scopes(&self) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(&*self.0), |scope| scope.outer.as_ref().map(|outer| &*outer.0))
    }

    pub fn meaning(&self, name: &Ident) -> Meaning {
        let (name, mut fallback) = (key(name), Meaning::Unknown);
        for scope in self.scopes() {
            if let Some(meaning) = scope.names.get(&name) {
                return meaning.clone();
            }
            if scope.has_prelude {
                fallback = Meaning::Prelude;
            }
        }
        fallback
    }

    /// Whether nothing but the preludes of shades and std can supply `name`.
    pub fn is_undeclared(&self, name: &Ident) -> bool {
        matches!(self.meaning(name), Meaning::Prelude)
            && self.scopes().all(|scope| !scope.has_glob && !scope.names.contains_key(&key(name)))
    }

    /// Whether a method call sees the prelude's trait of this name.
    pub fn has_trait(&self, name: &str) -> bool {
        let decides = |scope: &Scope| {
            if scope.has_other_glob || scope.names.contains_key(name) {
                Some(false)
            } else {
                scope.has_prelude.then_some(true)
            }
        };
        self.scopes().find_map(decides).unwrap_or(false)
    }

    pub fn of_type(&self, ty: &Type) -> Seen {
        match bare_type(ty) {
            Type::Reference(reference) => self.of_type(&reference.elem).reference(),
            Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }) => {
                Seen::Sequence(Rc::new(self.of_type(elem)))
            }
            other => type_ident(other).map_or(Seen::Nothing, |name| self.of_type_name(name)),
        }
    }

    /// `ty`, if it is certain to be the prelude's or std's. Elsewhere even `f32` is only taken to be.
    pub fn certain_type(&self, ty: &Type) -> Option<Basic> {
        let name = type_ident(ty)?;
        Basic::named(&name.to_string()).filter(|_| matches!(self.meaning(name), Meaning::Prelude))
    }

    pub fn of_type_name(&self, name: &Ident) -> Seen {
        match (Basic::named(&name.to_string()), self.meaning(name)) {
            (_, Meaning::Type(seen)) => seen,
            (Some(basic @ Basic::Scalar(_)), _) | (Some(basic), Meaning::Prelude) => Seen::Basic(basic),
            _ => Seen::Nothing,
        }
    }

    /// What is certain about the names that a module's `item` declares.
    fn meanings<'a>(&self, item: &'a Item) -> Vec<(&'a Ident, Meaning)> {
        match item {
            Item::Struct(record) if record.generics.params.is_empty() && is_certain(&record.attrs) => {
                let fields = record.fields.members().zip(&record.fields);
                let fields = fields.take_while(|(_, field)| !field.attrs.iter().any(is_condition));
                let fields = fields.map(|(name, field)| (quoted_member(&name), self.of_type(&field.ty))).collect();
                vec![(&record.ident, Meaning::Type(Seen::Record(fields)))]
            }
            Item::Type(alias) if alias.generics.params.is_empty() && is_certain(&alias.attrs) => {
                vec![(&alias.ident, Meaning::Type(self.of_type(&alias.ty)))]
            }
            Item::Const(constant) if is_certain(&constant.attrs) => {
                vec![(&constant.ident, Meaning::Constant(self.of_type(&constant.ty)))]
            }
            Item::Fn(function) if is_certain(&function.attrs) && is_monomorphic(function) => {
                let result = match &function.sig.output {
                    ReturnType::Type(_, ty) => self.of_type(ty),
                    ReturnType::Default => Seen::Nothing,
                };
                vec![(&function.sig.ident, Meaning::Function(result))]
            }
            Item::Use(import) if is_certain(&import.attrs) => {
                imports(import).into_iter().map(|each| (each.name, imported(&each))).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn key(name: &Ident) -> String {
    let text = name.to_string();
    if text.starts_with("r#") { name.unraw().to_string() } else { text }
}

/// The names of `items`, and the sources of further ones.
fn declarations(items: &[Item]) -> (HashMap<String, Meaning>, Vec<Source>) {
    let (mut names, mut sources) = (Vec::new(), Vec::new());
    for item in items {
        match item {
            Item::Use(import) => {
                names.extend(imports(import).into_iter().map(|each| each.name));
                for path in globs(&import.tree) {
                    sources.push(match &path[..] {
                        _ if !is_certain(&import.attrs) => Source::OtherGlob,
                        [home, module] if *home == "shades_core" && *module == "prelude" => Source::Prelude,
                        [only] if *only == "super" => Source::Super,
                        [home, ..] if *home == "std" || *home == "core" => Source::Std,
                        _ => Source::OtherGlob,
                    });
                }
            }
            Item::Impl(_) | Item::Macro(syn::ItemMacro { ident: Some(_), .. }) => {}
            _ => match item_name(item) {
                Some(name) => names.push(name),
                None => sources.push(Source::Unseen),
            },
        }
    }
    (names.into_iter().map(|name| (key(name), Meaning::Unknown)).collect(), sources)
}

/// Whether an item with these attributes is sure to exist as it is written.
fn is_certain(attributes: &[Attribute]) -> bool {
    const INERT: [&str; 8] = ["doc", "derive", "repr", "inline", "must_use", "allow", "expect", "warn"];
    attributes.iter().all(|attribute| is_shader(attribute) || INERT.iter().any(|name| attribute.path().is_ident(name)))
}

pub fn is_shader(attribute: &Attribute) -> bool {
    let path = attribute.path();
    path.is_ident("shader") || (path.segments.len() == 2 && path.segments[0].ident == "shades_core")
}

pub fn is_condition(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr")
}

fn is_monomorphic(function: &ItemFn) -> bool {
    let is_fixed = |input: &FnArg| match input {
        FnArg::Typed(typed) => {
            type_ident(&typed.ty).is_some() || !mentions(typed.ty.to_token_stream(), &|name| name == "impl")
        }
        FnArg::Receiver(_) => false,
    };
    function.sig.generics.params.is_empty() && function.sig.inputs.iter().all(is_fixed)
}

/// Knows std's mathematical constants, such as `std::f32::consts::PI`, and what the prelude also has.
fn imported(Import { path, name }: &Import) -> Meaning {
    match path[..] {
        [home, ty, module, _] if (home == "std" || home == "core") && ty == "f32" && module == "consts" => {
            Meaning::Constant(Seen::Basic(Basic::Scalar(Lane::F32)))
        }
        [home, module, own] if home == "shades_core" && (module == "prelude" || module == "glam") && own == *name => {
            Meaning::Prelude
        }
        _ => Meaning::Unknown,
    }
}
