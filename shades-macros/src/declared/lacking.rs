//! The names that stand for what shaders [lack](crate::unsupported).

use super::{Declaration, Declared, imports, item_name};
use crate::item::generics;
use crate::seen::Seen;
use crate::tokens::{conditions, quoted_member, type_ident};
use crate::unsupported;
use proc_macro2::Ident;
use quote::format_ident;
use syn::ext::IdentExt;
use syn::{Attribute, Generics, Item, ItemStruct, Member, Path, Type};

impl Declared {
    /// Why shaders lack what `path` leads to, if its spelling or its declaration shows that.
    pub fn lacking(&self, path: &Path) -> Option<&str> {
        let names: Vec<_> = path.segments.iter().map(|segment| &segment.ident).collect();
        let is_box = names[0] == "Box" && self.sight.is_undeclared(names[0]);
        let may_be_declared = !self.lacking.is_empty() && !self.has_inner_glob;
        let declared = || may_be_declared.then(|| self.lacking.get(&names[0].to_string()))?.map(String::as_str);
        is_box.then_some(unsupported::BOXES).or_else(declared).or_else(|| self.lacking_in_std(&names))
    }

    /// The user may have a module named `core`.
    fn lacking_in_std(&self, path: &[&Ident]) -> Option<&'static str> {
        let is_own = |root: String| self.modules.contains(&root) || self.imported.contains_key(&root);
        unsupported::of_std(path).filter(|_| !is_own(path[0].to_string()))
    }

    /// What is known where the parameters in `generics` hide those names.
    pub fn under(&self, generics: &Generics) -> Self {
        let mut inner = self.clone();
        for name in generics::arguments(generics) {
            inner.lacking.remove(&name.to_string());
            inner.hide_guesses(&name);
            let is_type = inner.in_sight(&name).is_type;
            inner.declare(&name, Declaration { is_type, is_parameter: true, ..Declaration::default() });
        }
        inner
    }

    /// Whether a shader struct has a field of this name that is refused, which makes further errors about it noise.
    pub fn has_refused_field(&self, member: &Member) -> bool {
        let is_shader =
            |owner: &String| matches!(self.sight.of_type_name(&format_ident!("r#{owner}")), Seen::Record(_));
        !self.refused_fields.is_empty() && self.refused_fields.get(&quoted_member(member)).is_some_and(is_shader)
    }

    fn add_refused_fields(&mut self, record: &ItemStruct) {
        for (field, member) in record.fields.iter().zip(record.fields.members()) {
            if conditions(&field.attrs).is_empty() && self.fault(&field.ty).is_some() {
                self.refused_fields.insert(quoted_member(&member), record.ident.unraw().to_string());
            }
        }
    }

    /// Imports come first and structs last, since each may mention those before it.
    pub(super) fn add_lacking(&mut self, items: &[Item]) {
        let is_declared = |root: &Ident| items.iter().any(|item| item_name(item) == Some(root));
        for item in items {
            let Item::Use(import) = item else { continue };
            for each in imports(import) {
                let why = self.lacking_in_std(&each.path).filter(|_| !is_declared(each.path[0]));
                self.note_lacking(&import.attrs, each.name, why.map(str::to_owned));
            }
        }
        for item in items {
            match item {
                Item::Const(it) => self.note_lacking(&it.attrs, &it.ident, self.fault(&it.ty)),
                Item::Static(it) if type_ident(&it.ty).is_some_and(|ty| ty == "AtomicU32" || ty == "AtomicI32") => {
                    self.note_lacking(&it.attrs, &it.ident, Some(unsupported::GLOBALS.to_owned()))
                }
                Item::Static(it) => self.note_lacking(&it.attrs, &it.ident, self.fault(&it.ty)),
                Item::Type(it) if it.generics.params.is_empty() => {
                    self.note_lacking(&it.attrs, &it.ident, self.fault(&it.ty))
                }
                Item::Union(it) => self.note_lacking(&it.attrs, &it.ident, Some(unsupported::UNIONS.to_owned())),
                Item::Fn(it) => self.note_lacking(&it.attrs, &it.sig.ident, None),
                _ => {}
            }
        }
        for item in items {
            if let Item::Struct(record) = item
                && record.generics.params.is_empty()
                && conditions(&record.attrs).is_empty()
            {
                self.add_refused_fields(record);
            }
        }
    }

    fn fault(&self, ty: &Type) -> Option<String> {
        unsupported::check_type(ty, self).err().map(|error| error.to_string())
    }

    /// An item with a `#[cfg]` may have a counterpart that shaders do have.
    fn note_lacking(&mut self, attributes: &[Attribute], name: &Ident, why: Option<String>) {
        match why.filter(|_| conditions(attributes).is_empty()) {
            Some(why) => self.lacking.insert(name.to_string(), why),
            None => self.lacking.remove(&name.to_string()),
        };
    }
}
