//! What only some targets have: one row for each, with its versions, extensions and capabilities.

use super::Glsl::*;
use super::Spirv::*;
use super::{Glsl, Spirv, Target};
use core::fmt;
use spirv::Capability as Cap;

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $description:literal, $row:expr;)*) => {
        /// Something that only some targets or devices have. Many are emulated where they are missing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $($(#[$doc])* $name,)*
        }

        pub(super) const TABLE: &[(Feature, &str, Row)] = &[$((Feature::$name, $description, $row),)*];
    };
}

// A row starts with the first version of desktop GLSL and of GLSL ES that has the feature in its core.
// Unless it says otherwise, Vulkan's GLSL is as desktop 4.50, and all SPIR-V has it.
features! {
    /// Compute stages.
    Compute: "compute stages", since(Core430, Es310);
    /// Storage buffers.
    StorageBuffers: "storage buffers", since(Core430, Es310);
    /// Arrays whose elements are arrays.
    ArraysOfArrays: "arrays of arrays", since(Core430, Es310);
    /// `bitCount`, `findLSB`, `findMSB` and `bitfieldReverse`.
    BitFunctions: "bit-counting functions", since(Core400, Es310);
    /// `packHalf2x16` and its inverse.
    HalfPacking: "half-float packing", since(Core420, Es300);
    /// Choosing integer lanes by a mask.
    IntegerMix: "`mix` on integers", since(Core450, Es310);
    /// Locations on varyings, which are otherwise matched by name.
    VaryingLocations: "locations on varyings", since(Core410, Es310);
    /// Locations on plain uniforms, which are otherwise found by name.
    UniformLocations: "locations on uniforms", since(Core430, Es310);
    /// Bindings in the shader, which are otherwise set through the API.
    Bindings: "bindings in the shader", since(Core420, Es310);

    /// Tessellation control and evaluation stages.
    Tessellation: "tessellation stages", since(Core400, Es320).needs(&[Cap::Tessellation], &["tessellationShader"]);
    /// Geometry stages.
    Geometry: "geometry stages", since(Core330, Es320).needs(&[Cap::Geometry], &["geometryShader"]);
    /// A geometry stage that runs several times for each primitive.
    GeometryInvocations: "geometry invocations", since(Core400, Es320);
    /// `point_size` from a tessellation evaluation stage.
    TessellationPointSize: "point size in tessellation", desktop(Core400)
        .es_extension(Es320, "GL_EXT_tessellation_point_size")
        .needs(&[Cap::TessellationPointSize], &["shaderTessellationAndGeometryPointSize"]);
    /// `point_size` from a geometry stage.
    GeometryPointSize: "point size in a geometry stage", desktop(Core330)
        .es_extension(Es320, "GL_EXT_geometry_point_size")
        .needs(&[Cap::GeometryPointSize], &["shaderTessellationAndGeometryPointSize"]);
    /// `clip_distances`.
    ClipDistances: "clip distances", desktop(Core330)
        .es_extension(Es300, "GL_EXT_clip_cull_distance")
        .needs(&[Cap::ClipDistance], &["shaderClipDistance"]);
    /// `cull_distances`.
    CullDistances: "cull distances", desktop(Core450)
        .es_extension(Es300, "GL_EXT_clip_cull_distance")
        .needs(&[Cap::CullDistance], &["shaderCullDistance"]);
    /// `base_vertex` and `draw_index`, and a `base_instance` that needs no uniform.
    DrawParameters: "draw parameters", desktop(Core460)
        .desktop_extension(Core440, "GL_ARB_shader_draw_parameters")
        .spirv(Some(Vulkan1_1))
        .spirv_extension(Vulkan1_0, "SPV_KHR_shader_draw_parameters")
        .needs(&[Cap::DrawParameters], &["shaderDrawParameters"]);
    /// `layer` or `viewport_index` from a vertex or tessellation evaluation stage.
    LayerWithoutGeometry: "layer or viewport index outside a geometry stage", NO_GLSL
        .desktop_extension(Core410, "GL_ARB_shader_viewport_layer_array")
        .spirv(None)
        .spirv_extension(Vulkan1_0, "SPV_EXT_shader_viewport_index_layer")
        .needs(&[Cap::ShaderViewportIndexLayerEXT], &["VK_EXT_shader_viewport_index_layer"]);
    /// `viewport_index`.
    Viewports: "viewport index", desktop(Core410)
        .es_extension(Es320, "GL_OES_viewport_array")
        .needs(&[Cap::MultiViewport], &["multiViewport"]);
    /// `layer` or `viewport_index` in a fragment stage.
    FragmentLayer: "layer or viewport index in a fragment stage", since(Core430, Es320);
    /// `sample_index`, `sample_position` and `#[interpolate(sample)]`.
    SampleShading: "shading by sample", since(Core400, Es320).needs(&[Cap::SampleRateShading], &["sampleRateShading"]);
    /// `sample_mask`.
    SampleMask: "sample mask", since(Core400, Es320);
    /// `helper_invocation`.
    HelperInvocation: "helper invocation flag", since(Core450, Es310);
    /// `#[interpolate(linear)]`.
    LinearInterpolation: "interpolation without perspective", desktop(Core330)
        .es_extension(Es300, "GL_NV_shader_noperspective_interpolation");
    /// `component` in a `#[location(..)]`.
    Components: "components of locations", desktop(Core440);
    /// `index` in a `#[location(..)]`.
    DualSourceBlending: "dual-source blending", desktop(Core330)
        .es_extension(Es300, "GL_EXT_blend_func_extended")
        .needs(&[], &["dualSrcBlend"]);
    /// `#[shader(fragment(early_tests))]`.
    EarlyFragmentTests: "early fragment tests", since(Core420, Es310);
    /// Telling the driver which way a fragment's depth moves. Left out where it is missing.
    ConservativeDepth: "conservative depth", desktop(Core420);

    /// `gather` and `gather_compare`.
    TextureGather: "gathering of texels", since(Core400, Es310);
    /// Arrays of cube maps.
    CubeArrays: "cube array textures", since(Core400, Es320).needs(&[Cap::SampledCubeArray], &["imageCubeArray"]);
    /// `sample_compare_level` on an array of cube maps.
    CubeArrayCompareLevel: "`sample_compare_level` on cube arrays", NO_GLSL
        .desktop_extension(Core400, "GL_EXT_texture_shadow_lod")
        .es_extension(Es320, "GL_EXT_texture_shadow_lod");
    /// Multisampled textures.
    MultisampledTextures: "multisampled textures", since(Core330, Es310);
    /// A texture's `levels`.
    LevelCount: "way to count a texture's levels", desktop(Core430);
    /// A texture's `samples`.
    SampleCount: "way to count a texture's samples", desktop(Core450);
    /// An index into an array of textures that differs between invocations. Emulated where it is missing.
    NonUniformIndexing: "non-uniform indexing of textures", NO_GLSL
        .vulkan_glsl_extension("GL_EXT_nonuniform_qualifier")
        .spirv(Some(Vulkan1_2))
        .spirv_extension(Vulkan1_0, "SPV_EXT_descriptor_indexing")
        .needs(
            &[Cap::ShaderNonUniform, Cap::SampledImageArrayDynamicIndexing, Cap::SampledImageArrayNonUniformIndexing],
            &["shaderSampledImageArrayDynamicIndexing", "shaderSampledImageArrayNonUniformIndexing"],
        );
    /// Storage images.
    StorageImages: "storage images", since(Core430, Es310);
    /// The image formats from `Rgba16Unorm` on.
    ExtendedImageFormats: "extended image formats", desktop(Core430)
        .needs(&[Cap::StorageImageExtendedFormats], &["shaderStorageImageExtendedFormats"]);
    /// Loading from and storing to one image, unless it has a single channel of 32 bits.
    ReadWriteImages: "loading from and storing to one image of this format", desktop(Core430);
    /// Writable buffers and images in the stages before the rasteriser.
    VertexStores: "writable resources before the rasteriser", since(Core430, Es310)
        .needs(&[], &["vertexPipelineStoresAndAtomics"]);
    /// Writable buffers and images in a fragment stage.
    FragmentStores: "writable resources in a fragment stage", since(Core430, Es310).needs(&[], &["fragmentStoresAndAtomics"]);

    /// Any subgroup operation or built-in. This and the next five are bits of Vulkan's `subgroupSupportedOperations`.
    Subgroups: "subgroups", subgroups("GL_KHR_shader_subgroup_basic", &[Cap::GroupNonUniform]);
    /// `subgroup_all` and `subgroup_any`.
    SubgroupVote: "subgroup votes", subgroups("GL_KHR_shader_subgroup_vote", &[Cap::GroupNonUniformVote]);
    /// Sums, products, extremes and bitwise operations over a subgroup.
    SubgroupArithmetic: "subgroup arithmetic", subgroups("GL_KHR_shader_subgroup_arithmetic", &[Cap::GroupNonUniformArithmetic]);
    /// `subgroup_ballot` and `subgroup_broadcast_first`.
    SubgroupBallot: "subgroup ballots", subgroups("GL_KHR_shader_subgroup_ballot", &[Cap::GroupNonUniformBallot]);
    /// `subgroup_shuffle` and `subgroup_shuffle_xor`.
    SubgroupShuffle: "subgroup shuffles", subgroups("GL_KHR_shader_subgroup_shuffle", &[Cap::GroupNonUniformShuffle]);
    /// `subgroup_shuffle_up` and `subgroup_shuffle_down`.
    SubgroupShuffleRelative: "relative subgroup shuffles",
        subgroups("GL_KHR_shader_subgroup_shuffle_relative", &[Cap::GroupNonUniformShuffleRelative]);
}

