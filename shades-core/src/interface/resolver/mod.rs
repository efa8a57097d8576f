//! Gives out locations and bindings. What the shader fixes and what a [`Resolver`] answers is reserved first, and the
//! rest fills the lowest gaps. Every fault is reported, and if there is one then nothing is emitted.

mod numbering;
mod plain;
mod request;
mod resource;
mod rules;
mod varying;

pub use request::{BindingKind, Resolver, ResourceRequest, VaryingRequest};
pub(crate) use rules::Rules;
pub use rules::{Limits, Shift};

use crate::error::{Error, ErrorKind};
use crate::few::Few;
use crate::graph::Direction;
use crate::ir::Module;
use crate::passes::Usage;
use crate::target::Target;
use resource::Slot;

/// Completes the module's locations and bindings. For OpenGL, returns the unit of each texture pair.
#[inline]
pub(crate) fn resolve(
    module: &mut Module,
    usage: &Usage,
    target: Target,
    rules: &Rules,
    resolver: Option<&mut dyn Resolver>,
) -> Result<Units, Error> {
    if resolver.is_none() && *rules == Rules::default() && plain::is_plain(module) {
        return Ok(plain::count_up(module, usage, target));
    }
    resolve_in_full(module, usage, target, rules, resolver)
}

#[inline(never)]
fn resolve_in_full(
    module: &mut Module,
    usage: &Usage,
    target: Target,
    rules: &Rules,
    mut resolver: Option<&mut dyn Resolver>,
) -> Result<Units, Error> {
    let mut faults = Faults::default();
    let mut slots = resource::gather(module, usage, target, &mut faults);
    if let Some(resolver) = &mut resolver {
        notify(module, usage, &slots, *resolver);
    }
    for position in 0..module.stages.len() {
        for direction in [Direction::In, Direction::Out] {
            let mut side = varying::Side::new(&mut module.stages, position, direction);
            if let Some(resolver) = &mut resolver {
                side.consult(usage, *resolver, &mut faults);
            }
            side.complete(&rules.limits, &mut faults);
        }
    }
    if let Some(resolver) = resolver {
        resource::consult(&mut slots, resolver, &mut faults);
        resolver.end_resolve();
    }
    numbering::complete(&mut slots, target, rules, &mut faults);
    faults.finish()?;
    Ok(resource::write_back(module, usage, &slots).into())
}

#[cold]
fn notify(module: &Module, usage: &Usage, slots: &[Slot], resolver: &mut dyn Resolver) {
    for stage in &module.stages {
        let kind = stage.entry.kind;
        resolver.begin_notifications(kind);
        for (direction, side) in [(Direction::In, &stage.inputs), (Direction::Out, &stage.outputs)] {
            side.iter().for_each(|own| resolver.notify_varying(&varying::request(own, kind, direction, usage)));
        }
        let declared = slots.iter().map(|slot| &slot.request).filter(|request| request.declared_in.contains(kind));
        declared.for_each(|request| resolver.notify_resource(request));
        resolver.end_notifications(kind);
    }
    resolver.begin_resolve();
}

/// For OpenGL, the unit of each texture pair.
pub(crate) type Units = Few<u32, 8>;

/// A Rust file and line.
type Source = (&'static str, u32);

#[derive(Default)]
struct Faults(Vec<Error>);

impl Faults {
    #[cold]
    fn add(&mut self, (file, line): Source, kind: ErrorKind) {
        self.0.push(Error { kind, file, line });
    }

    #[cold]
    fn refuse(&mut self, source: Source, name: &str, reason: impl Into<String>) {
        self.add(source, ErrorKind::Refused { name: name.to_owned(), reason: reason.into() });
    }

    /// Checks that `name`, which ends before the number `end`, lies within a limit. Both languages have 31 bits for it.
    #[inline]
    fn fit(&mut self, source: Source, name: &str, end: u32, (what, limit): (&'static str, u32)) {
        let limit = limit.min(i32::MAX as u32);
        if end > limit {
            self.add(source, ErrorKind::DeviceLimit { name: name.to_owned(), what, limit });
        }
    }

    #[inline]
    fn finish(mut self) -> Result<(), Error> {
        match self.0[..] {
            [] => Ok(()),
            [_] => Err(self.0.remove(0)),
            [Error { file, line, .. }, ..] => Err(Error { kind: ErrorKind::Several(self.0), file, line }),
        }
    }
}
