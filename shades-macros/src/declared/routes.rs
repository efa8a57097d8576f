//! How a name gets into scope, which decides how hidden code can import it again.

use super::imports::lent_function;
use super::{Declaration, Declared, Import};
use crate::names;
use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::{Path, Type};

#[derive(Clone)]
pub(super) struct Imported {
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
    pub(super) fn add_import(&mut self, import: &Import) {
        let Import { path, name } = import;
        self.forget(name);
        let imported = Imported {
            is_renamed: path.last().is_some_and(|last| last != name && *last != "self"),
            is_from_std: path.first().is_some_and(|root| *root == "std" || *root == "core"),
            lent: lent_function(path).map(Ident::to_string),
        };
        if imported.is_from_std {
            self.profiles.remove(&name.to_string());
        }
        self.imported.insert(name.to_string(), imported);
        if let Some(declaration) = Declaration::of_import(import) {
            self.declare(name, declaration);
        }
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

    /// The name of `ty`, if it is evidently one of std's.
    pub fn std_name<'t>(&self, ty: &'t Type) -> Option<&'t Ident> {
        let Type::Path(syn::TypePath { path, .. }) = crate::tokens::bare_type(ty) else { return None };
        let first = &path.segments.first()?.ident;
        let is_imported = self.imported.get(&first.to_string()).is_some_and(|imported| imported.is_from_std);
        path.segments.last().filter(|_| first == "std" || first == "core" || is_imported).map(|last| &last.ident)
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
}
