//! Paths used as values: variables, constants and functions.

use super::scope::VariableId;
use super::tables::{Maybe, NodeId, Packed};
use super::twin::decoy;
use super::{Lowering, SELF};
use crate::names::{is_built_in_type, is_crate, is_screaming, is_type};
use crate::seen::Seen;
use crate::tokens::{Ends, bare};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Expr, ExprPath};

pub fn last_ident(path: &ExprPath) -> &Ident {
    &path.path.segments.last().expect("a path has a segment").ident
}

/// The segment before the last.
pub fn prefix(path: &ExprPath) -> Option<&Ident> {
    path.path.segments.iter().rev().nth(1).map(|segment| &segment.ident)
}

/// A user's constant keeps its name in the output. `Vec3::ZERO` reads better as its value.
pub fn constant_name(path: &ExprPath) -> String {
    let name = last_ident(path);
    let built_in = prefix(path).is_some_and(|prefix| is_type(prefix) && is_built_in_type(prefix));
    if is_screaming(name) && !built_in { name.unraw().to_string() } else { String::new() }
}

/// Whether this is `usize::BITS` or `isize::BITS`, which Rust would evaluate for the host.
fn is_pointer_width(path: &ExprPath) -> bool {
    last_ident(path) == "BITS" && prefix(path).is_some_and(|ty| ty == "usize" || ty == "isize")
}

