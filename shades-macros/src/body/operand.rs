//! The operands of operators and methods. Only once all are lowered does it show whether a witness needs their types.

use super::control::tail;
use super::tables::NodeId;
use super::{Expect, Lowering, literal};
use crate::seen::Seen;
use crate::tokens::{Ends, bare, bare_mut, mentions};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, UnOp};

pub struct Operand {
    pub node: NodeId,
    ends: Ends,
    shape: Shape,
}

enum Shape {
    /// A literal that takes its type from its context.
    Literal,
    /// A path, or a part of one, as the user wrote it.
    Path(Box<Expr>),
    Closure,
    /// It may be coerced by the type that is expected of it.
    Expectant,
    Place,
    /// Its own witness, if it has one, leaves it in this variable.
    Kept(Ident),
    Other,
}

/// A way to name an operand's type again, after the expression that used it.
pub struct Evidence {
    /// Declares the variable that the operand was copied to, if it was.
    pub declaration: TokenStream,
    /// An expression of type `&T`.
    pub reference: TokenStream,
}

impl Evidence {
    /// An expression of type `T` that moves nothing, so that an enclosing closure stays `Fn`.
    pub fn value(&self) -> TokenStream {
        let reference = &self.reference;
        quote!(*#reference)
    }
}

impl Lowering<'_> {
    pub(super) fn operand(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<Operand> {
        let ends = Ends::of(expr);
        let shape = match bare(expr) {
            _ if self.is_library() => Shape::Other,
            _ if expect != Expect::Unknown && literal::is_literal(expr) => Shape::Literal,
            Expr::Closure(_) => Shape::Closure,
            _ if root(expr).is_some() => Shape::Path(Box::new(expr.clone())),
            _ if is_place(expr) => Shape::Place,
            inner if keeps_result(inner) => Shape::Kept(self.witness.temporary(ends.first)),
            _ => Shape::Other,
        };
        let node = match (&shape, bare_mut(expr)) {
            (Shape::Closure, Expr::Closure(closure)) => self.closure(closure, ends.first)?.0,
            (Shape::Kept(value), inner) => self.expr_into(inner, expect, Some(value))?,
            _ => self.expr(expr, expect)?,
        };
        Ok(Operand { node, ends, shape })
    }

    /// As [`Self::operand`], where Rust may expect a type: of an argument, or on the right of `==`.
    pub(super) fn expected_operand(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<Operand> {
        let may_coerce = has_coercible_part(expr);
        let operand = self.operand(expr, expect)?;
        let is_expectant = may_coerce && self.seen(operand.node).uncoerced() == Seen::Nothing;
        Ok(if is_expectant { Operand { shape: Shape::Expectant, ..operand } } else { operand })
    }

    /// As [`Self::operand`], where the linker does not know the type that Rust expects.
    pub(super) fn coerced_operand(&mut self, expr: &mut Expr) -> syn::Result<Operand> {
        let ends = Ends::of(expr);
        Ok(Operand { node: self.expr(expr, Expect::Hidden)?, ends, shape: Shape::Expectant })
    }

    /// As [`Self::operand`], for a closure that Rust may turn into a `fn` pointer.
    pub(super) fn coercible_operand(&mut self, closure: &mut Expr) -> syn::Result<Operand> {
        let ends = Ends::of(closure);
        Ok(Operand { node: self.expr(closure, Expect::Unknown)?, ends, shape: Shape::Closure })
    }

    /// Makes the type of `expr`, which was lowered to `operand`, available to a witness.
    pub(super) fn evidence(&mut self, expr: &mut Expr, Operand { node, ends, shape }: Operand) -> Evidence {
        let span = ends.first;
        // The user's tokens are best left alone: rustc then words an error in the copy as in the original.
        let untouched = |value| Evidence { declaration: TokenStream::new(), reference: quote_spanned!(span=> &#value) };
        let (value, shape) = match (shape, self.seen(node)) {
            (Shape::Literal, _) => return untouched(expr.to_token_stream()),
            // A `*` may have got a witness, which one mention of it is enough to hold.
            (Shape::Path(original), _) if self.is_repeatable(&original) => {
                return untouched(super::rename_self(original.to_token_stream()));
            }
            (_, Seen::Basic(basic)) => {
                let name = format_ident!("{basic}", span = span);
                return untouched(quote_spanned!(span=> __any::<__seen::#name>()));
            }
            (Shape::Kept(value), Seen::Nothing) => (value, None),
            (Shape::Path(original), _) if is_place(&original) => (self.witness.temporary(span), Some(Shape::Place)),
            (shape, _) => (self.witness.temporary(span), Some(shape)),
        };
        let mut reference = quote_spanned!(span=> &#value);
        match shape {
            None => {}
            // An unlabelled jump cannot leave a labelled block.
            Some(Shape::Expectant)
                if mentions(expr.to_token_stream(), &|name| name == "break" || name == "continue") =>
            {
                *expr = Expr::Verbatim(quote_spanned!(span=> (if false { #value } else { #expr })));
            }
            // A closure's signature comes from the type that is expected of it too, which only a block passes on.
            Some(Shape::Closure | Shape::Expectant) => {
                *expr =
                    Expr::Verbatim(quote_spanned!(span=> '__closure: { if false { break '__closure #value; } #expr }));
            }
            Some(Shape::Place) => {
                let borrowed = ends.around(quote_spanned!(span=> #value = &#expr; #value));
                (*expr, reference) = (ends.dereferenced(&borrowed), quote!(#value));
            }
            Some(_) => *expr = ends.around(quote_spanned!(span=> #value = #expr; #value)),
        }
        Evidence { declaration: quote_spanned!(span=> let #value;), reference }
    }

    /// Whether `expr` can be written a second time with the same type and no other effect on inference.
    fn is_repeatable(&self, expr: &Expr) -> bool {
        root(expr).is_some_and(|path| self.variable(path).is_some() || self.is_self_contained(path))
    }
}

/// Whether the type that is expected of `expr` can coerce a part of it, or give a closure in it its signature.
fn has_coercible_part(expr: &Expr) -> bool {
    let is_coercible = |part: &Expr| {
        matches!(bare(part), Expr::Reference(_) | Expr::Closure(_) | Expr::Path(_)) || has_coercible_part(part)
    };
    match bare(expr) {
        Expr::Call(syn::ExprCall { args: parts, .. })
        | Expr::Tuple(syn::ExprTuple { elems: parts, .. })
        | Expr::Array(syn::ExprArray { elems: parts, .. }) => parts.iter().any(is_coercible),
        Expr::Reference(reference) => {
            matches!(bare(&reference.expr), Expr::Closure(_)) || has_coercible_part(&reference.expr)
        }
        Expr::Struct(literal) => literal.fields.iter().any(|field| is_coercible(&field.expr)),
        Expr::Repeat(repeat) => is_coercible(&repeat.expr),
        Expr::Block(block) => tail(&block.block).is_some_and(is_coercible),
        Expr::If(branch) => {
            tail(&branch.then_branch).into_iter().chain(branch.else_branch.iter().map(|it| &*it.1)).any(is_coercible)
        }
        Expr::Match(choice) => choice.arms.iter().any(|arm| is_coercible(&arm.body)),
        _ => false,
    }
}

/// Whether `expr` either has a type that is seen, or a witness that puts its result in a variable.
fn keeps_result(expr: &Expr) -> bool {
    match expr {
        Expr::MethodCall(_) => true,
        Expr::Binary(binary) => super::operator::is_arithmetic(&binary.op),
        _ => false,
    }
}

/// The path that `expr` is, below any fields, `&` and `*`.
fn root(expr: &Expr) -> Option<&syn::ExprPath> {
    match bare(expr) {
        Expr::Path(path) => Some(path),
        Expr::Field(field) => root(&field.base),
        Expr::Reference(reference) => root(&reference.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => root(&unary.expr),
        _ => None,
    }
}

fn is_place(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Index(_) => true,
        Expr::Field(field) => is_place(&field.base),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
        _ => false,
    }
}
