//! Applies the queued edits, by linking each statement that they affect again from its nodes.
//!
//! The linker's own operand stack and branches then keep the order of evaluation. What it had concluded from the old
//! code is not trusted: an index, divisor or shift count that may have changed gets its check again.

mod expression;
mod statement;

use super::queue::{Fill, Fragment, Queue, Site};
use crate::error::ErrorKind;
use crate::ir::{ExprId, ExprKind, Facts, Reads, Stmt, VarId};
use crate::link::rust::Access;
use crate::link::{Effects, Flow, Linker};
use crate::passes::can_end;
use crate::tree::{Item, Kind, Node};
use core::cell::Cell;

/// New code may write anything.
const EVERYTHING: Reads = !Facts::EFFECTS;

/// What a commit has learnt so far.
struct Changes<'a> {
    queue: &'a Queue,
    /// By node: whether there is an edit at or below it.
    is_touched: Vec<bool>,
    /// By variable: whether what the linker knew of it may no longer hold.
    is_unsure: Vec<Cell<bool>>,
    /// By function: the effects that it has gained.
    gained: Vec<Cell<Effects>>,
}

#[derive(Clone, Copy)]
struct Rebuild<'a> {
    changes: &'a Changes<'a>,
    /// Not in a copy.
    applies_edits: bool,
    /// The library's instructions have the GPU's meaning, and are what the checks are made of.
    is_library: bool,
    function: u32,
}

pub(super) fn functions(linker: &mut Linker, queue: &Queue, root: &Node) -> Flow<()> {
    let mut is_touched = vec![false; root.span().len()];
    for Fragment { node, requirements, .. } in &queue.fragments {
        [node.clone()]
            .into_iter()
            .chain(node.ancestors())
            .for_each(|node| is_touched[node.span().start as usize] = true);
        for (position, stage) in linker.module.stages.iter_mut().enumerate() {
            let needed = requirements.filter(|(stages, _)| stages >> position & 1 == 1);
            stage.requirements = needed.map_or(stage.requirements, |(_, needed)| stage.requirements.union(needed));
        }
    }
    let is_unsure = vec![Cell::new(false); linker.module.variables.len()];
    for &variable in &queue.assigned {
        linker.let_be_assigned(variable);
        is_unsure[variable.0 as usize].set(true);
    }
    let changes =
        &Changes { queue, is_touched, is_unsure, gained: vec![Cell::default(); linker.module.functions.len()] };
    for node in root.children() {
        let (Item::Function(id), &Kind::Function { is_library, .. }) = (node.item(), node.kind()) else { continue };
        let rebuild = Rebuild { changes, applies_edits: true, is_library, function: id.0 };
        let Some(body) = node.children().last().filter(|body| rebuild.is_affected(linker, body)) else { continue };
        let (output, could_end) = (linker.module[id].output, can_end(&linker.module, linker.module[id].body));
        let has_result = linker.module.types.has_data(output);
        (linker.module[id].body, _) = linker.apart(output, |linker| {
            rebuild.statements(linker, &body)?;
            // Rust had proved that control does not get here.
            if could_end && has_result {
                let zero = linker.zero(output);
                linker.emit(Stmt::Return(zero));
            }
            Ok(())
        })?;
        if has_result && can_end(&linker.module, linker.module[id].body) {
            return linker.fail(ErrorKind::MissingReturn(linker.module[id].source.name));
        }
    }
    Ok(())
}

impl<'a> Rebuild<'a> {
    fn edits(self, node: &Node, site: Site) -> impl Iterator<Item = &'a Fragment> + use<'a> {
        self.changes.queue.at(node, site).filter(move |_| self.applies_edits)
    }

    fn is_touched(self, node: &Node) -> bool {
        self.applies_edits && self.changes.is_touched[node.span().start as usize]
    }

    fn is_affected(self, linker: &Linker, node: &Node) -> bool {
        let has_changed = |expr: ExprId| match linker.module[expr].kind {
            ExprKind::Variable(variable) => self.is_unsure(variable),
            ExprKind::Call(function, _) => self.gained(function.0) != Effects::default(),
            _ => false,
        };
        self.is_touched(node) || node.items().any(|item| matches!(item, Item::Expr(expr) if has_changed(expr)))
    }

    fn is_unsure(self, variable: VarId) -> bool {
        self.changes.is_unsure[variable.0 as usize].get()
    }

    fn doubt(self, variable: VarId) {
        self.changes.is_unsure[variable.0 as usize].set(true);
    }

    /// `variable` gets another value in place of `old`, whose range its uses may have relied on.
    fn doubt_range(self, linker: &Linker, variable: Option<VarId>, old: ExprId) {
        let Facts { low, high, .. } = linker.facts(old);
        variable.filter(|_| (low, high) != (0, u32::MAX)).into_iter().for_each(|variable| self.doubt(variable));
    }

    fn gained(self, function: u32) -> Effects {
        self.changes.gained[function as usize].get()
    }

    fn gain(self, Effects { reads, writes }: Effects) {
        let own = &self.changes.gained[self.function as usize];
        own.update(|own| Effects { reads: own.reads | reads, writes: own.writes | writes });
    }

    fn splice(self, linker: &mut Linker, fragment: &Fragment) -> Flow<()> {
        self.gain(fragment.effects);
        if !fragment.block.is_empty() {
            linker.note_write(EVERYTHING);
        }
        self.copy(linker, fragment.block)
    }

    /// Links the node that a marker stands for.
    fn fill(self, linker: &mut Linker, &(ref node, fill): &(Node, Fill)) -> Flow<ExprId> {
        let this = Self { applies_edits: fill != Fill::Copied, ..self };
        if fill == Fill::Copied {
            // It may come from another function.
            self.gain(Effects { reads: Facts::MEMORY | Facts::NEIGHBOURS, writes: 0 });
        }
        match (node.item(), fill) {
            (Item::Expr(_), Fill::Wrapped) => {
                return this.own(linker, node, Access::Read).and_then(|it| linker.expr_of(it));
            }
            (Item::Expr(_), _) => return this.value(linker, node),
            (Item::Block(_), _) => this.statements(linker, node)?,
            (_, Fill::Wrapped) => this.statement(linker, node)?,
            _ => this.edited_statement(linker, node)?,
        }
        Ok(linker.unit())
    }
}
