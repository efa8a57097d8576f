//! Users' changes to a program: rewrites of the linked module, and functions that are built at run time.
//!
//! Both make their code with the linker's own constructors, and so get Rust's semantics. Only
//! [`Pass::new`] and [`Definition::new`] lead here, so a program that uses neither holds none of it.

mod builder;
mod define;
mod editor;
mod queue;
mod rebuild;
mod typing;

pub use builder::{Builder, Value};
pub(crate) use define::Definition;
pub use define::ShaderFn;
pub use editor::Editor;
pub(crate) use editor::Pass;

use super::build::Scope;
use super::value::{Place, Val};
use super::{Effects, Flow, Linker, Stop, reached};
use crate::error::{Error, ErrorKind};
use crate::graph::ScopedHandle;
use crate::ir::{Block, Expr, ExprId, ExprKind, Facts, Ty, VarId};
use core::panic::Location;

type Caller = &'static Location<'static>;

/// Runs a user's closure.
type Hook<T> = std::sync::Arc<dyn Fn(&mut Linker) -> Flow<T> + Send + Sync>;

fn error_at(caller: Caller, kind: ErrorKind) -> Error {
    Error { kind, file: caller.file(), line: caller.line() }
}

#[track_caller]
fn refuse<T>(kind: ErrorKind) -> Result<T, Error> {
    Err(error_at(Location::caller(), kind))
}

#[track_caller]
fn invalid<T>(why: &'static str) -> Result<T, Error> {
    refuse(ErrorKind::InvalidEdit(why))
}

impl Linker {
    /// Runs the linker for a user's call. After a failure it is in no state to go on, so every later attempt fails too.
    /// `None` means that control does not get past it.
    fn attempt<T>(&mut self, caller: Caller, link: impl FnOnce(&mut Self) -> Flow<T>) -> Result<Option<T>, Error> {
        let (site, operands) = (self.current_site(), self.operands.len());
        self.fresh = None;
        let outcome = if self.has_stopped { Err(Stop::Failed) } else { reached(link(self)) };
        self.operands.truncate(operands);
        self.fresh = None;
        outcome.map_err(|_| {
            // An error that arose in no function of the user's is about their call.
            let here = (site.function.file, site.function.nodes.line(site.node).unwrap_or(0));
            if let Some(error) =
                self.error.as_mut().filter(|error| !self.has_stopped && (error.file, error.line) == here)
            {
                (error.file, error.line) = (caller.file(), caller.line());
            }
            self.has_stopped = true;
            self.error.clone().unwrap_or_else(|| error_at(caller, ErrorKind::InvalidEdit("linking starts again")))
        })
    }

    /// Takes up the result of a user's closure, which may have ignored a failure.
    fn conclude<T>(&mut self, outcome: Result<T, Error>) -> Flow<T> {
        if self.has_stopped {
            return Err(Stop::Failed);
        }
        outcome.map_err(|error| {
            (self.error, self.has_stopped) = (Some(error), true);
            Stop::Failed
        })
    }

    /// Links statements into a block that is not yet part of a function, which returns `output`.
    fn apart(&mut self, output: Ty, link: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<(Block, Effects)> {
        let outer = core::mem::replace(&mut self.scope, Scope::function(self.open.len()));
        let first_hoisted = self.cells.hoisted.len();
        (self.effects, self.exits.panic_value, self.counter) = (Effects::default(), None, None);
        link(self)?;
        self.declare_hoisted(first_hoisted);
        if let Some(placeholder) = self.exits.panic_value.take() {
            let zero = self.zero(output);
            self.module[placeholder] = self.module[zero];
        }
        Ok((self.close(outer)?, self.effects))
    }

    /// The expression of a value or place, also of one that cannot be copied.
    fn expr_of(&mut self, val: Val) -> Flow<ExprId> {
        match val {
            Val::Place(place) => Ok(self.add(self.module[place.read])),
            _ => self.value(val),
        }
    }

    /// Any variable, with nothing assumed of it: another edit may assign to it.
    fn place_of(&mut self, variable: VarId) -> Val {
        let is_written = self.module.writers(variable) != 0;
        let reads = match self.module[variable].handle {
            ScopedHandle::FunArg(_) | ScopedHandle::FunVar { .. } => Facts::of_variable(variable),
            _ if !is_written => 0,
            ScopedHandle::Env(_) => Facts::MEMORY,
            _ => {
                // An output is read back from memory.
                self.module[variable].in_memory = true;
                Facts::of_variable(variable)
            }
        };
        self.effects.reads |= reads & Facts::MEMORY;
        Val::Place(Place { read: self.read(variable, Facts { reads, cost: 1, ..Facts::UNKNOWN }) })
    }

    fn let_be_assigned(&mut self, variable: VarId) {
        let declared = &mut self.module[variable];
        declared.in_memory |= matches!(declared.handle, ScopedHandle::FunArg(_) | ScopedHandle::FunVar { .. });
    }

    /// The part of `base` that `model` is of its own base.
    fn same_part(&mut self, base: Val, model: ExprId) -> Val {
        let Expr { kind, ty, .. } = self.module[model];
        self.project(base, |linker, whole| match kind {
            ExprKind::Member(_, index) => linker.member(whole, index as usize),
            ExprKind::Swizzle(_, lanes) => linker.swizzle(whole, &lanes[..ty.lanes() as usize]),
            // The index is copied, since pinning a place rewrites it.
            ExprKind::Index(_, index) => {
                let index = linker.add(linker.module[index]);
                linker.element(whole, index)
            }
            _ => unreachable!("the caller has seen a part"),
        })
    }
}
