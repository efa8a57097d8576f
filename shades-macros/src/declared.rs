//! What the items around a function tell about its names, where their spelling would mislead.
//!
//! The macro must choose what to write for `a::b` before rustc has resolved it. It goes by Rust's
//! naming conventions, except for the names that it sees declared.

use crate::item::generics;
use crate::names::{self, is_capitalised, is_screaming};
use crate::seen::{Seen, Sight};
use crate::std_traits::StdTrait;
use crate::tokens::{bare_type, mentions, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use syn::{Generics, ImplItem, Item, ItemImpl, ItemUse, Path, Type, UseTree, parse_quote};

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
    /// The traits of std that were imported under another name.
    traits: HashMap<String, StdTrait>,
    /// Whether something was imported as `Some` or `None`.
    pub renames_option: bool,
    /// The traits that are implemented for a slice.
    of_slices: HashSet<String>,
    /// The traits that are implemented for every iterator or closure.
    of_transients: HashSet<String>,
    /// The traits that have `Copy` among their supertraits.
    copied: HashSet<String>,
    /// For a struct, the generics of an `impl` that takes one of its parameters for an iterator or closure.
    transient_holders: HashMap<String, Generics>,
}

impl Declared {
    /// What is known inside a block that has these items.
    pub fn with(&self, items: &[Item]) -> Self {
        let mut inner = self.clone();
        // After `use Shape::*`, `Sphere` may be a variant that hides the struct.
        if items.iter().any(|item| matches!(item, Item::Use(import) if has_glob(&import.tree))) {
            inner.types.retain(|name| !name.starts_with(char::is_uppercase));
            inner.constructors.retain(|name| !name.starts_with(char::is_uppercase));
        }
        items.iter().for_each(|item| inner.add(item));
        inner.sight = self.sight.in_block(items);
        inner
    }

    /// What is known inside `module`, which sees the names around it only if it imports them all.
    pub fn inside(&self, module: &[Item]) -> Self {
        let imports_all = |item: &Item| matches!(item, Item::Use(ItemUse { tree: UseTree::Path(path), .. }) if path.ident == "super" && matches!(*path.tree, UseTree::Glob(_)));
        let inner = if module.iter().any(imports_all) { self.with(module) } else { Self::default().with(module) };
        Self { sight: self.sight.in_module(module), ..inner }
    }

    /// What is known inside an `impl` or trait.
    pub fn within(&self, item: &Item) -> Option<Self> {
        let (generics, own) = match item {
            Item::Impl(block) => (&block.generics, self.sight.in_item(&block.generics, None).of_type(&block.self_ty)),
            Item::Trait(definition) => (&definition.generics, Seen::Nothing),
            _ => return None,
        };
        Some(Self { sight: self.sight.in_item(generics, Some(own)), ..self.clone() })
    }

    fn add(&mut self, item: &Item) {
        if let Some(name) = item_name(item).filter(|_| !matches!(item, Item::Fn(_))) {
            self.forget(name);
        }
        match item {
            Item::Struct(record) => {
                self.types.insert(record.ident.to_string());
                self.constructors.extend(record.semi_token.map(|_| record.ident.to_string()));
            }
            Item::Enum(_) | Item::Type(_) => self.types.extend(item_name(item).map(Ident::to_string)),
            Item::Const(constant) => self.add_constant(&constant.ident),
            Item::Impl(block) => self.add_impl(block),
            Item::Trait(definition) if definition.supertraits.iter().any(|bound| self.implies_clone(bound)) => {
                self.copied.insert(definition.ident.to_string());
            }
            Item::Use(import) => {
                for Import { path, name } in imports(import) {
                    self.forget(name);
                    self.renames_option |= name == "Some" || name == "None";
                    let std_trait = path.last().filter(|last| **last != name).and_then(|last| StdTrait::named(last));
                    self.traits.extend(std_trait.map(|known| (name.to_string(), known)));
                }
            }
            _ => {}
        }
    }

