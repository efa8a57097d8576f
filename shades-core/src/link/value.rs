//! What a Rust expression is to the linker.

use super::{Flow, Linker};
use crate::graph::{Fact, NodeId, ScopedHandle};
use crate::hash::Map;
use crate::ir::{ExprId, ExprKind, Run, Ty};
use core::any::TypeId;
use core::marker::PhantomData;

pub(super) const NOT_PLAIN: &str =
    "a shader needs plain data here, not a closure, iterator, resource or `&mut`; use that in a statement of its own";
pub(super) const UNKNOWN_RESOURCE: &str =
    "a shader cannot tell which texture, atomic or stream this is; name the parameter itself, in each branch";
pub(super) const NOT_ASSIGNABLE: &str =
    "a shader cannot assign to this where it is; keep it in a `let mut` of its own, and assign to that";

/// An index into one of the arrays of [`Parts`]. It keeps a [`Val`] small enough for one register.
pub(super) struct Id<T>(u32, PhantomData<T>);

impl<T> Copy for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

#[derive(Clone, Copy)]
pub(super) enum Val {
    /// A value on the GPU. A shared reference to one may be this too: nothing can tell them apart.
    Value(ExprId),
    Place(Place),
    Shared(Id<Val>),
    Mutable(Id<Val>),
    Aggregate(Id<Aggregate>),
    Slice(Id<Slice>),
    Range(Id<Range>),
    Iterator(super::flow::IterId),
    Closure(Id<Closure>),
    Item(Id<Item>),
    /// One of several resources or functions.
    Choice(Id<Choice>),
    /// A variable, a member of one, or what a `&mut` to those leads to. [`Linker::current`] reads it.
    Cell(super::cell::CellId),
}

/// Part of a mutable variable or of a resource. [`Linker::target`] tells how to write to it, unless it is a [`Fork`].
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// With every index forced into bounds.
    pub read: ExprId,
}

/// How to write to a place.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// With the indices as they are.
    pub write: ExprId,
    /// Whether those are in bounds, unless they are known to be. A write is dropped if not.
    pub guard: Option<ExprId>,
}

/// One of two places of the same type.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub is_first: ExprId,
    pub places: [Place; 2],
}

/// A tuple, struct, enum or array that holds something other than values.
#[derive(Clone, Copy)]
pub(super) struct Aggregate {
    pub ty: Ty,
    members: Run,
}

/// Part of an array or buffer, or of a closure that stands for one.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub base: Val,
    pub start: ExprId,
    pub len: ExprId,
    /// Whether Rust has it for an array, as the `rest @ ..` of one.
    pub is_array: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub start: Option<ExprId>,
    pub end: Option<ExprId>,
    pub inclusive: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Closure {
    pub frame: u32,
    pub node: NodeId,
    captured: Run,
    /// If it is not `move`: a bit for each captured variable that it owns all the same.
    pub consumed: u64,
    /// Whether Rust may have moved another into it.
    pub may_consume: bool,
}

impl Closure {
    pub fn consumes(self, position: usize) -> bool {
        position < 64 && self.consumed >> position & 1 == 1
    }
}

/// A function that is named as a value.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub fact: &'static Fact,
    /// The function and node that named it, by which it is told from others.
    pub mention: (TypeId, NodeId),
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// The position of the chosen alternative.
    pub selector: ExprId,
    alternatives: Run,
}

pub(super) trait Part: Copy {
    fn all(parts: &Parts) -> &[Self];
    fn all_mut(parts: &mut Parts) -> &mut Vec<Self>;
}

