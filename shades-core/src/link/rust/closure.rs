//! What a closure captures.
//!
//! A variable holds a shared reference as a copy, and Rust lets it be replaced while a closure still sees what it led
//! to. So a closure that is not `move` shares with its function only what it writes, and takes the rest as it is when
//! the closure is made.

use crate::few::Few;
use crate::graph::{ClosureCode, Node, NodeId, Param, Passing, VariableId};
use crate::link::value::{Closure, Through, Val};
use crate::link::{Flow, Linker};

/// One mention of a variable in a closure.
#[derive(Clone, Default)]
struct Use {
    /// The fields that are taken of it, last first. `None` is a dereference, or an index, which ends the path.
    path: Vec<Option<&'static str>>,
    writes: bool,
    /// Whether it is certain to be only borrowed.
    borrows: bool,
}

impl Linker {
    pub(in crate::link) fn closure_code(&self, Closure { frame, node, .. }: Closure) -> &'static ClosureCode {
        let Node::Closure(code) = self.frames[frame as usize].function.nodes.get(node) else {
            unreachable!("a closure's node")
        };
        code
    }

    /// The same code with other captures.
    pub(in crate::link) fn with_captured(&mut self, closure: Closure, captured: &[Val]) -> Val {
        let closure = self.hold_closure(closure.frame, closure.node, captured);
        Val::Closure(self.hold(closure))
    }

    /// Runs `work` in the closure's frame, with its variables standing for what the closure has captured.
    pub(super) fn inside_closure<T>(&mut self, closure: Closure, work: impl FnOnce(&mut Self) -> T) -> T {
        let variables = self.closure_code(closure).captured;
        self.in_frame(closure.frame, |linker| {
            let outer: Few<Val, 8> = variables.iter().map(|&variable| linker.binding(variable)).collect();
            let first = linker.frame.bindings;
            for (position, variable) in variables.iter().enumerate() {
                linker.bindings[(first + variable) as usize] = linker.captured(closure)[position];
            }
            let result = work(linker);
            variables.iter().zip(outer).for_each(|(variable, val)| linker.bindings[(first + variable) as usize] = val);
            result
        })
    }

    pub(super) fn closure(&mut self, node: NodeId, code: &ClosureCode) -> Flow<Val> {
        let present: Few<Val, 8> = code.captured.iter().map(|&variable| self.binding(variable)).collect();
        if code.moves || self.frame.function.is_library() || !present.iter().any(|&val| self.can_change(val)) {
            let closure = self.hold_closure(self.frame_index, node, &present);
            return self.copy_closure(closure);
        }
        let uses = self.uses_in(code)?;
        let captured = code.captured.iter().map(|&variable| {
            let own: Vec<_> = uses.iter().filter(|(used, _)| *used == variable).map(|(_, each)| each.clone()).collect();
            self.capture(self.binding(variable), self.frame.function.variables.names[variable as usize], &own)
        });
        let captured: Vec<_> = captured.collect();
        let closure = self.hold_closure(self.frame_index, node, &captured);
        Ok(Val::Closure(self.hold(closure)))
    }

    /// A closure as a value of its own. If it is `move`, it gets copies of the variables that it captures.
    pub(in crate::link) fn copy_closure(&mut self, closure: Closure) -> Flow<Val> {
        let code = self.closure_code(closure);
        if !code.moves {
            return Ok(Val::Closure(self.hold(closure)));
        }
        let mut captured = self.captured(closure).to_vec();
        for (val, &variable) in captured.iter_mut().zip(code.captured) {
            let owned = self.owned(*val)?;
            self.fresh = None;
            *val = match val {
                Val::Place(_) | Val::Aggregate(_) | Val::Cell(_) => {
                    self.in_frame(closure.frame, |linker| linker.changeable(owned, variable))?
                }
                _ => self.detached(owned),
            };
        }
        Ok(self.with_captured(closure, &captured))
    }

    /// Whether `val` leads to a mutable variable.
    fn can_change(&self, val: Val) -> bool {
        match self.peel(val) {
            Val::Place(place) => !self.is_global(place.read),
            Val::Aggregate(aggregate) => self.members(aggregate).iter().any(|&member| self.can_change(member)),
            inner => matches!(inner, Val::Cell(_)),
        }
    }

    /// Every mention of a variable. Parents come after their children, so going backwards hands each its context.
    fn uses_in(&mut self, code: &ClosureCode) -> Flow<Vec<(VariableId, Use)>> {
        let function = self.frame.function;
        let nodes = code.first..code.body;
        self.spend(nodes.len())?;
        let (mut contexts, mut uses) = (vec![Use::default(); nodes.len()], Vec::new());
        let mut moved_from = code.body;
        for (index, id) in nodes.enumerate().rev() {
            let mut context = core::mem::take(&mut contexts[index]);
            let written = Use { writes: true, ..Use::default() };
            let borrowed = Use { borrows: true, ..Use::default() };
            let (child, context) = match function.nodes.get(id) {
                Node::Variable(variable) => {
                    uses.push((variable, Use { borrows: context.borrows && id < moved_from, ..context }));
                    continue;
                }
                Node::Closure(inner) if inner.moves => {
                    moved_from = moved_from.min(inner.first);
                    continue;
                }
                Node::Field(base, name) => {
                    context.path.push(Some(name));
                    (base, context)
                }
                Node::Deref(base, _) => {
                    context.path.push(None);
                    (base, context)
                }
                Node::Index(base, ..) => (base, Use { path: vec![None], ..context }),
                Node::Typed(inner, _) => (inner, context),
                Node::Assign(place, _) | Node::Compound(_, place, ..) | Node::BorrowMut(place) => (place, written),
                Node::Call(fact, &[receiver, ..])
                    if self.receiver_of(function.fact(fact))?.is_some_and(Param::is_lent) =>
                {
                    (receiver, written)
                }
                Node::Borrow(place) => (place, borrowed),
                Node::Call(fact, &[receiver, ..])
                    if self.receiver_of(function.fact(fact))?.is_some_and(|it| it.passing == Passing::Shared) =>
                {
                    (receiver, borrowed)
                }
                Node::Let(pattern, value) | Node::LetElse(pattern, value, _) | Node::Matches(pattern, value)
                    if self.lends_mutably(pattern) =>
                {
                    (value, written)
                }
                Node::Match(value, arms) if arms.iter().any(|arm| self.lends_mutably(arm.0)) => (value, written),
                _ => continue,
            };
            contexts[(child - code.first) as usize] = context;
        }
        Ok(uses)
    }

    /// Whether `variable` is a `&T` parameter of the closure's function, which a copy may stand for.
    pub(in crate::link) fn is_borrowed_parameter(&mut self, closure: Closure, variable: VariableId) -> bool {
        self.in_frame(closure.frame, |linker| {
            let is_it = |param: &Param| linker.plain_name(param.pattern).is_some_and(|(bound, _)| bound == variable);
            linker.frame.function.params.iter().any(|param| param.passing == Passing::Shared && is_it(param))
        })
    }

    /// The variables and fields that a closure may take by value.
    pub(super) fn consumed_by(&mut self, closure: Closure) -> Flow<Vec<Val>> {
        let code = self.closure_code(closure);
        let uses = self.in_frame(closure.frame, |linker| linker.uses_in(code))?;
        let consumed = |(variable, each): (VariableId, Use)| {
            let val = self.captured(closure)[code.captured.iter().position(|&captured| captured == variable)?];
            if each.borrows || self.is_borrowed_parameter(closure, variable) {
                return None;
            }
            each.path.iter().rev().try_fold(val, |whole, name| {
                let members = self.module.types.members(self.type_of(whole));
                members.iter().position(|member| Some(member.name) == *name).map(|index| self.member_of(whole, index))
            })
        };
        Ok(uses.into_iter().filter_map(consumed).collect())
    }

    fn capture(&mut self, val: Val, name: &'static str, uses: &[Use]) -> Val {
        let writes = uses.iter().any(|each| each.writes);
        match val {
            _ if uses.is_empty() || !self.can_change(val) => val,
            Val::Shared(_) => self.detached(val),
            // A `&mut` that is handed on whole may be written through.
            Val::Mutable(held) if uses.iter().all(|each| !each.path.is_empty()) => {
                let referent = self.capture(self.held(held), name, uses);
                self.refer(Through::Mutable, referent)
            }
            Val::Place(_) | Val::Aggregate(_) if let Some(fields) = self.capture_fields(val, uses) => fields,
            _ if writes => val,
            Val::Place(place) => self.as_it_is_now(name, place),
            Val::Aggregate(aggregate) => {
                let mut members = self.members(aggregate).to_vec();
                members.iter_mut().for_each(|member| *member = self.capture(*member, name, &[Use::default()]));
                self.aggregate_of_pinned(self.held(aggregate).ty, &members)
            }
            _ => self.current(val),
        }
    }

    /// Captures each field of a struct by itself, if the closure never uses the whole.
    fn capture_fields(&mut self, whole: Val, uses: &[Use]) -> Option<Val> {
        let ty = self.type_of(whole);
        let members = self.module.types.members(ty);
        let mut by_member = vec![Vec::new(); members.len()];
        for each in uses {
            let step = each.path.iter().rposition(Option::is_some)?;
            let member = members.iter().position(|member| Some(member.name) == each.path[step])?;
            by_member[member].push(Use { path: each.path[..step].to_vec(), ..*each });
        }
        let captured = by_member.iter().enumerate().map(|(index, uses)| {
            let member =
                if let Val::Aggregate(all) = whole { self.members(all)[index] } else { self.member_of(whole, index) };
            self.capture(member, self.module.types.members(ty)[index].name, uses)
        });
        let captured: Vec<_> = captured.collect();
        Some(self.aggregate_of_pinned(ty, &captured))
    }

    /// Whether calling `function` can write nothing that it has captured.
    pub(in crate::link) fn only_reads_captures(&self, function: Val) -> bool {
        match self.peel_from(function, Through::Nothing) {
            (Val::Closure(closure), _) => {
                self.captured(self.held(closure)).iter().all(|&val| self.only_reads_captures(val))
            }
            (Val::Aggregate(all), _) => self.members(all).iter().all(|&member| self.only_reads_captures(member)),
            (Val::Value(_) | Val::Item(_), _) | (_, Through::Shared) => true,
            (Val::Range(_), through) => through == Through::Nothing,
            _ => false,
        }
    }
}
