//! What a closure that is not `move` captures.
//!
//! Rust lets a variable be assigned to while such a closure lives, if that has moved its value or only goes through
//! the reference in it. So the closure shares with its function only what it writes in place, and takes the rest as it
//! is when the closure is made.

use super::liveness::{Fate, Path, Taken};
use super::type_name::mutable_layers;
use crate::few::Few;
use crate::graph::{ClosureCode, Node, NodeId, Param, Passing, VariableId};
use crate::ir::Ty;
use crate::link::cell::Home;
use crate::link::value::{Closure, Through, Val};
use crate::link::{Flow, Linker};

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Field(&'static str),
    Deref,
    /// It ends the path.
    Index,
}

/// One mention of a variable in a closure.
#[derive(Clone, Default)]
struct Use {
    /// What is taken of it, last first.
    path: Vec<Step>,
    /// And which fields of that.
    taken: Taken,
    writes: bool,
    /// A call may change a closure's own state.
    calls: bool,
    /// Whether it is certain to be only borrowed.
    borrows: bool,
    /// If it is lent to a function: how many `&mut` lead from the parameter to what is no reference.
    lent_layers: Option<usize>,
}

impl Use {
    fn may_move(&self) -> bool {
        !self.borrows && self.path.iter().all(|step| matches!(step, Step::Field(_)))
    }

    /// Whether it may point a reference elsewhere, which has this many `&mut`.
    fn repoints(&self, layers: usize) -> bool {
        self.writes && self.path.is_empty() && self.lent_layers.is_none_or(|wanted| wanted > layers)
    }
}

/// The capture of one variable, as it goes from field to field.
struct Capture {
    closure: NodeId,
    variable: VariableId,
    fields: Vec<(Ty, &'static str)>,
    /// `None` behind a reference, where nothing can be moved.
    home: Option<Home>,
    moves: bool,
    may_move: bool,
    /// Whether the function can see what the closure writes to the variable itself.
    shares: bool,
    /// The places whose assignment would show that it shares what it has moved.
    doubted: Vec<NodeId>,
}

impl Linker {
    pub(super) fn closure(&mut self, node: NodeId, code: &ClosureCode) -> Flow<Val> {
        let mut captured: Few<Val, 8> = code.captured.iter().map(|&variable| self.binding(variable)).collect();
        let is_plain = |&val: &Val| !self.can_change(val) && !self.may_have_state(val);
        if code.moves || self.frame.function.is_library() || captured.iter().all(is_plain) {
            let closure = self.hold_closure(self.frame_index, node, &captured);
            return self.copy_closure(closure);
        }
        let (uses, mut consumed, mut may_consume, mut doubted) = (self.uses_in(code)?, 0, false, Vec::new());
        for (position, &variable) in code.captured.iter().enumerate() {
            let own: Vec<_> = uses.iter().filter(|(used, _)| *used == variable).map(|(_, each)| each.clone()).collect();
            let (fields, home) = (Vec::new(), Some(self.variable_home(variable)));
            let mut it = Capture {
                closure: node,
                variable,
                fields,
                home,
                moves: false,
                may_move: false,
                shares: false,
                doubted,
            };
            captured[position] = self.capture(captured[position], &own, &mut it)?;
            let bit = 1_u64.checked_shl(position as u32).filter(|_| it.moves && !it.shares);
            consumed |= bit.unwrap_or(0);
            may_consume |= it.may_move || (it.moves && bit.is_none());
            doubted = it.doubted;
        }
        if !doubted.is_empty() && self.may_run_after(node, code, &doubted)? {
            self.doubt(code.first..=node, doubted)?;
        }
        let mut closure = self.hold_closure(self.frame_index, node, &captured);
        (closure.consumed, closure.may_consume) = (consumed, may_consume);
        Ok(Val::Closure(self.hold(closure)))
    }

    /// Whether `val` leads to a mutable variable.
    fn can_change(&self, val: Val) -> bool {
        match self.peel(val) {
            Val::Place(place) => !self.is_global(place.read),
            Val::Aggregate(aggregate) => self.members(aggregate).iter().any(|&member| self.can_change(member)),
            inner => matches!(inner, Val::Cell(_)),
        }
    }

