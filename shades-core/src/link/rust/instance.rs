//! The functions of the output. A Rust function becomes one for each combination of argument types
//! and of the resources that it is given.

use super::unsize::takes_slice;
use crate::graph::{self, Node, ScopedHandle};
use crate::hash::Map;
use crate::ir::{Block, Expr, ExprId, ExprKind, Facts, Function, FunctionId, Origin, Run, Stmt, Ty};
use crate::link::build::Scope;
use crate::link::flow::{Leave, Sink};
use crate::link::lessons::Lesson;
use crate::link::value::{Place, Through, Val};
use crate::link::{Effects, Flow, LibraryTypes, Linker, reached};
use core::any::TypeId;
use core::mem::{replace, take};

#[derive(Default)]
pub(in crate::link) struct Instances {
    /// The latest instance of each function.
    latest: Map<TypeId, usize>,
    all: Vec<Instance>,
    arguments: Vec<Argument>,
    /// Whether the program is specialised, so that settled values pass through calls.
    pub folds_arguments: bool,
}

/// A function reads a larger part of a resource where it is.
const MAX_COPIED_SCALARS: u32 = 16;

/// Past this many instances of one function, a settled argument is passed like any other.
const MAX_FOLDED: usize = 64;

impl Instances {
    /// Makes later calls link their functions again.
    pub fn forget(&mut self) {
        self.latest.clear();
    }

    pub fn fold_arguments(&mut self) {
        if !replace(&mut self.folds_arguments, true) {
            self.forget();
        }
    }

    /// The instances of a function, latest first.
    fn of(&self, function: &graph::Function) -> impl Iterator<Item = &Instance> {
        core::iter::successors(self.latest.get(&function.id), |&&index| self.all[index].previous.as_ref())
            .map(|&index| &self.all[index])
    }
}

#[derive(Clone, Copy)]
struct Instance {
    arguments: Run,
    /// The library types that it was linked for, if it depends on them.
    types: Option<LibraryTypes>,
    function: FunctionId,
    effects: Effects,
    returns: bool,
    /// Its arguments, if it only computes a value from them.
    numbers: Numbers,
    /// An earlier instance of the same function.
    previous: Option<usize>,
}

/// The types of a few arguments that are all numbers passed by value, in one word.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Numbers(u64);

impl Numbers {
    pub const EMPTY: Self = Self(1);
    /// Any other arguments.
    pub const OTHER: Self = Self(0);

    #[inline(always)]
    pub fn and(self, next: Option<Ty>) -> Self {
        match next {
            Some(ty) if (1..1 << 56).contains(&self.0) => Self(self.0 << 8 | u64::from(ty.0)),
            _ => Self::OTHER,
        }
    }
}

/// How an instance gets one of its arguments.
#[derive(Clone, Copy)]
enum Argument {
    Value(Ty),
    /// Copied in and out. With Rust's exclusive borrows that is the same as a reference.
    InOut(Ty),
    /// A fixed part of a resource or named constant, which the function reaches by itself.
    Global(ExprId, Through),
    /// A literal that the function has in place of the parameter.
    Settled(ExprId),
}

impl Linker {
    /// Calls `function` with the operands from `first` on, unless it has to be inlined.
    pub(super) fn call_instance(
        &mut self,
        function: &'static graph::Function,
        types: LibraryTypes,
        first: usize,
    ) -> Flow<Option<Val>> {
        let start = self.instances.arguments.len();
        for index in first..self.operands.len() {
            if takes_slice(function, index - first) {
                self.operands[index] = self.whole_array(self.operands[index]);
            }
            let Some(argument) = self.classify(self.operands[index]) else {
                self.instances.arguments.truncate(start);
                return Ok(None);
            };
            self.instances.arguments.push(argument);
        }
        let folds = self.instances.folds_arguments && !function.is_library();
        if folds {
            self.settle_arguments(function, start, first);
        }
        let arguments = Run::since(start, &self.instances.arguments);
        let instance = match self.find_instance(function, types, arguments) {
            Some(instance) => {
                self.instances.arguments.truncate(start);
                instance
            }
            None if self.gives_transient(function, types) => return Ok(None),
            None => {
                self.check_arguments(function, first)?;
                self.instantiate(function, types, arguments)?
            }
        };
        self.library_types_used |= instance.types.is_some();
        if folds && let Some(result) = self.settled_result(self.module[instance.function].body) {
            self.operands.truncate(first);
            return Ok(Some(Val::Value(result)));
        }
        let are_values = (first..self.operands.len()).all(|index| matches!(self.operands[index], Val::Value(_)));
        if instance.numbers != Numbers::OTHER && are_values {
            return Ok(Some(Val::Value(self.call_expr(&instance, first))));
        }
        self.emit_call(instance, first).map(Some)
    }

