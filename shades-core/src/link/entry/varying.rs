//! An entry point's inputs and outputs.

use crate::graph::{BuiltIn, Direction, Field, Scalar, ScopedHandle, Type};
use crate::ir::{ExprId, ExprKind, Facts, Stage, Stmt, Ty, Varying};
use crate::link::value::Val;
use crate::link::{Flow, Linker};
use std::borrow::Cow;

/// Far more than any device has.
const MAX_LOCATIONS: usize = 256;

/// One side of the stage being linked.
pub(super) struct Side<'a> {
    pub direction: Direction,
    pub stage: &'a mut Stage,
    /// The location of the next varying, while inside a value whose first one the user fixed.
    pub location: Option<u32>,
}

impl Linker {
    /// Declares the variables for a parameter or the result, and returns the value that they make up.
    pub(super) fn interface(&mut self, root: &Field, side: &mut Side) -> Flow<ExprId> {
        // A struct's fields are known by their own names.
        let name = if matches!(root.ty, Type::Struct(_)) { "" } else { root.name };
        self.interface_part(root, Cow::Borrowed(name), side)
    }

    fn interface_part(&mut self, field: &Field, name: Cow<'static, str>, side: &mut Side) -> Flow<ExprId> {
        let ty = self.module.types.intern(field.ty);
        if let Some(built_in) = field.builtin {
            return Ok(self.built_in_variable(built_in, ty, side));
        }
        let inherits = side.location.is_some();
        side.location = field.location.or(side.location);
        let value = if ty.is_scalar() || ty.is_vector() {
            self.varying(ty, name, side)?
        } else {
            self.interface_parts(field.ty, &name, side)?
        };
        side.location = side.location.filter(|_| inherits);
        Ok(value)
    }

    fn interface_parts(&mut self, described: &'static Type, name: &str, side: &mut Side) -> Flow<ExprId> {
        let (ty, first) = (self.module.types.intern(described), self.operands.len());
        let mut push = |linker: &mut Self, field: &Field, own: Cow<'static, str>| {
            let name = if name.is_empty() { own } else { Cow::Owned(format!("{name}_{own}")) };
            linker.interface_part(field, name, side).map(|part| linker.push_operand(Val::Value(part)))
        };
        if let Some((element, len)) = described.element().filter(|_| self.module.types.has_data(ty)) {
            (0..len).try_for_each(|index| push(self, &Field::new("", element), index.to_string().into()))?;
        }
        if let Type::Enum(choice) = described {
            push(self, &Field::new("", choice.tag()), "tag".into())?;
        }
        described.fields().iter().try_for_each(|field| push(self, field, field.name.into()))?;
        self.with_values(first, |linker, parts| linker.construct(ty, parts))
    }

    fn varying(&mut self, ty: Ty, name: Cow<'static, str>, side: &mut Side) -> Flow<ExprId> {
        let is_input = side.direction == Direction::In;
        let varyings = if is_input { &mut side.stage.inputs } else { &mut side.stage.outputs };
        if varyings.len().max(side.location.unwrap_or(0) as usize) >= MAX_LOCATIONS {
            return self.limit("locations on one side of a stage", MAX_LOCATIONS);
        }
        // `bool` cannot cross between stages.
        let variable = self.variable("", if ty.scalar() == Scalar::Bool { ty.with_scalar(Scalar::U32) } else { ty });
        let position = varyings.len() as u16;
        self.module[variable].handle =
            if is_input { ScopedHandle::Input(position) } else { ScopedHandle::Output(position) };
        varyings.push(Varying {
            name,
            variable,
            location: side.location,
            component: None,
            index: None,
            ty: self.module[variable].ty,
        });
        side.location = side.location.map(|location| location + 1);
        Ok(self.interface_value(variable, ty, side.direction))
    }

    fn built_in_variable(&mut self, built_in: BuiltIn, ty: Ty, side: &mut Side) -> ExprId {
        // A fragment stage has nothing for the vertex stage's point size.
        let Some(built_in) = built_in.at(side.stage.entry.kind, side.direction) else { return self.zero(ty) };
        let handle = ScopedHandle::BuiltIn(built_in);
        let known = side.stage.built_ins.iter().copied().find(|&variable| self.module[variable].handle == handle);
        let variable = known.unwrap_or_else(|| {
            let on_gpu = self.module.types.intern(&built_in.info().ty);
            let variable = self.variable("", on_gpu);
            self.module[variable].handle = handle;
            side.stage.built_ins.push(variable);
            variable
        });
        self.interface_value(variable, ty, side.direction)
    }

    fn interface_value(&mut self, variable: crate::ir::VarId, ty: Ty, direction: Direction) -> ExprId {
        let value = self.read(variable, Facts { cost: 1, ..Facts::UNKNOWN });
        if direction == Direction::Out {
            self.entry.outputs.push(value);
        }
        self.convert(value, ty.scalar())
    }

    /// Assigns the parts of `value` to the outputs from `next` on.
    pub(in crate::link) fn write_outputs(&mut self, value: ExprId, next: &mut usize) {
        let ty = self.ty(value);
        if ty.is_scalar() || ty.is_vector() {
            let output = self.entry.outputs[*next];
            let value = self.convert(value, self.ty(output).scalar());
            self.emit(Stmt::Assign(output, value));
            *next += 1;
        } else if self.module.types.has_data(ty) {
            let whole = if matches!(self.module[value].kind, ExprKind::Construct(_)) {
                value
            } else {
                self.share_as("result", value)
            };
            self.parts(whole).into_iter().for_each(|part| self.write_outputs(part, next));
        }
    }
}
