//! Closures that share a variable with their function, although Rust may have moved it into them.
//!
//! That gives another value only if the closure runs after the variable has been assigned to, which is refused.

use crate::graph::{Fact, Function, NodeId, Type};
use crate::hash::Map;
use crate::link::value::Closure;
use crate::link::{Flow, Linker};
use core::any::TypeId;
use core::ops::RangeInclusive;

const MOVED_OR_BORROWED: &str = "a shader cannot tell whether this closure moves or borrows a variable that is assigned to \
    before the closure runs; write `move`, or borrow it in a `let`";

#[derive(Default)]
pub(in crate::link) struct Doubts {
    all: Vec<Doubt>,
    /// Counts the times in them.
    pub now: u32,
    blind_spots: Map<TypeId, BlindSpots>,
}

/// Where a function's graph differs from what Rust knew when it chose how a closure captures.
#[derive(Clone, Copy)]
pub(super) struct BlindSpots {
    /// It is generic, or calls what returns an `impl Trait`.
    pub hides_types: bool,
    /// It calls a function that never returns.
    pub has_dead_end: bool,
}

struct Doubt {
    /// An index alone may be that of a later frame.
    frame: (u32, TypeId),
    /// The closure, after those inside it, which may outlast its call.
    nodes: RangeInclusive<NodeId>,
    /// The left sides of the assignments that would show the difference.
    assignees: Vec<NodeId>,
    made_at: u32,
    called_at: Option<u32>,
    assigned_at: Option<u32>,
}

impl Linker {
    pub(super) fn blind_spots(&mut self) -> BlindSpots {
        let function = self.frame.function;
        let outputs = || function.facts.iter().copied().flatten().filter_map(own_function).map(|it| it.output);
        *self.doubts.blind_spots.entry(function.id).or_insert_with(|| BlindSpots {
            hides_types: function.is_generic || outputs().any(|output| output.is_none()),
            has_dead_end: outputs().any(|output| matches!(output, Some(Type::Never))),
        })
    }

    /// Starts to watch the closure that is being made of `nodes`.
    pub(super) fn doubt(&mut self, nodes: RangeInclusive<NodeId>, assignees: Vec<NodeId>) -> Flow<()> {
        let (frame, frames) = ((self.frame_index, self.frame.function.id), self.frames.len() as u32);
        let made_at = self.tick()?;
        self.doubts.all.retain(|doubt| doubt.frame.0 < frames && (doubt.frame != frame || doubt.nodes != nodes));
        self.doubts.all.push(Doubt { frame, nodes, assignees, made_at, called_at: None, assigned_at: None });
        Ok(())
    }

    pub(super) fn note_assignment(&mut self, assignee: NodeId) -> Flow<()> {
        let (frame, now) = ((self.frame_index, self.frame.function.id), self.tick()?);
        for doubt in self.doubts.all.iter_mut().filter(|it| it.frame == frame && it.assignees.contains(&assignee)) {
            doubt.assigned_at = Some(now);
        }
        Ok(())
    }

    pub(super) fn note_call(&mut self, closure: Closure) -> Flow<()> {
        let (frame, now) = ((closure.frame, self.frames[closure.frame as usize].function.id), self.tick()?);
        for doubt in self.doubts.all.iter_mut().filter(|it| it.frame == frame && it.nodes.contains(&closure.node)) {
            doubt.called_at = Some(now);
        }
        self.refuse_doubts(|doubt| doubt.called_at == Some(now) && doubt.assigned_at.is_some())
    }

    /// In a loop that began at `start`, a call also follows the assignments below it.
    pub(in crate::link) fn check_next_round(&mut self, start: u32) -> Flow<()> {
        self.refuse_doubts(|doubt| doubt.made_at <= start && doubt.called_at.min(doubt.assigned_at) > Some(start))
    }

    fn refuse_doubts(&mut self, shows: impl Fn(&Doubt) -> bool) -> Flow<()> {
        let Some(doubt) = self.doubts.all.iter().find(|doubt| shows(doubt)) else { return Ok(()) };
        let node = *doubt.nodes.end();
        self.in_frame(doubt.frame.0, |linker| linker.at(node, |linker| linker.unsupported(MOVED_OR_BORROWED)))
    }

    fn tick(&mut self) -> Flow<u32> {
        self.doubts.now += 1;
        self.spend(self.doubts.all.len() / 8).map(|()| self.doubts.now)
    }
}

/// The user's function that `fact` leads to.
fn own_function(fact: &Fact) -> Option<&'static Function> {
    match fact {
        Fact::Named(named) => own_function(&named.callee),
        Fact::Exact(exact) => own_function(&exact.callee),
        Fact::Function(graph) => Some(graph()).filter(|function| !function.is_library()),
        _ => None,
    }
}
