//! Variables, assignments and blocks.

use super::LineSource;
use crate::few::Each;
use crate::graph::ScopedHandle;
use crate::ir::{Block, Expr, ExprId, ExprKind, Facts, Run, Stmt, Ty, VarId, Variable};
use crate::link::proof::Assumptions;
use crate::link::value::Place;
use crate::link::{Flow, Linker, reached};
use crate::target::{Glsl, Target};

/// SPIR-V allows 1,023 levels, and an `else if` is one of them.
pub(in crate::link) const MAX_SCOPES: usize = 500;

/// GLSL spells a constant out wherever it is mentioned, so a larger one gets a variable.
const MAX_CHEAP_SCALARS: u32 = 64;

/// The innermost open block.
#[derive(Clone, Copy, Default)]
pub(in crate::link) struct Scope {
    pub depth: u16,
    /// How many levels of blocks it has inside it so far. In a chain of `else if`, each is a level.
    pub height: u16,
    next_handle: u32,
    pub assumptions: Assumptions,
    /// Where its statements start in [`Linker::open`].
    start: usize,
}

impl Scope {
    pub fn function(start: usize) -> Self {
        Self { start, ..Self::default() }
    }
}

impl Linker {
    #[inline]
    pub(in crate::link) fn emit(&mut self, stmt: Stmt) {
        self.open.push(stmt);
        if !matches!(self.line_source, LineSource::Off) {
            self.note_line();
        }
    }

    /// A variable that [`Self::declaration`] has yet to give its place.
    #[inline]
    pub(in crate::link) fn variable(&mut self, name: &'static str, ty: Ty) -> VarId {
        let handle = ScopedHandle::FunVar { subscope: 0, handle: 0 };
        self.module.variables.push(Variable {
            name,
            ty,
            handle,
            anonymous: true,
            in_memory: false,
            inout: false,
            value: self.unit(),
        });
        VarId(self.module.variables.len() as u32 - 1)
    }

    /// Gives `variable` its place in the current scope.
    #[inline]
    pub(in crate::link) fn declaration(&mut self, variable: VarId, value: Option<ExprId>) -> Stmt {
        let (handle, unit) = (self.next_handle(self.module[variable].ty), self.unit());
        let declared = &mut self.module[variable];
        (declared.handle, declared.value) = (handle, value.unwrap_or(unit));
        Stmt::Declare(variable, value)
    }

    /// The handle of the current scope's next variable. [`Self::close`] refuses a scope with too many.
    #[inline]
    fn next_handle(&mut self, ty: Ty) -> ScopedHandle {
        if !ty.is_numeric() {
            self.check_size(ty);
        }
        let handle = self.scope.next_handle as u16;
        self.scope.next_handle += 1;
        ScopedHandle::FunVar { subscope: self.scope.depth, handle }
    }

    #[inline]
    pub(in crate::link) fn read(&mut self, variable: VarId, facts: Facts) -> ExprId {
        self.add(Expr { kind: ExprKind::Variable(variable), ty: self.module[variable].ty, facts })
    }

    /// Declares the cells' variables from `first` on, at the start of the current scope.
    pub(in crate::link) fn declare_hoisted(&mut self, first: usize) {
        let end = self.open.len();
        while self.cells.hoisted.len() > first
            && let Some(variable) = self.cells.hoisted.pop()
        {
            let zero = self.zero(self.module[variable].ty);
            let declaration = self.declaration(variable, Some(zero));
            self.open.push(declaration);
        }
        let added = self.open.len() - end;
        if added > 0 {
            self.open[end..].reverse();
            self.open[self.scope.start..].rotate_right(added);
        }
    }

    /// Moves the declaration of a mutable variable to where the cells' are. It fails unless that is in an open block.
    pub(in crate::link) fn hoist(&mut self, variable: VarId) -> bool {
        let declares = |stmt: &Stmt| matches!(*stmt, Stmt::Declare(declared, _) if declared == variable);
        let Some(position) = self.open.iter().rposition(declares) else {
            return self.cells.hoisted.contains(&variable);
        };
        self.open[position] = match self.open[position] {
            Stmt::Declare(_, Some(value)) => Stmt::Assign(self.as_place(variable).read, value),
            _ => Stmt::Nothing,
        };
        self.cells.hoisted.push(variable);
        true
    }

