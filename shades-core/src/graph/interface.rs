//! The checks on a stage's inputs, outputs and settings.
//!
//! They run in `const` items that carry the user's span, where a panic is a compile error.

use super::resource::is_data;
use super::{
    BuiltIn, Direction, Emission, Entry, Feed, Field, Interpolation, Mode, Placement, Scalar, StageKind, Type,
};

/// What every device allows.
const MAX_PATCH_SIZE: usize = 32;

/// The parts of an interface that have different rules.
#[derive(Clone, Copy)]
enum Crossing {
    Attributes,
    /// A vertex, into or out of a stage before the rasteriser.
    Vertex,
    Patch,
    /// What a fragment stage takes.
    Interpolated,
    Colors,
    Compute,
}

#[derive(Clone, Copy)]
struct Side {
    stage: StageKind,
    direction: Direction,
    crossing: Crossing,
}

impl Entry {
    /// Panics if no device can run a stage with these settings.
    #[track_caller]
    pub const fn check_settings(&self) {
        let [x, y, z] = self.workgroup_size;
        assert!(x > 0 && y > 0 && z > 0, "a workgroup's size cannot be zero");
        assert!(
            z <= 64 && x.saturating_mul(y).saturating_mul(z) <= 1024,
            "a workgroup holds at most 1,024 invocations, and is at most 64 deep"
        );
        match self.mode {
            Mode::ControlPoints(points) => check_patch_size(points as usize),
            Mode::Geometry(Emission { invocations, .. }) => {
                assert!(matches!(invocations, 1..=32), "a geometry stage has from 1 to 32 invocations")
            }
            Mode::EarlyTests => assert!(
                count(self.output, BuiltIn::FragDepth) == 0,
                "after early tests it is too late to write `frag_depth`; remove one of the two"
            ),
            Mode::Plain | Mode::Tessellator(_) => {}
        }
    }

    /// Panics if the stage cannot give its output.
    #[track_caller]
    pub const fn check_output(&self) {
        let (stage, direction, output) = (self.kind, Direction::Out, self.output);
        let crossing = match stage {
            StageKind::TessControl => return check_control_output(output),
            StageKind::Fragment => Crossing::Colors,
            StageKind::Compute => Crossing::Compute,
            _ => Crossing::Vertex,
        };
        Side { stage, direction, crossing }.check(&Field::new("", output));
        check_written_once(output, output);
        let (clip, cull) = (count_lanes(output, BuiltIn::ClipDistances), count_lanes(output, BuiltIn::CullDistances));
        assert!(clip.saturating_add(cull) <= 8, "a vertex has at most 8 clip and cull distances together");
        if let Mode::Geometry(Emission { max_vertices, .. }) = self.mode {
            assert!(matches!(max_vertices, 1..=256), "a geometry stage emits from 1 to 256 vertices");
            assert!(
                has_position(output),
                "a geometry stage must emit a `Vec4`, or a struct with a `#[builtin(position)]` field"
            );
        }
    }
}

/// Whether a vertex of this type can go to the rasteriser.
pub const fn has_position(vertex: &'static Type) -> bool {
    is_lone_position(vertex) || count(vertex, BuiltIn::Position) > 0
}

pub(crate) const fn is_lone_position(vertex: &Type) -> bool {
    matches!(vertex, Type::Vector(Scalar::F32, 4))
}

/// Panics if a stage of this kind cannot take the parameter, which is no resource.
#[track_caller]
pub(super) const fn check_input(param: &Field, stage: StageKind) {
    let (ty, placement) = (param.ty, param.placement);
    assert!(ty.handle().is_none(), "a texture or sampler is taken by reference");
    if let Some(built_in) = placement.builtin {
        assert!(built_in.at(stage, Direction::In).is_some(), "this stage is not given this built-in");
        assert!(
            !matches!(built_in, BuiltIn::ClipDistances | BuiltIn::CullDistances),
            "a fragment stage reads distances from the struct that the stage before it gives"
        );
        return;
    }
    let crossing = match (stage, placement.feed, ty) {
        (_, Feed::Stream, _) => return,
        (StageKind::Vertex, ..) => Crossing::Attributes,
        (StageKind::Compute, ..) => Crossing::Compute,
        (StageKind::Fragment, ..) => {
            assert!(
                matches!(ty, Type::Struct(_) | Type::Tuple(_)),
                "a fragment stage takes its varyings as the struct that the stage before it gives"
            );
            Crossing::Interpolated
        }
        (StageKind::Geometry, _, &Type::Array(_, len)) => {
            assert!(
                Emission::input(len).is_some(),
                "a geometry stage takes 1, 2 or 3 vertices, or 4 or 6 for a line or triangle with adjacency"
            );
            Crossing::Vertex
        }
        (_, Feed::Vertices, &Type::Array(_, len)) => {
            check_patch_size(len);
            Crossing::Vertex
        }
        (_, Feed::Vertices, _) => panic!("this stage first takes the vertices of its patch or primitive, as `[V; N]`"),
        _ => Crossing::Patch,
    };
    assert!(
        (matches!(stage, StageKind::Vertex) || placement.location.is_none()) && placement.interpolation.is_none(),
        "put a varying's `#[location]` and `#[interpolate]` on the fields of its struct, where both stages see them"
    );
    Side { stage, direction: Direction::In, crossing }.check(param);
}

#[track_caller]
const fn check_patch_size(size: usize) {
    assert!(size > 0 && size <= MAX_PATCH_SIZE, "a patch has from 1 to 32 vertices");
}

