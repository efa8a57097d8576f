//! What can be bound, and whether it is what the shader declares.

use super::layout::{Member, VertexLayout};
use super::{Buffer, PipelineError, Uniforms};
use crate::graph::Type;
use crate::interface::{Layout, Packing};
use crate::witness::Value;
use wgpu::{BindingType, BufferBindingType, BufferUsages, Features, TextureSampleType};

/// What [`Pipeline::bind`](super::Pipeline::bind) takes.
///
/// | Parameter | Takes |
/// |---|---|
/// | A buffer or vertex buffer | A [`Buffer`], whose type is checked; a [`wgpu::Buffer`] or a [`wgpu::BufferSlice`] |
/// | A uniform with a [dynamic offset](super::Shader::dynamic_offset) | [`Uniforms`]. Any other buffer is a list of one |
/// | A texture or image | A [`wgpu::TextureView`], or a [`wgpu::Texture`] for a view of all of it |
/// | An array of those | An array or `Vec` of those, or of references to them |
/// | A sampler | A [`wgpu::Sampler`] |
pub trait Bindable {
    #[doc(hidden)]
    fn given(&self) -> Given<'_>;
}

/// A [`Bindable`] without its type.
pub enum Given<'a> {
    Buffer(BufferPart),
    Texture(&'a wgpu::Texture),
    View(&'a wgpu::TextureView),
    Sampler(&'a wgpu::Sampler),
    Array(Vec<Given<'a>>),
}

#[derive(Clone, Debug)]
pub struct BufferPart {
    buffer: wgpu::Buffer,
    offset: u64,
    size: u64,
    /// What it holds, if that is known.
    contents: Option<Layout>,
    /// If it is the first of [`Uniforms`].
    pub(super) list: Option<List>,
}

/// The values that a dynamic offset chooses among.
#[derive(Clone, Copy, Debug)]
pub(super) struct List {
    pub stride: u32,
    pub len: u32,
}

pub(super) enum Checked<'a> {
    Buffer(BufferPart),
    Views(Vec<wgpu::TextureView>),
    Sampler(&'a wgpu::Sampler),
}

macro_rules! bindable {
    ($([$($generics:tt)*] $ty:ty, |$own:ident| $given:expr;)*) => {$(
        impl<$($generics)*> Bindable for $ty {
            fn given(&$own) -> Given<'_> {
                $given
            }
        }
    )*};
}

bindable! {
    [T: Value + ?Sized] Buffer<T>, |self| Given::Buffer(BufferPart { contents: Some(self.layout()), ..BufferPart::whole(self) });
    [T: Value] Uniforms<T>, |self| {
        let (layout, list) = (Layout::of::<T>(Packing::Std140), Some(List { stride: self.stride, len: self.len() }));
        let size = self.raw.size().min(layout.size().next_multiple_of(16) as u64);
        Given::Buffer(BufferPart { size, contents: Some(layout), list, ..BufferPart::whole(&self.raw) })
    };
    [] wgpu::Buffer, |self| Given::Buffer(BufferPart::whole(self));
    [] wgpu::BufferSlice<'_>, |self| {
        Given::Buffer(BufferPart { offset: self.offset(), size: self.size(), ..BufferPart::whole(self.buffer()) })
    };
    [] wgpu::Texture, |self| Given::Texture(self);
    [] wgpu::TextureView, |self| Given::View(self);
    [] wgpu::Sampler, |self| Given::Sampler(self);
    [T: Bindable, const N: usize] [T; N], |self| Given::Array(self.iter().map(T::given).collect());
    [T: Bindable] Vec<T>, |self| Given::Array(self.iter().map(T::given).collect());
    [T: Bindable + ?Sized] &T, |self| T::given(self);
}

impl BufferPart {
    fn whole(buffer: &wgpu::Buffer) -> Self {
        Self { buffer: buffer.clone(), offset: 0, size: buffer.size(), contents: None, list: None }
    }

    pub(super) fn binding(&self) -> wgpu::BufferBinding<'_> {
        wgpu::BufferBinding { buffer: &self.buffer, offset: self.offset, size: wgpu::BufferSize::new(self.size) }
    }

    pub(super) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.offset..self.offset + self.size)
    }

    fn check(&self, name: &'static str, role: Role, expected: Expected) -> Result<(), PipelineError> {
        let (packing, usage, what, maker) = match role {
            Role::Uniform => (Packing::Std140, BufferUsages::UNIFORM, "a uniform", "uniform"),
            Role::Storage => (Packing::Std430, BufferUsages::STORAGE, "a storage buffer", "storage"),
            Role::Vertices => (Packing::Std430, BufferUsages::VERTEX, "a vertex buffer", "vertices"),
        };
        let has_usage = self.buffer.usage().contains(usage);
        let reason = match self.contents {
            _ if self.size == 0 => {
                "is given an empty buffer, which wgpu cannot bind; keep at least one element".to_owned()
            }
            Some(own) if !expected.is_met_by(own.ty()) => {
                format!("is `{expected}`, but the buffer holds `{}`", own.ty())
            }
            Some(own) if own.packing() != packing || !has_usage => {
                format!("is {what}, so make its buffer with `Buffer::{maker}`")
            }
            None if !has_usage => format!("is {what}, but is given a buffer without that usage"),
            _ => return Ok(()),
        };
        Err(PipelineError::Mismatch { name, reason })
    }

    /// wgpu would report a buffer that is too short only when the commands are finished.
    fn check_extent(&self, member: &Member) -> Result<(), PipelineError> {
        let (name, size, least) = (member.name, self.size, member.least_size);
        let reason = if self.list.is_some() && !member.is_dynamic() {
            format!("is given `Uniforms`; call `dynamic_offset({name:?})` on the shader")
        } else if size < least {
            format!("takes at least {least} bytes, with one element in any slice, but is given {size}")
        } else {
            return Ok(());
        };
        Err(PipelineError::Mismatch { name, reason })
    }

    pub(super) fn check_vertices(&self, layout: &VertexLayout) -> Result<(), PipelineError> {
        self.check(
            layout.name,
            Role::Vertices,
            layout.element.map_or(Expected::Stride(layout.stride), Expected::Elements),
        )
    }
}

