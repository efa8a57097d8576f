//! Rust values as the bytes of a buffer, and back.

use super::check::moved;
use super::{Layout, Packing};
use crate::graph::Type;
use crate::witness::{BytesIn, BytesOut, FromBytes, Value, first_word, tail_len};
use core::cell::Cell;
use core::fmt;

/// Why a value could not be written to a buffer's bytes, or read from them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BytesError {
    /// The bytes end before the value does.
    TooShort {
        /// Where the value ends.
        needed: usize,
        /// How many bytes there are.
        len: usize,
    },
    /// The layout is of another type.
    WrongType {
        /// The type in the buffer.
        expected: String,
        /// The Rust type.
        given: String,
    },
    /// An enum's tag is that of none of its variants.
    InvalidTag,
    /// The `#[offset(..)]` of the field of this name fits std430 only, and the layout is std140.
    Misplaced(&'static str),
    /// The program has no loose uniform of this name.
    NoSuchUniform(String),
}

/// `value` as the bytes of a buffer, with zeros for padding. A slice gives one element after another.
///
/// ```
/// use shades_core::prelude::*;
/// use shades_core::{Packing, from_bytes, to_bytes};
///
/// #[shader]
/// #[derive(Debug, PartialEq)]
/// struct Lamp { on: bool, direction: Vec3 }
///
/// let lamp = Lamp { on: true, direction: Vec3::Y };
/// let bytes = to_bytes(&lamp, Packing::Std140);
/// assert_eq!(bytes.len(), 32);
/// assert_eq!(from_bytes(&bytes, Packing::Std140), Ok(lamp));
/// ```
///
/// # Panics
///
/// If asked for std140 of a type that rustc refuses as a uniform for its `#[offset(..)]`s.
/// [`Layout::to_bytes`] gives an error instead.
pub fn to_bytes<T: Value + ?Sized>(value: &T, packing: Packing) -> Vec<u8> {
    let mut bytes = vec![0; size_of_value(value, packing)];
    write(value, packing, &mut bytes, 0).unwrap_or_else(|error| panic!("{error}"));
    bytes
}

/// The value at the start of a buffer's bytes.
pub fn from_bytes<T: FromBytes>(bytes: &[u8], packing: Packing) -> Result<T, BytesError> {
    read(packing, bytes, 0)
}

/// The elements of a buffer that holds a `[T]`: as many as fit, like the `len()` that a shader sees.
pub fn vec_from_bytes<T: FromBytes>(bytes: &[u8], packing: Packing) -> Result<Vec<T>, BytesError> {
    check::<T>(packing)?;
    with_valid_tags(|has_invalid_tag| match packing {
        Packing::Std140 => BytesIn::<true> { bytes, has_invalid_tag }.elements(),
        Packing::Std430 => BytesIn::<false> { bytes, has_invalid_tag }.elements(),
    })
}

impl Layout {
    /// The bytes of `value` alone, in this layout's packing. It must be of this layout's type.
    pub fn to_bytes<T: Value + ?Sized>(self, value: &T) -> Result<Vec<u8>, BytesError> {
        let mut bytes = vec![0; size_of_value(value, self.packing)];
        Self { offset: 0, ..self }.write(&mut bytes, value).map(|()| bytes)
    }

    /// The scalars of the value in a whole buffer, without the padding between them.
    pub(crate) fn words(self, buffer: &[u8]) -> Vec<u32> {
        let mut words = Vec::new();
        self.for_each_scalar(&mut |offset| words.push(first_word(&buffer[offset..])));
        words
    }

    /// Writes `value` to its place in the bytes of a whole buffer, such as mapped memory. Padding stays as it is.
    pub fn write<T: Value + ?Sized>(self, buffer: &mut [u8], value: &T) -> Result<(), BytesError> {
        self.expect(T::SHADER_TYPE)?;
        write(value, self.packing, buffer, self.offset)
    }

    /// Reads the value from its place in the bytes of a whole buffer.
    pub fn read<T: FromBytes>(self, buffer: &[u8]) -> Result<T, BytesError> {
        self.expect(T::SHADER_TYPE)?;
        read(self.packing, buffer, self.offset)
    }