macro_rules! parts {
    ($($name:ident: $ty:ty),*) => {
        /// What values refer to.
        #[derive(Default)]
        pub(super) struct Parts {
            $($name: Vec<$ty>,)*
            /// By the expression that reads them, the places that have a guard.
            guarded: Map<u32, Target>,
            /// Likewise those that fork.
            forks: Map<u32, Fork>,
        }

        $(impl Part for $ty {
            #[inline]
            fn all(parts: &Parts) -> &[Self] {
                &parts.$name
            }

            #[inline]
            fn all_mut(parts: &mut Parts) -> &mut Vec<Self> {
                &mut parts.$name
            }
        })*
    };
}
parts!(vals: Val, aggregates: Aggregate, slices: Slice, ranges: Range, closures: Closure, items: Item, choices: Choice);

/// How a value is reached through references.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Through {
    Nothing,
    Shared,
    Mutable,
}

impl Linker {
    #[inline]
    pub(super) fn hold<T: Part>(&mut self, part: T) -> Id<T> {
        let all = T::all_mut(&mut self.parts);
        if all.is_empty() {
            all.reserve(16);
        }
        all.push(part);
        Id(all.len() as u32 - 1, PhantomData)
    }

    #[inline]
    pub(super) fn held<T: Part>(&self, id: Id<T>) -> T {
        T::all(&self.parts)[id.0 as usize]
    }

    /// The members or elements of an aggregate.
    pub(super) fn members(&self, aggregate: Id<Aggregate>) -> &[Val] {
        &self.parts.vals[self.held(aggregate).members.indices()]
    }

    pub(super) fn alternatives(&self, choice: Id<Choice>) -> &[Val] {
        &self.parts.vals[self.held(choice).alternatives.indices()]
    }

    pub(super) fn hold_choice(&mut self, selector: ExprId, alternatives: &[Val]) -> Id<Choice> {
        let alternatives = self.hold_all(alternatives);
        self.hold(Choice { selector, alternatives })
    }

    /// What the variables that a closure captures stand for.
    pub(super) fn captured(&self, closure: Closure) -> &[Val] {
        &self.parts.vals[closure.captured.indices()]
    }

    pub(super) fn hold_closure(&mut self, frame: u32, node: NodeId, captured: &[Val]) -> Closure {
        Closure { frame, node, captured: self.hold_all(captured), consumed: 0, may_consume: false }
    }

    fn hold_all(&mut self, vals: &[Val]) -> Run {
        let start = self.parts.vals.len();
        self.parts.vals.extend(vals);
        Run::since(start, &self.parts.vals)
    }

    pub(super) fn function(&mut self, fact: &'static Fact) -> Val {
        Val::Item(self.hold(Item { fact, mention: (self.frame.function.id, self.node) }))
    }

    #[inline]
    pub(super) fn target(&self, place: Place) -> Target {
        let guarded = if self.parts.guarded.is_empty() { None } else { self.parts.guarded.get(&place.read.0) };
        guarded.copied().unwrap_or(Target { write: place.read, guard: None })
    }

    pub(super) fn guarded_place(&mut self, read: ExprId, write: ExprId, guard: ExprId) -> Val {
        let read = self.add(self.module[read]);
        self.parts.guarded.insert(read.0, Target { write, guard: Some(guard) });
        Val::Place(Place { read })
    }

    #[inline]
    pub(super) fn fork(&self, place: Place) -> Option<Fork> {
        if self.parts.forks.is_empty() { None } else { self.parts.forks.get(&place.read.0).copied() }
    }

    pub(super) fn hold_fork(&mut self, read: ExprId, fork: Fork) -> Place {
        let read = self.add(self.module[read]);
        self.parts.forks.insert(read.0, fork);
        Place { read }
    }

    pub(super) fn refer(&mut self, through: Through, val: Val) -> Val {
        match through {
            Through::Nothing => val,
            Through::Shared => Val::Shared(self.hold(val)),
            Through::Mutable => Val::Mutable(self.hold(val)),
        }
    }

    /// What is behind all of `val`'s references.
    #[inline]
    pub(super) fn peel(&self, mut val: Val) -> Val {
        while let Val::Shared(held) | Val::Mutable(held) = val {
            val = self.held(held);
        }
        val
    }

