//! Names that are not Rust's: hashes, and the shortest that are free.

use super::{Name, Names, hash_of_text, legal};
use crate::hash::Map;
use crate::style::TextFunction;

#[derive(Default)]
pub(super) struct Renaming {
    hash: Option<TextFunction<u64>>,
    hashes: Map<String, u64>,
    short: Option<ShortNames>,
}

/// Scopes nest, so a name can be chosen by how many others are in scope.
struct ShortNames {
    /// How many were in scope when shortening began.
    first: usize,
    /// For each further position in the scope, its name and that name's hash.
    chosen: Vec<(Name, u64)>,
    candidates: core::ops::RangeFrom<usize>,
}

impl Names {
    /// Hashes each name that is claimed from now on.
    #[cold]
    pub fn hash_with(&mut self, hash: &TextFunction<u64>) {
        self.renaming.get_or_insert_default().hash = Some(hash.clone());
    }

    /// Gives the shortest free name for each that is claimed from now on. No scope that is open now may be left.
    #[cold]
    pub fn shorten(&mut self) {
        let short = ShortNames { first: self.scope.len(), chosen: Vec::new(), candidates: 0.. };
        self.renaming.get_or_insert_default().short = Some(short);
    }

    #[cold]
    pub(super) fn claim_renamed(&mut self, namespace: u64, parts: &[&str]) -> Name {
        let mut renaming = self.renaming.take().unwrap_or_default();
        let name = match (&mut renaming.short, &renaming.hash, parts.concat()) {
            (Some(short), ..) => self.claim_short(short),
            (_, Some(hash), name) if !name.is_empty() => {
                let hash = *renaming.hashes.entry(name).or_insert_with_key(|name| hash.0(name));
                self.claim_changed(namespace, &[&format!("h_{hash:x}")])
            }
            _ => self.claim_changed(namespace, parts),
        };
        self.renaming = Some(renaming);
        name
    }

    fn claim_short(&mut self, short: &mut ShortNames) -> Name {
        if let Some(&(name, hash)) = short.chosen.get(self.scope.len() - short.first)
            && self.take(hash).is_ok()
        {
            return name;
        }
        let is_free = |name: &String| legal(name.clone()) == *name && self.take(hash_of_text(name)).is_ok();
        let text = short.candidates.by_ref().map(short_name).find(is_free).expect("there is no last name");
        let name = self.verbatim(&[&text]);
        short.chosen.push((name, hash_of_text(&text)));
        name
    }
}

/// `a` to `Z`, then `aa` and so on.
fn short_name(number: usize) -> String {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let rests = core::iter::successors(Some(number), |rest| (rest / LETTERS.len()).checked_sub(1));
    rests.map(|rest| char::from(LETTERS[rest % LETTERS.len()])).collect()
}

#[test]
fn short_names_avoid_keywords_and_what_is_in_scope() {
    let mut names = Names::new(16);
    names.claim(&["b"]);
    names.shorten();
    let (scope, mut seen) = (names.enter(), std::collections::BTreeSet::from(["b".to_owned()]));
    for _ in 0..5000 {
        let name = names.claim(&["long_name"]);
        assert!(seen.insert(names.get(name)));
    }
    assert!(["do", "if", "in", "gl"].iter().all(|&word| !seen.contains(word)));
    names.leave(scope);
    assert_eq!([(); 2].map(|()| names.claim(&["other"])).map(|name| names.get(name)), ["a", "c"]);
}
