//! Frames, and the calls that leave no function behind: closures, tiny library functions, and
//! functions that take or give what a GPU cannot pass.

use super::pattern::Bound;
use super::place::THROUGH_DEREF;
use crate::error::ErrorKind;
use crate::graph::{Function, Node, NodeId, PatternId, VariableId};
use crate::ir::{Facts, Shape, Ty};
use crate::link::flow::{Leave, Sink};
use crate::link::value::{Closure, Val};
use crate::link::{Flow, Frame, LibraryTypes, Linker, Site};

/// What to go back to when a frame ends.
pub(in crate::link) struct Outer {
    frame: u32,
    node: NodeId,
    site: Site,
}

impl Linker {
    /// Starts a run of `function`, called from the current frame unless it is an entry point.
    pub(in crate::link) fn enter(&mut self, function: &'static Function, types: LibraryTypes) -> Flow<Outer> {
        self.spend(function.nodes.len())?;
        let caller = (!self.frames.is_empty()).then_some(self.frame_index);
        if !function.file.is_empty() {
            self.refuse_recursion(function, caller)?;
            self.module.make_room(function.nodes.len());
        }
        let bindings = self.bindings.len();
        self.bindings.resize(bindings + function.variables.len(), Val::Value(self.unit()));
        self.frames.push(Frame { function, bindings: bindings as u32, caller, types });
        Ok(self.switch_to(self.frames.len() as u32 - 1))
    }

    /// Follows callers as they are written: a closure belongs to the function that it stands in.
    fn refuse_recursion(&mut self, function: &Function, caller: Option<u32>) -> Flow<()> {
        let callers = || {
            core::iter::successors(caller, |&frame| self.frames[frame as usize].caller)
                .map(|frame| self.frames[frame as usize].function)
        };
        let Some(length) = callers().position(|caller| caller.id == function.id) else { return Ok(()) };
        let mut cycle: Vec<_> =
            callers().take(length + 1).filter(|caller| !caller.file.is_empty()).map(|caller| caller.name).collect();
        cycle.reverse();
        cycle.push(function.name);
        self.fail(ErrorKind::Recursion(cycle))
    }

    #[inline]
    fn switch_to(&mut self, frame: u32) -> Outer {
        let outer = Outer { frame: self.frame_index, node: self.node, site: self.site };
        self.site = self.current_site();
        (self.frame_index, self.frame) = (frame, self.frames[frame as usize]);
        self.node = self.frame.function.body;
        outer
    }

    #[inline]
    fn switch_back(&mut self, Outer { frame, node, site }: Outer) {
        (self.frame_index, self.frame, self.node, self.site) = (frame, self.frames[frame as usize], node, site);
    }

    /// Ends the current frame. Its variables stay if a closure in the result may still use them.
    #[inline]
    pub(super) fn exit(&mut self, outer: Outer, result: &Flow<Val>) {
        if matches!(result, Ok(Val::Value(_)) | Err(_)) {
            self.bindings.truncate(self.frame.bindings as usize);
            self.frames.truncate(self.frame_index as usize);
        }
        self.switch_back(outer);
    }

