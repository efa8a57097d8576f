//! Closures as values.

use crate::few::Few;
use crate::graph::{ClosureCode, Node, Param, Passing, VariableId};
use crate::link::value::{Closure, Through, Val};
use crate::link::{Flow, Linker};

impl Linker {
    pub(in crate::link) fn closure_code(&self, Closure { frame, node, .. }: Closure) -> &'static ClosureCode {
        let Node::Closure(code) = self.frames[frame as usize].function.nodes.get(node) else {
            unreachable!("a closure's node")
        };
        code
    }

    /// The same code with other captures.
    pub(in crate::link) fn with_captured(&mut self, closure: Closure, captured: &[Val]) -> Val {
        let Closure { consumed, may_consume, .. } = closure;
        let mut closure = self.hold_closure(closure.frame, closure.node, captured);
        (closure.consumed, closure.may_consume) = (consumed, may_consume);
        Val::Closure(self.hold(closure))
    }

    /// Runs `work` in the closure's frame, with its variables standing for what the closure has captured.
    pub(super) fn inside_closure<T>(&mut self, closure: Closure, work: impl FnOnce(&mut Self) -> T) -> T {
        let variables = self.closure_code(closure).captured;
        self.in_frame(closure.frame, |linker| {
            let outer: Few<Val, 8> = variables.iter().map(|&variable| linker.binding(variable)).collect();
            let first = linker.frame.bindings;
            for (position, variable) in variables.iter().enumerate() {
                linker.bindings[(first + variable) as usize] = linker.captured(closure)[position];
            }
            let result = work(linker);
            variables.iter().zip(outer).for_each(|(variable, val)| linker.bindings[(first + variable) as usize] = val);
            result
        })
    }

    /// A closure as a value of its own. It gets copies of the variables that it owns.
    pub(in crate::link) fn copy_closure(&mut self, closure: Closure) -> Flow<Val> {
        let code = self.closure_code(closure);
        if !code.moves && closure.consumed == 0 {
            return Ok(Val::Closure(self.hold(closure)));
        }
        let mut captured = self.captured(closure).to_vec();
        let each = captured.iter_mut().zip(code.captured).enumerate();
        for (_, (val, &variable)) in each.filter(|&(position, _)| code.moves || closure.consumes(position)) {
            let owned = self.owned(*val)?;
            self.fresh = None;
            *val = match val {
                Val::Place(_) | Val::Aggregate(_) | Val::Cell(_) => {
                    self.in_frame(closure.frame, |linker| linker.changeable(owned, variable))?
                }
                _ => self.detached(owned),
            };
        }
        Ok(self.with_captured(closure, &captured))
    }

    /// Whether `variable` is a `&T` parameter of the closure's function, which a copy may stand for.
    pub(in crate::link) fn is_borrowed_parameter(&mut self, closure: Closure, variable: VariableId) -> bool {
        self.in_frame(closure.frame, |linker| {
            let is_it = |param: &Param| linker.plain_name(param.pattern).is_some_and(|(bound, _)| bound == variable);
            linker.frame.function.params.iter().any(|param| param.passing == Passing::Shared && is_it(param))
        })
    }

    /// Whether calling `function` can write nothing that it has captured.
    pub(in crate::link) fn only_reads_captures(&self, function: Val) -> bool {
        match self.peel_from(function, Through::Nothing) {
            (Val::Closure(closure), _) => {
                self.captured(self.held(closure)).iter().all(|&val| self.only_reads_captures(val))
            }
            (Val::Aggregate(all), _) => self.members(all).iter().all(|&member| self.only_reads_captures(member)),
            (Val::Value(_) | Val::Item(_), _) | (_, Through::Shared) => true,
            (Val::Range(_), through) => through == Through::Nothing,
            _ => false,
        }
    }
}
