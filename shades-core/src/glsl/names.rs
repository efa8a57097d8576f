//! Turns Rust's names into legal ones that hide nothing.

use super::reserved;
use crate::hash::{Map, map_with_capacity};
use core::fmt::Write;

/// WebGL allows 1,024 bytes, and a suffix must still fit.
const MAX_LENGTH: usize = 200;

#[derive(Clone, Copy, Default)]
pub(super) struct Name {
    start: u32,
    end: u32,
}

pub(super) struct Names {
    text: String,
    /// The hashes of the names in scope, each with the last suffix that was tried for it.
    taken: Map<u64, u32>,
    /// The same, in order of declaration.
    scope: Vec<u64>,
}

impl Names {
    pub fn new(expected: usize) -> Self {
        Self {
            text: String::with_capacity(expected * 12),
            taken: map_with_capacity(expected.min(100)),
            scope: Vec::with_capacity(expected.min(100)),
        }
    }

    #[inline]
    pub fn get(&self, name: Name) -> &str {
        &self.text[name.start as usize..name.end as usize]
    }

    /// Returns what [`Self::leave`] takes.
    #[inline]
    pub fn enter(&self) -> usize {
        self.scope.len()
    }

    /// Frees the names that were claimed since.
    #[inline]
    pub fn leave(&mut self, mark: usize) {
        for hash in self.scope.drain(mark..) {
            self.taken.remove(&hash);
        }
    }

    /// A name made of `parts` that nothing in scope has.
    pub fn claim(&mut self, parts: &[&str]) -> Name {
        self.claim_in(0, parts)
    }

    /// As [`Self::claim`], among the names of another `namespace`, such as a struct's members.
    pub fn claim_in(&mut self, namespace: u64, parts: &[&str]) -> Name {
        let start = self.text.len();
        parts.iter().for_each(|part| self.text.push_str(part));
        let base = self.legalise(start) ^ namespace;
        let (mut hash, end) = (base, self.text.len());
        while self.taken.contains_key(&hash) {
            let suffix = self.taken.entry(base).or_default();
            *suffix += 1;
            self.text.truncate(end);
            let separator = if self.text.ends_with('_') { "" } else { "_" };
            let _ = write!(self.text, "{separator}{suffix}");
            hash = hash_of(&self.text[start..]) ^ namespace;
        }
        self.taken.insert(hash, 0);
        self.scope.push(hash);
        Name { start: start as u32, end: self.text.len() as u32 }
    }

    /// Makes the text from `start` on a name that GLSL allows, and returns its hash.
    fn legalise(&mut self, start: usize) -> u64 {
        let name = &self.text[start..];
        let (mut hash, mut previous, mut is_legal, mut is_lower_case) = (reserved::SEED, 0, true, true);
        for byte in name.bytes() {
            hash = reserved::extend(hash, byte);
            is_legal &= byte.is_ascii() && (byte, previous) != (b'_', b'_');
            is_lower_case &= byte >= b'_';
            previous = byte;
        }
        // With a suffix, `gl` would start with `gl_` too.
        let is_prefix = matches!(name, "gl" | "GL" | "webgl" | "spirv" | "_" | "");
        if !is_legal
            || is_prefix
            || name.len() > MAX_LENGTH
            || name.as_bytes()[0].is_ascii_digit()
            || reserved::has_reserved_prefix(name)
        {
            let spelled = respell(name);
            self.text.replace_range(start.., &spelled);
            return self.legalise(start);
        }
        if reserved::is_word(hash) || (!is_lower_case && previous != b'_' && reserved::is_in_family(name)) {
            self.text.push('_');
            return reserved::extend(hash, b'_');
        }
        hash
    }
}

fn hash_of(name: &str) -> u64 {
    name.bytes().fold(reserved::SEED, reserved::extend)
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
    spelled.truncate(MAX_LENGTH - 2);
    match spelled.as_bytes() {
        [b'0'..=b'9', ..] => format!("_{spelled}"),
        [] | [b'_'] => "unnamed".to_owned(),
        _ if reserved::has_reserved_prefix(&format!("{spelled}_")) => format!("r_{}", spelled.trim_start_matches('_')),
        _ => spelled,
    }
}
