//! A reference that is pointed elsewhere in the middle of an expression which goes through it, as in `r[{ r = other; 0 }]`.
//!
//! Rust runs a place's indices and calls first, and follows its fields and references only where the place is used.
//! So a built-in index, and an arm after a guard, see the new target. `Index` and `Deref` have borrowed the old one.

use super::Access;
use crate::graph::{Arm, Fact, Node, NodeId, Scalar};
use crate::ir::{ExprId, ExprKind};
use crate::link::build::Time;
use crate::link::lessons::Lesson;
use crate::link::value::Val;
use crate::link::{Flow, Linker};

const REPLACED_VECTOR: &str = "this guard assigns to a vector or matrix while a field of it is matched, and what later arms \
    then see depends on how glam is built; match a copy of the field";

/// A place whose indices and calls have run.
pub(in crate::link) struct Route {
    /// A variable or a temporary. If it is a cell, it has not been read.
    start: Val,
    hops: Vec<Hop>,
    access: Access,
}

#[derive(Clone, Copy)]
enum Hop {
    Field(&'static str),
    Deref,
    Element(ExprId),
}

impl Linker {
    /// Starts linking again, with routes, if a reference that `place` goes through has changed since `start`.
    #[inline]
    pub(in crate::link) fn check_kept(&mut self, place: NodeId, start: Time) -> Flow<()> {
        if start == self.operands.writes.now || !self.has_cells() || self.lessons.has(Lesson::PlacesHaveRoutes) {
            return Ok(());
        }
        self.follow(place, start).map(drop)
    }

    /// As [`Self::check_kept`] after the guard of the first of `arms`, also where a variable holds the reference as a copy.
    pub(in crate::link) fn check_matched(
        &mut self,
        (place, scrutinee): (NodeId, Val),
        arms: &[Arm],
        start: Time,
    ) -> Flow<()> {
        let (nodes, end) = (&self.frame.function.nodes, arms[0].1.last().copied().unwrap_or(place));
        let is_written = |read| self.operands.writes.any_since(start, self.facts(read).reads);
        let is_bound = || arms[1..].iter().any(|arm| self.has_binding(arm.0, &|_, _| true));
        if let Val::Place(matched) = scrutinee
            && is_written(matched.read)
            && is_bound()
            && (place..end).any(|id| matches!(nodes.get(id), Node::Assign(..)))
        {
            match nodes.get(place) {
                Node::Field(..) if self.is_float_field(matched.read) => return self.unsupported(REPLACED_VECTOR),
                Node::Index(..) if !self.lessons.has(Lesson::PlacesHaveRoutes) => {
                    return self.learn(Lesson::PlacesHaveRoutes);
                }
                _ => {}
            }
        }
        self.check_kept(place, start)
    }

    /// Whether glam may reach it through `Deref`, as it does the fields of its SIMD types.
    fn is_float_field(&self, read: ExprId) -> bool {
        let (ExprKind::Swizzle(whole, _) | ExprKind::Index(whole, _)) = self.module[read].kind else { return false };
        self.ty(whole).scalar() == Scalar::F32 && (self.ty(whole).is_matrix() || self.ty(whole).lanes() > 2)
    }

    /// The route to what a `match` looks at, if its guards need one.
    #[cold]
    pub(in crate::link) fn matched_route(&mut self, place: NodeId, arms: &[Arm]) -> Flow<Option<Route>> {
        let is_place = matches!(
            self.frame.function.nodes.get(place),
            Node::Variable(_) | Node::Field(..) | Node::Deref(..) | Node::Index(..)
        );
        if !is_place || arms.iter().all(|arm| arm.1.is_empty()) {
            return Ok(None);
        }
        let writes = arms.iter().any(|arm| self.lends_mutably(arm.0));
        self.route(place, if writes { Access::Write } else { Access::Read }).map(Some)
    }

    /// As [`Self::scrutinee`], for what is now at the end of `route`.
    #[cold]
    pub(in crate::link) fn scrutinee_at(&mut self, route: &Route, place: NodeId) -> Flow<Val> {
        let val = self.arrive(route)?;
        let val = match route.access {
            Access::Read => self.current(val),
            Access::Write => self.lend(val, place).map(|reference| self.deref(reference))?,
        };
        let val = self.pin_parts(val);
        self.fresh = None;
        Ok(val)
    }

    /// As [`Self::index`].
    #[cold]
    pub(super) fn routed_index(
        &mut self,
        base: NodeId,
        index: NodeId,
        fact: Option<&'static Fact>,
        access: Access,
    ) -> Flow<Val> {
        self.index_route(base, index, fact, access).and_then(|route| self.arrive(&route))
    }

