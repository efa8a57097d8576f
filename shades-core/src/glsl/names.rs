//! Turns Rust's names into legal ones that hide nothing.

use super::reserved::{self, Scan};
use super::text::{CHUNK, Text};

/// WebGL allows 1,024 bytes, and a suffix must still fit.
const MAX_LENGTH: usize = 200;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Name {
    start: u32,
    end: u32,
}

pub(super) struct Names {
    /// The names one after another, and then a [`CHUNK`] of padding.
    text: Vec<u8>,
    /// The names in scope, in order of declaration.
    scope: Vec<Taken>,
    /// For each bucket of hashes, the latest name in `scope` that falls into it, or [`NONE`].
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
        let mut text = Vec::with_capacity(expected * 12);
        text.extend_from_slice(&[0; CHUNK]);
        Self {
            text,
            scope: Vec::with_capacity(expected.min(60)),
            latest: vec![NONE; expected.next_power_of_two().min(1 << 12)],
        }
    }

    #[inline]
    fn bytes(&self, name: Name) -> &[u8] {
        &self.text[name.start as usize..name.end as usize]
    }

    pub fn get(&self, name: Name) -> String {
        str::from_utf8(self.bytes(name)).expect("a name is made of whole strings").to_owned()
    }

    #[inline(always)]
    pub fn print(&self, name: Name, out: &mut Text) {
        out.push_start(&self.text[name.start as usize..], (name.end - name.start) as usize);
    }

    /// Adds a name as it is.
    #[inline]
    pub fn verbatim(&mut self, parts: &[&str]) -> Name {
        self.extended(Name { start: self.end(), end: self.end() }, parts)
    }

    fn end(&self) -> u32 {
        (self.text.len() - CHUNK) as u32
    }

    /// `name` with `parts` in place of whatever follows it. It must be the last.
    #[inline(always)]
    fn extended(&mut self, name: Name, parts: &[&str]) -> Name {
        let mut end = name.end as usize;
        for part in parts {
            self.text.truncate(end);
            // `Scan` reads whole words next, and a read stalls unless one write covers it.
            let (words, rest) = part.as_bytes().as_chunks::<8>();
            words.iter().for_each(|word| self.text.extend_from_slice(word));
            self.text.extend_from_slice(&short_word(rest).to_le_bytes());
            end += part.len();
        }
        self.text.extend_from_slice(&[0; CHUNK]);
        self.text.truncate(end + CHUNK);
        Name { end: end as u32, ..name }
    }

    #[inline]
    fn scan(&self, name: Name) -> Scan {
        Scan::of(&self.text[name.start as usize..], (name.end - name.start) as usize)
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
        (hash >> 16) as usize & (self.latest.len() - 1)
    }

    #[inline]
    fn find(&self, hash: u64) -> Option<usize> {
        let mut position = self.latest[self.bucket(hash)] as usize;
        while self.scope.get(position)?.hash != hash {
            position = self.scope[position].previous as usize;
        }
        Some(position)
    }

    /// A name made of `parts` that nothing in scope has.
    pub fn claim(&mut self, parts: &[&str]) -> Name {
        self.claim_in(0, parts)
    }

    /// As [`Self::claim`], among the names of another `namespace`, such as a struct's members.
    pub fn claim_in(&mut self, namespace: u64, parts: &[&str]) -> Name {
        let name = self.verbatim(parts);
        let (mut name, mut hash) = self.legalise(name);
        if let Some(taken) = self.find(hash ^ namespace) {
            let (base, separator) = (name, if self.bytes(name).ends_with(b"_") { "" } else { "_" });
            while self.find(hash ^ namespace).is_some() {
                self.scope[taken].suffix += 1;
                name = self.extended(base, &[separator, &self.scope[taken].suffix.to_string()]);
                hash = self.scan(name).hash;
            }
        }
        let bucket = self.bucket(hash ^ namespace);
        self.scope.push(Taken { hash: hash ^ namespace, previous: self.latest[bucket], suffix: 0 });
        self.latest[bucket] = self.scope.len() as u32 - 1;
        name
    }

    /// Makes the last name one that GLSL allows, and also returns its hash.
    #[inline]
    fn legalise(&mut self, mut name: Name) -> (Name, u64) {
        let mut scan = self.scan(name);
        if scan.is_illegal || self.bytes(name).len() > MAX_LENGTH || reserved::starts_badly(self.bytes(name)) {
            let spelled = respell(&self.get(name));
            name = self.extended(Name { end: name.start, ..name }, &[&spelled]);
            scan = self.scan(name);
        }
        let bytes = self.bytes(name);
        if reserved::is_word(scan.hash) || (scan.is_mixed && !bytes.ends_with(b"_") && reserved::is_in_family(bytes)) {
            name = self.extended(name, &["_"]);
            scan = self.scan(name);
        }
        (name, scan.hash)
    }
}

/// Up to eight bytes, padded with zeros. Overlapping reads take the place of a loop.
#[inline]
fn short_word(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&low), Some(&high)) => {
            u64::from(u32::from_le_bytes(low)) | u64::from(u32::from_le_bytes(high)) << (8 * (len - 4))
        }
        _ if len == 0 => 0,
        _ => [0, len / 2, len - 1].iter().fold(0, |word, &at| word | u64::from(bytes[at]) << (8 * at)),
    }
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
