//! Where the value of a branch, loop or body goes.

use crate::graph::NodeId;
use crate::ir::{Block, Expr, ExprId, Facts, Stmt, Ty};
use crate::link::cell::{CellId, Home};
use crate::link::value::Val;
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
    home: Home,
}

#[derive(Clone, Copy)]
enum Joined {
    /// The variable that each path assigns, how many assignments there are, and the facts of them all.
    Variable(ExprId, u32, Facts),
    /// A value that needs no variable, or that only one path gives.
    Fixed(Val),
    Cell(CellId),
}

impl Linker {
    /// Links `paths`, which deliver to the sink that they are given, and returns what they delivered.
    pub(in crate::link) fn join(&mut self, node: NodeId, paths: impl FnOnce(&mut Self, Sink) -> Flow<()>) -> Flow<Val> {
        let (index, start) = (self.exits.joins.len(), self.open.len());
        self.exits.joins.push(Join { result: None, home: self.join_home(node) });
        let ends = reached(paths(self, Sink::Join(index)))?.is_some();
        let result = self.exits.joins.pop().and_then(|join| join.result);
        let val = match result {
            None => Val::Value(self.zero(Ty::UNIT)),
            Some(Joined::Fixed(val)) => val,
            Some(Joined::Cell(cell)) => self.copy_of_cell(cell)?,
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
                self.write_result(value)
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
        let Join { result: mut earlier, home } = self.exits.joins[index];
        // Such as an element of an empty array of functions, which says nothing of the other paths.
        earlier.take_if(|it| matches!(*it, Joined::Fixed(first) if self.is_missing(first)));
        let val = self.as_kept(val, Ty::TRANSIENT, home.holder)?;
        let is_slice = self.lessons.knows_of_slices() && self.is_shared_slice(val, Ty::TRANSIENT, home.holder);
        // Rust goes through `Deref` to reach the type of an earlier path.
        let val = match earlier {
            Some(Joined::Variable(place, ..)) => self.as_expected(val, Some(self.ty(place)))?,
            _ => val,
        };
        let value = match (if is_slice { None } else { self.as_value(val) }, earlier) {
            (None, Some(Joined::Variable(place, ..))) => self.as_sized(val, self.ty(place)),
            (value, _) => value,
        };
        let result = match (earlier, value) {
            (None, Some(value)) if !self.module.types.has_data(self.ty(value)) => Joined::Fixed(Val::Value(value)),
            (Some(fixed @ Joined::Fixed(Val::Value(first))), Some(value)) if self.ty(value) == self.ty(first) => fixed,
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
            (None, None) if self.scope.depth == home.depth => {
                let val = self.owned(val)?;
                Joined::Fixed(self.detached(val))
            }
            (None, None) => {
                let cell = self.cell(home, Ty::TRANSIENT);
                self.put(cell, val).map(|()| Joined::Cell(cell))?
            }
            (Some(Joined::Cell(cell)), _) => return self.put(cell, val),
            // Only arrays that Rust has turned into slices can differ in type.
            (Some(Joined::Variable(place, ..)), _) => return self.learn_from(home.holder, self.ty(place), val),
            _ => return self.learn_of_slices(home.holder),
        };
        self.exits.joins[index].result = Some(result);
        Ok(())
    }

    /// Whether `value` is a chain of `?:` that must not grow, since each link takes the back ends much stack.
    fn is_long_choice(&self, value: ExprId) -> bool {
        const MAX_LINKS: usize = 16;
        let otherwise = |&link: &ExprId| match self.module[link].kind {
            crate::ir::ExprKind::Primitive(crate::graph::Primitive::Choose, operands) => Some(operands[2]),
            _ => None,
        };
        core::iter::successors(Some(value), otherwise).nth(MAX_LINKS).is_some()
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
            && !self.is_long_choice(b)
        {
            self.exits.joins[index].result = Some(Joined::Variable(place, count - 1, facts));
            return Stmt::Assign(place, self.choose(condition, a, b));
        }
        if self.frame.function.is_library()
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
