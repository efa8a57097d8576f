//! What goes into and comes out of the pipeline.

use super::Reflection;
use crate::graph::{BuiltIn, Direction, EntryParam, Feed, Field, Role, Scalar, Type};
use crate::interface::{Layout, Packing};
use crate::ir::{Module, Varying};
use std::borrow::Cow;

/// One scalar or vector at a location. A matrix is one for each column, and `bool` is a `u32`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// The Rust name. Parts of a larger value add `_` and their field or position.
    pub name: Cow<'static, str>,
    /// Its location.
    pub location: u32,
    /// Its first lane in that location.
    pub component: u32,
    /// 1 for the second input of a dual-source blend, and otherwise 0.
    pub index: u32,
    /// The type of each lane.
    pub scalar: Scalar,
    /// From 1 to 4.
    pub lanes: u32,
}

/// The buffer behind one of a vertex stage's parameters: a slice of the parameter's type, laid out in std430.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexBuffer<'a> {
    /// The name of the parameter.
    pub name: &'static str,
    /// When the next element is fetched.
    pub step: Step,
    /// The distance between elements, in bytes.
    pub stride: u32,
    /// The attributes in an element, each after its offset in bytes.
    pub attributes: Vec<(u32, &'a Attribute)>,
}

/// When a [`VertexBuffer`] moves on to its next element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// For each vertex.
    Vertex,
    /// For each instance: the parameter has `#[instance]`.
    Instance,
}

/// The vertex stage's parameters, from which [`Reflection::vertex_buffers`] works when it is asked.
#[derive(Clone, Copy)]
pub(crate) enum VertexParams {
    Declared(&'static [EntryParam]),
    #[cfg(feature = "build")]
    Loaded(&'static [Fetch]),
}

/// A [`VertexBuffer`] without its attributes.
#[derive(Clone, Debug)]
pub(crate) struct Fetch {
    pub name: &'static str,
    pub step: Step,
    pub stride: u32,
    pub offsets: Vec<u32>,
}

impl VertexParams {
    pub fn fetches(self) -> Vec<Fetch> {
        let fetch = |param: &EntryParam| {
            let (field, mut offsets) = (&param.field, Vec::new());
            push_offsets(Layout::new(field.ty, Packing::Std430), &mut offsets);
            let step = if field.placement.feed == Feed::Instance { Step::Instance } else { Step::Vertex };
            Fetch { name: field.name, step, stride: Packing::Std430.stride(field.ty) as u32, offsets }
        };
        let is_fetched = |param: &&EntryParam| param.role == Role::Input && param.field.placement.builtin.is_none();
        match self {
            Self::Declared(params) => params.iter().filter(is_fetched).map(fetch).collect(),
            #[cfg(feature = "build")]
            Self::Loaded(fetches) => fetches.to_vec(),
        }
    }
}

impl core::fmt::Debug for VertexParams {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.fetches().fmt(formatter)
    }
}

impl Reflection {
    /// One buffer for each parameter of the vertex stage that has attributes, in order of declaration.
    pub fn vertex_buffers(&self) -> Vec<VertexBuffer<'_>> {
        let mut attributes = self.attributes.iter();
        let buffers = self.vertex_params.fetches().into_iter().map(|Fetch { name, step, stride, offsets }| {
            VertexBuffer { name, step, stride, attributes: offsets.into_iter().zip(attributes.by_ref()).collect() }
        });
        buffers.filter(|buffer| !buffer.attributes.is_empty()).collect()
    }
}

/// The offset of each attribute in a value, in the order in which the linker declares them.
fn push_offsets(layout: Layout, offsets: &mut Vec<u32>) {
    let is_fetched = |field: &Field| field.placement.builtin.is_none_or(BuiltIn::is_for_rasteriser);
    match (layout.ty(), layout.ty().element()) {
        (Type::Scalar(_) | Type::Vector(..), _) => offsets.push(layout.offset() as u32),
        _ if layout.size() == 0 => {}
        (_, Some((_, len))) => {
            (0..len).filter_map(|index| layout.element(index)).for_each(|it| push_offsets(it, offsets))
        }
        (ty, None) => {
            let tag = matches!(ty, Type::Enum(_)).then_some(true);
            let members = layout.members().zip(tag.into_iter().chain(ty.fields().iter().map(is_fetched)));
            members.filter(|&(_, is_fetched)| is_fetched).for_each(|((_, member), _)| push_offsets(member, offsets));
        }
    }
}

pub(super) fn attributes(varyings: &[Varying]) -> Vec<Attribute> {
    let attribute = |varying: &Varying| Attribute {
        name: varying.name.clone(),
        location: varying.location.unwrap_or(0),
        component: varying.component.unwrap_or(0),
        index: varying.index.unwrap_or(0),
        scalar: varying.ty.scalar(),
        lanes: varying.ty.lanes(),
    };
    varyings.iter().map(attribute).collect()
}

/// The built-in outputs that OpenGL must be told of.
pub(super) fn note_built_ins(module: &Module, reflection: &mut Reflection) {
    let built_ins = module.stages.iter().flat_map(|stage| &stage.built_ins);
    for own in built_ins.filter(|own| own.access.direction == Direction::Out) {
        match own.built_in {
            BuiltIn::ClipDistances => {
                reflection.clip_distances =
                    module.types.element(module[own.variable].ty).and_then(|(_, len)| len).unwrap_or(0);
            }
            BuiltIn::PointSize => reflection.writes_point_size = true,
            _ => {}
        }
    }
}
