//! Binds by the names of the Rust parameters.

use super::{GlError, Program, names};
use crate::graph::{Dimension, Scalar};
use crate::interface::{BytesError, PlainUniform, ResourceKind, Step, UniformData};
use crate::witness::Value;
use core::ops::Range;
use glow::HasContext;

/// The [`Program`] in use, until another is activated.
///
/// Each method takes a parameter's Rust name, or `group.field` in a bind group. A parameter that only dead code uses is
/// passed over. Buffers, textures, samplers and images are state of the context, so bind them again after another program.
#[derive(Clone, Copy, Debug)]
pub struct Active<'a> {
    pub(super) gl: &'a glow::Context,
    pub(super) program: &'a Program,
}

impl Active<'_> {
    /// Binds a uniform buffer, a storage buffer or the buffer of a push constant.
    pub unsafe fn buffer(self, name: &str, buffer: glow::Buffer) -> Result<Self, GlError> {
        self.each("buffer", name, self.buffers(), |(target, binding)| {
            unsafe { self.gl.bind_buffer_base(target, binding, Some(buffer)) };
            Ok(())
        })
    }

    /// As [`Self::buffer`], for some of its bytes. They must start at a multiple of the driver's offset alignment.
    pub unsafe fn buffer_range(self, name: &str, buffer: glow::Buffer, bytes: Range<i32>) -> Result<Self, GlError> {
        let size = bytes.end.saturating_sub(bytes.start);
        self.each("buffer", name, self.buffers(), |(target, binding)| {
            unsafe { self.gl.bind_buffer_range(target, binding, Some(buffer), bytes.start, size) };
            Ok(())
        })
    }

    /// Binds a texture to each unit that reads it. This changes the active texture unit.
    pub unsafe fn texture(self, name: &str, texture: glow::Texture) -> Result<Self, GlError> {
        unsafe { self.textures(name, &[texture]) }
    }

    /// As [`Self::texture`], for all the elements of an array.
    pub unsafe fn textures(self, name: &str, textures: &[glow::Texture]) -> Result<Self, GlError> {
        let pairs = self.program.reflection().texture_units.iter();
        self.each("texture", name, pairs.map(|pair| (pair.texture, pair)), |pair| {
            check_count(pair.texture, pair.count, textures)?;
            for (unit, &texture) in (pair.unit..).zip(textures) {
                unsafe {
                    self.gl.active_texture(glow::TEXTURE0 + unit);
                    self.gl.bind_texture(names::texture_target(pair.dimension), Some(texture));
                    // Another program's sampler could make the texture incomplete, and so read as zero.
                    if pair.sampler.is_none() {
                        self.gl.bind_sampler(unit, None);
                    }
                }
            }
            Ok(())
        })
    }

    /// Binds a sampler to the unit of each texture that it is used with. `None` leaves it to the textures' own settings.
    pub unsafe fn sampler(self, name: &str, sampler: impl Into<Option<glow::Sampler>>) -> Result<Self, GlError> {
        let (pairs, sampler) = (self.program.reflection().texture_units.iter(), sampler.into());
        self.each("sampler", name, pairs.filter_map(|pair| Some((pair.sampler?, pair))), |pair| {
            let units = pair.unit..pair.unit + pair.count.unwrap_or(1);
            units.for_each(|unit| unsafe { self.gl.bind_sampler(unit, sampler) });
            Ok(())
        })
    }

    /// Binds one level of a texture as a storage image, with the format and access that the shader has.
    pub unsafe fn image(self, name: &str, texture: glow::Texture, level: i32) -> Result<Self, GlError> {
        unsafe { self.images(name, &[(texture, level)]) }
    }

    /// As [`Self::image`], for all the elements of an array.
    pub unsafe fn images(self, name: &str, levels: &[(glow::Texture, i32)]) -> Result<Self, GlError> {
        let images = self.program.reflection().resources.iter().filter_map(|own| match own.kind {
            ResourceKind::Image { dimension, format, access } => Some((own.name, (own, dimension, format, access))),
            _ => None,
        });
        self.each("image", name, images, |(image, dimension, format, access)| {
            check_count(image.name, image.count, levels)?;
            let (is_layered, access, format) =
                (dimension != Dimension::D2, names::access(access), names::format(format));
            for (unit, &(texture, level)) in (image.binding..).zip(levels) {
                unsafe { self.gl.bind_image_texture(unit, Some(texture), level, is_layered, 0, access, format) };
            }
            Ok(())
        })
    }

    /// Sets a loose uniform, of any type. The program keeps the value.
    pub unsafe fn uniform<T: Value>(self, name: &str, value: &T) -> Result<Self, GlError> {
        let mut values = self.program.values.borrow_mut();
        match values.set(name, value) {
            Ok(()) | Err(BytesError::NoSuchUniform(_)) => {}
            Err(error) => return Err(GlError::Value { name: name.to_owned(), error }),
        }
        let parts = self.program.reflection().plain_uniforms.iter().zip(&self.program.locations);
        let set = self.each("loose uniform", name, parts.map(|part| (part.0.name, part)), |(part, location)| {
            if let (Some(data), Some(location)) = (values.data(part), location) {
                unsafe { set_uniform(self.gl, location, part, &data) };
            }
            Ok(())
        });
        // A uniform without data has no parts.
        if values.layout(name).is_some() { Ok(self) } else { set }
    }

    /// Gives the first instance of the draws that follow, to a version that cannot ask for it. It starts as 0.
    pub unsafe fn base_instance(self, first: u32) -> Self {
        unsafe { self.gl.uniform_1_i32(self.program.base_instance.as_ref(), first.cast_signed()) };
        self
    }

    /// Points the attributes of a vertex stage's parameter at `buffer`, in the vertex array object that is bound.
    ///
    /// From byte `offset` on, the buffer holds `to_bytes(slice, Packing::Std430)`. It stays bound to `ARRAY_BUFFER`.
    pub unsafe fn vertices(self, name: &str, buffer: glow::Buffer, offset: i32) -> Result<Self, GlError> {
        let (gl, buffers) = (self.gl, self.program.reflection().vertex_buffers());
        self.each("vertex buffer", name, buffers.iter().map(|own| (own.name, own)), |own| unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            for &(within, attribute) in &own.attributes {
                let (location, lanes) = (attribute.location, attribute.lanes.cast_signed());
                let (stride, start) = (own.stride.cast_signed(), offset.saturating_add_unsigned(within));
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, (own.step == Step::Instance).into());
                match attribute.scalar {
                    Scalar::F32 => gl.vertex_attrib_pointer_f32(location, lanes, glow::FLOAT, false, stride, start),
                    Scalar::I32 => gl.vertex_attrib_pointer_i32(location, lanes, glow::INT, stride, start),
                    Scalar::U32 | Scalar::Bool => {
                        gl.vertex_attrib_pointer_i32(location, lanes, glow::UNSIGNED_INT, stride, start)
                    }
                }
            }
            Ok(())
        })
    }

    /// The name, target and binding of each buffer.
    fn buffers(&self) -> impl Iterator<Item = (&'static str, (u32, u32))> + Clone {
        self.program.reflection().resources.iter().filter_map(|own| match own.kind {
            ResourceKind::Uniform(_) => Some((own.name, (glow::UNIFORM_BUFFER, own.binding))),
            ResourceKind::Storage { .. } => Some((own.name, (glow::SHADER_STORAGE_BUFFER, own.binding))),
            _ => None,
        })
    }

    /// Calls `bind` with each of `all` that has this name.
    fn each<T>(
        self,
        what: &'static str,
        name: &str,
        all: impl Iterator<Item = (&'static str, T)> + Clone,
        bind: impl FnMut(T) -> Result<(), GlError>,
    ) -> Result<Self, GlError> {
        let mut found = all.clone().filter_map(|(own, it)| (own == name).then_some(it)).peekable();
        if found.peek().is_none() && !self.program.reflection().unused.contains(&name) {
            let known = all.map(|(own, _)| own).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
            return Err(GlError::Unknown { what, name: name.to_owned(), known });
        }
        found.try_for_each(bind).map(|()| self)
    }
}

