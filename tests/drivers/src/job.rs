//! Descriptions of work, the same for every API.

use crate::{Resource, Result};

/// A shader stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stage {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
}

/// One dispatch of a compute shader.
#[derive(Clone, Debug)]
pub struct Compute {
    /// Everything the shader reads or writes. Unused resources are harmless.
    pub resources: Vec<Resource>,
    /// The number of workgroups along x, y and z.
    pub groups: [u32; 3],
}

impl Compute {
    pub(crate) fn check(&self) -> Result<()> {
        self.resources.iter().try_for_each(Resource::check)
    }
}

/// One offscreen draw call, with no culling and no blending.
///
/// Row 0 lies at clip `y = -1`, and a triangle that is anticlockwise in clip space faces front, on
/// every API. Each API keeps its own depth range and its own provoking vertex.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Everything the shaders read or write. Unused resources are harmless.
    pub resources: Vec<Resource>,
    /// How OpenGL learns where the resources are bound.
    pub gl_bindings: GlBindings,
    /// The vertex buffer.
    pub vertices: Vertices,
    /// The number of vertices to draw.
    pub vertex_count: u32,
    /// What the vertices make.
    pub topology: Topology,
    /// Whether a fragment must be nearer than a depth buffer that starts at 1.
    pub depth_test: bool,
    /// The width of every target.
    pub width: u32,
    /// The height of every target.
    pub height: u32,
    /// One to four colour targets, by location.
    pub targets: Vec<ColorTarget>,
}

impl Draw {
    /// Triangles on one float target cleared to zero, with no resources or attributes.
    pub fn new(width: u32, height: u32, vertex_count: u32) -> Self {
        Self {
            resources: Vec::new(),
            gl_bindings: GlBindings::InShader,
            vertices: Vertices::default(),
            vertex_count,
            topology: Topology::Triangles,
            depth_test: false,
            width,
            height,
            targets: vec![ColorTarget::Float([0.0; 4])],
        }
    }

    pub(crate) fn pixel_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn check(&self) -> Result<()> {
        if !(1..=4).contains(&self.targets.len()) || self.pixel_count() == 0 {
            return Err("a draw needs one to four targets of at least one pixel".to_owned());
        }
        self.vertices.check(self.vertex_count)?;
        self.resources.iter().try_for_each(Resource::check)
    }
}

/// Who assigns OpenGL's buffer bindings and texture units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlBindings {
    /// The GLSL has `layout(binding = ..)`.
    InShader,
    /// The GLSL cannot say, so each [`Resource::name`] is bound through the API. A name that the
    /// program lacks is passed over, because drivers drop what a shader does not use.
    ByName,
}

/// An interleaved vertex buffer.
#[derive(Clone, Debug, Default)]
pub struct Vertices {
    /// The contents.
    pub bytes: Vec<u8>,
    /// The distance between vertices, in bytes.
    pub stride: u32,
    /// The parts of one vertex. With none, no buffer is bound.
    pub attributes: Vec<Attribute>,
}

impl Vertices {
    fn check(&self, vertex_count: u32) -> Result<()> {
        for attribute in &self.attributes {
            let end = attribute.offset + 4 * attribute.components;
            if !(1..=4).contains(&attribute.components) || end > self.stride {
                return Err(format!("{attribute:?} does not fit a stride of {}", self.stride));
            }
        }
        let needed = self.stride as usize * vertex_count as usize;
        if self.bytes.len() < needed {
            return Err(format!("{vertex_count} vertices need {needed} bytes"));
        }
        Ok(())
    }
}

/// One vertex input.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    /// Its location in the vertex shader.
    pub location: u32,
    /// Its byte offset within a vertex.
    pub offset: u32,
    /// The type of each component.
    pub scalar: Scalar,
    /// One to four.
    pub components: u32,
}

/// The type of an attribute's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Scalar {
    F32,
    I32,
    U32,
}

/// What a draw's vertices make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// A triangle for every three vertices.
    Triangles,
    /// A point for every vertex. The vertex shader must write the point size.
    Points,
}

/// A colour target's format and clear value.
#[derive(Clone, Copy, Debug)]
pub enum ColorTarget {
    /// RGBA32F.
    Float([f32; 4]),
    /// RGBA32UI.
    Uint([u32; 4]),
}

/// What a draw left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The bits of each target's pixels, row by row.
    pub targets: Vec<Vec<[u32; 4]>>,
    /// The contents of the storage buffers, in the order of the job's resources.
    pub storage: Vec<Vec<u8>>,
}
