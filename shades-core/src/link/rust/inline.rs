//! Frames, and the calls that leave no function behind: closures, tiny library functions, and
//! functions that take or give what a GPU cannot pass.

use super::pattern::Bound;
use super::unsize::takes_slice;
use crate::error::ErrorKind;
use crate::graph::{Function, Node, NodeId, PatternId, Type};
use crate::ir::{Facts, Ty};
use crate::link::flow::{Leave, Sink};
use crate::link::limits::MAX_CALL_DEPTH;
use crate::link::value::{Closure, Val};
use crate::link::{Flow, Frame, LibraryTypes, Linker, Site};

/// One graph serves every closure and iterator that a function is given, so in `a.pairs().pairs()` one `next` seems
/// to call itself. Past this depth it is taken for recursion.
const MAX_REENTRIES: usize = 8;

/// What to go back to when a frame ends.
pub(in crate::link) struct Outer {
    frame: u32,
    node: NodeId,
    site: Site,
}

impl Linker {
    /// Starts a run of `function`, called from the current frame unless it is an entry point.
    pub(in crate::link) fn enter(&mut self, function: &'static Function, types: LibraryTypes) -> Flow<Outer> {
        self.spend(function.nodes.count())?;
        let caller = (!self.frames.is_empty()).then_some(self.frame_index);
        if !function.is_library() {
            self.refuse_recursion(function, caller)?;
            self.module.make_room(function.nodes.count());
            self.note_made(function);
        }
        let bindings = self.bindings.len();
        self.bindings.resize(bindings + function.variables.names.len(), Val::Value(self.unit()));
        self.frames.push(Frame { function, bindings: bindings as u32, caller, types });
        Ok(self.switch_to(self.frames.len() as u32 - 1))
    }

