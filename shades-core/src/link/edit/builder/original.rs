//! Nodes of the old tree inside new code. Until the commit, a marker stands for each.

use super::{Builder, Value};
use crate::error::{Error, ErrorKind};
use crate::ir::{Expr, ExprId, ExprKind, Facts, Stmt, Ty};
use crate::link::Linker;
use crate::link::edit::queue::{Fill, Site};
use crate::link::edit::{Caller, error_at, invalid, refuse, typing};
use crate::link::rust::Access;
use crate::link::value::Val;
use crate::tree::{Item, Node};

impl Builder<'_> {
    /// Evaluates an expression of the tree here. One that is [written](Node::is_written) stays a place.
    ///
    /// The node being replaced, or a part of it, comes with the other edits inside it. Any other node, and one that
    /// is asked for twice, is copied without them.
    #[track_caller]
    pub fn original(&mut self, node: &Node) -> Result<Value, Error> {
        let Item::Expr(expr) = self.own(node)? else { return invalid("`original` takes an expression; see `keep`") };
        let (module, ty) = (&self.linker.module, self.linker.ty(expr));
        if module.root(expr).is_some_and(|root| typing::is_interface_array(module, root)) && module.types.has_array(ty)
        {
            return invalid(typing::FIXED);
        }
        if node.is_written() || module.types.is_transient(ty) {
            return self.original_place(node, expr).map(|place| self.wrap(place));
        }
        let marker = self.hole(node, ty, self.linker.facts(expr).reads & Facts::EFFECTS != 0)?;
        if !self.linker.module.types.has_data(ty) {
            self.linker.emit(Stmt::Evaluate(marker));
        }
        let value = self.linker.temporary("value", marker);
        Ok(self.wrap(Val::Value(value)))
    }

    /// Puts the statement that is being replaced here, or a statement or block from inside it. Each can be kept once.
    #[track_caller]
    pub fn keep(&mut self, node: &Node) -> Result<(), Error> {
        let (Item::Statement(_) | Item::Block(_)) = self.own(node)? else {
            return invalid("`keep` takes a statement or a block; see `original`");
        };
        let marker = self.hole(node, Ty::UNIT, true)?;
        self.linker.emit(Stmt::Evaluate(marker));
        Ok(())
    }

    /// What stands for `node` once the statements have run.
    pub(in crate::link::edit) fn replacement(
        &mut self,
        node: &Node,
        value: Value,
        caller: Caller,
    ) -> Result<Val, Error> {
        let Item::Expr(expr) = node.item() else { unreachable!("the editor has seen an expression") };
        if !node.is_written() {
            return self.result(value, self.linker.ty(expr), caller).map(Val::Value);
        }
        let checked = self.of_type(value, self.linker.ty(expr), "the result").and_then(|_| self.written(value));
        let (place, _) = checked.map_err(|error| error_at(caller, error.kind))?;
        self.linker.effects.writes |= self.linker.facts(place.read).reads & Facts::MEMORY;
        Ok(Val::Place(place))
    }

    #[track_caller]
    fn own(&self, node: &Node) -> Result<Item, Error> {
        match &self.context.borrow().fragment {
            Some(fragment) if node.is_in_tree_of(&fragment.node) => Ok(node.item()),
            _ => refuse(ErrorKind::StaleEdit),
        }
    }

    #[track_caller]
    fn hole(&mut self, node: &Node, ty: Ty, is_unique: bool) -> Result<ExprId, Error> {
        let context = &mut *self.context.borrow_mut();
        let Some(fragment) = &mut context.fragment else { return refuse(ErrorKind::StaleEdit) };
        let is_free = !fragment.kept.iter().any(|kept| kept.contains(node) || node.contains(kept));
        let fill = match fragment.site == Site::Instead && fragment.node.contains(node) && is_free {
            true if *node == fragment.node => Fill::Wrapped,
            true => Fill::Edited,
            false if is_unique => return invalid("a statement, or a call with effects, can only move, and only once"),
            false => Fill::Copied,
        };
        fragment.kept.extend((fill != Fill::Copied).then(|| node.clone()));
        let marker = self.linker.add(Expr { kind: ExprKind::Zero, ty, facts: Facts::UNKNOWN });
        context.queue.holes.insert(marker.0, (node.clone(), fill));
        Ok(marker)
    }

    #[track_caller]
    fn original_place(&mut self, node: &Node, expr: ExprId) -> Result<Val, Error> {
        let (kind, mut children) = (self.linker.module[expr].kind, node.children());
        let base = match (kind, children.next()) {
            (ExprKind::Variable(variable), _) => return Ok(self.linker.place_of(variable)),
            (ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _), Some(child)) => {
                self.original_place(&child, base)?
            }
            _ => return invalid(typing::FIXED),
        };
        let Some(index) = children.next().filter(|index| !typing::is_fixed(&self.linker.module, index)) else {
            return Ok(self.linker.same_part(base, expr));
        };
        let index = self.original(&index)?.val;
        let element = |linker: &mut Linker| {
            linker.value(index).and_then(|index| linker.checked_element(base, index, Access::Write))
        };
        Ok(self.run(element)?.unwrap_or(base))
    }
}
