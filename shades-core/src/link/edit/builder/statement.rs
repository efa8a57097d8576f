//! The builder's variables and control flow.

use super::{Builder, Value};
use crate::error::{Error, ErrorKind};
use crate::graph::{Fact, Intrinsic, NodeId};
use crate::ir::Ty;
use crate::link::Linker;
use crate::link::edit::{invalid, refuse, typing};
use crate::link::value::Val;
use crate::tree::Variable;
use core::cell::Cell;
use core::panic::Location;

impl Builder<'_> {
    /// A new variable, which can be assigned to. Its name in the output gets a suffix if it would hide another.
    #[track_caller]
    pub fn declare(&mut self, name: &'static str, value: Value) -> Result<Variable, Error> {
        let (val, ty) = self.data(value)?;
        if name.is_empty() || !name.chars().all(|character| character.is_alphanumeric() || character == '_') {
            return invalid("a variable's name has only letters, digits and `_`");
        }
        let id = self.linker.variable(name, ty);
        self.linker.module[id].anonymous = false;
        self.run(|linker| {
            let value = linker.value(val)?;
            let declaration = linker.declaration(id, Some(value));
            linker.emit(declaration);
            Ok(())
        })?;
        Ok(self.context.borrow_mut().describer.variable(&self.linker.module, id))
    }

    /// A variable as a place. The validator refuses it if it is not in scope where it is used.
    #[track_caller]
    pub fn variable(&mut self, variable: &Variable) -> Result<Value, Error> {
        if variable.owner != self.context.borrow().describer.owner {
            return refuse(ErrorKind::OutOfScope(variable.name().to_owned()));
        }
        if typing::is_interface_array(&self.linker.module, variable.id) {
            return invalid(typing::FIXED);
        }
        self.context.borrow_mut().queue.mentions.insert(variable.id.0, Location::caller());
        let place = self.linker.place_of(variable.id);
        Ok(self.wrap(place))
    }

    /// The value that a place has now.
    #[track_caller]
    pub fn read(&mut self, place: Value) -> Result<Value, Error> {
        let (val, ty) = self.data(place)?;
        self.compute(ty, |linker| linker.value(val))
    }

    /// `place = value`. A write out of bounds is dropped.
    #[track_caller]
    pub fn assign(&mut self, place: Value, value: Value) -> Result<(), Error> {
        let value = self.of_type(value, self.data(place)?.1, "the assigned value")?;
        let (place, _) = self.written(place)?;
        self.run(|linker| linker.value(value).and_then(|value| linker.store(place, value))).map(drop)
    }

    /// `if condition { then }`
    #[track_caller]
    pub fn when(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Builder) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (condition, context) = (self.of_type(condition, Ty::BOOL, "a condition")?, self.context);
        self.run(|linker| {
            let condition = linker.value(condition)?;
            linker.when(condition, |linker| Builder::within(linker, context, then))
        })
        .map(drop)
    }

    /// `if condition { then } else { otherwise }`. Both give one type, which may be that of `constant(())`.
    ///
    /// If the condition is known, only its branch is built.
    #[track_caller]
    pub fn if_else(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Builder) -> Result<Value, Error>,
        otherwise: impl FnOnce(&mut Builder) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let (condition, context) = (self.of_type(condition, Ty::BOOL, "a condition")?, self.context);
        let (first, caller) = (Cell::new(None), Location::caller());
        let result = |builder: &mut Builder, value: Value| {
            let ty = first.get().unwrap_or(builder.typed(value).map_or(Ty::UNIT, |(_, ty)| ty));
            first.set(Some(ty));
            builder.result(value, ty, caller).map(Val::Value)
        };
        self.compute(Ty::UNIT, |linker| {
            let condition = linker.value(condition)?;
            let joined = linker.join(NodeId::MAX, |linker, sink| {
                let then = |linker: &mut Linker| {
                    let val = Builder::within(linker, context, |it| then(it).and_then(|value| result(it, value)))?;
                    linker.deliver(val, sink)
                };
                linker.either(condition, sink, then, |linker| {
                    let val = Builder::within(linker, context, |it| otherwise(it).and_then(|value| result(it, value)))?;
                    linker.deliver(val, sink)
                })
            })?;
            linker.value(joined)
        })
    }

    /// `for index in 0..count { body }`, with a `u32`.
    #[track_caller]
    pub fn repeat(
        &mut self,
        count: Value,
        body: impl FnOnce(&mut Builder, Value) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (count, context) = (self.of_type(count, Ty::U32, "a count")?, self.context);
        self.run(|linker| {
            let count = linker.value(count).map(|count| linker.pin_as("count", count))?;
            linker.for_indices(count, None, |linker, index| {
                Builder::within(linker, context, |builder| body(builder, builder.wrap(Val::Value(index))))
            })
        })
        .map(drop)
    }

    /// Drops the fragment.
    #[track_caller]
    pub fn discard(&mut self) -> Result<(), Error> {
        self.run(|linker| linker.call_fact(&Fact::Intrinsic(Intrinsic::Discard), &[])).map(drop)
    }
}
