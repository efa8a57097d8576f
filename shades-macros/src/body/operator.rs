//! Operators, indexing, and the witnesses that find their impls.

use super::scope::Known;
use super::tables::{Maybe, NodeId};
use super::witness::{Evidence, FactId};
use super::{Expect, Lowering, is_scalar_type, literal};
use crate::tokens::{Ends, bare};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, UnOp};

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

impl Lowering<'_> {
    /// Whether `binary` has a value and may go through an impl that only rustc knows.
    pub(super) fn needs_impl(&self, binary: &ExprBinary) -> bool {
        matches!(kind(&binary.op), Kind::Arithmetic(_) | Kind::Comparison(..)) && !self.is_built_in(binary)
    }

    fn is_built_in(&self, binary: &ExprBinary) -> bool {
        self.is_library() || (self.is_scalar(&binary.right) && self.is_scalar(&binary.left))
    }

    /// Whether the syntax alone shows that `expr` is a number or `bool`.
    pub(super) fn is_scalar(&self, expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Lit(_) => true,
            Expr::Cast(cast) => is_scalar_type(&cast.ty),
            Expr::Path(path) => self.variable(path).is_some_and(|id| self.scopes.kind(id) == Known::Scalar),
            Expr::Unary(unary) => self.is_scalar(&unary.expr),
            Expr::Binary(binary) => match kind(&binary.op) {
                Kind::Lazy(_) | Kind::Comparison(..) => true,
                Kind::Arithmetic(_) => self.is_built_in(binary),
                Kind::Compound(_) => false,
            },
            _ => false,
        }
    }

    pub(super) fn binary(&mut self, expr: &mut Expr, into: Option<&Ident>) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Binary(binary) = expr else { unreachable!("dispatched by kind") };
        let (span, symbol, built_in) = (binary.op.span(), Ends::of_tokens(&binary.op), self.is_built_in(binary));
        let (mut of_left, of_right) = literal::expect_each_other(&binary.left, &binary.right);
        let (operator, std_trait) = match kind(&binary.op) {
            Kind::Lazy(node) => {
                let left = self.expr(&mut binary.left, Expect::Literal)?;
                let right = self.expr(&mut binary.right, Expect::Literal)?;
                return Ok(self.node(span, format_args!("{node}({left}, {right})")));
            }
            Kind::Compound(operator) => return self.compound(expr, ends, operator),
            Kind::Arithmetic(operator) => (operator, operator),
            Kind::Comparison(operator, std_trait) => (operator, std_trait),
        };
        // A shift's count says nothing about the type of what is shifted.
        if operator.starts_with("Sh") {
            of_left = Expect::Unknown;
        }
        let (left, right, fact);
        if built_in {
            (left, right, fact) =
                (self.expr(&mut binary.left, of_left)?, self.expr(&mut binary.right, of_right)?, None);
        } else {
            let operands = [self.operand(&mut binary.left, of_left)?, self.operand(&mut binary.right, of_right)?];
            (left, right) = (operands[0].0, operands[1].0);
            let evidence = operands.map(|(_, evidence)| evidence);
            let (id, variable) = self.witness.infer();
            self.probe(expr, ends, &evidence, into, |value| find_impl(&variable, std_trait, &evidence, value, symbol));
            fact = Some(id);
        }
        Ok(self.node(span, format_args!("Binary(__Op::{operator}, {left}, {right}, {})", Maybe(fact))))
    }

    fn compound(&mut self, expr: &mut Expr, ends: Ends, operator: &str) -> syn::Result<NodeId> {
        let Expr::Binary(binary) = expr else { unreachable!("dispatched by kind") };
        let (span, symbol) = (binary.op.span(), Ends::of_tokens(&binary.op));
        let (place, value, fact, order);
        if self.is_built_in(binary) {
            (place, value) =
                (self.expr(&mut binary.left, Expect::Unknown)?, self.expr(&mut binary.right, Expect::Literal)?);
            (fact, order) = (None, None);
        } else {
            let order_shows = !is_fixed_place(&binary.left) && !literal::is_literal(&binary.right);
            let operands =
                [self.operand(&mut binary.left, Expect::Unknown)?, self.operand(&mut binary.right, Expect::Literal)?];
            (place, value) = (operands[0].0, operands[1].0);
            let evidence = operands.map(|(_, evidence)| evidence);
            let (id, variable) = self.witness.infer();
            let flag = order_shows.then(|| self.witness.infer());
            let (left, right) = (&evidence[0].reference, &evidence[1].reference);
            // Rust runs the right side first only if it sees two numbers before monomorphisation.
            let find_order =
                flag.as_ref().map(|(_, flag)| quote!(#flag = (&__operands(#left, #right)).__right_first();));
            self.probe(expr, ends, &evidence, None, |result| {
                let find_impl = find_impl(&variable, &format!("{operator}Assign"), &evidence, result, symbol);
                quote!(#find_impl #find_order)
            });
            (fact, order) = (Some(id), flag.map(|(id, _)| id));
        }
        Ok(self.node(
            span,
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
        let (value, fact) =
            if self.is_library() || self.is_scalar(&unary.expr) || literal::under_cast(&unary.expr).is_some() {
                (self.expr(&mut unary.expr, expect)?, None)
            } else {
                let (value, evidence) = self.operand(&mut unary.expr, Expect::Unknown)?;
                (value, Some(self.probe_impl(expr, ends, operator, &[evidence])))
            };
        Ok(self.node(ends.first, format_args!("{operator}({value}, {})", Maybe(fact))))
    }

    pub(super) fn index(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Index(indexed) = expr else { unreachable!("dispatched by kind") };
        let span = indexed.bracket_token.span.open();
        let (base, of_base) = self.operand(&mut indexed.expr, Expect::Unknown)?;
        let (index, of_index) = self.operand(&mut indexed.index, Expect::Literal)?;
        let mut fact = None;
        if !self.is_library() {
            fact = Some(self.probe_place(expr, ends, "Index", &[of_base, of_index]));
        }
        Ok(self.node(span, format_args!("Index({base}, {index}, {})", Maybe(fact))))
    }

    fn dereference(&mut self, expr: &mut Expr, ends: Ends) -> syn::Result<NodeId> {
        let Expr::Unary(unary) = expr else { unreachable!("dispatched by kind") };
        let (pointer, fact) = if self.is_library() || self.is_reference(&unary.expr) {
            (self.expr(&mut unary.expr, Expect::Unknown)?, None)
        } else {
            let (pointer, evidence) = self.operand(&mut unary.expr, Expect::Unknown)?;
            (pointer, Some(self.probe_place(expr, ends, "Deref", &[evidence])))
        };
        Ok(self.node(ends.first, format_args!("Deref({pointer}, {})", Maybe(fact))))
    }

    /// Whether the syntax alone shows that `expr` is a reference.
    pub(super) fn is_reference(&self, expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Reference(_) => true,
            Expr::Path(path) => self.variable(path).is_some_and(|id| self.scopes.kind(id) == Known::Reference),
            _ => false,
        }
    }

    /// The result must stay a place, so the witness goes around a reference to it.
    fn probe_place(&mut self, expr: &mut Expr, ends: Ends, std_trait: &str, operands: &[Evidence]) -> FactId {
        let mut borrowed = Expr::Verbatim(quote_spanned!(ends.first=> &#expr));
        let fact = self.probe_impl(&mut borrowed, ends, std_trait, operands);
        *expr = ends.dereferenced(&borrowed);
        fact
    }

    fn probe_impl(&mut self, expr: &mut Expr, ends: Ends, std_trait: &str, operands: &[Evidence]) -> FactId {
        let (fact, variable) = self.witness.infer();
        self.probe(expr, ends, operands, None, |value| find_impl(&variable, std_trait, operands, value, ends));
        fact
    }
}

/// A refusal is reported at `operator`.
fn find_impl(fact: &Ident, std_trait: &str, operands: &[Evidence], result: &Ident, operator: Ends) -> TokenStream {
    let span = operator.first;
    let question = Ident::new(if std_trait.starts_with("Rem") { "__Remainder" } else { "__Operator" }, span);
    let (std_trait, left) = (Ident::new(std_trait, span), &operands[0].reference);
    let right = operands.get(1).map_or_else(|| quote!(&()), |right| right.reference.clone());
    // If the user's own expression has an error, so has a tuple with its result, and rustc asks nothing.
    let left = operator.first_of(quote!(#left, &#result));
    if std_trait == "Index" {
        return quote_spanned!(span=> #fact = #left.__index(#right););
    }
    let arguments = quote_spanned!(operator.last=> (__op::#std_trait, #right, #left));
    quote_spanned!(span=> #fact = #question::ask #arguments;)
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