/// How one family of targets has a feature, by the numbers of [`Target::level`].
#[derive(Clone, Copy)]
struct Support {
    /// The first version that has it at all.
    first: u16,
    /// The first that needs no extension for it.
    core: u16,
    extension: &'static str,
}

const NEVER: Support = Support { first: u16::MAX, core: u16::MAX, extension: "" };

impl Support {
    const fn core(level: u16) -> Self {
        Self { first: level, core: level, extension: "" }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// By [`Family`].
    support: [Support; 4],
    pub capabilities: &'static [Cap],
    /// The features and extensions that a Vulkan device must have enabled.
    pub device: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Desktop,
    Es,
    VulkanGlsl,
    Spirv,
}

const NO_GLSL: Row = Row { support: [NEVER, NEVER, NEVER, Support::core(0)], capabilities: &[], device: &[] };

const fn desktop(first: Glsl) -> Row {
    let support = Support::core(first.number() as u16);
    NO_GLSL.with(Family::Desktop, support).with(Family::VulkanGlsl, support)
}

const fn since(first: Glsl, first_es: Glsl) -> Row {
    desktop(first).with(Family::Es, Support::core(first_es.number() as u16))
}

const fn subgroups(extension: &'static str, capabilities: &'static [Cap]) -> Row {
    NO_GLSL
        .desktop_extension(Core430, extension)
        .es_extension(Es310, extension)
        .spirv(Some(Vulkan1_1))
        .needs(capabilities, &[])
}

impl Row {
    const fn with(mut self, family: Family, support: Support) -> Self {
        self.support[family as usize] = support;
        self
    }

