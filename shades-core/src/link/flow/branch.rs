//! Blocks, `if`, and the operators that skip their right side.

use super::join::Sink;
use crate::graph::{Fact, FactId, Node, NodeId, PatternId, Primitive, Record};
use crate::ir::{Block, ExprId, Stmt, Ty};
use crate::link::value::Val;
use crate::link::{Flow, Linker, Stop, reached};

/// What runs once every test of a chain has passed.
pub(super) type Passed<'a> = &'a mut dyn FnMut(&mut Linker) -> Flow<()>;

const UNSEEN_CONVERSION: &str =
    "a shader cannot see the `From` that this `?` goes through; put `#[shader]` on the `impl`";

impl Linker {
    /// Links a node and sends its value to `sink`. A branch sends it from each of its paths.
    pub(in crate::link) fn flow(&mut self, id: NodeId, sink: Sink, expected: Option<Ty>) -> Flow<()> {
        self.at(id, |linker| match linker.frame.function.nodes.get(id) {
            Node::Block(&[ref statements @ .., tail], true) => {
                linker.statements(statements).and_then(|()| linker.flow(tail, sink, expected))
            }
            Node::Block(statements, _) => linker.statements(statements).and_then(|()| linker.deliver_unit(sink)),
            Node::If(&(conditions, then, otherwise)) => linker.if_else(conditions, then, otherwise, sink, expected),
            Node::Match(value, arms) => linker.match_arms(value, arms, sink, expected),
            Node::While(conditions, body) => linker.while_loop(conditions, body, sink),
            Node::Labelled(body) => linker.labelled_block(body, sink, expected),
            Node::Typed(inner, ty) if linker.is_plain_choice(inner, ty) => linker.flow(inner, sink, expected),
            _ => linker.deliver_node(id, sink, expected),
        })
    }

    /// These stand apart from [`Self::flow`], whose frame each level of nesting pays for in a debug build.
    #[inline]
    fn deliver_node(&mut self, id: NodeId, sink: Sink, expected: Option<Ty>) -> Flow<()> {
        let val = self.val(id, expected)?;
        let val = self.as_expected(val, expected)?;
        self.deliver(val, sink)
    }

    fn labelled_block(&mut self, body: NodeId, sink: Sink, expected: Option<Ty>) -> Flow<()> {
        self.once(|linker, index| linker.labelled(index, sink, expected, |linker| linker.flow(body, sink, expected)))
    }

    /// Whether `node` is a choice that turns out to give no reference, by the name of its type.
    fn is_plain_choice(&self, node: NodeId, ty: FactId) -> bool {
        matches!(self.frame.function.nodes.get(node), Node::If(_) | Node::Match(..))
            && self.type_name(Some(ty)).is_some_and(|name| !name.starts_with('&'))
    }

    #[inline(never)]
    pub(in crate::link) fn statements(&mut self, statements: &[NodeId]) -> Flow<()> {
        statements.iter().try_for_each(|&statement| match self.frame.function.nodes.record(statement) {
            record if record.kind() == Record::LET => {
                self.at(statement, |linker| linker.let_binding(record.a(), record.b()))
            }
            _ => self.flow(statement, Sink::Drop, None),
        })
    }

    /// `if condition { then }`
    pub(in crate::link) fn when(&mut self, condition: ExprId, then: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        match self.known(condition) {
            Some(0) => Ok(()),
            Some(_) => then(self),
            None => {
                let (block, ends) = self.branch(condition, true, then)?;
                self.emit(Stmt::If(condition, block, Block::default()));
                if !ends {
                    self.assume(condition, false);
                }
                Ok(())
            }
        }
    }

