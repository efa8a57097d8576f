//! Finds what a call leads to, and passes it its arguments.

use super::Access;
use super::instance::Numbers;
use super::type_name::{mutable_layers, part_names};
use crate::error::ErrorKind;
use crate::graph::{Fact, FactId, Function, Intrinsic, Named, Node, NodeId, Param, Passing, Record, Type};
use crate::ir::{ExprId, Ty};
use crate::link::value::Val;
use crate::link::{Flow, LibraryTypes, Linker};

/// A callee, with the wrappers around its fact taken off.
#[derive(Clone, Copy)]
struct Callee {
    fact: &'static Fact,
    function: Option<&'static Function>,
    types: LibraryTypes,
    /// Whether the user's call named `types.this`.
    this_is_given: bool,
    /// The path of a constructor, whose last segment names the variant.
    path: Option<fn() -> &'static str>,
    /// An argument that comes after the user's.
    given: Option<&'static Fact>,
    /// See [`Fact::Coercing`].
    operands: Option<fn() -> &'static str>,
}

impl Linker {
    #[inline(always)]
    fn callee(&mut self, mut fact: &'static Fact) -> Flow<Callee> {
        let (mut types, mut this_is_given, mut path, mut given) = (self.frame.types, false, None, None);
        let mut operands = None;
        loop {
            match *fact {
                Fact::Named(&Named { ref callee, expected, called }) => {
                    if !is_same_item(called(), expected()) {
                        self.fail(ErrorKind::NotAShaderFunction(called()))?
                    }
                    (fact, path) = (callee, Some(called));
                }
                Fact::Exact(exact) if exact.called == exact.expected => fact = &exact.callee,
                Fact::Exact(exact) => self.fail(ErrorKind::NotAShaderFunction((exact.path)()))?,
                Fact::Library((function, this, output)) => {
                    types =
                        LibraryTypes { this: self.module.types.intern(this), output: self.module.types.intern(output) };
                    (fact, this_is_given) = (function, types.this != Ty::UNIT);
                }
                Fact::Either([Fact::Has(feature), yes, no]) => fact = if self.target.has(*feature) { yes } else { no },
                Fact::Given(function, implementation) => (fact, given) = (function, Some(implementation)),
                Fact::Coercing(callee, names) => (fact, operands) = (callee, Some(names)),
                Fact::Function(graph) => {
                    return Ok(Callee { fact, function: Some(graph()), types, this_is_given, path, given, operands });
                }
                _ => return Ok(Callee { fact, function: None, types, this_is_given, path, given, operands }),
            }
        }
    }

    #[inline(never)]
    pub(super) fn call(&mut self, id: NodeId, fact: FactId, args: &[NodeId]) -> Flow<Val> {
        self.at(id, |linker| linker.call_on_nodes(linker.frame.function.fact(fact), args))
    }

    #[inline]
    fn call_on_nodes(&mut self, fact: &'static Fact, args: &[NodeId]) -> Flow<Val> {
        // Most calls are one instruction, which needs neither the library's types nor the operand stack.
        match (fact, args) {
            (&Fact::Primitive(op), &[only]) => self.expr(only, None).and_then(|only| self.instruction(op, &[only])),
            (&Fact::Primitive(op), &[first, second]) => {
                let first = self.owned_val(first, None)?;
                let (first, second) = self.then(first, |linker| linker.val(second, None))?;
                let operands = [self.value(first)?, self.value(second)?];
                self.instruction(op, &operands)
            }
            (&Fact::Intrinsic(Intrinsic::Swizzle(len, lanes)), &[vector]) => {
                self.expr(vector, None).and_then(|vector| self.swizzled(&[vector], &lanes[..len.into()]))
            }
            (&Fact::Known(test), &[first, ref rest @ ..]) => {
                let first = self.expr(first, None)?;
                let second = rest.first().map_or(Ok(first), |&second| self.expr(second, None))?;
                Ok(Val::Value(self.boolean(self.holds_for_constants(first, second, test))))
            }
            (&Fact::Intrinsic(Intrinsic::IsNumber), &[only]) => {
                self.expr(only, None).map(|only| Val::Value(self.boolean(self.float_range(only).is_number)))
            }
            (&Fact::Has(feature), []) => Ok(Val::Value(self.boolean(self.target.has(feature)))),
            _ => self.general_call(fact, args),
        }
    }

