//! Bodies that are built at run time, in place of those that `#[shader]` functions are written with.

use super::builder::Context;
use super::{Builder, Caller, Hook, Value, error_at};
use crate::error::{Error, ErrorKind};
use crate::graph::Function;
use crate::ir::Ty;
use crate::link::value::Val;
use crate::link::{Flow, Linker};
use crate::witness::Twin;
use core::any::TypeId;
use core::cell::RefCell;
use core::panic::Location;
use std::sync::Arc;

/// A `#[shader]` function that is neither generic nor a method, named as a type: `builder.call::<lambert>(..)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `#[shader]` function that can be named at run time",
    note = "call a generic function or a method from a plain `#[shader] fn`, and name that"
)]
pub trait ShaderFn {
    /// Its graph.
    fn graph() -> &'static Function;
}

#[diagnostic::do_not_recommend]
impl<T: Twin> ShaderFn for T {
    fn graph() -> &'static Function {
        <T as Twin>::graph()
    }
}

type Body = dyn Fn(&mut Builder, &[Value]) -> Result<Value, Error>;

#[derive(Clone)]
pub(crate) struct Definition {
    function: TypeId,
    link: Hook<Val>,
    /// Runs when the module is complete. As a pointer it keeps the validator out of programs that define nothing.
    validate: fn(&mut Linker, Caller) -> Flow<()>,
    caller: Caller,
}

impl Definition {
    #[track_caller]
    pub fn new<F: ShaderFn>(
        body: impl Fn(&mut Builder, &[Value]) -> Result<Value, Error> + Send + Sync + 'static,
    ) -> Self {
        let caller = Location::caller();
        let link = Arc::new(move |linker: &mut Linker| linker.build_body(&body, caller));
        Self { function: F::graph().id, link, validate: Linker::validate, caller }
    }

    pub(in crate::link) fn validate(&self, linker: &mut Linker) -> Flow<()> {
        (self.validate)(linker, self.caller)
    }
}

impl core::fmt::Debug for Definition {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Definition at {}", self.caller)
    }
}

impl Linker {
    /// The value of the current frame's body, if the user has defined one. Its parameters are bound.
    #[inline]
    pub(in crate::link) fn defined_body(&mut self) -> Option<Flow<Val>> {
        let definition = self.definitions.iter().rfind(|definition| definition.function == self.frame.function.id)?;
        Some(definition.link.clone()(self))
    }

    fn build_body(&mut self, body: &Body, caller: Caller) -> Flow<Val> {
        let (function, context) = (self.frame.function, RefCell::new(Context::new()));
        let names = function.params.iter().map(|param| self.plain_name(param.pattern));
        let params: Option<Vec<_>> = names.map(|name| name.map(|(name, _)| self.peel(self.binding(name)))).collect();
        let output = function.output.map_or(Ty::TRANSIENT, |described| self.module.types.intern(described));
        let result = Builder::within(self, &context, |builder| {
            let unnamed =
                ErrorKind::InvalidEdit("a function that is defined at run time needs a name for each parameter");
            let params: Vec<_> =
                params.ok_or(error_at(caller, unnamed))?.into_iter().map(|it| builder.wrap(it)).collect();
            body(builder, &params).and_then(|result| builder.result(result, output, caller))
        })?;
        context.into_inner().queue.assigned.into_iter().for_each(|variable| self.let_be_assigned(variable));
        Ok(Val::Value(result))
    }

    fn validate(&mut self, caller: Caller) -> Flow<()> {
        let outcome = crate::passes::validate(&self.module);
        self.conclude(outcome.map_err(|fault| error_at(caller, fault.kind)))
    }
}
