//! Expressions, linked again from their nodes.

use super::{EVERYTHING, Rebuild};
use crate::graph::{Operator, Primitive};
use crate::ir::{Expr, ExprId, ExprKind, Facts, Operands, Stmt};
use crate::link::edit::queue::Site;
use crate::link::rust::Access;
use crate::link::value::Val;
use crate::link::{Effects, Flow, Linker};
use crate::tree::{Item, Node};

fn expr_of(node: &Node) -> ExprId {
    let Item::Expr(expr) = node.item() else { unreachable!("an expression's children are expressions") };
    expr
}

impl Rebuild<'_> {
    pub(super) fn value(self, linker: &mut Linker, node: &Node) -> Flow<ExprId> {
        self.val(linker, node, Access::Read).and_then(|val| linker.expr_of(val))
    }

    /// A variable, or a part of one, stays a place.
    pub(super) fn val(self, linker: &mut Linker, node: &Node, access: Access) -> Flow<Val> {
        let Some(fragment) = self.edits(node, Site::Instead).next() else { return self.own(linker, node, access) };
        self.splice(linker, fragment)?;
        linker.fresh = None;
        Ok(fragment.result.expect("an expression is replaced by one"))
    }

    /// As [`Self::val`], without any edit of the node itself.
    pub(super) fn own(self, linker: &mut Linker, node: &Node, access: Access) -> Flow<Val> {
        let id = expr_of(node);
        match linker.module[id].kind {
            ExprKind::Variable(variable) if self.is_unsure(variable) => Ok(linker.place_of(variable)),
            ExprKind::Variable(_) => Ok(Val::Place(crate::link::value::Place { read: id })),
            ExprKind::Member(..) | ExprKind::Swizzle(..) | ExprKind::Index(..) => self.part(linker, node, access),
            ExprKind::Call(..) | ExprKind::Operation(..) => self.call(linker, node).map(Val::Value),
            _ if !node.children().any(|child| self.is_affected(linker, &child)) => {
                Ok(Val::Value(unchanged(linker, node)))
            }
            ExprKind::Primitive(op @ (Primitive::And | Primitive::Or | Primitive::Choose), _) => {
                self.lazy(linker, node, op)
            }
            _ => self.computed(linker, node).map(Val::Value),
        }
    }

    fn part(self, linker: &mut Linker, node: &Node, access: Access) -> Flow<Val> {
        let mut children = node.children();
        let base = self.val(linker, &children.next().expect("a part has a base"), access)?;
        match children.next() {
            Some(index) if self.is_affected(linker, &index) => {
                let (base, index) = linker.then(base, |linker| self.value(linker, &index).map(Val::Value))?;
                linker.value(index).and_then(|index| linker.checked_element(base, index, access))
            }
            Some(index) => {
                let index = unchanged(linker, &index);
                Ok(linker.project(base, |linker, whole| linker.element(whole, index)))
            }
            None => Ok(linker.same_part(base, expr_of(node))),
        }
    }

    #[inline(never)]
    fn lazy(self, linker: &mut Linker, node: &Node, op: Primitive) -> Flow<Val> {
        let operands: Vec<_> = node.children().collect();
        let condition = self.value(linker, &operands[0])?;
        if op != Primitive::Choose {
            return linker.lazily(op, condition, |linker| self.value(linker, &operands[1])).map(Val::Value);
        }
        linker.join(u32::MAX, |linker, sink| {
            let arm =
                |linker: &mut Linker, arm| self.value(linker, arm).and_then(|it| linker.deliver(Val::Value(it), sink));
            linker.either(condition, sink, |linker| arm(linker, &operands[1]), |linker| arm(linker, &operands[2]))
        })
    }

    /// The children, each kept safe from what the later ones write.
    fn operands(self, linker: &mut Linker, node: &Node) -> Flow<Vec<Val>> {
        let first = linker.operands.len();
        for child in node.children() {
            let is_transient = linker.module.types.is_transient(linker.ty(expr_of(&child)));
            let val = match child.is_written() {
                _ if is_transient => self.val(linker, &child, Access::Read)?,
                true => self.val(linker, &child, Access::Write)?,
                false => Val::Value(self.value(linker, &child)?),
            };
            linker.push_operand(val);
        }
        linker.settle(first);
        let operands = (first..linker.operands.len()).map(|index| linker.operands[index]).collect();
        linker.operands.truncate(first);
        Ok(operands)
    }

    #[inline(never)]
    fn computed(self, linker: &mut Linker, node: &Node) -> Flow<ExprId> {
        let old = linker.module[expr_of(node)];
        let operands =
            self.operands(linker, node)?.into_iter().map(|val| linker.expr_of(val)).collect::<Flow<Vec<_>>>()?;
        let ExprKind::Primitive(op, _) = old.kind else { return Ok(linker.assemble(old.ty, &operands)) };
        let checked = match op {
            _ if self.is_library || !old.ty.is_integer() => None,
            Primitive::Div => Some(Operator::Div),
            Primitive::Rem => Some(Operator::Rem),
            Primitive::Shl => Some(Operator::Shl),
            Primitive::Shr => Some(Operator::Shr),
            _ => None,
        };
        Ok(match (op, checked) {
            (_, Some(operator)) => linker.built_in(operator, operands[0], operands[1])?,
            (Primitive::Convert, _) if self.is_library => linker.convert(operands[0], old.ty.scalar()),
            (Primitive::Convert, _) => linker.cast(operands[0], old.ty.scalar())?,
            (Primitive::Bitcast, _) => linker.bitcast(operands[0], old.ty.scalar()),
            (Primitive::ArrayLength, _) => {
                linker.add(Expr { kind: ExprKind::Primitive(op, Operands::new(&operands)), ..old })
            }
            _ => linker.primitive(op, &operands),
        })
    }

    /// A call or operation. One with effects is emitted here.
    #[inline(never)]
    fn call(self, linker: &mut Linker, node: &Node) -> Flow<ExprId> {
        let (mut call, mut arguments, mut copies) = (expr_of(node), Vec::new(), Vec::new());
        let old = linker.module[call];
        for (val, child) in self.operands(linker, node)?.into_iter().zip(node.children()) {
            arguments.push(match val {
                Val::Place(place) if child.is_written() && matches!(old.kind, ExprKind::Call(..)) => {
                    let passed = linker.passable(place);
                    copies.extend((passed.read != place.read).then_some((place, passed)));
                    passed.read
                }
                _ => linker.expr_of(val)?,
            });
        }
        let (list, of_arguments) = linker.list(&arguments);
        let (kind, gained) = match old.kind {
            ExprKind::Call(function, _) => (ExprKind::Call(function, list), self.gained(function.0)),
            ExprKind::Operation(op, _) => (ExprKind::Operation(op, list), Effects::default()),
            _ => unreachable!("the caller has seen one of these"),
        };
        self.gain(gained);
        let reads =
            old.facts.reads | of_arguments.reads | gained.reads | if gained.writes != 0 { Facts::EFFECTS } else { 0 };
        // A barrier is known by its expression.
        if kind != old.kind && !arguments.is_empty() || reads != old.facts.reads {
            call = linker.add(Expr { kind, facts: Facts { reads, ..old.facts }, ..old });
        }
        if reads & Facts::EFFECTS == 0 {
            return Ok(call);
        }
        let (result, has_data) = (linker.temporary("result", call), linker.module.types.has_data(old.ty));
        if !has_data {
            linker.emit(Stmt::Evaluate(call));
        }
        linker.note_write(EVERYTHING);
        copies.into_iter().try_for_each(|(place, copy)| linker.store(place, copy.read))?;
        linker.fresh = has_data.then_some(result);
        Ok(result)
    }
}

/// The node's expression, with all that it reads: a temporary's value may have moved into it since it was made.
fn unchanged(linker: &mut Linker, node: &Node) -> ExprId {
    let mut expr = linker.module[expr_of(node)];
    expr.facts.reads = node.subtree().fold(0, |reads, part| reads | linker.facts(expr_of(&part)).reads);
    linker.add(expr)
}