    /// Reads a run-time array from its place in the bytes of a whole buffer, up to their end.
    pub fn read_vec<T: FromBytes>(self, buffer: &[u8]) -> Result<Vec<T>, BytesError> {
        self.expect(<[T]>::SHADER_TYPE)?;
        vec_from_bytes(&buffer[span(buffer, self.offset, 0)?.start..], self.packing)
    }

    fn expect(self, given: &Type) -> Result<(), BytesError> {
        if self.ty.is_like(given) {
            return Ok(());
        }
        Err(BytesError::WrongType { expected: self.ty.to_string(), given: given.to_string() })
    }
}

#[inline]
fn size_of_value<T: Value + ?Sized>(value: &T, packing: Packing) -> usize {
    if const { T::SHADER_TYPE.tail().is_some() } {
        Layout::of::<T>(packing).size_with(tail_len(value))
    } else {
        fixed_size::<T>(packing)
    }
}

#[inline]
fn fixed_size<T: Value + ?Sized>(packing: Packing) -> usize {
    match packing {
        Packing::Std140 => const { Layout::of::<T>(Packing::Std140).size() },
        Packing::Std430 => const { Layout::of::<T>(Packing::Std430).size() },
    }
}

#[inline]
fn check<T: Value + ?Sized>(packing: Packing) -> Result<(), BytesError> {
    const { assert!(T::SHADER_TYPE.is_buffer(), "a buffer holds plain data only, and a slice only at its end") };
    const { assert!(Layout::fits(T::SHADER_TYPE), "a buffer's type must be smaller than 2 GiB") };
    match const { moved(T::SHADER_TYPE, Packing::Std140) } {
        Some(member) if packing == Packing::Std140 => Err(BytesError::Misplaced(member.name)),
        _ => Ok(()),
    }
}

#[inline]
fn span(buffer: &[u8], offset: usize, size: usize) -> Result<core::ops::Range<usize>, BytesError> {
    let (needed, len) = (offset.saturating_add(size), buffer.len());
    if needed <= len { Ok(offset..needed) } else { Err(BytesError::TooShort { needed, len }) }
}

fn write<T: Value + ?Sized>(value: &T, packing: Packing, buffer: &mut [u8], offset: usize) -> Result<(), BytesError> {
    check::<T>(packing)?;
    let span = span(buffer, offset, size_of_value(value, packing))?;
    match packing {
        Packing::Std140 => value.write_parts(&mut BytesOut::<true>(&mut buffer[span])),
        Packing::Std430 => value.write_parts(&mut BytesOut::<false>(&mut buffer[span])),
    }
    Ok(())
}

fn read<T: FromBytes>(packing: Packing, buffer: &[u8], offset: usize) -> Result<T, BytesError> {
    check::<T>(packing)?;
    let bytes = &buffer[span(buffer, offset, fixed_size::<T>(packing))?];
    with_valid_tags(|has_invalid_tag| match packing {
        Packing::Std140 => T::read(BytesIn::<true> { bytes, has_invalid_tag }),
        Packing::Std430 => T::read(BytesIn::<false> { bytes, has_invalid_tag }),
    })
}

fn with_valid_tags<T>(read: impl FnOnce(&Cell<bool>) -> T) -> Result<T, BytesError> {
    let has_invalid_tag = Cell::new(false);
    let value = read(&has_invalid_tag);
    if has_invalid_tag.get() { Err(BytesError::InvalidTag) } else { Ok(value) }
}

impl fmt::Display for BytesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooShort { needed, len } => write!(f, "the value ends at byte {needed}, but the buffer has {len}"),
            Self::WrongType { expected, given } => write!(f, "the buffer holds `{expected}` here, not `{given}`"),
            Self::InvalidTag => f.write_str("an enum's tag in the buffer is that of none of its variants"),
            Self::NoSuchUniform(name) => write!(f, "the program has no loose uniform `{name}`"),
            Self::Misplaced(field) => write!(f, "the `#[offset]` of `{field}` does not fit std140; use std430"),
        }
    }
}

impl core::error::Error for BytesError {}
