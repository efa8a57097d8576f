//! Operators, casts and assignments.
//!
//! The plain instruction is used wherever the operands' ranges prove it right, and the library otherwise.

use super::Access;
use crate::few::Each;
use crate::graph::{Fact, FactId, Node, NodeId, Operator, Primitive, Scalar};
use crate::ir::{ExprId, ExprKind, Facts, Ty};
use crate::library::operators;
use crate::link::lessons::Lesson;
use crate::link::value::{NOT_ASSIGNABLE, Place, Through, Val};
use crate::link::{Flow, Linker};

/// Any float of a smaller size fits either kind of integer.
const MAX_UNSATURATED: f64 = 2e9;

impl Linker {
    fn impl_of(&self, fact: Option<FactId>) -> &'static Fact {
        fact.map_or(&Fact::BuiltIn, |fact| self.frame.function.fact(fact))
    }

    pub(super) fn unary_operator(
        &mut self,
        op: Primitive,
        operand: NodeId,
        fact: Option<FactId>,
        expected: Option<Ty>,
    ) -> Flow<Val> {
        let operand = self.val(operand, expected).and_then(|operand| self.owned(operand))?;
        match self.impl_of(fact) {
            Fact::BuiltIn => self.value(operand).map(|operand| Val::Value(self.unary(op, operand))),
            user => self.call_fact(user, &[operand]),
        }
    }

    #[inline(never)]
    pub(super) fn binary_operator(
        &mut self,
        id: NodeId,
        operator: Operator,
        [left, right]: [NodeId; 2],
        fact: Option<FactId>,
    ) -> Flow<Val> {
        self.at(id, |linker| {
            let left = linker.owned_val(left, None)?;
            let (left, right) = linker.then(left, |linker| linker.owned_val(right, None))?;
            if let (Val::Value(a), Val::Value(b)) = (left, right)
                && let Some(&op) = [Primitive::Add, Primitive::Sub, Primitive::Mul, Primitive::Div].get(operator as usize)
                // Between floats and their vectors only a quaternion, which is a `Vec4` here, has an impl to look at.
                && (linker.ty(a) != Ty::VEC4 || matches!(linker.impl_of(fact), Fact::BuiltIn))
                && let Some(result) = linker.float_arithmetic(op, a, b)
            {
                return Ok(Val::Value(result));
            }
            linker.other_operator(operator, left, right, fact)
        })
    }

    #[inline(never)]
    fn other_operator(&mut self, operator: Operator, left: Val, right: Val, fact: Option<FactId>) -> Flow<Val> {
        let implementation = self.impl_of(fact);
        if operator.compares() {
            return self.compare(operator, [left, right], implementation).map(Val::Value);
        }
        self.arithmetic(operator, left, right, implementation)
    }

    #[inline(always)]
    fn arithmetic(&mut self, operator: Operator, left: Val, right: Val, implementation: &'static Fact) -> Flow<Val> {
        match implementation {
            Fact::BuiltIn => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.built_in(operator, left, right).map(Val::Value)
            }
            Fact::Library(..) => {
                let operands = [Val::Value(self.value(left)?), Val::Value(self.value(right)?)];
                self.call_fact(implementation, &operands)
            }
            user => self.call_fact(user, &[left, right]),
        }
    }

    /// Gives an untyped literal on either side the other's type.
    pub(super) fn adapt_both(&mut self, a: ExprId, b: ExprId) -> (ExprId, ExprId) {
        let a = self.adapt(a, self.ty(b));
        (a, self.adapt(b, self.ty(a)))
    }

    #[inline(always)]
    pub(in crate::link) fn built_in(&mut self, operator: Operator, a: ExprId, b: ExprId) -> Flow<ExprId> {
        let ty = self.ty(a);
        let op = match (operator, ty.scalar()) {
            (Operator::Add, _) => Primitive::Add,
            (Operator::Sub, _) => Primitive::Sub,
            (Operator::Mul, _) => Primitive::Mul,
            (Operator::Div, Scalar::F32) => Primitive::Div,
            (Operator::Div | Operator::Rem, _) => return self.divide(operator, a, b),
            (Operator::Shl | Operator::Shr, _) => return Ok(self.shift(operator, a, b)),
            // Both operands are pure by now, so it does not show that these may skip one.
            (Operator::BitAnd, _) if ty == Ty::BOOL => Primitive::And,
            (Operator::BitOr, _) if ty == Ty::BOOL => Primitive::Or,
            (Operator::BitAnd, _) => Primitive::BitAnd,
            (Operator::BitOr, _) => Primitive::BitOr,
            (_, Scalar::Bool) => Primitive::Ne,
            _ => Primitive::BitXor,
        };
        Ok(self.binary(op, a, b))
    }

    /// A release build takes the count modulo 32.
    fn shift(&mut self, operator: Operator, value: ExprId, mut count: ExprId) -> ExprId {
        let value = self.adapt(value, Ty::I32);
        count = self.adapt(count, self.ty(value));
        if self.facts(count).high > 31 {
            count = self.narrowed(count);
        }
        if self.facts(count).high > 31 {
            count = self.with_literal(Primitive::BitAnd, count, 31);
        }
        let value = self.widen(value, self.ty(count).lanes());
        self.binary(if operator == Operator::Shl { Primitive::Shl } else { Primitive::Shr }, value, count)
    }

    fn divide(&mut self, operator: Operator, a: ExprId, b: ExprId) -> Flow<ExprId> {
        let (mut a, mut b) = self.adapt_both(a, b);
        let scalar = self.ty(a).scalar();
        if scalar != Scalar::F32 {
            b = self.narrowed(b);
        }
        if scalar == Scalar::I32 && (operator == Operator::Rem || self.facts(b).high == u32::MAX) {
            a = self.narrowed(a);
        }
        let (dividend, divisor) = (self.facts(a), self.facts(b));
        // Neither 0 nor, if it is signed, -1.
        let safe = divisor.low > 0 && (scalar == Scalar::U32 || divisor.high < u32::MAX || dividend.is_natural());
        let helper = match (operator, scalar) {
            (Operator::Div, Scalar::F32) => return Ok(self.binary(Primitive::Div, a, b)),
            (_, Scalar::F32) => return self.float_remainder(a, b),
            (Operator::Div, _) if safe => return Ok(self.binary(Primitive::Div, a, b)),
            (_, Scalar::U32) if safe => return Ok(self.binary(Primitive::Rem, a, b)),
            (_, Scalar::I32) if safe && dividend.is_natural() && divisor.is_natural() => {
                let (a, b) = (self.convert(a, Scalar::U32), self.convert(b, Scalar::U32));
                let remainder = self.binary(Primitive::Rem, a, b);
                return Ok(self.convert(remainder, Scalar::I32));
            }
            (_, Scalar::I32) if safe => &operators::unchecked_signed_rem,
            (Operator::Div, Scalar::I32) => &operators::signed_div,
            (_, Scalar::I32) => &operators::signed_rem,
            (Operator::Div, _) => &operators::unsigned_div,
            _ => &operators::unsigned_rem,
        };
        self.call_lanewise(helper, a, b)
    }

    fn float_remainder(&mut self, a: ExprId, b: ExprId) -> Flow<ExprId> {
        let Facts { low, high, .. } = self.facts(b);
        let (a, divisor) = (self.widen(a, self.ty(b).lanes()), (low == high).then(|| f32::from_bits(low).abs()));
        match (self.known(a), divisor) {
            (Some(bits), Some(divisor)) if divisor > 0.0 && f32::from_bits(bits).is_finite() => {
                Ok(self.literal(Ty::F32, (f32::from_bits(bits) % divisor).to_bits()))
            }
            (_, Some(divisor)) if (1.0..1e30).contains(&divisor) && divisor.to_bits().trailing_zeros() >= 23 => {
                let [divisor, reciprocal] =
                    [divisor, divisor.recip()].each(|value| Val::Value(self.literal(Ty::F32, value.to_bits())));
                let helper = if self.is_natural(a) {
                    &operators::natural_power_of_two_rem
                } else {
                    &operators::power_of_two_rem
                };
                self.call_fact(helper, &[Val::Value(a), divisor, reciprocal]).and_then(|result| self.value(result))
            }
            _ => self.call_lanewise(&operators::float_rem, a, b),
        }
    }

    fn call_lanewise(&mut self, helper: &'static Fact, a: ExprId, b: ExprId) -> Flow<ExprId> {
        let lanes = self.ty(a).lanes().max(self.ty(b).lanes());
        let operands = [a, b].each(|operand| Val::Value(self.widen(operand, lanes)));
        self.call_fact(helper, &operands).and_then(|result| self.value(result))
    }

    pub(super) fn cast_operator(&mut self, value: NodeId, ty: FactId) -> Flow<Val> {
        let ty = self.type_fact(ty);
        let val = self.val(value, Some(ty).filter(|ty| ty.is_integer()))?;
        // `&array as &[T]` and the like only change what rustc calls the value.
        if !ty.is_numeric() {
            return self.as_expected(val, Some(ty)).and_then(|val| self.owned(val));
        }
        let value = self.value(val)?;
        self.cast(value, ty.scalar()).map(Val::Value)
    }

    /// `value as scalar`, lane by lane.
    pub(in crate::link) fn cast(&mut self, mut value: ExprId, scalar: Scalar) -> Flow<ExprId> {
        if !self.ty(value).is_numeric() {
            value = self.member(value, 0);
        }
        let helper = match (self.ty(value).scalar(), scalar) {
            (Scalar::F32, Scalar::I32) => &operators::to_int,
            (Scalar::F32, Scalar::U32) => &operators::to_uint,
            _ => return Ok(self.convert(value, scalar)),
        };
        if self.known(value).is_some() {
            let converted = self.convert(value, scalar);
            return Ok(self.literal(self.ty(converted), self.facts(converted).low));
        }
        let range = self.float_range(value);
        let is_in_range = range.high < MAX_UNSATURATED && (scalar == Scalar::U32 || range.low > -MAX_UNSATURATED);
        let helper = match self.as_clamp(value) {
            _ if !is_in_range => helper,
            _ if range.is_number && (scalar == Scalar::I32 || range.low >= 0.0) => {
                return Ok(self.convert(value, scalar));
            }
            // The cast makes 0 of a NaN, so the clamp need not keep it.
            Some([inner, low, high]) if self.known(low) == Some(0) && range.low >= 0.0 => {
                let raised = self.binary(Primitive::MaxNumber, inner, low);
                let clamped = self.binary(Primitive::Min, raised, high);
                return Ok(self.convert(clamped, scalar));
            }
            _ if scalar == Scalar::I32 => &operators::small_to_int,
            _ => &operators::small_to_uint,
        };
        self.call_fact(helper, &[Val::Value(value)]).and_then(|result| self.value(result))
    }

    fn place(&mut self, id: NodeId) -> Flow<Val> {
        match self.val_for(id, None, Access::Write)? {
            val @ Val::Value(value) if self.module.types.has_array(self.ty(value)) && !self.is_absent(val) => {
                self.changeable_copy(val, Ty::TRANSIENT, self.temporary_home(id))
            }
            val => Ok(self.addressable(val)),
        }
    }

    fn as_place_val(&mut self, val: Val) -> Flow<Place> {
        match val {
            Val::Place(place) => Ok(place),
            _ => self.unsupported(NOT_ASSIGNABLE),
        }
    }

    pub(super) fn assign(&mut self, place: NodeId, value: NodeId) -> Flow<()> {
        let value = self.owned_val(value, None)?;
        let (value, target) = self.then(value, |linker| linker.assignee(place))?;
        self.note_assignment(place)?;
        let value = if let Val::Mutable(_) = value { self.as_assigned(value, target, place)? } else { value };
        let value = if self.module.types.has_wrappers && self.is_wrapper(value) {
            let held = self.opened(target).0;
            self.coerce_to(value, self.type_of(held))?
        } else {
            value
        };
        // Only an array that Rust has turned into a slice can be given something of another type.
        if let Node::Variable(variable) = self.frame.function.nodes.get(place)
            && !matches!(target, Val::Mutable(_))
            && self.may_be_slice(target)
            && self.type_of(value) != self.type_of(target)
        {
            let holder = self.variable_home(variable).holder;
            let value = self.as_kept(value, Ty::TRANSIENT, holder)?;
            let is_array = match target {
                Val::Aggregate(_) => self.sequence_len(value) == self.sequence_len(target),
                _ => self.type_of(value) == self.type_of(target),
            };
            return if is_array {
                self.overwrite(target, value)
            } else {
                self.learn_from(holder, self.type_of(target), value)
            };
        }
        self.overwrite(target, value)
    }

    /// A `&mut`, or the `&` that Rust makes of it for a variable or field that holds such.
    #[cold]
    fn as_assigned(&mut self, reference: Val, target: Val, place: NodeId) -> Flow<Val> {
        let is_named = matches!(self.frame.function.nodes.get(place), Node::Variable(_) | Node::Field(..));
        match self.opened(target) {
            (_, Through::Shared) => self.reborrowed(reference),
            (held @ Val::Place(_), Through::Nothing) if is_named && self.module.types.has_data(self.type_of(held)) => {
                self.reborrowed(reference)
            }
            _ => Ok(reference),
        }
    }

    /// As [`Self::place`], but a cell is not read.
    pub(super) fn assignee(&mut self, id: NodeId) -> Flow<Val> {
        match self.frame.function.nodes.get(id) {
            Node::Variable(variable) => Ok(self.addressable(self.binding(variable))),
            Node::Deref(reference, fact) => {
                self.referent(reference, fact, Access::Write).map(|it| self.addressable(it))
            }
            Node::Field(base, name) => {
                let whole = self.val_for(base, None, Access::Write)?;
                let base = self.with_assignable_parts(whole, base).map(|whole| self.opened(whole).0)?;
                let members = self.module.types.members(self.type_of(base));
                match (base, members.iter().position(|member| member.name == name)) {
                    (Val::Aggregate(aggregate), Some(index)) => Ok(self.members(aggregate)[index]),
                    _ => self.field_of(base, name, Access::Write).map(|part| self.addressable(part)),
                }
            }
            Node::Index(base, index, fact) => {
                self.at(id, |linker| linker.index(base, index, fact, Access::Write)).map(|it| self.addressable(it))
            }
            _ => self.place(id),
        }
    }

    fn overwrite(&mut self, target: Val, value: Val) -> Flow<()> {
        let place = match (target, value) {
            (Val::Place(place), _) if !self.module.types.is_transient(self.ty(place.read)) => place,
            (Val::Cell(cell), _) => return self.put(cell, value),
            // A variable holds a `&` as a copy.
            (Val::Aggregate(targets), Val::Value(_) | Val::Aggregate(_) | Val::Shared(_))
                if !self.is_absent(value)
                    && let Some(members) = self.members_if(value, self.members(targets).len()) =>
            {
                return (members.into_iter().enumerate())
                    .try_for_each(|(index, member)| self.overwrite(self.members(targets)[index], member));
            }
            (Val::Slice(slice), _) if self.held(slice).is_array => {
                let value = self.pin_val(value);
                return self.for_indices(self.held(slice).len, None, |linker, position| {
                    let element = linker.checked_element(target, position, Access::Write)?;
                    linker.checked_element(value, position, Access::Read).and_then(|new| linker.overwrite(element, new))
                });
            }
            _ if self.is_absent(value) => return Ok(()),
            _ if self.lessons.has(Lesson::VariablesAreCells) => return self.learn(Lesson::TemporariesAreCells),
            _ => return self.learn(Lesson::VariablesAreCells),
        };
        self.check_unborrowed(place)?;
        let ty = self.ty(place.read);
        let mut value = match self.as_value_for(value, ty) {
            Some(plain) if ty.is_numeric() || self.ty(plain) == ty => self.adapt(plain, ty),
            _ => match self.as_plain(value)? {
                Some(plain) if self.ty(plain) == ty => plain,
                _ => return self.learn_at(place, value),
            },
        };
        if matches!(self.module[place.read].kind, ExprKind::Variable(_)) {
            value = self.reclaim_call(value);
        }
        self.store(place, value)
    }

    pub(super) fn compound(
        &mut self,
        operator: Operator,
        [place, value]: [NodeId; 2],
        fact: Option<FactId>,
        order: Option<FactId>,
    ) -> Flow<()> {
        let right_first = !matches!(self.impl_of(order), Fact::Flag(false));
        let implementation = self.impl_of(fact);
        let is_call = matches!(implementation, Fact::Function(_));
        let find =
            |linker: &mut Self| if is_call { linker.borrow(place, Through::Mutable) } else { linker.place(place) };
        let (place, value) = if right_first {
            let value = self.owned_val(value, None)?;
            let (value, target) = self.then(value, find)?;
            (target, value)
        } else {
            let place = find(self)?;
            self.then(place, |linker| linker.owned_val(value, None))?
        };
        if is_call {
            return self.call_fact(implementation, &[place, value]).map(drop);
        }
        let place = self.as_place_val(place)?;
        // A fork has no guard of its own, and so is read and then stored to.
        let target = self.target(place);
        // With the guard around all of it, the old value needs no bounds check of its own.
        let value = match value {
            Val::Value(value) if target.guard.is_some() && self.facts(value).reads & Facts::NEIGHBOURS != 0 => {
                Val::Value(self.pin(value))
            }
            _ => value,
        };
        let update = |linker: &mut Self| {
            let unguarded = Place { read: target.write };
            let result = linker.arithmetic(operator, Val::Place(unguarded), value, implementation)?;
            let result = linker.value(result)?;
            linker.store(unguarded, result)
        };
        match target.guard {
            Some(guard) => self.when(guard, update),
            None => update(self),
        }
    }
}
