//! Resources, functions and iterators that are chosen at run time. Each use branches over the alternatives.

use super::join::Sink;
use crate::graph::{NodeId, Primitive};
use crate::ir::ExprId;
use crate::link::value::{Choice, Id, Through, Val};
use crate::link::{Flow, Linker, Stop};

type Each<'a, T> = &'a mut dyn FnMut(&mut Linker, Val) -> Flow<T>;

impl Linker {
    /// The alternative whose position is `selector`, which is pinned.
    pub(in crate::link) fn choice(&mut self, selector: ExprId, alternatives: &[Val]) -> Val {
        let through = self.peel_from(alternatives[0], Through::Nothing).1;
        let referents: Vec<_> = alternatives.iter().map(|&alternative| self.peel(alternative)).collect();
        let choice = self.hold_choice(selector, &referents);
        let is_iterator = referents.iter().any(|referent| matches!(referent, Val::Iterator(_)));
        let chosen = if is_iterator { self.chosen_iterator(choice) } else { Val::Choice(choice) };
        self.refer(through, chosen)
    }

    pub(in crate::link) fn for_alternatives(&mut self, choice: Id<Choice>, each: Each<()>) -> Flow<()> {
        self.branch_among(choice, 0..self.alternatives(choice).len(), Sink::Drop, each)
    }

    /// What `each` gives for the chosen alternative.
    #[cold]
    pub(in crate::link) fn by_choice(&mut self, choice: Id<Choice>, each: Each<Val>) -> Flow<Val> {
        self.join(NodeId::MAX, |linker, sink| {
            linker.branch_among(choice, 0..linker.alternatives(choice).len(), sink, &mut |linker, alternative| {
                let val = each(linker, alternative).and_then(|val| linker.owned(val))?;
                linker.deliver(val, sink)
            })
        })
    }

    /// Halves the alternatives at each step, which keeps the branches shallow.
    fn branch_among(
        &mut self,
        choice: Id<Choice>,
        among: core::ops::Range<usize>,
        sink: Sink,
        each: Each<()>,
    ) -> Flow<()> {
        if among.len() == 1 {
            self.spend(1)?;
            return self.nested(|linker| each(linker, linker.alternatives(choice)[among.start]));
        }
        let middle = among.start + among.len() / 2;
        let is_early = self.with_literal(Primitive::Lt, self.held(choice).selector, middle as u32);
        let (early, early_ends) =
            self.block_of(|linker| linker.branch_among(choice, among.start..middle, sink, each))?;
        let (late, late_ends) = self.block_of(|linker| linker.branch_among(choice, middle..among.end, sink, each))?;
        let stmt = self.if_statement(is_early, early, late, sink);
        self.emit(stmt);
        if early_ends || late_ends { Ok(()) } else { Err(Stop::Diverged) }
    }

    /// Whether a resource among the operands from `first` on is chosen at run time, or is not there at all.
    #[inline]
    pub(in crate::link) fn has_open_resource(&self, first: usize) -> bool {
        (first..self.operands.len()).any(|index| {
            matches!(self.peel(self.operands[index]), Val::Choice(_) | Val::Cell(_))
                || self.is_absent(self.operands[index])
        })
    }

    /// Carries out `operation` on the operands from `first` on, with each alternative in the place of a choice.
    ///
    /// A derivative is undefined in a branch that neighbouring fragments do not take, so then all of them run.
    #[cold]
    pub(in crate::link) fn on_chosen_resources(
        &mut self,
        first: usize,
        takes_derivatives: bool,
        operation: &dyn Fn(&mut Self, usize) -> Flow<Val>,
    ) -> Flow<Val> {
        let mut operands = Vec::new();
        for index in first..self.operands.len() {
            let (inner, through) = self.opened(self.operands[index]);
            let pinned = self.pin_val(inner);
            operands.push(self.refer(through, pinned));
        }
        self.operands.truncate(first);
        if operands.iter().any(|&operand| self.is_absent(operand)) {
            return self.panic();
        }
        let chosen = operands.iter().enumerate().find_map(|(position, &operand)| match self.peel(operand) {
            Val::Choice(choice) => Some((position, choice)),
            _ => None,
        });
        let Some((position, choice)) = chosen else {
            operands.into_iter().for_each(|operand| self.push_operand(operand));
            return operation(self, first);
        };
        let with = &mut |linker: &mut Self, alternative| {
            operands[position] = linker.refer(Through::Shared, alternative);
            operands.iter().for_each(|&operand| linker.push_operand(operand));
            linker.on_chosen_resources(first, takes_derivatives, operation)
        };
        if !takes_derivatives {
            return self.by_choice(choice, with);
        }
        let mut results = Vec::new();
        for alternative in self.alternatives(choice).to_vec() {
            let result = with(self, alternative)?;
            results.push(self.pin_val(result));
        }
        let results = self.hold_choice(self.held(choice).selector, &results);
        self.by_choice(results, &mut |_, result| Ok(result))
    }
}
