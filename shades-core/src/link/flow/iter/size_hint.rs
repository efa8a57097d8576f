//! `Iterator::size_hint`. It is what std gives, or refused where that depends on what the linker does not keep.

use super::indexed::{Extent, Indexed};
use super::{Generator, Iter, IterId, Methods, Step};
use crate::graph::Fact;
use crate::library::hints;
use crate::link::value::Val;
use crate::link::{Flow, Linker};

const UNKNOWN_SIZE: &str = "a shader has no `size_hint` of an iterator that is endless, flattened or fused; use `len()`, or `clone().count()` if it has none";
const UNENDING_SOURCE: &str = "a shader has no `size_hint` of `chain`, `zip`, `skip`, `take` or `step_by` over an iterator of \
    your own, or over `cycle`, `peekable`, `scan`, `map_while`, `from_fn`, `successors`, `split` or `chunk_by`; \
    ask before you adapt it, or use `len()`";

impl Linker {
    pub(in crate::link) fn size_hint(&mut self, iterator: IterId) -> Flow<Val> {
        self.hint_of(iterator, false)
    }

    /// After a `None`, an adaptor that counts is in another state than std's. That does not show if the hint of its
    /// source is zero by then, as it is where that `must_end`.
    fn hint_of(&mut self, iterator: IterId, must_end: bool) -> Flow<Val> {
        self.nested(|linker| match linker.iter(iterator) {
            Iter::Generator(_) | Iter::Fused(..) | Iter::Adapted(_, Step::MapWhile(_)) if must_end => {
                linker.unsupported(UNENDING_SOURCE)
            }
            Iter::Borrowed(inner) => linker.hint_of(inner, must_end),
            _ if linker.iterators.wants_len && !linker.is_own(iterator) && linker.has_exact_size(iterator) => {
                linker.items_left(iterator).and_then(|len| linker.call_fact(&hints::exact, &[Val::Value(len)]))
            }
            Iter::Numbers(_) | Iter::Indexed(_) => {
                let indexed = linker.by_position(iterator).expect("both forms are");
                linker.hint_by_position(indexed)
            }
            // Only then does it tell a whole range from one that lacks a number.
            Iter::Cursor(cursor) if cursor.extent == Extent::Whole && !cursor.inclusive => linker.need_two_ends(),
            Iter::Cursor(cursor) => {
                let positions = linker.positions_left(cursor)?;
                linker.hint_by_position(positions.open_if(cursor.extent.is_cut_off()))
            }
            Iter::Generator(generator) => {
                linker.generator_hint(generator).unwrap_or_else(|| linker.unsupported(UNKNOWN_SIZE))
            }
            Iter::Chain(first, second) => {
                let both = [linker.hint_of(first, true)?, linker.hint_of(second, true)?];
                linker.call_fact(&hints::chain, &both)
            }
            Iter::Chosen(choice) => linker.by_choice(choice, &mut |linker, alternative| {
                linker.iterator(alternative).and_then(|inner| linker.hint_of(inner, must_end))
            }),
            Iter::Reversed(inner) => linker.hint_of(inner, must_end),
            Iter::Adapted(inner, step) => linker.hint_of_adapted(inner, step, must_end),
            // std's goes on asking a `FusedIterator`.
            Iter::Fused(..) => linker.unsupported(UNKNOWN_SIZE),
        })
    }

    fn is_own(&self, iterator: IterId) -> bool {
        matches!(self.iter(iterator), Iter::Generator(Generator { methods: Methods::Own(_), .. }))
    }

    /// Whether its hint is the number of items that it has left.
    fn has_exact_size(&self, mut iterator: IterId) -> bool {
        loop {
            iterator = match self.iter(iterator) {
                Iter::Numbers(_) | Iter::Indexed(_) | Iter::Cursor(_) => return true,
                Iter::Generator(Generator { methods: Methods::Library([_, _, len, _]), .. }) => return len.is_some(),
                Iter::Generator(Generator { methods: Methods::Own(implementation), .. }) => {
                    return matches!(implementation, Fact::ByName((_, [_, Some(_)])));
                }
                // Each alternative is asked in its turn.
                Iter::Chosen(_) => return false,
                Iter::Chain(inner, other) | Iter::Adapted(inner, Step::Zip(other, _)) if self.has_exact_size(other) => {
                    inner
                }
                Iter::Adapted(inner, Step::Map(_) | Step::Copied | Step::Enumerate(_) | Step::CountDown(_))
                | Iter::Adapted(inner, Step::Skip(_) | Step::Take(_) | Step::EveryNth(..))
                | Iter::Reversed(inner)
                | Iter::Borrowed(inner)
                | Iter::Fused(inner, _) => inner,
                Iter::Chain(..) | Iter::Adapted(..) => return false,
            };
        }
    }

    fn hint_by_position(&mut self, Indexed { count, last, extent, .. }: Indexed) -> Flow<Val> {
        match extent {
            Extent::Endless | Extent::Open => self.unsupported(UNKNOWN_SIZE),
            Extent::Whole => self.call_fact(&hints::inclusive, &[Val::Value(count), Val::Value(last)]),
            Extent::Counted => self.call_fact(&hints::exact, &[Val::Value(count)]),
        }
    }

    fn hint_of_adapted(&mut self, inner: IterId, step: Step, must_end: bool) -> Flow<Val> {
        let counts = matches!(step, Step::Skip(_) | Step::Take(_) | Step::EveryNth(..) | Step::Zip(..));
        let hint = self.hint_of(inner, must_end || counts)?;
        match step {
            Step::Map(_) | Step::Copied | Step::Enumerate(_) | Step::CountDown(_) => Ok(hint),
            Step::Filter(_) | Step::FilterMap(_) | Step::MapWhile(_) | Step::SkipWhile(..) => {
                self.call_fact(&hints::filter, &[hint])
            }
            Step::TakeWhile(_, goes_on) => self.call_fact(&hints::take_while, &[hint, Val::Value(goes_on.read)]),
            Step::Skip(count) => self.call_fact(&hints::skip, &[hint, Val::Value(count.read)]),
            Step::Take(count) => self.call_fact(&hints::take, &[hint, Val::Value(count.read)]),
            Step::EveryNth(skipped, gap) => {
                self.call_fact(&hints::step_by, &[hint, Val::Value(skipped.read), Val::Value(gap)])
            }
            Step::Zip(other, _) => {
                let other = self.hint_of(other, true)?;
                self.call_fact(&hints::zip, &[hint, other])
            }
            Step::FlatMap(_) => self.unsupported(UNKNOWN_SIZE),
        }
    }
}
