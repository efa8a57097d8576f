//! Closures that share a variable with their function, although Rust may have moved it into them.
//!
//! That gives another value only if the closure runs after the variable has been assigned to, which is refused.
//! So is keeping it for a later round of a loop, where the assignments that it would see are not followed.

use super::liveness::Path;
use crate::graph::{ClosureCode, Fact, Function, Node, NodeId};
use crate::hash::Map;
use crate::link::value::Closure;
use crate::link::{Flow, Linker};
use core::any::TypeId;
use core::ops::RangeInclusive;

const MOVED_OR_BORROWED: &str = "a shader cannot tell whether this closure moves or borrows a variable that is assigned to \
    before the closure runs; write `move` for the first, or take a `&mut` to it in a `let` for the second";

#[derive(Default)]
pub(in crate::link) struct Doubts {
    all: Vec<Doubt>,
    /// Counts the times in them.
    pub now: u32,
    /// The answers of [`Linker::hides_types`].
    hiding: Map<TypeId, bool>,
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
    /// Whether the current function may have a `T` or an `impl Trait`, where its graph shows the type behind that.
    pub(super) fn hides_types(&mut self) -> bool {
        let function = self.frame.function;
        let mut callees = function.facts.iter().copied().flatten().filter_map(own_function);
        let answer = self.doubts.hiding.entry(function.id);
        function.is_generic || *answer.or_insert_with(|| callees.any(|callee| callee.output.is_none()))
    }

    /// `false` if the closure is a `let` that is only ever called, and not after one of `assignees`.
    ///
    /// The order of linking is too coarse to tell that: it has an assignment in one branch before a call in the other.
    pub(super) fn may_run_after(&mut self, closure: NodeId, code: &ClosureCode, assignees: &[NodeId]) -> Flow<bool> {
        let nodes = &self.frame.function.nodes;
        let bound = match nodes.get(closure + 1) {
            Node::Let(pattern, value) if value == closure => self.plain_name(pattern),
            _ => None,
        };
        let Some((variable, _)) = bound else { return Ok(true) };
        let is_it = |id| matches!(nodes.get(id), Node::Variable(it) if it == variable);
        let (mut mentions, mut calls) = (0, 0);
        for id in code.first..nodes.count() as NodeId {
            match nodes.get(id) {
                Node::Closure(other) if id < closure || other.captured.contains(&variable) => return Ok(true),
                Node::CallValue(callee, _) => calls += usize::from(is_it(callee)),
                _ => mentions += usize::from(is_it(id)),
            }
        }
        Ok(mentions > calls || self.fate_after(assignees, Path { variable, fields: &[] })?.is_read)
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
        let is_inside = |time: Option<u32>| time.is_some_and(|time| time > start);
        self.refuse_doubts(|doubt| doubt.made_at <= start && is_inside(doubt.called_at) && is_inside(doubt.assigned_at))
    }

    /// Refuses those of `closures` that are doubted, since they are kept past a round of a loop.
    pub(in crate::link) fn refuse_kept_doubts(&mut self, closures: &[Closure]) -> Flow<()> {
        self.refuse_doubts(|doubt| {
            closures.iter().any(|it| it.frame == doubt.frame.0 && doubt.nodes.contains(&it.node))
        })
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
