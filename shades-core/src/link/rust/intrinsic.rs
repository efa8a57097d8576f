//! What the library is built from. `library/gpu.rs` describes each function.

use super::Access;
use super::data::MAX_UNROLLED;
use crate::graph::{Fact, Intrinsic, Primitive, Scalar, StageKind};
use crate::ir::{Expr, ExprId, ExprKind, Facts, Shape, Stmt, Ty};
use crate::link::value::{Through, Val};
use crate::link::{Flow, LibraryTypes, Linker, Stop};
use core::cell::Cell;

const UNDESCRIBED: &str = "a shader cannot see which `Result` or `ControlFlow` this gives; use a `match`";

impl Linker {
    fn require_fragment(&mut self, what: &'static str) -> Flow<()> {
        self.only_in(&[StageKind::Fragment], what)
    }

    #[inline(always)]
    pub(in crate::link) fn instruction(&mut self, op: Primitive, operands: &[ExprId]) -> Flow<Val> {
        if op.is_derivative() {
            self.require_fragment("taking a derivative")?;
        }
        Ok(Val::Value(match (op, operands) {
            (Primitive::Choose, &[condition, a, b]) => {
                let (a, b) = self.adapt_both(a, b);
                self.choose(condition, a, b)
            }
            _ if !self.are_numbers(operands) => {
                let numbers = operands.iter().map(|&operand| self.number_behind(operand)).collect::<Flow<Vec<_>>>()?;
                self.primitive(op, &numbers)
            }
            (Primitive::Convert, &[value, model]) => self.convert(value, self.ty(model).scalar()),
            (Primitive::Bitcast, &[value, model]) => self.bitcast(value, self.ty(model).scalar()),
            _ => self.primitive(op, operands),
        }))
    }

