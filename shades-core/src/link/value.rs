//! What a Rust expression is to the linker.

use super::{Flow, Linker};
use crate::graph::{Fact, NodeId, ScopedHandle};
use crate::ir::{ExprId, ExprKind, Run, Ty};

pub(super) const CHOSEN_AT_RUN_TIME: &str = "a GPU has no pointers, so a `&mut`, slice, closure, iterator or texture \
    cannot be chosen at run time or stored; choose an index instead, or use it in each branch";

/// An index into [`Linker::held`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Held(u32);

#[derive(Clone, Copy)]
pub(super) enum Val {
    /// A value on the GPU. A shared reference to one may be this too: nothing can tell them apart.
    Value(ExprId),
    Place(Place),
    Shared(Held),
    Mutable(Held),
    /// A tuple, struct, enum or array that holds something other than values: its type, and a run of held members.
    Aggregate(Ty, Run),
    /// Part of an array or buffer.
    Slice {
        base: Held,
        start: ExprId,
        len: ExprId,
    },
    Range(Range),
    Iterator(super::flow::IterId),
    Closure {
        frame: u32,
        node: NodeId,
    },
    Item(&'static Fact),
}

/// Part of a mutable variable or of a resource.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// With every index forced into bounds.
    pub read: ExprId,
    /// With the indices as they are.
    pub write: ExprId,
    /// Whether those are in bounds. A write is dropped if not.
    pub guard: Option<ExprId>,
}

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub start: Option<ExprId>,
    pub end: Option<ExprId>,
    pub inclusive: bool,
}

/// How a value is reached through references.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Through {
    Nothing,
    Shared,
    Mutable,
}

impl Place {
    pub fn whole(expr: ExprId) -> Self {
        Self { read: expr, write: expr, guard: None }
    }
}

impl Linker {
    pub(super) fn hold(&mut self, val: Val) -> Held {
        self.held.push(val);
        Held(self.held.len() as u32 - 1)
    }

    #[inline]
    pub(super) fn held(&self, held: Held) -> Val {
        self.held[held.0 as usize]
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
    pub(super) fn peel(&self, val: Val) -> Val {
        self.peel_from(val, Through::Nothing).0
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
            Val::Value(expr) | Val::Place(Place { read: expr, .. }) => Some(expr),
            _ => None,
        }
    }

    /// The type of what is behind `val`'s references.
    pub(super) fn type_of(&self, val: Val) -> Ty {
        match self.peel(val) {
            Val::Aggregate(ty, _) => ty,
            inner => self.readable(inner).map_or(Ty::TRANSIENT, |expr| self.module[expr].ty),
        }
    }

    /// Uses `val` by value: a place is read, and state that belongs to it is copied.
    #[inline]
    pub(super) fn owned(&mut self, val: Val) -> Flow<Val> {
        Ok(match val {
            Val::Place(place) if !self.module.types.is_transient(self.module[place.read].ty) => {
                Val::Value(self.load(place))
            }
            Val::Closure { frame, node } => self.copy_closure(frame, node)?,
            Val::Aggregate(ty, members) => self.map_members(ty, members, Self::owned)?,
            _ => val,
        })
    }

    /// The value of `val`, if a variable could hold it.
    #[inline]
    pub(super) fn as_value(&mut self, val: Val) -> Option<ExprId> {
        match val {
            Val::Value(expr) => Some(expr),
            Val::Place(place) if !self.module.types.is_transient(self.module[place.read].ty) => Some(self.load(place)),
            Val::Shared(_) => self.as_value(self.peel(val)),
            _ => None,
        }
    }

    /// The value behind `val`'s references.
    #[inline]
    pub(super) fn value(&mut self, val: Val) -> Flow<ExprId> {
        match val {
            Val::Value(expr) => Ok(expr),
            _ => self.as_value(self.peel(val)).map_or_else(|| self.unsupported(CHOSEN_AT_RUN_TIME), Ok),
        }
    }

    /// The value of `val`, to be kept in a variable.
    pub(super) fn storable(&mut self, val: Val) -> Flow<ExprId> {
        self.as_value(val).map_or_else(|| self.unsupported(CHOSEN_AT_RUN_TIME), Ok)
    }

    /// A node of its own, since [`Self::pin_indices`] rewrites nodes.
    #[inline]
    fn load(&mut self, place: Place) -> ExprId {
        self.add(self.module[place.read])
    }

    /// Makes `val` mean the same, at no cost, wherever it is used from here on.
    pub(super) fn pin_val(&mut self, val: Val) -> Val {
        match val {
            Val::Value(expr) => Val::Value(self.pin(expr)),
            Val::Place(place) => {
                self.pin_indices(place.write);
                val
            }
            Val::Shared(held) | Val::Mutable(held) => {
                self.held[held.0 as usize] = self.pin_val(self.held(held));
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
        let members: Vec<_> = members.iter().map(|&member| self.pin_val(member)).collect();
        let start = self.held.len();
        self.held.extend(members);
        Val::Aggregate(ty, Run::since(start, &self.held))
    }

    pub(super) fn map_members(&mut self, ty: Ty, members: Run, map: fn(&mut Self, Val) -> Flow<Val>) -> Flow<Val> {
        let mapped = members.indices().map(|index| map(self, self.held[index])).collect::<Flow<Vec<_>>>()?;
        Ok(self.aggregate(ty, &mapped))
    }
}
