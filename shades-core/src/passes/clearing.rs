//! Workgroup memory starts as zeros. Most kernels first fill it, and then nothing can see those.

use crate::graph::{BuiltIn, Operation, Primitive, ScopedHandle};
use crate::ir::{Block, ExprId, ExprKind, Facts, Module, Shape, Stmt, VarId};

/// How many `let`s and operations a position may be behind.
const MAX_DEPTH: u8 = 6;

/// A value that tells invocations apart.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// `local_invocation_index`
    Index,
    /// `local_invocation_id`, and one lane of it.
    Id,
    Lane(u8),
}

struct Search<'a> {
    module: &'a Module,
    variable: VarId,
    size: [u32; 3],
}

/// Removes the clearing that nothing can see, and with the last of it the barrier that waits for it.
#[cold]
pub(super) fn remove_idle_clearing(module: &mut Module) {
    let (size, body) = (module.stages[0].entry.workgroup_size, module[module.stages[0].main].body);
    let Some(barrier) = body.indices().find(|&index| is_barrier(module, module.stmts[index])) else { return };
    let (clearing, rest) = (body.start as usize..barrier, Block { start: barrier as u32 + 1, ..body });
    let mut is_needed = false;
    for (variable, _) in module.memory.workgroup.clone() {
        let search = Search { module, variable, size };
        if search.can_see_zeros(rest) {
            is_needed = true;
            continue;
        }
        let idle: Vec<_> = clearing.clone().filter(|&index| search.touches(module.stmts[index])).collect();
        idle.into_iter().for_each(|index| module.stmts[index] = Stmt::Nothing);
    }
    if !is_needed {
        module.stmts[barrier] = Stmt::Nothing;
    }
}

fn is_barrier(module: &Module, stmt: Stmt) -> bool {
    matches!(stmt, Stmt::Evaluate(call) if matches!(module[call].kind, ExprKind::Operation(Operation::Barrier(_), _)))
}

impl Search<'_> {
    /// Whether the block may use the variable before it has filled it and waited. All invocations reach a barrier or none does.
    fn can_see_zeros(&self, block: Block) -> bool {
        let (module, mut is_filled) = (self.module, false);
        for &stmt in module.block(block) {
            if is_filled && is_barrier(module, stmt) {
                return false;
            }
            let fills = self.fills(stmt);
            let operands =
                stmt.children().0.into_iter().flatten().skip(usize::from(fills && matches!(stmt, Stmt::Assign(..))));
            if operands.into_iter().any(|operand| self.mentions(operand))
                || module.blocks(stmt).any(|inner| self.can_see_zeros(inner))
            {
                return true;
            }
            is_filled |= fills;
        }
        false
    }

    /// Whether the invocations between them write every element.
    fn fills(&self, stmt: Stmt) -> bool {
        match stmt {
            Stmt::Assign(place, _) => self.is_own_element(place),
            Stmt::If(_, then, otherwise) => [then, otherwise].into_iter().all(|branch| {
                self.module.block(branch).iter().any(|&inner| matches!(inner, Stmt::Assign(..)) && self.fills(inner))
            }),
            _ => false,
        }
    }

    /// Whether each invocation has another element, and there are no more elements than that.
    fn is_own_element(&self, mut place: ExprId) -> bool {
        let mut unused = self.size;
        while let ExprKind::Index(array, index) = self.module[place].kind {
            let Shape::Array(_, len) = self.module.types.shape(self.module[array].ty) else { return false };
            match self.position(index, MAX_DEPTH) {
                Some(Position::Index) if unused == self.size && len == unused.iter().product() => unused = [1; 3],
                Some(Position::Lane(lane)) if len == unused[usize::from(lane)] => unused[usize::from(lane)] = 1,
                _ => return false,
            }
            place = array;
        }
        unused == [1; 3] && self.module[place].kind == ExprKind::Variable(self.variable)
    }

    fn position(&self, value: ExprId, depth: u8) -> Option<Position> {
        let depth = depth.checked_sub(1)?;
        match self.module[value].kind {
            ExprKind::Variable(variable) => match self.module[variable].handle {
                ScopedHandle::BuiltIn(BuiltIn::LocalInvocationIndex) => Some(Position::Index),
                ScopedHandle::BuiltIn(BuiltIn::LocalInvocationId) => Some(Position::Id),
                _ => self.position(self.module.definition(value)?, depth),
            },
            ExprKind::Swizzle(base, [lane, ..]) if self.module[value].ty.is_scalar() => {
                (self.position(base, depth)? == Position::Id).then_some(Position::Lane(lane))
            }
            // `y * width + x`
            ExprKind::Primitive(Primitive::Add, terms) if self.size[2] == 1 => {
                let is_index =
                    |rows, x| self.is_row_start(rows, depth) && self.position(x, depth) == Some(Position::Lane(0));
                (is_index(terms[0], terms[1]) || is_index(terms[1], terms[0])).then_some(Position::Index)
            }
            _ => None,
        }
    }

    fn is_row_start(&self, value: ExprId, depth: u8) -> bool {
        let ExprKind::Primitive(Primitive::Mul, factors) = self.module[value].kind else { return false };
        let is_start = |y, width: ExprId| {
            self.module[width].known() == Some(self.size[0]) && self.position(y, depth) == Some(Position::Lane(1))
        };
        is_start(factors[0], factors[1]) || is_start(factors[1], factors[0])
    }

    fn touches(&self, stmt: Stmt) -> bool {
        stmt.children().0.into_iter().flatten().any(|operand| self.mentions(operand))
            || self.module.blocks(stmt).any(|block| self.module.block(block).iter().any(|&inner| self.touches(inner)))
    }

    /// A function reaches the variable by itself, so any call that uses shared memory counts.
    fn mentions(&self, value: ExprId) -> bool {
        let expr = &self.module[value];
        let mut is_found = match expr.kind {
            ExprKind::Variable(variable) => variable == self.variable,
            ExprKind::Call(..) => expr.facts.reads & (Facts::MEMORY | Facts::EFFECTS) != 0,
            _ => false,
        };
        self.module.for_each_child(&expr.kind, |child| is_found = is_found || self.mentions(child));
        is_found
    }
}
