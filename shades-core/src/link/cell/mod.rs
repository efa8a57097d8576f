//! Cells: variables and joins whose value no single variable of the GPU can hold.
//!
//! A cell takes what is put in apart. A tuple or struct gets a cell for each member, and a shared slice two variables
//! for its bounds. Anything else goes to `stored`, which keeps its run-time data in variables and remembers the rest.

mod anatomy;
mod borrowed;
mod stored;

pub(super) use anatomy::{Owned, Walk};

use super::build::Time;
use super::lessons::Lesson;
use super::value::{NOT_ASSIGNABLE, Place, Slice, Through, Val};
use super::{Flow, Linker, Stop};
use crate::few::Each;
use crate::graph::{NodeId, ScopedHandle, VariableId};
use crate::ir::{ExprId, Facts, Shape, Ty, VarId};
use core::any::TypeId;
use stored::Stored;

#[derive(Clone, Copy, Hash)]
pub(super) struct CellId(u32);

/// What a cell is in the source. Rust gives one holder one type, so what is learnt of it holds wherever it is met.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Holder {
    function: TypeId,
    role: Role,
    /// The user's function and node that led there, since the library has many users. The user's own variables need none.
    site: Option<(TypeId, NodeId)>,
    /// Stands for the way to a member of what is held.
    part: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Variable(VariableId),
    /// A node whose paths join.
    Join(NodeId),
    /// A node whose value is lent.
    Temporary(NodeId),
    /// Part of an iterator, or of any other temporary.
    State,
}

impl Holder {
    pub fn is_whole(self) -> bool {
        self.part == 0
    }

    /// Stands for all its members or elements, of which some hold slices.
    pub fn inside(self) -> Self {
        Self { part: !self.part, ..self }
    }

