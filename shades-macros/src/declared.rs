//! What the items around a function tell about its names, where their spelling would mislead.
//!
//! The macro must choose what to write for `a::b` before rustc has resolved it. It goes by Rust's
//! naming conventions, except for the names that it sees declared.

use crate::item::{generics, strengthen};
use crate::names::{self, is_capitalised, is_screaming};
use crate::seen::{Seen, Sight};
use crate::std_traits::StdTrait;
use crate::tokens::{bare_type, mentions, type_ident};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use syn::{Generics, ImplItem, Item, ItemImpl, ItemUse, Path, TraitItem, Type, UseTree, parse_quote};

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
    /// The structs and enums that have no type or const parameters.
    without_generics: HashSet<String>,
    /// The names that are imported one by one.
    imported: HashMap<String, Imported>,
    /// The functions that are named like one of std or glam.
    functions: HashSet<String>,
    /// The traits that have a closure's or an iterator's among their supertraits.
    transient_traits: HashSet<String>,
    /// The functions that take only shader types on the CPU too: those with a bound of the user's, and those of generic impls of traits.
    demanding: HashSet<String>,
    /// Whether all the variants of some enum are imported.
    has_enum_glob: bool,
    /// Whether a block in the body imports all the names of one of the user's modules.
    has_inner_glob: bool,
    /// The traits that are implemented for a slice.
    of_slices: HashSet<String>,
    /// The traits that are implemented for every iterator or closure.
    of_transients: HashSet<String>,
    /// The traits that have `Copy` among their supertraits.
    copied: HashSet<String>,
    /// For a struct, the generics of an `impl` that takes one of its parameters for an iterator or closure.
    transient_holders: HashMap<String, Generics>,
}

#[derive(Clone)]
struct Imported {
    is_renamed: bool,
    /// Its own name, if it is a function of std or glam.
    lent: Option<String>,
}

/// How the name of a free function leads to it.
#[derive(Default)]
pub struct Route {
    /// Its own name, if it is one of std or glam that is imported under another.
    pub original: Option<String>,
    /// Whether it is taken for one of those.
    pub may_be_lent: bool,
    /// Whether a glob may hide an item of that name, which makes an import of it ambiguous.
    pub may_be_hidden: bool,
}

impl Declared {
    /// What is known inside a block that has these items.
    pub fn with(&self, items: &[Item]) -> Self {
        let mut inner = self.clone();
        // After `use Shape::*`, `Sphere` may be a variant that hides the struct.
        if items.iter().any(|item| matches!(item, Item::Use(import) if !globs(&import.tree).is_empty())) {
            inner.types.retain(|name| !name.starts_with(char::is_uppercase));
            inner.constructors.retain(|name| !name.starts_with(char::is_uppercase));
            inner.without_generics.clear();
        }
        items.iter().for_each(|item| inner.add(item));
        inner.demanding.extend(demanding(items));

        inner.sight = self.sight.in_block(items);
        inner
    }

    /// Likewise, where the block is part of a function's body.
    pub fn in_body(&self, items: &[Item]) -> Self {
        Self { has_inner_glob: self.has_inner_glob || items.iter().any(is_module_glob), ..self.with(items) }
    }

    /// What is known inside `module`, which sees the names around it only if it imports them all.
    pub fn inside(&self, module: &[Item]) -> Self {
        self.inside_with(module, self.sight.in_module(module))
    }

