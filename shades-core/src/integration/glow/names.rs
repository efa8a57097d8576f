//! OpenGL's numbers for the words of the reflection.

use crate::graph::{Dimension, Format, ImageAccess, StageKind, for_formats};

pub(super) fn stage(kind: StageKind) -> u32 {
    match kind {
        StageKind::Vertex => glow::VERTEX_SHADER,
        StageKind::TessControl => glow::TESS_CONTROL_SHADER,
        StageKind::TessEvaluation => glow::TESS_EVALUATION_SHADER,
        StageKind::Geometry => glow::GEOMETRY_SHADER,
        StageKind::Fragment => glow::FRAGMENT_SHADER,
        StageKind::Compute => glow::COMPUTE_SHADER,
    }
}

pub(super) fn texture_target(dimension: Dimension) -> u32 {
    match dimension {
        Dimension::D2 => glow::TEXTURE_2D,
        Dimension::D2Array => glow::TEXTURE_2D_ARRAY,
        Dimension::D2Multisampled => glow::TEXTURE_2D_MULTISAMPLE,
        Dimension::D3 => glow::TEXTURE_3D,
        Dimension::Cube => glow::TEXTURE_CUBE_MAP,
        Dimension::CubeArray => glow::TEXTURE_CUBE_MAP_ARRAY,
    }
}

pub(super) fn access(access: ImageAccess) -> u32 {
    match access {
        ImageAccess::ReadOnly => glow::READ_ONLY,
        ImageAccess::WriteOnly => glow::WRITE_ONLY,
        ImageAccess::ReadWrite => glow::READ_WRITE,
    }
}

macro_rules! format_numbers {
    ($($name:ident: $texel:ident, $encoding:ident $bits:expr, $glsl:literal, $opengl:ident, $spirv:ident;)*) => {
        pub(super) fn format(format: Format) -> u32 {
            match format {
                $(Format::$name => glow::$opengl,)*
            }
        }
    };
}
for_formats!(format_numbers);
