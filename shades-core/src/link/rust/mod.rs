//! Gives each node of a graph the meaning that it has in Rust.

mod binding;
mod borrow;
mod call;
mod capture;
mod clone;
mod closure;
mod compare;
mod constant;
mod copying;
mod data;
mod deref;
mod doubts;
mod element;
mod fork;
mod found;
mod holders;
mod inline;
mod instance;
mod intrinsic;
mod liveness;
mod operator;
mod pattern;
mod place;
mod range;
mod repointed;
mod settled;
mod type_name;
mod unsize;
mod variant;

pub(super) use borrow::Borrows;
pub(super) use constant::Constants;
pub(super) use doubts::Doubts;
pub(super) use found::{Finds, Way, reference_in};
pub(super) use instance::Instances;
pub(super) use place::Access;
pub(super) use repointed::Route;

use super::value::{Through, Val};
use super::{Flow, Linker};
use crate::graph::{Node, NodeId, Primitive, Record, VariableId};
use crate::ir::{ExprId, Ty};

impl Linker {
    /// Runs `link` on a node, with errors pointing at its line.
    #[inline(always)]
    pub(super) fn at<T>(&mut self, id: NodeId, link: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = core::mem::replace(&mut self.node, id);
        let result = self.nested(link);
        self.node = outer;
        result
    }

    /// Links an expression. `expected` is the type of any literals that give its value.
    #[inline(always)]
    pub(super) fn val(&mut self, id: NodeId, expected: Option<Ty>) -> Flow<Val> {
        self.val_for(id, expected, Access::Read)
    }

    #[inline(always)]
    pub(super) fn val_for(&mut self, id: NodeId, expected: Option<Ty>, access: Access) -> Flow<Val> {
        let record = self.frame.function.nodes.record(id);
        match record.kind() {
            // A third of all nodes.
            Record::VARIABLE => Ok(self.variable_val(record.a())),
            _ => self.compound_val(id, expected, access),
        }
    }

    #[inline(always)]
    fn variable_val(&mut self, variable: VariableId) -> Val {
        match self.binding(variable) {
            Val::Cell(cell) => self.open_cell(cell),
            val => val,
        }
    }

    /// Only jumps, so that each of the commonest nodes costs one stack frame.
    #[inline(never)]
    fn compound_val(&mut self, id: NodeId, expected: Option<Ty>, access: Access) -> Flow<Val> {
        let nodes = &self.frame.function.nodes;
        let record = nodes.record(id);
        match record.kind() {
            ..=Record::LAST_BINARY => {
                self.binary_operator(id, record.operator(), [record.a(), record.b()], record.fact())
            }
            Record::FLOAT => self.float_literal(record.a()),
            Record::CALL => self.call(id, record.a(), nodes.list(record)),
            Record::FIELD => self.field(id, record.a(), nodes.name(record), access),
            _ => self.other_val(id, expected, access),
        }
    }

    #[inline(never)]
    fn float_literal(&mut self, bits: u32) -> Flow<Val> {
        Ok(Val::Value(self.literal(Ty::F32, bits)))
    }

    /// Kept apart so that the common nodes do not pay for its stack frame.
    #[inline(never)]
    fn other_val(&mut self, id: NodeId, expected: Option<Ty>, access: Access) -> Flow<Val> {
        self.at(id, |linker| linker.any_val(id, expected, access))
    }

    #[inline(always)]
    pub(super) fn owned_val(&mut self, id: NodeId, expected: Option<Ty>) -> Flow<Val> {
        let val = self.val(id, expected)?;
        let val = self.as_expected(val, expected)?;
        self.owned(val)
    }

    /// Links an expression that has a value on the GPU.
    #[inline]
    pub(super) fn expr(&mut self, id: NodeId, expected: Option<Ty>) -> Flow<ExprId> {
        let val = self.val(id, expected)?;
        self.value(val)
    }

