//! Step two: the final ids, from 1 without gaps.

use super::words::{Class, Ids, PROVISIONAL};

pub(super) struct Numbers {
    /// What each provisional id becomes.
    pub words: Vec<u32>,
    pub bound: u32,
}

/// Imports come first, then types, constants and variables, each after what it depends on. Then for each
/// function: itself, its parameters, phis, other results and labels. `None` if the bound would pass `max_bound`.
pub(super) fn number(ids: &Ids, max_bound: u32) -> Option<Numbers> {
    let bound = u32::try_from(ids.classes.len() - ids.literals.len() + 1).ok().filter(|&bound| bound <= max_bound)?;
    let mut words = vec![0; ids.classes.len()];
    // The next number of each class. Those of globals run on through all functions.
    let mut next = [0; Class::Literal as usize + 1];
    let in_order = |next: &mut [u32], classes: &[Class], which: core::ops::RangeInclusive<usize>, mut first: u32| {
        let mut counts = [0; Class::Literal as usize + 1];
        classes.iter().for_each(|&class| counts[class as usize] += 1);
        which.for_each(|class| (next[class], first) = (first, first + counts[class]));
        first
    };
    let mut first = in_order(&mut next, &ids.classes, Class::Import as usize..=Class::Global as usize, 1);
    let mut numbered = 0;
    let mut number_up_to = |next: &mut [u32], words: &mut [u32], end: usize| {
        for (word, &class) in words[numbered..end].iter_mut().zip(&ids.classes[numbered..end]) {
            *word = next[class as usize];
            next[class as usize] += 1;
        }
        numbered = end;
    };
    for &(function, own) in &ids.functions {
        let after = in_order(
            &mut next,
            &ids.classes[own.indices()],
            Class::Parameter as usize..=Class::Label as usize,
            first + 1,
        );
        number_up_to(&mut next, &mut words, own.end as usize);
        words[(function & !PROVISIONAL) as usize] = core::mem::replace(&mut first, after);
    }
    number_up_to(&mut next, &mut words, ids.classes.len());
    ids.literals.iter().for_each(|&(id, value)| words[(id & !PROVISIONAL) as usize] = value);
    Some(Numbers { words, bound })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Run;

    fn one_function() -> Ids {
        let mut ids = Ids::default();
        let function = ids.add(Class::Function);
        for class in
            [Class::Global, Class::Label, Class::Result, Class::Import, Class::Phi, Class::Global, Class::Parameter]
        {
            ids.add(class);
        }
        ids.literal(u32::MAX);
        ids.functions.push((function, Run::since(1, &ids.classes)));
        ids
    }

    #[test]
    fn ids_follow_their_classes() {
        let numbers = number(&one_function(), 100).unwrap();
        assert_eq!(numbers.words, [4, 2, 8, 7, 1, 6, 3, 5, u32::MAX]);
        assert_eq!(numbers.bound, 9);
    }

    #[test]
    fn running_out_of_ids_is_an_error() {
        assert!(number(&one_function(), 9).is_some());
        assert!(number(&one_function(), 8).is_none());
    }
}