    #[inline(never)]
    fn general_call(&mut self, fact: &'static Fact, args: &[NodeId]) -> Flow<Val> {
        let (callee, first) = (self.callee(fact)?, self.operands.len());
        let params = callee.function.map_or(&[][..], |function| function.params);
        // Rust borrows nothing but a receiver unasked.
        let writes = params.first().is_some_and(Param::is_lent);
        let (mut access, mut numbers) = (if writes { Access::Write } else { Access::Read }, Numbers::EMPTY);
        for (index, &arg) in args.iter().enumerate() {
            let val = match callee.function {
                // A trait of std can be implemented for a reference too.
                Some(function) if access == Access::Write && (!function.is_library() || callee.operands.is_some()) => {
                    self.lent_receiver(arg, &params[0])
                }
                function => self.argument(arg, function, index, access),
            };
            let val = match val? {
                val @ Val::Value(_) if access == Access::Read => val,
                val => self.pass(val, params.get(index))?,
            };
            (access, numbers) = (Access::Read, numbers.and(self.number_type(val)));
            self.push_operand(val);
        }
        self.settle(first);
        // In the commonest calls no argument has to be adapted, checked or borrowed.
        let common = match (callee.function, callee.fact) {
            _ if numbers == Numbers::OTHER || callee.given.is_some() => None,
            (Some(function), _) => self.call_again(function, callee.types, numbers, first),
            (_, Fact::Type(described)) => self.vector_of_numbers(described, callee.types, first),
            _ => None,
        };
        common.map_or_else(|| self.apply(callee, first), |result| Ok(Val::Value(result)))
    }

    #[inline(always)]
    fn argument(&mut self, arg: NodeId, callee: Option<&Function>, index: usize, access: Access) -> Flow<Val> {
        let is_plain = matches!(
            self.frame.function.nodes.record(arg).kind(),
            Record::VARIABLE | Record::FLOAT | Record::CALL | Record::FIELD | ..=Record::LAST_BINARY
        );
        let expected = if is_plain { None } else { callee.and_then(|callee| self.coerced_to(arg, callee, index)) };
        self.val_for(arg, expected, access)
    }

    /// The type of a parameter, if Rust may coerce the branches or parts of its argument to that.
    #[inline(never)]
    fn coerced_to(&mut self, arg: NodeId, callee: &Function, index: usize) -> Option<Ty> {
        let param = callee.params.get(index).filter(|param| !callee.is_library() && !param.is_lent())?;
        let has_parts = matches!(
            self.frame.function.nodes.get(arg),
            Node::If(_) | Node::Match(..) | Node::Block(..) | Node::Tuple(_) | Node::Array(_)
        );
        param.ty.filter(|_| has_parts).map(|described| self.module.types.intern(described))
    }

    /// The type of a scalar, vector or matrix that is passed by value.
    #[inline(always)]
    fn number_type(&self, val: Val) -> Option<Ty> {
        let Val::Value(value) = val else { return None };
        Some(self.ty(value)).filter(|ty| ty.is_numeric() && !self.facts(value).is_untyped())
    }

    /// A vector from the operands from `first` on, if that is what `described` is.
    #[inline]
    fn vector_of_numbers(&mut self, described: &Type, types: LibraryTypes, first: usize) -> Option<ExprId> {
        let (ty, mut parts) = (self.resolve_in(described, types), [self.unit(); 4]);
        let parts = parts.get_mut(..self.operands.len() - first).filter(|_| ty.is_vector())?;
        for (offset, part) in parts.iter_mut().enumerate() {
            *part = self.readable(self.operands[first + offset])?;
        }
        self.library_types_used |= matches!(described, Type::This | Type::Output);
        self.operands.truncate(first);
        Some(self.assemble(ty, parts))
    }

