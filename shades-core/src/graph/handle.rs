//! Names for variables that do not depend on their spelling.

use super::{Scalar, StageKind, Type};

/// Where a variable lives. Handles order by namespace, then by payload, and carry no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ScopedHandle {
    /// A variable that the GPU provides.
    BuiltIn(BuiltIn),
    /// A named constant, counted in order of first use.
    Global(u16),
    /// A function's parameter, by position.
    FunArg(u16),
    /// A local variable.
    FunVar {
        /// The nesting depth: 0 in the function's body, one more in each branch or loop.
        subscope: u16,
        /// The position among the declarations of its scope.
        handle: u16,
    },
    /// An input of the stage, by position.
    Input(u16),
    /// An output of the stage, by position.
    Output(u16),
    /// A uniform, buffer, texture or sampler, by name.
    Env(&'static str),
}

macro_rules! built_ins {
    ($($(#[$doc:meta])* $name:ident: $ty:expr, $stage:ident $direction:ident, $gl:literal $(| $vulkan:literal)?, $spirv:ident;)*) => {
        /// A value that the GPU gives to a stage or takes from it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum BuiltIn {
            $($(#[$doc])* $name,)*
        }

        impl BuiltIn {
            pub(crate) const fn info(self) -> &'static BuiltInInfo {
                match self {
                    $(Self::$name => &BuiltInInfo {
                        ty: $ty,
                        stage: StageKind::$stage,
                        direction: Direction::$direction,
                        glsl_names: &[$gl $(, $vulkan)?],
                        spirv: spirv::BuiltIn::$spirv,
                    },)*
                }
            }
        }
    };
}

built_ins! {
    /// The clip-space position that a vertex stage returns.
    Position: Type::Vector(Scalar::F32, 4), Vertex Out, "gl_Position", Position;
    /// The size of a point, in pixels.
    PointSize: Type::Scalar(Scalar::F32), Vertex Out, "gl_PointSize", PointSize;
    /// The index of the vertex.
    VertexIndex: Type::Scalar(Scalar::I32), Vertex In, "gl_VertexID" | "gl_VertexIndex", VertexIndex;
    /// The index of the instance.
    InstanceIndex: Type::Scalar(Scalar::I32), Vertex In, "gl_InstanceID" | "gl_InstanceIndex", InstanceIndex;
    /// What `position` means to a fragment stage: the pixel's centre, its depth and `1 / w`.
    FragCoord: Type::Vector(Scalar::F32, 4), Fragment In, "gl_FragCoord", FragCoord;
    /// Whether the fragment belongs to a front-facing triangle.
    FrontFacing: Type::Scalar(Scalar::Bool), Fragment In, "gl_FrontFacing", FrontFacing;
    /// The depth that a fragment stage writes.
    FragDepth: Type::Scalar(Scalar::F32), Fragment Out, "gl_FragDepth", FragDepth;
    /// The invocation's position in the whole dispatch.
    GlobalInvocationId: Type::Vector(Scalar::U32, 3), Compute In, "gl_GlobalInvocationID", GlobalInvocationId;
    /// The invocation's position in its workgroup.
    LocalInvocationId: Type::Vector(Scalar::U32, 3), Compute In, "gl_LocalInvocationID", LocalInvocationId;
    /// The invocation's position in its workgroup, as one number.
    LocalInvocationIndex: Type::Scalar(Scalar::U32), Compute In, "gl_LocalInvocationIndex", LocalInvocationIndex;
    /// The workgroup's position in the dispatch.
    WorkgroupId: Type::Vector(Scalar::U32, 3), Compute In, "gl_WorkGroupID", WorkgroupId;
    /// The size of the dispatch, in workgroups.
    NumWorkgroups: Type::Vector(Scalar::U32, 3), Compute In, "gl_NumWorkGroups", NumWorkgroups;
}

/// Whether a stage reads or writes part of its interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
}

pub(crate) struct BuiltInInfo {
    /// The type on the GPU, which for indices is signed where Rust's is not.
    pub ty: Type,
    pub stage: StageKind,
    pub direction: Direction,
    /// OpenGL's name, then Vulkan's where it differs.
    pub glsl_names: &'static [&'static str],
    pub spirv: spirv::BuiltIn,
}

impl BuiltIn {
    /// What this means on one side of a stage, if anything.
    pub(crate) const fn at(self, stage: StageKind, direction: Direction) -> Option<Self> {
        let meant = match (self, stage) {
            (Self::Position, StageKind::Fragment) => Self::FragCoord,
            _ => self,
        };
        let info = meant.info();
        if info.stage as u8 == stage as u8 && info.direction as u8 == direction as u8 { Some(meant) } else { None }
    }
}
