//! Constants, which Rust has evaluated on the host.

use crate::error::ErrorKind;
use crate::graph::{Fact, FactId, ReadConstant, ScopedHandle, Type};
use crate::hash::Map;
use crate::ir::{ExprId, Run, Ty, VarId};
use crate::link::value::{Range, Through, Val};
use crate::link::{Flow, Linker};
use crate::target::Target;
use core::any::TypeId;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) const UNSEEN_CODE: &str = "a shader cannot see the function or iterator in this constant value; put `#[shader]` on \
    a constant and name it by its path, and in place of `default()` or `const { .. }` call a function";

#[derive(Default)]
pub(in crate::link) struct Constants {
    /// The scalars of each named constant, and then of the one being read.
    scalars: Vec<u64>,
    /// The named constants. Two modules may use one name, so the value is part of the identity.
    named: Map<&'static str, Vec<(Ty, Run, ExprId)>>,
    /// Tables by the function that mentions them, so that each is read only once there.
    tables: Map<(TypeId, u32), (ExprId, Ty)>,
}

impl Linker {
    /// A function, or a constant with a function's kind of name.
    pub(super) fn function_or_constant(&mut self, fact: FactId, constant: Option<u32>) -> Flow<Val> {
        match (self.frame.function.fact(fact), constant) {
            (Fact::Flag(_), Some(constant)) => self.constant(constant),
            (function, _) => Ok(self.function(function)),
        }
    }

    pub(super) fn constant(&mut self, index: u32) -> Flow<Val> {
        let function = self.frame.function;
        if let Some(&(table, declared)) = self.constants.tables.get(&(function.id, index)) {
            return self.as_slice_if_declared(Val::Value(table), declared);
        }
        let constant = &function.constants[index as usize];
        let (described, scalars) = self.read_constant(constant.value)?;
        let first_expr = self.module.exprs.len();
        let built = self.constant_value(described, &mut scalars.indices())?;
        let declared = self.module.types.intern(described);
        let Val::Value(mut value) = built else { return self.as_slice_if_declared(built, declared) };
        let ty = self.ty(value);
        let is_table = self.module.types.has_array(ty);
        if self.module.types.has_data(ty) && (is_table || !constant.name.is_empty()) && self.can_declare(first_expr) {
            value =
                self.named_constant(if constant.name.is_empty() { "TABLE" } else { constant.name }, value, scalars)?;
        } else {
            self.constants.scalars.truncate(scalars.start as usize);
        }
        // A user's function is inlined if its id does not tell its instantiations apart.
        if is_table && (!function.inline || function.is_library()) {
            self.constants.tables.insert((function.id, index), (value, declared));
        }
        self.as_slice_if_declared(Val::Value(value), declared)
    }

    pub(in crate::link) fn unnamed_constant(&mut self, value: &dyn ReadConstant) -> Flow<Val> {
        let (described, scalars) = self.read_constant(value)?;
        let built = self.constant_value(described, &mut scalars.indices());
        self.constants.scalars.truncate(scalars.start as usize);
        built
    }

    fn read_constant(&mut self, value: &dyn ReadConstant) -> Flow<(&'static Type, Run)> {
        let start = self.constants.scalars.len();
        // A hand-written `default` runs here, although the shader may never reach it.
        let Ok(described) = catch_unwind(AssertUnwindSafe(|| value.read(&mut self.constants.scalars))) else {
            self.constants.scalars.truncate(start);
            return self.panic();
        };
        let scalars = Run::since(start, &self.constants.scalars);
        self.spend(scalars.len()).map(|()| (described, scalars))
    }

    /// GLSL spells infinity, NaN, -0 and subnormals with a call, which glslang refuses in a `const`.
    fn can_declare(&self, first_expr: usize) -> bool {
        let is_spelt_out = |bits| bits == 0 || f32::from_bits(bits).is_normal();
        let mut floats = self.module.exprs[first_expr..].iter().filter(|expr| expr.ty == Ty::F32);
        matches!(self.target, Target::Spirv(_)) || floats.all(|expr| expr.known().is_none_or(is_spelt_out))
    }

