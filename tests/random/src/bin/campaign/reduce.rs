//! Shrinks a failing program, by putting something simpler in the place of each marked part.

use std::collections::HashSet;
use std::io;
use std::ops::Range;

use crate::batch::{Bench, Outcome};
use crate::generator::marks::{self, CLOSE, MIDDLE, OPEN};

/// How many changes one run of rustc tries.
const ROUND: usize = 24;

#[derive(Clone)]
struct Change<'a> {
    part: Range<usize>,
    replacement: &'a str,
}

/// A smaller program that fails in the same way. rustc weeds out the changes that break it.
pub fn reduce(bench: &Bench, seed: u64, mut program: String, failure: &str) -> io::Result<String> {
    let still_fails = |outcome: &Outcome| outcome.as_ref().is_err_and(|other| kind(other) == kind(failure));
    // By the text of the part and of its replacement, since positions move.
    let mut tried = HashSet::new();
    loop {
        let mut round = changes(&program);
        round.retain(|change| !tried.contains(&key(&program, change)));
        // Parts that do not overlap can be combined afterwards.
        let mut chosen: Vec<Change> = Vec::new();
        for change in round {
            if chosen.len() < ROUND
                && chosen.iter().all(|other| other.part.end <= change.part.start || change.part.end <= other.part.start)
            {
                chosen.push(change);
            }
        }
        if chosen.is_empty() {
            return Ok(program);
        }
        let singles: Vec<_> =
            chosen.iter().map(|change| (seed, apply(&program, std::slice::from_ref(change)))).collect();
        let mut outcomes = bench.judge(&singles)?.into_iter();
        let (good, bad): (Vec<_>, Vec<_>) =
            chosen.into_iter().partition(|_| outcomes.next().is_some_and(|it| still_fails(&it)));
        tried.extend(bad.iter().map(|change| key(&program, change)));

        let mut count = good.len();
        while count > 1 && !still_fails(&bench.judge(&[(seed, apply(&program, &good[..count]))])?[0]) {
            count /= 2;
        }
        program = apply(&program, &good[..count]);
        eprintln!("{} bytes", marks::strip(&program).len());
    }
}

/// A failure's first line, without the numbers that change as a program shrinks.
fn kind(failure: &str) -> String {
    failure.lines().next().unwrap_or_default().replace(|letter: char| letter.is_ascii_digit(), "")
}

/// Every change that makes the program shorter, those that save most first.
fn changes(program: &str) -> Vec<Change<'_>> {
    let (mut open, mut changes) = (Vec::<(usize, &str)>::new(), Vec::new());
    let mut parts: Vec<(Range<usize>, &str)> = Vec::new();
    for (position, mark) in program.match_indices([OPEN, CLOSE]) {
        if mark.starts_with(OPEN) {
            open.push((position, program[position + 1..].split(MIDDLE).next().unwrap_or_default()));
        } else if let Some((start, simplest)) = open.pop() {
            let part = start..position + 1;
            // Parts with the same simplest form have the same type, so one can stand for another around it.
            let inner = parts.iter().filter(|(inner, own)| inner.start > start && *own == simplest);
            let largest = inner.map(|(inner, _)| &program[inner.clone()]).max_by_key(|text| text.len());
            if !is_needed(program, &part) {
                changes.extend(
                    [simplest].into_iter().chain(largest).map(|replacement| Change { part: part.clone(), replacement }),
                );
            }
            parts.push((part, simplest));
        }
    }
    let saving = |change: &Change| {
        marks::strip(&program[change.part.clone()]).len().saturating_sub(marks::strip(change.replacement).len())
    };
    changes.retain(|change| saving(change) > 0);
    changes.sort_by_cached_key(|change| std::cmp::Reverse(saving(change)));
    changes
}

/// Whether the part declares a name that seems to be in use, which saves rustc from saying so.
fn is_needed(program: &str, part: &Range<usize>) -> bool {
    let words = |text: &str| -> Vec<String> {
        let text = marks::strip(text);
        text.split(|letter: char| !letter.is_alphanumeric() && !"_#.".contains(letter))
            .filter_map(|path| path.split('.').next())
            .filter(|word| !word.is_empty() && *word != "mut")
            .map(str::to_owned)
            .collect()
    };
    let own = words(&program[part.clone()]);
    let is_declaration = |word: &String| ["let", "fn", "struct", "enum", "const", "trait"].contains(&word.as_str());
    let derives = own.first().is_some_and(|word| word == "#");
    let start = if derives {
        own.iter().position(is_declaration)
    } else {
        own.first().is_some_and(is_declaration).then_some(0)
    };
    start.and_then(|start| own.get(start + 1)).is_some_and(|name| words(&program[part.end..]).contains(name))
}

fn key(program: &str, change: &Change) -> (String, String) {
    (program[change.part.clone()].to_owned(), change.replacement.to_owned())
}

fn apply(program: &str, changes: &[Change]) -> String {
    let (mut changes, mut program) = (changes.to_vec(), program.to_owned());
    changes.sort_by_key(|change| change.part.start);
    for change in changes.into_iter().rev() {
        program.replace_range(change.part, change.replacement);
    }
    program
}