    /// As [`Self::peel`], and the kind of reference that parts of it get, as in Rust's default binding modes.
    #[inline]
    pub(super) fn peel_from(&self, mut val: Val, mut through: Through) -> (Val, Through) {
        loop {
            (val, through) = match val {
                Val::Shared(held) => (self.held(held), Through::Shared),
                Val::Mutable(held) if through == Through::Shared => (self.held(held), through),
                Val::Mutable(held) => (self.held(held), Through::Mutable),
                _ => return (val, through),
            };
        }
    }

    /// `*val`
    pub(super) fn deref(&self, val: Val) -> Val {
        match val {
            Val::Shared(held) | Val::Mutable(held) => self.held(held),
            _ => val,
        }
    }

    /// The expression that reads a value or place.
    #[inline]
    pub(super) fn readable(&self, val: Val) -> Option<ExprId> {
        match val {
            Val::Value(expr) | Val::Place(Place { read: expr }) => Some(expr),
            _ => None,
        }
    }

    /// The type of what is behind `val`'s references.
    #[inline]
    pub(super) fn type_of(&self, val: Val) -> Ty {
        if let Val::Value(value) = val { self.ty(value) } else { self.type_of_other(val) }
    }

    #[inline(never)]
    fn type_of_other(&self, val: Val) -> Ty {
        match self.peel(val) {
            Val::Aggregate(aggregate) => self.held(aggregate).ty,
            Val::Choice(choice) => {
                self.readable(self.peel(self.alternatives(choice)[0])).map_or(Ty::TRANSIENT, |it| self.ty(it))
            }
            inner => self.readable(inner).map_or(Ty::TRANSIENT, |expr| self.module[expr].ty),
        }
    }

    /// Uses `val` by value: a place is read, and state that belongs to it is copied.
    #[inline(always)]
    pub(super) fn owned(&mut self, val: Val) -> Flow<Val> {
        if let Val::Value(_) = val { Ok(val) } else { self.copy_of(val) }
    }

    fn copy_of(&mut self, val: Val) -> Flow<Val> {
        match val {
            Val::Place(_) => Ok(self.as_value(val).map_or(val, Val::Value)),
            Val::Cell(cell) => self.copy_of_cell(cell),
            Val::Closure(closure) => self.copy_closure(self.held(closure)),
            Val::Aggregate(aggregate) => self.map_members(aggregate, Self::owned),
            Val::Choice(_) => self.duplicate(val),
            Val::Slice(slice) if self.held(slice).is_array => self.as_array(val),
            _ => Ok(val),
        }
    }

    /// The value of `val`, if a variable could hold it.
    #[inline]
    pub(super) fn as_value(&mut self, val: Val) -> Option<ExprId> {
        match val {
            Val::Value(expr) => Some(expr),
            _ => self.other_as_value(val),
        }
    }

    fn other_as_value(&mut self, val: Val) -> Option<ExprId> {
        match val {
            Val::Range(range) => self.range_value(self.held(range)),
            Val::Place(place) if !self.module.types.is_transient(self.module[place.read].ty) => Some(self.load(place)),
            Val::Shared(_) => self.as_value(self.peel(val)),
            _ => None,
        }
    }

    /// The value behind `val`'s references.
    #[inline(always)]
    pub(super) fn value(&mut self, val: Val) -> Flow<ExprId> {
        if let Val::Value(expr) = val { Ok(expr) } else { self.storable(self.peel(val)) }
    }

    /// The value of `val`, to be kept in a variable.
    pub(super) fn storable(&mut self, val: Val) -> Flow<ExprId> {
        match self.as_plain(val)? {
            Some(value) => Ok(value),
            None if self.may_hold_slices(val) => self.unsupported(super::lessons::UNSEEN_SLICE),
            None => self.unsupported(NOT_PLAIN),
        }
    }

    fn may_hold_slices(&self, val: Val) -> bool {
        matches!(self.peel(val), Val::Slice(_) | Val::Aggregate(_)) && !self.lends_val(val)
    }

