//! A `&mut` that is chosen at run time.
//!
//! It leads to a place that *forks*: a read selects, and a write branches. A mutable slice has one of several bases
//! instead, and each of its elements is such a place.

use super::Access;
use crate::few::Each;
use crate::graph::Primitive;
use crate::ir::{ExprId, Ty};
use crate::link::flow::Sink;
use crate::link::value::{Choice, Fork, Id, Place, Slice, Through, Val};
use crate::link::{Flow, Linker};

const CHOSEN_AT_RUN_TIME: &str = "a GPU has no pointers, so a `&mut` that is chosen at run time must lead to plain data, \
    not to what holds a closure, iterator, slice or `&mut`, nor to a regrouped slice; index an array, or use it in each branch";

/// A fork's place is read part by part, so its size is work.
const MAX_SCALARS: u32 = 65_000;

impl Linker {
    /// The first of `places` if `is_first` holds, which is pinned as they are.
    pub(in crate::link) fn forked_place(&mut self, is_first: ExprId, places: [Place; 2]) -> Place {
        match self.known(is_first) {
            Some(bits) => places[usize::from(bits == 0)],
            None if !self.module.types.has_data(self.ty(places[0].read)) => places[0],
            None => {
                let read = self.selected(is_first, places.each(|place| place.read));
                self.hold_fork(read, Fork { is_first, places })
            }
        }
    }

    /// As [`Self::choose`], but one expression for any type, so that it reads nothing until it is used.
    fn selected(&mut self, is_first: ExprId, [first, second]: [ExprId; 2]) -> ExprId {
        let ty = self.ty(first);
        self.nodes += 1;
        if ty.is_numeric() {
            return self.choose(is_first, first, second);
        }
        if !self.module.types.has_data(ty) {
            return first;
        }
        let pairs = self.parts(first).into_iter().zip(self.parts(second));
        let parts: Vec<_> = pairs.map(|pair| self.selected(is_first, pair.into())).collect();
        self.assemble(ty, &parts)
    }

    /// The value of a fork that holds an array, which is better copied whole than selected by the element.
    #[cold]
    pub(in crate::link) fn load_fork(&mut self, Fork { is_first, places }: Fork) -> ExprId {
        let [first, second] = places.each(|place| self.load(place));
        self.choose(is_first, first, second)
    }

    #[cold]
    pub(in crate::link) fn store_to_fork(&mut self, fork: Fork, value: ExprId) -> Flow<()> {
        let value = self.pin(value);
        self.on_fork(fork, &|linker, place| linker.store(place, value))
    }

    pub(in crate::link) fn on_fork(&mut self, fork: Fork, each: &dyn Fn(&mut Self, Place) -> Flow<()>) -> Flow<()> {
        let [first, second] = fork.places;
        self.either(fork.is_first, Sink::Drop, |linker| each(linker, first), |linker| each(linker, second))
    }

    #[cold]
    pub(super) fn element_of_fork(&mut self, fork: Fork, index: ExprId, access: Access) -> Flow<Val> {
        let index = self.pin_as("index", index);
        let [first, second] = fork.places.each(|place| self.checked_element(Val::Place(place), index, access));
        Ok(self.fork_of(fork.is_first, [first?, second?]))
    }

    pub(super) fn fork_of(&mut self, is_first: ExprId, parts: [Val; 2]) -> Val {
        let [Val::Place(first), Val::Place(second)] = parts else { unreachable!("a part of a place is a place") };
        Val::Place(self.forked_place(is_first, [first, second]))
    }

    /// The places that a write to `place` may reach.
    pub(in crate::link) fn destinations(&self, place: Place) -> Vec<Place> {
        match self.fork(place) {
            Some(fork) => fork.places.into_iter().flat_map(|place| self.destinations(place)).collect(),
            None => vec![place],
        }
    }

    /// Whether a write to `place` is in bounds, unless it is known to be.
    pub(in crate::link) fn guard(&mut self, place: Place) -> Option<ExprId> {
        let Some(Fork { is_first, places }) = self.fork(place) else { return self.target(place).guard };
        let guards = places.each(|place| self.guard(place));
        guards[0].or(guards[1])?;
        let [first, second] = guards.each(|guard| guard.unwrap_or_else(|| self.boolean(true)));
        Some(self.choose(is_first, first, second))
    }