    /// Looks for settled values among the arguments from `start` on, which are the operands from `first` on.
    #[cold]
    fn settle_arguments(&mut self, function: &graph::Function, start: usize, first: usize) {
        if self.instances.of(function).count() >= MAX_FOLDED {
            return;
        }
        for (argument, operand) in (start..self.instances.arguments.len()).zip(first..) {
            if let (Argument::Value(_), Val::Value(value)) =
                (self.instances.arguments[argument], self.peel(self.operands[operand]))
                && let Some(literal) = self.as_settled(value)
            {
                self.instances.arguments[argument] = Argument::Settled(literal);
            }
        }
    }

    /// Calls the latest instance of `function` with the operands from `first` on, if it takes just these `numbers`.
    #[inline]
    pub(super) fn call_again(
        &mut self,
        function: &graph::Function,
        types: LibraryTypes,
        numbers: Numbers,
        first: usize,
    ) -> Option<ExprId> {
        let latest = if function.inline { None } else { self.instances.latest.get(&function.id) };
        let instance = self.instances.all[*latest?];
        if instance.numbers != numbers || instance.types.is_some_and(|own| own != types) {
            return None;
        }
        self.library_types_used |= instance.types.is_some();
        Some(self.call_expr(&instance, first))
    }

    /// Takes the operands from `first` on, which are values, as the arguments of a call.
    #[inline]
    fn call_expr(&mut self, instance: &Instance, first: usize) -> ExprId {
        let (start, mut reads, mut may_be_constant) = (self.module.lists.len(), instance.effects.reads, true);
        for index in first..self.operands.len() {
            if let Val::Value(argument) = self.operands[index]
                && self.module.types.has_data(self.ty(argument))
            {
                let facts = self.facts(argument);
                reads |= facts.reads;
                // A `let` hides that its value is a constant, but keeps its bounds.
                may_be_constant &= facts.origin < Origin::RunTime || (facts.low, facts.high) != (0, u32::MAX);
                self.module.lists.push(argument);
            }
        }
        self.operands.truncate(first);
        self.effects.reads |= instance.effects.reads;
        let kind = ExprKind::Call(instance.function, Run::since(start, &self.module.lists));
        let facts = Facts { reads, cost: u8::MAX, ..Facts::UNKNOWN };
        let call = self.add(Expr { kind, ty: self.module[instance.function].output, facts });
        if !self.module[instance.function].source.is_library() {
            return call;
        }
        let call = if may_be_constant { self.folded_call(call) } else { call };
        self.without_idle_nan_test(call)
    }

    fn gives_transient(&mut self, function: &graph::Function, types: LibraryTypes) -> bool {
        let output = function.output.map(|described| self.resolve_in(described, types));
        output.map_or(!function.is_library(), |output| self.module.types.is_transient(output))
    }

    fn classify(&self, val: Val) -> Option<Argument> {
        let (inner, through) = self.peel_from(val, Through::Nothing);
        let expr = self.readable(inner)?;
        let (ty, types) = (self.ty(expr), &self.module.types);
        if through == Through::Nothing && ty.is_numeric() {
            return Some(Argument::Value(ty));
        }
        if matches!((val, self.deref(val)), (Val::Mutable(_), Val::Mutable(_) | Val::Shared(_))) {
            // An `inout` parameter would be taken for the inner reference.
            return None;
        }
        if through == Through::Mutable && self.lessons.has(Lesson::LentArraysStay) && types.has_array(ty) {
            return None;
        }
        let is_whole = matches!(self.module[expr].kind, ExprKind::Variable(_));
        let stays = match through {
            // Other invocations may write to it, and a copy would neither see that nor leave it be.
            Through::Mutable => true,
            // A copy that was read from a writable buffer must not see later writes.
            _ if matches!(inner, Val::Value(_)) && self.facts(expr).reads & Facts::MEMORY != 0 => false,
            _ if types.has_array(ty) || types.scalars(ty) > MAX_COPIED_SCALARS => true,
            _ => matches!(inner, Val::Place(_)) && is_whole && !ty.is_numeric(),
        };
        if let (Val::Place(place), true) = (inner, stays)
            && self.fork(place).is_some()
            && self.destinations(place).iter().any(|place| self.is_global(place.read))
        {
            return None;
        }
        if stays && self.is_global(expr) {
            return self.is_fixed(inner).then_some(Argument::Global(expr, through));
        }
        (!types.is_transient(ty)).then_some(if through == Through::Mutable {
            Argument::InOut(ty)
        } else {
            Argument::Value(ty)
        })
    }