impl Lowering<'_> {
    pub(super) fn variable(&self, path: &ExprPath) -> Option<VariableId> {
        let name = path.path.get_ident().filter(|_| path.qself.is_none())?;
        if name == "self" { self.scopes.find(&Ident::new(SELF, name.span())) } else { self.scopes.find(name) }
    }

    pub(super) fn path(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let Expr::Path(path) = expr else { unreachable!("dispatched by kind") };
        let span = last_ident(path).span();
        if let Some(variable) = self.variable(path) {
            if path.path.is_ident("self") {
                path.path = Ident::new(SELF, span).into();
            }
            self.scopes.mention(variable);
            let node = self.packed(span, Packed::Variable(variable));
            return Ok(self.typed(node, self.scopes.seen(variable)));
        }
        if path.path.is_ident("self") {
            return Err(crate::recovery::left_to_rustc());
        }
        if self.declared.seems_mutable_static(&path.path) {
            return super::refuse(path, crate::unsupported::GLOBALS);
        }
        // A type that shaders lack may have a constant of another, as in `NonZeroU32::BITS`.
        let is_of_type = path.qself.is_some() || self.declared.seems_associated(&path.path);
        let may_be_number = || is_of_type && !["ZERO", "MIN", "MAX"].iter().any(|own| last_ident(path) == own);
        if let Some(why) = self.declared.lacking(&path.path).filter(|_| !may_be_number()) {
            return super::refuse(path, why);
        }
        if self.declared.seems_function(&path.path) {
            return self.named_item(expr, span);
        }
        if is_pointer_width(path) {
            return Ok(self.node(span, format_args!("U32({})", u32::BITS)));
        }
        if self.declared.seems_code_constant(path) {
            return Ok(self.code_constant(expr));
        }
        if self.is_self_contained(path) || self.is_library() {
            let node = self.shared_constant(path);
            return Ok(self.typed(node, self.seen_constant(path)));
        }
        let (name, seen, path) = (constant_name(path), self.seen_constant(path), path.path.clone());
        let (ends, node) = (Ends::of(expr), self.constant(expr, &name)?);
        if path.segments.len() > 1 && seen == Seen::Nothing {
            self.probe_made(expr, ends, &path);
        }
        Ok(self.typed(node, seen))
    }

    /// A call of the function that stands for a constant which holds a `fn` pointer.
    fn code_constant(&mut self, expr: &mut Expr) -> NodeId {
        let Expr::Path(path) = expr.clone() else { unreachable!("the caller saw a path") };
        let (span, (callee, variable)) = (last_ident(&path).span(), self.witness.infer());
        let owner = self.is_associated(&path).then(|| self.owner_of(&path));
        self.probe(expr, Ends::of(expr), &[], None, |value| match owner {
            None => quote_spanned!(span=> #variable = <#path>::__constant(&#value);),
            Some(owner) => {
                let item = Ident::new("__item", span);
                let link = owner.call_sibling(&path, &item);
                quote_spanned!(span=> { let #item = &__giving(&#value); #variable = #link; })
            }
        });
        self.packed(span, Packed::Call(callee, &[]))
    }

    /// A function, unless rustc finds a constant.
    fn named_item(&mut self, expr: &mut Expr, span: Span) -> syn::Result<NodeId> {
        let Expr::Path(path) = expr.clone() else { unreachable!("the caller saw a path") };
        let (ends, name) = (Ends::of(expr), last_ident(&path));
        let (callee, mut constant) = (self.function_item(expr, &path), None);
        let is_function = path.path.get_ident().is_some_and(|name| self.local_functions.contains(name))
            || path.path.segments.last().is_some_and(|last| !last.arguments.is_none());
        if !self.is_library() && !is_function {
            // Most often the name is a misspelt variable, which must not be reported a second time.
            let value = match path.path.get_ident().filter(|name| !is_crate(name)).map(|name| (name, decoy(name))) {
                Some((name, decoy)) => {
                    let root = self.declared.root_for(&path.path);
                    quote_spanned!(span=> { const __item: () = (); { #decoy use #root #name as __item; __item } })
                }
                None => path.to_token_stream(),
            };
            let (id, slot) = self.witness.possible_constant(&name.unraw().to_string(), self.reader(&value), span);
            self.probe(expr, ends, &[], None, |value| quote_spanned!(span=> __tie(#slot, &#value);));
            constant = Some(id);
        }
        Ok(self.node(span, format_args!("Item({callee}, {})", Maybe(constant))))
    }

    /// Whether `path` is a constant whose type does not depend on where it is used.
    ///
    /// A single letter may well be a variant or constructor of a generic type.
    pub(super) fn is_self_contained(&self, path: &ExprPath) -> bool {
        let name = last_ident(path);
        let owner = prefix(path).filter(|_| self.declared.seems_associated(&path.path));
        path.qself.is_none() && is_screaming(name) && owner.map_or_else(|| name.to_string().len() > 1, is_built_in_type)
    }

    /// Whether `expr` has only constants and literals, and may be a number of a type that shaders lack, as `u8::MAX` is.
    pub(super) fn may_have_other_width(&self, expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Path(path) if self.is_named_constant(path) && self.seen_constant(path) == Seen::Nothing => {
                self.is_self_contained(path) || self.declared.has_other_width(&path.path)
            }
            compound => self.has_other_width(compound) == Some(true),
        }
    }

    /// `None` if `expr` is no such constant expression.
    fn has_other_width(&self, expr: &Expr) -> Option<bool> {
        match bare(expr) {
            Expr::Lit(it) => Some(matches!(it.lit, syn::Lit::Byte(_) | syn::Lit::Char(_))),
            Expr::Path(path) if self.is_named_constant(path) => Some(self.declared.has_other_width(&path.path)),
            Expr::Unary(unary) => self.has_other_width(&unary.expr),
            Expr::Binary(binary) => Some(self.has_other_width(&binary.left)? | self.has_other_width(&binary.right)?),
            _ => None,
        }
    }

    fn is_named_constant(&self, path: &ExprPath) -> bool {
        is_screaming(last_ident(path))
            && !is_pointer_width(path)
            && self.variable(path).is_none()
            && !self.declared.seems_mutable_static(&path.path)
    }

    pub(super) fn shared_constant(&mut self, path: &ExprPath) -> NodeId {
        let (span, reader) = (last_ident(path).span(), self.reader(path));
        let name = if self.is_library() { String::new() } else { constant_name(path) };
        let is_seen = self.is_library() || self.seen_constant(path).is_numeric();
        let constant = self.witness.shared_constant(&name, reader, span, is_seen);
        self.node(span, format_args!("Constant({constant})"))
    }

    /// An expression that Rust evaluates on the host, with the type that it has here.
    pub(super) fn constant(&mut self, expr: &mut Expr, name: &str) -> syn::Result<NodeId> {
        let (ends, reader) = (Ends::of(expr), self.reader(expr));
        let (constant, slot) = self.witness.inferred_constant(name, reader, ends.first);
        self.probe(expr, ends, &[], None, |value| quote_spanned!(ends.first=> __tie(#slot, &#value);));
        Ok(self.node(ends.first, format_args!("Constant({constant})")))
    }

    /// `value` inside the items of the blocks around it.
    pub(super) fn reader(&self, value: &impl ToTokens) -> TokenStream {
        let scopes = self.block_items.iter().rev().filter(|items| !items.is_empty());
        scopes.fold(value.to_token_stream(), |inner, items| quote!({ #items #inner }))
    }
}