    fn add_impl(&mut self, block: &ItemImpl) {
        for member in &block.items {
            match member {
                ImplItem::Const(constant) if is_capitalised(&constant.ident) => self.add_constant(&constant.ident),
                _ => {}
            }
        }
        let last_name = |path: &Path| path.segments.last().map(|last| last.ident.to_string());
        let (implemented, transient) =
            (block.trait_.as_ref().and_then(|(path, _)| last_name(path)), generics::transient(&block.generics));
        match bare_type(&block.self_ty) {
            Type::Slice(_) => self.of_slices.extend(implemented),
            ty if type_ident(ty).is_some_and(|name| transient.contains(name)) => self.of_transients.extend(implemented),
            Type::Path(owner) if mentions(owner.to_token_stream(), &|name| transient.contains(name)) => {
                // `ExactSizeIterator` and the like ask more of the parameter than `Iterator` does.
                let is_plainest = implemented.is_some_and(|name| name == "Iterator");
                let owner =
                    last_name(&owner.path).filter(|name| is_plainest || !self.transient_holders.contains_key(name));
                self.transient_holders.extend(owner.map(|name| (name, block.generics.clone())));
            }
            _ => {}
        }
    }

    /// Whether this is `Copy`, or a trait that is known to ask for it.
    pub fn implies_clone(&self, bound: &syn::TypeParamBound) -> bool {
        let syn::TypeParamBound::Trait(syn::TraitBound { path, .. }) = bound else { return false };
        path.is_ident("Copy") || (path.segments.len() == 1 && self.copied.contains(&path.segments[0].ident.to_string()))
    }

    pub fn is_for_slices(&self, name: &Ident) -> bool {
        self.of_slices.contains(&name.to_string())
    }

    pub fn is_for_transients(&self, name: &Ident) -> bool {
        self.of_transients.contains(&name.to_string())
    }