    fn route(&mut self, id: NodeId, access: Access) -> Flow<Route> {
        let function = self.frame.function;
        self.at(id, |linker| match function.nodes.get(id) {
            Node::Variable(variable) => Ok(Route { start: linker.binding(variable), hops: Vec::new(), access }),
            Node::Field(base, name) => linker.route(base, access).and_then(|route| linker.field_route(route, name)),
            Node::Deref(base, fact) if !matches!(fact.map(|it| function.fact(it)), Some(Fact::Methods(_))) => {
                linker.route(base, access).map(|route| route.then(Hop::Deref))
            }
            Node::Deref(base, fact) => linker.referent(base, fact, access).map(|it| linker.route_from(it, access)),
            Node::Index(base, index, fact) => linker.index_route(base, index, fact.map(|it| function.fact(it)), access),
            _ => linker.val_for(id, None, access).map(|it| linker.route_from(it, access)),
        })
    }

    fn route_from(&mut self, temporary: Val, access: Access) -> Route {
        Route { start: self.pin_val(temporary), hops: Vec::new(), access }
    }

    fn field_route(&mut self, mut route: Route, name: &'static str) -> Flow<Route> {
        loop {
            let whole = self.arrive(&route).map(|whole| self.current(whole))?;
            let inner = self.opened(whole).0;
            if self.type_of(inner).is_numeric() {
                return self.field_of(whole, name, route.access).map(|it| self.route_from(it, route.access));
            }
            if !self.is_field_of_target(inner, name) {
                return Ok(route.then(Hop::Field(name)));
            }
            route = self.auto_deref(whole, route.access).map(|it| self.route_from(it, route.access))?;
        }
    }

    fn index_route(&mut self, base: NodeId, index: NodeId, fact: Option<&'static Fact>, access: Access) -> Flow<Route> {
        let mut route = self.route(base, access)?;
        let mut whole = self.arrive(&route).map(|whole| self.current(whole))?;
        if self.module.types.has_wrappers && self.is_wrapper(whole) {
            whole = self.indexed_target(whole, fact, access)?;
            route = self.route_from(whole, access);
            whole = route.start;
        }
        let (whole, index) = self.index_operands(whole, [base, index], fact, access)?;
        let inner = self.opened(whole).0;
        let is_glams = self.type_of(inner).is_numeric();
        if matches!(fact, Some(Fact::Methods(_))) || is_glams || !self.type_of(index).is_numeric() {
            let part = self.indexed(whole, index, fact, access)?;
            // Whatever changes a borrowed vector replaces a reference to it.
            let part = if is_glams && access == Access::Read { self.owned(part)? } else { part };
            return Ok(self.route_from(part, access));
        }
        self.value(index).map(|index| route.then(Hop::Element(self.pin_as("index", index))))
    }

    /// What is at the end of `route` now. A cell is not read.
    fn arrive(&mut self, route: &Route) -> Flow<Val> {
        self.spend(route.hops.len())?;
        route.hops.iter().try_fold(route.start, |val, &hop| {
            let val = self.current(val);
            let inner = self.opened(val).0;
            match hop {
                Hop::Field(name) => self.unread_field(inner, name, route.access),
                Hop::Deref => Ok(self.deref(val)),
                Hop::Element(index) => self.checked_element(inner, index, route.access),
            }
        })
    }

    fn is_changed_since(&mut self, val: Val, start: Time) -> bool {
        let parts = match self.peel(val) {
            Val::Cell(cell) if self.is_filled_since(cell, start) => return true,
            Val::Cell(cell) => vec![self.content(cell)],
            Val::Slice(slice) => vec![self.held(slice).base],
            Val::Aggregate(all) => self.members(all).to_vec(),
            _ => return false,
        };
        parts.into_iter().any(|part| self.is_changed_since(part, start))
    }

    /// What is behind the references at `place`, as far as that may hold more of them.
    #[cold]
    fn follow(&mut self, place: NodeId, start: Time) -> Flow<Option<Val>> {
        let mut held = match self.frame.function.nodes.get(place) {
            Node::Variable(variable) => Some(self.binding(variable)),
            Node::Deref(base, _) => self.follow(base, start)?,
            // What is taken from an element may be a copy, which no assignment to the array would reach.
            Node::Index(base, ..) => match self.follow(base, start)? {
                Some(array) if self.is_changed_since(array, start) => return self.learn(Lesson::PlacesHaveRoutes),
                _ => None,
            },
            Node::Field(base, name) if let Some(Val::Aggregate(whole)) = self.follow(base, start)? => {
                let members = self.module.types.members(self.held(whole).ty);
                members.iter().position(|member| member.name == name).map(|index| self.members(whole)[index])
            }
            _ => None,
        };
        while let Some(Val::Cell(cell)) = held.map(|held| self.peel(held)) {
            if self.is_filled_since(cell, start) {
                return self.learn(Lesson::PlacesHaveRoutes);
            }
            held = Some(self.content(cell));
        }
        Ok(held.map(|held| self.peel(held)))
    }
}

impl Route {
    fn then(mut self, hop: Hop) -> Self {
        self.hops.push(hop);
        self
    }
}
