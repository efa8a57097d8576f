//! Step two: the final ids, from 1 without gaps.

use super::words::{CLASS_SHIFT, Class, FunctionIds, Ids, is_id};
use crate::few::Few;

pub(super) struct Numbers<'a> {
    ids: &'a Ids,
    /// The id of each function, by its position in the module. Its own ids follow it.
    functions: Few<u32, 16>,
    /// What to add to a word to make it final, by its top four bits.
    offsets: [u32; 16],
    pub bound: u32,
}

/// Imports come first, then types, constants and variables, each after what it depends on. Then for each
/// function: itself, its parameters, phis, other results and labels. `None` if the bound would pass `max_bound`.
pub(super) fn number(ids: &Ids, max_bound: u32) -> Option<Numbers<'_>> {
    let positions = ids.functions.iter().map(|function| function.position as usize + 1).max().unwrap_or(0);
    let mut numbers = Numbers { ids, functions: Few::from_elem(u32::MAX, positions), offsets: [0; 16], bound: 1 };
    for class in [Class::Import, Class::Global] {
        numbers.start_at(class, numbers.bound);
        numbers.bound = numbers.bound.checked_add(ids.count(class))?;
    }
    for function in &ids.functions {
        numbers.functions[function.position as usize] = numbers.bound;
        numbers.bound = function.counts.into_iter().chain([1]).try_fold(numbers.bound, u32::checked_add)?;
    }
    (numbers.bound <= max_bound).then_some(numbers)
}

impl Numbers<'_> {
    fn start_at(&mut self, class: Class, first: u32) {
        self.offsets[class as usize] = first.wrapping_sub(class.id(0));
    }

    /// Makes [`Self::finish`] apply to this function's own ids.
    pub fn enter(&mut self, function: &FunctionIds) {
        let mut first = self.functions[function.position as usize] + 1;
        for (class, count) in Class::LOCAL.into_iter().zip(function.counts) {
            self.start_at(class, first);
            first += count;
        }
    }

    /// The final form of a word.
    pub fn finish(&self, word: u32) -> u32 {
        self.look_up(self.offset(word))
    }

    /// Few words are left to look up, so four are tested for them at once.
    #[inline(never)]
    pub fn finish_all(&self, mut words: &mut [u32]) {
        while let [a, b, c, d, rest @ ..] = words {
            (*a, *b, *c, *d) = (self.offset(*a), self.offset(*b), self.offset(*c), self.offset(*d));
            if is_id(*a | *b | *c | *d) {
                (*a, *b, *c, *d) = (self.look_up(*a), self.look_up(*b), self.look_up(*c), self.look_up(*d));
            }
            words = rest;
        }
        words.iter_mut().for_each(|word| *word = self.finish(*word));
    }

    /// The final form of a word, unless it is a function's id or a large literal. Those stay for [`Self::look_up`].
    #[inline(always)]
    fn offset(&self, word: u32) -> u32 {
        word.wrapping_add(self.offsets[(word >> CLASS_SHIFT) as usize])
    }

    #[inline]
    fn look_up(&self, word: u32) -> u32 {
        match word.checked_sub(Class::Function.id(0)) {
            None => word,
            Some(position) if word < Class::Literal.id(0) => self.functions[position as usize],
            Some(_) => self.ids.value_of_literal(word),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spirv::words::Extent;

    fn one_function() -> (Ids, Vec<u32>) {
        use Class::*;
        let mut ids = Ids::default();
        let mut words = [Global, Label, Result, Import, Phi, Global, Parameter].map(|class| ids.add(class)).to_vec();
        words.extend([Function.id(2), ids.literal(u32::MAX), ids.literal(5)]);
        ids.end_function(2, Extent::default());
        (ids, words)
    }

    #[test]
    fn ids_follow_their_classes() {
        let (ids, mut words) = one_function();
        let mut numbers = number(&ids, 100).unwrap();
        numbers.enter(&ids.functions[0]);
        numbers.finish_all(&mut words);
        assert_eq!(words, [2, 8, 7, 1, 6, 3, 5, 4, u32::MAX, 5]);
        assert_eq!(numbers.bound, 9);
    }

    #[test]
    fn running_out_of_ids_is_an_error() {
        assert!(number(&one_function().0, 9).is_some());
        assert!(number(&one_function().0, 8).is_none());
    }
}
