//! Descriptions of work, the same for every API.

use std::ops::Range;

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

/// One offscreen draw call, with no culling.
///
/// Row 0 lies at clip `y = -1`, and a triangle that is anticlockwise in clip space faces front, on
/// every API. Each API keeps its own depth range and its own provoking vertex.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Everything the shaders read or write. Unused resources are harmless.
    pub resources: Vec<Resource>,
    /// How OpenGL learns where the resources are bound.
    pub gl_bindings: GlBindings,
    /// The vertex buffers.
    pub vertices: Vec<Vertices>,
    /// The number of vertices to draw.
    pub vertex_count: u32,
    /// The first vertex or, with `indices`, what is added to each.
    pub base_vertex: u32,
    /// The index buffer, if the draw has one.
    pub indices: Option<Vec<u32>>,
    /// The instances to draw.
    pub instances: Range<u32>,
    /// OpenGL only: an `int` uniform to set to the first instance.
    pub base_instance_uniform: Option<String>,
    /// How many clip distances OpenGL is to enable.
    pub clip_distances: u32,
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
    /// The layers of every target. A [`Frame`] has them one after another.
    pub layers: u32,
    /// How many viewports share the width, from left to right.
    pub viewports: u32,
    /// Whether each pixel has four samples, of which a [`Frame`] has the mean. Only for one layer of floats.
    pub multisampled: bool,
    /// Whether a fragment gives `first + second * destination` from its two colours, in place of replacing it.
    pub dual_source_blend: bool,
}

impl Draw {
    /// Triangles on one float target cleared to zero, with no resources or attributes.
    pub fn new(width: u32, height: u32, vertex_count: u32) -> Self {
        Self {
            resources: Vec::new(),
            gl_bindings: GlBindings::InShader,
            vertices: Vec::new(),
            vertex_count,
            base_vertex: 0,
            indices: None,
            instances: 0..1,
            base_instance_uniform: None,
            clip_distances: 0,
            topology: Topology::Triangles,
            depth_test: false,
            width,
            height,
            targets: vec![ColorTarget::Float([0.0; 4])],
            layers: 1,
            viewports: 1,
            multisampled: false,
            dual_source_blend: false,
        }
    }

    pub(crate) fn pixel_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The left edge and width of each viewport.
    pub(crate) fn viewport_columns(&self) -> impl Iterator<Item = (f32, f32)> {
        let width = self.width as f32 / self.viewports as f32;
        (0..self.viewports).map(move |index| (index as f32 * width, width))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if !(1..=4).contains(&self.targets.len()) || self.pixel_count() == 0 || self.layers == 0 {
            return Err("a draw needs one to four targets of at least one pixel".to_owned());
        }
        if self.multisampled && self.layers > 1 {
            return Err("a multisampled draw has one layer".to_owned());
        }
        let used = match &self.indices {
            Some(indices) => {
                let drawn = indices.get(..self.vertex_count as usize).ok_or("there are fewer indices than vertices")?;
                drawn.iter().max().map_or(0, |last| last + 1)
            }
            None => self.vertex_count,
        };
        for buffer in &self.vertices {
            buffer.check(if buffer.per_instance { self.instances.end } else { self.base_vertex + used })?;
        }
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
    /// Whether it steps for each instance, not for each vertex.
    pub per_instance: bool,
    /// The parts of one vertex.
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
    /// A line for every two vertices.
    Lines,
    /// A line with its two neighbours for every four vertices.
    LinesAdjacency,
    /// A triangle with its three neighbours for every six vertices.
    TrianglesAdjacency,
    /// A patch for every so many vertices.
    Patches(u32),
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
