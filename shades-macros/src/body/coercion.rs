//! Values of which Rust may expect a type that the linker does not know, such as `(&Light, F)` or `&Holder<_>`.
//!
//! A reference may go through `Deref` or lose a `mut` there, so rustc is asked for the name of the type that it ends up with.

use super::closure::is_no_reference;
use super::control::tail;
use super::tables::NodeId;
use super::{Expect, Lowering};
use crate::seen::Seen;
use crate::tokens::{bare, first_span, mentions};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, Span};
use quote::{ToTokens, quote_spanned};
use syn::{Expr, ExprBlock, ExprUnsafe, Type};

impl Lowering<'_> {
    pub(super) fn coerced(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        // The parts of an aggregate are asked about in their turn.
        let is_evident = is_no_reference(expr)
            || matches!(bare(expr), Expr::Array(_) | Expr::Repeat(_) | Expr::Tuple(_) | Expr::Macro(_))
            || matches!(bare(expr), Expr::Break(_) | Expr::Continue(_) | Expr::Return(_));
        let is_shared = matches!(bare(expr), Expr::Reference(reference) if reference.mutability.is_none());
        let (span, node) = (first_span(expr), self.expr(expr, Expect::Unknown)?);
        let seen = self.seen(node);
        let may_be_lent = !is_shared && matches!(seen, Seen::Reference(_));
        if is_evident || self.is_library() || !(may_be_lent || may_lead_to_wrapper(&seen)) {
            return Ok(node);
        }
        Ok(self.with_type_name(expr, node, span))
    }

    /// Asks for the name of the type that `expr`, which has been lowered to `node`, ends up with.
    pub(super) fn with_type_name(&mut self, expr: &mut Expr, node: NodeId, span: Span) -> NodeId {
        let ((fact, variable), seen) = (self.witness.infer(), self.seen(node));
        let expected = quote_spanned!(span=> let __expected = __any(); #variable = __name_of(&__expected); __expected);
        *expr = Expr::Verbatim(quote_spanned!(span=> (if false { #expected } else { #expr })));
        let node = self.node(span, format_args!("Typed({node}, {fact})"));
        self.typed(node, seen.uncoerced())
    }

    /// Whether `expr` gathers references, of which one may go through `Deref` to reach the type of another.
    pub(super) fn joins_references(&self, expr: &Expr, expect: Expect) -> bool {
        let mut parts = Vec::new();
        match expr {
            _ if self.is_library() || expect == Expect::Known => {}
            Expr::Array(array) => array.elems.iter().for_each(|element| add_results(element, &mut parts)),
            Expr::If(_) | Expr::Match(_) => add_results(expr, &mut parts),
            _ => {}
        }
        let is_reference = |part: &&Expr| match part {
            Expr::Path(path) => matches!(self.variable(path).map(|it| self.scopes.seen(it)), Some(Seen::Reference(_))),
            _ => matches!(part, Expr::Reference(_)),
        };
        // Nothing shows that a call gives none, and the linker does not look at a branch that is never taken.
        let may_be_reference = |part: &&Expr| match part {
            Expr::Path(path) => self.variable(path).is_none_or(|it| may_lead_to_wrapper(&self.scopes.seen(it))),
            _ => matches!(
                part,
                Expr::Loop(_)
                    | Expr::Call(_)
                    | Expr::MethodCall(_)
                    | Expr::Field(_)
                    | Expr::Index(_)
                    | Expr::Unary(_)
                    | Expr::Try(_)
            ),
        };
        let is_open = || self.declared.may_have_deref() && parts.iter().filter(|it| may_be_reference(it)).count() > 1;
        parts.len() > 1 && (parts.iter().any(is_reference) || is_open())
    }

    /// Whether `ty` leaves a part open, or has one that stands for a closure or iterator.
    pub(super) fn lacks_description(&self, ty: &Type) -> bool {
        let mut finder = Undescribed { transient: self.transient, is_found: false };
        finder.visit_type_mut(&mut ty.clone());
        finder.is_found
    }
}

/// Whether the type that is expected of `expr` is also expected of its branches.
pub fn passes_expectation(expr: &Expr) -> bool {
    matches!(bare(expr), Expr::Block(_) | Expr::Unsafe(_) | Expr::If(_) | Expr::Match(_) | Expr::Loop(_))
}

/// Lists the expressions that can give `expr` its value.
fn add_results<'a>(expr: &'a Expr, results: &mut Vec<&'a Expr>) {
    let mut open = vec![expr];
    while let Some(expr) = open.pop() {
        match bare(expr) {
            Expr::Block(ExprBlock { block, .. }) | Expr::Unsafe(ExprUnsafe { block, .. }) => open.extend(tail(block)),
            Expr::If(branch) => {
                open.extend(tail(&branch.then_branch));
                open.extend(branch.else_branch.iter().map(|(_, otherwise)| &**otherwise));
            }
            Expr::Match(choice) => open.extend(choice.arms.iter().map(|arm| &*arm.body)),
            other => results.push(other),
        }
    }
}

fn may_lead_to_wrapper(seen: &Seen) -> bool {
    match seen {
        Seen::Reference(referent) => matches!(**referent, Seen::Record(_)) || may_lead_to_wrapper(referent),
        _ => *seen == Seen::Nothing,
    }
}

struct Undescribed<'a> {
    transient: &'a [Ident],
    is_found: bool,
}

impl VisitMut for Undescribed<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Infer(_) => self.is_found = true,
            Type::Path(path) if let Some(name) = path.path.get_ident() => {
                self.is_found |= self.transient.contains(name)
            }
            // The items of an iterator are shader types.
            Type::Path(path) if let Some(own) = &path.qself => {
                self.is_found |= mentions(own.ty.to_token_stream(), &|name| name == "_")
            }
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_expr_mut(&mut self, length: &mut Expr) {
        self.is_found |= matches!(length, Expr::Infer(_));
    }
}