    /// Refuses an argument of another type than its parameter's, which only a user's `Deref` can cause.
    pub(super) fn check_arguments(&mut self, function: &Function, first: usize) -> Flow<()> {
        for (index, param) in function.params.iter().enumerate() {
            let given = self.type_of(self.operands[first + index]);
            if given.is_numeric() {
                continue;
            }
            let Some(described) = param.ty else { continue };
            let declared = self.module.types.intern(described);
            let is_struct = matches!(self.module.types.shape(given), Shape::Record(_));
            if declared != given && is_struct && !self.module.types.is_transient(declared) {
                return self.unsupported(THROUGH_DEREF);
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn inline(&mut self, function: &'static Function, types: LibraryTypes, first: usize) -> Flow<Val> {
        self.check_arguments(function, first)?;
        let outer = self.enter(function, types)?;
        let expected = function.output.map(|described| self.resolve_in(described, types));
        let result = self.run_body(function.params.iter().map(|param| param.pattern), function.body, expected, first);
        self.exit(outer, &result);
        result
    }

    pub(super) fn call_closure(&mut self, Closure { frame, node }: Closure, args: &[Val]) -> Flow<Val> {
        let (outer, first) = (self.switch_to(frame), self.operands.len());
        let Node::Closure(&(params, body, ..)) = self.frame.function.nodes[node as usize] else {
            unreachable!("a closure's node")
        };
        args.iter().for_each(|&arg| self.push_operand(arg));
        let before = self.module.exprs.len();
        let result = self.run_body(params.iter().copied(), body, None, first);
        self.switch_back(outer);
        self.spend((self.module.exprs.len() - before).min(node as usize) + 1)?;
        result
    }

    /// Binds the operands from `first` on to `params`, and links the body in place.
    fn run_body(
        &mut self,
        params: impl Iterator<Item = PatternId>,
        body: NodeId,
        expected: Option<Ty>,
        first: usize,
    ) -> Flow<Val> {
        let function = self.frame.function;
        let Node::Body(root, returns_early) = function.nodes[body as usize] else { unreachable!("a body's node") };
        // One expression of the library that is given only values writes nothing, so its arguments can move into it.
        let is_pure = function.file.is_empty()
            && !matches!(function.nodes[root as usize], Node::Block(..))
            && (first..self.operands.len()).all(|index| matches!(self.operands[index], Val::Value(_) | Val::Shared(_)));
        for (index, pattern) in params.enumerate() {
            self.bind_argument(pattern, self.operands[first + index], is_pure)?;
        }
        self.operands.truncate(first);
        if !returns_early {
            return self.as_body(Leave::Function, Sink::Drop, expected, |linker| linker.owned_val(root, expected));
        }
        self.join(body, |linker, sink| {
            linker.once(|linker, index| {
                linker.as_body(Leave::Loop(index), sink, expected, |linker| linker.flow(root, sink, expected))
            })
        })
    }

    fn bind_argument(&mut self, pattern: PatternId, val: Val, is_pure: bool) -> Flow<()> {
        let Some((variable, mutable)) = self.plain_name(pattern) else { return self.bind(pattern, val) };
        if mutable {
            return self.bind_name(Bound { variable, mutable, val });
        }
        let declared = &self.frame.function.variables[variable as usize];
        let val = match val {
            // A derivative must not move into a branch.
            Val::Value(value) if is_pure && declared.uses <= 1 && self.facts(value).reads & Facts::NEIGHBOURS == 0 => {
                val
            }
            Val::Value(value) if is_pure => Val::Value(self.share_as(hint(declared.name), value)),
            Val::Value(value) => Val::Value(self.pin_as(hint(declared.name), value)),
            Val::Shared(_) if is_pure && declared.uses <= 1 => val,
            _ => self.owned(val).map(|val| self.pin_val(val))?,
        };
        self.set_binding(variable, val);
        Ok(())
    }

    /// A closure as a value of its own. If it is `move`, it gets copies of the variables that it captures.
    pub(in crate::link) fn copy_closure(&mut self, closure @ Closure { frame, node }: Closure) -> Flow<Val> {
        let original = self.frames[frame as usize];
        let Node::Closure(&(_, _, captured, true)) = original.function.nodes[node as usize] else {
            return Ok(Val::Closure(self.hold(closure)));
        };
        self.spend(original.function.variables.len() / 16)?;
        let to = self.copy_bindings(original);
        for &variable in captured {
            let val = self.bindings[to + variable as usize];
            let owned = self.owned(val)?;
            self.fresh = None;
            let copy = if let Val::Place(_) | Val::Aggregate(..) | Val::Cell(_) = val {
                self.changeable_copy(owned, frame, variable)?
            } else {
                self.pin_val(owned)
            };
            self.bindings[to + variable as usize] = copy;
        }
        Ok(self.closure_in(Frame { bindings: to as u32, ..original }, node))
    }

    /// A closure that is not `move`. Through a shared reference it captures the referent, not the variable.
    pub(super) fn borrowing_closure(&mut self, node: NodeId, captured: &[VariableId]) -> Val {
        let mut own = None;
        for &variable in captured {
            if let Some(referent) = self.captured_referent(self.binding(variable)) {
                let first = *own.get_or_insert_with(|| self.copy_bindings(self.frame));
                self.bindings[first + variable as usize] = referent;
            }
        }
        match own {
            Some(first) => self.closure_in(Frame { bindings: first as u32, ..self.frame }, node),
            None => Val::Closure(self.hold(Closure { frame: self.frame_index, node })),
        }
    }

    /// Returns where the copies start.
    fn copy_bindings(&mut self, frame: Frame) -> usize {
        let (from, to) = (frame.bindings as usize, self.bindings.len());
        self.bindings.extend_from_within(from..from + frame.function.variables.len());
        to
    }

    fn closure_in(&mut self, frame: Frame, node: NodeId) -> Val {
        self.frames.push(frame);
        Val::Closure(self.hold(Closure { frame: self.frames.len() as u32 - 1, node }))
    }

    /// A closure's own copy of a variable of the frame that it was written in.
    fn changeable_copy(&mut self, val: Val, frame: u32, variable: VariableId) -> Flow<Val> {
        let outer = self.switch_to(frame);
        let copy = self.changeable(val, variable);
        self.switch_back(outer);
        copy
    }

    /// Whether calling `function` can write nothing that it has captured.
    pub(in crate::link) fn has_no_effects(&self, function: Val) -> bool {
        let Val::Closure(closure) = self.peel(function) else { return true };
        let Closure { frame, node } = self.held(closure);
        let frame = self.frames[frame as usize];
        let Node::Closure(&(_, _, captured, _)) = frame.function.nodes[node as usize] else { return true };
        captured.iter().all(|&variable| match self.bindings[(frame.bindings + variable) as usize] {
            Val::Value(_) | Val::Shared(_) | Val::Range(_) | Val::Item(_) => true,
            inner @ Val::Closure(_) => self.has_no_effects(inner),
            _ => false,
        })
    }
}

/// What to call a temporary that holds an argument.
fn hint(param: &'static str) -> &'static str {
    if param == "self" { "value" } else { param }
}
