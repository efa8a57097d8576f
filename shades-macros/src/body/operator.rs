//! Operators, indexing, and the witnesses that find their impls.

use super::operand::Evidence;
use super::tables::{Maybe, NodeId, Packed};
use super::witness::FactId;
use super::{Expect, Lowering, literal};
use crate::seen::Seen;
use crate::tokens::{Ends, bare};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{BinOp, Expr, UnOp};

enum Kind {
    /// `&&` and `||`, as a variant of `Node`.
    Lazy(&'static str),
    /// A variant of `Operator` that is also the trait's name.
    Arithmetic(&'static str),
    /// A variant of `Operator`, and the trait.
    Comparison(&'static str, &'static str),
    /// A variant of `Operator`.
    Compound(&'static str),
}

fn kind(op: &BinOp) -> Kind {
    macro_rules! arithmetic {
        ($($plain:ident $assigning:ident)*) => {
            match op {
                $(BinOp::$plain(_) => return Kind::Arithmetic(stringify!($plain)),
                  BinOp::$assigning(_) => return Kind::Compound(stringify!($plain)),)*
                _ => {}
            }
        };
    }
    arithmetic!(Add AddAssign Sub SubAssign Mul MulAssign Div DivAssign Rem RemAssign BitAnd BitAndAssign
        BitOr BitOrAssign BitXor BitXorAssign Shl ShlAssign Shr ShrAssign);
    match op {
        BinOp::And(_) => Kind::Lazy("And"),
        BinOp::Or(_) => Kind::Lazy("Or"),
        BinOp::Eq(_) => Kind::Comparison("Eq", "PartialEq"),
        BinOp::Ne(_) => Kind::Comparison("Ne", "PartialEq"),
        BinOp::Lt(_) => Kind::Comparison("Lt", "PartialOrd"),
        BinOp::Le(_) => Kind::Comparison("Le", "PartialOrd"),
        BinOp::Gt(_) => Kind::Comparison("Gt", "PartialOrd"),
        _ => Kind::Comparison("Ge", "PartialOrd"),
    }
}

pub fn is_compound(op: &BinOp) -> bool {
    matches!(kind(op), Kind::Compound(..))
}

pub fn is_arithmetic(op: &BinOp) -> bool {
    matches!(kind(op), Kind::Arithmetic(_))
}

impl Lowering<'_> {
    pub(super) fn binary(&mut self, expr: &mut Expr, into: Option<&Ident>) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Binary(binary) = expr else { unreachable!("dispatched by kind") };
        let symbol = Ends::of_operator(&binary.op);
        let (mut of_left, of_right) = literal::expect_each_other(&binary.left, &binary.right);
        let (operator, std_trait, compares) = match kind(&binary.op) {
            Kind::Lazy(node) => {
                let left = self.expr(&mut binary.left, Expect::Literal)?;
                let right = self.expr(&mut binary.right, Expect::Literal)?;
                let node = self.node(symbol.first, format_args!("{node}({left}, {right})"));
                return Ok(self.typed(node, Seen::BOOL));
            }
            Kind::Compound(operator) => return self.compound(expr, ends, operator),
            Kind::Arithmetic(operator) => (operator, operator, false),
            Kind::Comparison(operator, std_trait) => (operator, std_trait, true),
        };
        // A shift's count says nothing about the type of what is shifted.
        if operator.starts_with("Sh") {
            of_left = Expect::Unknown;
        }
        let of_left = self.operand(&mut binary.left, of_left)?;
        let lower = if compares { Self::expected_operand } else { Self::operand };
        let of_right = lower(self, &mut binary.right, of_right)?;
        let (left, right, mut fact) = (of_left.node, of_right.node, None);
        let result = self.seen(left).arithmetic(operator, &self.seen(right));
        if result.is_none() && !self.is_library() {
            let evidence = [self.evidence(&mut binary.left, of_left), self.evidence(&mut binary.right, of_right)];
            let (id, variable) = self.witness.infer();
            self.probe(expr, ends, &evidence, into, |value| {
                assign_impl(&variable, std_trait, &evidence, value, symbol)
            });
            fact = Some(id);
        }
        let node = self.packed(symbol.first, Packed::Binary(operator, left, right, fact));
        Ok(self.typed(node, if compares { Seen::BOOL } else { result.unwrap_or_default() }))
    }

    fn compound(&mut self, expr: &mut Expr, ends: Ends, operator: &str) -> syn::Result<NodeId> {
        let Expr::Binary(binary) = expr else { unreachable!("dispatched by kind") };
        let symbol = Ends::of_operator(&binary.op);
        let (may_move, assignments) =
            (!is_fixed_place(&binary.left) && !literal::is_literal(&binary.right), self.assignments);
        self.may_write = true;
        let (of_place, of_value) =
            (self.operand(&mut binary.left, Expect::Unknown)?, self.operand(&mut binary.right, Expect::Literal)?);
        let (place, value) = (of_place.node, of_value.node);
        // The right side may point a reference on the left elsewhere.
        let order_shows = may_move || self.assignments != assignments;
        // Rust runs the right side first only if it sees two numbers before monomorphisation.
        let (fact, order) = match self.seen(place).arithmetic(operator, &self.seen(value)) {
            result if self.is_library() || result.as_ref().is_some_and(|result| result.is_scalar() || !order_shows) => {
                return Ok(self.packed(symbol.first, Packed::Compound(operator, place, value)));
            }
            Some(_) => (None, Some(self.witness.write(quote!(__Fact::Flag(false))))),
            None => {
                let evidence = [self.evidence(&mut binary.left, of_place), self.evidence(&mut binary.right, of_value)];
                let (id, variable) = self.witness.infer();
                let flag = order_shows.then(|| self.witness.infer());
                let (left, right) = (&evidence[0].reference, &evidence[1].reference);
                let find_order =
                    flag.as_ref().map(|(_, flag)| quote!(#flag = (&__operands(#left, #right)).__right_first();));
                self.probe(expr, ends, &evidence, None, |result| {
                    let find_impl = assign_impl(&variable, &format!("{operator}Assign"), &evidence, result, symbol);
                    quote!(#find_impl #find_order)
                });
                (Some(id), flag.map(|(id, _)| id))
            }
        };
        Ok(self.node(
            symbol.first,
            format_args!("Compound(__Op::{operator}, {place}, {value}, &[{}, {}])", Maybe(fact), Maybe(order)),
        ))
    }

    pub(super) fn unary(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Unary(unary) = expr else { unreachable!("dispatched by kind") };
        let operator = match unary.op {
            UnOp::Neg(_) => "Neg",
            UnOp::Not(_) => "Not",
            _ => return self.dereference(expr, ends),
        };
        let is_built_in = self.is_library() || literal::under_cast(&unary.expr).is_some();
        let operand = self.operand(&mut unary.expr, if is_built_in { expect } else { Expect::Unknown })?;
        let (value, mut seen, mut fact) = (operand.node, self.seen(operand.node), None);
        if !is_built_in && !seen.is_numeric() {
            let evidence = self.evidence(&mut unary.expr, operand);
            (seen, fact) = (Seen::Nothing, Some(self.probe_impl(expr, ends, operator, &[evidence])));
        }
        let node = self.node(ends.first, format_args!("{operator}({value}, {})", Maybe(fact)));
        Ok(self.typed(node, seen))
    }

    pub(super) fn index(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Index(indexed) = expr else { unreachable!("dispatched by kind") };
        let (span, may_write) = (indexed.bracket_token.span.open(), self.may_write);
        let of_base = self.operand(&mut indexed.expr, Expect::Unknown)?;
        let of_index = self.operand(&mut indexed.index, Expect::Literal)?;
        let (base, index, mut fact) = (of_base.node, of_index.node, None);
        let element = self.seen(base).element().filter(|_| self.seen(index).is_scalar());
        if element.is_none() && !self.is_library() {
            let evidence = [self.evidence(&mut indexed.expr, of_base), self.evidence(&mut indexed.index, of_index)];
            fact = Some(self.probe_place(expr, ends, "Index", &evidence, may_write));
        }
        let node = self.node(span, format_args!("Index({base}, {index}, {})", Maybe(fact)));
        Ok(self.typed(node, element.unwrap_or_default()))
    }

    fn dereference(&mut self, expr: &mut Expr, ends: Ends) -> syn::Result<NodeId> {
        let Expr::Unary(unary) = expr else { unreachable!("dispatched by kind") };
        let may_write = self.may_write;
        let operand = self.operand(&mut unary.expr, Expect::Unknown)?;
        let pointer = operand.node;
        let (seen, fact) = match self.seen(pointer) {
            Seen::Reference(referent) => (Seen::clone(&referent), None),
            _ if self.is_library() => (Seen::Nothing, None),
            _ => {
                let evidence = self.evidence(&mut unary.expr, operand);
                (Seen::Nothing, Some(self.probe_place(expr, ends, "Deref", &[evidence], may_write)))
            }
        };
        let node = self.node(ends.first, format_args!("Deref({pointer}, {})", Maybe(fact)));
        Ok(self.typed(node, seen))
    }

    /// The result must stay a place, so the witness goes around a reference to it.
    fn probe_place(
        &mut self,
        expr: &mut Expr,
        ends: Ends,
        std_trait: &str,
        operands: &[Evidence],
        may_write: bool,
    ) -> FactId {
        let mut borrowed = Expr::Verbatim(quote_spanned!(ends.first=> &#expr));
        let (fact, variable) = self.witness.infer();
        self.probe(&mut borrowed, ends, operands, None, |value| {
            let found = find_impl(std_trait, operands, value, ends);
            match may_write {
                true => quote_spanned!(ends.first=> { use __questions::*; #variable = #found.__with_subtrait(); }),
                false => quote_spanned!(ends.first=> #variable = #found;),
            }
        });
        *expr = ends.dereferenced(&borrowed);
        fact
    }

    fn probe_impl(&mut self, expr: &mut Expr, ends: Ends, std_trait: &str, operands: &[Evidence]) -> FactId {
        let (fact, variable) = self.witness.infer();
        self.probe(expr, ends, operands, None, |value| assign_impl(&variable, std_trait, operands, value, ends));
        fact
    }
}

fn assign_impl(fact: &Ident, std_trait: &str, operands: &[Evidence], result: &Ident, operator: Ends) -> TokenStream {
    let found = find_impl(std_trait, operands, result, operator);
    quote_spanned!(operator.first=> #fact = #found;)
}

/// A refusal is reported at `operator`.
fn find_impl(std_trait: &str, operands: &[Evidence], result: &Ident, operator: Ends) -> TokenStream {
    let span = operator.first;
    let question = Ident::new(if std_trait.starts_with("Rem") { "__Remainder" } else { "__Operator" }, span);
    let (std_trait, left) = (Ident::new(std_trait, span), &operands[0].reference);
    let right = operands.get(1).map_or_else(|| quote!(&()), |right| right.reference.clone());
    // If the user's own expression has an error, so has a tuple with its result, and rustc asks nothing.
    let left = operator.first_of(quote!(#left, &#result));
    if std_trait == "Index" {
        return quote_spanned!(span=> #left.__index(#right));
    }
    let arguments = quote_spanned!(operator.last=> (__op::#std_trait, #right, #left));
    quote_spanned!(span=> #question::ask #arguments)
}

/// Whether `expr` names the same place whenever it runs.
fn is_fixed_place(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Path(_) => true,
        Expr::Field(field) => is_fixed_place(&field.base),
        Expr::Unary(unary) => is_fixed_place(&unary.expr),
        _ => false,
    }
}
