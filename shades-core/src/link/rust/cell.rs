//! Cells: variables and joins whose value no single variable of the GPU can hold.
//!
//! A shared slice is a start and a length in some array. While every slice in a cell lies in one array that cannot
//! change, the cell only remembers that array. Otherwise it copies the elements into an array of its own. How long
//! that must be shows only at the last assignment, so the linker notes it in [`Capacities`] and starts again.

use super::Access;
use crate::graph::{NodeId, VariableId};
use crate::hash::Map;
use crate::ir::{ExprId, ExprKind, Shape, Ty, VarId};
use crate::link::value::{CHOSEN_AT_RUN_TIME, Place, Range, Slice, Through, Val};
use crate::link::{Flow, Linker, Stop};
use core::any::TypeId;

#[derive(Clone, Copy)]
pub(in crate::link) struct CellId(u32);

/// What a cell is in the source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::link) enum Holder {
    Variable(TypeId, VariableId),
    /// A node whose paths join, and the user's node that led there, since the library has many users.
    Join(TypeId, NodeId, NodeId),
}

/// The cells that hold slices, and how many elements each must be able to copy.
pub(in crate::link) type Capacities = Map<Holder, u32>;

#[derive(Default)]
pub(in crate::link) struct Cells {
    all: Vec<(Home, Slot)>,
    pub capacities: Capacities,
    /// The variables that a closure writes to.
    pub written_by_closures: Vec<Holder>,
    /// Their variables, which the function declares at its start, since any path may be the first to fill a cell.
    pub hoisted: Vec<VarId>,
}

#[derive(Clone, Copy)]
pub(in crate::link) struct Home {
    pub holder: Holder,
    pub depth: u16,
    /// Variables from here on may be gone, or have changed, when the cell is read.
    pub first_inner: VarId,
}

enum Slot {
    /// Nothing has been put in. The type is [`Ty::TRANSIENT`] where it is not known.
    Empty(Ty),
    Variable(Place),
    /// A copy of what a shared reference leads to. Rust lets it be replaced while other references lead there too.
    Referent(Place),
    Slice(Elements, [Place; 2]),
    Range([Place; 2], bool),
    Members(Ty, Vec<Slot>),
    /// What cannot be replaced, such as a `&mut`.
    Fixed(Val),
    /// What a reference led to when a closure was made. The closure captures that, unless it writes to the variable.
    Captured(Val),
}

#[derive(Clone, Copy)]
enum Elements {
    Remembered(Val),
    Copied(Place),
}

impl Linker {
    pub(in crate::link) fn variable_home(&self, variable: VariableId) -> Home {
        self.home(Holder::Variable(self.frame.function.id, variable))
    }

    #[inline]
    pub(in crate::link) fn join_home(&self, node: NodeId) -> Home {
        self.home(Holder::Join(self.frame.function.id, node, self.current_site().node))
    }

    #[inline]
    fn home(&self, holder: Holder) -> Home {
        Home { holder, depth: self.scope.depth, first_inner: VarId(self.module.variables.len() as u32) }
    }

    pub(in crate::link) fn cell(&mut self, home: Home, ty: Ty) -> CellId {
        self.cells.all.push((home, Slot::Empty(ty)));
        CellId(self.cells.all.len() as u32 - 1)
    }

    /// A cell for a variable that holds a shared reference to `value`.
    pub(super) fn reference_cell(&mut self, variable: VariableId, value: ExprId) -> Val {
        let (cell, place) =
            (self.cell(self.variable_home(variable), Ty::UNIT), self.mutable("", self.ty(value), Some(value)));
        self.name(place.read, variable);
        self.cells.all[cell.0 as usize].1 = Slot::Referent(place);
        Val::Cell(cell)
    }

    /// As [`Self::current`], but a reference that may be written to stays a place.
    pub(super) fn open_cell(&mut self, cell: CellId, access: Access) -> Flow<Val> {
        match self.cells.all[cell.0 as usize] {
            (_, Slot::Referent(place)) if access == Access::Write => Ok(Val::Place(place)),
            (home, Slot::Captured(_)) if access == Access::Write => self.share_with_closures(home.holder),
            _ => Ok(self.current(Val::Cell(cell))),
        }
    }

