//! The values that the GPU gives to a stage or takes from it.

use super::StageKind::{self, *};
use super::{Scalar, Stages, Type};
use crate::target::Feature::{self, *};

macro_rules! built_ins {
    ($($(#[$doc:meta])* $name:ident: $ty:expr, $spirv:ident, $($access:expr),*;)*) => {
        /// A value that the GPU gives to a stage or takes from it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum BuiltIn {
            $($(#[$doc])* $name,)*
        }

        const TABLE: &[BuiltInInfo] = &[$(BuiltInInfo { ty: $ty, spirv: spirv::BuiltIn::$spirv, accesses: &[$($access),*] }),*];
    };
}

const F32: Type = Type::Scalar(Scalar::F32);
const I32: Type = Type::Scalar(Scalar::I32);
const U32: Type = Type::Scalar(Scalar::U32);
const BOOL: Type = Type::Scalar(Scalar::Bool);
const UVEC3: Type = Type::Vector(Scalar::U32, 3);

/// The stages that the rasteriser can follow.
const LAST: &[StageKind] = &[Vertex, TessEvaluation, StageKind::Geometry];
const TESSELLATION: &[StageKind] = &[TessControl, TessEvaluation];
const GEOMETRY: &[StageKind] = &[StageKind::Geometry];
const COMPUTE: &[StageKind] = &[StageKind::Compute];
const WITH_SUBGROUPS: &[StageKind] = &[Fragment, StageKind::Compute];

built_ins! {
    /// The clip-space position of a vertex.
    Position: Type::Vector(Scalar::F32, 4), Position, writes(LAST, "gl_Position");
    /// The size of a point, in pixels.
    PointSize: F32, PointSize,
        writes(&[Vertex], "gl_PointSize"),
        writes(&[TessEvaluation], "gl_PointSize").needs(&[TessellationPointSize]),
        writes(GEOMETRY, "gl_PointSize").needs(&[GeometryPointSize]);
    /// A primitive is cut off where one of these is negative.
    ClipDistances: Type::Slice(&F32), ClipDistance,
        writes(LAST, "gl_ClipDistance").needs(&[ClipDistances]),
        reads(&[Fragment], "gl_ClipDistance").needs(&[ClipDistances]);
    /// A primitive is dropped if one of these is negative at all its vertices.
    CullDistances: Type::Slice(&F32), CullDistance,
        writes(LAST, "gl_CullDistance").needs(&[CullDistances]),
        reads(&[Fragment], "gl_CullDistance").needs(&[CullDistances]);
    /// The layer of the framebuffer that a primitive goes to.
    Layer: I32, Layer,
        writes(GEOMETRY, "gl_Layer"),
        writes(LAST, "gl_Layer").needs(&[LayerWithoutGeometry]),
        reads(&[Fragment], "gl_Layer").needs(&[FragmentLayer, Feature::Geometry]);
    /// The viewport that a primitive goes to.
    ViewportIndex: I32, ViewportIndex,
        writes(GEOMETRY, "gl_ViewportIndex").needs(&[Viewports]),
        writes(LAST, "gl_ViewportIndex").needs(&[LayerWithoutGeometry, Viewports]),
        reads(&[Fragment], "gl_ViewportIndex").needs(&[FragmentLayer, Viewports]);
    /// The position of the primitive or patch in the draw, unless a geometry stage gives it another number.
    PrimitiveIndex: I32, PrimitiveId,
        reads(TESSELLATION, "gl_PrimitiveID"),
        reads(GEOMETRY, "gl_PrimitiveIDIn"),
        writes(GEOMETRY, "gl_PrimitiveID"),
        reads(&[Fragment], "gl_PrimitiveID").needs(&[Feature::Geometry]);

    /// The index of the vertex, with the draw's first or base vertex added.
    VertexIndex: I32, VertexIndex, reads(&[Vertex], "gl_VertexID").in_vulkan("gl_VertexIndex");
    /// The index of the instance, with the draw's first instance added.
    InstanceIndex: I32, InstanceIndex, reads(&[Vertex], "gl_InstanceID").in_vulkan("gl_InstanceIndex");
    /// The base vertex of an indexed draw.
    BaseVertex: I32, BaseVertex, reads(&[Vertex], "gl_BaseVertex").needs(&[DrawParameters]);
    /// The first instance of the draw.
    BaseInstance: I32, BaseInstance, reads(&[Vertex], "gl_BaseInstance").needs(&[DrawParameters]);
    /// The position of the draw in a multi-draw.
    DrawIndex: I32, DrawIndex, reads(&[Vertex], "gl_DrawID").needs(&[DrawParameters]);

    /// Which control point, or which of a geometry stage's runs for one primitive, this is.
    InvocationIndex: I32, InvocationId,
        reads(&[TessControl], "gl_InvocationID"),
        reads(GEOMETRY, "gl_InvocationID").needs(&[GeometryInvocations]);
    /// The number of vertices in the patch that the stage is given.
    PatchSize: I32, PatchVertices, reads(TESSELLATION, "gl_PatchVerticesIn");
    /// Into how many parts each edge of a patch is divided.
    TessLevelOuter: Type::Array(&F32, 4), TessLevelOuter,
        writes(&[TessControl], "gl_TessLevelOuter"),
        reads(&[TessEvaluation], "gl_TessLevelOuter");
    /// Into how many parts the inside of a patch is divided.
    TessLevelInner: Type::Array(&F32, 2), TessLevelInner,
        writes(&[TessControl], "gl_TessLevelInner"),
        reads(&[TessEvaluation], "gl_TessLevelInner");
    /// Where in its patch a vertex lies.
    TessCoord: Type::Vector(Scalar::F32, 3), TessCoord, reads(&[TessEvaluation], "gl_TessCoord");

    /// What `position` means to a fragment stage: the pixel's centre, its depth and `1 / w`.
    FragCoord: Type::Vector(Scalar::F32, 4), FragCoord, reads(&[Fragment], "gl_FragCoord");
    /// Whether the fragment belongs to a front-facing triangle.
    FrontFacing: BOOL, FrontFacing, reads(&[Fragment], "gl_FrontFacing");
    /// Where in a point the fragment lies, from 0 to 1.
    PointCoord: Type::Vector(Scalar::F32, 2), PointCoord, reads(&[Fragment], "gl_PointCoord").imprecise();
    /// Which sample of the pixel is being shaded.
    SampleIndex: I32, SampleId, reads(&[Fragment], "gl_SampleID").needs(&[SampleShading]).imprecise();
    /// Where in the pixel that sample lies, from 0 to 1.
    SamplePosition: Type::Vector(Scalar::F32, 2), SamplePosition,
        reads(&[Fragment], "gl_SamplePosition").needs(&[SampleShading]).imprecise();
    /// One bit for each sample of the pixel that is covered, or that is to be kept.
    SampleMask: Type::Array(&I32, 1), SampleMask,
        reads(&[Fragment], "gl_SampleMaskIn").needs(&[Feature::SampleMask]),
        writes(&[Fragment], "gl_SampleMask").needs(&[Feature::SampleMask]);
    /// Whether the invocation only runs for its neighbours' derivatives.
    HelperInvocation: BOOL, HelperInvocation, reads(&[Fragment], "gl_HelperInvocation").needs(&[HelperInvocation]);
    /// The depth that a fragment stage writes.
    FragDepth: F32, FragDepth, writes(&[Fragment], "gl_FragDepth");

    /// The invocation's position in the whole dispatch.
    GlobalInvocationId: UVEC3, GlobalInvocationId, reads(COMPUTE, "gl_GlobalInvocationID");
    /// The invocation's position in its workgroup.
    LocalInvocationId: UVEC3, LocalInvocationId, reads(COMPUTE, "gl_LocalInvocationID");
    /// The invocation's position in its workgroup, as one number.
    LocalInvocationIndex: U32, LocalInvocationIndex, reads(COMPUTE, "gl_LocalInvocationIndex");
    /// The workgroup's position in the dispatch.
    WorkgroupId: UVEC3, WorkgroupId, reads(COMPUTE, "gl_WorkGroupID");
    /// The size of the dispatch, in workgroups.
    NumWorkgroups: UVEC3, NumWorkgroups, reads(COMPUTE, "gl_NumWorkGroups");

    /// How many invocations a subgroup has room for.
    SubgroupSize: U32, SubgroupSize, reads(WITH_SUBGROUPS, "gl_SubgroupSize").needs(&[Subgroups]).imprecise();
    /// The invocation's position in its subgroup.
    SubgroupInvocationId: U32, SubgroupLocalInvocationId,
        reads(WITH_SUBGROUPS, "gl_SubgroupInvocationID").needs(&[Subgroups]).imprecise();
    /// The subgroup's position in its workgroup.
    SubgroupId: U32, SubgroupId, reads(COMPUTE, "gl_SubgroupID").needs(&[Subgroups]);
    /// The number of subgroups in the workgroup.
    NumSubgroups: U32, NumSubgroups, reads(COMPUTE, "gl_NumSubgroups").needs(&[Subgroups]);
}

/// Whether a stage reads or writes part of its interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
}

pub(crate) struct BuiltInInfo {
    /// The type on the GPU, which for indices is signed where Rust's is not. A slice is as long as the user's array.
    pub ty: Type,
    pub spirv: spirv::BuiltIn,
    /// The first that fits applies.
    accesses: &'static [BuiltInAccess],
}

/// How some stages read or write a built-in.
pub(crate) struct BuiltInAccess {
    stages: Stages,
    pub direction: Direction,
    pub opengl_name: &'static str,
    pub vulkan_name: &'static str,
    pub features: &'static [Feature],
    /// Whether GLSL ES gives it less than high precision, which would spread to what is computed from it.
    pub is_imprecise: bool,
}

const fn reads(stages: &[StageKind], name: &'static str) -> BuiltInAccess {
    BuiltInAccess {
        stages: Stages::new(stages),
        direction: Direction::In,
        opengl_name: name,
        vulkan_name: name,
        features: &[],
        is_imprecise: false,
    }
}

const fn writes(stages: &[StageKind], name: &'static str) -> BuiltInAccess {
    BuiltInAccess { direction: Direction::Out, ..reads(stages, name) }
}

impl BuiltInAccess {
    const fn in_vulkan(self, vulkan_name: &'static str) -> Self {
        Self { vulkan_name, ..self }
    }

    const fn needs(self, features: &'static [Feature]) -> Self {
        Self { features, ..self }
    }

    const fn imprecise(self) -> Self {
        Self { is_imprecise: true, ..self }
    }
}

impl BuiltIn {
    pub(crate) const fn info(self) -> &'static BuiltInInfo {
        &TABLE[self as usize]
    }

    /// What this means on one side of a stage, if anything.
    pub(crate) const fn at(self, stage: StageKind, direction: Direction) -> Option<(Self, &'static BuiltInAccess)> {
        let meant = if matches!((self, stage), (Self::Position, Fragment)) { Self::FragCoord } else { self };
        let mut accesses = meant.info().accesses;
        while let [access, rest @ ..] = accesses {
            if access.stages.contains(stage) && access.direction as u8 == direction as u8 {
                return Some((meant, access));
            }
            accesses = rest;
        }
        None
    }

    /// Whether all the invocations of a workgroup are given the same value.
    pub(crate) fn is_same_in_workgroup(self) -> bool {
        matches!(self, Self::WorkgroupId | Self::NumWorkgroups | Self::SubgroupSize | Self::NumSubgroups)
    }

    /// Whether it is part of a vertex for the rasteriser. Until the last stage before that, it is ordinary data.
    pub(crate) const fn is_for_rasteriser(self) -> bool {
        self.at(StageKind::Geometry, Direction::Out).is_some()
    }
}
