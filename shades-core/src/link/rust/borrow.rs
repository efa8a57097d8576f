//! `&` and `&mut`.
//!
//! A variable holds a shared reference as a copy, and Rust lets it be replaced while other references lead to the
//! same data. A borrow is an alias of its variable, which is free but would then see the new value. So one that is
//! kept becomes a copy. Arrays stay aliases, unless a borrowed one is ever replaced: then linking starts again.

use super::type_name::mutable_layers;
use crate::graph::{Node, NodeId, Param, Passing};
use crate::ir::{Ty, VarId};
use crate::link::lessons::Lesson;
use crate::link::value::{Place, Slice, Through, Val};
use crate::link::{Flow, Linker};

#[derive(Default)]
pub(in crate::link) struct Borrows {
    /// Whether some function replaces an array that it was lent.
    pub(super) lent_is_replaced: bool,
    /// The variables with arrays that have been borrowed.
    aliased: Vec<VarId>,
}

impl Linker {
    pub(super) fn borrow(&mut self, place: NodeId, through: Through) -> Flow<Val> {
        if through == Through::Shared {
            return self.val(place, None).and_then(|val| self.shared_borrow(val));
        }
        self.assignee(place).and_then(|val| self.lend(val, place))
    }

    /// `&mut val`, which is the assignee at `node`.
    pub(super) fn lend(&mut self, val: Val, node: NodeId) -> Flow<Val> {
        let val = match val {
            Val::Cell(cell) if !self.is_lent_whole(cell) => self.content(cell),
            // A copy would lose what is assigned to it. As it is, that is refused or makes it a cell.
            Val::Shared(_) if !self.is_temporary(node) => val,
            _ if self.needs_cell(val) && self.is_temporary(node) => self.replaceable(val, node)?,
            val => self.writable(val)?,
        };
        Ok(self.refer(Through::Mutable, val))
    }

    /// Whether a temporary that is `val` may be assigned to, and has no variable for that.
    #[inline]
    pub(super) fn needs_cell(&self, val: Val) -> bool {
        self.lessons.has(Lesson::TemporariesAreCells)
            && matches!(
                val,
                Val::Iterator(_) | Val::Closure(_) | Val::Item(_) | Val::Choice(_) | Val::Mutable(_) | Val::Range(_)
            )
    }

    /// What is at `node`, with variables for its parts if it is a temporary and they may be assigned to.
    #[inline]
    pub(super) fn with_assignable_parts(&mut self, whole: Val, node: NodeId) -> Flow<Val> {
        match whole {
            Val::Aggregate(_) if self.lessons.has(Lesson::TemporariesAreCells) && self.is_temporary(node) => {
                self.writable(whole)
            }
            _ => Ok(whole),
        }
    }

    /// The temporary at `node`, as something that can be assigned to.
    #[cold]
    pub(super) fn replaceable(&mut self, val: Val, node: NodeId) -> Flow<Val> {
        self.changeable_copy(val, Ty::TRANSIENT, self.temporary_home(node))
    }

    fn is_temporary(&self, node: NodeId) -> bool {
        match self.frame.function.nodes.get(node) {
            Node::Variable(_) | Node::Deref(..) => false,
            Node::Field(base, _) | Node::Index(base, ..) | Node::Typed(base, _) => self.is_temporary(base),
            // `gpu::unchecked`
            Node::Call(..) => !self.frame.function.is_library(),
            _ => true,
        }
    }

    /// The first argument for a `&mut`. In an impl for a reference, Rust lends the place that holds a receiver, not what that leads to.
    #[inline(never)]
    pub(super) fn lent_receiver(&mut self, receiver: NodeId, param: &Param) -> Flow<Val> {
        let place = self.assignee(receiver)?;
        let val = if let Val::Cell(cell) = place { self.open_cell(cell) } else { place };
        let needs_cell = self.needs_cell(place) && self.is_temporary(receiver);
        let is_lent_whole = match (val, param.reference_name()) {
            (Val::Shared(_), _) => true,
            (Val::Mutable(_), Some(name)) => {
                (matches!(place, Val::Cell(_)) || needs_cell) && self.layers_in(val) == mutable_layers(name)
            }
            (Val::Mutable(_), None) => false,
            _ => needs_cell,
        };
        if is_lent_whole && param.passing == Passing::Mutable { self.lend(place, receiver) } else { Ok(val) }
    }