    /// Calls `fact` with arguments that have been linked.
    pub(in crate::link) fn call_fact(&mut self, fact: &'static Fact, args: &[Val]) -> Flow<Val> {
        let (callee, first) = (self.callee(fact)?, self.operands.len());
        for (index, &arg) in args.iter().enumerate() {
            let val = self.pass(arg, callee.function.map(|function| &function.params[index]))?;
            self.push_operand(val);
        }
        self.apply(callee, first)
    }

    /// `callee(args)`, where `callee` is a closure or a function in a variable.
    pub(super) fn call_expression(
        &mut self,
        callee: NodeId,
        args: &[NodeId],
        params: Option<FactId>,
        is_in_place: Option<FactId>,
    ) -> Flow<Val> {
        let (mut callee, first) = (self.val(callee, None)?, self.operands.len());
        if let Some(Fact::Flag(false)) = is_in_place.map(|fact| self.frame.function.fact(fact)) {
            callee = self.owned(self.peel(callee))?;
        }
        for &arg in args {
            let val = self.owned_val(arg, None)?;
            self.push_operand(val);
        }
        self.settle(first);
        if (first..self.operands.len()).any(|index| matches!(self.operands[index], Val::Mutable(_))) {
            for (index, name) in
                (first..self.operands.len()).zip(self.type_name(params).map(part_names).unwrap_or_default())
            {
                self.operands[index] = self.lent_by_name(self.operands[index], name)?;
            }
        }
        if let Some(params) = params.filter(|_| self.module.types.has_wrappers) {
            self.coerce_for_value(params, first)?;
        }
        let args: Vec<_> = (first..self.operands.len()).map(|index| self.operands[index]).collect();
        self.operands.truncate(first);
        self.call_with(callee, &args)
    }

    pub(in crate::link) fn call_with(&mut self, callee: Val, args: &[Val]) -> Flow<Val> {
        match self.opened(callee).0 {
            Val::Item(item) => self.call_fact(self.held(item).fact, args),
            Val::Closure(closure) => self.call_closure(self.held(closure), args),
            Val::Choice(choice) => {
                let args: Vec<_> = args.iter().map(|&arg| self.detached(arg)).collect();
                self.by_choice(choice, &mut |linker, alternative| linker.call_with(alternative, &args))
            }
            inner if self.is_absent(inner) => self.panic(),
            _ => self.mutable_target(callee).and_then(|target| self.call_with(target, args)),
        }
    }

