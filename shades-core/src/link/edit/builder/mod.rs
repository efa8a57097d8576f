//! The checked constructors of code that is made at run time.

mod expression;
mod original;
mod statement;

use super::queue::{Fragment, Queue};
use super::{Caller, error_at, invalid, refuse};
use crate::error::{Error, ErrorKind};
use crate::ir::{ExprId, Ty};
use crate::link::value::{Place, Val};
use crate::link::{Flow, Linker};
use crate::tree::{DataType, Describer};
use core::cell::RefCell;
use core::panic::Location;

/// What a [`Builder`] has computed, or a place such as a variable or its field.
///
/// As in Rust, a computed value never changes, and a place is read each time that it is used.
#[derive(Clone, Copy)]
pub struct Value {
    val: Val,
    epoch: u64,
}

impl core::fmt::Debug for Value {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("Value")
    }
}

/// Makes shader code at run time, with Rust's semantics. What it is asked for runs in the order of the asking.
///
/// Each method checks its types, and its `Error` names the line that called it.
pub struct Builder<'a> {
    linker: &'a mut Linker,
    context: &'a RefCell<Context>,
}

/// What a builder shares with those of its inner blocks.
pub(super) struct Context {
    pub describer: Describer,
    pub queue: Queue,
    /// The edit that is being built, unless it is a whole function.
    pub fragment: Option<Fragment>,
}

impl Context {
    pub fn new() -> Self {
        Self { describer: Describer::new(), queue: Queue::new(), fragment: None }
    }
}

impl Builder<'_> {
    /// The type of a value.
    #[track_caller]
    pub fn ty(&self, value: Value) -> Result<DataType, Error> {
        Ok(self.describe(self.typed(value)?.1))
    }

    /// Runs a user's closure in the linker's current block.
    pub(super) fn within<T>(
        linker: &mut Linker,
        context: &RefCell<Context>,
        build: impl FnOnce(&mut Builder) -> Result<T, Error>,
    ) -> Flow<T> {
        linker.nested(|linker| {
            let outcome = build(&mut Builder { linker, context });
            linker.conclude(outcome)
        })
    }

    /// The value that a user's closure has returned.
    pub(super) fn result(&mut self, value: Value, ty: Ty, caller: Caller) -> Result<ExprId, Error> {
        let checked =
            self.of_type(value, ty, "the result").and_then(|val| self.compute(ty, |linker| linker.value(val)));
        let result =
            checked.map_err(|error| if self.linker.has_stopped { error } else { error_at(caller, error.kind) })?;
        Ok(self.linker.readable(result.val).expect("a computed value is on the GPU"))
    }

    pub(super) fn wrap(&self, val: Val) -> Value {
        Value { val, epoch: self.context.borrow().queue.epoch }
    }

    fn describe(&self, ty: Ty) -> DataType {
        self.context.borrow_mut().describer.ty(&self.linker.module.types, ty)
    }

    #[track_caller]
    fn typed(&self, value: Value) -> Result<(Val, Ty), Error> {
        if value.epoch != self.context.borrow().queue.epoch {
            return refuse(ErrorKind::StaleEdit);
        }
        Ok((value.val, self.linker.type_of(value.val)))
    }

    /// A value that a variable could hold.
    #[track_caller]
    fn data(&self, value: Value) -> Result<(Val, Ty), Error> {
        let ((val, ty), types) = (self.typed(value)?, &self.linker.module.types);
        if types.has_data(ty) && !types.is_transient(ty) { Ok((val, ty)) } else { self.mismatch("plain data", &[ty]) }
    }

    #[track_caller]
    fn of_type(&self, value: Value, expected: Ty, what: &str) -> Result<Val, Error> {
        let (val, ty) = self.typed(value)?;
        if ty == expected { Ok(val) } else { self.mismatch(&format!("`{}` as {what}", self.describe(expected)), &[ty]) }
    }

    #[track_caller]
    fn mismatch<T>(&self, expected: &str, found: &[Ty]) -> Result<T, Error> {
        let found: Vec<_> = found.iter().map(|&ty| format!("`{}`", self.describe(ty))).collect();
        let found = if found.is_empty() { "nothing".to_owned() } else { found.join(", ") };
        refuse(ErrorKind::TypeMismatch { expected: expected.to_owned(), found })
    }

    /// A place that is about to be written to. The validator knows which variables allow that.
    #[track_caller]
    fn written(&self, value: Value) -> Result<(Place, Ty), Error> {
        let (Val::Place(place), ty) = self.typed(value)? else {
            return invalid("only a variable, or a part of one, can be written to");
        };
        self.context.borrow_mut().queue.assigned.extend(self.linker.module.root(place.read));
        Ok((place, ty))
    }

    #[track_caller]
    fn run<T>(&mut self, link: impl FnOnce(&mut Linker) -> Flow<T>) -> Result<Option<T>, Error> {
        self.linker.attempt(Location::caller(), |linker| linker.spend(1).and_then(|()| link(linker)))
    }

    /// Evaluates an expression here. The reach pass moves it into its use, if there is only one.
    /// Where control never gets past it, any value of type `ty` will do.
    #[track_caller]
    fn compute(&mut self, ty: Ty, link: impl FnOnce(&mut Linker) -> Flow<ExprId>) -> Result<Value, Error> {
        let computed = self.run(|linker| link(linker).map(|value| linker.pin(value)))?;
        let value = computed.unwrap_or_else(|| self.linker.zero(ty));
        Ok(self.wrap(Val::Value(value)))
    }
}
