//! The elements of an array that holds slices, references, closures or iterators. Each has variables of its own.
//!
//! One that is chosen at run time is put together part by part. A place forks, an iterator or closure with state
//! is a choice among the originals, and the rest is a copy. If that is assigned to, it passes the new content on.

use super::Access;
use crate::graph::{NodeId, Primitive, Scalar};
use crate::ir::{ExprId, Ty};
use crate::link::lessons::{Lesson, UNSEEN_SLICE};
use crate::link::value::{Aggregate, Id, Val};
use crate::link::{Flow, Linker};

impl Linker {
    /// For a write, an element that is a cell is not read.
    #[cold]
    pub(super) fn element_of_aggregate(&mut self, array: Id<Aggregate>, index: ExprId, access: Access) -> Flow<Val> {
        let elements = self.members(array).to_vec();
        if let Some(&element) = self.known(index).and_then(|position| elements.get(position as usize)) {
            return Ok(if access == Access::Write { self.as_assignee(element) } else { self.current(element) });
        }
        let index = self.convert(index, Scalar::U32);
        let (index, ty) = (self.pin(index), self.member_type(self.held(array).ty, 0));
        self.chosen_part(index, elements, ty, access)
    }

    /// `val`, opened unless it is a cell that is written to as a whole.
    pub(in crate::link) fn as_assignee(&mut self, val: Val) -> Val {
        match val {
            Val::Cell(cell) if !self.is_lent_whole(cell) => self.content(cell),
            _ => val,
        }
    }

    /// The one of `parts` at `index`. They are the same part of each element.
    fn chosen_part(&mut self, index: ExprId, mut parts: Vec<Val>, ty: Ty, access: Access) -> Flow<Val> {
        self.spend(parts.len())?;
        parts.iter_mut().for_each(|part| *part = self.as_assignee(*part));
        if access == Access::Write
            && !self.lessons.has(Lesson::VariablesAreCells)
            && parts.iter().any(|&part| self.refers_to_members(part))
        {
            return self.learn(Lesson::VariablesAreCells);
        }
        if parts.iter().any(|part| matches!(part, Val::Shared(_))) || !parts.iter().any(|&part| self.has_state(part)) {
            return self.copy_at(index, &parts, ty);
        }
        self.even_out(&mut parts)?;
        let contents: Vec<_> =
            parts.iter().map(|&part| if let Val::Cell(cell) = part { self.content(cell) } else { part }).collect();
        if let Some(members) = self.members_of_each(&parts) {
            let whole = self.type_of(parts[0]);
            let chosen = (members.into_iter().enumerate())
                .map(|(member, parts)| self.chosen_part(index, parts, self.member_type(whole, member), access));
            let chosen = chosen.collect::<Flow<Vec<_>>>()?;
            return Ok(self.aggregate_of_pinned(whole, &chosen));
        }
        if parts.iter().all(|&part| matches!(part, Val::Place(_)) && self.type_of(part) == self.type_of(parts[0])) {
            return self.place_at(index, &parts, access);
        }
        let has_state = contents.iter().any(|&content| self.has_state(content));
        let is_code = |val| matches!(val, Val::Iterator(_) | Val::Closure(_) | Val::Item(_) | Val::Choice(_));
        if has_state && !contents.iter().all(|&content| is_code(content) || self.is_absent(content)) {
            return self.learn_of_elements(&contents).map(|()| contents[0]);
        }
        let cells: Option<Vec<_>> =
            parts.iter().map(|&part| if let Val::Cell(cell) = part { Some(cell) } else { None }).collect();
        match cells.filter(|_| access == Access::Write) {
            Some(cells) if has_state => Ok(Val::Cell(self.cell_among(index, cells))),
            Some(cells) => self.stand_in(index, cells, ty).map(Val::Cell),
            None if has_state => Ok(self.choice(index, &contents)),
            None => self.copy_at(index, &contents, ty),
        }
    }

    /// Whether it holds a `&` to a tuple or struct. A copy of that would take what is assigned to it, and lose it.
    fn refers_to_members(&self, val: Val) -> bool {
        match val {
            Val::Shared(_) => matches!(self.peel(val), Val::Aggregate(_)),
            Val::Aggregate(all) => self.members(all).iter().any(|&member| self.refers_to_members(member)),
            _ => false,
        }
    }

    /// Gives parts of one type one form. Those of a variant that is not the current one may have none yet.
    fn even_out(&mut self, parts: &mut [Val]) -> Flow<()> {
        let has_form = |part: &Val| matches!(part, Val::Aggregate(_) | Val::Place(_) | Val::Iterator(_));
        let Some(model) = parts.iter().copied().find(has_form) else { return Ok(()) };
        for part in parts {
            *part = match (*part, model) {
                (Val::Range(_), Val::Iterator(_)) => self.resumable(*part)?,
                (Val::Cell(cell), _) => {
                    self.prepare_for(cell, model);
                    self.as_assignee(*part)
                }
                (absent, Val::Aggregate(all)) if self.is_absent(absent) => {
                    let (ty, count) = (self.held(all).ty, self.members(all).len());
                    let members: Vec<_> = (0..count).map(|index| self.zero_val(self.member_type(ty, index))).collect();
                    self.aggregate(ty, &members)
                }
                (part, _) => part,
            };
        }
        Ok(())
    }

    /// Elements differ in type only where Rust has made slices of arrays.
    fn learn_of_elements(&mut self, elements: &[Val]) -> Flow<()> {
        let mut pairs = elements.iter().flat_map(|&element| elements.iter().map(move |&other| (element, other)));
        match pairs.find(|&(it, other)| matches!(it, Val::Place(_)) && self.type_of(it) != self.type_of(other)) {
            Some((Val::Place(place), other)) => self.learn_at(place, other),
            _ => self.unsupported(UNSEEN_SLICE),
        }
    }

    fn copy_at(&mut self, index: ExprId, parts: &[Val], ty: Ty) -> Flow<Val> {
        let cell = self.cell(self.join_home(NodeId::MAX), ty);
        self.at_position(index, parts, &|linker, part| linker.put(cell, part))?;
        self.copy_of_cell(cell)
    }

    /// Runs `work` on the one of `items` at `index`, if there is one.
    pub(in crate::link) fn at_position<T: Copy>(
        &mut self,
        index: ExprId,
        items: &[T],
        work: &dyn Fn(&mut Self, T) -> Flow<()>,
    ) -> Flow<()> {
        (0..).zip(items).try_for_each(|(position, &item)| {
            let is_chosen = self.with_literal(Primitive::Eq, index, position);
            self.when(is_chosen, |linker| work(linker, item))
        })
    }

    /// For each member, what it is in each of `parts`, if those are all aggregates.
    fn members_of_each(&self, parts: &[Val]) -> Option<Vec<Vec<Val>>> {
        let members = |&part: &Val| if let Val::Aggregate(all) = part { Some(self.members(all)) } else { None };
        let each: Vec<_> = parts.iter().map(members).collect::<Option<_>>()?;
        Some((0..each[0].len()).map(|member| each.iter().map(|all| all[member]).collect()).collect())
    }

    fn place_at(&mut self, index: ExprId, places: &[Val], access: Access) -> Flow<Val> {
        self.check_fork_size(self.type_of(places[0]))?;
        match self.among(index, 0, places, &Self::fork_of) {
            Val::Place(place) if access == Access::Write && self.facts(index).high as usize >= places.len() => {
                let in_bounds = self.with_literal(Primitive::Lt, index, places.len() as u32);
                Ok(self.only_if(place, in_bounds))
            }
            place => Ok(place),
        }
    }
}