    /// How many `&mut` lead from `val` to something else, also through the variables that hold them.
    pub(super) fn layers_in(&mut self, mut val: Val) -> usize {
        let mut layers = 0;
        while let Val::Mutable(held) = self.lent_content(val).unwrap_or(val) {
            (val, layers) = (self.held(held), layers + 1);
        }
        layers
    }

    /// A `&mut` that Rust took unasked, for a function that may keep advancing or assigning to a temporary.
    pub(super) fn lent(&mut self, reference: Val) -> Flow<Val> {
        let Val::Mutable(held) = reference else { return Ok(reference) };
        match self.held(held) {
            Val::Shared(_) => Ok(reference),
            referent => self.writable(referent).map(|referent| self.refer(Through::Mutable, referent)),
        }
    }

    /// A `&mut` where Rust expects `wanted`, which is how a shared reference to that is described too.
    #[cold]
    pub(super) fn lent_as(&mut self, reference: Val, wanted: Ty) -> Flow<Val> {
        match self.module.types.reference_name(wanted) {
            Some(name) => self.lent_by_name(reference, name),
            None if self.module.types.may_be_lent(wanted) => Ok(reference),
            None => self.reborrowed(reference),
        }
    }

    /// Whether `val` is plain data or a `&`. A `&mut` of the same type has then been made a `&`.
    pub(in crate::link) fn is_unlent(&self, val: Val) -> bool {
        matches!(val, Val::Shared(_) | Val::Value(_)) && !self.is_absent(val)
    }

    /// `&*reference`
    pub(in crate::link) fn reborrowed(&mut self, reference: Val) -> Flow<Val> {
        let referent = self.opened(reference).0;
        self.shared_borrow(referent)
    }

    /// `val` where Rust expects the type of this name, if it is a `&mut`.
    pub(super) fn lent_by_name(&mut self, val: Val, name: &str) -> Flow<Val> {
        match (val, mutable_layers(name)) {
            (Val::Mutable(_), 0) if name.starts_with('&') => self.reborrowed(val),
            (Val::Mutable(_), layers @ 1..) => self.lent_through(val, layers),
            _ => Ok(val),
        }
    }

    /// What `val` leads to, behind exactly this many `&mut`. A callee that assigns to an outer one means the reference.
    pub(super) fn lent_through(&mut self, val: Val, mut layers: usize) -> Flow<Val> {
        let referent = match self.peel_from(val, Through::Nothing) {
            (cell, Through::Nothing | Through::Mutable) if let Some(content) = self.lent_content(cell) => {
                let held = self.layers_in(content);
                if layers <= held {
                    return self.lent_through(content, layers);
                }
                layers -= held;
                cell
            }

            (inner, Through::Shared) => {
                let reference = self.refer(Through::Shared, inner);
                if let Val::Mutable(_) = val { reference } else { self.writable(reference)? }
            }
            (inner @ (Val::Aggregate(_) | Val::Slice(_)), Through::Nothing) => self.writable(inner)?,
            (inner, _) => self.addressable(inner),
        };
        Ok((0..layers).fold(referent, |inner, _| self.refer(Through::Mutable, inner)))
    }

    /// As [`Self::addressable`], also for a temporary range, iterator or shared reference, and for those in a temporary.
    pub(in crate::link) fn writable(&mut self, val: Val) -> Flow<Val> {
        match val {
            Val::Range(range) if let Some(value) = self.range_value(self.held(range)) => {
                Ok(self.addressable(Val::Value(value)))
            }
            Val::Aggregate(aggregate) => self.map_members(aggregate, |linker, member| match member {
                Val::Place(_) | Val::Cell(_) | Val::Aggregate(_) | Val::Slice(_) => linker.writable(member),
                // Its state is that of the array's elements.
                _ if linker.as_choice(member).is_some() && linker.has_state(member) => linker.resumable(member),
                _ => linker.changeable_copy(member, Ty::TRANSIENT, linker.state_home()),
            }),
            Val::Slice(slice) if let base @ Val::Aggregate(_) = self.held(slice).base => {
                self.writable(base).map(|base| Val::Slice(self.hold(Slice { base, ..self.held(slice) })))
            }
            Val::Shared(_) => self.changeable_copy(val, Ty::TRANSIENT, self.state_home()),
            _ => self.resumable(val).map(|val| self.addressable(val)),
        }
    }

