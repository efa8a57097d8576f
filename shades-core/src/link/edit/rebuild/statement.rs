//! Statements, copied or linked again from their nodes.

use super::Rebuild;
use crate::graph::Primitive;
use crate::ir::{Block, Counter, ExprId, ExprKind, Run, Stmt, Ty};
use crate::link::edit::queue::Site;
use crate::link::rust::Access;
use crate::link::value::{Place, Val};
use crate::link::{Flow, Linker};
use crate::tree::{Item, Node};

impl Rebuild<'_> {
    pub(super) fn statements(self, linker: &mut Linker, block: &Node) -> Flow<()> {
        for statement in block.children() {
            self.edited_statement(linker, &statement)?;
        }
        Ok(())
    }

    fn block(self, linker: &mut Linker, block: Option<Node>) -> Flow<Block> {
        let outer = linker.open_block();
        if let Some(block) = block {
            self.statements(linker, &block)?;
        }
        linker.close(outer)
    }

    pub(super) fn edited_statement(self, linker: &mut Linker, node: &Node) -> Flow<()> {
        self.splice_all(linker, node, Site::Before)?;
        if !self.splice_all(linker, node, Site::Instead)? {
            self.statement(linker, node)?;
        }
        self.splice_all(linker, node, Site::After).map(drop)
    }

    /// Returns whether there are any.
    fn splice_all(self, linker: &mut Linker, node: &Node, site: Site) -> Flow<bool> {
        self.edits(node, site).try_fold(false, |_, fragment| self.splice(linker, fragment).map(|()| true))
    }

    /// Emits finished statements again, with their holes filled and their variables in the current scope.
    pub(super) fn copy(self, linker: &mut Linker, block: Block) -> Flow<()> {
        for index in block.indices() {
            let stmt = linker.module.stmts[index];
            linker.in_place_of(stmt, block, |linker| self.copy_statement(linker, stmt))?;
        }
        Ok(())
    }

    fn copy_block(self, linker: &mut Linker, block: Block, counter: Option<Counter>) -> Flow<Block> {
        let outer = linker.open_block();
        counter.into_iter().for_each(|counter| _ = linker.declaration(counter.variable, None));
        self.copy(linker, block)?;
        linker.close(outer)
    }

    fn copy_statement(self, linker: &mut Linker, stmt: Stmt) -> Flow<()> {
        let hole = |marker: ExprId| self.changes.queue.holes.get(&marker.0);
        let stmt = match stmt {
            Stmt::Declare(variable, Some(marker)) if let Some(hole) = hole(marker) => {
                let value = self.fill(linker, hole)?;
                let value = linker.reclaim_call(value);
                linker.declaration(variable, Some(value))
            }
            Stmt::Evaluate(marker) if let Some(hole) = hole(marker) => return self.fill(linker, hole).map(drop),
            Stmt::Declare(variable, value) => linker.declaration(variable, value),
            Stmt::If(condition, then, otherwise) => {
                Stmt::If(condition, self.copy_block(linker, then, None)?, self.copy_block(linker, otherwise, None)?)
            }
            Stmt::Loop(counter, condition, body) => {
                Stmt::Loop(counter, condition, self.copy_block(linker, body, counter)?)
            }
            Stmt::Once(body) => Stmt::Once(self.copy_block(linker, body, None)?),
            Stmt::Switch(selector, cases, default) => {
                let cases = with_bodies(linker, cases, &mut |linker, body| self.copy_block(linker, body, None))?;
                Stmt::Switch(selector, cases, self.copy_block(linker, default, None)?)
            }
            Stmt::Nothing => return Ok(()),
            other => other,
        };
        linker.emit(stmt);
        Ok(())
    }

    pub(super) fn statement(self, linker: &mut Linker, node: &Node) -> Flow<()> {
        let Item::Statement(index) = node.item() else { unreachable!("a block's children are statements") };
        let Some(Item::Block(block)) = node.parent().map(|parent| parent.item()) else {
            unreachable!("it is in a block")
        };
        let stmt = linker.module.stmts[index as usize];
        linker.in_place_of(stmt, block, |linker| match stmt {
            _ if !node.children().any(|child| self.is_affected(linker, &child)) => self.copy_statement(linker, stmt),
            Stmt::Loop(counter, ..) => self.repeat(linker, node, counter),
            Stmt::Once(_) => self.block(linker, node.child(0)).map(|body| linker.emit(Stmt::Once(body))),
            Stmt::If(..) => self.branch(linker, node),
            Stmt::Switch(_, cases, _) => self.switch(linker, node, cases),
            _ => self.simple_statement(linker, node, stmt),
        })
    }

    fn operand(self, linker: &mut Linker, node: &Node, position: usize) -> Flow<ExprId> {
        self.value(linker, &node.child(position).expect("the statement has this operand"))
    }

    fn branch(self, linker: &mut Linker, node: &Node) -> Flow<()> {
        let condition = self.operand(linker, node, 0)?;
        if let Some(bits) = linker.known(condition) {
            return node.child(if bits != 0 { 1 } else { 2 }).map_or(Ok(()), |taken| self.statements(linker, &taken));
        }
        let stmt = Stmt::If(condition, self.block(linker, node.child(1))?, self.block(linker, node.child(2))?);
        linker.emit(stmt);
        Ok(())
    }

    fn switch(self, linker: &mut Linker, node: &Node, cases: Run) -> Flow<()> {
        let (selector, mut bodies) = (self.operand(linker, node, 0)?, node.children().skip(1));
        let cases = with_bodies(linker, cases, &mut |linker, _| self.block(linker, bodies.next()))?;
        let stmt = Stmt::Switch(selector, cases, self.block(linker, bodies.next())?);
        linker.emit(stmt);
        Ok(())
    }

    fn simple_statement(self, linker: &mut Linker, node: &Node, stmt: Stmt) -> Flow<()> {
        let value = self.operand(linker, node, matches!(stmt, Stmt::Assign(..)).into())?;
        let stmt = match (stmt, node.child(0)) {
            (Stmt::Declare(variable, Some(old)), _) => {
                self.doubt_range(linker, Some(variable), old);
                let value = linker.reclaim_call(value);
                linker.declaration(variable, Some(value))
            }
            (Stmt::Assign(old_place, old), Some(place)) => {
                self.doubt_range(linker, linker.module.root(old_place), old);
                let (value, place) =
                    linker.then(Val::Value(value), |linker| self.val(linker, &place, Access::Write))?;
                let (Val::Place(place), mut value) = (place, linker.value(value)?) else {
                    unreachable!("it is written")
                };
                if matches!(linker.module[place.read].kind, ExprKind::Variable(_)) {
                    value = linker.reclaim_call(value);
                }
                return linker.store(place, value);
            }
            (Stmt::Return(_), _) => Stmt::Return(linker.reclaim_call(value)),
            // Any effects have been emitted.
            _ => return Ok(()),
        };
        linker.emit(stmt);
        Ok(())
    }

    fn repeat(self, linker: &mut Linker, node: &Node, mut counter: Option<Counter>) -> Flow<()> {
        let mut header: Vec<_> = node.children().filter(Node::is_expression).collect();
        let mut step = None;
        if let Some(own) = &mut counter {
            if header.iter().any(|part| self.is_affected(linker, part)) {
                self.doubt(own.variable);
            }
            own.first = self.value(linker, &header.remove(0))?;
            if let Some(next) = header.pop().filter(|next| self.is_touched(next)) {
                // A step that has statements runs at the start of each pass but the first, where `continue` leads.
                let (declaration, unset) = (linker.declaration(own.variable, Some(own.first)), linker.boolean(false));
                linker.emit(declaration);
                step = Some((next, linker.as_place(own.variable), linker.mutable("started", Ty::BOOL, Some(unset))));
                counter = None;
            }
        }
        let outer = linker.open_block();
        counter.into_iter().for_each(|counter| _ = linker.declaration(counter.variable, None));
        step.map_or(Ok(()), |(next, variable, started)| self.step(linker, &next, variable, started))?;
        let condition = header.pop().map(|test| self.condition(linker, &test)).transpose()?.flatten();
        node.children().filter(|child| !child.is_expression()).try_for_each(|body| self.statements(linker, &body))?;
        let stmt = Stmt::Loop(counter, condition, linker.close(outer)?);
        linker.emit(stmt);
        Ok(())
    }

    fn step(self, linker: &mut Linker, next: &Node, variable: Place, started: Place) -> Flow<()> {
        linker.when(started.read, |linker| self.value(linker, next).and_then(|next| linker.store(variable, next)))?;
        let set = linker.boolean(true);
        linker.store(started, set)
    }

    /// A loop's condition, unless it has statements before it and so is tested in the body.
    fn condition(self, linker: &mut Linker, test: &Node) -> Flow<Option<ExprId>> {
        let holds = self.value(linker, test)?;
        if linker.block_is_empty() {
            return Ok(Some(holds));
        }
        let (ends, leave) = (linker.unary(Primitive::Not, holds), linker.block_from(&[Stmt::Break]));
        linker.emit(Stmt::If(ends, leave, Block::default()));
        Ok(None)
    }
}

/// The same cases with other bodies.
fn with_bodies(linker: &mut Linker, cases: Run, body: &mut dyn FnMut(&mut Linker, Block) -> Flow<Block>) -> Flow<Run> {
    let mut copies = linker.module.cases[cases.indices()].to_vec();
    for case in &mut copies {
        case.body = case.body.map(|old| body(linker, old)).transpose()?;
    }
    let start = linker.module.cases.len();
    linker.module.cases.extend(copies);
    Ok(Run::since(start, &linker.module.cases))
}