#[derive(Clone, Copy)]
enum Role {
    Uniform,
    Storage,
    Vertices,
}

#[derive(Clone, Copy)]
enum Expected {
    Anything,
    Whole(&'static Type),
    /// A slice or array of these.
    Elements(&'static Type),
    /// The same, where only the distance between the elements is known.
    Stride(u32),
}

impl Expected {
    fn is_met_by(self, given: &Type) -> bool {
        match (self, given) {
            (Self::Anything, _) => true,
            (Self::Whole(ty), _) => ty.is_like(given),
            (Self::Elements(ty), Type::Slice(element) | Type::Array(element, _)) => ty.is_like(element),
            (Self::Stride(stride), Type::Slice(element) | Type::Array(element, _)) => {
                Packing::Std430.stride(element) == stride as usize
            }
            _ => false,
        }
    }
}

impl core::fmt::Display for Expected {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Anything => formatter.write_str("_"),
            Self::Whole(ty) => ty.fmt(formatter),
            Self::Elements(ty) => write!(formatter, "[{ty}]"),
            Self::Stride(stride) => write!(formatter, "[{stride} bytes]"),
        }
    }
}

impl<'a> Given<'a> {
    fn wrong_kind(&self, name: &'static str, expected: &str) -> PipelineError {
        let given = match self {
            Self::Buffer(_) => "a buffer".to_owned(),
            Self::Texture(_) | Self::View(_) => "a texture".to_owned(),
            Self::Sampler(_) => "a sampler".to_owned(),
            Self::Array(elements) => format!("an array of {}", elements.len()),
        };
        PipelineError::Mismatch { name, reason: format!("takes {expected}, but is given {given}") }
    }

    pub(super) fn vertices(self, layout: &VertexLayout) -> Result<BufferPart, PipelineError> {
        let Self::Buffer(part) = self else { return Err(self.wrong_kind(layout.name, "a vertex buffer")) };
        part.check_vertices(layout).map(|()| part)
    }