    /// From `first` on, the versions of its family that lack the feature have it through an extension.
    const fn extension(self, first: Target, extension: &'static str) -> Self {
        let (family, first) = first.level();
        self.with(family, Support { first, extension, ..self.support[family as usize] })
    }

    const fn desktop_extension(self, first: Glsl, name: &'static str) -> Self {
        self.extension(Target::Glsl(first), name).vulkan_glsl_extension(name)
    }

    const fn es_extension(self, first: Glsl, name: &'static str) -> Self {
        self.extension(Target::Glsl(first), name)
    }

    const fn vulkan_glsl_extension(self, name: &'static str) -> Self {
        self.extension(Target::Glsl(Vulkan450), name)
    }

    /// The first SPIR-V that has it in its core, if any does.
    const fn spirv(self, first: Option<Spirv>) -> Self {
        self.with(Family::Spirv, if let Some(first) = first { Support::core(first as u16) } else { NEVER })
    }

    const fn spirv_extension(self, first: Spirv, name: &'static str) -> Self {
        self.extension(Target::Spirv(first), name)
    }

    /// What SPIR-V must declare, and what a Vulkan device must have enabled.
    const fn needs(self, capabilities: &'static [Cap], device: &'static [&'static str]) -> Self {
        Self { capabilities, device, ..self }
    }
}

impl Feature {
    #[inline]
    pub(super) fn row(self) -> &'static Row {
        &TABLE[self as usize].2
    }

    /// The first target with this feature: of `target`'s family if there is one, or else of the nearest.
    pub(super) fn first_after(self, target: Target) -> Target {
        let all = || Glsl::ALL.map(Target::Glsl).into_iter().chain(Spirv::ALL.map(Target::Spirv));
        let able = || all().filter(|other| other.has(self));
        let related = able().find(|other| other.level().0 == target.level().0);
        let same_api = || able().find(|other| other.is_vulkan() == target.is_vulkan());
        related.or_else(same_api).or_else(|| able().next()).expect("some target has each feature")
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(TABLE[*self as usize].1)
    }
}

impl Target {
    /// The target's family, and a number that grows with the versions in it.
    #[inline]
    const fn level(self) -> (Family, u16) {
        match self {
            Self::Spirv(version) => (Family::Spirv, version as u16),
            Self::Glsl(Vulkan450) => (Family::VulkanGlsl, Vulkan450.number() as u16),
            Self::Glsl(version) => {
                (if version.is_es() { Family::Es } else { Family::Desktop }, version.number() as u16)
            }
        }
    }

    /// Whether the target has a feature without emulation: in its core, or through an extension.
    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        let (family, level) = self.level();
        feature.row().support[family as usize].first <= level
    }

    /// The extension of GLSL or SPIR-V through which the target has a feature, if it needs one.
    pub fn extension(self, feature: Feature) -> Option<&'static str> {
        let (family, level) = self.level();
        let support = &feature.row().support[family as usize];
        (support.first..support.core).contains(&level).then_some(support.extension)
    }
}
