//! Assignment, which may take its value apart.

use super::scope::VariableId;
use super::tables::{List, Maybe, NodeId, PatternId};
use super::{Expect, Lowering};
use crate::tokens::{bare, bare_mut, first_span, quoted_member};
use proc_macro2::Span;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprAssign, Token};

impl Lowering<'_> {
    pub(super) fn assign(&mut self, assign: &mut ExprAssign, span: Span) -> syn::Result<NodeId> {
        self.assignments += 1;
        if !matches!(
            bare(&assign.left),
            Expr::Tuple(_) | Expr::Array(_) | Expr::Struct(_) | Expr::Call(_) | Expr::Infer(_)
        ) {
            let value = self.expr(&mut assign.right, Expect::Literal)?;
            self.may_write = true;
            let place = self.expr(&mut assign.left, Expect::Unknown)?;
            return Ok(self.node(span, format_args!("Assign({place}, {value})")));
        }
        // As in Rust: `(a, b) = v` is `let (p, q) = v; a = p; b = q;`.
        let value = self.expr(&mut assign.right, Expect::Unknown)?;
        let mut parts = Vec::new();
        let pattern = self.assignee(&mut assign.left, &mut parts)?;
        let mut statements = vec![self.node(span, format_args!("Let({pattern}, {value})"))];
        for (variable, place) in parts {
            let part = self.node(span, format_args!("Variable({variable})"));
            statements.push(self.node(span, format_args!("Assign({place}, {part})")));
        }
        Ok(self.node(span, format_args!("Block({}, false)", List(&statements))))
    }

    fn assignee(&mut self, expr: &mut Expr, parts: &mut Vec<(VariableId, NodeId)>) -> syn::Result<PatternId> {
        let text = match bare_mut(expr) {
            Expr::Infer(_) => "Wild".to_owned(),
            Expr::Tuple(syn::ExprTuple { elems: list, .. }) | Expr::Call(syn::ExprCall { args: list, .. }) => {
                let (before, after) = self.assignees(list, parts)?;
                format!("Tuple(__Which::Only, {}, {})", List(&before), List(&after.unwrap_or_default()))
            }
            Expr::Array(array) => {
                let (before, after) = self.assignees(&mut array.elems, parts)?;
                let rest = after.as_ref().map(|_| self.tables.pattern(format_args!("Wild")));
                format!("Slice({}, {}, {})", List(&before), Maybe(rest), List(&after.unwrap_or_default()))
            }
            Expr::Struct(literal) => {
                let mut fields = Vec::new();
                for field in &mut literal.fields {
                    fields.push(format!(
                        "({}, {})",
                        quoted_member(&field.member),
                        self.assignee(&mut field.expr, parts)?
                    ));
                }
                format!("Struct(__Which::Only, {})", List(&fields))
            }
            place => {
                let variable = self.scopes.declare_hidden("\"next\"".to_owned(), first_span(place))?;
                self.scopes.mention(variable);
                self.may_write = true;
                parts.push((variable, self.expr(place, Expect::Unknown)?));
                format!("Bind({variable}, __Binding::Value, __None)")
            }
        };
        Ok(self.tables.pattern(format_args!("{text}")))
    }

    /// The patterns before `..`, and those after it if there is one.
    fn assignees(
        &mut self,
        list: &mut Punctuated<Expr, Token![,]>,
        parts: &mut Vec<(VariableId, NodeId)>,
    ) -> syn::Result<(Vec<PatternId>, Option<Vec<PatternId>>)> {
        let (mut before, mut after) = (Vec::new(), None);
        for element in list {
            match element {
                Expr::Range(_) => after = Some(Vec::new()),
                _ => after.as_mut().unwrap_or(&mut before).push(self.assignee(element, parts)?),
            }
        }
        Ok((before, after))
    }
}
