//! Where a stage's result goes.

use super::varying::Side;
use crate::few::Each;
use crate::graph::{BuiltIn, Direction, Entry, Field, Mode, Placement, Primitive, StageKind, is_lone_position};
use crate::ir::{ExprId, ExprKind, Rate, Stmt, Ty};
use crate::link::{Flow, Linker};
use crate::target::ClipConversion;

/// What happens to one output before it is written.
#[derive(Clone, Copy)]
pub(super) enum Adjustment {
    Clip(ClipConversion),
    /// A depth is kept between these.
    Depth {
        low: Option<ExprId>,
        high: Option<ExprId>,
    },
}

impl Linker {
    /// `next` is the stage that takes the outputs, if it is in the program.
    pub(super) fn declare_outputs(&mut self, entry: &'static Entry, next: Option<&'static Entry>) -> Flow<()> {
        let is_last = next.is_none_or(|next| next.kind == StageKind::Fragment);
        let mut side = Side::new(Direction::Out, Rate::Single);
        let mut root = Field::new(if entry.kind == StageKind::Fragment { "color" } else { "value" }, entry.output);
        self.entry.result = self.module.types.intern(entry.output);
        match entry.mode {
            Mode::ControlPoints(points) => return self.declare_control_outputs(entry, points),
            _ if matches!(entry.kind, StageKind::Fragment | StageKind::Compute) => {}
            _ if is_lone_position(entry.output) => {
                (root.name, side.meets_rasteriser) = ("position", is_last);
                root.placement = &Placement { builtin: Some(BuiltIn::Position), ..Placement::NONE };
            }
            _ => side.meets_rasteriser = is_last,
        }
        self.interface(&root, side)?;
        if let Mode::Geometry(emission) = entry.mode {
            return self.finish_geometry_outputs(emission, next);
        }
        Ok(())
    }

    #[cold]
    fn declare_control_outputs(&mut self, entry: &'static Entry, points: u32) -> Flow<()> {
        let [point, patch] = entry.output.fields() else { unreachable!("rustc has checked that it is a pair") };
        self.entry.control_point = Some(self.read_built_in(BuiltIn::InvocationIndex));
        self.interface(&Field::new("point", point.ty), Side::new(Direction::Out, Rate::Vertices(points)))?;
        self.interface(&Field::new("patch", patch.ty), Side::new(Direction::Out, Rate::Patch)).map(drop)
    }

    /// Writes what the entry point returns.
    pub(in crate::link) fn write_result(&mut self, value: ExprId) -> Flow<()> {
        let Some(own_point) = self.entry.control_point else { return self.write_outputs(value, &mut 0) };
        let (pair, mut next) = (self.divisible(value), 0);
        let (point, patch) = (self.member(pair, 0), self.member(pair, 1));
        self.write_outputs(point, &mut next)?;
        // Different values from several invocations would leave the patch undefined.
        let is_first = self.with_literal(Primitive::Eq, own_point, 0);
        self.when(is_first, |linker| linker.write_outputs(patch, &mut next))
    }

    /// Where Rust would panic in an entry point, its outputs are zero.
    #[cold]
    pub(in crate::link) fn write_zero_result(&mut self) -> Flow<()> {
        let zero = self.zero(if self.stage == StageKind::Geometry { Ty::UNIT } else { self.entry.result });
        self.write_result(zero)
    }

    /// Assigns the parts of `value` to the outputs from `next` on.
    pub(super) fn write_outputs(&mut self, mut value: ExprId, next: &mut usize) -> Flow<()> {
        let ty = self.ty(value);
        if ty.is_scalar() || ty.is_vector() {
            if let Some((_, adjustment)) = self.entry.adjusted.filter(|(position, _)| position == next) {
                value = self.adjust(value, adjustment)?;
            }
            let place = self.entry.places[*next];
            let value = self.convert(value, self.ty(place).scalar());
            self.emit(Stmt::Assign(place, value));
            *next += 1;
        } else if self.module.types.has_data(ty) {
            let whole = self.divisible(value);
            self.parts(whole).into_iter().try_for_each(|part| self.write_outputs(part, next))?;
        }
        Ok(())
    }

    /// `value` in a form whose parts can be taken without computing it again.
    fn divisible(&mut self, value: ExprId) -> ExprId {
        if matches!(self.module[value].kind, ExprKind::Construct(_)) { value } else { self.share_as("result", value) }
    }

    #[cold]
    fn adjust(&mut self, value: ExprId, adjustment: Adjustment) -> Flow<ExprId> {
        let ClipConversion { from, to } = match adjustment {
            Adjustment::Depth { low, high } => {
                let raised = low.map_or(value, |low| self.binary(Primitive::Max, value, low));
                return Ok(high.map_or(raised, |high| self.binary(Primitive::Min, raised, high)));
            }
            Adjustment::Clip(conversion) => conversion,
        };
        let position = self.share_as("position", value);
        let [x, mut y, mut z, w] = [0, 1, 2, 3].each(|lane| self.swizzle(position, &[lane]));
        if from.y_points_down() != to.y_points_down() {
            y = self.unary(Primitive::Neg, y);
        }
        if from.depth_starts_at_zero() && !to.depth_starts_at_zero() {
            let doubled = self.with_literal(Primitive::Mul, z, 2_f32.to_bits());
            z = self.binary(Primitive::Sub, doubled, w);
        } else if to.depth_starts_at_zero() && !from.depth_starts_at_zero() {
            let sum = self.binary(Primitive::Add, z, w);
            z = self.with_literal(Primitive::Mul, sum, 0.5_f32.to_bits());
        }
        self.construct(self.ty(value), &[x, y, z, w])
    }
}