    /// What a closure that is not `move` sees of a variable, if that is not the variable itself.
    pub(super) fn captured_referent(&mut self, val: Val) -> Option<Val> {
        let Val::Cell(cell) = val else { return None };
        let (home, Slot::Referent(_) | Slot::Slice(..)) = self.cells.all[cell.0 as usize] else { return None };
        if self.cells.written_by_closures.contains(&home.holder) {
            return None;
        }
        let (referent, captured) = (self.current(val), self.cell(home, Ty::UNIT));
        self.cells.all[captured.0 as usize].1 = Slot::Captured(referent);
        Some(Val::Cell(captured))
    }

    fn share_with_closures<T>(&mut self, holder: Holder) -> Flow<T> {
        self.cells.written_by_closures.push(holder);
        Err(Stop::Failed)
    }

    pub(in crate::link) fn put(&mut self, cell: CellId, val: Val) -> Flow<()> {
        self.with_slot(cell, |linker, slot, home| linker.put_in(slot, val, home))
    }

    /// What `val` holds now, if it is a cell.
    #[inline(always)]
    pub(in crate::link) fn current(&mut self, val: Val) -> Val {
        if let Val::Cell(cell) = val { self.with_slot(cell, Self::get_from) } else { val }
    }

    /// A copy of what a cell holds now.
    pub(in crate::link) fn copy_of_cell(&mut self, cell: CellId) -> Flow<Val> {
        let val = self.current(Val::Cell(cell));
        self.owned(val)
    }

    #[cold]
    fn with_slot<T>(&mut self, cell: CellId, work: impl FnOnce(&mut Self, &mut Slot, Home) -> T) -> T {
        let (home, slot) = &mut self.cells.all[cell.0 as usize];
        let (home, mut slot) = (*home, core::mem::replace(slot, Slot::Empty(Ty::UNIT)));
        let result = work(self, &mut slot, home);
        self.cells.all[cell.0 as usize].1 = slot;
        result
    }

    /// Whether `val` is a shared slice in `holder`. Coercions leave no trace, so an array may turn out to be one.
    pub(in crate::link) fn is_shared_slice(&self, val: Val, declared: Ty, holder: Holder) -> bool {
        let is_slice = |ty| matches!(self.module.types.shape(ty), Shape::Slice(_));
        match self.peel_from(val, Through::Nothing) {
            (_, Through::Mutable) => false,
            (Val::Slice(_), _) => true,
            (inner, _) if self.array_of(inner).is_some() => {
                is_slice(declared) || self.cells.capacities.contains_key(&holder)
            }
            (inner, _) => is_slice(self.type_of(inner)),
        }
    }

    /// Starts linking again, now that `holder` is known to hold slices and to copy up to `capacity` elements.
    pub(in crate::link) fn relink<T>(&mut self, holder: Holder, capacity: u32) -> Flow<T> {
        match self.cells.capacities.insert(holder, capacity) {
            Some(earlier) if earlier >= capacity => self.unsupported(CHOSEN_AT_RUN_TIME),
            _ => Err(Stop::Failed),
        }
    }

    /// The element and length of an array that a variable could hold.
    pub(in crate::link) fn array_of(&self, val: Val) -> Option<(Ty, u32)> {
        let ty = self.type_of(val);
        match self.module.types.shape(ty) {
            Shape::Array(element, len) if !self.module.types.is_transient(ty) => Some((element, len)),
            _ => None,
        }
    }

    /// Whether `val` stands in for a reference in a variant that is not the current one.
    pub(in crate::link) fn is_absent(&self, val: Val) -> bool {
        matches!(val, Val::Value(value) if self.module.types.is_transient(self.ty(value)))
    }

