//! The variables of built-ins, with the same meaning on every target.

use super::output::Adjustment;
use crate::error::ErrorKind;
use crate::few::Each;
use crate::graph::{
    BuiltIn, Direction, Field, Mode, Primitive, Promise, Scalar, ScopedHandle, StageKind, Stages, Type,
};
use crate::ir::{BuiltInVariable, ExprId, ExprKind, Reader, Shape, Ty};
use crate::link::{Flow, Linker};

impl Linker {
    /// The value of a field or parameter that is a built-in.
    pub(super) fn built_in_value(&mut self, built_in: BuiltIn, field: &Field, direction: Direction) -> Flow<ExprId> {
        let (ty, stage, promise) = (self.module.types.intern(field.ty), self.stage, field.placement.promise);
        let Some(whole) = self.built_in_variable(built_in, ty, direction) else {
            // A fragment stage has nothing for a vertex's point size.
            if direction == Direction::In {
                return Ok(self.zero(ty));
            }
            let (what, allowed) = ("giving the rasteriser a `primitive_index`", Stages::new(&[StageKind::Geometry]));
            return self.fail(ErrorKind::WrongStage { what, stage, allowed });
        };
        if let Shape::Array(..) = self.module.types.shape(self.ty(whole)) {
            return self.built_in_array(whole, ty, direction);
        }
        if direction == Direction::In {
            return Ok(self.built_in_input(built_in, whole, field.name, ty));
        }
        let position = self.entry.places.len();
        self.entry.built_ins.last_mut().expect("an output is declared once").promise = promise;
        match (built_in, promise, self.entry.clip_space) {
            (BuiltIn::Position, _, Some(conversion)) => {
                self.entry.adjusted = Some((position, Adjustment::Clip(conversion)))
            }
            (BuiltIn::FragDepth, ..) => self.entry.adjusted = Some((position, self.depth_limits(promise))),
            _ => {}
        }
        Ok(self.interface_value(whole, ty.scalar(), direction))
    }

    /// A depth that broke its promise would be undefined. So would one outside 0 to 1 in Vulkan; OpenGL clamps it.
    #[cold]
    fn depth_limits(&mut self, promise: Option<Promise>) -> Adjustment {
        let [low, high] = [(Promise::GreaterEqual, 0_f32), (Promise::LessEqual, 1_f32)].each(|(side, end)| {
            if promise == Some(side) {
                let position = self.read_built_in(BuiltIn::FragCoord);
                return Some(self.swizzle(position, &[2]));
            }
            self.target.is_vulkan().then(|| self.literal(Ty::F32, end.to_bits()))
        });
        Adjustment::Depth { low, high }
    }

    /// Reads a built-in that the stage is given, as the GPU has it, whether or not the user has asked for it.
    pub(in crate::link) fn read_built_in(&mut self, built_in: BuiltIn) -> ExprId {
        self.built_in_variable(built_in, Ty::UNIT, Direction::In).expect("the stage is given this built-in")
    }

    /// `None` if the stage does not have it. `rust` gives an array of distances its length.
    pub(super) fn built_in_variable(&mut self, built_in: BuiltIn, rust: Ty, direction: Direction) -> Option<ExprId> {
        let (built_in, access) = built_in.at(self.stage, direction)?;
        let known =
            self.entry.built_ins.iter().find(|own| (own.built_in, own.access.direction) == (built_in, direction));
        let variable = known.map(|known| known.variable).unwrap_or_else(|| {
            let described = &built_in.info().ty;
            let ty = match (described, built_in) {
                (Type::Slice(_), _) => rust,
                // naga wants WGSL's type for these, and converts the others.
                (_, BuiltIn::SampleMask | BuiltIn::DrawIndex) if self.module.memory.reader != Reader::Driver => Ty::U32,
                _ => self.module.types.intern(described),
            };
            let (variable, line) = (self.variable("", ty), self.interface_line.unwrap_or(0));
            self.module[variable].handle = ScopedHandle::BuiltIn(built_in);
            self.module[variable].in_memory = !ty.is_numeric();
            self.entry.built_ins.push(BuiltInVariable { built_in, access, variable, promise: None, line });
            variable
        });
        Some(self.read_interface(variable))
    }

    fn built_in_input(&mut self, built_in: BuiltIn, mut value: ExprId, name: &'static str, ty: Ty) -> ExprId {
        match (built_in, self.entry.mode) {
            // OpenGL counts instances from 0, whatever the draw's first one is.
            (BuiltIn::InstanceIndex, _) if !self.target.is_vulkan() => {
                let first = self.read_built_in(BuiltIn::BaseInstance);
                value = self.binary(Primitive::Add, value, first);
            }
            (BuiltIn::InvocationIndex, Mode::Geometry(emission)) if emission.invocations == 1 => return self.uint(0),
            (BuiltIn::InvocationIndex, Mode::ControlPoints(points)) => {
                self.module[value].facts = self.facts(value).within((0, points - 1));
            }
            (BuiltIn::LocalInvocationIndex, _) => {
                let count: u32 = self.workgroup_size().iter().product();
                self.module[value].facts = self.facts(value).within((0, count - 1));
            }
            _ => {}
        }
        let value = self.convert(value, ty.scalar());
        if !built_in.at(self.stage, Direction::In).is_some_and(|(_, access)| access.is_imprecise) {
            return value;
        }
        let copy = self.temporary(name, value);
        if let ExprKind::Variable(variable) = self.module[copy].kind {
            self.module[variable].anonymous = false;
        }
        copy
    }

    /// GLSL sizes these arrays by their constant indices, so they are read and written one element at a time.
    #[cold]
    fn built_in_array(&mut self, whole: ExprId, ty: Ty, direction: Direction) -> Flow<ExprId> {
        // A sample mask is one word to Rust, and all the others are floats.
        let scalar = if ty.is_scalar() { ty.scalar() } else { Scalar::F32 };
        let parts = self.parts(whole).into_iter().map(|part| self.interface_value(part, scalar, direction));
        let parts: Vec<_> = parts.collect();
        self.construct(ty, &parts)
    }
}
