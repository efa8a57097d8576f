//! Which constants hold a `fn` pointer, and so have [a graph](crate::item) in place of a value from the host.

use super::declaration::{key, segments};
use super::holders::last_segment;
use super::{Declaration, Declared, Profile, impls, item_name};
use crate::item::hiding;
use crate::names::{is_built_in_type, is_capitalised};
use crate::tokens::{bare_type, conditions, mentions};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::Ident;
use quote::ToTokens;
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Expr, ExprPath, ImplItem, ImplItemConst, Item, ItemImpl, Path, TraitItem, Type};

/// The types that `item` has, or is made of.
pub(super) fn parts(item: &Item) -> Vec<&Type> {
    match item {
        Item::Struct(record) => record.fields.iter().map(|field| &field.ty).collect(),
        Item::Enum(choice) => choice.variants.iter().flat_map(|it| &it.fields).map(|field| &field.ty).collect(),
        Item::Type(alias) => vec![&alias.ty],
        // Another configuration may have a plain one of the name.
        Item::Const(syn::ItemConst { attrs, ty, .. }) | Item::Static(syn::ItemStatic { attrs, ty, .. })
            if conditions(attrs).is_empty() =>
        {
            vec![ty]
        }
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

    /// Those of `block`. A trait decides for its impls, whose types may say more or less.
    pub fn code_constants<'a>(&self, block: &'a ItemImpl) -> impl Iterator<Item = &'a ImplItemConst> {
        let is_code = move |ImplItemConst { attrs, ident, ty, .. }: &&ImplItemConst| match &block.trait_ {
            Some((path, _)) => self.constants_of_trait(path).any(|name| *name == text(ident)),
            None => {
                let own = mentions(ty.to_token_stream(), &|name| name == "Self").then_some(&*block.self_ty);
                conditions(attrs).is_empty() && own.into_iter().chain([ty]).any(|ty| self.is_code_constant(ident, ty))
            }
        };
        block.items.iter().filter_map(|it| if let ImplItem::Const(it) = it { Some(it) } else { None }).filter(is_code)
    }

    /// The names of those that the trait at `path` has, if it is in sight.
    pub fn constants_of_trait(&self, path: &Path) -> impl Iterator<Item = &String> {
        let last = || segments(path).last().and_then(|last| self.profiles.get(&text(last)));
        let profile = self.profiles.get(&key(segments(path))).or_else(last);
        profile.into_iter().flat_map(|it| &it.constants).filter(|(_, is_code)| **is_code).map(|(name, _)| name)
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
            for member in &definition.items {
                let TraitItem::Const(it) = member else { continue };
                let is_code = conditions(&it.attrs).is_empty() && self.is_code_constant(&it.ident, &it.ty);
                self.profile_mut(&definition.ident).constants.insert(text(&it.ident), is_code);
            }
        }
        for block in impls(items) {
            // A plain constant of the type would come before the trait's.
            let is_sure =
                matches!(bare_type(&block.self_ty), Type::Path(ty) if hiding::can_be_checked(&block.generics, ty));
            let Some(owner) = named_owner(block).filter(|_| is_sure || block.trait_.is_none()) else { continue };
            let inherited = block.trait_.iter().flat_map(|(path, _)| self.constants_of_trait(path)).cloned();
            for name in self.code_constants(block).map(|it| text(&it.ident)).chain(inherited).collect::<Vec<_>>() {
                self.profile_mut(owner).constants.insert(name, true);
            }
        }
    }

    /// Whether `path` leads to one. If the answer is wrongly no, the linker finds a pointer that it cannot read.
    pub fn seems_code_constant(&self, ExprPath { qself, path, .. }: &ExprPath) -> bool {
        let mut owner: Vec<_> = segments(path).collect();
        let name = owner.pop().expect("a path has a segment");
        match qself.as_ref().map(|own| (own.position, bare_type(&own.ty))) {
            None if !self.seems_associated(path) => {
                return !(self.has_inner_glob && owner.is_empty())
                    && self.is_likely(path, |it| it.holds_pointer && !it.is_type)
                    && !self.seems(segments(path), |it| it.is_plain);
            }
            Some((0, Type::Path(ty))) => owner = segments(&ty.path).collect(),
            _ => {}
        }
        let of = |profile: &Rc<Profile>| profile.constants.get(&text(name)).copied();
        let named = match owner[..] {
            [only] if only == "Self" => self.named_self.clone(),
            [first, ..] if first == "Self" || self.in_sight(first).is_parameter => None,
            [.., last] if !self.profiles.contains_key(&key(owner.iter().copied())) => Some(text(last)),
            _ => Some(key(owner)),
        };
        match named {
            Some(owner) => self.profiles.get(&owner).and_then(of) == Some(true),
            // It is that of a bound, or of a supertrait.
            None => self.profiles.values().filter(|it| it.is_trait).filter_map(of).min() == Some(true),
        }
    }
}

/// The name of the type that `block` is for, unless that is a parameter.
pub(super) fn named_owner(block: &ItemImpl) -> Option<&Ident> {
    let name = &last_segment(&block.self_ty)?.ident;
    block.generics.type_params().all(|param| param.ident != *name).then_some(name)
}

fn text(name: &Ident) -> String {
    name.unraw().to_string()
}