    fn put_in(&mut self, slot: &mut Slot, val: Val, home: Home) -> Flow<()> {
        if self.is_absent(val) {
            return Ok(());
        }
        if let Slot::Empty(ty) = *slot {
            *slot = self.slot_for(val, ty, home)?;
            if let Slot::Fixed(_) = slot {
                return Ok(());
            }
        }
        match (slot, self.peel_shared(val)) {
            (Slot::Captured(_), _) => self.share_with_closures(home.holder),
            (&mut (Slot::Variable(place) | Slot::Referent(place)), _) if self.type_of(val) != self.ty(place.read) => {
                self.relink(home.holder, 0)
            }
            (&mut (Slot::Variable(place) | Slot::Referent(place)), _) => {
                self.storable(val).and_then(|value| self.store(place, value))
            }
            (&mut Slot::Slice(elements, bounds), _) => {
                let (base, start, len) = self.as_slice(val)?;
                self.put_elements(elements, base, home.holder)?;
                self.store_both(bounds, [start, len])
            }
            (&mut Slot::Range(bounds, _), Val::Range(range)) => match self.held(range) {
                Range { start: Some(start), end: Some(end), .. } => self.store_both(bounds, [start, end]),
                _ => self.unsupported(CHOSEN_AT_RUN_TIME),
            },
            (Slot::Members(_, slots), Val::Aggregate(aggregate)) => slots
                .iter_mut()
                .enumerate()
                .try_for_each(|(index, slot)| self.put_member(slot, self.members(aggregate)[index], home)),
            _ => self.unsupported(CHOSEN_AT_RUN_TIME),
        }
    }

    fn put_member(&mut self, slot: &mut Slot, member: Val, home: Home) -> Flow<()> {
        let member = self.current(member);
        self.put_in(slot, member, home)
    }

    /// A shared reference to what a cell can copy is as good as the copy.
    fn peel_shared(&self, val: Val) -> Val {
        if let Val::Shared(_) = val { self.peel(val) } else { val }
    }

    fn store_both(&mut self, places: [Place; 2], values: [ExprId; 2]) -> Flow<()> {
        places.into_iter().zip(values).try_for_each(|(place, value)| self.store(place, value))
    }

    fn slot_for(&mut self, val: Val, ty: Ty, home: Home) -> Flow<Slot> {
        if self.is_shared_slice(val, ty, home.holder) {
            let base = self.as_slice(val)?.0;
            let lasts = self.readable(base).is_some_and(|array| {
                (matches!(base, Val::Value(_)) && self.is_pinned(array) || self.is_global(array))
                    && self.outlives(base, home.first_inner)
            });
            return match self.array_of(base) {
                Some((element, len)) if !lasts || self.capacity(home.holder) > 0 => {
                    Ok(self.copying(element, len, home))
                }
                _ if lasts => Ok(self.slice_slot(Elements::Remembered(base))),
                _ => self.unsupported(CHOSEN_AT_RUN_TIME),
            };
        }
        if let Some(value) = self.as_value(val) {
            return Ok(Slot::Variable(self.hoisted("chosen", self.ty(value))));
        }
        Ok(match self.peel_shared(val) {
            Val::Aggregate(aggregate) => {
                let ty = self.held(aggregate).ty;
                let types = (0..self.members(aggregate).len()).map(|index| self.member_type(ty, index));
                Slot::Members(ty, types.map(Slot::Empty).collect())
            }
            // A variable would have to keep its place among the items.
            Val::Range(_) | Val::Iterator(_) if matches!(home.holder, Holder::Variable(..)) => {
                return self.unsupported(CHOSEN_AT_RUN_TIME);
            }
            Val::Range(range) if self.held(range).start.is_some() => {
                let Range { start, inclusive, .. } = self.held(range);
                let ty = start.map_or(Ty::U32, |start| self.ty(start));
                Slot::Range(["start", "end"].map(|hint| self.hoisted(hint, ty)), inclusive)
            }
            _ => {
                let val = self.pin_val(val);
                if self.scope.depth != home.depth && !self.outlives(val, home.first_inner) {
                    return self.unsupported(CHOSEN_AT_RUN_TIME);
                }
                Slot::Fixed(val)
            }
        })
    }

    /// The type of an aggregate's member or element.
    pub(in crate::link) fn member_type(&self, ty: Ty, index: usize) -> Ty {
        let types = &self.module.types;
        types.element(ty).map_or_else(|| types.members(ty)[index].ty, |(element, _)| element)
    }

    fn capacity(&self, holder: Holder) -> u32 {
        self.cells.capacities.get(&holder).copied().unwrap_or(0)
    }

    fn copying(&mut self, element: Ty, len: u32, home: Home) -> Slot {
        let ty = self.module.types.array(element, len.max(self.capacity(home.holder)).max(1));
        let elements = self.hoisted("elements", ty);
        self.slice_slot(Elements::Copied(elements))
    }

    fn slice_slot(&mut self, elements: Elements) -> Slot {
        Slot::Slice(elements, ["start", "len"].map(|hint| self.hoisted(hint, Ty::U32)))
    }