#[track_caller]
const fn check_control_output(output: &'static Type) {
    let Type::Tuple([point, patch]) = output else {
        panic!("a tessellation control stage returns a pair: its control point, and a struct with the patch's levels")
    };
    let (stage, direction) = (StageKind::TessControl, Direction::Out);
    Side { stage, direction, crossing: Crossing::Vertex }.check(point);
    Side { stage, direction, crossing: Crossing::Patch }.check(patch);
    assert!(
        count(patch.ty, BuiltIn::TessLevelOuter) == 1 && count(patch.ty, BuiltIn::TessLevelInner) == 1,
        "the patch needs one `#[builtin(tess_level_outer)]` field and one `#[builtin(tess_level_inner)]` field"
    );
}

impl Side {
    #[track_caller]
    const fn check(self, field: &Field) {
        if let Some(built_in) = field.placement.builtin {
            return self.check_built_in(built_in, field.ty);
        }
        self.check_placement(field.placement, field.ty);
        let mut fields = field.ty.fields();
        match field.ty {
            Type::Tuple(_) | Type::Struct(_) => {}
            _ if matches!(self.crossing, Crossing::Compute) => {
                panic!("a compute stage has only built-in inputs and returns nothing: pass data in buffers")
            }
            Type::Array(element, _) => self.check(&Field::new("", element)),
            ty => assert!(
                is_data(ty),
                "a stage's inputs and outputs must be plain data; take a texture or sampler by reference"
            ),
        }
        while let [first, rest @ ..] = fields {
            self.check(first);
            fields = rest;
        }
    }

    #[track_caller]
    const fn check_built_in(self, built_in: BuiltIn, ty: &Type) {
        assert!(!matches!(ty, Type::Array(_, 0)), "an array of distances cannot be empty");
        let is_own = built_in.at(self.stage, self.direction).is_some();
        // One struct serves both ends of a varying, so each end is handed what only the other has.
        let is_allowed = match self.crossing {
            Crossing::Attributes | Crossing::Interpolated => is_own || built_in.is_for_rasteriser(),
            Crossing::Vertex => built_in.is_for_rasteriser(),
            Crossing::Patch => matches!(built_in, BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner),
            Crossing::Colors | Crossing::Compute => is_own,
        };
        let message = match (self.direction, self.crossing) {
            (_, Crossing::Vertex | Crossing::Patch) if is_own => "this built-in does not belong in this struct",
            (Direction::In, _) => "this stage is not given this built-in",
            (Direction::Out, _) => "this stage cannot write this built-in",
        };
        assert!(is_allowed, "{}", message);
    }

    #[track_caller]
    const fn check_placement(self, placement: &Placement, mut ty: &Type) {
        while let Type::Array(element, _) = ty {
            ty = element;
        }
        let (scalar, lanes) = match *ty {
            Type::Scalar(scalar) => (scalar, 1),
            Type::Vector(scalar, lanes) => (scalar, lanes as u32),
            _ => (Scalar::F32, 0),
        };
        assert!(
            matches!(placement.interpolation, None | Some(Interpolation::Flat)) || matches!(scalar, Scalar::F32),
            "only floats can be interpolated; integers and `bool` are always flat"
        );
        if let Some(component) = placement.component {
            assert!(lanes > 0, "only scalars, vectors and arrays of them can have a `component`");
            assert!(component <= 4 - lanes, "a location has 4 components, and this value ends after them");
            assert!(
                !matches!(self.crossing, Crossing::Attributes),
                "a vertex buffer fills whole locations, so an attribute cannot have a `component`"
            );
        }
        if let Some(index) = placement.index {
            assert!(matches!(self.crossing, Crossing::Colors), "only a fragment stage's output can have an `index`");
            assert!(index <= 1, "a blend has two inputs, whose `index` is 0 and 1");
        }
    }
}

#[track_caller]
const fn check_written_once(whole: &'static Type, part: &'static Type) {
    if let Type::Array(element, _) = part {
        check_written_once(whole, element);
    }
    let mut fields = part.fields();
    while let [field, rest @ ..] = fields {
        match field.placement.builtin {
            Some(built_in) => assert!(count(whole, built_in) <= 1, "a stage cannot write the same built-in twice"),
            None => check_written_once(whole, field.ty),
        }
        fields = rest;
    }
}

/// How often a built-in stands in a type.
pub(crate) const fn count(ty: &'static Type, wanted: BuiltIn) -> usize {
    tally(ty, wanted).0
}

const fn count_lanes(ty: &'static Type, wanted: BuiltIn) -> usize {
    tally(ty, wanted).1
}

/// The fields that are this built-in, and the elements of those that are arrays.
const fn tally(ty: &'static Type, wanted: BuiltIn) -> (usize, usize) {
    if let &Type::Array(element, len) = ty {
        let (fields, elements) = tally(element, wanted);
        return (fields.saturating_mul(len), elements.saturating_mul(len));
    }
    let (mut fields, mut total) = (ty.fields(), (0_usize, 0_usize));
    while let [field, rest @ ..] = fields {
        let own = match (field.placement.builtin, field.ty) {
            (None, _) => tally(field.ty, wanted),
            (Some(built_in), _) if built_in as u8 != wanted as u8 => (0, 0),
            (_, &Type::Array(_, len)) => (1, len),
            _ => (1, 0),
        };
        (fields, total) = (rest, (total.0.saturating_add(own.0), total.1.saturating_add(own.1)));
    }
    total
}
