//! The builder's expressions.

use super::{Builder, Value};
use crate::error::Error;
use crate::graph::{Fact, Operator, Passing, Primitive, Scalar, Type};
use crate::ir::{ExprId, Shape, Ty};
use crate::link::edit::{ShaderFn, typing};
use crate::link::rust::Access;
use crate::link::value::{Through, Val};
use crate::link::{Flow, Linker};
use crate::witness::{self, Written};

fn values(linker: &mut Linker, vals: &[Val]) -> Flow<Vec<ExprId>> {
    vals.iter().map(|&val| linker.value(val)).collect()
}

impl Builder<'_> {
    /// Any plain data: a number, vector, array, or `#[shader]` struct or enum.
    #[track_caller]
    pub fn constant<T: witness::Value>(&mut self, value: T) -> Result<Value, Error> {
        let written = Written::of(&value);
        self.compute(Ty::UNIT, |linker| linker.unnamed_constant(&written).and_then(|val| linker.storable(val)))
    }

    /// `left operator right`, on the scalars, vectors and matrices that Rust and glam have it for.
    #[track_caller]
    pub fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Result<Value, Error> {
        let ((left, a), (right, b)) = (self.typed(left)?, self.typed(right)?);
        if !typing::has_operator(operator, a, b) {
            return self.mismatch(&format!("operands that have `{operator:?}`"), &[a, b]);
        }
        self.compute(a, |linker| {
            let (left, right) = (linker.value(left)?, linker.value(right)?);
            if operator.compares() {
                return linker.compare(operator, [left, right].map(Val::Value), &Fact::BuiltIn);
            }
            linker.built_in(operator, left, right)
        })
    }

    /// `value as scalar`, lane by lane. Nothing converts to `bool`.
    #[track_caller]
    pub fn cast(&mut self, value: Value, scalar: Scalar) -> Result<Value, Error> {
        let (val, ty) = self.typed(value)?;
        if !(ty.is_scalar() || ty.is_vector()) || (scalar == Scalar::Bool && ty.scalar() != scalar) {
            return self.mismatch(&format!("a scalar or vector that converts to `{scalar:?}`"), &[ty]);
        }
        self.compute(ty, |linker| linker.value(val).and_then(|value| linker.cast(value, scalar)))
    }

    /// `Neg`, `Not`, a comparison lane by lane, or one of the GPU's functions of numbers, as the GPU defines it.
    ///
    /// Where Rust's meaning matters, as for `pow` of a negative number, [`call`](Self::call) a function instead.
    #[track_caller]
    pub fn instruction(&mut self, op: Primitive, operands: &[Value]) -> Result<Value, Error> {
        let (vals, types) = self.all_typed(operands)?;
        if let Err(expected) = typing::check_instruction(op, &types) {
            return self.mismatch(&format!("{expected} for `{op:?}`"), &types);
        }
        self.compute(types[0], |linker| {
            let operands = values(linker, &vals)?;
            linker.instruction(op, &operands).and_then(|val| linker.value(val))
        })
    }

    /// A vector of two to four lanes, from scalars and shorter vectors.
    #[track_caller]
    pub fn vector(&mut self, parts: &[Value]) -> Result<Value, Error> {
        let (vals, types) = self.all_typed(parts)?;
        let Some(ty) = typing::vector_of(&types) else { return self.mismatch("two to four lanes of one type", &types) };
        self.compute(ty, |linker| values(linker, &vals).and_then(|parts| linker.construct(ty, &parts)))
    }

    /// A struct or tuple from all its fields, or an array, matrix or vector from its elements, columns or lanes.
    #[track_caller]
    pub fn construct<T: witness::Value>(&mut self, parts: &[Value]) -> Result<Value, Error> {
        let ((vals, given), types) = (self.all_typed(parts)?, &mut self.linker.module.types);
        let ty = types.intern(T::SHADER_TYPE);
        let fits = match (types.shape(ty), types.element(ty)) {
            _ if types.is_transient(ty) => false,
            (_, Some((element, len))) => len == Some(given.len() as u32) && given.iter().all(|&part| part == element),
            (Shape::Record(record), _) => {
                record.variants.is_empty() && types.members(ty).iter().map(|member| &member.ty).eq(&given)
            }
            _ => false,
        };
        if !fits {
            return self.mismatch(&format!("the parts of `{}`", self.describe(ty)), &given);
        }
        self.compute(ty, |linker| values(linker, &vals).and_then(|parts| linker.construct(ty, &parts)))
    }

    /// `value.name`: a field of a struct or tuple, or lanes of a vector such as `"x"` or `"zyx"`.
    ///
    /// One field or lane of a place is a place.
    #[track_caller]
    pub fn field(&mut self, value: Value, name: &str) -> Result<Value, Error> {
        let ((val, ty), types) = (self.typed(value)?, &self.linker.module.types);
        let member = types.members(ty).iter().position(|member| member.name == name);
        let lanes = name.bytes().map(|letter| b"xyzw".iter().position(|&lane| lane == letter).map(|lane| lane as u8));
        let lanes = lanes.collect::<Option<Vec<_>>>().filter(|lanes| {
            ty.is_vector() && (1..=4).contains(&lanes.len()) && lanes.iter().all(|&lane| u32::from(lane) < ty.lanes())
        });
        let part = match (member.filter(|_| types.variants(ty).is_empty()), lanes.as_deref()) {
            (Some(index), _) => self.linker.member_of(val, index),
            (_, Some(lane @ [_])) => self.linker.project(val, |linker, whole| linker.swizzle(whole, lane)),
            (_, Some(lanes)) => {
                return self.compute(ty, |linker| linker.value(val).map(|it| linker.swizzle(it, lanes)));
            }
            _ => return self.mismatch(&format!("a struct, tuple or vector with `.{name}`"), &[ty]),
        };
        Ok(self.wrap(part))
    }

    /// `value[index]` of an array, buffer, matrix or vector, with a `u32`. An element of a place is a place.
    ///
    /// Out of bounds, a read gives some element and a write is dropped.
    #[track_caller]
    pub fn index(&mut self, value: Value, index: Value) -> Result<Value, Error> {
        let ((val, ty), index) = (self.typed(value)?, self.of_type(index, Ty::U32, "an index")?);
        if self.linker.module.types.element(ty).is_none() && !matches!(val, Val::Slice(_)) {
            return self.mismatch("an array, buffer, matrix or vector", &[ty]);
        }
        let element = self.run(|linker| {
            let index = linker.value(index).map(|index| linker.pin_as("index", index))?;
            linker.checked_element(val, index, Access::Write).map(|element| linker.pin_val(element))
        })?;
        Ok(self.wrap(element.unwrap_or(val)))
    }

    /// Calls a `#[shader]` function, as it is written. Give a `&mut` parameter a place.
    #[track_caller]
    pub fn call<F: ShaderFn>(&mut self, arguments: &[Value]) -> Result<Value, Error> {
        let (function, (mut vals, given)) = (F::graph(), self.all_typed(arguments)?);
        let types = &mut self.linker.module.types;
        let mut intern = |described: Option<&Type>| described.map_or(Ty::TRANSIENT, |ty| types.intern(ty));
        let (output, declared) =
            (intern(function.output), function.params.iter().map(|it| intern(it.ty)).collect::<Vec<_>>());
        let fits = |(&declared, &given): (&Ty, &Ty)| match (types.shape(declared), types.shape(given)) {
            (Shape::Slice(element), Shape::Array(own, _)) => element == own,
            _ => declared == given && declared != Ty::TRANSIENT,
        };
        if declared.len() != given.len() || !declared.iter().zip(&given).all(fits) {
            let declared: Vec<_> = declared.into_iter().map(|ty| self.describe(ty).to_string()).collect();
            return self.mismatch(&format!("the arguments of `{}({})`", function.name, declared.join(", ")), &given);
        }
        for ((param, val), &argument) in function.params.iter().zip(&mut vals).zip(arguments) {
            if param.passing == Passing::Mutable {
                self.written(argument)?;
                *val = self.linker.refer(Through::Mutable, *val);
            }
        }
        let callee = const { &Fact::Function(F::graph) };
        self.compute(output, |linker| linker.call_fact(callee, &vals).and_then(|result| linker.storable(result)))
    }

    #[track_caller]
    fn all_typed(&self, values: &[Value]) -> Result<(Vec<Val>, Vec<Ty>), Error> {
        let mut all = (Vec::new(), Vec::new());
        for &value in values {
            all.extend([self.typed(value)?]);
        }
        Ok(all)
    }
}