    fn is_join(self) -> bool {
        matches!(self.role, Role::Join(_))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Home {
    pub holder: Holder,
    pub depth: u16,
    /// Variables from here on may be gone, or have changed, when the cell is read.
    pub first_inner: VarId,
    /// How many loops are around it.
    loops: u16,
}

impl Home {
    fn of_part(self, index: usize) -> Self {
        let part = (self.holder.part + index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1;
        Self { holder: Holder { part, ..self.holder }, ..self }
    }
}

#[derive(Default)]
pub(super) struct Cells {
    all: Vec<Cell>,
    /// Their variables, which the function declares at its start, since any path may be the first to fill a cell.
    pub hoisted: Vec<VarId>,
    /// The cells that got a new kind of content after they were read, and when that was.
    outdated: Vec<(CellId, usize)>,
    /// What the variables with arrays are in the source, in case one turns out to hold a slice.
    holders: Vec<(VarId, Holder)>,
    /// The frames before this may belong to a closure in a cell, and outlast their functions.
    pub kept_frames: u32,
}

struct Cell {
    home: Home,
    slot: Slot,
    /// How many expressions there were when it was last read.
    read_at: Option<usize>,
    filled_at: Time,
    /// If it stands in for one of several cells: the position of that, and all of them.
    originals: Option<(ExprId, Vec<CellId>)>,
}

#[derive(Clone)]
enum Slot {
    /// Nothing has been put in. The type is [`Ty::TRANSIENT`] where it is not known.
    Empty(Ty),
    Variable(Place),
    /// The array or buffer, the start and the length.
    Slice(CellId, [Place; 2]),
    Members(Ty, Vec<CellId>),
    Stored(Stored),
    /// It is the one of these cells at this position. Their state is changed where it is, so no copy can stand in.
    Among(ExprId, Vec<CellId>),
    /// What a cell behind a `&` held. It is still a cell, so that a clone gets one.
    Frozen(Val),
}

impl core::ops::Index<CellId> for Cells {
    type Output = Home;

    fn index(&self, cell: CellId) -> &Home {
        &self.all[cell.0 as usize].home
    }
}

impl Linker {
    pub(super) fn variable_home(&self, variable: VariableId) -> Home {
        self.home(Role::Variable(variable))
    }

    #[inline]
    pub(super) fn join_home(&self, node: NodeId) -> Home {
        self.home(Role::Join(node))
    }

    pub(super) fn temporary_home(&self, node: NodeId) -> Home {
        self.home(Role::Temporary(node))
    }

    pub(super) fn state_home(&self) -> Home {
        self.home(Role::State)
    }

    #[inline]
    fn home(&self, role: Role) -> Home {
        let (function, site) = (self.frame.function, self.current_site());
        let is_users_variable = matches!(role, Role::Variable(_)) && !function.is_library();
        let site = (!is_users_variable).then_some((site.function.id, site.node));
        let holder = Holder { function: function.id, role, site, part: 0 };
        let first_inner = VarId(self.module.variables.len() as u32);
        Home { holder, depth: self.scope.depth, first_inner, loops: self.loop_depth() as u16 }
    }

    /// The members of a struct or tuple differ in type, and an array's do not.
    pub(super) fn member_home(&self, home: Home, ty: Ty, index: usize) -> Home {
        home.of_part(if self.module.types.element(ty).is_some() { 0 } else { index })
    }

    pub(super) fn cell(&mut self, home: Home, ty: Ty) -> CellId {
        self.cells.all.push(Cell { home, slot: Slot::Empty(ty), read_at: None, filled_at: 0, originals: None });
        CellId(self.cells.all.len() as u32 - 1)
    }

    fn slot(&mut self, cell: CellId) -> &mut Slot {
        &mut self.cells.all[cell.0 as usize].slot
    }

    /// `val` as something that can be written to, and that nothing else mentions. `declared` is its type, if known.
    pub(super) fn changeable_copy(&mut self, val: Val, declared: Ty, home: Home) -> Flow<Val> {
        let val = self.as_kept(val, declared, home.holder)?;
        let is_slice = !self.type_of(val).is_numeric() && self.is_shared_slice(val, declared, home.holder);
        if !is_slice && !self.is_absent(val) {
            if let Some(value) = self.as_value(val) {
                let place = self.mutable_from(value);
                return Ok(Val::Place(self.held_by(home.holder, place)));
            }
            if let Val::Aggregate(aggregate) = val {
                let (ty, mut members) = (self.held(aggregate).ty, self.members(aggregate).to_vec());
                for (index, member) in members.iter_mut().enumerate() {
                    *member =
                        self.changeable_copy(*member, self.member_type(ty, index), self.member_home(home, ty, index))?;
                }
                return Ok(self.aggregate(ty, &members));
            }
            if !self.lessons.has(Lesson::VariablesAreCells) {
                return self.resumable(val).map(|val| self.detached(val));
            }
        }
        let cell = self.cell(home, declared);
        self.put(cell, val).map(|()| Val::Cell(cell))
    }

    /// Notes that the variable `place` is `holder`.
    pub(super) fn held_by(&mut self, holder: Holder, place: Place) -> Place {
        let variable = self.module.root(place.read).filter(|_| self.module.types.has_array(self.ty(place.read)));
        self.cells.holders.extend(variable.map(|variable| (variable, holder)));
        place
    }

    pub(super) fn holder_of(&self, variable: VarId) -> Option<Holder> {
        self.cells.holders.iter().rfind(|(own, _)| *own == variable).map(|&(_, holder)| holder)
    }

    /// The members or elements of `whole`, if it has `count` of them. Otherwise Rust has made a slice of it.
    pub(super) fn members_if(&mut self, whole: Val, count: usize) -> Option<Vec<Val>> {
        let members = match self.opened(whole).0 {
            Val::Aggregate(all) => self.members(all).to_vec(),
            plain => {
                let plain = self.as_value(plain).map(|plain| self.pin(plain))?;
                self.parts(plain).into_iter().map(Val::Value).collect()
            }
        };
        (members.len() == count).then_some(members)
    }

    /// Whether `val` stands in for a reference, closure or iterator in a variant that is not the current one.
    pub(super) fn is_absent(&self, val: Val) -> bool {
        matches!(self.peel(val), Val::Value(value) if self.module.types.is_transient(self.ty(value)))
    }

    /// Whether `val` is such a stand-in, or a tuple or struct with one. No code that uses it can run.
    pub(super) fn is_missing(&mut self, val: Val) -> bool {
        let inner = self.opened(val).0;
        let (ty, types) = (self.type_of(inner), &self.module.types);
        match inner {
            Val::Aggregate(all) if types.variants(ty).is_empty() => {
                (0..self.members(all).len()).any(|index| self.is_missing(self.members(all)[index]))
            }
            _ => self.is_absent(inner) && !matches!(types.shape(ty), Shape::Array(..)),
        }
    }

    /// The type of an aggregate's member or element.
    pub(super) fn member_type(&self, ty: Ty, index: usize) -> Ty {
        let types = &self.module.types;
        types.element(ty).map_or_else(|| types.members(ty)[index].ty, |(element, _)| element)
    }

    /// A copy of the cell at `index` among `originals`, which also puts into that whatever it is given.
    pub(super) fn stand_in(&mut self, index: ExprId, originals: Vec<CellId>, ty: Ty) -> Flow<CellId> {
        let cell = self.cell(self.state_home(), ty);
        self.at_position(index, &originals, &|linker, original| linker.put(cell, Val::Cell(original)))?;
        self.cells.all[cell.0 as usize].originals = Some((index, originals));
        Ok(cell)
    }

    /// Another name for the cell at `index` among `originals`.
    pub(super) fn cell_among(&mut self, index: ExprId, originals: Vec<CellId>) -> CellId {
        let cell = self.cell(self.state_home(), Ty::TRANSIENT);
        *self.slot(cell) = Slot::Among(index, originals);
        cell
    }

    #[inline]
    pub(super) fn has_cells(&self) -> bool {
        !self.cells.all.is_empty()
    }

    pub(super) fn is_filled_since(&self, cell: CellId, time: Time) -> bool {
        self.cells.all[cell.0 as usize].filled_at > time
    }

    #[cold]
    pub(super) fn put(&mut self, cell: CellId, val: Val) -> Flow<()> {
        let val = if let Val::Cell(other) = val { self.copy_of_cell(other)? } else { val };
        if self.is_absent(val) {
            return Ok(());
        }
        self.fill_cell(cell, val)?;
        self.note_write(0);
        self.cells.all[cell.0 as usize].filled_at = self.operands.writes.now;
        let Some((index, originals)) = self.cells.all[cell.0 as usize].originals.clone() else { return Ok(()) };
        let content = self.content(cell);
        if self.has_state(content) {
            let own = &mut self.cells.all[cell.0 as usize];
            (own.slot, own.originals) = (Slot::Among(index, originals.clone()), None);
        }
        self.at_position(index, &originals, &|linker, original| linker.put(original, content))
    }

    fn fill_cell(&mut self, cell: CellId, val: Val) -> Flow<()> {
        let home = self.cells[cell];
        let val = match (val, self.holds_mutable(cell)) {
            (Val::Mutable(_), lent) if lent == Some(false) || self.lessons.holds_shared(home.holder) => {
                self.reborrowed(val)?
            }
            (_, Some(true)) if self.is_unlent(val) => return self.learn_of_shared(home.holder),
            _ => val,
        };
        let val = match *self.slot(cell) {
            Slot::Empty(declared) => self.as_kept(val, declared, home.holder)?,
            Slot::Variable(_) | Slot::Members(..) => self.as_kept(val, Ty::TRANSIENT, home.holder)?,
            Slot::Slice(..) | Slot::Stored(_) | Slot::Among(..) => val,
            Slot::Frozen(_) => return self.unsupported(NOT_ASSIGNABLE),
        };
        if let Slot::Empty(ty) = *self.slot(cell) {
            *self.slot(cell) = self.slot_for(val, ty, home);
            self.outdate(cell);
        }
        match *self.slot(cell) {
            Slot::Variable(place) => match self.as_value_for(val, self.ty(place.read)) {
                Some(value) if self.ty(value) == self.ty(place.read) => {
                    self.check_unborrowed(place).and_then(|()| self.store(place, value))
                }
                _ => self.learn_from(home.holder, self.ty(place.read), val),
            },
            Slot::Slice(elements, bounds) => {
                let (base, start, len) = self.as_slice(val)?;
                let base = self.refer(Through::Shared, base);
                self.put_stored(elements, base)?;
                bounds.into_iter().zip([start, len]).try_for_each(|(place, value)| self.store(place, value))
            }
            Slot::Members(_, ref members) => {
                let cells = members.clone();
                match self.members_if(val, cells.len()) {
                    Some(members) => cells.into_iter().zip(members).try_for_each(|(cell, new)| self.put(cell, new)),
                    None => self.learn_of_slices(home.holder),
                }
            }
            Slot::Among(index, ref originals) => {
                let originals = originals.clone();
                self.at_position(index, &originals, &|linker, original| linker.put(original, val))
            }
            _ if home.holder.is_join() => self.put_stored(cell, val),
            _ => self.resumable(val).and_then(|val| self.put_stored(cell, val)),
        }
    }

    /// Gives an empty cell the variable or members that it would need for `model`.
    pub(super) fn prepare_for(&mut self, cell: CellId, model: Val) {
        if let (&mut Slot::Empty(ty), Val::Place(_) | Val::Aggregate(_)) = (self.slot(cell), model) {
            *self.slot(cell) = self.slot_for(model, ty, self.cells[cell]);
            self.outdate(cell);
        }
    }

    /// Whether the references in `cell` are `&mut`s, if that is known.
    fn holds_mutable(&self, cell: CellId) -> Option<bool> {
        match &self.cells.all[cell.0 as usize].slot {
            Slot::Empty(declared) => (!self.module.types.may_be_lent(*declared)).then_some(false),
            Slot::Variable(_) | Slot::Slice(..) | Slot::Members(..) => Some(false),
            Slot::Stored(stored) if stored.is_mutable_reference() => Some(true),
            Slot::Stored(stored) if stored.is_shared_reference() => Some(false),
            Slot::Stored(_) | Slot::Among(..) | Slot::Frozen(_) => None,
        }
    }

    fn slot_for(&mut self, val: Val, ty: Ty, home: Home) -> Slot {
        if self.is_shared_slice(val, ty, home.holder) {
            let elements = self.cell(home, Ty::TRANSIENT);
            *self.slot(elements) = Slot::Stored(Stored::default());
            return Slot::Slice(elements, ["start", "len"].each(|hint| self.hoisted(home, hint, Ty::U32)));
        }
        if let Some(value) = self.as_value(val) {
            let place = self.hoisted(home, "chosen", self.ty(value));
            return Slot::Variable(self.held_by(home.holder, place));
        }
        match self.opened(val) {
            (Val::Aggregate(aggregate), Through::Nothing | Through::Shared) => {
                let (ty, count) = (self.held(aggregate).ty, self.members(aggregate).len());
                Slot::Members(
                    ty,
                    (0..count)
                        .map(|index| self.cell(self.member_home(home, ty, index), self.member_type(ty, index)))
                        .collect(),
                )
            }
            _ => Slot::Stored(Stored::default()),
        }
    }

    fn hoisted(&mut self, home: Home, hint: &'static str, ty: Ty) -> Place {
        if !self.module.types.has_data(ty) {
            return Place { read: self.zero(ty) };
        }
        let variable = self.variable(hint, ty);
        // Until it is declared, this tells how long its value lasts.
        self.module[variable].handle = ScopedHandle::FunVar { subscope: home.depth, handle: 0 };
        self.cells.hoisted.push(variable);
        self.as_place(variable)
    }

    /// What `val` holds now, if it is a cell. An iterator stays in its cell, where it can be advanced or replaced.
    #[inline(always)]
    pub(super) fn current(&mut self, val: Val) -> Val {
        if let Val::Cell(cell) = val { self.open_cell(cell) } else { val }
    }

    #[cold]
    pub(super) fn open_cell(&mut self, cell: CellId) -> Val {
        if self.holds_iterator(cell) { Val::Cell(cell) } else { self.content(cell) }
    }

    fn holds_iterator(&self, cell: CellId) -> bool {
        match &self.cells.all[cell.0 as usize].slot {
            Slot::Stored(stored) => stored.is_iterator(),
            Slot::Among(_, originals) => originals.iter().any(|&original| self.holds_iterator(original)),
            Slot::Frozen(content) => matches!(content, Val::Iterator(_)),
            _ => false,
        }
    }

    /// As [`Self::peel_from`], and through the cells that a `&mut` leads to.
    #[inline]
    pub(super) fn opened(&mut self, val: Val) -> (Val, Through) {
        match self.peel_from(val, Through::Nothing) {
            (Val::Cell(cell), through) => self.behind_cell(cell, through),
            peeled => peeled,
        }
    }

    #[cold]
    fn behind_cell(&mut self, mut cell: CellId, mut through: Through) -> (Val, Through) {
        loop {
            let content = self.open_cell(cell);
            (cell, through) = match self.peel_from(content, through) {
                (Val::Cell(next), through) if !matches!(content, Val::Cell(_)) => (next, through),
                peeled => return peeled,
            };
        }
    }

    /// Whether `&mut` of the cell must lead to the cell, for what is in it cannot be written in place.
    pub(super) fn is_lent_whole(&mut self, cell: CellId) -> bool {
        match self.slot(cell) {
            Slot::Variable(_) | Slot::Members(..) => false,
            Slot::Empty(_) | Slot::Slice(..) | Slot::Stored(_) | Slot::Among(..) | Slot::Frozen(_) => true,
        }
    }

    /// What `val` holds now, if it is a cell with a `&mut`.
    pub(super) fn lent_content(&mut self, val: Val) -> Option<Val> {
        let Val::Cell(cell) = val else { return None };
        match self.slot(cell) {
            Slot::Stored(stored) if stored.is_mutable_reference() => Some(self.content(cell)),
            &mut Slot::Frozen(reference @ Val::Mutable(_)) => Some(reference),
            _ => None,
        }
    }

    /// What a cell holds now. Its values are pinned, and its state is still the cell's.
    pub(super) fn content(&mut self, cell: CellId) -> Val {
        self.cells.all[cell.0 as usize].read_at = Some(self.module.exprs.len());
        let home = self.cells[cell];
        match self.slot(cell).clone() {
            Slot::Empty(ty) => self.zero_val(ty),
            Slot::Variable(place) => Val::Place(place),
            Slot::Slice(elements, [start, len]) => {
                let base = self.content(elements);
                let [start, len] = [start, len].each(|bound| self.held_value(bound.read, home));
                let slice = Val::Slice(self.hold(Slice { base: self.peel(base), start, len, is_array: false }));
                self.refer(Through::Shared, slice)
            }
            Slot::Members(ty, members) => {
                let mut member = |cell| if self.is_lent_whole(cell) { Val::Cell(cell) } else { self.content(cell) };
                let members: Vec<_> = members.into_iter().map(&mut member).collect();
                self.aggregate(ty, &members)
            }
            Slot::Stored(stored) => self.stored_content(&stored, home),
            Slot::Frozen(content) => content,
            Slot::Among(index, originals) => {
                let contents: Vec<_> = originals.into_iter().map(|original| self.content(original)).collect();
                self.choice(index, &contents)
            }
        }
    }

    /// The value that one of a cell's variables has now. A join is not filled again while its value is in use.
    fn held_value(&mut self, read: ExprId, home: Home) -> ExprId {
        match (self.module.root(read), home.holder.role) {
            (Some(variable), Role::Join(_)) => self.read(variable, Facts::UNKNOWN),
            (Some(variable), _) => self.pin_as(self.module[variable].name, read),
            (None, _) => read,
        }
    }

    /// A copy of what a cell holds now.
    pub(super) fn copy_of_cell(&mut self, cell: CellId) -> Flow<Val> {
        match self.content(cell) {
            iterator @ Val::Iterator(_) if !self.cells[cell].holder.is_join() => self.duplicate(iterator),
            val => self.owned(val),
        }
    }

    /// Notes that the code which has read `cell` so far does not know all that it can hold.
    fn outdate(&mut self, cell: CellId) {
        self.cells.outdated.extend(self.cells.all[cell.0 as usize].read_at.map(|time| (cell, time)));
    }

    /// Whether some loop may yet be linked again.
    pub(super) fn has_outdated_cells(&self) -> bool {
        !self.cells.outdated.is_empty()
    }

    /// Links a loop. What its end puts in a cell can be read at its start, so a new kind of content links it again.
    #[inline]
    pub(super) fn until_settled(&mut self, mut link_loop: impl FnMut(&mut Self) -> Flow<()>) -> Flow<()> {
        let (statements, began) = (self.open.len(), self.doubts.now);
        loop {
            let (start, known) = (self.module.exprs.len(), self.cells.outdated.len());
            let result = link_loop(self);
            let is_outdated = self.cells.outdated[known..]
                .iter()
                .any(|&(cell, time)| self.cells[cell].depth <= self.scope.depth && time >= start);
            if result == Err(Stop::Failed) {
                return result;
            }
            if !is_outdated {
                return self.check_next_round(began).and(result);
            }
            self.open.truncate(statements);
            self.spend(self.module.exprs.len() - start + 1)?;
        }
    }
}