    /// The generics of the struct `name`, with the bounds of closures and iterators that it leaves to an `impl`.
    pub fn with_transient_bounds(&self, name: &Ident, own: &Generics) -> Generics {
        let mut all = own.clone();
        let Some(of_impl) = self.transient_holders.get(&name.to_string()) else { return all };
        let (known, mut foreign) = (generics::arguments(own), generics::arguments(of_impl));
        foreign.retain(|name| !known.contains(name));
        foreign.extend(
            of_impl
                .lifetimes()
                .map(|param| param.lifetime.ident.clone())
                .filter(|name| own.lifetimes().all(|param| param.lifetime.ident != *name)),
        );
        let bounds = generics::transient_bounds(of_impl).filter(|(name, _)| !generics::transient(own).contains(name));
        let predicates = bounds
            .map(|(name, bounds)| quote!(#name: #bounds))
            .filter(|predicate| !mentions(predicate.clone(), &|name| foreign.contains(name)));
        all.make_where_clause()
            .predicates
            .extend(predicates.map(|predicate| -> syn::WherePredicate { parse_quote!(#predicate) }));
        all
    }

    fn add_constant(&mut self, name: &Ident) {
        self.constants.extend((!is_screaming(name)).then(|| name.to_string()));
    }

    fn forget(&mut self, name: &Ident) {
        let name = name.to_string();
        self.types.remove(&name);
        self.constructors.remove(&name);
        self.constants.remove(&name);
        self.traits.remove(&name);
        self.copied.remove(&name);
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

    pub fn has_constructor(&self, name: &Ident) -> bool {
        name == "Self" || self.constructors.contains(&name.to_string())
    }

    pub fn has_constant(&self, name: &Ident) -> bool {
        !self.constants.is_empty() && self.constants.contains(&name.to_string())
    }

    /// Gives std's traits their own names back, by which their impls and bounds are recognised.
    pub fn restore_trait_names(&self, item: &mut Item) {
        struct Restore<'a>(&'a HashMap<String, StdTrait>);
        impl VisitMut for Restore<'_> {
            fn visit_path_mut(&mut self, path: &mut Path) {
                visit_mut::visit_path_mut(self, path);
                let first = &mut path.segments[0];
                if let Some(known) = self.0.get(&first.ident.to_string()).filter(|_| path.leading_colon.is_none()) {
                    first.ident = Ident::new(known.name, first.ident.span());
                    let module = known.module(first.ident.span());
                    *path = parse_quote!(#module::#path);
                }
            }

            fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
                let length = expr.path.segments.len();
                visit_mut::visit_expr_path_mut(self, expr);
                shift(&mut expr.qself, expr.path.segments.len() - length);
            }

            fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
                let length = ty.path.segments.len();
                visit_mut::visit_type_path_mut(self, ty);
                shift(&mut ty.qself, ty.path.segments.len() - length);
            }
        }
        fn shift(qself: &mut Option<syn::QSelf>, by: usize) {
            qself.iter_mut().for_each(|qself| qself.position += by);
        }
        match item {
            _ if self.traits.is_empty() => {}
            Item::Use(import)
                if imports(import).iter().any(|each| self.traits.contains_key(&each.name.to_string())) =>
            {
                import.attrs.push(parse_quote!(#[allow(unused_imports)]));
            }
            // Its own names may hide these.
            Item::Mod(_) => {}
            _ => Restore(&self.traits).visit_item_mut(item),
        }
    }
}

/// The twin of each function of std or glam that `import` renames, under the new name.
pub fn renamed_twins(import: &ItemUse) -> Vec<TokenStream> {
    const HOMES: [&str; 8] = ["std", "core", "glam", "prelude", "mem", "cmp", "array", "iter"];
    let twin = |Import { path, name }: Import| {
        let (original, modules) = path.split_last()?;
        let is_lent = names::is_library_function(original)
            && modules.iter().any(|module| HOMES.iter().any(|home| module == home));
        let (hidden, support, visibility) = (names::hidden(), names::support(name.span()), &import.vis);
        (is_lent && *original != name && name != "_")
            .then(|| quote!(#hidden #visibility use #support::scope::__twins::#original as #name;))
    };
    imports(import).into_iter().filter_map(twin).collect()
}

/// Whether `name` can mean one of `items`, or something that they import.
pub fn may_declare(items: &[Item], name: &Ident) -> bool {
    items.iter().any(|item| match item {
        Item::Use(import) => {
            (has_glob(&import.tree) && is_capitalised(name)) || imports(import).iter().any(|each| each.name == name)
        }
        _ => item_name(item) == Some(name),
    })
}

fn has_glob(tree: &UseTree) -> bool {
    match tree {
        UseTree::Path(path) => has_glob(&path.tree),
        UseTree::Group(group) => group.items.iter().any(has_glob),
        _ => matches!(tree, UseTree::Glob(_)),
    }
}

pub fn item_name(item: &Item) -> Option<&Ident> {
    Some(match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    })
}

/// One name that a `use` brings in.
pub struct Import<'a> {
    pub path: Vec<&'a Ident>,
    pub name: &'a Ident,
}

/// The names of a `use`, without its globs.
pub fn imports(import: &ItemUse) -> Vec<Import<'_>> {
    fn walk<'a>(tree: &'a UseTree, modules: &[&'a Ident], found: &mut Vec<Import<'a>>) {
        let below = |last| [modules, &[last]].concat();
        match tree {
            UseTree::Path(path) => walk(&path.tree, &below(&path.ident), found),
            UseTree::Name(only) => {
                let name = modules.last().filter(|_| only.ident == "self").copied().unwrap_or(&only.ident);
                found.push(Import { path: below(&only.ident), name });
            }
            UseTree::Rename(renamed) => found.push(Import { path: below(&renamed.ident), name: &renamed.rename }),
            UseTree::Group(group) => group.items.iter().for_each(|tree| walk(tree, modules, found)),
            UseTree::Glob(_) => {}
        }
    }
    let mut found = Vec::new();
    walk(&import.tree, &[], &mut found);
    found
}
