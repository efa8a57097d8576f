//! Turns Rust's names into legal ones that hide nothing.

mod rename;

use super::reserved;
use super::text::{CHUNK, Text};
use crate::hash::Multiply;
use core::hash::Hasher;

/// WebGL allows 1,024 bytes, and a suffix must still fit.
const MAX_LENGTH: usize = 200;
const NONE: u32 = u32::MAX;

/// Up to 15 bytes and, in the last, how many. A longer name is an index into [`Names::long`], and ends in [`LONG`].
#[derive(Clone, Copy, Default)]
pub(super) struct Name([u8; CHUNK]);

const LONG: u8 = u8::MAX;

impl Name {
    #[inline]
    fn new(content: u128, len: u8) -> Self {
        Self((content | u128::from(len) << 120).to_le_bytes())
    }
}

pub(super) struct Names {
    long: Vec<String>,
    /// The names in scope, in order of declaration.
    scope: Vec<Taken>,
    /// For each bucket of hashes, the latest name in `scope` that falls into it, or [`NONE`].
    latest: Vec<u32>,
    renaming: Option<Box<rename::Renaming>>,
}

/// Names are compared by hash alone. One that only shares a hash gets a needless suffix, which is harmless.
struct Taken {
    hash: u64,
    /// What [`Names::latest`] held before.
    previous: u32,
    /// The last suffix that was tried for a name like it.
    suffix: u32,
}

impl Names {
    pub fn new(expected: usize) -> Self {
        Self {
            long: Vec::new(),
            scope: Vec::with_capacity(expected.min(60)),
            latest: vec![NONE; (expected * 2).min(1 << 12).max(expected / 4).next_power_of_two()],
            renaming: None,
        }
    }

    fn bytes<'a>(&'a self, name: &'a Name) -> &'a [u8] {
        match name.0[CHUNK - 1] {
            LONG => self.long[u128::from_le_bytes(name.0) as u32 as usize].as_bytes(),
            len => &name.0[..len.into()],
        }
    }

    pub fn get(&self, name: Name) -> String {
        String::from_utf8(self.bytes(&name).to_vec()).expect("a name is made of whole strings")
    }

    #[inline(always)]
    pub fn print(&self, name: &Name, out: &mut Text) {
        match name.0[CHUNK - 1] {
            LONG => self.print_long(name, out),
            len => out.push_first(&name.0, len.into()),
        }
    }

    #[cold]
    fn print_long(&self, name: &Name, out: &mut Text) {
        out.push_long(self.bytes(name));
    }

    /// Adds a name as it is.
    pub fn verbatim(&mut self, parts: &[&str]) -> Name {
        match joined(parts) {
            Some((word, len)) => Name::new(word, len),
            None => {
                self.long.push(parts.concat());
                Name::new(self.long.len() as u128 - 1, LONG)
            }
        }
    }

    /// Returns what [`Self::leave`] takes.
    #[inline]
    pub fn enter(&self) -> usize {
        self.scope.len()
    }

    /// Frees the names that were claimed since.
    #[inline]
    pub fn leave(&mut self, mark: usize) {
        while self.scope.len() > mark
            && let Some(Taken { hash, previous, .. }) = self.scope.pop()
        {
            let bucket = self.bucket(hash);
            self.latest[bucket] = previous;
        }
    }

    #[inline]
    fn bucket(&self, hash: u64) -> usize {
        hash as usize & (self.latest.len() - 1)
    }

    /// Brings a name into scope, or else tells where in [`Self::scope`] it already is.
    #[inline(always)]
    fn take(&mut self, hash: u64) -> Result<(), usize> {
        let bucket = self.bucket(hash);
        let previous = self.latest[bucket];
        let mut position = previous as usize;
        while let Some(taken) = self.scope.get(position) {
            if taken.hash == hash {
                return Err(position);
            }
            position = taken.previous as usize;
        }
        self.latest[bucket] = self.scope.len() as u32;
        self.scope.push(Taken { hash, previous, suffix: 0 });
        Ok(())
    }

    /// A name made of `parts` that nothing in scope has.
    #[inline]
    pub fn claim(&mut self, parts: &[&str]) -> Name {
        self.claim_in(0, parts)
    }

