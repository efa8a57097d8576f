//! `==` and `<` on whole values, through derived and hand-written impls.

use super::Access;
use super::data::MAX_UNROLLED;
use crate::few::Each;
use crate::graph::{Fact, Operator, Primitive, Scalar};
use crate::ir::{ExprId, Shape, Ty};
use crate::link::flow::Leave;
use crate::link::value::Val;
use crate::link::{Flow, Linker};

/// The impl for the `index`th field or element of something that `whole` is the impl for.
pub(super) fn of_part(whole: &'static Fact, index: usize) -> &'static Fact {
    match whole {
        Fact::Fieldwise(parts) => &parts[index.min(parts.len() - 1)],
        _ => &Fact::BuiltIn,
    }
}

pub(super) fn is_built_in(implementation: &Fact) -> bool {
    match implementation {
        Fact::Fieldwise(parts) => parts.iter().all(is_built_in),
        _ => matches!(implementation, Fact::BuiltIn),
    }
}

impl Linker {
    /// `implementation` is of `PartialEq`, `PartialOrd` or `Ord`. The last two can also test for equality.
    #[inline]
    pub(in crate::link) fn compare(
        &mut self,
        operator: Operator,
        sides: [Val; 2],
        implementation: &'static Fact,
    ) -> Flow<ExprId> {
        match (sides, implementation) {
            ([Val::Value(a), Val::Value(b)], Fact::BuiltIn) if self.ty(a).is_scalar() && self.ty(b).is_scalar() => {
                Ok(self.compare_lanes(operator, a, b))
            }
            _ => self.compare_any(operator, sides, implementation),
        }
    }

    fn compare_any(&mut self, operator: Operator, sides: [Val; 2], implementation: &'static Fact) -> Flow<ExprId> {
        let [a, b] = sides.each(|side| self.opened(side).0);
        let (ty, types) = (self.type_of(a), &self.module.types);
        let is_sequence = |val| matches!(val, Val::Slice(_)) || types.element(self.type_of(val)).is_some();
        // Rust may have made a slice of an array.
        let is_loop = match types.shape(ty) {
            Shape::Array(_, len) if len > MAX_UNROLLED => true,
            _ => {
                !ty.is_numeric()
                    && (types.is_transient(ty) || ty != self.type_of(b))
                    && is_sequence(a)
                    && is_sequence(b)
            }
        };
        match implementation {
            Fact::Reversed(forwards) => self.compare(operator, [b, a], forwards),
            // One of them is in a variant that is not the current one.
            _ if self.is_missing(a) || self.is_missing(b) => Ok(self.boolean(true)),
            Fact::Methods(methods) => self.compare_by_methods(operator, [a, b], methods),
            _ if ty.is_scalar() || ty.is_vector() => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                Ok(self.compare_lanes(operator, a, b))
            }
            _ if is_loop => self.compare_sequences(operator, [a, b], of_part(implementation, 0)),
            _ if operator == Operator::Ne => {
                self.compare(Operator::Eq, [a, b], implementation).map(|equal| self.unary(Primitive::Not, equal))
            }
            _ => {
                let parts = [self.parts_of(a)?, self.parts_of(b)?];
                self.compare_parts(operator, ty, parts, implementation)
            }
        }
    }

    /// The members, elements or columns of `whole`.
    pub(super) fn parts_of(&mut self, whole: Val) -> Flow<Vec<Val>> {
        if let Val::Aggregate(aggregate) = whole {
            return Ok(self.members(aggregate).to_vec());
        }
        let whole = self.value(whole).map(|whole| self.pin_whole(whole))?;
        Ok(self.parts(whole).into_iter().map(Val::Value).collect())
    }

    fn pin_whole(&mut self, value: ExprId) -> ExprId {
        if self.is_cheap(value) {
            return value;
        }
        let pinned = self.pin_parts(Val::Value(value));
        self.readable(pinned).unwrap_or(value)
    }

    fn compare_lanes(&mut self, operator: Operator, mut a: ExprId, mut b: ExprId) -> ExprId {
        let (op, whole) = match operator {
            Operator::Eq => (Primitive::Eq, Some(Primitive::All)),
            Operator::Ne => (Primitive::Ne, Some(Primitive::Any)),
            Operator::Lt => (Primitive::Lt, None),
            Operator::Le => (Primitive::Le, None),
            Operator::Gt => (Primitive::Gt, None),
            _ => (Primitive::Ge, None),
        };
        if self.ty(a) == Ty::BOOL {
            match (whole, self.known(b)) {
                (None, _) => (a, b) = (self.convert(a, Scalar::U32), self.convert(b, Scalar::U32)),
                (_, Some(bits)) => {
                    return if (bits == 1) == (op == Primitive::Eq) { a } else { self.unary(Primitive::Not, a) };
                }
                _ => {}
            }
        }
        let lanes = self.binary(op, a, b);
        whole.map_or(lanes, |whole| self.unary(whole, lanes))
    }

    /// The first pair that differs decides. The fields of other variants count as equal.
    ///
    /// A hand-written impl runs only where Rust would call it, since it may panic or never end elsewhere.
    fn compare_parts(
        &mut self,
        operator: Operator,
        ty: Ty,
        [firsts, seconds]: [Vec<Val>; 2],
        implementation: &'static Fact,
    ) -> Flow<ExprId> {
        let (variants, shape) = (self.module.types.variants(ty), self.module.types.shape(ty));
        let is_tuple = matches!(shape, Shape::Record(record) if record.name.is_empty());
        let (is_lazy, mut all_equal, mut tests) = (!is_built_in(implementation), self.boolean(true), Vec::new());
        for (index, (&first, &second)) in firsts.iter().zip(&seconds).enumerate() {
            let field = if variants.is_empty() { Some(index) } else { index.checked_sub(1) };
            let part = field.map_or(&Fact::BuiltIn, |field| of_part(implementation, field));
            let variant = variants.iter().find(|variant| field.is_some_and(|field| variant.fields.contains(&field)));
            let is_other = match variant {
                Some(variant) => {
                    // The tags are equal by the time this counts, and a constant one folds.
                    let tags = [self.value(firsts[0])?, self.value(seconds[0])?];
                    let tag = tags[usize::from(self.known(tags[0]).is_none())];
                    self.with_literal(Primitive::Ne, tag, variant.discriminant as u32)
                }
                None => self.boolean(false),
            };
            let is_equal = |linker: &mut Self| {
                linker.connect(is_lazy, Primitive::Or, is_other, |it| it.compare(Operator::Eq, [first, second], part))
            };
            if operator == Operator::Eq {
                all_equal = self.connect(is_lazy, Primitive::And, all_equal, is_equal)?;
                continue;
            }
            // Of a tuple's last field, std asks just what it is asked.
            let is_passed_on = is_tuple && index + 1 == firsts.len();
            let order = if is_passed_on { Self::compare } else { Self::order_part };
            let equal = if is_passed_on {
                self.boolean(false)
            } else {
                self.connect(is_lazy, Primitive::And, all_equal, is_equal)?
            };
            let (equal, mut decides) = (if is_lazy { self.pin(equal) } else { equal }, all_equal);
            if is_lazy {
                let differs = self.unary(Primitive::Not, equal);
                (decides, all_equal) = (self.binary(Primitive::And, all_equal, differs), equal);
            }
            let decided =
                self.connect(is_lazy, Primitive::And, decides, |it| order(it, operator, [first, second], part))?;
            tests.push((equal, decided));
        }
        let if_equal = if operator == Operator::Eq {
            all_equal
        } else {
            self.boolean(matches!(operator, Operator::Le | Operator::Ge))
        };
        Ok(tests.into_iter().rev().fold(if_equal, |rest, (equal, decided)| self.choose(equal, rest, decided)))
    }

    /// `left && right` or `left || right`
    fn connect(
        &mut self,
        is_lazy: bool,
        op: Primitive,
        left: ExprId,
        right: impl FnOnce(&mut Self) -> Flow<ExprId>,
    ) -> Flow<ExprId> {
        if is_lazy { self.lazily(op, left, right) } else { right(self).map(|right| self.binary(op, left, right)) }
    }

    /// As [`Self::compare`] on a field or element, for which Rust goes through `partial_cmp` alone.
    fn order_part(&mut self, operator: Operator, pair: [Val; 2], implementation: &'static Fact) -> Flow<ExprId> {
        match implementation {
            Fact::Methods([Some(partial_cmp), _, _, _, _]) if !pair.iter().any(|&side| self.is_missing(side)) => {
                self.compare_by_order(operator, pair, partial_cmp)
            }
            _ => self.compare(operator, pair, implementation),
        }
    }

    /// The first pair that differs decides, and if there is none the lengths do.
    fn compare_sequences(&mut self, operator: Operator, sides: [Val; 2], element: &'static Fact) -> Flow<ExprId> {
        let [a, b] = sides.map(|side| self.pin_val(self.peel(side)));
        let lengths = [self.as_slice(a)?.2, self.as_slice(b)?.2];
        let by_length = self.compare_lanes(operator, lengths[0], lengths[1]);
        let mut shared = self.binary(Primitive::Min, lengths[0], lengths[1]);
        if matches!(operator, Operator::Eq | Operator::Ne) && !is_built_in(element) {
            let (are_as_long, none) = (self.compare_lanes(Operator::Eq, lengths[0], lengths[1]), self.uint(0));
            shared = self.choose(are_as_long, shared, none);
        }
        let shared = self.pin_as("len", shared);
        let (result, whole) = (self.mutable("holds", Ty::BOOL, Some(by_length)), self.loop_depth());
        self.for_indices(shared, None, |linker, position| {
            let [first, second] = [a, b].each(|side| linker.checked_element(side, position, Access::Read));
            let pair = [linker.owned(first?)?, linker.owned(second?)?];
            let equal = linker.compare(Operator::Eq, pair, element)?;
            linker.unless(equal, |linker| {
                let decided = if matches!(operator, Operator::Eq | Operator::Ne) {
                    linker.boolean(operator == Operator::Ne)
                } else {
                    linker.order_part(operator, pair, element)?
                };
                linker.store(result, decided)?;
                linker.jump(Leave::Loop(whole))
            })
        })?;
        Ok(self.add(self.module[result.read]))
    }

    /// `methods` is `[eq, ne]` or `[partial_cmp, lt, le, gt, ge]`, or else starts with `cmp`.
    fn compare_by_methods(
        &mut self,
        operator: Operator,
        operands: [Val; 2],
        methods: &'static [Option<Fact>],
    ) -> Flow<ExprId> {
        let own = match (methods, operator) {
            ([eq, _], Operator::Eq) => eq,
            ([_, ne], _) => ne,
            ([_, lt, _, _, _], Operator::Lt) => lt,
            ([_, _, le, _, _], Operator::Le) => le,
            ([_, _, _, gt, _], Operator::Gt) => gt,
            ([_, _, _, _, ge], Operator::Ge) => ge,
            _ => &None,
        };
        match (own, methods) {
            (Some(own), _) => self.call_on_sides(own, operands).and_then(|holds| self.value(holds)),
            (None, [_, _]) => {
                self.compare_by_methods(Operator::Eq, operands, methods).map(|equal| self.unary(Primitive::Not, equal))
            }
            _ => self.compare_by_order(
                operator,
                operands,
                methods[0].as_ref().expect("rustc has seen the required method"),
            ),
        }
    }

    fn call_on_sides(&mut self, method: &'static Fact, sides: [Val; 2]) -> Flow<Val> {
        let sides = sides.each(|side| self.as_value(side).map_or(side, Val::Value));
        self.call_fact(method, &sides)
    }

    /// `order` is `partial_cmp` or `cmp`. The tags of an `Ordering` are -1, 0 and 1.
    fn compare_by_order(&mut self, operator: Operator, operands: [Val; 2], order: &'static Fact) -> Flow<ExprId> {
        let result = self.call_on_sides(order, operands).map(|result| self.pin_parts(result))?;
        let (ordered, ordering) = match self.is_option(self.type_of(result)) {
            true => (self.is_variant(result, 1)?, self.member_of(result, 1)),
            false => (self.boolean(true), result),
        };
        let (sign, zero) = (self.member_of(ordering, 0), self.literal(Ty::I32, 0));
        let sign = self.value(sign)?;
        let holds = self.compare_lanes(operator, sign, zero);
        Ok(self.binary(Primitive::And, ordered, holds))
    }
}
