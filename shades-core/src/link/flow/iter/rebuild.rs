//! The shape and the leaves of an iterator, by which a cell keeps it and `clone` copies it.

use super::indexed::{Indexed, Item, ItemId, Numbers};
use super::{Begun, Cursor, FlatMap, Generator, Iter, IterId, Methods, Step};
use crate::few::Each;
use crate::link::Linker;
use crate::link::cell::Walk;
use crate::link::value::{Through, Val};
use core::mem::discriminant;

impl Linker {
    pub(in crate::link) fn rebuild_iterator(&mut self, id: IterId, walk: &mut Walk) -> IterId {
        walk.note(discriminant(&self.iter(id)));
        let rebuilt = match self.iter(id) {
            Iter::Numbers(numbers) => {
                walk.note((numbers.inclusive, numbers.stride, numbers.is_open));
                let [start, end] = [numbers.start, numbers.end].each(|bound| self.rebuild_value(bound, walk));
                Iter::Numbers(Numbers { start, end, ..numbers })
            }
            Iter::Indexed(Indexed { count, last, item, extent }) => {
                walk.note(extent);
                let [count, last] = [count, last].each(|bound| self.rebuild_value(bound, walk));
                Iter::Indexed(Indexed { count, last, item: self.rebuild_item(item, walk), extent })
            }
            Iter::Cursor(cursor @ Cursor { front, back, inclusive, item, extent }) => {
                walk.note((inclusive, item.is_some(), extent));
                let (front, back) = (self.rebuild_place(front, walk), self.rebuild(back, walk));
                Iter::Cursor(Cursor { front, back, item: item.map(|item| self.rebuild_item(item, walk)), ..cursor })
            }
            own @ Iter::Generator(generator)
                if let Some(skipped) = &mut walk.skipped
                    && self.written_clone(generator.state).is_some() =>
            {
                let copy = self.add_iterator(own);
                skipped.push(copy);
                return copy;
            }
            Iter::Generator(Generator { state, mut methods }) => {
                match &mut methods {
                    Methods::Own(_) => walk.note(self.type_of(state)),
                    Methods::Library(all) => {
                        all.iter_mut().flatten().for_each(|each| *each = self.rebuild(*each, walk))
                    }
                }
                Iter::Generator(Generator { state: self.rebuild(state, walk), methods })
            }
            Iter::Chain(first, second) => {
                Iter::Chain(self.rebuild_iterator(first, walk), self.rebuild_iterator(second, walk))
            }
            Iter::Adapted(inner, step) => {
                Iter::Adapted(self.rebuild_iterator(inner, walk), self.rebuild_step(step, walk))
            }
            Iter::Reversed(inner) => Iter::Reversed(self.rebuild_iterator(inner, walk)),
            Iter::Borrowed(inner) => {
                Iter::Borrowed(walk.behind(Through::Mutable, |walk| self.rebuild_iterator(inner, walk)))
            }
            Iter::Fused(inner, goes_on) => {
                Iter::Fused(self.rebuild_iterator(inner, walk), self.rebuild_place(goes_on, walk))
            }
            Iter::Chosen(choice) => Iter::Chosen(self.rebuild_choice(choice, walk)),
        };
        self.add_iterator(rebuilt)
    }

    fn rebuild_step(&mut self, mut step: Step, walk: &mut Walk) -> Step {
        walk.note(discriminant(&step));
        if let Step::Map(function)
        | Step::Filter(function)
        | Step::FilterMap(function)
        | Step::MapWhile(function)
        | Step::FlatMap(FlatMap { function, .. })
        | Step::TakeWhile(function, _)
        | Step::SkipWhile(function, _) = &mut step
        {
            *function = self.rebuild(*function, walk);
        }
        if let Step::Enumerate(state)
        | Step::CountDown(state)
        | Step::Skip(state)
        | Step::Take(state)
        | Step::EveryNth(state, _)
        | Step::TakeWhile(_, state)
        | Step::SkipWhile(_, state)
        | Step::Zip(_, state) = &mut step
        {
            *state = self.rebuild_place(*state, walk);
        }
        match &mut step {
            Step::EveryNth(_, gap) => *gap = self.rebuild_value(*gap, walk),
            Step::Zip(other, _) => *other = self.rebuild_iterator(*other, walk),
            Step::FlatMap(FlatMap { begun, .. }) => {
                for Begun { iterator, is_there } in begun.iter_mut().flatten() {
                    *is_there = self.rebuild_place(*is_there, walk);
                    if let Val::Cell(cell) = self.rebuild(Val::Cell(*iterator), walk) {
                        *iterator = cell;
                    }
                }
            }
            _ => {}
        }
        step
    }

    fn rebuild_item(&mut self, id: ItemId, walk: &mut Walk) -> ItemId {
        let item = self.iterators.items[id.0];
        walk.note(discriminant(&item));
        let rebuilt = match item {
            Item::Number(start) => Item::Number(self.rebuild_value(start, walk)),
            Item::Element(base, through, _) => {
                // The elements now have more than one reader, so a snapshot of them must stay.
                self.iterators.items[id.0] = Item::Element(base, through, None);
                walk.note(through == Through::Mutable);
                Item::Element(walk.behind(through, |walk| self.rebuild(base, walk)), through, None)
            }
            Item::Constant(val) => Item::Constant(self.rebuild(val, walk)),
            Item::Moved(inner, op, operand) => {
                walk.note(op as u8);
                Item::Moved(self.rebuild_item(inner, walk), op, self.rebuild_value(operand, walk))
            }
            Item::Mirrored(inner, last) => {
                Item::Mirrored(self.rebuild_item(inner, walk), self.rebuild_value(last, walk))
            }
            Item::Pair(first, second) => Item::Pair(self.rebuild_item(first, walk), self.rebuild_item(second, walk)),
            Item::Mapped(inner, function) => Item::Mapped(self.rebuild_item(inner, walk), self.rebuild(function, walk)),
            Item::Copied(inner) => Item::Copied(self.rebuild_item(inner, walk)),
        };
        self.item(rebuilt)
    }
}
