//! The output, and short pieces of it.
//!
//! Most of a shader is names and operators of a few bytes. Copying a fixed 16 and counting only those
//! that matter takes one instruction, where a copy of the exact length is a call.

use crate::graph::Spelling;
use core::fmt;

pub(super) const CHUNK: usize = 16;

/// A buffer that never grows, which spares every write a call and the registers around it.
/// What does not fit is only counted.
#[derive(Default)]
pub(super) struct Text {
    bytes: Box<[u8]>,
    len: usize,
}

impl Text {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { bytes: vec![0; capacity + CHUNK].into(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The first `len` of `bytes`, with no branch on `len`.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8], len: usize) {
        if let Some(window) = self.bytes.get_mut(self.len..self.len.wrapping_add(bytes.len())) {
            window.copy_from_slice(bytes);
        }
        self.len += len;
    }

    /// For text whose length the compiler knows.
    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.write(text.as_bytes(), text.len());
    }

    #[inline(always)]
    pub fn push_byte(&mut self, byte: u8) {
        self.write(&[byte], 1);
    }

    /// The first `len` of `bytes`.
    #[inline(always)]
    pub fn push_first<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        const { assert!(N <= CHUNK) };
        self.write(bytes, len);
    }

    /// The first `len` bytes of `source`, which may go on beyond them.
    #[inline(always)]
    pub fn push_start(&mut self, source: &[u8], len: usize) {
        match source.first_chunk::<CHUNK>() {
            Some(chunk) if len <= CHUNK => self.push_first(chunk, len),
            _ => self.push_long(&source[..len]),
        }
    }

    #[inline(never)]
    pub fn push_long(&mut self, bytes: &[u8]) {
        self.write(bytes, bytes.len());
    }

    #[inline(always)]
    pub fn push_spelling(&mut self, spelling: &Spelling) {
        self.push_first(&spelling.padded, spelling.len.into());
    }

    /// The text or, if it did not fit, the capacity that it needs.
    pub fn finish(self) -> Result<String, usize> {
        if self.len + CHUNK > self.bytes.len() {
            return Err(self.len);
        }
        let mut bytes = self.bytes.into_vec();
        bytes.truncate(self.len);
        Ok(String::from_utf8(bytes).expect("the output is ASCII"))
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