    pub(super) fn receiver_of(&mut self, fact: &'static Fact) -> Flow<Option<&'static Param>> {
        Ok(self.callee(fact)?.function.and_then(|function| function.params.first()))
    }

    /// Does what Rust's automatic borrows, dereferences and coercions do to an argument.
    #[inline(always)]
    fn pass(&mut self, val: Val, param: Option<&Param>) -> Flow<Val> {
        match (param, val) {
            (None, _) => self.owned(val),
            (Some(param), Val::Value(_)) if !param.is_lent() => Ok(val),
            (Some(param), _) => self.coerce(val, param),
        }
    }

    fn coerce(&mut self, val: Val, param: &Param) -> Flow<Val> {
        if param.is_lent() {
            let layers = param.reference_name().map_or(0, mutable_layers);
            return self.lent_through(val, layers + usize::from(param.passing == Passing::Mutable));
        }
        match (param.passing, self.opened(val).0) {
            (Passing::Plain, _) => self.owned(val),
            // `self` in an impl for any iterator.
            (Passing::Receiver, _) if matches!((val, param.ty), (Val::Mutable(_), Some(Type::Transient))) => Ok(val),
            (Passing::Receiver, inner) | (_, inner @ Val::Value(_)) => self.owned(inner),
            (_, inner) => self.shared_borrow(inner),
        }
    }

    /// Takes the arguments off the operand stack.
    #[inline(never)]
    fn apply(&mut self, callee: Callee, first: usize) -> Flow<Val> {
        if let Some(names) = callee.operands.filter(|_| self.module.types.has_wrappers) {
            self.coerce_to_names(names(), first)?;
        }
        if let Some(function) = callee.function {
            return self.invoke(function, callee, first);
        }
        match *callee.fact {
            Fact::Primitive(op) => self.with_values(first, |linker, operands| linker.instruction(op, operands)),
            Fact::Intrinsic(intrinsic) => self.intrinsic(intrinsic, callee.types, first),
            Fact::Operation(operation) if self.has_open_resource(first) => {
                let takes_derivatives = matches!(operation, crate::graph::Operation::Texture(op) if op.is_derivative());
                self.on_chosen_resources(first, takes_derivatives, &|linker, first| linker.operation(operation, first))
            }
            Fact::Operation(operation) => self.operation(operation, first),
            Fact::TypeName(name) => {
                let reference = self.operands[first];
                self.operands.truncate(first);
                match self.named_reference(name()) {
                    Some(wanted) => self.as_expected(reference, Some(wanted)),
                    None => self.coerce_by_name(reference, name()),
                }
            }
            Fact::Flag(_) => self.unsupported(super::constant::UNSEEN_CODE),
            Fact::Default(value) => self.unnamed_constant(value),
            Fact::Compare(operator, implementation) => {
                let sides = [self.operands[first], self.operands[first + 1]];
                self.operands.truncate(first);
                self.compare(operator, sides, implementation).map(Val::Value)
            }
            Fact::Variant(described, variant) => {
                let ty = self.module.types.intern(described);
                self.variant_from(ty, variant, first)
            }
            Fact::Type(described) => {
                self.library_types_used |= matches!(described, Type::This | Type::Output);
                let ty = self.resolve_in(described, callee.types);
                match callee.path {
                    Some(path) => self.named_constructor(ty, path, first),
                    None => self.assemble_operands(ty, first),
                }
            }
            _ => {
                let val = self.operands[first];
                self.operands.truncate(first);
                self.clone_val(val, callee.fact)
            }
        }
    }

    #[cold]
    fn push_given(&mut self, given: &'static Fact) {
        for implementation in if let Fact::Several(all) = *given { all } else { core::slice::from_ref(given) } {
            let argument = self.function(implementation);
            self.push_operand(argument);
        }
    }

    #[inline(always)]
    fn invoke(&mut self, function: &'static Function, callee: Callee, first: usize) -> Flow<Val> {
        let mut types = callee.types;
        if let Some(given) = callee.given {
            self.push_given(given);
        }
        if self.module.types.has_wrappers {
            self.coerce_arguments(
                function,
                LibraryTypes { this: if callee.this_is_given { types.this } else { Ty::UNIT }, ..types },
                first,
            )?;
        }
        if let Some(Param { ty: Some(Type::This), .. }) = function.params.first()
            && !matches!(self.operands[first], Val::Value(value) if self.facts(value).is_untyped())
        {
            let this = self.type_of(self.operands[first]);
            if callee.this_is_given && this != types.this {
                return self.unsupported(super::deref::UNSEEN_DEREF);
            }
            types.this = this;
        }
        for (index, param) in function.params.iter().enumerate() {
            if let Val::Value(value) = self.operands[first + index]
                && self.facts(value).is_untyped()
                && let Some(described) = param.ty
            {
                let ty = match described {
                    Type::Named(name) if name().starts_with('u') => Ty::U32,
                    _ => self.resolve_in(described, types),
                };
                self.operands[first + index] = Val::Value(self.adapt(value, ty));
            }
        }
        if let Some(Param { ty: Some(Type::Transient), .. }) = function.params.first()
            && let Some(result) = self.call_overriding(function, first)
        {
            return result;
        }
        if !function.is_library() {
            types = LibraryTypes::NONE;
        }
        if !function.inline
            && !is_accessor(function)
            && let Some(result) = self.call_instance(function, types, first)?
        {
            return Ok(result);
        }
        self.inline(function, types, first)
    }
}

/// Whether a user's method is no larger than `self.field + argument`, and so smaller than a call of it.
fn is_accessor(function: &Function) -> bool {
    function.nodes.count() <= 6
        && !function.is_library()
        && function.variables.names.first() == Some(&"self")
        && !(0..=function.body).any(|id| matches!(function.nodes.get(id), Node::Call(..)))
}

/// Whether `called` is `expected`, with or without generic arguments or the name of a constructor.
fn is_same_item(called: &str, expected: &str) -> bool {
    called.strip_prefix(expected).is_some_and(|rest| rest.is_empty() || rest.starts_with(['<', ':']))
}
