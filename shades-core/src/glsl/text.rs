//! The output, and short pieces of it.
//!
//! Most of a shader is names and operators of a few bytes. Copying a fixed 16 and counting only those
//! that matter takes one instruction, where a copy of the exact length is a call.

use crate::graph::Spelling;
use core::fmt;

pub(super) const CHUNK: usize = 16;

/// How many bytes of room are made at a time.
const STEP: usize = 1024;

#[derive(Default)]
pub(super) struct Text {
    /// The text, and then room that has been filled so that it can be written to.
    bytes: Vec<u8>,
    len: usize,
}

impl Text {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity.next_multiple_of(STEP)), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// For text whose length the compiler knows.
    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    #[inline(always)]
    pub fn push_byte(&mut self, byte: u8) {
        self.push_first(&[byte], 1);
    }

    // In a debug build each inlined copy of these two would add to the stack that each level of an expression takes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_bytes(&mut self, bytes: &[u8]) {
        let start = self.len;
        self.len += bytes.len();
        match (self.bytes.get_mut(start..self.len), bytes) {
            (Some([room]), &[only]) => *room = only,
            (Some(room), _) => room.copy_from_slice(bytes),
            (None, _) => self.grow_for(start, bytes),
        }
    }

    /// The first `len` of `bytes`, with no branch on `len`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push_first<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        let start = self.len;
        self.len += len;
        if let Some(rest) = self.bytes.get_mut(start..start + N)
            && let Some(room) = rest.first_chunk_mut()
        {
            *room = *bytes;
        } else {
            self.grow_for(start, bytes);
        }
    }

    #[cold]
    fn grow_for(&mut self, start: usize, bytes: &[u8]) {
        while self.bytes.len() < start + bytes.len() {
            self.bytes.extend_from_slice(&[0; STEP]);
        }
        self.bytes[start..][..bytes.len()].copy_from_slice(bytes);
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
        self.push_bytes(bytes);
    }

    #[inline(always)]
    pub fn push_spelling(&mut self, spelling: &Spelling) {
        self.push_first(&spelling.padded, spelling.len.into());
    }

    pub fn insert(&mut self, position: usize, text: &str) {
        let end = self.len;
        self.push_long(text.as_bytes());
        self.bytes.copy_within(position..end, position + text.len());
        self.bytes[position..][..text.len()].copy_from_slice(text.as_bytes());
    }

    pub fn finish(mut self) -> String {
        self.bytes.truncate(self.len);
        String::from_utf8(self.bytes).expect("the output is ASCII")
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