    /// Lets `variable` be assigned to.
    pub(in crate::link) fn as_place(&mut self, variable: VarId) -> Place {
        self.module[variable].in_memory = true;
        Place { read: self.read(variable, Facts { reads: Facts::of_variable(variable), cost: 1, ..Facts::UNKNOWN }) }
    }

    /// Evaluates `value` here, and returns the variable that names the result.
    #[inline(never)]
    pub(in crate::link) fn temporary(&mut self, hint: &'static str, value: ExprId) -> ExprId {
        self.declared(hint, true, value)
    }

    /// As [`Self::temporary`], with the user's name unless it is `anonymous`.
    #[inline(always)]
    pub(in crate::link) fn declared(&mut self, name: &'static str, anonymous: bool, value: ExprId) -> ExprId {
        let Expr { ty, facts, .. } = self.module[value];
        if !self.module.types.has_data(ty) {
            return self.zero(ty);
        }
        let (variable, handle) = (VarId(self.module.variables.len() as u32), self.next_handle(ty));
        self.module.variables.push(Variable { name, ty, handle, anonymous, in_memory: false, inout: false, value });
        self.emit(Stmt::Declare(variable, Some(value)));
        self.add(Expr { kind: ExprKind::Variable(variable), ty, facts: Facts::UNKNOWN.within((facts.low, facts.high)) })
    }

    /// A new mutable variable.
    pub(in crate::link) fn mutable(&mut self, hint: &'static str, ty: Ty, value: Option<ExprId>) -> Place {
        if !self.module.types.has_data(ty) {
            return Place { read: self.zero(ty) };
        }
        let variable = self.variable(hint, ty);
        let declaration = self.declaration(variable, value);
        self.emit(declaration);
        self.as_place(variable)
    }

    /// A mutable variable that starts as `value`, and takes over its temporary if nothing else mentions that.
    pub(in crate::link) fn mutable_from(&mut self, value: ExprId) -> Place {
        match self.module[value].kind {
            ExprKind::Variable(fresh) if self.fresh == Some(value) => self.as_place(fresh),
            _ => self.mutable("value", self.ty(value), Some(value)),
        }
    }

    /// Whether mentioning `expr` again costs nothing.
    pub(in crate::link) fn is_cheap(&self, expr: ExprId) -> bool {
        let Expr { kind, facts, ty } = self.module[expr];
        match kind {
            ExprKind::Literal(_) | ExprKind::Variable(_) => true,
            ExprKind::Zero | ExprKind::Construct(_) if self.module.types.scalars(ty) > MAX_CHEAP_SCALARS => false,
            ExprKind::Zero => true,
            ExprKind::Member(base, _) => self.is_cheap(base),
            ExprKind::Swizzle(base, _) => ty.is_scalar() && self.is_cheap(base),
            ExprKind::Index(base, index) => self.is_cheap(base) && self.is_cheap(index),
            _ => facts.is_literal() && (ty.is_vector() || !self.module.types.has_array(ty)),
        }
    }

    /// Whether `expr` is cheap, and means the same wherever it is mentioned.
    #[inline]
    pub(in crate::link) fn is_pinned(&self, expr: ExprId) -> bool {
        self.facts(expr).reads == 0 && self.is_cheap(expr)
    }

    pub(in crate::link) fn pin(&mut self, expr: ExprId) -> ExprId {
        self.pin_as("value", expr)
    }

    pub(in crate::link) fn pin_as(&mut self, hint: &'static str, expr: ExprId) -> ExprId {
        if self.facts(expr).reads == 0 { self.share_as(hint, expr) } else { self.temporary(hint, expr) }
    }

    /// Prepares `expr` to be mentioned many times, with no write between.
    pub(in crate::link) fn share(&mut self, expr: ExprId) -> ExprId {
        self.share_as("value", expr)
    }

    pub(in crate::link) fn share_as(&mut self, hint: &'static str, expr: ExprId) -> ExprId {
        self.fresh = None;
        match self.known(expr) {
            _ if self.is_cheap(expr) => expr,
            Some(bits) => self.literal(self.ty(expr), bits),
            None => self.temporary(hint, expr),
        }
    }

