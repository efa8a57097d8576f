//! Takes a stage's inputs and outputs apart into variables of one scalar or vector each.

use crate::graph::{Direction, Feed, Field, Interpolation, Placement, Promise, Scalar, ScopedHandle, StageKind, Type};
use crate::ir::{ExprId, Facts, Rate, Ty, VarId, Varying};
use crate::link::value::Val;
use crate::link::{Flow, Linker};
use std::borrow::Cow;

/// Far more than any device has.
const MAX_LOCATIONS: usize = 256;

/// Where the value that is being taken apart crosses, and what its parts inherit from it.
#[derive(Clone, Copy)]
pub(super) struct Side {
    direction: Direction,
    rate: Rate,
    /// Whether the rasteriser is on the other side. Elsewhere its built-ins are data, and nothing is interpolated.
    pub meets_rasteriser: bool,
    /// The location of the next varying, while inside a value whose first one the user fixed.
    location: Option<u32>,
    /// The attributes that fixed it.
    fixed: &'static Placement,
    interpolation: Interpolation,
}

impl Side {
    pub fn new(direction: Direction, rate: Rate) -> Self {
        let (fixed, interpolation) = (&Placement::NONE, Interpolation::DEFAULT);
        Self { direction, rate, meets_rasteriser: false, location: None, fixed, interpolation }
    }
}

impl Linker {
    /// The argument for a parameter that is no resource.
    pub(super) fn input(&mut self, param: &Field) -> Flow<Val> {
        if let Some(built_in) = param.placement.builtin {
            return self.built_in_value(built_in, param, Direction::In).map(Val::Value);
        }
        let rate = match (param.placement.feed, self.stage) {
            (Feed::Stream, _) => return Ok(self.stream()),
            (Feed::Vertices, _) => return self.vertices(param).map(Val::Value),
            (_, StageKind::TessEvaluation) => Rate::Patch,
            _ => Rate::Single,
        };
        let side = Side { meets_rasteriser: self.stage == StageKind::Fragment, ..Side::new(Direction::In, rate) };
        self.interface(param, side).map(Val::Value)
    }

    /// Declares the variables for a parameter or a result, and returns the value that they make up.
    pub(super) fn interface(&mut self, root: &Field, mut side: Side) -> Flow<ExprId> {
        // A struct's fields are known by their own names.
        let name = if matches!(root.ty, Type::Struct(_)) { "" } else { root.name };
        self.interface_part(root, Cow::Borrowed(name), &mut side)
    }

    fn interface_part(&mut self, field: &Field, name: Cow<'static, str>, side: &mut Side) -> Flow<ExprId> {
        let placement = field.placement;
        if let Some(built_in) = placement.builtin
            && (side.meets_rasteriser || !built_in.is_for_rasteriser())
        {
            return self.built_in_value(built_in, field, side.direction);
        }
        let outer = *side;
        if placement.location.is_some() {
            (side.location, side.fixed) = (placement.location, placement);
        }
        side.interpolation = placement.interpolation.unwrap_or(side.interpolation);
        let value = if matches!(field.ty, Type::Scalar(_) | Type::Vector(..)) {
            let ty = self.module.types.intern(field.ty);
            self.varying(ty, name, placement, side)?
        } else {
            self.interface_parts(field.ty, &name, side)?
        };
        *side = Side { location: outer.location.and(side.location), ..outer };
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

    fn varying(&mut self, rust: Ty, name: Cow<'static, str>, own: &Placement, side: &mut Side) -> Flow<ExprId> {
        let Side { direction, rate, location, fixed, .. } = *side;
        let position = self.entry.varyings(direction).len();
        if position.max(location.unwrap_or(0) as usize) >= MAX_LOCATIONS {
            return self.limit("locations on one side of a stage", MAX_LOCATIONS);
        }
        side.location = location.map(|location| location + 1);
        // `bool` cannot cross between stages.
        let ty = if rust.scalar() == Scalar::Bool { rust.with_scalar(Scalar::U32) } else { rust };
        let is_end = matches!(
            (self.stage, direction),
            (StageKind::Vertex, Direction::In) | (StageKind::Fragment, Direction::Out)
        );
        let interpolation = match side.interpolation {
            _ if is_end || rate == Rate::Patch => Interpolation::DEFAULT,
            _ if ty.is_integer() => Interpolation::Flat,
            asked if side.meets_rasteriser => asked,
            _ => Interpolation::DEFAULT,
        };
        let whole = if let Rate::Vertices(len) = rate { self.module.types.array(ty, len) } else { ty };
        let variable = self.variable("", whole);
        self.module[variable].in_memory = whole != ty;
        self.module[variable].handle = match direction {
            Direction::In => ScopedHandle::Input(position as u16),
            Direction::Out => ScopedHandle::Output(position as u16),
        };
        let (component, index) = (fixed.component, fixed.index);
        let (is_invariant, line) =
            (!is_end && own.promise == Some(Promise::Invariant), self.interface_line.unwrap_or(0));
        let varying =
            Varying { name, variable, location, component, index, ty, rate, interpolation, is_invariant, line };
        self.entry.varyings(direction).push(varying);
        let mut value = self.read_interface(variable);
        if whole != ty {
            // A control stage writes only its own point. For inputs, `vertices` puts each vertex together.
            let Some(own_point) = self.entry.control_point.filter(|_| direction == Direction::Out) else {
                return Ok(self.zero(rust));
            };
            value = self.element(value, own_point);
        }
        Ok(self.interface_value(value, rust.scalar(), direction))
    }

    pub(super) fn read_interface(&mut self, variable: VarId) -> ExprId {
        self.read(variable, Facts { cost: 1, ..Facts::UNKNOWN })
    }

    /// An input as Rust sees it. An output becomes the next place that the result goes to.
    pub(super) fn interface_value(&mut self, value: ExprId, rust: Scalar, direction: Direction) -> ExprId {
        if direction == Direction::Out {
            self.entry.places.push(value);
        }
        self.convert(value, rust)
    }
}
