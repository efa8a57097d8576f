//! `break`, `continue` and `return`. A jump across several loops sets a flag, which each of them tests.

use super::join::{Join, Sink};
use crate::few::Few;
use crate::graph::{Label, NodeId, Primitive};
use crate::ir::{Block, Counter, ExprId, Facts, Stmt, Ty, VarId};
use crate::link::value::Val;
use crate::link::{Flow, Linker, Stop};

#[derive(Default)]
pub(in crate::link) struct Exits {
    pub(super) joins: Vec<Join>,
    /// The open loops of the output, outermost first.
    pub(super) loops: Vec<OpenLoop>,
    /// The open bodies, loops and labelled blocks of the source.
    targets: Few<Target, 8>,
    /// The innermost body among them. Its labels follow it.
    body: usize,
    /// The outermost loop that any jump has left since this was last reset.
    pub(super) outermost_left: usize,
    /// The type that the function in the output returns, once some path has.
    pub output: Option<Ty>,
    /// What that function returns where Rust would panic. Its type is filled in at the end.
    pub panic_value: Option<ExprId>,
}

#[derive(Default)]
pub(super) struct OpenLoop {
    /// Whether any jump ends just after it.
    is_left: bool,
    /// The jumps that pass through it on their way out.
    passing: Vec<Jump>,
}

struct Body {
    block: Block,
    /// Whether control reaches the block's end.
    ends: bool,
    /// Whether it has a `Break` of its own.
    breaks: bool,
}

#[derive(Clone, Copy)]
struct Jump {
    to: usize,
    continues: bool,
    flag: VarId,
}

#[derive(Clone, Copy)]
struct Target {
    sink: Sink,
    expected: Option<Ty>,
    leave: Leave,
    /// The loop that `continue` goes on with.
    repeat: usize,
}

#[derive(Clone, Copy)]
pub(in crate::link) enum Leave {
    /// By breaking out of this loop.
    Loop(usize),
    Function,
}

impl Linker {
    /// Links `inner` as the next label of the current body.
    pub(super) fn labelled(
        &mut self,
        leave: usize,
        sink: Sink,
        expected: Option<Ty>,
        inner: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        self.exits.targets.push(Target {
            sink,
            expected,
            leave: Leave::Loop(leave),
            repeat: self.exits.loops.len() - 1,
        });
        let result = inner(self);
        self.exits.targets.pop();
        result
    }

    /// Links `inner` as the body of a function or closure.
    #[inline]
    pub(in crate::link) fn as_body<T>(
        &mut self,
        leave: Leave,
        sink: Sink,
        expected: Option<Ty>,
        inner: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let outer = core::mem::replace(&mut self.exits.body, self.exits.targets.len());
        self.exits.targets.push(Target { sink, expected, leave, repeat: 0 });
        let result = inner(self);
        self.exits.targets.pop();
        self.exits.body = outer;
        result
    }

    /// `break 'label value`, or `return value` without a label.
    pub(in crate::link) fn leave(&mut self, label: Option<Label>, value: Option<NodeId>) -> Flow<()> {
        let target = self.exits.targets[self.exits.body + label.map_or(0, |label| label as usize + 1)];
        match value {
            Some(value) => self.flow(value, target.sink, target.expected)?,
            None => self.deliver_unit(target.sink)?,
        }
        self.jump(target.leave)
    }

    /// `return val`
    pub(in crate::link) fn return_val(&mut self, val: Val) -> Flow<()> {
        let target = self.exits.targets[self.exits.body];
        self.deliver(val, target.sink)?;
        self.jump(target.leave)
    }

    pub(in crate::link) fn deliver_unit(&mut self, sink: Sink) -> Flow<()> {
        if sink == Sink::Drop {
            return Ok(());
        }
        self.deliver(Val::Value(self.unit()), sink)
    }

    pub(in crate::link) fn continue_loop(&mut self, label: Label) -> Flow<()> {
        self.jump_to_loop(self.exits.targets[self.exits.body + label as usize + 1].repeat, true)
    }

    /// Where Rust would panic, the function returns zero.
    pub(in crate::link) fn panic<T>(&mut self) -> Flow<T> {
        let function = self.exits.targets.iter().rfind(|target| matches!(target.sink, Sink::Return | Sink::Outputs));
        if function.is_some_and(|function| function.sink == Sink::Outputs) {
            self.write_zero_result()?;
        }
        self.leave_function()
    }

    fn leave_function<T>(&mut self) -> Flow<T> {
        let value = self.exits.panic_value.unwrap_or_else(|| self.zero(Ty::UNIT));
        self.exits.panic_value = Some(value);
        self.emit(Stmt::Return(value));
        Err(Stop::Diverged)
    }

    /// The index that the next loop will have.
    pub(in crate::link) fn loop_depth(&self) -> usize {
        self.exits.loops.len()
    }

    pub(in crate::link) fn jump(&mut self, leave: Leave) -> Flow<()> {
        match leave {
            Leave::Loop(index) => self.jump_to_loop(index, false),
            Leave::Function => {
                self.note_write(Facts::NEIGHBOURS);
                self.leave_function()
            }
        }
    }