    #[inline]
    fn are_numbers(&self, operands: &[ExprId]) -> bool {
        match *operands {
            [a] => self.ty(a).is_numeric(),
            [a, b] => self.ty(a).is_numeric() && self.ty(b).is_numeric(),
            _ => operands.iter().all(|&operand| self.ty(operand).is_numeric()),
        }
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, types: LibraryTypes, first: usize) -> Flow<Val> {
        use Intrinsic::*;
        self.library_types_used |= matches!(intrinsic, Reshape | Zero | Generate | Next | OrNone | Success | Failure);
        match intrinsic {
            Reshape => return self.with_values(first, |linker, values| linker.reshape(values, types.output)),
            Swizzle(len, lanes) => {
                return self.with_values(first, |linker, values| linker.swizzled(values, &lanes[..len.into()]));
            }
            _ => {}
        }
        let arg = |offset| (first + offset < self.operands.len()).then(|| self.operands[first + offset]);
        let (a, b, c) = (arg(0), arg(1), arg(2));
        self.operands.truncate(first);
        let ty = a.map_or(Ty::UNIT, |a| self.type_of(a));
        let value = match (intrinsic, a, b) {
            (Lanes, ..) => self.uint(if ty.is_numeric() { ty.lanes() } else { 0 }),
            (IsFloat, ..) => self.boolean(ty.is_numeric() && ty.scalar() == Scalar::F32),
            (IsSigned, ..) => self.boolean(ty.is_numeric() && ty.scalar() == Scalar::I32),
            (IsStruct, ..) => self.boolean(!ty.is_numeric()),
            (IsConstant, Some(a), _) => {
                self.value(a).map(|a| self.boolean(self.facts(a).is_literal() || self.known(a).is_some()))?
            }
            (IsNatural, Some(a), _) => self.value(a).map(|a| self.boolean(self.is_natural(a)))?,
            (Start, Some(a), _) => self.as_range(a).and_then(|range| range.start).unwrap_or_else(|| self.uint(0)),
            (IsInclusive, Some(a), _) => {
                let is_inclusive = self.is_inclusive(a);
                self.boolean(is_inclusive)
            }
            (Unchecked, Some(sequence), Some(index)) => {
                let ((base, start, _), index) = (self.as_slice(sequence)?, self.value(index)?);
                let position = self.binary(Primitive::Add, start, index);
                let is_shared = self.peel_from(sequence, Through::Nothing).1 == Through::Shared;
                return self.unchecked_element(base, position, if is_shared { Access::Read } else { Access::Write });
            }
            (Zero, ..) => return Ok(self.zero_val(types.output)),
            (Discard, ..) => return self.discard(),
            (EmitTo, Some(stream), vertex) => return self.emit_to(stream, vertex),
            (AtMost | Like | Reinterpret, Some(a), Some(b)) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.on_two_values(intrinsic, a, b)?
            }
            (Generate, Some(model), Some(element)) => return self.generate(model, element, types.output),
            (Reduce, Some(vector), Some(combine)) => return self.reduce(vector, combine),
            (Maybe, Some(condition), Some(payload)) => {
                return self.value(condition).and_then(|condition| self.maybe(condition, payload));
            }
            (Len, Some(a), _) => match self.opened(a).0 {
                inner if matches!(inner, Val::Slice(_)) || self.module.types.element(self.type_of(inner)).is_some() => {
                    self.as_slice(inner)?.2
                }
                inner => {
                    let reference = self.refer(Through::Shared, inner);
                    self.iterator(reference).and_then(|iterator| self.items_left(iterator))?
                }
            },
            (IsWithin, Some(sequence), Some(index)) => self.is_within(sequence, index)?,
            (Nothing, ..) => self.zero(Ty::TRANSIENT),
            (Prepare, Some(place), Some(model)) => {
                if let Val::Cell(cell) = self.peel(place) {
                    self.block_of(|linker| linker.put(cell, model))?;
                }
                self.unit()
            }
            (Duplicate, Some(a), Some(name)) if matches!(self.given_name(name), Fact::TypeName(name) if name().starts_with('&')) =>
            {
                let target = self.opened(a).0;
                return self.shared_borrow(target);
            }
            (Duplicate, Some(a), _) => return self.clone_iterator(a),
            (OrNone, Some(option), _) => return Ok(self.or_none(Some(option), types.output)),
            (Succeeds, Some(a), _) => self.is_variant(a, self.module.types.success(ty).unwrap_or(0))?,
            (Tag, ..) if self.module.types.variants(ty).is_empty() => self.literal(Ty::I32, 0),
            (Tag, Some(a), _) => {
                let tag = self.member_of(a, 0);
                self.value(tag).map(|tag| self.convert(tag, Scalar::I32))?
            }
            (Success | Failure, Some(payload), model) => {
                let output = model.map_or(types.output, |model| self.type_of(model));
                let Some(success) = self.module.types.success(output) else { return self.unsupported(UNDESCRIBED) };
                self.push_operand(payload);
                return self.variant_from(output, if intrinsic == Success { success } else { 1 }, first);
            }
            (Subslice | Subarray, Some(sequence), Some(start)) => {
                let [start, len] =
                    [start, c.unwrap_or(start)].map(|bound| self.value(bound).map(|bound| self.adapt(bound, Ty::U32)));
                return self.sized_part_of(sequence, start?, len?, intrinsic == Subarray);
            }
            (Next, Some(a), _) => return self.iterator(a).and_then(|iterator| self.next_item(iterator, types.output)),
            (Iter, Some(a), Some(name)) => {
                let name = self.given_name(name);
                return self.as_its_iterator(a, name);
            }
            (SizeHint, Some(a), _) => {
                let reference = self.refer(Through::Shared, self.peel(a));
                return self.iterator(reference).and_then(|iterator| self.size_hint(iterator));
            }
            (_, source, argument) => {
                return self.adaptor(intrinsic, source.expect("the rest take an iterator"), argument);
            }
        };
        Ok(Val::Value(value))
    }

    fn given_name(&mut self, given: Val) -> &'static Fact {
        let Val::Item(name) = self.opened(given).0 else { unreachable!("the library is given the name") };
        self.held(name).fact
    }

    /// See [`Fact::Known`].
    pub(super) fn holds_for_constants(&self, a: ExprId, b: ExprId, test: fn(f64, f64) -> bool) -> bool {
        let lane = |value: ExprId, lane: u32| {
            let Expr { kind, ty, facts } = self.module[value];
            let bits = match kind {
                _ if facts.low == facts.high => facts.low,
                ExprKind::Construct(lanes) if lanes.len() == ty.lanes() as usize => {
                    self.known(self.module.list(lanes)[lane as usize])?
                }
                _ => return None,
            };
            Some(match ty.scalar() {
                Scalar::F32 => f32::from_bits(bits).into(),
                Scalar::I32 => bits.cast_signed().into(),
                _ => bits.into(),
            })
        };
        (0..self.ty(a).lanes().max(self.ty(b).lanes()))
            .all(|index| lane(a, index).zip(lane(b, index)).is_some_and(|(a, b)| test(a, b)))
    }

    fn discard(&mut self) -> Flow<Val> {
        self.require_fragment("`discard`")?;
        self.effects.writes |= Facts::NEIGHBOURS;
        self.note_write(Facts::NEIGHBOURS);
        self.emit(Stmt::Discard);
        Err(Stop::Diverged)
    }

    fn on_two_values(&mut self, intrinsic: Intrinsic, a: ExprId, b: ExprId) -> Flow<ExprId> {
        Ok(match intrinsic {
            Intrinsic::AtMost => {
                let (expr, limit) = (self.module[a], self.facts(b).high);
                self.add(Expr {
                    facts: expr.facts.within((expr.facts.low.min(limit), expr.facts.high.min(limit))),
                    ..expr
                })
            }
            Intrinsic::Like => {
                let (model, lane) = (self.ty(a), self.adapt(b, self.ty(a)));
                let lane = self.cast(lane, model.scalar())?;
                self.widen(lane, model.lanes())
            }
            _ => self.bitcast(a, self.ty(b).scalar()),
        })
    }

    /// `vector.xy()`, or with a second value `vector.with_xy(value)`.
    pub(super) fn swizzled(&mut self, values: &[ExprId], lanes: &[u8]) -> Flow<Val> {
        let ty = self.ty(values[0]);
        match *values {
            _ if !ty.is_numeric() => {
                let numbers = values.iter().map(|&value| self.number_behind(value)).collect::<Flow<Vec<_>>>()?;
                self.swizzled(&numbers, lanes)
            }
            [vector, new] => {
                let (vector, new) = (self.share(vector), self.share(new));
                let mut parts = self.parts(vector);
                lanes.iter().zip(self.parts(new)).for_each(|(&lane, part)| parts[usize::from(lane)] = part);
                self.construct(ty, &parts).map(Val::Value)
            }
            _ => Ok(Val::Value(self.swizzle(values[0], lanes))),
        }
    }

    fn generate(&mut self, model: Val, element: Val, output: Ty) -> Flow<Val> {
        let model = match self.opened(model).0 {
            subarray @ Val::Slice(_) => self.subarray_type(subarray)?,
            whole => self.type_of(whole),
        };
        let len = self.module.types.element(model).and_then(|(_, len)| len).unwrap_or(1);
        if len == 0 {
            let is_mapped = self.module.types.element(output).is_some();
            return Ok(Val::Value(self.zero(if is_mapped { output } else { model })));
        }
        if len > MAX_UNROLLED {
            let (start, are_values) = (self.open.len(), Cell::new(true));
            let filled = self.fill(len, |linker, position| {
                let made = linker.call_with(element, &[Val::Value(position)])?;
                let value = linker.as_kept(made, Ty::TRANSIENT, linker.state_home().holder)?;
                let value = linker.as_value(value).filter(|_| !linker.is_absent(made));
                are_values.set(value.is_some());
                Ok(value.unwrap_or(linker.unit()))
            });
            if are_values.get() {
                return filled;
            }
            // Each of the others needs variables of its own.
            self.open.truncate(start);
            self.spend(len as usize)?;
        }
        let first = self.operands.len();
        for position in 0..len {
            let position = Val::Value(self.uint(position));
            let part = self.call_with(element, &[position])?;
            self.push_operand(part);
        }
        self.settle(first);
        match self.type_of(self.operands[first]) {
            _ if !model.is_numeric() => self.array_from(first),
            part if part.is_scalar() => self.assemble_operands(Ty::vector(part.scalar(), len), first),
            part => self.assemble_operands(if len == 1 { part } else { Ty::matrix(len) }, first),
        }
    }

    fn reduce(&mut self, vector: Val, combine: Val) -> Flow<Val> {
        let vector = self.value(vector)?;
        let vector = self.share(vector);
        let mut lanes = self.parts(vector).into_iter().map(Val::Value);
        let first = lanes.next().unwrap_or(Val::Value(vector));
        lanes.try_fold(first, |total, lane| self.call_with(combine, &[total, lane]))
    }

    fn reshape(&mut self, values: &[ExprId], output: Ty) -> Flow<Val> {
        if let &[only] = values
            && self.ty(only) == output
        {
            return Ok(Val::Value(only));
        }
        let mut scalars = Vec::new();
        values.iter().for_each(|&value| self.flatten(value, &mut scalars));
        self.regroup(output, &mut scalars.into_iter()).map(Val::Value)
    }

    fn flatten(&mut self, value: ExprId, scalars: &mut Vec<ExprId>) {
        if self.ty(value).is_scalar() {
            return scalars.push(value);
        }
        let is_built = matches!(self.module[value].kind, ExprKind::Construct(_)) && !self.ty(value).is_vector();
        let value = if is_built { value } else { self.share(value) };
        self.parts(value).into_iter().for_each(|part| self.flatten(part, scalars));
    }

    fn regroup(&mut self, ty: Ty, scalars: &mut std::vec::IntoIter<ExprId>) -> Flow<ExprId> {
        if ty.is_scalar() {
            let scalar = scalars.next().unwrap_or_else(|| self.zero(ty));
            let scalar = self.adapt(scalar, ty);
            return self.cast(scalar, ty.scalar());
        }
        let parts: Vec<_> = match (self.module.types.shape(ty), self.module.types.element(ty)) {
            (Shape::Record(_), _) => self.module.types.members(ty).iter().map(|member| member.ty).collect(),
            (_, element) => element.map_or_else(Vec::new, |(element, len)| vec![element; len.unwrap_or(0) as usize]),
        };
        let parts = parts.into_iter().map(|part| self.regroup(part, scalars)).collect::<Flow<Vec<_>>>()?;
        self.construct(ty, &parts)
    }
}