    /// If `expr` is a temporary that the last statement declared, takes that statement back and returns its value.
    ///
    /// The caller must hold the only mention of `expr`, as it does of a call's result.
    pub(in crate::link) fn reclaim_call(&mut self, expr: ExprId) -> ExprId {
        match (self.open[self.scope.start..].last(), self.module[expr].kind) {
            (Some(&Stmt::Declare(declared, Some(call))), ExprKind::Variable(variable))
                if declared == variable && self.fresh == Some(expr) =>
            {
                self.open.pop();
                call
            }
            _ => expr,
        }
    }

    pub(in crate::link) fn store(&mut self, place: Place, value: ExprId) -> Flow<()> {
        if let Some(fork) = self.fork(place) {
            return self.store_to_fork(fork, value);
        }
        let target = self.target(place);
        if self.ty(value) != self.ty(target.write) {
            return self.unsupported(crate::link::lessons::UNSEEN_SLICE);
        }
        let Some(root) = self.module.root(target.write).filter(|_| self.module.types.has_data(self.ty(value))) else {
            return Ok(());
        };
        let is_buffer = matches!(self.module[root].handle, ScopedHandle::Env(_));
        let value = if is_buffer { self.for_buffer(value) } else { value };
        self.note_write(if is_buffer { Facts::MEMORY } else { Facts::of_variable(root) });
        let Some(guard) = target.guard else {
            self.emit(Stmt::Assign(target.write, value));
            return Ok(());
        };
        let value = if self.facts(value).reads & Facts::NEIGHBOURS == 0 { value } else { self.pin(value) };
        self.when(guard, |linker| {
            linker.emit(Stmt::Assign(target.write, value));
            Ok(())
        })
    }

    /// glslang makes invalid SPIR-V of a mask that is copied, inside a larger value, straight from buffer to buffer.
    fn for_buffer(&mut self, value: ExprId) -> ExprId {
        if self.target != Target::Glsl(Glsl::Vulkan450) || self.ty(value).is_numeric() || !self.is_global(value) {
            return value;
        }
        self.mutable("copy", self.ty(value), Some(value)).read
    }

    /// Starts a block, and returns the scope to go back to.
    #[inline]
    pub(in crate::link) fn open_block(&mut self) -> Scope {
        let inner =
            Scope { depth: self.scope.depth + 1, height: 0, next_handle: 0, start: self.open.len(), ..self.scope };
        core::mem::replace(&mut self.scope, inner)
    }

    #[inline]
    pub(in crate::link) fn block_is_empty(&self) -> bool {
        self.open.len() == self.scope.start
    }

    pub(in crate::link) fn close(&mut self, outer: Scope) -> Flow<Block> {
        let Scope { depth, height, next_handle, start, .. } = core::mem::replace(&mut self.scope, outer);
        if depth > 0 {
            self.scope.height = self.scope.height.max(height + 1);
        }
        if next_handle > 1 << 16 {
            return self.limit("variables in one scope", 1 << 16);
        }
        if usize::from(depth) > MAX_SCOPES {
            return self.limit("branches and loops inside one another", MAX_SCOPES);
        }
        let first = self.module.stmts.len();
        self.module.stmts.extend_from_slice(&self.open[start..]);
        self.open.truncate(start);
        Ok(Run::since(first, &self.module.stmts))
    }

    /// Links `inner` into a block of its own. Also tells whether control reaches the block's end.
    #[inline]
    pub(in crate::link) fn block_of(&mut self, inner: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<(Block, bool)> {
        let (outer, operands) = (self.open_block(), self.operands.len());
        let ends = reached(inner(self))?.is_some();
        self.operands.truncate(operands);
        Ok((self.close(outer)?, ends))
    }

    pub(in crate::link) fn block_from(&mut self, stmts: &[Stmt]) -> Block {
        let first = self.module.stmts.len();
        self.module.stmts.extend_from_slice(stmts);
        Run::since(first, &self.module.stmts)
    }

    /// WebGL has no `?:` on structs and arrays.
    pub(super) fn choose_composite(&mut self, condition: ExprId, a: ExprId, b: ExprId) -> ExprId {
        let chosen = self.mutable("chosen", self.ty(a), None);
        let Some(variable) = self.module.root(chosen.read) else { return a };
        let [then, otherwise] = [a, b].each(|value| self.block_from(&[Stmt::Assign(chosen.read, value)]));
        self.emit(Stmt::If(condition, then, otherwise));
        self.read(variable, Facts::UNKNOWN)
    }
}
