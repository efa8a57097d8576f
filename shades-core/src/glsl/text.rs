//! The output, and short pieces of it.
//!
//! Most of a shader is names and operators of a few bytes. Copying a fixed 16 and counting only those
//! that matter takes one instruction, where a copy of the exact length is a call.

use crate::graph::Spelling;
use core::fmt;

pub(super) const CHUNK: usize = 16;

#[derive(Default)]
pub(super) struct Text(Vec<u8>);

impl Text {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// For text whose length the compiler knows.
    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub fn push_byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// The first `len` of `bytes`, with no branch on `len`.
    #[inline(always)]
    pub fn push_first<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        let end = self.0.len() + len;
        self.0.extend_from_slice(bytes);
        self.0.truncate(end);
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
        self.0.extend_from_slice(bytes);
    }

    #[inline(always)]
    pub fn push_spelling(&mut self, spelling: &Spelling) {
        self.push_first(&spelling.padded, spelling.len.into());
    }

    pub fn insert(&mut self, position: usize, text: &str) {
        let end = self.0.len();
        self.push_long(text.as_bytes());
        self.0.copy_within(position..end, position + text.len());
        self.0[position..][..text.len()].copy_from_slice(text.as_bytes());
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.0).expect("the output is ASCII")
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