    fn jump_to_loop(&mut self, to: usize, continues: bool) -> Flow<()> {
        self.note_write(Facts::NEIGHBOURS);
        self.exits.outermost_left = self.exits.outermost_left.min(to);
        self.exits.loops[to].is_left |= !continues;
        let Some(crossed) = self.exits.loops.get(to + 1) else {
            self.emit(if continues { Stmt::Continue } else { Stmt::Break });
            return Err(Stop::Diverged);
        };
        let is_same = |jump: &&Jump| jump.to == to && jump.continues == continues;
        let jump = crossed.passing.iter().find(is_same).copied().unwrap_or_else(|| {
            let flag = self.variable(if continues { "continuing" } else { "leaving" }, Ty::BOOL);
            self.module[flag].in_memory = true;
            Jump { to, continues, flag }
        });
        for crossed in &mut self.exits.loops[to + 1..] {
            if !crossed.passing.iter().any(|other| is_same(&other)) {
                crossed.passing.push(jump);
            }
        }
        let (flag, set) = (self.read(jump.flag, Facts::UNKNOWN), self.boolean(true));
        self.emit(Stmt::Assign(flag, set));
        self.emit(Stmt::Break);
        Err(Stop::Diverged)
    }

    /// Links a loop's body. `body` is given the loop's index, and `make` builds the statement around the block.
    ///
    /// `make` also tells whether the loop can end by itself.
    fn any_loop(
        &mut self,
        body: impl FnOnce(&mut Self, usize) -> Flow<()>,
        make: impl FnOnce(&mut Self, Body) -> (Stmt, bool),
    ) -> Flow<()> {
        let index = self.exits.loops.len();
        self.exits.loops.push(OpenLoop::default());
        let (block, block_ends) = self.block_of(|linker| body(linker, index))?;
        let OpenLoop { is_left, passing } = self.exits.loops.pop().unwrap_or_default();
        for jump in passing.iter().filter(|jump| jump.to + 1 == index) {
            let unset = self.boolean(false);
            let declaration = self.declaration(jump.flag, Some(unset));
            self.emit(declaration);
        }
        let (stmt, ends) = make(self, Body { block, ends: block_ends, breaks: is_left || !passing.is_empty() });
        self.emit(stmt);
        for jump in passing {
            let onward =
                self.block_from(&[if jump.continues && jump.to + 1 == index { Stmt::Continue } else { Stmt::Break }]);
            let flag = self.read(jump.flag, Facts::UNKNOWN);
            self.emit(Stmt::If(flag, onward, Block::default()));
        }
        if ends || is_left { Ok(()) } else { Err(Stop::Diverged) }
    }

    /// A loop. `body` may set the condition, as long as it has emitted nothing yet.
    pub(super) fn repeat(
        &mut self,
        counter: Option<Counter>,
        body: impl FnOnce(&mut Self, usize, &core::cell::Cell<Option<ExprId>>) -> Flow<()>,
    ) -> Flow<()> {
        let condition = core::cell::Cell::new(None);
        self.any_loop(
            |linker, index| {
                if let Some(counter) = counter {
                    linker.declaration(counter.variable, None);
                }
                body(linker, index, &condition)
            },
            |linker, body| (linker.loop_statement(counter, condition.get(), body), condition.get().is_some()),
        )
    }

    fn loop_statement(&mut self, counter: Option<Counter>, condition: Option<ExprId>, mut body: Body) -> Stmt {
        if !body.ends {
            body.block = self.without_last_continue(body.block);
        }
        let (None, Some(condition), true) = (counter, condition, body.breaks) else {
            return Stmt::Loop(counter, condition, body.block);
        };
        // NVIDIA's OpenGL compiler can lose an update to the condition's variable that comes before a `break`.
        let (ends, leave) = (self.unary(Primitive::Not, condition), self.block_from(&[Stmt::Break]));
        let start = self.module.stmts.len();
        self.module.stmts.push(Stmt::If(ends, leave, Block::default()));
        self.module.stmts.extend_from_within(body.block.indices());
        Stmt::Loop(None, None, Block::since(start, &self.module.stmts))
    }

    /// Turns `if c { continue } rest`, where `rest` always leaves, into `if !c { rest }`.
    ///
    /// Mesa 22.3 can run the first form once too often, if it finds out late that `c` always holds.
    #[cold]
    fn without_last_continue(&mut self, body: Block) -> Block {
        let last = body.indices().rev().find_map(|index| match self.module.stmts[index] {
            Stmt::If(condition, then, otherwise)
                if otherwise.is_empty() && matches!(self.module.block(then), [Stmt::Continue]) =>
            {
                Some((index, condition))
            }
            _ => None,
        });
        let Some((index, condition)) = last else { return body };
        let (rest, start) = (Block { start: index as u32 + 1, ..body }, self.module.stmts.len());
        let goes_on = self.unary(Primitive::Not, condition);
        self.module.stmts.extend_from_within(body.start as usize..index);
        self.module.stmts.push(Stmt::If(goes_on, rest, Block::default()));
        Block::since(start, &self.module.stmts)
    }

    /// A block that can be left early.
    pub(in crate::link) fn once(&mut self, body: impl FnOnce(&mut Self, usize) -> Flow<()>) -> Flow<()> {
        self.any_loop(body, |_, body| (Stmt::Once(body.block), body.ends))
    }
}