    /// Whether all the indices in a place are literals, and in bounds.
    fn is_fixed(&self, val: Val) -> bool {
        let mut expr =
            self.readable(val).filter(|_| !matches!(val, Val::Place(place) if self.target(place).guard.is_some()));
        while let Some(part) = expr {
            expr = match self.module[part].kind {
                ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => Some(base),
                ExprKind::Index(base, index) => matches!(self.module[index].kind, ExprKind::Literal(_)).then_some(base),
                _ => return true,
            };
        }
        false
    }

    fn find_instance(&self, function: &graph::Function, types: LibraryTypes, arguments: Run) -> Option<Instance> {
        let pool = &self.instances.arguments;
        let same = |pair: (&Argument, &Argument)| match pair {
            (Argument::Value(a), Argument::Value(b)) | (Argument::InOut(a), Argument::InOut(b)) => a == b,
            (Argument::Global(a, first), Argument::Global(b, second)) => first == second && self.module.is_same(*a, *b),
            (Argument::Settled(a), Argument::Settled(b)) => self.is_same_settled(*a, *b),
            _ => false,
        };
        self.instances.of(function).copied().find(|instance| {
            instance.types.is_none_or(|own| own == types)
                && pool[instance.arguments.indices()].iter().zip(&pool[arguments.indices()]).all(same)
        })
    }

    #[inline(never)]
    fn instantiate(
        &mut self,
        function: &'static graph::Function,
        types: LibraryTypes,
        arguments: Run,
    ) -> Flow<Instance> {
        let outer = self.enter(function, types)?;
        if self.instances.all.capacity() == 0 {
            self.instances.all.reserve(16);
            self.instances.latest.reserve(24);
            self.instances.arguments.reserve(48);
            self.module.functions.reserve(16);
        }
        let (effects, used, writes) =
            (take(&mut self.effects), take(&mut self.library_types_used), self.operands.writes);
        let first_param = self.module.variables.len();
        for index in arguments.indices() {
            if let Argument::Value(ty) | Argument::InOut(ty) = self.instances.arguments[index]
                && self.module.types.has_data(ty)
            {
                let param = self.variable("argument", ty);
                self.module[param].handle = ScopedHandle::FunArg((param.0 as usize - first_param) as u16);
            }
        }
        let params = Run::since(first_param, &self.module.variables);
        let (body, output) = self.function_body(Sink::Return, |linker| linker.bind_params(arguments, params))?;
        self.module.functions.push(Function { source: function, params, output: output.unwrap_or(Ty::UNIT), body });
        self.operands.writes = writes;
        let only_computes = self.effects.writes == 0 && output.is_some_and(|ty| self.module.types.has_data(ty));
        // A later call with the same types may have settled arguments.
        let only_computes = only_computes && (!self.instances.folds_arguments || function.is_library());
        let numbers = self.instances.arguments[arguments.indices()].iter().map(|argument| match *argument {
            Argument::Value(ty) if ty.is_numeric() => Some(ty),
            _ => None,
        });
        let instance = Instance {
            arguments,
            numbers: numbers.fold(if only_computes { Numbers::EMPTY } else { Numbers::OTHER }, Numbers::and),
            types: replace(&mut self.library_types_used, used).then_some(types),
            function: FunctionId(self.module.functions.len() as u32 - 1),
            effects: replace(&mut self.effects, effects),
            returns: output.is_some(),
            previous: self.instances.latest.insert(function.id, self.instances.all.len()),
        };
        self.instances.all.push(instance);
        self.exit(outer, &Ok(Val::Value(self.unit())));
        Ok(instance)
    }