    /// Likewise, where only `sight` is certain.
    pub fn inside_with(&self, module: &[Item], sight: Sight) -> Self {
        let imports_all = |item: &Item| matches!(item, Item::Use(ItemUse { tree: UseTree::Path(path), .. }) if path.ident == "super" && matches!(*path.tree, UseTree::Glob(_)));
        let inner = if module.iter().any(imports_all) { self.with(module) } else { Self::default().with(module) };
        Self { sight, has_inner_glob: false, ..inner }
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
        if let Item::Struct(syn::ItemStruct { ident, generics, .. })
        | Item::Enum(syn::ItemEnum { ident, generics, .. }) = item
        {
            self.without_generics.extend(generics::arguments(generics).is_empty().then(|| ident.to_string()));
        }
        match item {
            Item::Struct(record) => {
                self.types.insert(record.ident.to_string());
                self.constructors.extend(record.semi_token.map(|_| record.ident.to_string()));
            }
            Item::Enum(_) | Item::Type(_) => self.types.extend(item_name(item).map(Ident::to_string)),
            Item::Const(constant) => self.add_constant(&constant.ident),
            Item::Fn(function) if names::is_library_function(&function.sig.ident) => {
                self.functions.insert(function.sig.ident.to_string());
            }
            Item::Impl(block) => self.add_impl(block),
            Item::Trait(syn::ItemTrait { ident, supertraits, .. }) => {
                self.copied
                    .extend(supertraits.iter().any(|bound| self.implies_clone(bound)).then(|| ident.to_string()));
                let is_transient =
                    supertraits.iter().any(|bound| generics::is_transient(bound) || self.implies_transient(bound));
                self.transient_traits.extend(is_transient.then(|| ident.to_string()));
            }
            Item::Use(import) => {
                self.has_enum_glob |=
                    globs(&import.tree).iter().any(|path| path.last().is_some_and(|last| is_capitalised(last)));
                for Import { path, name } in imports(import) {
                    self.forget(name);
                    let is_renamed = path.last().is_some_and(|last| *last != name && *last != "self");
                    let imported = Imported { is_renamed, lent: lent_function(&path).map(Ident::to_string) };
                    self.imported.insert(name.to_string(), imported);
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

    /// Whether this is a trait of the user's that only closures, or only iterators, can have.
    pub fn implies_transient(&self, bound: &syn::TypeParamBound) -> bool {
        generics::last_segment(bound).is_some_and(|last| self.transient_traits.contains(&last.ident.to_string()))
    }

    pub fn has_transient_traits(&self) -> bool {
        !self.transient_traits.is_empty()
    }

    pub fn has_demanding(&self) -> bool {
        !self.demanding.is_empty()
    }

    pub fn is_demanding(&self, name: &Ident) -> bool {
        self.demanding.contains(&name.to_string())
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
        self.transient_traits.remove(&name);
        self.without_generics.remove(&name);
        self.imported.remove(&name);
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

    pub fn route_to(&self, function: &Path) -> Route {
        let path: Vec<_> = function.segments.iter().map(|segment| &segment.ident).collect();
        let (original, may_be_lent) = match (&path[..], self.imported.get(&path[0].to_string())) {
            ([_], Some(Imported { lent, is_renamed })) => (lent.clone().filter(|_| *is_renamed), lent.is_some()),
            ([name], None) => (None, names::is_library_function(name) && !self.functions.contains(&name.to_string())),
            _ => (None, lent_function(&path).is_some()),
        };
        Route { original, may_be_lent, may_be_hidden: self.has_inner_glob }
    }

    pub fn has_constructor(&self, name: &Ident) -> bool {
        name == "Self" || self.constructors.contains(&name.to_string())
    }

    pub fn has_constant(&self, name: &Ident) -> bool {
        !self.constants.is_empty() && self.constants.contains(&name.to_string())
    }

    /// Gives std's traits their own names back, by which their impls and bounds are recognised.
    ///
    /// Returns an item that still uses the imports.
    pub fn restore_trait_names(&self, item: &mut Item) -> Option<TokenStream> {
        struct Restore<'a>(&'a HashMap<String, StdTrait>, Vec<Ident>);
        impl VisitMut for Restore<'_> {
            fn visit_path_mut(&mut self, path: &mut Path) {
                visit_mut::visit_path_mut(self, path);
                let first = &mut path.segments[0];
                if let Some(known) = self.0.get(&first.ident.to_string()).filter(|_| path.leading_colon.is_none()) {
                    self.1.push(first.ident.clone());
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
        // A module's own names may hide these.
        if self.traits.is_empty() || matches!(item, Item::Mod(_)) {
            return None;
        }
        let mut restore = Restore(&self.traits, Vec::new());
        restore.visit_item_mut(item);
        let (quiet, names) = (names::quiet(), restore.1);
        (!names.is_empty()).then(|| quote!(#quiet const _: () = { #(use #names as _;)* };))
    }

    /// A form that outlives this call of the macro, which tokens do not.
    pub fn detach(mut self) -> Detached {
        let text = |generics: Generics| {
            let bounds = &generics.where_clause;
            quote!(impl #generics Self #bounds {}).to_string()
        };
        let holders = self.transient_holders.drain().map(|(name, generics)| (name, text(generics))).collect();
        Detached(self, holders)
    }
}

/// See [`Declared::detach`].
pub struct Detached(Declared, Vec<(String, String)>);

impl Detached {
    pub fn attach(&self) -> Declared {
        let parse =
            |(name, text): &(String, String)| Some((name.clone(), syn::parse_str::<ItemImpl>(text).ok()?.generics));
        Declared { transient_holders: self.1.iter().filter_map(parse).collect(), ..self.0.clone() }
    }
}

/// See [`Declared::demanding`]. A name that an inherent method has too says nothing.
fn demanding(items: &[Item]) -> Vec<String> {
    let impls = || items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
    let is_generic = |block: &&ItemImpl| strengthen::has_plain_parameter(&block.generics);
    let traits = impls().filter(is_generic).filter_map(|block| block.trait_.as_ref()?.0.segments.last());
    let traits: Vec<_> = traits.filter(|last| StdTrait::of(last).is_none()).map(|last| &last.ident).collect();
    let methods = |block: &ItemImpl| -> Vec<_> {
        block
            .items
            .iter()
            .filter_map(|it| if let ImplItem::Fn(it) = it { Some(it.sig.ident.to_string()) } else { None })
            .collect()
    };
    let asks_for_trait =
        |sig: &syn::Signature| !traits.is_empty() && mentions(sig.to_token_stream(), &|name| traits.contains(&name));
    let mut names = Vec::new();
    for item in items {
        match item {
            Item::Fn(syn::ItemFn { sig, .. }) if strengthen::is_demanding(sig) || asks_for_trait(sig) => {
                names.push(sig.ident.to_string())
            }
            Item::Trait(definition) if traits.contains(&&definition.ident) => names.extend(
                definition
                    .items
                    .iter()
                    .filter_map(|it| if let TraitItem::Fn(it) = it { Some(it.sig.ident.to_string()) } else { None }),
            ),
            _ => {}
        }
    }
    if !names.is_empty() {
        let inherent: HashSet<_> = impls().filter(|block| block.trait_.is_none()).flat_map(methods).collect();
        names.retain(|name| !inherent.contains(name));
    }
    names
}

/// The function of std or glam at `path`, if the library has it.
fn lent_function<'a>(path: &[&'a Ident]) -> Option<&'a Ident> {
    const HOMES: [&str; 8] = ["std", "core", "glam", "prelude", "mem", "cmp", "array", "iter"];
    let (&name, modules) = path.split_last()?;
    let is_at_home = modules.iter().any(|module| HOMES.iter().any(|home| module == home));
    (is_at_home && names::is_library_function(name)).then_some(name)
}

/// The twin of each function of std or glam that `import` renames, under the new name.
pub fn renamed_twins(import: &ItemUse) -> Vec<TokenStream> {
    let twin = |Import { path, name }: Import| {
        let original = lent_function(&path).filter(|original| *original != name && name != "_")?;
        let (hidden, support, visibility) = (names::hidden(), names::support(name.span()), &import.vis);
        Some(quote!(#hidden #visibility use #support::scope::__twins::#original as #name;))
    };
    imports(import).into_iter().filter_map(twin).collect()
}

/// Whether `name` can mean one of `items`, or something that they import.
pub fn may_declare(items: &[Item], name: &Ident) -> bool {
    items.iter().any(|item| match item {
        Item::Use(import) => {
            (!globs(&import.tree).is_empty() && is_capitalised(name))
                || imports(import).iter().any(|each| each.name == name)
        }
        _ => item_name(item) == Some(name),
    })
}

/// The path before each `*` of a `use`.
pub fn globs(tree: &UseTree) -> Vec<Vec<&Ident>> {
    match tree {
        UseTree::Path(path) => globs(&path.tree).iter().map(|rest| [&[&path.ident], &rest[..]].concat()).collect(),
        UseTree::Group(group) => group.items.iter().flat_map(globs).collect(),
        UseTree::Glob(_) => vec![Vec::new()],
        UseTree::Name(_) | UseTree::Rename(_) => Vec::new(),
    }
}

/// Whether `item` has a glob over a module that may have shader functions.
fn is_module_glob(item: &Item) -> bool {
    let has_none =
        |name: &&Ident| is_capitalised(name) || ["std", "core", "prelude"].iter().any(|known| *name == known);
    matches!(item, Item::Use(import) if globs(&import.tree).iter().any(|path| !path.iter().any(has_none)))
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
