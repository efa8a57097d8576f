//! What a stage says about itself as a whole.

/// The settings of an [`Entry`](super::Entry), other than a workgroup's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Nothing to say.
    Plain,
    /// A fragment stage runs only after the depth and stencil tests.
    EarlyTests,
    /// A tessellation control stage gives this many control points.
    ControlPoints(u32),
    /// What the tessellator makes for an evaluation stage.
    Tessellator(Tessellator),
    /// What a geometry stage emits.
    Geometry(Emission),
}

/// How a patch is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tessellator {
    /// The patch's shape.
    pub domain: Domain,
    /// How a level becomes a number of parts.
    pub spacing: Spacing,
    /// Whether triangles go round clockwise, with `u` to the right and `v` upwards.
    pub clockwise: bool,
    /// Whether it gives points in place of triangles or lines.
    pub points: bool,
}

/// The shape of a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// A triangle, with barycentric coordinates.
    Triangles,
    /// A square, divided into triangles.
    Quads,
    /// A square, divided into lines along `u`.
    Isolines,
}

/// How a tessellation level is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// Up to a whole number of equal parts.
    Equal,
    /// Up to an even number, of which two are shorter.
    FractionalEven,
    /// Up to an odd number, of which two are shorter.
    FractionalOdd,
}

/// What a geometry stage emits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Emission {
    /// 1 for points, 2 for line strips and 3 for triangle strips.
    pub corners: usize,
    /// The most vertices that one invocation emits.
    pub max_vertices: usize,
    /// How often the stage runs for each primitive.
    pub invocations: u32,
}

/// The primitives that a geometry stage can take: their vertices, and their names in GLSL and SPIR-V.
const INPUTS: [(usize, &str, spirv::ExecutionMode); 5] = [
    (1, "points", spirv::ExecutionMode::InputPoints),
    (2, "lines", spirv::ExecutionMode::InputLines),
    (3, "triangles", spirv::ExecutionMode::Triangles),
    (4, "lines_adjacency", spirv::ExecutionMode::InputLinesAdjacency),
    (6, "triangles_adjacency", spirv::ExecutionMode::InputTrianglesAdjacency),
];

/// A setting's name in GLSL, and in SPIR-V.
pub(crate) type ModeName = (&'static str, spirv::ExecutionMode);

impl Tessellator {
    pub(crate) fn names(self) -> impl Iterator<Item = ModeName> {
        use spirv::ExecutionMode::*;
        let domain = match self.domain {
            Domain::Triangles => ("triangles", Triangles),
            Domain::Quads => ("quads", Quads),
            Domain::Isolines => ("isolines", Isolines),
        };
        let spacing = match self.spacing {
            Spacing::Equal => ("equal_spacing", SpacingEqual),
            Spacing::FractionalEven => ("fractional_even_spacing", SpacingFractionalEven),
            Spacing::FractionalOdd => ("fractional_odd_spacing", SpacingFractionalOdd),
        };
        let order = if self.clockwise { ("cw", VertexOrderCw) } else { ("ccw", VertexOrderCcw) };
        [domain, spacing, order].into_iter().chain(self.points.then_some(("point_mode", PointMode)))
    }
}

impl Emission {
    /// The primitive with this many vertices, if a geometry stage can take one.
    pub(crate) const fn input(vertices: usize) -> Option<ModeName> {
        let mut index = 0;
        while index < INPUTS.len() {
            if INPUTS[index].0 == vertices {
                return Some((INPUTS[index].1, INPUTS[index].2));
            }
            index += 1;
        }
        None
    }

    pub(crate) fn output(self) -> ModeName {
        match self.corners {
            1 => ("points", spirv::ExecutionMode::OutputPoints),
            2 => ("line_strip", spirv::ExecutionMode::OutputLineStrip),
            _ => ("triangle_strip", spirv::ExecutionMode::OutputTriangleStrip),
        }
    }
}