    /// `val` as something that can be written to: a temporary value gets a variable.
    pub(in crate::link) fn addressable(&mut self, val: Val) -> Val {
        match val {
            Val::Value(value) if !self.is_absent(val) => Val::Place(self.mutable("value", self.ty(value), Some(value))),
            Val::Slice(slice) if let base @ Val::Value(_) = self.held(slice).base => {
                let base = self.addressable(base);
                Val::Slice(self.hold(Slice { base, ..self.held(slice) }))
            }
            Val::Aggregate(aggregate) => {
                let members: Vec<_> =
                    self.members(aggregate).to_vec().into_iter().map(|member| self.addressable(member)).collect();
                self.aggregate(self.held(aggregate).ty, &members)
            }
            _ => val,
        }
    }

    /// `&val`
    pub(super) fn shared_borrow(&mut self, val: Val) -> Flow<Val> {
        let val = self.current(val);
        let val = self.frozen(val)?;
        let referent = match val {
            Val::Slice(slice) => {
                let base = self.borrowed(self.held(slice).base);
                Val::Slice(self.hold(Slice { base, ..self.held(slice) }))
            }
            _ => self.borrowed(val),
        };
        Ok(self.refer(Through::Shared, referent))
    }

    /// What a variable with slices, closures or iterators holds now. Without cells, none can be replaced as a whole.
    #[inline]
    pub(super) fn frozen(&mut self, val: Val) -> Flow<Val> {
        match val {
            Val::Value(_) | Val::Place(_) => Ok(val),
            Val::Slice(slice) if !matches!(self.held(slice).base, Val::Aggregate(_)) => Ok(val),
            Val::Iterator(_) if self.as_choice(val).is_none() => Ok(val),
            Val::Cell(cell) if self.cells[cell].holder.is_whole() => Ok(val),
            _ if self.has_cells() => self.frozen_parts(val),
            _ => Ok(val),
        }
    }

    fn frozen_parts(&mut self, val: Val) -> Flow<Val> {
        match val {
            Val::Place(place) if !self.is_global(place.read) => Ok(self.as_it_is_now("value", place)),
            Val::Aggregate(aggregate) => self.map_members(aggregate, Self::frozen_parts),
            Val::Slice(slice) => {
                let base = self.frozen_parts(self.held(slice).base)?;
                Ok(Val::Slice(self.hold(Slice { base, ..self.held(slice) })))
            }
            Val::Cell(cell) => {
                let content = self.content(cell);
                self.frozen_parts(content)
            }
            Val::Iterator(_) | Val::Closure(_) | Val::Choice(_) => self.duplicate(val),
            _ => Ok(val),
        }
    }

    /// As [`Self::pin_val`], and a shared reference no longer depends on the variable that it was taken from.
    pub(in crate::link) fn detached(&mut self, val: Val) -> Val {
        match self.peel_from(val, Through::Nothing) {
            (Val::Place(place), Through::Shared) if !self.is_global(place.read) => {
                let referent = self.as_it_is_now("value", place);
                self.refer(Through::Shared, referent)
            }
            _ => self.pin_val(val),
        }
    }

    /// Part of a local variable, for a reader that outlasts the present statement.
    pub(super) fn as_it_is_now(&mut self, hint: &'static str, place: Place) -> Val {
        if self.locals_with_array(place).is_empty() {
            return Val::Value(self.pin_as(hint, place.read));
        }
        let pinned = self.pin_val(Val::Place(place));
        self.borrowed(pinned)
    }

    fn borrowed(&mut self, val: Val) -> Val {
        let Val::Place(place) = val else { return val };
        let roots = self.locals_with_array(place);
        if !roots.is_empty() && self.lessons.has(Lesson::BorrowsAreCopies) {
            let elements = self.load(place);
            return Val::Value(self.pin_as("elements", elements));
        }
        for root in roots {
            if !self.borrows.aliased.contains(&root) {
                self.borrows.aliased.push(root);
            }
        }
        val
    }

    /// Called when `place` gets a new value as a whole.
    pub(in crate::link) fn check_unborrowed(&mut self, place: Place) -> Flow<()> {
        let roots = self.locals_with_array(place);
        self.borrows.lent_is_replaced |= roots.iter().any(|&root| self.module[root].inout);
        if roots.iter().any(|root| self.borrows.aliased.contains(root)) {
            self.learn(Lesson::BorrowsAreCopies)
        } else {
            Ok(())
        }
    }

    /// The local variables that `place` may be part of, if it has an array.
    fn locals_with_array(&self, place: Place) -> Vec<VarId> {
        if !self.module.types.has_array(self.ty(place.read)) {
            return Vec::new();
        }
        let locals = self.destinations(place).into_iter().filter(|place| !self.is_global(place.read));
        locals.filter_map(|place| self.module.root(place.read)).collect()
    }
}
