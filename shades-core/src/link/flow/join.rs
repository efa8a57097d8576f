//! Where the value of a branch, loop or body goes.

use crate::ir::{Block, Expr, ExprId, ExprKind, Facts, Stmt, Ty, VarId};
use crate::link::value::{CHOSEN_AT_RUN_TIME, Slice, Val};
use crate::link::{Flow, Linker, Stop, reached};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::link) enum Sink {
    Drop,
    /// An index into the open joins.
    Join(usize),
    /// The result of the function in the output.
    Return,
    /// The outputs of the stage.
    Outputs,
}

/// Gathers the value that several paths give.
pub(super) struct Join {
    result: Option<Joined>,
    depth: u16,
    /// Variables from here on were declared after the paths parted.
    first_inner: VarId,
}

#[derive(Clone, Copy)]
enum Joined {
    /// The variable that each path assigns, how many assignments there are, and the facts of them all.
    Variable(ExprId, u32, Facts),
    /// A value that needs no variable, or that none can hold.
    Fixed(Val),
}

impl Linker {
    /// Links `paths`, which deliver to the sink that they are given, and returns what they delivered.
    pub(in crate::link) fn join(&mut self, paths: impl FnOnce(&mut Self, Sink) -> Flow<()>) -> Flow<Val> {
        let (index, start) = (self.exits.joins.len(), self.open.len());
        let first_inner = VarId(self.module.variables.len() as u32);
        self.exits.joins.push(Join { result: None, depth: self.scope.depth, first_inner });
        let ends = reached(paths(self, Sink::Join(index)))?.is_some();
        let result = self.exits.joins.pop().and_then(|join| join.result);
        let val = match result {
            None => Val::Value(self.zero(Ty::UNIT)),
            Some(Joined::Fixed(val)) => val,
            Some(Joined::Variable(place, count, facts)) => Val::Value(self.joined_variable(start, place, count, facts)),
        };
        if ends { Ok(val) } else { Err(Stop::Diverged) }
    }

    fn joined_variable(&mut self, start: usize, place: ExprId, assignments: u32, facts: Facts) -> ExprId {
        if let Some(&Stmt::Assign(assigned, value)) = self.open[start..].last()
            && assigned == place
            && assignments == 1
        {
            self.open.pop();
            return value;
        }
        let variable = self.module.root(place).expect("a join assigns to a variable");
        let declaration = self.declaration(variable, None);
        self.open.insert(start, declaration);
        let result = self.read(variable, Facts::UNKNOWN.within((facts.low, facts.high)));
        self.fresh = Some(result);
        result
    }

    pub(in crate::link) fn deliver(&mut self, val: Val, sink: Sink) -> Flow<()> {
        match sink {
            Sink::Drop => Ok(()),
            Sink::Join(index) => self.deliver_to_join(val, index),
            Sink::Outputs => {
                let value = self.storable(val)?;
                self.write_outputs(value, &mut 0);
                Ok(())
            }
            Sink::Return => {
                let value = self.storable(val)?;
                self.exits.output = Some(self.ty(value));
                if !self.module.types.has_data(self.ty(value)) {
                    return Ok(());
                }
                let value = self.reclaim_call(value);
                self.emit(Stmt::Return(value));
                Err(Stop::Diverged)
            }
        }
    }

    fn deliver_to_join(&mut self, val: Val, index: usize) -> Flow<()> {
        let earlier = self.exits.joins[index].result;
        let value = self.as_value(val);
        let result = match (earlier, value) {
            (None, Some(value)) if !self.module.types.has_data(self.ty(value)) => Joined::Fixed(Val::Value(value)),
            (Some(fixed @ Joined::Fixed(Val::Value(_))), Some(_)) => fixed,
            (None, Some(value)) => {
                let variable = self.variable("result", self.ty(value));
                self.module[variable].in_memory = true;
                let place = self.read(variable, Facts::UNKNOWN);
                self.emit(Stmt::Assign(place, value));
                Joined::Variable(place, 1, self.facts(value))
            }
            (Some(Joined::Variable(place, count, facts)), Some(value)) if self.ty(value) == self.ty(place) => {
                self.emit(Stmt::Assign(place, value));
                Joined::Variable(place, count + 1, facts.with(self.facts(value)))
            }
            (None, None) => {
                let val = self.pin_val(val);
                let Join { depth, first_inner, .. } = self.exits.joins[index];
                if self.scope.depth != depth && !self.outlives(val, first_inner) {
                    return self.unsupported(CHOSEN_AT_RUN_TIME);
                }
                Joined::Fixed(val)
            }
            _ => return self.unsupported(CHOSEN_AT_RUN_TIME),
        };
        self.exits.joins[index].result = Some(result);
        Ok(())
    }

    /// Whether `val` is a reference that mentions no variable from `first_inner` on.
    fn outlives(&self, val: Val, first_inner: VarId) -> bool {
        fn is_outer(linker: &Linker, expr: ExprId, first_inner: VarId) -> bool {
            let kind = &linker.module[expr].kind;
            let mut outer = !matches!(*kind, ExprKind::Variable(variable) if variable >= first_inner);
            linker.module.for_each_child(kind, |child| outer &= is_outer(linker, child, first_inner));
            outer
        }
        match self.peel(val) {
            Val::Slice(slice) => {
                let Slice { base, start, len } = self.held(slice);
                self.outlives(base, first_inner)
                    && is_outer(self, start, first_inner)
                    && is_outer(self, len, first_inner)
            }
            inner => self.readable(inner).is_some_and(|expr| is_outer(self, expr, first_inner)),
        }
    }

    /// An `if`, or a `?:` if both branches only give the join its value.
    pub(super) fn if_statement(&mut self, condition: ExprId, then: Block, otherwise: Block, sink: Sink) -> Stmt {
        if let Sink::Join(index) = sink
            && let Some(Joined::Variable(place, count, facts)) = self.exits.joins[index].result
            && let (&[Stmt::Assign(first, a)], &[Stmt::Assign(second, b)]) =
                (self.module.block(then), self.module.block(otherwise))
            && let Expr { ty, .. } = self.module[place]
            && first == place
            && second == place
            && ty.is_numeric()
        {
            self.exits.joins[index].result = Some(Joined::Variable(place, count - 1, facts));
            return Stmt::Assign(place, self.choose(condition, a, b));
        }
        if self.frame.function.file.is_empty()
            && let (&[Stmt::Return(a)], &[Stmt::Return(b)]) = (self.module.block(then), self.module.block(otherwise))
            && self.ty(a).is_numeric()
            && self.ty(a) == self.ty(b)
        {
            return Stmt::Return(self.choose(condition, a, b));
        }
        if then.is_empty() && !otherwise.is_empty() {
            return Stmt::If(self.unary(crate::graph::Primitive::Not, condition), otherwise, then);
        }
        Stmt::If(condition, then, otherwise)
    }
}
