//! Branches, loops and the ways out of them.

use super::pattern::{Refutability, alternatives};
use super::spelling::is_std_iterable;
use super::tables::{List, Maybe, NodeId, Packed};
use super::variant::tie_scrutinee;
use super::witness::stand_in;
use super::{Expect, Lowering, literal};
use crate::seen::Seen;
use crate::tokens::{Ends, bare, refuse_conditions};
use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::{BinOp, Block, Expr, ExprBlock, ExprForLoop, ExprIf, ExprMatch, Label, Lifetime, Pat, Stmt};

/// Where `break`, `continue` and `return` lead from the current function or closure.
pub struct Exits {
    targets: Vec<Target>,
    returns: Expect,
    pub returns_early: bool,
    /// Whether the return type shows that rustc refuses `?`, which it words differently for the copy.
    pub forbids_try: bool,
}

struct Target {
    name: Option<super::scope::Key>,
    label: u32,
    is_loop: bool,
    /// For the value of a `break`, to which the linker passes no type.
    expect: Expect,
}

impl Exits {
    pub fn new(returns: Expect) -> Self {
        Self { targets: Vec::new(), returns, returns_early: false, forbids_try: false }
    }
}

impl Lowering<'_> {
    /// The root of a function or closure that has just been lowered.
    pub(super) fn body_node(&mut self, root: NodeId, span: Span) -> NodeId {
        let returns_early = self.exits.returns_early;
        self.packed(span, Packed::Body(root, returns_early))
    }

    pub(super) fn labelled_block(&mut self, block: &mut ExprBlock, span: Span, expect: Expect) -> syn::Result<NodeId> {
        if block.label.is_none() {
            return self.block(&mut block.block, expect);
        }
        self.push_target(block.label.as_ref(), false, expect);
        let body = self.block(&mut block.block, expect)?;
        self.exits.targets.pop();
        Ok(self.node(span, format_args!("Labelled({body})")))
    }

    pub(super) fn if_else(&mut self, branch: &mut ExprIf, span: Span, expect: Expect) -> syn::Result<NodeId> {
        let mark = self.scopes.enter_branch();
        let mut conditions = Vec::new();
        self.conditions(&mut branch.cond, &mut conditions)?;
        let then = self.block(&mut branch.then_branch, expect)?;
        self.scopes.leave(mark);
        let otherwise = match branch.else_branch.as_mut().map(|(_, otherwise)| &mut **otherwise) {
            // An `else if` is as deep as the `if` that it follows.
            Some(chained @ Expr::If(_)) => Some(self.expr(chained, expect)?),
            Some(block) => {
                let mark = self.scopes.enter_branch();
                let otherwise = self.expr(block, expect)?;
                self.scopes.leave(mark);
                Some(otherwise)
            }
            None => None,
        };
        let node = self.node(span, format_args!("If(&({}, {then}, {}))", List(&conditions), Maybe(otherwise)));
        Ok(self.typed(node, otherwise.map(|otherwise| self.seen(then).or(self.seen(otherwise))).unwrap_or_default()))
    }

    /// Splits a condition at the `&&`s between its `let`s, whose bindings stay in scope.
    fn conditions(&mut self, condition: &mut Expr, nodes: &mut Vec<NodeId>) -> syn::Result<()> {
        let chained = has_let(condition);
        match condition {
            Expr::Binary(both) if chained => {
                self.conditions(&mut both.left, nodes)?;
                self.conditions(&mut both.right, nodes)?;
            }
            Expr::Let(test) => {
                let (ends, mut ties) = (Ends::of(&test.expr), TokenStream::new());
                let value = self.expr(&mut test.expr, Expect::Unknown)?;
                let pattern = self.pattern(&mut test.pat, Refutability::Refutable, &mut ties)?;
                tie_scrutinee(&mut test.expr, ends, ties);
                nodes.push(self.node(test.let_token.span, format_args!("Matches({pattern}, {value})")));
            }
            plain => nodes.push(self.expr(plain, Expect::Literal)?),
        }
        Ok(())
    }

    pub(super) fn match_arms(&mut self, choice: &mut ExprMatch, span: Span, expect: Expect) -> syn::Result<NodeId> {
        let (ends, mut ties) = (Ends::of(&choice.expr), TokenStream::new());
        let value = self.expr(&mut choice.expr, Expect::Unknown)?;
        if choice.arms.is_empty() {
            let never = self.node(span, format_args!("Panic"));
            return Ok(self.node(span, format_args!("Block(&[{value}, {never}], true)")));
        }
        let mut arms = Vec::new();
        for arm in &mut choice.arms {
            refuse_conditions(&arm.attrs)?;
            let (pattern, guard) = match &mut arm.pat {
                Pat::Guard(guarded) => (&mut *guarded.pat, Some(&mut *guarded.guard)),
                pattern => (pattern, None),
            };
            let mark = self.scopes.enter_branch();
            // Rust tries a guard once for each alternative that matches.
            let mut split = if guard.is_some() { alternatives(pattern)? } else { Vec::new() };
            let first_binding = self.scopes.next_id();
            let mut patterns = vec![self.pattern(pattern, Refutability::Refutable, &mut ties)?];
            if split.len() > 1 {
                patterns = split
                    .iter_mut()
                    .map(|each| self.alternative(each, first_binding, &mut ties))
                    .collect::<syn::Result<_>>()?;
            }
            let mut conditions = Vec::new();
            guard.map_or(Ok(()), |guard| self.conditions(guard, &mut conditions))?;
            let body = self.expr(&mut arm.body, expect)?;
            arm.comma.get_or_insert_default();
            self.scopes.leave(mark);
            arms.extend(patterns.iter().map(|pattern| format!("__Arm({pattern}, {}, {body})", List(&conditions))));
        }
        tie_scrutinee(&mut choice.expr, ends, ties);
        Ok(self.node(span, format_args!("Match({value}, {})", List(&arms))))
    }

    pub(super) fn while_loop(
        &mut self,
        name: Option<&Label>,
        condition: Option<&mut Expr>,
        body: &mut Block,
        span: Span,
        expect: Expect,
    ) -> syn::Result<NodeId> {
        self.push_target(name, true, expect);
        let mark = self.scopes.enter_repeat();
        let mut conditions = Vec::new();
        if let Some(condition) = condition {
            self.conditions(condition, &mut conditions)?;
        }
        let body = self.block(body, Expect::Unknown)?;
        self.scopes.leave(mark);
        self.exits.targets.pop();
        Ok(self.node(span, format_args!("While({}, {body})", List(&conditions))))
    }

    pub(super) fn for_loop(&mut self, each: &mut ExprForLoop, span: Span) -> syn::Result<NodeId> {
        // A range of literals can wait for the body, which shows whether rustc must be asked for its type.
        let counted = literal::as_i32_range(&each.expr).filter(|_| !self.is_library());
        let (ends, is_evident) = (Ends::of(&each.expr), self.is_library() || is_std_iterable(&each.expr));
        let items = if counted.is_none() { Some(self.expr(&mut each.expr, Expect::Unknown)?) } else { None };
        let name = items.filter(|&items| !is_evident && self.seen(items).item() == Seen::Nothing).map(|_| {
            // Its type may show only later.
            let (fact, slot) =
                self.witness.infer_last(ends.first, |slot| quote_spanned!(ends.first=> #slot.__iterable()));
            self.probe(&mut each.expr, ends, &[], None, |items| quote_spanned!(ends.first=> __tie(#slot, &#items);));
            fact
        });
        self.push_target(each.label.as_ref(), true, Expect::Unknown);
        let (mark, counter) = (self.scopes.enter_repeat(), self.scopes.next_id());
        let pattern = self.lone_pattern(&mut each.pat)?;
        if let Pat::Ident(item) = &*each.pat {
            self.note(item, items.map_or(Seen::Scalar, |items| self.seen(items).item()));
        }
        let body = self.block(&mut each.body, Expect::Unknown)?;
        self.scopes.leave(mark);
        self.exits.targets.pop();
        let is_untied = match &*each.pat {
            Pat::Ident(item) => {
                item.subpat.is_none() && self.scopes.next_id() > counter && self.scopes.is_only_cast(counter)
            }
            other => matches!(other, Pat::Wild(_)),
        };
        let items = match (items, counted) {
            (Some(items), _) => items,
            (_, Some(mut range)) if is_untied => self.expr(&mut range, Expect::Unknown)?,
            _ => self.expr(&mut each.expr, Expect::Unknown)?,
        };
        Ok(self.node(span, format_args!("For({pattern}, {items}, {body}, {})", Maybe(name))))
    }

    pub(super) fn jump(&mut self, expr: &mut Expr, span: Span) -> syn::Result<NodeId> {
        let text = match expr {
            Expr::Continue(next) => format!("Continue({})", self.find_target(next.label.as_ref())?.label),
            Expr::Break(leave) => {
                let &Target { label, expect, .. } = self.find_target(leave.label.as_ref())?;
                let value = leave.expr.as_mut().map(|value| self.expr(value, expect)).transpose()?;
                format!("Break({label}, {})", Maybe(value))
            }
            Expr::Return(leave) => {
                self.exits.returns_early = true;
                let value = leave.expr.as_mut().map(|value| self.expr(value, self.exits.returns)).transpose()?;
                format!("Return({})", Maybe(value))
            }
            _ => unreachable!("dispatched by kind"),
        };
        Ok(self.node(span, format_args!("{text}")))
    }

    pub(super) fn question_mark(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Try(attempt) = expr else { unreachable!("dispatched by kind") };
        if self.exits.forbids_try {
            return Err(crate::recovery::left_to_rustc());
        }
        self.exits.returns_early = true;
        let always_leaves = match bare(&attempt.expr) {
            Expr::Call(call) => matches!(&*call.func, Expr::Path(callee) if callee.path.is_ident("Err")),
            other => matches!(other, Expr::Path(variant) if variant.path.is_ident("None")),
        };
        let operand = self.operand(&mut attempt.expr, Expect::Unknown)?;
        let (value, operand) = (operand.node, self.evidence(&mut attempt.expr, operand));
        // In a closure, the types of the result and its error may show only later.
        let (ty, returned) = self.witness.infer_last(ends.last, |slot| stand_in(slot, ends.last));
        let (conversion, sides) =
            self.witness.infer_last(ends.last, |sides| quote_spanned!(ends.last=> #sides.__conversion()));
        let reference = operand.reference.clone();
        self.probe(expr, ends, &[operand], None, |_| {
            quote_spanned! {ends.last=>
                let __returned = __any();
                __tie(#returned, &__returned);
                if false { return __returned; }
                __tie(#sides, &(*#reference, __returned));
            }
        });
        let tried = self.node(ends.last, format_args!("Try({value}, {ty}, {conversion})"));
        if !always_leaves || self.is_library() {
            return Ok(tried);
        }
        // rustc would infer `!` for the value that never comes, and no trait can be implemented for that.
        *expr = Expr::Verbatim(quote_spanned!(ends.last=> ({ let () = #expr; loop {} })));
        let never = self.node(ends.last, format_args!("Panic"));
        Ok(self.packed(ends.last, Packed::Block(&[tried, never], true)))
    }

    fn push_target(&mut self, name: Option<&Label>, is_loop: bool, expect: Expect) {
        let label = self.exits.targets.len() as u32;
        self.exits.targets.push(Target {
            name: name.map(|label| super::scope::key(&label.name.ident)),
            label,
            is_loop,
            expect: if expect == Expect::Unknown { expect } else { Expect::Hidden },
        });
    }

    fn find_target(&self, name: Option<&Lifetime>) -> syn::Result<&Target> {
        let name = name.map(|name| super::scope::key(&name.ident));
        let mut targets = self.exits.targets.iter().rev();
        targets
            .find(|target| if name.is_some() { target.name == name } else { target.is_loop })
            .ok_or_else(crate::recovery::left_to_rustc)
    }
}

fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Let(_) => true,
        Expr::Binary(both) => matches!(both.op, BinOp::And(_)) && (has_let(&both.right) || has_let(&both.left)),
        _ => false,
    }
}

pub fn tail(block: &Block) -> Option<&Expr> {
    match block.stmts.last() {
        Some(Stmt::Expr(tail, None)) => Some(tail),
        _ => None,
    }
}
