//! Asks for the `Deref` and `Iterator` of the types that a body makes or is given.
//!
//! If such an impl has bounds that its type lacks, only code where those hold can find it. Rust goes through it at
//! no particular kind of expression, so the question is put where the values come from.

use super::Lowering;
use crate::names;
use crate::seen::Seen;
use crate::tokens::{Ends, bare_type};
use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::{Expr, Pat, Type};

impl Lowering<'_> {
    /// A slot to tie to the type of this name, if it may be a generic type of the user's.
    pub(super) fn made(&mut self, name: &Ident) -> Option<Ident> {
        let is_plain = self.is_library()
            || names::is_built_in_type(name)
            || names::is_foreign_generic(name)
            || self.declared.lacks_generics(name)
            || self.declared.sight.of_type_name(name) != Seen::Nothing;
        (!is_plain).then(|| self.witness.made_slot(name.span()))
    }

    /// Asks about the value of `expr`, which is made by the constructor or constant at `path`.
    pub(super) fn probe_made(&mut self, expr: &mut Expr, ends: Ends, path: &syn::Path) {
        let owner = path.segments.iter().rev().nth(1).filter(|owner| self.declared.is_type(&owner.ident));
        if let Some(slot) = owner.or(path.segments.last()).and_then(|ty| self.made(&ty.ident)) {
            self.probe(expr, ends, &[], None, |value| quote_spanned!(ends.first=> __tie(#slot, &#value);));
        }
    }

    /// A statement that asks about a parameter, if its type is written with generic arguments.
    pub(super) fn given(&mut self, pattern: &Pat, ty: &Type) -> Option<TokenStream> {
        let Pat::Ident(syn::PatIdent { ident: name, by_ref: None, .. }) = pattern else { return None };
        let (ty, borrow) = match bare_type(ty) {
            Type::Reference(reference) => (bare_type(&reference.elem), quote_spanned!(name.span()=> &*)),
            ty => (ty, quote_spanned!(name.span()=> &)),
        };
        let Type::Path(ty) = ty else { return None };
        let slot = self.made(&ty.path.segments.last().filter(|last| !last.arguments.is_none())?.ident)?;
        Some(quote_spanned!(name.span()=> __tie(#slot, #borrow #name);))
    }
}