    pub(super) fn resource(self, member: &Member, features: Features) -> Result<Checked<'a>, PipelineError> {
        let len = member.entry.count.map_or(member.entries, u32::from) as usize;
        match (member.entry.ty, self) {
            (BindingType::Buffer { ty, .. }, Self::Buffer(part)) => {
                let role = if ty == BufferBindingType::Uniform { Role::Uniform } else { Role::Storage };
                let expected = match member.contents.map(Layout::ty) {
                    Some(Type::Slice(element)) => Expected::Elements(element),
                    ty => ty.map_or(Expected::Anything, Expected::Whole),
                };
                part.check(member.name, role, expected)?;
                part.check_extent(member).map(|()| Checked::Buffer(part))
            }
            (BindingType::Buffer { .. }, other) => Err(other.wrong_kind(member.name, "a buffer")),
            (BindingType::Sampler(_), Self::Sampler(sampler)) => Ok(Checked::Sampler(sampler)),
            (BindingType::Sampler(_), other) => Err(other.wrong_kind(member.name, "a sampler")),
            (_, Self::Array(elements)) if elements.len() == len => {
                elements.into_iter().map(|it| it.view(member, features)).collect::<Result<_, _>>().map(Checked::Views)
            }
            (_, one) if len == 1 => Ok(Checked::Views(vec![one.view(member, features)?])),
            (_, other) => Err(other.wrong_kind(member.name, &format!("an array of {len} textures"))),
        }
    }

    fn view(self, member: &Member, features: Features) -> Result<wgpu::TextureView, PipelineError> {
        let (sample_type, dimension) = match member.entry.ty {
            BindingType::Texture { sample_type, view_dimension, .. } => (Some(sample_type), Some(view_dimension)),
            BindingType::StorageTexture { view_dimension, .. } => (None, Some(view_dimension)),
            _ => (None, None),
        };
        let view = match self {
            Self::View(view) => view.clone(),
            Self::Texture(texture) => texture.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                aspect: match (texture.format().is_combined_depth_stencil_format(), sample_type) {
                    (false, _) => wgpu::TextureAspect::All,
                    (_, Some(TextureSampleType::Uint)) => wgpu::TextureAspect::StencilOnly,
                    _ => wgpu::TextureAspect::DepthOnly,
                },
                ..Default::default()
            }),
            other => return Err(other.wrong_kind(member.name, "a texture")),
        };
        let (name, format) = (member.name, view.texture().format());
        // A format with several aspects has no one type, and a view does not tell which it shows.
        let held = format.sample_type(None, Some(features));
        let cannot_filter = held == Some(TextureSampleType::Float { filterable: false })
            && !features.contains(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        let reason = match sample_type {
            Some(TextureSampleType::Float { filterable: true }) if format.has_depth_aspect() => {
                format!("is given `{format:?}`; declare it as a depth texture, such as `TextureDepth2D`")
            }
            Some(TextureSampleType::Float { filterable: true }) if cannot_filter => {
                format!("is given `{format:?}`, which cannot be filtered; call `unfilterable({name:?})` on the shader")
            }
            Some(TextureSampleType::Float { .. }) if held == Some(TextureSampleType::Depth) => return Ok(view),
            _ => match (sample_type.map(texels), held.map(texels)) {
                (Some(declared), Some(held)) if declared != held => {
                    format!("is a texture of {declared}, but is given `{format:?}`, which holds {held}")
                }
                _ => return Ok(view),
            },
        };
        Err(PipelineError::Mismatch { name, reason })
    }
}

fn texels(sample_type: TextureSampleType) -> &'static str {
    match sample_type {
        TextureSampleType::Float { .. } => "`Vec4`",
        TextureSampleType::Sint => "`IVec4`",
        TextureSampleType::Uint => "`UVec4`",
        TextureSampleType::Depth => "depths",
    }
}

impl Checked<'_> {
    pub fn views(&self) -> &[wgpu::TextureView] {
        if let Self::Views(views) = self { views } else { &[] }
    }
}