    fn named_constant(&mut self, name: &'static str, value: ExprId, scalars: Run) -> Flow<ExprId> {
        let (ty, all) = (self.ty(value), &self.constants.scalars);
        let mut same_name = self.constants.named.get(name).into_iter().flatten();
        if let Some(&(_, _, earlier)) =
            same_name.find(|(other, run, _)| *other == ty && all[run.indices()] == all[scalars.indices()])
        {
            self.constants.scalars.truncate(scalars.start as usize);
            return Ok(earlier);
        }
        let variable = self.declare_constant(name, value)?;
        let named = self.read(variable, self.facts(value).derived(0));
        self.constants.named.entry(name).or_default().push((ty, scalars, named));
        Ok(named)
    }

    pub(in crate::link) fn declare_constant(&mut self, name: &'static str, value: ExprId) -> Flow<VarId> {
        let Ok(position) = self.module.constants.len().try_into() else {
            return self.limit("named constants", 1 << 16);
        };
        let variable = self.variable(name, self.ty(value));
        self.module[variable].handle = ScopedHandle::Global(position);
        self.module.constants.push((variable, value));
        Ok(variable)
    }

    fn next_scalar(&mut self, ty: Ty, unread: &mut core::ops::Range<usize>) -> Flow<u32> {
        let scalar = unread.next().map_or(0, |index| self.constants.scalars[index]);
        let narrowed = match ty {
            Ty::I32 => i32::try_from(scalar as i64)
                .map(i32::cast_unsigned)
                .map_err(|_| ErrorKind::IsizeTooLarge(scalar as i64)),
            _ => u32::try_from(scalar).map_err(|_| ErrorKind::UsizeTooLarge(scalar)),
        };
        narrowed.or_else(|fault| self.fail(fault))
    }

    /// Builds a value from scalars in the order of `ReadConstant::read`.
    fn constant_value(&mut self, described: &Type, unread: &mut core::ops::Range<usize>) -> Flow<Val> {
        let (mut ty, first) = (self.module.types.intern(described), self.operands.len());
        let push = |linker: &mut Self, part: &Type, unread: &mut _| {
            linker.constant_value(part, unread).map(|part| linker.push_operand(part))
        };
        match *described {
            Type::Scalar(_) => return self.next_scalar(ty, unread).map(|bits| Val::Value(self.literal(ty, bits))),
            Type::Function(constructor) => return Ok(self.function(constructor)),
            Type::RangeFrom(bound) => {
                let start = self.constant_value(bound, unread).and_then(|start| self.value(start))?;
                return Ok(Val::Range(self.hold(Range { start: Some(start), end: None, inclusive: false })));
            }
            // Only an empty slice can be had from nowhere.
            Type::Mutable(_) => {
                let empty = self.module.types.array(Ty::UNIT, 0);
                let empty = Val::Value(self.zero(empty));
                return Ok(self.refer(Through::Mutable, empty));
            }
            Type::Vector(scalar, lanes) => (0..lanes).try_for_each(|_| push(self, &Type::Scalar(scalar), unread))?,
            Type::Matrix(columns) => {
                (0..columns).try_for_each(|_| push(self, &Type::Vector(crate::graph::Scalar::F32, columns), unread))?
            }
            Type::Array(element, len) => (0..len).try_for_each(|_| push(self, element, unread))?,
            Type::Slice(element) => {
                let (len, of_element) = (self.next_scalar(Ty::U32, unread)?, self.module.types.intern(element));
                (0..len).try_for_each(|_| push(self, element, unread))?;
                ty = self.module.types.array(of_element, len);
            }
            Type::Tuple(_) | Type::Struct(_) => {
                described.fields().iter().try_for_each(|field| push(self, field.ty, unread))?
            }
            Type::Enum(choice) => {
                let variant = self.next_scalar(Ty::U32, unread)? as usize;
                choice.fields[choice.variants[variant].fields.clone()]
                    .iter()
                    .try_for_each(|field| push(self, field.ty, unread))?;
                // `None` has nothing transient in it, whatever its type.
                if self.operands.len() == first && self.is_option(ty) {
                    return Ok(self.zero_val(ty));
                }
                return self.variant_from(ty, variant, first);
            }
            _ => return self.unsupported(UNSEEN_CODE),
        }
        self.assemble_operands(ty, first)
    }
}
