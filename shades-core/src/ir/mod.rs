//! A linked program: everything that its entry points reach, in the terms that GLSL and SPIR-V share.
//!
//! Rust's evaluation order, patterns, labels, closures and checks have all been spelled out by now.
//! Expressions have no effects, except a call or operation that is a statement's whole value, so a back end may
//! evaluate them in any order. Types without data (`()`, `[T; 0]`) have no variables or members.

mod expr;
mod lines;
mod memory;
mod resource;
mod stage;
mod stmt;
mod types;

pub(crate) use expr::{Expr, ExprId, ExprKind, Facts, Operands, Origin, Reads};
pub(crate) use lines::{Line, Lines};
pub(crate) use memory::{BarrierSite, Memory, Reader};
pub(crate) use resource::{Resource, SpecConstant};
pub(crate) use stage::{BuiltInVariable, MAX_STAGES, Rate, Stage, StageMask, Varying};
pub(crate) use stmt::{Block, Case, Counter, Stmt};
pub(crate) use types::{Member, Shape, Ty, Types};

use crate::graph::ScopedHandle;
use core::ops::{Index, IndexMut};

#[derive(Default)]
pub(crate) struct Module {
    pub types: Types,
    pub exprs: Vec<Expr>,
    pub lists: Vec<ExprId>,
    pub stmts: Vec<Stmt>,
    pub cases: Vec<Case>,
    pub variables: Vec<Variable>,
    /// Callees come before their callers.
    pub functions: Vec<Function>,
    /// The value of each [`ScopedHandle::Global`].
    pub constants: Vec<(VarId, ExprId)>,
    pub spec_constants: Vec<SpecConstant>,
    pub resources: Vec<Resource>,
    pub memory: Memory,
    pub stages: Vec<Stage>,
    /// If debug information is asked for.
    pub lines: Option<Box<Lines>>,
    /// By variable: whether it may have half precision. Empty unless that is asked for.
    pub relaxed: Vec<bool>,
    /// Whether a user's code may change it, so that no statement can be taken to stay as it is.
    pub is_editable: bool,
    /// How many expressions the arrays have been sized for.
    pub room: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct VarId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FunctionId(pub u32);

/// A run of entries in one of the module's arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    /// The entries from `start` to the end of `array`.
    #[inline]
    pub fn since<T>(start: usize, array: &[T]) -> Self {
        Self { start: start as u32, end: array.len() as u32 }
    }