    /// As [`Self::block_of`], for a block that runs only if `condition` is `holds`.
    #[inline]
    pub(super) fn branch(
        &mut self,
        condition: ExprId,
        holds: bool,
        inner: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<(Block, bool)> {
        self.block_of(|linker| {
            linker.assume(condition, holds);
            inner(linker)
        })
    }

    pub(in crate::link) fn unless(&mut self, condition: ExprId, then: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let negated = self.unary(Primitive::Not, condition);
        self.when(negated, then)
    }

    /// `if condition { then } else { otherwise }`, where both deliver to `sink`.
    pub(in crate::link) fn either(
        &mut self,
        condition: ExprId,
        sink: Sink,
        then: impl FnOnce(&mut Self) -> Flow<()>,
        otherwise: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        match self.known(condition) {
            Some(0) => return otherwise(self),
            Some(_) => return then(self),
            None => {}
        }
        let time = self.operands.writes.now;
        let (then, then_ends) = self.branch(condition, true, then)?;
        // What a branch that always leaves has written is never seen after it.
        let time = if then_ends { time } else { self.operands.writes.now };
        let (otherwise, otherwise_ends) = self.branch(condition, false, otherwise)?;
        let stmt = self.if_statement(condition, then, otherwise, sink);
        self.emit(stmt);
        if then_ends != otherwise_ends {
            self.assume_since(time, condition, then_ends);
        }
        if then_ends || otherwise_ends { Ok(()) } else { Err(Stop::Diverged) }
    }

    #[inline(never)]
    fn if_else(
        &mut self,
        conditions: &[NodeId],
        then: NodeId,
        otherwise: Option<NodeId>,
        sink: Sink,
        expected: Option<Ty>,
    ) -> Flow<()> {
        let otherwise = |linker: &mut Self| match otherwise {
            Some(otherwise) => linker.flow(otherwise, sink, expected),
            None => linker.deliver_unit(sink),
        };
        if let &[only] = conditions {
            let (test, bindings) = self.condition(only)?;
            let then = |linker: &mut Self| {
                linker.bind_matched(bindings)?;
                linker.flow(then, sink, expected)
            };
            return self.either(test, sink, then, otherwise);
        }
        let tests = |linker: &mut Self, passed: Passed| linker.all_of(conditions, passed);
        self.chain(tests, &|linker| linker.flow(then, sink, expected), otherwise)
    }

    /// A chain of `let`s can fail at any link, and all of them lead to the one `otherwise`.
    pub(super) fn chain(
        &mut self,
        tests: impl FnOnce(&mut Self, Passed) -> Flow<()>,
        then: &dyn Fn(&mut Self) -> Flow<()>,
        otherwise: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let unset = self.boolean(false);
        let taken = self.mutable("taken", Ty::BOOL, Some(unset));
        let (mut then_ends, mut is_certain) = (false, false);
        let depth = self.scope.depth;
        tests(self, &mut |linker| {
            let set = linker.boolean(true);
            linker.store(taken, set)?;
            then(linker)?;
            (then_ends, is_certain) = (true, linker.scope.depth == depth);
            Ok(())
        })?;
        match (then_ends, is_certain) {
            // Whatever gets here has failed a test. If `otherwise` diverges too, so does the whole.
            (false, _) => otherwise(self),
            (true, false) => self.unless(taken.read, otherwise),
            (true, true) => Ok(()),
        }
    }

    /// An `if` whose value is used. If the condition is known, as it often is in the library, there is nothing to join.
    pub(in crate::link) fn if_value(
        &mut self,
        condition: NodeId,
        [then, otherwise]: [NodeId; 2],
        expected: Option<Ty>,
    ) -> Flow<Val> {
        let (test, bindings) = self.condition(condition)?;
        match self.known(test) {
            Some(0) => self.owned_val(otherwise, expected),
            Some(_) => self.bind_matched(bindings).and_then(|()| self.owned_val(then, expected)),
            None => self.join(then, |linker, sink| {
                let then =
                    |linker: &mut Self| linker.bind_matched(bindings).and_then(|()| linker.flow(then, sink, expected));
                linker.either(test, sink, then, |linker| linker.flow(otherwise, sink, expected))
            }),
        }
    }

    pub(super) fn all_of(&mut self, conditions: &[NodeId], then: &mut dyn FnMut(&mut Self) -> Flow<()>) -> Flow<()> {
        let Some((&first, rest)) = conditions.split_first() else { return then(self) };
        let (test, bindings) = self.condition(first)?;
        self.when(test, |linker| {
            linker.bind_matched(bindings)?;
            linker.nested(|linker| linker.all_of(rest, then))
        })
    }

    /// The test of one condition and, for a `let`, what to bind once it has passed.
    pub(super) fn condition(&mut self, id: NodeId) -> Flow<(ExprId, Option<(PatternId, Val)>)> {
        let Some(&Node::Matches(pattern, value)) = self.frame.function.nodes.written(id) else {
            return Ok((self.expr(id, None)?, None));
        };
        let scrutinee = self.scrutinee(value, [pattern])?;
        Ok((self.test(pattern, scrutinee)?, Some((pattern, scrutinee))))
    }

    pub(super) fn bind_matched(&mut self, bindings: Option<(PatternId, Val)>) -> Flow<()> {
        bindings.map_or(Ok(()), |(pattern, val)| self.bind(pattern, val))
    }

    pub(in crate::link) fn let_else(&mut self, pattern: PatternId, value: NodeId, otherwise: NodeId) -> Flow<()> {
        let scrutinee = self.scrutinee(value, [pattern])?;
        let test = self.test(pattern, scrutinee)?;
        self.unless(test, |linker| linker.flow(otherwise, Sink::Drop, None))?;
        self.bind(pattern, scrutinee)
    }

    /// `value?`
    pub(in crate::link) fn question_mark(&mut self, value: NodeId, returned: FactId, conversion: FactId) -> Flow<Val> {
        let option = self.scrutinee(value, [])?;
        if !self.is_option(self.type_of(option)) {
            return self.question_mark_on_result(option, returned, conversion);
        }
        let is_some = self.is_variant(option, 1)?;
        self.unless(is_some, |linker| {
            let ty = linker.type_fact(returned);
            let none = linker.zero_val(ty);
            linker.return_val(none)
        })?;
        let payload = self.member_of(option, 1);
        self.owned(payload)
    }

    #[cold]
    fn question_mark_on_result(&mut self, result: Val, returned: FactId, conversion: FactId) -> Flow<Val> {
        let (ty, is_err) = (self.type_fact(returned), self.is_variant(result, 1)?);
        let conversion = Some(self.frame.function.fact(conversion)).filter(|it| !matches!(it, Fact::Flag(_)));
        if conversion.is_none() && self.member_type(ty, 2) != self.member_type(self.type_of(result), 2) {
            return self.unsupported(UNSEEN_CONVERSION);
        }
        self.when(is_err, |linker| {
            let (first, error) = (linker.operands.len(), linker.member_of(result, 2));
            let error = linker.owned(error)?;
            let error = conversion.map_or(Ok(error), |from| linker.call_fact(from, &[error]))?;
            linker.push_operand(error);
            linker.variant_from(ty, 1, first).and_then(|failure| linker.return_val(failure))
        })?;
        let payload = self.member_of(result, 1);
        self.owned(payload)
    }

    /// `left && right` or `left || right`.
    pub(in crate::link) fn lazily(
        &mut self,
        op: Primitive,
        left: ExprId,
        right: impl FnOnce(&mut Self) -> Flow<ExprId>,
    ) -> Flow<ExprId> {
        if let Some(bits) = self.known(left) {
            return if (bits != 0) == (op == Primitive::And) { right(self) } else { Ok(left) };
        }
        let (outer, operands) = (self.open_block(), self.operands.len());
        self.assume(left, op == Primitive::And);
        let right = reached(right(self))?;
        self.operands.truncate(operands);
        if let Some(right) = right
            && self.block_is_empty()
        {
            self.close(outer)?;
            return Ok(self.binary(op, left, right));
        }
        let variable = self.variable("holds", Ty::BOOL);
        self.module[variable].in_memory = true;
        let result = self.read(variable, crate::ir::Facts::UNKNOWN);
        if let Some(right) = right {
            let right = self.reclaim_call(right);
            self.emit(Stmt::Assign(result, right));
        }
        let (block, left) = (self.close(outer)?, self.reclaim_call(left));
        let declaration = self.declaration(variable, Some(left));
        let undecided = if op == Primitive::And { result } else { self.unary(Primitive::Not, result) };
        self.emit(declaration);
        self.emit(Stmt::If(undecided, block, Block::default()));
        self.fresh = Some(result);
        Ok(result)
    }
}
