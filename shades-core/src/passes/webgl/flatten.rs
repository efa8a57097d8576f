//! Rewrites the code for flattened structs.
//!
//! A struct that was a member of another is now a *span* of that one's members. Reading a span constructs the struct,
//! and writing one assigns to the whole around it.

use super::nesting::{Starts, flatten_types, is_too_deep};
use super::{add, moved};
use crate::graph::{Primitive, ScopedHandle};
use crate::ir::{Block, Counter, Expr, ExprId, ExprKind, Facts, FunctionId, Module, Run, Stmt, Ty, VarId, Variable};

struct Flattener<'a> {
    module: &'a mut Module,
    starts: Starts,
    /// The statements so far of the block that is being rebuilt.
    block: Vec<Stmt>,
    /// Whether the expression at hand is evaluated exactly once, so that a statement before it can do that.
    can_hoist: bool,
}

/// Members of `whole` from `start` on. `whole` has been rewritten.
#[derive(Clone, Copy)]
struct Span {
    whole: ExprId,
    start: u32,
}

/// Does nothing unless some struct is deeper than WebGL allows.
#[inline]
pub(crate) fn flatten_deep_structs(module: &mut Module) {
    if is_too_deep(&module.types) {
        flatten(module);
    }
}

#[cold]
fn flatten(module: &mut Module) {
    let mut own = Flattener { starts: flatten_types(module), module, block: Vec::new(), can_hoist: false };
    for index in 0..own.module.constants.len() {
        own.module.constants[index].1 = own.expr(own.module.constants[index].1);
    }
    for function in (0..own.module.functions.len() as u32).map(FunctionId) {
        own.module[function].body = own.block(None, own.module[function].body);
    }
}

