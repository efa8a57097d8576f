//! Which constants hold a `fn` pointer, and so have [a graph](crate::item) in place of a value from the host.

use super::declaration::segments;
use super::holders::last_segment;
use super::{Declaration, Declared, Implementor, Profile, impls, item_name};
use crate::item::generics;
use crate::names::{is_built_in_type, is_capitalised};
use crate::tokens::mentions;
use crate::visit_mut::{self, VisitMut};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Expr, ExprPath, ImplItem, ImplItemConst, Item, ItemImpl, Path, TraitItem, Type};

/// The types that `item` has, or is made of.
pub(super) fn parts(item: &Item) -> Vec<&Type> {
    match item {
        Item::Struct(record) => record.fields.iter().map(|field| &field.ty).collect(),
        Item::Enum(choice) => choice.variants.iter().flat_map(|it| &it.fields).map(|field| &field.ty).collect(),
        Item::Type(syn::ItemType { ty, .. })
        | Item::Const(syn::ItemConst { ty, .. })
        | Item::Static(syn::ItemStatic { ty, .. }) => vec![ty],
        _ => Vec::new(),
    }
}

/// `..` counts too, since the host's description of it is that of a pointer.
pub(super) fn holds_pointer(ty: &Type, of_path: &mut dyn FnMut(&Path) -> Declaration) -> bool {
    struct Finder<'a>(&'a mut dyn FnMut(&Path) -> Declaration, bool);
    impl VisitMut for Finder<'_> {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            self.1 |= match &*ty {
                Type::FnPtr(_) => true,
                Type::Path(ty) => match &ty.path.segments.last().expect("a path has a segment").ident {
                    name if name == "PhantomData" || is_built_in_type(name) => return,
                    name => name == "RangeFull" || self.0(&ty.path).holds_pointer,
                },
                _ => false,
            };
            visit_mut::visit_type_mut(self, ty);
        }

        fn visit_expr_mut(&mut self, _: &mut Expr) {}
    }
    let mut finder = Finder(of_path, false);
    finder.visit_type_mut(&mut ty.clone());
    finder.1
}

impl Declared {
    pub fn is_code_constant(&self, name: &Ident, ty: &Type) -> bool {
        is_capitalised(name) && holds_pointer(ty, &mut |path| self.of_path(path))
    }

    /// Those of `block`. A trait that is in sight decides for its impls, whose types may say more or less.
    pub fn code_constants<'a>(&self, block: &'a ItemImpl) -> impl Iterator<Item = &'a ImplItemConst> {
        let decider = generics::implemented(block).map(|last| &last.ident).filter(|name| self.is_own_trait(name));
        let is_code = move |ImplItemConst { ident, ty, .. }: &&ImplItemConst| match decider {
            Some(owner) => self.has_code_constant(owner, ident),
            None if block.trait_.is_none() && mentions(ty.to_token_stream(), &|name| name == "Self") => {
                [ty, &block.self_ty].iter().any(|ty| self.is_code_constant(ident, ty))
            }
            None => self.is_code_constant(ident, ty),
        };
        block.items.iter().filter_map(|it| if let ImplItem::Const(it) = it { Some(it) } else { None }).filter(is_code)
    }

    /// Follows the types that are declared after an item which holds them.
    fn add_later_pointers(&mut self, items: &[Item]) {
        let mut is_news = self.declarations.values().any(|it| it.holds_pointer);
        while std::mem::take(&mut is_news) {
            for (item, name) in items.iter().filter_map(|item| Some((item, item_name(item)?))) {
                let known = self.in_sight(name);
                if !known.holds_pointer && parts(item).iter().any(|ty| holds_pointer(ty, &mut |it| self.of_path(it))) {
                    self.declare(name, Declaration { holds_pointer: true, ..known });
                    is_news = true;
                }
            }
        }
    }

    /// A type gets those of its traits too.
    pub(super) fn add_code_constants(&mut self, items: &[Item]) {
        self.add_later_pointers(items);
        for item in items {
            let Item::Trait(definition) = item else { continue };
            let own = definition.items.iter().filter_map(|member| match member {
                TraitItem::Const(it) if self.is_code_constant(&it.ident, &it.ty) => Some(text(&it.ident)),
                _ => None,
            });
            self.add_constants_of(&definition.ident, own.collect());
        }
        for block in impls(items) {
            let Some(owner) = last_segment(&block.self_ty).map(|last| &last.ident) else { continue };
            let implemented = generics::implemented(block).and_then(|last| self.profiles.get(&text(&last.ident)));
            let inherited = implemented.into_iter().flat_map(|it| it.code_constants.iter().cloned());
            self.add_constants_of(
                owner,
                self.code_constants(block).map(|it| text(&it.ident)).chain(inherited).collect(),
            );
        }
    }

    fn add_constants_of(&mut self, owner: &Ident, names: Vec<String>) {
        names.into_iter().for_each(|name| _ = self.profile_mut(owner).code_constants.insert(name));
    }

    fn has_code_constant(&self, owner: &Ident, name: &Ident) -> bool {
        self.is(owner, |it| it.code_constants.contains(&text(name)))
    }

    /// Whether `path` leads to one. rustc checks that the guess has a graph.
    pub fn seems_code_constant(&self, ExprPath { qself, path, .. }: &ExprPath) -> bool {
        if qself.is_none() && !self.seems_associated(path) {
            return self.is_likely(path, |it| it.holds_pointer && !it.is_type)
                && !self.seems(segments(path), |it| it.is_plain);
        }
        let mut backwards = path.segments.iter().rev().map(|segment| &segment.ident);
        let (name, owner) = (backwards.next().expect("a path has a segment"), backwards.next());
        let is_any = owner.is_none_or(|owner| owner == "Self" || self.seems([owner], |it| it.is_alias));
        // A struct or enum may have a plain constant or a variant of the name.
        let is_own_type = owner.is_some_and(|owner| {
            self.is(owner, |it| it.is_generic_type) || self.seems([owner], |it| it.lacks_generics)
        });
        let may_apply =
            |it: &Profile| is_any || (it.is_trait && (!is_own_type || it.impls.contains(&Implementor::Generic(None))));
        match owner {
            Some(owner) if self.has_code_constant(owner, name) => true,
            _ => self
                .profiles
                .values()
                .any(|it| !it.code_constants.is_empty() && it.code_constants.contains(&text(name)) && may_apply(it)),
        }
    }
}

fn text(name: &Ident) -> String {
    name.unraw().to_string()
}