    #[inline]
    pub fn indices(self) -> core::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

pub(crate) struct Variable {
    /// The Rust name, or a hint if `anonymous`. Back ends make it legal and unique.
    pub name: &'static str,
    pub ty: Ty,
    pub handle: ScopedHandle,
    /// Whether the linker made it up.
    pub anonymous: bool,
    /// Whether it is assigned to, or indexed by a value that is not constant. Otherwise it only names a value.
    pub in_memory: bool,
    /// Whether it is a parameter that the caller gets back.
    pub inout: bool,
    /// What it was declared with, or the module's first expression if nothing.
    pub value: ExprId,
}

pub(crate) struct Function {
    pub source: &'static crate::graph::Function,
    /// Of the module's variables.
    pub params: Run,
    pub output: Ty,
    pub body: Block,
}

// A debug build indexes a slice in place, and a `Vec` through two calls.
macro_rules! indexed_by {
    ($($id:ty => $array:ident: $item:ty;)*) => {$(
        impl Index<$id> for Module {
            type Output = $item;
            #[inline(always)]
            fn index(&self, id: $id) -> &$item {
                &self.$array.as_slice()[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Module {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$array.as_mut_slice()[id.0 as usize]
            }
        }
    )*};
}

indexed_by! {
    ExprId => exprs: Expr;
    VarId => variables: Variable;
    FunctionId => functions: Function;
}

/// glibc gives its heap back to the system once twice the largest block that it has seen is free, and the next call
/// then spends up to half its time in page faults. Spare expressions make their block outweigh all the others.
const MAX_SPARE: usize = 1 << 18;

impl Module {
    /// Prepares for a function of this many nodes. Large steps keep copying rare, and untouched memory is free.
    #[inline]
    pub fn make_room(&mut self, nodes: usize) {
        if self.exprs.len() + nodes > self.room {
            let more = self.exprs.len() * 5 + nodes;
            self.room = self.exprs.len() + more;
            self.exprs.reserve(more + more.min(MAX_SPARE));
            self.lists.reserve(more / 3);
            self.stmts.reserve(more / 5);
            self.variables.reserve(more / 6);
        }
    }

    #[inline]
    pub fn list(&self, list: Run) -> &[ExprId] {
        &self.lists[list.indices()]
    }

    #[inline]
    pub fn block(&self, block: Block) -> &[Stmt] {
        &self.stmts[block.indices()]
    }

    #[inline]
    pub fn is_relaxed(&self, variable: VarId) -> bool {
        self.relaxed.get(variable.0 as usize) == Some(&true)
    }

    /// What `name` stands for, if it is a named constant or a variable that is never assigned to.
    pub fn definition(&self, name: ExprId) -> Option<ExprId> {
        let ExprKind::Variable(variable) = self[name].kind else { return None };
        let Variable { handle, value, in_memory, .. } = self[variable];
        match handle {
            // The host sets a specialisation constant that is left open.
            ScopedHandle::Global(_) if self[name].facts.origin == Origin::RunTime => None,
            ScopedHandle::Global(position) => Some(self.constants[usize::from(position)].1),
            _ => (!in_memory && !self.is_editable && value != ExprId(0)).then_some(value),
        }
    }

    /// The variable that `expr` is part of, if it is made of members, lanes and elements alone.
    pub fn root(&self, mut expr: ExprId) -> Option<VarId> {
        loop {
            match self[expr].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => expr = base,
                _ => return None,
            }
        }
    }

    /// Whether two expressions are the same literal, or the same part of the same variable.
    pub fn is_same(&self, a: ExprId, b: ExprId) -> bool {
        use ExprKind::*;
        match (self[a].kind, self[b].kind) {
            _ if a == b => true,
            (Member(a, first), Member(b, second)) => first == second && self.is_same(a, b),
            (Swizzle(first_base, first), Swizzle(second_base, second)) => {
                first == second && self[a].ty == self[b].ty && self.is_same(first_base, second_base)
            }
            (Index(a, first), Index(b, second)) => self.is_same(first, second) && self.is_same(a, b),
            (first @ (Literal(_) | Variable(_)), second) => first == second,
            _ => false,
        }
    }

    /// The blocks of a statement, in order.
    pub fn blocks(&self, stmt: Stmt) -> impl Iterator<Item = Block> {
        let (cases, count) = match stmt {
            Stmt::Switch(_, cases, _) => (cases, 1),
            _ => (Run::default(), if matches!(stmt, Stmt::If(..)) { 2 } else { 1 }),
        };
        self.cases[cases.indices()].iter().filter_map(|case| case.body).chain(stmt.children().1.into_iter().take(count))
    }

    /// Whether an expression, which itself `is_written` or not, writes to its child at `position`.
    pub fn writes_child(&self, expr: &Expr, position: usize, is_written: bool) -> bool {
        match expr.kind {
            ExprKind::Member(..) | ExprKind::Swizzle(..) | ExprKind::Index(..) => is_written && position == 0,
            ExprKind::Call(function, _) => self.variables[self[function].params.start as usize + position].inout,
            ExprKind::Operation(operation, _) => position == 0 && operation.writes(),
            _ => false,
        }
    }

    /// The stages that may write to a variable that belongs to no function.
    pub fn writers(&self, variable: VarId) -> StageMask {
        let resource = self.resources.iter().find(|resource| resource.variable == variable);
        let stage = self.stages.iter().position(|stage| stage.writes(variable));
        match resource {
            _ if self.memory.is_in_workgroup(variable) => StageMask::MAX,
            Some(resource) => resource.writers,
            None => stage.map_or(0, |position| 1 << position),
        }
    }

    /// The children of an expression, in order.
    #[inline(always)]
    pub fn for_each_child(&self, kind: &ExprKind, mut visit: impl FnMut(ExprId)) {
        match *kind {
            ExprKind::Literal(_) | ExprKind::Zero | ExprKind::Variable(_) => {}
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => visit(base),
            ExprKind::Index(base, index) => {
                visit(base);
                visit(index);
            }
            ExprKind::Primitive(_, operands) => operands.for_each(visit),
            ExprKind::Construct(list) | ExprKind::Operation(_, list) | ExprKind::Call(_, list) => {
                for &child in self.list(list) {
                    visit(child);
                }
            }
        }
    }
}