    /// As [`Self::as_value`], also behind a `&mut` in a cell, and for the `rest @ ..` of an array.
    pub(super) fn as_plain(&mut self, val: Val) -> Flow<Option<ExprId>> {
        match (self.as_value(val), self.peel(val)) {
            (Some(value), _) => Ok(Some(value)),
            (_, cell) if let Some(content) = self.lent_content(cell) => self.as_plain(self.peel(content)),
            (_, rest @ Val::Slice(slice)) if self.held(slice).is_array => {
                self.as_array(rest).and_then(|array| self.as_plain(array))
            }
            _ => Ok(None),
        }
    }

    /// A node of its own, since [`Self::pin_indices`] rewrites nodes.
    #[inline]
    pub(super) fn load(&mut self, place: Place) -> ExprId {
        match self.fork(place) {
            Some(fork) if self.module.types.has_array(self.ty(place.read)) => self.load_fork(fork),
            _ => self.add(self.module[place.read]),
        }
    }

    /// Makes `val` mean the same, at no cost, wherever it is used from here on.
    pub(super) fn pin_val(&mut self, val: Val) -> Val {
        match val {
            Val::Value(expr) => Val::Value(self.pin(expr)),
            Val::Place(place) => {
                self.pin_indices(self.target(place).write);
                val
            }
            Val::Shared(held) | Val::Mutable(held) => {
                self.parts.vals[held.0 as usize] = self.pin_val(self.held(held));
                val
            }
            // The others pin their parts when they are made.
            _ => val,
        }
    }

    /// Moves the indices in a place into variables. Its guard and its readable form share those nodes.
    pub(super) fn pin_indices(&mut self, place: ExprId) {
        match self.module[place].kind {
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => self.pin_indices(base),
            ExprKind::Index(base, index) => {
                self.pin_indices(base);
                if !self.is_pinned(index) {
                    let moved = self.add(self.module[index]);
                    let pinned = self.temporary("index", moved);
                    self.module[index] = self.module[pinned];
                }
            }
            _ => {}
        }
    }

    /// Whether `expr` is part of a resource or named constant, which any function can reach by itself.
    pub(super) fn is_global(&self, expr: ExprId) -> bool {
        self.module
            .root(expr)
            .is_some_and(|root| matches!(self.module[root].handle, ScopedHandle::Env(_) | ScopedHandle::Global(_)))
    }

    /// Holds the members of an aggregate side by side.
    pub(super) fn aggregate(&mut self, ty: Ty, members: &[Val]) -> Val {
        let members: Vec<_> = members.iter().map(|&member| self.detached(member)).collect();
        self.aggregate_of_pinned(ty, &members)
    }

    pub(super) fn aggregate_of_pinned(&mut self, ty: Ty, members: &[Val]) -> Val {
        let members = self.hold_all(members);
        Val::Aggregate(self.hold(Aggregate { ty, members }))
    }

    /// The value of `ty` whose bits are all zero, such as `None`. Any references in it are absent.
    pub(super) fn zero_val(&mut self, ty: Ty) -> Val {
        if !self.module.types.is_transient(ty) || self.module.types.members(ty).is_empty() {
            return Val::Value(self.zero(ty));
        }
        let count = self.module.types.members(ty).len();
        let members: Vec<_> = (0..count).map(|index| self.zero_val(self.member_type(ty, index))).collect();
        self.aggregate(ty, &members)
    }

    pub(super) fn map_members(&mut self, aggregate: Id<Aggregate>, map: fn(&mut Self, Val) -> Flow<Val>) -> Flow<Val> {
        let Aggregate { ty, members } = self.held(aggregate);
        let mapped = members.indices().map(|index| map(self, self.parts.vals[index])).collect::<Flow<Vec<_>>>()?;
        Ok(self.aggregate(ty, &mapped))
    }
}