    /// As [`Self::claim`], among the names of another `namespace`, such as a struct's members.
    #[inline]
    pub fn claim_in(&mut self, namespace: u64, parts: &[&str]) -> Name {
        match joined(parts) {
            _ if self.renaming.is_some() => self.claim_renamed(namespace, parts),
            Some((word, len)) if self.claim_as_it_is(namespace, word) => Name::new(word, len),
            _ => self.claim_changed(namespace, parts),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn claim_as_it_is(&mut self, namespace: u64, word: u128) -> bool {
        // Most names fit one word, and then half of the work falls away.
        let (is_legal, hash) = match u64::try_from(word) {
            Ok(short) => (reserved::is_surely_legal(short.into()), hash_of(short.into())),
            Err(_) => (reserved::is_surely_legal(word), hash_of(word)),
        };
        is_legal && self.take(hash ^ namespace).is_ok()
    }

    #[inline(never)]
    fn claim_changed(&mut self, namespace: u64, parts: &[&str]) -> Name {
        let base = legal(parts.concat());
        let Err(taken) = self.take(hash_of_text(&base) ^ namespace) else { return self.verbatim(&[&base]) };
        let separator = if base.ends_with('_') { "" } else { "_" };
        loop {
            self.scope[taken].suffix += 1;
            let name = [&base, separator, &self.scope[taken].suffix.to_string()].concat();
            if self.take(hash_of_text(&name) ^ namespace).is_ok() {
                return self.verbatim(&[&name]);
            }
        }
    }
}

/// The bytes of `parts` and their number, if a [`Name`] can hold them.
#[inline(always)]
fn joined(parts: &[&str]) -> Option<(u128, u8)> {
    let (mut word, mut len) = (0, 0);
    for part in parts {
        if len + part.len() >= CHUNK {
            return None;
        }
        word |= reserved::packed(part.as_bytes()) << (8 * len);
        len += part.len();
    }
    Some((word, len as u8))
}

#[inline]
fn hash_of(word: u128) -> u64 {
    let mut hasher = Multiply::default();
    hasher.write_u64(word as u64);
    hasher.write_u64((word >> 64) as u64);
    hasher.finish()
}

fn hash_of_text(name: &str) -> u64 {
    name.as_bytes().chunks(CHUNK - 1).fold(0, |hash, chunk| hash_of(reserved::packed(chunk) ^ u128::from(hash)))
}

/// `name`, changed if GLSL does not allow it.
fn legal(mut name: String) -> String {
    let has_run = name.as_bytes().windows(2).any(|pair| pair == b"__");
    if has_run || !name.is_ascii() || name.len() > MAX_LENGTH || reserved::starts_badly(name.as_bytes()) {
        name = respell(&name);
    }
    if !name.ends_with('_') && (reserved::is_word(name.as_bytes()) || reserved::is_in_family(name.as_bytes())) {
        name.push('_');
    }
    name
}

/// `name` in ASCII, without the runs of `_` and the beginnings that GLSL keeps for itself.
fn respell(name: &str) -> String {
    let mut spelled = String::new();
    for character in name.chars() {
        match character {
            '_' if spelled.ends_with('_') => {}
            _ if character.is_ascii() => spelled.push(character),
            _ => spelled += &format!("u{:04x}", u32::from(character)),
        }
    }
    spelled.truncate(MAX_LENGTH);
    match spelled.as_bytes() {
        [b'0'..=b'9', ..] => format!("_{spelled}"),
        [] | [b'_'] => "unnamed".to_owned(),
        _ if reserved::starts_badly(spelled.as_bytes()) => format!("r_{}", spelled.trim_start_matches('_')),
        _ => spelled,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_passes_the_quick_test_needs_no_change() {
        let pieces = "_ a b d f h i u l g gl GL web spirv 0 16 2D x4 vec mat int float image texture Lod exp 2 in out é Emit Vertex";
        let pieces: Vec<_> = pieces.split(' ').chain([""]).collect();
        let pairs: Vec<_> = pieces.iter().flat_map(|a| pieces.iter().map(move |b| format!("{a}{b}"))).collect();
        let triples = pairs.iter().flat_map(|pair| pieces.iter().map(move |last| format!("{pair}{last}")));
        let mut quick = 0;
        for name in triples.chain(reserved::WORDS.split(' ').map(str::to_owned)) {
            if joined(&[&name]).is_some_and(|(word, _)| reserved::is_surely_legal(word)) {
                assert_eq!(legal(name.clone()), name);
                quick += 1;
            }
        }
        assert!(quick > 10_000);
    }
}