    #[inline]
    fn any_val(&mut self, id: NodeId, expected: Option<Ty>, access: Access) -> Flow<Val> {
        match self.frame.function.nodes.get(id) {
            Node::Variable(variable) => Ok(self.variable_val(variable)),
            Node::Float(bits) => self.float_literal(bits),
            Node::Field(base, name) => self.field(id, base, name, access),
            Node::Binary(operator, left, right, fact) => self.binary_operator(id, operator, [left, right], fact),
            Node::Call(fact, args) => self.call(id, fact, args),
            Node::Int(bits) => Ok(Val::Value(self.integer(bits, expected))),
            Node::I32(bits) => Ok(Val::Value(self.literal(Ty::I32, bits))),
            Node::U32(bits) => Ok(Val::Value(self.uint(bits))),
            Node::Bool(value) => Ok(Val::Value(self.boolean(value))),
            Node::Constant(index) => self.constant(index),
            Node::Item(fact, constant) => self.function_or_constant(fact, constant),
            Node::Closure(code) => self.closure(id, code),
            Node::Typed(inner, ty) => self.typed(inner, ty),

            Node::Tuple(fields) => self.tuple_literal(fields, expected),
            Node::Array(elements) => self.array_literal(elements, expected),
            Node::Repeat(element, ty) => self.repeat_literal(element, ty),
            Node::Struct(ty, &(which, fields, rest)) => self.struct_literal(ty, which, fields, rest),
            Node::Range(start, end, inclusive) => self.range(start, end, inclusive),

            Node::Index(base, index, fact) => self.index(base, index, fact, access).map(|it| self.current(it)),
            Node::Borrow(place) => self.borrow(place, Through::Shared),
            Node::BorrowMut(place) => self.borrow(place, Through::Mutable),
            Node::Deref(operand, fact) => self.dereference(operand, fact, access),

            Node::Neg(operand, fact) => self.unary_operator(Primitive::Neg, operand, fact, expected),
            Node::Not(operand, fact) => self.unary_operator(Primitive::Not, operand, fact, expected),
            Node::And(left, right) => self.lazy_operator(Primitive::And, left, right),
            Node::Or(left, right) => self.lazy_operator(Primitive::Or, left, right),
            Node::Cast(value, ty) => self.cast_operator(value, ty),

            Node::CallValue(callee, &(args, params, kind)) => self.call_expression(callee, args, params, kind),
            Node::Try(option, returned, conversion) => self.question_mark(option, returned, conversion),
            Node::Block(&[ref statements @ .., tail], true) => {
                self.statements(statements).and_then(|()| self.owned_val(tail, expected))
            }
            Node::If(&(&[condition], then, Some(otherwise))) => self.if_value(condition, [then, otherwise], expected),
            Node::Block(..) | Node::If(..) | Node::Match(..) | Node::While(..) | Node::Labelled(..) => {
                self.join(id, |linker, sink| linker.flow(id, sink, expected))
            }
            node => self.statement(node).map(|()| Val::Value(self.unit())),
        }
    }

    fn statement(&mut self, node: Node) -> Flow<()> {
        match node {
            Node::Let(pattern, value) => self.let_binding(pattern, value),
            Node::LetElse(pattern, value, otherwise) => self.let_else(pattern, value, otherwise),
            Node::Declare(variable, ty) => self.declare(variable, ty),
            Node::Assign(place, value) => self.assign(place, value),
            Node::Compound(operator, place, value, &[fact, order]) => {
                self.compound(operator, [place, value], fact, order)
            }
            Node::For(pattern, items, body, name) => self.for_loop(pattern, items, body, name),
            Node::Break(label, value) => self.leave(Some(label), value),
            Node::Return(value) => self.leave(None, value),
            Node::Continue(label) => self.continue_loop(label),
            Node::Panic => self.panic(),
            _ => unreachable!("a body or a condition is linked by its parent"),
        }
    }

    /// `()`, which is always the first expression.
    #[inline]
    pub(super) fn unit(&self) -> ExprId {
        ExprId(0)
    }

    fn typed(&mut self, inner: NodeId, ty: crate::graph::FactId) -> Flow<Val> {
        if let Some(name) = self.type_name(Some(ty)) {
            return self.typed_by_name(inner, name);
        }
        let ty = self.type_fact(ty);
        self.val(inner, Some(ty)).and_then(|val| self.as_expected(val, Some(ty)))
    }

    fn lazy_operator(&mut self, op: Primitive, left: NodeId, right: NodeId) -> Flow<Val> {
        let left = self.expr(left, None)?;
        self.lazily(op, left, |linker| linker.expr(right, None)).map(Val::Value)
    }
}