    /// Links the current frame's body as a function of the output. Also gives its type, if it ever returns.
    pub(in crate::link) fn function_body(
        &mut self,
        sink: Sink,
        bind_params: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<(Block, Option<Ty>)> {
        let function = self.frame.function;
        let Node::Body(root, _) = function.nodes.get(function.body) else { unreachable!("a body's node") };
        let (scope, operands) = (replace(&mut self.scope, Scope::function(self.open.len())), self.operands.len());
        let outer = (self.exits.output.take(), self.exits.panic_value.take(), self.counter.take(), self.fresh.take());
        let expected = function.output.map(|described| self.resolve_in(described, self.frame.types));
        let first_hoisted = self.cells.hoisted.len();
        let max_depth = self.restart_nesting();
        bind_params(self)?;
        reached(self.as_body(Leave::Function, sink, expected, |linker| match linker.defined_body() {
            Some(result) => linker.deliver(result?, sink),
            None => linker.flow(root, sink, expected),
        }))?;
        self.operands.truncate(operands);
        self.declare_hoisted(first_hoisted);
        self.max_depth = max_depth;
        let (body, output) = (self.close(scope)?, self.exits.output);
        if let (Some(placeholder), Some(ty)) = (self.exits.panic_value, output) {
            let zero = self.zero(ty);
            self.module[placeholder] = self.module[zero];
        }
        (self.exits.output, self.exits.panic_value, self.counter, self.fresh) = outer;
        Ok((body, output))
    }

    fn bind_params(&mut self, arguments: Run, params: Run) -> Flow<()> {
        let mut params = params.indices().map(|index| crate::ir::VarId(index as u32));
        let function = self.frame.function;
        for (index, (position, param)) in arguments.indices().zip(function.params.iter().enumerate()) {
            let val = match self.instances.arguments[index] {
                Argument::Global(expr, through) => {
                    self.effects.reads |= self.facts(expr).reads & Facts::MEMORY;
                    self.refer(through, Val::Place(Place { read: expr }))
                }
                Argument::Settled(literal) if takes_slice(function, position) => Val::Value(literal),
                Argument::Settled(literal) => {
                    self.bind_input(param.pattern, Val::Value(literal))?;
                    continue;
                }
                argument @ (Argument::Value(ty) | Argument::InOut(ty)) => {
                    match (self.module.types.has_data(ty).then(|| params.next()).flatten(), argument) {
                        (None, _) => Val::Value(self.zero(ty)),
                        (Some(variable), Argument::InOut(_)) => {
                            self.module[variable].inout = true;
                            let place = self.as_place(variable);
                            self.plain_name(param.pattern)
                                .into_iter()
                                .for_each(|(name, _)| self.name(place.read, name));
                            self.refer(Through::Mutable, Val::Place(place))
                        }
                        (Some(variable), _) => {
                            let value = self.read(variable, Facts::UNKNOWN);
                            if let Some((name, false)) = self.plain_name(param.pattern) {
                                self.name_variable(variable, name);
                                if !takes_slice(function, position) {
                                    self.set_binding(name, Val::Value(value));
                                    continue;
                                }
                            }
                            self.fresh = Some(value);
                            Val::Value(value)
                        }
                    }
                }
            };
            let val = if takes_slice(function, position) { self.unsized_array(val)? } else { val };
            self.bind_param(param.pattern, val)?;
        }
        Ok(())
    }

    /// `place` as a callee can take it: itself, or else a copy that must be stored back.
    pub(in crate::link) fn passable(&mut self, place: Place) -> Place {
        // The callee may change what an index reads.
        let target = self.target(place);
        self.pin_indices(target.write);
        if target.guard.is_none() && !self.is_global(place.read) && self.fork(place).is_none() {
            return place;
        }
        let value = self.load(place);
        self.mutable("element", self.ty(value), Some(value))
    }

    #[inline(never)]
    fn emit_call(&mut self, instance: Instance, first: usize) -> Flow<Val> {
        let (mut written, mut copies) = (instance.effects.writes, Vec::new());
        for (offset, index) in instance.arguments.indices().enumerate() {
            let val = self.operands[first + offset];
            self.operands[first + offset] = Val::Value(match (self.instances.arguments[index], self.peel(val)) {
                (Argument::Global(..) | Argument::Settled(_), _) => self.unit(),
                (Argument::InOut(_), Val::Place(place)) => {
                    if self.borrows.lent_is_replaced {
                        self.check_unborrowed(place)?;
                    }
                    let passed = self.passable(place);
                    copies.extend((passed.read != place.read).then_some((place, passed)));
                    written |= self.module.root(passed.read).map_or(0, Facts::of_variable);
                    passed.read
                }
                _ => self.value(val)?,
            });
        }
        let call = self.call_expr(&instance, first);
        let ty = self.ty(call);
        let has_data = self.module.types.has_data(ty);
        if written == 0 && instance.returns {
            return Ok(Val::Value(if has_data { call } else { self.zero(ty) }));
        }

        self.module[call].facts.reads |= Facts::EFFECTS;
        let result = self.temporary("result", call);
        if !has_data {
            self.emit(Stmt::Evaluate(call));
        }
        self.note_write(written);
        self.effects.writes |= instance.effects.writes;
        for (place, copy) in copies {
            self.store(place, copy.read)?;
        }
        self.fresh = has_data.then_some(result);
        if instance.returns { Ok(Val::Value(result)) } else { self.panic() }
    }
}
