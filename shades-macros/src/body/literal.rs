//! Numbers and truth values.

use super::tables::{NodeId, Packed};
use super::{Expect, Lowering, refuse};
use crate::seen::{Basic, Seen};
use crate::tokens::{Ends, bare};
use crate::{recovery, unsupported};
use proc_macro2::Span;
use quote::quote_spanned;
use syn::{Expr, Lit, Stmt, UnOp};

/// The literal in `expr`, and whether it is negated.
fn signed(expr: &Expr) -> Option<(&Lit, bool)> {
    match bare(expr) {
        Expr::Lit(literal) => Some((&literal.lit, false)),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => match bare(&unary.expr) {
            Expr::Lit(literal) => Some((&literal.lit, true)),
            _ => None,
        },
        _ => None,
    }
}

pub fn is_literal(expr: &Expr) -> bool {
    signed(expr).is_some()
}

pub fn is_float(expr: &Expr) -> bool {
    matches!(signed(expr), Some((Lit::Float(_), _)))
}

/// `range` with the type `i32`, if its bounds are integer literals that have no suffix and fit that type.
pub fn as_i32_range(range: &Expr) -> Option<Expr> {
    let Expr::Range(range) = bare(range) else { return None };
    let suffixed = |bound: &Expr| match signed(bound)? {
        (Lit::Int(int), negated) if int.suffix().is_empty() => {
            let (value, sign) = (int.base10_parse::<i32>().ok()?, if negated { "-" } else { "" });
            let lit = Lit::Int(syn::LitInt::new(&format!("{sign}{value}i32"), int.span()));
            Some(Box::new(Expr::Lit(syn::ExprLit { attrs: Vec::new(), lit })))
        }
        _ => None,
    };
    let (start, end) = (Some(suffixed(range.start.as_ref()?)?), Some(suffixed(range.end.as_ref()?)?));
    Some(Expr::Range(syn::ExprRange { attrs: Vec::new(), start, limits: range.limits, end }))
}

/// The literal that takes its type from a cast of `expr`, as in `!0 as u32` or `{ 0.1 } as f32`.
pub fn under_cast(expr: &Expr) -> Option<&Expr> {
    match bare(expr) {
        Expr::Lit(_) => Some(expr),
        Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => under_cast(&unary.expr),
        Expr::Block(block) => match block.block.stmts.last() {
            Some(Stmt::Expr(tail, None)) => under_cast(tail),
            _ => None,
        },
        _ => None,
    }
}

/// For two operands of one type: a literal takes the other's type, unless both are literals.
pub fn expect_each_other(left: &Expr, right: &Expr) -> (Expect, Expect) {
    let of_left = if is_literal(left) && is_literal(right) { Expect::Unknown } else { Expect::Literal };
    (of_left, Expect::Literal)
}

impl Lowering<'_> {
    pub(super) fn literal(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let (literal, negated) = signed(expr).expect("the caller saw a literal");
        let node = self.literal_node(literal, negated, ends.first)?;
        if expect != Expect::Unknown || self.is_library() || !literal.suffix().is_empty() {
            return Ok(node);
        }
        match literal {
            Lit::Int(_) => {
                if self.lacks_bounds {
                    self.probe(expr, ends, &[], None, |value| quote_spanned!(ends.first=> __typed(&#value);));
                }
                let ty = self.probe_type(expr, ends);
                let node = self.node(ends.first, format_args!("Typed({node}, {ty})"));
                Ok(self.typed(node, Seen::Scalar))
            }
            Lit::Float(_) => {
                self.probe(expr, ends, &[], None, |value| quote_spanned!(ends.first=> __single(&#value);));
                Ok(node)
            }
            _ => Ok(node),
        }
    }

    pub(super) fn literal_node(&mut self, literal: &Lit, negated: bool, span: Span) -> syn::Result<NodeId> {
        let float = |value: f32| Packed::Float(if negated { -value } else { value }.to_bits());
        let node = match (literal, literal.suffix()) {
            (Lit::Bool(value), _) => self.node(span, format_args!("Bool({})", value.value)),
            (Lit::Float(number), "" | "f32") => self.packed(span, float(number.base10_parse()?)),
            (Lit::Int(number), "f32") => self.packed(span, float(number.base10_parse()?)),
            (Lit::Int(int), suffix @ ("" | "i32" | "u32" | "isize" | "usize")) => {
                // In a pattern the sign is part of the literal.
                let value = int.base10_parse::<i64>().ok().map(|value| if negated { -value } else { value });
                let fits = |value: &i64| match suffix {
                    "isize" => i32::try_from(*value).is_ok(),
                    _ => value.unsigned_abs() <= u32::MAX.into(),
                };
                let Some(value) = value.filter(fits) else {
                    return refuse(literal, "integers have 32 bits on the GPU, `usize` too");
                };
                let bits = value as u32;
                match suffix {
                    "" => self.packed(span, Packed::Int(bits)),
                    "i32" | "isize" => self.node(span, format_args!("I32({bits})")),
                    _ => self.node(span, format_args!("U32({bits})")),
                }
            }
            (Lit::Int(_) | Lit::Float(_), suffix) => {
                return Err(unsupported::number(suffix)
                    .map_or_else(recovery::left_to_rustc, |message| syn::Error::new_spanned(literal, message)));
            }
            _ => return refuse(literal, unsupported::TEXT),
        };
        let ty = if let Lit::Bool(_) = literal { "bool" } else { literal.suffix() };
        Ok(self.typed(node, Basic::named(ty).map_or(Seen::Scalar, Seen::Basic)))
    }
}