    /// A quick bound on [`Self::has_state`].
    fn may_have_state(&self, val: Val) -> bool {
        let any = |vals: &[Val]| vals.iter().any(|&val| self.may_have_state(val));
        match val {
            Val::Place(place) => !self.is_global(place.read),
            Val::Cell(_) | Val::Iterator(_) => true,
            Val::Aggregate(all) => any(self.members(all)),
            Val::Choice(choice) => any(self.alternatives(choice)),
            Val::Closure(closure) => {
                let closure = self.held(closure);
                let owns = self.closure_code(closure).moves && any(self.captured(closure));
                owns || closure.consumed != 0 || closure.may_consume
            }
            _ => false,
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
            let borrowed = Use { borrows: true, ..Use::default() };
            let written = Use { writes: true, ..borrowed.clone() };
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
                    context.path.push(Step::Field(name));
                    (base, context)
                }
                Node::Deref(base, _) => {
                    context.path.push(Step::Deref);
                    (base, context)
                }
                Node::Index(base, ..) => (base, Use { path: vec![Step::Index], ..context }),
                Node::Typed(inner, _) => (inner, context),
                Node::Assign(place, _) | Node::Compound(_, place, ..) | Node::BorrowMut(place) => (place, written),
                Node::Borrow(place) => (place, borrowed),
                Node::CallValue(callee, _) => (callee, Use { calls: true, ..Use::default() }),
                Node::Call(fact, &[receiver, ..]) => match self.receiver_of(function.fact(fact))? {
                    Some(param) if param.is_lent() => {
                        (receiver, Use { lent_layers: Some(layers_of(param)), ..written })
                    }
                    Some(param) if param.passing == Passing::Shared => (receiver, borrowed),
                    _ => continue,
                },
                Node::Binary(operator, left, right, _) if operator.compares() => {
                    contexts[(left - code.first) as usize] = borrowed.clone();
                    (right, borrowed)
                }
                Node::Let(pattern, value) | Node::LetElse(pattern, value, _) | Node::Matches(pattern, value) => {
                    (value, self.taking(Taken::Patterns(vec![pattern])))
                }
                Node::Match(value, arms) => (value, self.taking(Taken::by_arms(arms))),
                Node::Struct(_, &(_, fields, Some(rest))) => (rest, self.taking(Taken::AllBut(fields))),
                _ => continue,
            };
            contexts[(child - code.first) as usize] = context;
        }
        Ok(uses)
    }

    fn taking(&self, taken: Taken) -> Use {
        let writes = matches!(&taken, Taken::Patterns(all) if all.iter().any(|&pattern| self.lends_mutably(pattern)));
        Use { taken, writes, ..Use::default() }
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
            each.path.iter().rev().try_fold(val, |whole, &step| {
                self.member_at(self.type_of(whole), step).map(|index| self.member_of(whole, index))
            })
        };
        Ok(uses.into_iter().filter_map(consumed).collect())
    }

    fn member_at(&self, ty: Ty, step: Step) -> Option<usize> {
        self.module.types.members(ty).iter().position(|member| Step::Field(member.name) == step)
    }

    fn capture(&mut self, mut val: Val, uses: &[Use], capture: &mut Capture) -> Flow<Val> {
        if uses.is_empty() {
            return Ok(val);
        }
        let is_entered = uses.iter().all(|each| !each.path.is_empty());
        if is_entered {
            val = self.as_assignee(val);
        }
        if let Some(reference) = self.lent_content(val) {
            let layers = self.layers_in(reference);
            val = if uses.iter().any(|each| each.repoints(layers)) { val } else { reference };
        }
        match val {
            _ if !self.can_change(val) && !self.may_have_state(val) => Ok(val),
            Val::Shared(_) => Ok(self.detached(val)),
            Val::Mutable(held) if is_entered => {
                let mut uses = uses.to_vec();
                for each in &mut uses {
                    each.path.pop_if(|step| *step == Step::Deref);
                }
                let home = capture.home.take();
                let referent = self.capture(self.held(held), &uses, capture)?;
                capture.home = home;
                Ok(self.refer(Through::Mutable, referent))
            }
            // One that is handed on whole may be written through.
            Val::Mutable(_) => Ok(val),
            Val::Place(_) | Val::Aggregate(_) if let Some(by_member) = self.uses_by_member(val, uses) => {
                self.capture_members(val, &by_member, capture)
            }
            _ => self.capture_whole(val, uses, capture),
        }
    }

    fn capture_whole(&mut self, val: Val, uses: &[Use], capture: &mut Capture) -> Flow<Val> {
        let writes = uses.iter().any(|each| each.writes);
        let is_copied = !writes && matches!(val, Val::Place(_)) && !self.module.types.has_array(self.type_of(val));
        if let Some(home) = capture.home.filter(|_| !is_copied) {
            let path = Path { variable: capture.variable, fields: &capture.fields };
            let mut taken = uses.iter().filter(|each| each.may_move()).peekable();
            let is_taken = taken.peek().is_some();
            let is_copy = taken.all(|each| self.is_copy_at(self.type_of(val), &each.path));
            // Rust moves a `T`, even if that turns out to be `Copy`.
            let may_move = !is_copy || (is_taken && writes && self.hides_types());
            let fate = may_move.then(|| self.fate_after(&[capture.closure], path)).transpose()?;
            let shares = writes || !matches!(val, Val::Place(_));
            match fate {
                None => capture.shares |= shares,
                // It may be used again. Even a read is no proof of a borrow, since it may follow a call that never returns.
                Some(Fate { is_read, is_left, assignees })
                    if is_read || (is_left && uses.iter().any(|each| each.writes || each.calls)) =>
                {
                    (capture.shares, capture.may_move) = (true, true);
                    capture.doubted.extend(assignees.into_iter().filter(|_| shares));
                }
                Some(_) => {
                    capture.moves = true;
                    return self.moved(val, home);
                }
            }
        }
        let field = capture.fields.last().map(|&(_, name)| name);
        let name = field.unwrap_or(self.frame.function.variables.names[capture.variable as usize]);
        Ok(if writes { val } else { self.only_read(val, name) })
    }

    /// Whether the part of a `ty` at `path` is sure to be `Copy`.
    fn is_copy_at(&self, ty: Ty, path: &[Step]) -> bool {
        let types = &self.module.types;
        match (path.split_last(), types.element(ty)) {
            _ if ty.is_numeric() || types.impls(ty).is_copy => true,
            (Some((&step, rest)), _) => {
                self.member_at(ty, step).is_some_and(|index| self.is_copy_at(self.member_type(ty, index), rest))
            }
            _ if types.is_transient(ty) || types.impls(ty).are_own() || types.is_inclusive_range(ty).is_some() => false,
            (None, Some((element, _))) => self.is_copy_at(element, path),
            (None, None) => types.members(ty).iter().all(|member| self.is_copy_at(member.ty, path)),
        }
    }

    fn moved(&mut self, val: Val, home: Home) -> Flow<Val> {
        if !self.can_change(val) {
            return Ok(val);
        }
        let owned = self.owned(val)?;
        self.fresh = None;
        self.changeable_copy(owned, Ty::TRANSIENT, home)
    }

    fn only_read(&mut self, val: Val, name: &'static str) -> Val {
        match val {
            _ if !self.can_change(val) => val,
            Val::Shared(_) => self.detached(val),
            Val::Place(place) => self.as_it_is_now(name, place),
            Val::Aggregate(aggregate) => {
                let mut members = self.members(aggregate).to_vec();
                members.iter_mut().for_each(|member| *member = self.only_read(*member, name));
                self.aggregate_of_pinned(self.held(aggregate).ty, &members)
            }
            _ => self.current(val),
        }
    }

    /// The uses of each field of a struct, if the closure never uses the whole.
    fn uses_by_member(&self, whole: Val, uses: &[Use]) -> Option<Vec<Vec<Use>>> {
        let ty = self.type_of(whole);
        let mut by_member = vec![Vec::new(); self.module.types.members(ty).len()];
        for each in uses {
            if let Some(step) = each.path.iter().rposition(|step| matches!(step, Step::Field(_))) {
                let inner = Use { path: each.path[..step].to_vec(), ..each.clone() };
                by_member[self.member_at(ty, each.path[step])?].push(inner);
                continue;
            }
            if !each.path.is_empty() || by_member.is_empty() {
                return None;
            }
            for (member, uses) in self.module.types.members(ty).iter().zip(&mut by_member) {
                let taken = self.taken_of(&each.taken, ty, member.name)?;
                uses.extend((!taken.is_nothing()).then(|| self.taking(taken)));
            }
        }
        Some(by_member)
    }

    fn capture_members(&mut self, whole: Val, by_member: &[Vec<Use>], capture: &mut Capture) -> Flow<Val> {
        let (ty, home, mut captured) = (self.type_of(whole), capture.home, Vec::new());
        for (index, uses) in by_member.iter().enumerate() {
            let member =
                if let Val::Aggregate(all) = whole { self.members(all)[index] } else { self.member_of(whole, index) };
            capture.fields.push((ty, self.module.types.members(ty)[index].name));
            capture.home = home.map(|home| self.member_home(home, ty, index));
            captured.push(self.capture(member, uses, capture)?);
            capture.fields.pop();
        }
        capture.home = home;
        Ok(self.aggregate_of_pinned(ty, &captured))
    }
}

fn layers_of(param: &Param) -> usize {
    param.reference_name().map_or(0, mutable_layers) + usize::from(param.passing == Passing::Mutable)
}
