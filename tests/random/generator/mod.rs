//! Invents a shader program from a seed.
//!
//! A program type-checks and borrow-checks by construction, ends, does not panic with overflow checks off, and
//! computes only what Rust and the GPU define exactly. It puts what happens, in order, into a trace.

mod control;
mod data;
mod dice;
mod expr;
mod items;
mod library;
mod literal;
pub mod marks;
mod names;
mod pattern;
mod place;
mod rule;
mod scope;
mod stmt;
mod types;

use std::rc::Rc;

use dice::Dice;
use rule::Rule;
use scope::Scope;
use types::Ty;

/// The items of one program, with the reducer's [`marks`]. Its entry is `run`, as in `tests/cases`.
pub fn program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    // Most are small, which makes them quick to compile and to understand.
    let (types, items, fuel) = match generator.dice.below(40) {
        0..12 => (1, 0, 12),
        12..24 => (2, 0, 13),
        24..34 => (1, 1, 4),
        34..39 => (2, 1, 6),
        _ => (4, 2, 30),
    };
    (0..types).for_each(|_| generator.invent_type());
    (0..items).for_each(|_| generator.invent_item());
    let body = generator.main_function(fuel);
    let folded = generator.constant_arithmetic();
    // A macro might declare any name, so that `#[shader]` has to ask rustc about all of them.
    let blinder = if seed % 2 == 1 { "thread_local! {}\n" } else { "" };
    format!(
        "{blinder}{}{body}
pub fn run(input: In) -> Out {{
let mut trace = Trace(0);
let result = body(input, &mut trace).digest();
Out {{ f: Vec4::ZERO, u: UVec4::new(trace.0, result, {folded}, 0) }}
}}
",
        generator.items
    )
}

/// Wraps a program in a shader module, whose `case` function gives its `Case`.
pub fn module(name: &str, program: &str) -> String {
    format!(
        "#[allow(warnings, clippy::all, arithmetic_overflow, overflowing_literals, unconditional_panic)]
mod {name} {{
#[shades_core::shader]
mod program {{
use shades_core::prelude::*;
use shades_random::{{Digest, after_swaps, either, element}};
use shades_tests::{{In, Out, Trace}};
{}}}
pub fn case() -> shades_tests::Case {{ shades_tests::case!(program::run) }}
}}
",
        marks::strip(program)
    )
}

struct Generator {
    dice: Dice,
    /// The text of the finished items.
    items: String,
    item_names: Vec<String>,
    /// The program's own types.
    palette: Vec<Ty>,
    rules: Vec<Rc<Rule>>,
    /// Rules that call an item, and that no statement has been made for yet.
    uncalled: Vec<Rule>,
    /// Functions that can stand for a closure of that type.
    function_items: Vec<(String, Ty)>,

    scope: Scope,
    /// Roughly how many more operations the function may have.
    fuel: usize,
    depth: usize,
    /// From this depth on, expressions are as simple as they can be.
    max_depth: usize,
    /// How many loops are around this point, and the most so far in the function.
    loops: usize,
    deepest_loops: usize,
    /// See [`Self::lasting`].
    is_lasting: bool,
    /// How often the expression in hand has found nothing to borrow.
    failures: usize,
}

impl Generator {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        // Each program favours a few rules, so that rare ones meet themselves and each other.
        let favour = |rule: Rule| Rule { weight: rule.weight * if dice.percent(8) { 8 } else { 1 }, ..rule }.into();
        Self {
            rules: library::rules().into_iter().map(favour).collect(),
            max_depth: dice.between(3, 6),
            dice,
            items: String::new(),
            item_names: Vec::new(),
            palette: Vec::new(),
            uncalled: Vec::new(),
            function_items: Vec::new(),
            scope: Scope::default(),
            fuel: 0,
            depth: 0,
            loops: 0,
            deepest_loops: 0,
            is_lasting: false,
            failures: 0,
        }
    }

    fn is_spent(&self) -> bool {
        self.fuel == 0 || self.depth > self.max_depth
    }

    fn deeper<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    fn in_loops<T>(&mut self, count: usize, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.loops += count;
        self.deepest_loops = self.deepest_loops.max(self.loops);
        let result = inner(self);
        self.loops -= count;
        result
    }

    fn add_item(&mut self, text: &str) {
        self.items += &marks::removable(&format!("{text}\n"));
    }

    fn item_name(&mut self, names: &[&str]) -> String {
        let free = names.iter().filter(|name| !self.item_names.iter().any(|taken| taken == *name));
        let name = self.dice.weighted(free.map(|name| (1, name.to_string()))).expect("a program has few items");
        self.item_names.push(name.clone());
        name
    }
}
