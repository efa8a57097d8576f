//! Iterators. An adaptor only describes its work; `drive` fuses a chain of them into one loop.

mod adaptor;
mod drive;
mod generator;
mod indexed;
mod own;
mod rebuild;
mod resume;
mod reverse;
mod size_hint;
mod source;

use crate::graph::Fact;
use crate::ir::{ExprId, Ty};
use crate::link::cell::CellId;
use crate::link::value::{Choice, Id, Place, Val};
use crate::link::{Flow, Linker};
use indexed::{Extent, Indexed, Item, ItemId, Numbers};

#[derive(Clone, Copy)]
pub(in crate::link) struct IterId(u32);

#[derive(Default)]
pub(in crate::link) struct Iterators {
    all: Vec<Iter>,
    items: Vec<Item>,
    /// Whether a `size_hint` is being linked for the `len` of its iterator, and so is exact.
    wants_len: bool,
}

#[derive(Clone, Copy)]
enum Iter {
    Numbers(Numbers),
    Indexed(Indexed),
    Cursor(Cursor),
    Generator(Generator),
    Chain(IterId, IterId),
    Adapted(IterId, Step),
    Reversed(IterId),
    /// Through a `&mut`: its state is someone else's.
    Borrowed(IterId),
    /// The place says whether it has yet to give `None`.
    Fused(IterId, Place),
    Chosen(Id<Choice>),
}

/// Items by position, with the positions that are left in variables, so that it can be taken up again.
#[derive(Clone, Copy)]
struct Cursor {
    front: Place,
    /// A pinned value, or a place if the cursor can go backwards.
    back: Val,
    inclusive: bool,
    /// `None` if the positions are the items, as in a range.
    item: Option<ItemId>,
    extent: Extent,
}

/// An iterator by its methods, each of which is given a `&mut` to the state.
#[derive(Clone, Copy)]
struct Generator {
    state: Val,
    methods: Methods,
}

#[derive(Clone, Copy)]
enum Methods {
    /// The user's impl of `Iterator` for the state.
    Own(&'static Fact),
    /// The library's `next`, `next_back`, `len` and `size_hint`, as far as it has given them.
    Library([Option<Val>; 4]),
}

/// What an adaptor does with each item. Places hold its state.
#[derive(Clone, Copy)]
enum Step {
    Map(Val),
    Copied,
    Filter(Val),
    FilterMap(Val),
    /// It has no state: each loop over it goes on after the `None` that ended the last.
    MapWhile(Val),
    FlatMap(FlatMap),
    Enumerate(Place),
    /// `Enumerate` from the back. The place is the index after the next.
    CountDown(Place),
    /// How many are still to be dropped.
    Skip(Place),
    /// How many are still to be given.
    Take(Place),
    /// How many to drop before the next, and after it.
    EveryNth(Place, ExprId),
    /// The place says whether the iterator goes on.
    TakeWhile(Val, Place),
    /// The place says whether it is still dropping.
    SkipWhile(Val, Place),
    /// The place says whether the other iterator goes on.
    Zip(IterId, Place),
}

#[derive(Clone, Copy)]
struct FlatMap {
    function: Val,
    /// Whether the inner iterators run from their back.
    backwards: bool,
    /// If it can be taken up again: the inner iterator that has been begun at this end, and that at the other.
    begun: [Option<Begun>; 2],
}

#[derive(Clone, Copy)]
struct Begun {
    iterator: CellId,
    is_there: Place,
}

impl Linker {
    fn iter(&self, id: IterId) -> Iter {
        self.iterators.all[id.0 as usize]
    }

    fn add_iterator(&mut self, iterator: Iter) -> IterId {
        self.iterators.all.push(iterator);
        IterId(self.iterators.all.len() as u32 - 1)
    }

    fn flag(&mut self, hint: &'static str, is_set: bool) -> Place {
        let first = self.boolean(is_set);
        self.mutable(hint, Ty::BOOL, Some(first))
    }

    fn tally(&mut self, hint: &'static str, first: ExprId) -> Place {
        self.mutable(hint, Ty::U32, Some(first))
    }

    /// Whether `test` holds for `id` or for any iterator that it draws on in turn.
    fn any_source(&self, id: IterId, test: fn(Iter) -> bool) -> bool {
        test(self.iter(id))
            || match self.iter(id) {
                Iter::Adapted(inner, _) | Iter::Reversed(inner) | Iter::Borrowed(inner) | Iter::Fused(inner, _) => {
                    self.any_source(inner, test)
                }
                Iter::Chain(first, second) => self.any_source(first, test) || self.any_source(second, test),
                Iter::Chosen(choice) => self.iterators_of(choice).any(|inner| self.any_source(inner, test)),
                _ => false,
            }
    }

    fn iterators_of(&self, choice: Id<Choice>) -> impl Iterator<Item = IterId> {
        self.alternatives(choice).iter().filter_map(|&each| if let Val::Iterator(id) = each { Some(id) } else { None })
    }

    /// The same choice among what `adapt` makes of each alternative.
    fn for_each_chosen(&mut self, choice: Id<Choice>, adapt: fn(&mut Self, IterId) -> Flow<IterId>) -> Flow<Iter> {
        let mut each = self.alternatives(choice).to_vec();
        for alternative in &mut each {
            *alternative = Val::Iterator(self.iterator(*alternative).and_then(|inner| adapt(self, inner))?);
        }
        Ok(Iter::Chosen(self.hold_choice(self.held(choice).selector, &each)))
    }

    pub(super) fn chosen_iterator(&mut self, choice: Id<Choice>) -> Val {
        Val::Iterator(self.add_iterator(Iter::Chosen(choice)))
    }

    /// The alternatives of `val`, if it is chosen at run time.
    pub(in crate::link) fn as_choice(&self, val: Val) -> Option<Id<Choice>> {
        match val {
            Val::Choice(choice) => Some(choice),
            Val::Iterator(iterator) if let Iter::Chosen(choice) = self.iter(iterator) => Some(choice),
            _ => None,
        }
    }
}