impl Flattener<'_> {
    fn block(&mut self, first: Option<Stmt>, old: Block) -> Block {
        let outer = core::mem::take(&mut self.block);
        first.into_iter().chain(self.module.block(old).to_vec()).for_each(|stmt| self.statement(stmt));
        let start = self.module.stmts.len();
        self.module.stmts.extend(core::mem::replace(&mut self.block, outer));
        moved(self.module, old, start)
    }

    fn statement(&mut self, mut stmt: Stmt) {
        match &mut stmt {
            Stmt::If(_, then, otherwise) => {
                (*then, *otherwise) = (self.block(None, *then), self.block(None, *otherwise))
            }
            Stmt::Once(body) => *body = self.block(None, *body),
            Stmt::Switch(_, cases, default) => {
                for case in cases.indices() {
                    self.module.cases[case].body = self.module.cases[case].body.map(|body| self.block(None, body));
                }
                *default = self.block(None, *default);
            }
            Stmt::Loop(counter, condition, body) => {
                // Such a call takes several statements, so the test moves into the body.
                let test = condition.take_if(|call| self.lends_span(*call)).map(|call| {
                    self.module.stmts.push(Stmt::Break);
                    Stmt::If(call, Block::default(), Run::since(self.module.stmts.len() - 1, &self.module.stmts))
                });
                *body = self.block(test, *body);
                self.can_hoist = false;
                *counter = counter.map(|it| Counter { first: self.expr(it.first), next: self.expr(it.next), ..it });
            }
            _ => {}
        }
        self.can_hoist = !matches!(stmt, Stmt::Loop(..));
        if let Some(subject) = stmt.subject() {
            *subject =
                if self.lends_span(*subject) { self.call_with_spans(*subject) } else { self.with_line(*subject) };
        }
        // A place cannot move into a variable.
        self.can_hoist = false;
        match stmt {
            Stmt::Assign(place, value) if self.is_span(place) => {
                let (value, span) = (self.variable_for(value), self.span(place));
                self.write(span, value);
            }
            Stmt::Assign(place, value) => {
                let place = self.expr(place);
                self.block.push(Stmt::Assign(place, value));
            }
            Stmt::Evaluate(done) if matches!(self.module[done].kind, ExprKind::Variable(_) | ExprKind::Zero) => {}
            _ => self.block.push(stmt),
        }
    }

    fn lends_span(&self, id: ExprId) -> bool {
        let call = &self.module[id];
        let ExprKind::Call(_, args) = call.kind else { return false };
        let mut args = self.module.list(args).iter().enumerate();
        args.any(|(position, &arg)| self.is_span(arg) && self.module.writes_child(call, position, false))
    }

    /// Passes a copy of each span that the callee writes to, and writes it back. Returns the result.
    fn call_with_spans(&mut self, old: ExprId) -> ExprId {
        let (old_call, call) = (self.module[old], self.with_line(old));
        let (ExprKind::Call(_, old_args), ExprKind::Call(_, args)) = (old_call.kind, self.module[call].kind) else {
            unreachable!("only a call lends")
        };
        let mut lent = Vec::new();
        for (position, (old_at, at)) in old_args.indices().zip(args.indices()).enumerate() {
            let old_arg = self.module.lists[old_at];
            if self.is_span(old_arg) && self.module.writes_child(&old_call, position, false) {
                self.module.lists[at] = self.variable_for(self.module.lists[at]);
                lent.push((self.span(old_arg), self.module.lists[at]));
            }
        }
        let result = if self.module.types.has_data(old_call.ty) {
            self.variable_for(call)
        } else {
            self.block.push(Stmt::Evaluate(call));
            add(self.module, ExprKind::Zero, old_call.ty, Facts::UNKNOWN)
        };
        lent.into_iter().for_each(|(span, copy)| self.write(span, copy));
        result
    }

    /// One assignment, since an index in the place may read what is being written.
    fn write(&mut self, Span { whole, start }: Span, value: ExprId) {
        let Expr { ty, facts, .. } = self.module[whole];
        let (mut members, new) = (self.members(whole, 0, ty), self.members(value, 0, self.module[value].ty));
        members[start as usize..][..new.len()].copy_from_slice(&new);
        let (members, facts) = (self.list(&members), facts.with(self.module[value].facts));
        let rebuilt = add(self.module, ExprKind::Construct(members), ty, facts);
        self.block.push(Stmt::Assign(whole, rebuilt));
    }

    fn with_line(&mut self, old: ExprId) -> ExprId {
        let new = self.expr(old);
        if let Some(lines) = &mut self.module.lines
            && let Some(&line) = lines.of_subjects.get(&old.0)
        {
            lines.of_subjects.insert(new.0, line);
        }
        new
    }

    /// Makes a new expression, since statements can share the old one.
    fn expr(&mut self, id: ExprId) -> ExprId {
        let Expr { kind, ty, facts } = self.module[id];
        let kind = match kind {
            ExprKind::Literal(_) | ExprKind::Zero | ExprKind::Variable(_) => return id,
            ExprKind::Member(base, _) if self.is_flat(base) => {
                let Span { whole, start } = self.span(id);
                if self.is_flat(id) {
                    let members = self.members(whole, start, ty);
                    ExprKind::Construct(self.list(&members))
                } else {
                    ExprKind::Member(whole, start)
                }
            }
            ExprKind::Member(base, index) => ExprKind::Member(self.expr(base), index),
            ExprKind::Swizzle(base, lanes) => ExprKind::Swizzle(self.expr(base), lanes),
            ExprKind::Index(base, index) => ExprKind::Index(self.expr(base), self.expr(index)),
            ExprKind::Primitive(op, mut operands) => {
                let could_hoist = self.can_hoist;
                self.can_hoist &= !matches!(op, Primitive::Choose | Primitive::And | Primitive::Or);
                operands.iter_mut().for_each(|operand| *operand = self.expr(*operand));
                self.can_hoist = could_hoist;
                ExprKind::Primitive(op, operands)
            }
            ExprKind::Construct(parts) => ExprKind::Construct(self.each(parts, self.is_flat(id))),
            ExprKind::Operation(operation, operands) => ExprKind::Operation(operation, self.each(operands, false)),
            ExprKind::Call(function, args) => ExprKind::Call(function, self.each(args, false)),
        };
        add(self.module, kind, ty, facts)
    }

    fn each(&mut self, old: Run, spreads: bool) -> Run {
        let mut all = Vec::new();
        for at in old.indices() {
            let part = self.expr(self.module.lists[at]);
            let is_spread = spreads && self.is_flat(part);
            all.extend(if is_spread { self.members(part, 0, self.module[part].ty) } else { vec![part] });
        }
        self.list(&all)
    }

    /// Where a member of a flattened struct, or a member of that and so on, now starts.
    fn span(&mut self, mut member: ExprId) -> Span {
        let mut start = 0;
        while let ExprKind::Member(base, index) = self.module[member].kind
            && let Some(starts) = self.starts.get(&self.module[base].ty.0)
        {
            (member, start) = (base, start + starts[index as usize]);
        }
        Span { whole: self.expr(member), start }
    }

    /// The members of `whole` from `start` on that make up a `ty`.
    fn members(&mut self, mut whole: ExprId, start: u32, ty: Ty) -> Vec<ExprId> {
        let parts: Vec<_> = self.module.types.members(ty).iter().map(|member| member.ty).collect();
        match self.module[whole].kind {
            ExprKind::Construct(all) => return self.module.list(all)[start as usize..][..parts.len()].to_vec(),
            ExprKind::Call(..) if self.can_hoist => whole = self.variable_for(whole),
            _ => {}
        }
        let Expr { kind, facts, .. } = self.module[whole];
        let member = |index| if kind == ExprKind::Zero { kind } else { ExprKind::Member(whole, index) };
        (start..).zip(parts).map(|(index, ty)| add(self.module, member(index), ty, facts.derived(0))).collect()
    }

    fn variable_for(&mut self, value: ExprId) -> ExprId {
        let (variable, ty) = (VarId(self.module.variables.len() as u32), self.module[value].ty);
        // No one sees a handle after the last rewrite.
        let handle = ScopedHandle::FunVar { subscope: 0, handle: 0 };
        let declared = Variable { name: "copy", ty, handle, anonymous: true, in_memory: true, inout: false, value };
        self.module.variables.push(declared);
        self.block.push(Stmt::Declare(variable, Some(value)));
        add(
            self.module,
            ExprKind::Variable(variable),
            ty,
            Facts { reads: Facts::of_variable(variable), ..Facts::UNKNOWN },
        )
    }

    fn is_flat(&self, id: ExprId) -> bool {
        self.starts.contains_key(&self.module[id].ty.0)
    }

    fn is_span(&self, id: ExprId) -> bool {
        matches!(self.module[id].kind, ExprKind::Member(base, _) if self.is_flat(base) && self.is_flat(id))
    }

    fn list(&mut self, all: &[ExprId]) -> Run {
        self.module.lists.extend(all);
        Run::since(self.module.lists.len() - all.len(), &self.module.lists)
    }
}