fn check_count<T>(name: &'static str, count: Option<u32>, given: &[T]) -> Result<(), GlError> {
    let (expected, given) = (count.unwrap_or(1) as usize, given.len());
    if expected == given { Ok(()) } else { Err(GlError::Count { name, expected, given }) }
}

unsafe fn set_uniform(gl: &glow::Context, location: &glow::UniformLocation, part: &PlainUniform, data: &UniformData) {
    let at = Some(location);
    unsafe {
        match (data, part.columns, part.lanes) {
            (UniformData::F32(all), 2, _) => gl.uniform_matrix_2_f32_slice(at, false, all),
            (UniformData::F32(all), 3, _) => gl.uniform_matrix_3_f32_slice(at, false, all),
            (UniformData::F32(all), 4, _) => gl.uniform_matrix_4_f32_slice(at, false, all),
            (UniformData::F32(all), _, 1) => gl.uniform_1_f32_slice(at, all),
            (UniformData::F32(all), _, 2) => gl.uniform_2_f32_slice(at, all),
            (UniformData::F32(all), _, 3) => gl.uniform_3_f32_slice(at, all),
            (UniformData::F32(all), ..) => gl.uniform_4_f32_slice(at, all),
            (UniformData::I32(all), _, 1) => gl.uniform_1_i32_slice(at, all),
            (UniformData::I32(all), _, 2) => gl.uniform_2_i32_slice(at, all),
            (UniformData::I32(all), _, 3) => gl.uniform_3_i32_slice(at, all),
            (UniformData::I32(all), ..) => gl.uniform_4_i32_slice(at, all),
            (UniformData::U32(all), _, 1) => gl.uniform_1_u32_slice(at, all),
            (UniformData::U32(all), _, 2) => gl.uniform_2_u32_slice(at, all),
            (UniformData::U32(all), _, 3) => gl.uniform_3_u32_slice(at, all),
            (UniformData::U32(all), ..) => gl.uniform_4_u32_slice(at, all),
        }
    }
}