    fn hoisted(&mut self, hint: &'static str, ty: Ty) -> Place {
        if !self.module.types.has_data(ty) {
            return Place { read: self.zero(ty) };
        }
        let variable = self.variable(hint, ty);
        self.cells.hoisted.push(variable);
        self.as_place(variable)
    }

    fn put_elements(&mut self, elements: Elements, base: Val, holder: Holder) -> Flow<()> {
        let (Elements::Copied(Place { read: own })
        | Elements::Remembered(Val::Value(own) | Val::Place(Place { read: own }))) = elements
        else {
            unreachable!("a cell remembers only what it can read")
        };
        if self.readable(base).is_some_and(|base| self.module.is_same(base, own)) {
            return Ok(());
        }
        let (Some((_, len)), Some((_, capacity))) = (self.array_of(base), self.array_of(Val::Value(own))) else {
            return self.unsupported(CHOSEN_AT_RUN_TIME);
        };
        let (source, count) = (self.value(base)?, self.uint(len));
        match elements {
            Elements::Copied(copy) if len == capacity => self.store(copy, source),
            Elements::Copied(_) if len < capacity => self.for_indices(count, None, |linker, position| {
                let (read, element) = (linker.element(own, position), linker.element(source, position));
                linker.store(Place { read }, element)
            }),
            _ => self.relink(holder, len.max(capacity).max(1)),
        }
    }

    fn get_from(&mut self, slot: &mut Slot, home: Home) -> Val {
        // In a loop, what is put in further down can be read here.
        if let Slot::Empty(ty) = *slot {
            *slot = match self.module.types.shape(ty) {
                Shape::Slice(element) if !self.module.types.is_transient(element) => self.copying(element, 0, home),
                _ => Slot::Fixed(self.zero_val(ty)),
            };
        }
        match *slot {
            Slot::Variable(place) => Val::Place(place),
            Slot::Referent(place) => {
                let copy = Val::Value(self.pin(place.read));
                self.refer(Through::Shared, copy)
            }
            Slot::Slice(elements, bounds) => {
                let base = match elements {
                    Elements::Remembered(base) => base,
                    Elements::Copied(copy) => Val::Value(self.pin_as("elements", copy.read)),
                };
                let [start, len] = self.read_both(["start", "len"], bounds);
                let slice = Val::Slice(self.hold(Slice { base, start, len }));
                self.refer(Through::Shared, slice)
            }
            Slot::Range(bounds, inclusive) => {
                let [start, end] = self.read_both(["start", "end"], bounds).map(Some);
                Val::Range(self.hold(Range { start, end, inclusive }))
            }
            Slot::Members(ty, ref mut slots) => {
                let members: Vec<_> = slots.iter_mut().map(|slot| self.get_from(slot, home)).collect();
                self.aggregate(ty, &members)
            }
            Slot::Fixed(val) | Slot::Captured(val) => val,
            Slot::Empty(_) => unreachable!("it has just been filled"),
        }
    }

    fn read_both(&mut self, hints: [&'static str; 2], places: [Place; 2]) -> [ExprId; 2] {
        [0, 1].map(|index| self.pin_as(hints[index], places[index].read))
    }

    /// Whether `val` is a reference that mentions no variable from `first_inner` on.
    fn outlives(&self, val: Val, first_inner: VarId) -> bool {
        match self.peel(val) {
            Val::Slice(slice) => {
                let Slice { base, start, len } = self.held(slice);
                self.outlives(base, first_inner) && [start, len].iter().all(|&bound| self.is_outer(bound, first_inner))
            }
            Val::Place(place) => {
                let mut parts = [Some(place.read), self.target(place).guard].into_iter().flatten();
                parts.all(|part| self.is_outer(part, first_inner))
            }
            inner => self.readable(inner).is_some_and(|expr| self.is_outer(expr, first_inner)),
        }
    }

    fn is_outer(&self, expr: ExprId, first_inner: VarId) -> bool {
        let kind = &self.module[expr].kind;
        let mut outer =
            !matches!(*kind, ExprKind::Variable(variable) if variable >= first_inner) || self.is_global(expr);
        self.module.for_each_child(kind, |child| outer &= self.is_outer(child, first_inner));
        outer
    }
}
