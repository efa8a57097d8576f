//! Turns Rust's names into legal ones that hide nothing.

use super::reserved;
use super::text::{CHUNK, Text};
use core::fmt::Write;

/// WebGL allows 1,024 bytes, and a suffix must still fit.
const MAX_LENGTH: usize = 200;

/// Follows the last name, so that each has a whole [`CHUNK`] to copy.
const PADDING: &str = "                ";

#[derive(Clone, Copy, Default)]
pub(super) struct Name {
    start: u32,
    end: u32,
}

pub(super) struct Names {
    text: String,
    /// The names in scope, in order of declaration.
    scope: Vec<Taken>,
    /// For each bucket of hashes, one past the latest name in `scope` that falls into it.
    latest: Vec<u32>,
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
        let latest = vec![0; expected.next_power_of_two()];
        Self {
            text: String::with_capacity(expected * 12) + PADDING,
            scope: Vec::with_capacity(expected.min(60)),
            latest,
        }
    }

    #[inline]
    pub fn get(&self, name: Name) -> &str {
        &self.text[name.start as usize..name.end as usize]
    }

    #[inline(always)]
    pub fn print(&self, name: Name, out: &mut Text) {
        out.push_start(&self.text.as_bytes()[name.start as usize..], (name.end - name.start) as usize);
    }

    /// A name of GLSL's own.
    pub fn verbatim(&mut self, name: &str) -> Name {
        self.text.truncate(self.text.len() - CHUNK);
        let start = self.text.len();
        self.text.push_str(name);
        self.finish(start)
    }

    fn finish(&mut self, start: usize) -> Name {
        let name = Name { start: start as u32, end: self.text.len() as u32 };
        self.text.push_str(PADDING);
        name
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
        (hash >> 24 ^ hash) as usize & (self.latest.len() - 1)
    }

    #[inline]
    fn find(&self, hash: u64) -> Option<usize> {
        let mut position = (self.latest[self.bucket(hash)] as usize).checked_sub(1)?;
        while self.scope[position].hash != hash {
            position = (self.scope[position].previous as usize).checked_sub(1)?;
        }
        Some(position)
    }

    /// A name made of `parts` that nothing in scope has.
    pub fn claim(&mut self, parts: &[&str]) -> Name {
        self.claim_in(0, parts)
    }

    /// As [`Self::claim`], among the names of another `namespace`, such as a struct's members.
    pub fn claim_in(&mut self, namespace: u64, parts: &[&str]) -> Name {
        self.text.truncate(self.text.len() - CHUNK);
        let start = self.text.len();
        parts.iter().for_each(|part| self.text.push_str(part));
        let mut hash = self.legalise(start) ^ namespace;
        if let Some(base) = self.find(hash) {
            let end = self.text.len() + usize::from(!self.text.ends_with('_'));
            self.text.push('_');
            while self.find(hash).is_some() {
                self.scope[base].suffix += 1;
                self.text.truncate(end);
                let _ = write!(self.text, "{}", self.scope[base].suffix);
                hash = hash_of(&self.text[start..]) ^ namespace;
            }
        }
        let bucket = self.bucket(hash);
        self.scope.push(Taken { hash, previous: self.latest[bucket], suffix: 0 });
        self.latest[bucket] = self.scope.len() as u32;
        self.finish(start)
    }

    /// Makes the text from `start` on a name that GLSL allows, and returns its hash.
    fn legalise(&mut self, start: usize) -> u64 {
        let name = &self.text[start..];
        let (mut hash, mut previous, mut all_bits, mut least, mut has_double) = (reserved::SEED, 0, 0, u8::MAX, false);
        for byte in name.bytes() {
            hash = reserved::extend(hash, byte);
            (all_bits, least) = (all_bits | byte, least.min(byte));
            has_double |= (byte == b'_') & (previous == b'_');
            previous = byte;
        }
        if !all_bits.is_ascii() || has_double || name.len() > MAX_LENGTH || reserved::starts_badly(name) {
            let spelled = respell(name);
            self.text.replace_range(start.., &spelled);
            return self.legalise(start);
        }
        let is_lower_case = least >= b'_';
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
        _ if reserved::starts_badly(&spelled) => format!("r_{}", spelled.trim_start_matches('_')),
        _ => spelled,
    }
}