    /// Refuses two `&mut` unless one reference can stand for both.
    pub(in crate::link) fn check_forkable(&mut self, references: [Val; 2]) -> Flow<()> {
        let types = &self.module.types;
        let has_plain_elements = |slice| match self.held::<Slice>(slice).base {
            Val::Place(base) => types.element(self.ty(base.read)).is_some_and(|(it, _)| !types.is_transient(it)),
            base => self.is_hollow(base),
        };
        match references.each(|reference| self.deref(reference)) {
            [Val::Slice(first), Val::Slice(second)] if has_plain_elements(first) && has_plain_elements(second) => {
                Ok(())
            }
            [Val::Place(first), Val::Place(second)]
                if let ty = self.ty(first.read)
                    && ty == self.ty(second.read)
                    && !types.is_transient(ty) =>
            {
                self.check_fork_size(ty)
            }
            _ => self.unsupported(CHOSEN_AT_RUN_TIME),
        }
    }

    pub(super) fn check_fork_size(&mut self, ty: Ty) -> Flow<()> {
        if self.module.types.scalars(ty) <= MAX_SCALARS {
            return Ok(());
        }
        self.limit("scalars behind a `&mut` that is chosen at run time", MAX_SCALARS as usize)
    }

    /// Whether `base` is an array with nothing in it to read or write.
    fn is_hollow(&self, base: Val) -> bool {
        self.is_array(base) && !self.module.types.has_data(self.type_of(base))
    }

    /// The one of `references` whose position is `selector`. They have passed [`Self::check_forkable`].
    pub(in crate::link) fn chosen_reference(&mut self, selector: ExprId, references: &[Val]) -> Val {
        let referents: Vec<_> = references.iter().map(|&reference| self.deref(reference)).collect();
        let slices =
            referents.iter().filter_map(|&it| if let Val::Slice(it) = it { Some(self.held(it)) } else { None });
        let referent = match slices.collect::<Vec<_>>() {
            slices if slices.is_empty() => self.among(selector, 0, &referents, &Self::fork_of),
            slices => self.chosen_slice(selector, &slices),
        };
        self.refer(Through::Mutable, referent)
    }

    fn chosen_slice(&mut self, selector: ExprId, slices: &[Slice]) -> Val {
        let [start, len] =
            [("start", (|slice| slice.start) as fn(&Slice) -> _), ("len", |slice| slice.len)].each(|(hint, bound)| {
                let bounds: Vec<_> = slices.iter().map(bound).collect();
                let chosen =
                    self.among(selector, 0, &bounds, &|linker, is_first, [a, b]| linker.choose(is_first, a, b));
                self.pin_as(hint, chosen)
            });
        // An empty array may not even have the others' type of element.
        let base = match slices.iter().find(|slice| !self.is_hollow(slice.base)) {
            None => slices[0].base,
            Some(&Slice { base: filled, .. }) => {
                let base = |slice: &Slice| if self.is_hollow(slice.base) { filled } else { slice.base };
                let mut bases: Vec<_> = slices.iter().map(base).collect();
                bases.iter_mut().for_each(|base| *base = self.refer(Through::Mutable, *base));
                Val::Choice(self.hold_choice(selector, &bases))
            }
        };
        Val::Slice(self.hold(Slice { base, start, len, is_array: false }))
    }

    /// Whether these are the bases of a mutable slice. Each is then behind a `&mut`.
    pub(super) fn are_lent(&self, bases: Id<Choice>) -> bool {
        let is_lent = |&base: &Val| matches!((base, self.deref(base)), (Val::Mutable(_), Val::Place(_)));
        self.alternatives(bases).iter().all(is_lent)
    }

    /// Every base is checked, since SPIR-V may read from those that are not chosen.
    #[cold]
    pub(super) fn element_of_lent(&mut self, bases: Id<Choice>, index: ExprId, access: Access) -> Flow<Val> {
        let (index, mut elements) = (self.pin_as("index", index), self.alternatives(bases).to_vec());
        for element in &mut elements {
            *element = self.checked_element(self.deref(*element), index, access)?;
        }
        Ok(self.among(self.held(bases).selector, 0, &elements, &Self::fork_of))
    }

    /// The one of `items` whose position is `selector`, where the first is at `offset`.
    pub(in crate::link) fn among<T: Copy>(
        &mut self,
        selector: ExprId,
        offset: usize,
        items: &[T],
        pick: &dyn Fn(&mut Self, ExprId, [T; 2]) -> T,
    ) -> T {
        if let &[only] = items {
            return only;
        }
        let (early, late) = items.split_at(items.len() / 2);
        let middle = offset + early.len();
        let halves = [self.among(selector, offset, early, pick), self.among(selector, middle, late, pick)];
        let is_early = self.with_literal(Primitive::Lt, selector, middle as u32);
        pick(self, is_early, halves)
    }
}