    /// Follows callers as they are written: a closure belongs to the function that it stands in.
    fn refuse_recursion(&mut self, function: &Function, caller: Option<u32>) -> Flow<()> {
        let callers = || {
            core::iter::successors(caller, |&frame| self.frames[frame as usize].caller)
                .map(|frame| self.frames[frame as usize].function)
        };
        if self.depth > MAX_CALL_DEPTH && callers().filter(|caller| !caller.is_library()).count() > MAX_CALL_DEPTH {
            return self.limit("calls inside one another", MAX_CALL_DEPTH);
        }
        let Some(length) = callers().position(|caller| caller.id == function.id) else { return Ok(()) };
        let mut described = function.params.iter().map(|param| param.ty);
        // A closure that a table of functions holds runs after the table is made, and may read it.
        if (described.any(|ty| ty.is_none_or(holds_code)) || function.output.is_some_and(holds_code))
            && callers().filter(|caller| caller.id == function.id).count() < MAX_REENTRIES
        {
            return Ok(());
        }
        let mut cycle: Vec<_> =
            callers().take(length + 1).filter(|caller| !caller.is_library()).map(|caller| caller.name).collect();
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

    pub(super) fn in_frame<T>(&mut self, frame: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.switch_to(frame);
        let result = work(self);
        self.switch_back(outer);
        result
    }

    /// Ends the current frame. Its variables stay if a closure in the result may still use them.
    #[inline]
    pub(super) fn exit(&mut self, outer: Outer, result: &Flow<Val>) {
        if matches!(result, Ok(Val::Value(_)) | Err(_)) && self.frame_index >= self.cells.kept_frames {
            self.bindings.truncate(self.frame.bindings as usize);
            self.frames.truncate(self.frame_index as usize);
        }
        self.switch_back(outer);
    }

    #[inline(never)]
    pub(super) fn inline(&mut self, function: &'static Function, types: LibraryTypes, first: usize) -> Flow<Val> {
        self.check_arguments(function, first)?;
        for position in (0..function.params.len()).filter(|&position| takes_slice(function, position)) {
            self.operands[first + position] = self.unsized_array(self.operands[first + position])?;
        }
        let outer = self.enter(function, types)?;
        let expected = function.output.map(|described| self.resolve_in(described, types));
        let result = self.run_body(function.params.iter().map(|param| param.pattern), function.body, expected, first);
        self.exit(outer, &result);
        result
    }

    pub(super) fn call_closure(&mut self, closure: Closure, args: &[Val]) -> Flow<Val> {
        self.note_call(closure)?;
        let (code, first) = (self.closure_code(closure), self.operands.len());
        args.iter().for_each(|&arg| self.push_operand(arg));
        let name = |linker: &Self| linker.type_name(code.result.filter(|_| linker.module.types.has_wrappers));
        let result = self.inside_closure(closure, |linker| {
            let expected = name(linker).and_then(|name| linker.named_reference(name));
            let result = linker.run_body(code.params.iter().copied(), code.body, expected, first)?;
            let result = match result {
                Val::Mutable(_) if let Some(name) = linker.type_name(code.result) => {
                    linker.lent_by_name(result, name)?
                }
                _ => result,
            };
            name(linker).map_or(Ok(result), |name| linker.at(closure.node, |it| it.coerce_by_name(result, name)))
        });
        self.spend((code.body - code.first) as usize + 1)?;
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
        let Node::Body(root, returns_early) = function.nodes.get(body) else { unreachable!("a body's node") };
        // One expression of the library that is given only values writes nothing, so its arguments can move into it.
        let is_pure =
            function.is_library() && !matches!(function.nodes.get(root), Node::Block(..)) && self.are_only_read(first);
        for (index, pattern) in params.enumerate() {
            self.bind_argument(pattern, first, index, is_pure)?;
        }
        self.operands.truncate(first);
        if body == function.body
            && let Some(result) = self.defined_body()
        {
            return result;
        }
        if !returns_early {
            return self.as_body(Leave::Function, Sink::Drop, expected, |linker| linker.owned_val(root, expected));
        }
        self.join(body, |linker, sink| {
            linker.once(|linker, index| {
                linker.as_body(Leave::Loop(index), sink, expected, |linker| linker.flow(root, sink, expected))
            })
        })
    }

    /// Whether nothing can be written through the operands from `first` on.
    fn are_only_read(&self, first: usize) -> bool {
        (first..self.operands.len()).all(|index| matches!(self.operands[index], Val::Value(_) | Val::Shared(_)))
    }

    fn bind_argument(&mut self, pattern: PatternId, first: usize, index: usize, is_pure: bool) -> Flow<()> {
        let val = self.operands[first + index];
        let Some((variable, mutable)) = self.plain_name(pattern) else { return self.bind_param(pattern, val) };
        if mutable {
            return self.bind_name(Bound { variable, mutable, val });
        }
        let declared = self.frame.function.variables.get(variable);
        let val = match val {
            // A derivative must not move into a branch.
            Val::Value(value) if is_pure && declared.uses <= 1 && self.facts(value).reads & Facts::NEIGHBOURS == 0 => {
                val
            }
            Val::Value(value) if is_pure => Val::Value(self.share_as(hint(declared.name), value)),
            Val::Value(value) => Val::Value(self.pin_as(hint(declared.name), value)),
            Val::Shared(_) if is_pure && declared.uses <= 1 => val,
            Val::Shared(_) if self.are_only_read(first) => self.pin_val(val),
            Val::Mutable(_) if !self.frame.function.is_library() => self.lent(val).map(|val| self.pin_val(val))?,
            _ => self.owned(val).map(|val| self.detached(val))?,
        };
        self.set_binding(variable, val);
        Ok(())
    }
}

/// Whether a value of this type may hold a closure or iterator.
fn holds_code(described: &Type) -> bool {
    match described {
        Type::Transient | Type::RangeFrom(_) | Type::Mutable(_) | Type::Named(_) => true,
        Type::Array(element, _) | Type::Slice(element) => holds_code(element),
        _ => described.fields().iter().any(|field| holds_code(field.ty)),
    }
}

/// What to call a temporary that holds an argument.
fn hint(param: &'static str) -> &'static str {
    if param == "self" { "value" } else { param }
}
