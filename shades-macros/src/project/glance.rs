//! What the text of a file shows without parsing it. Most files of a game have no shaders, and get no more than that.

use crate::seen::Basic;
use std::collections::{BTreeSet, HashSet};

#[derive(Default)]
pub struct Glance<'a> {
    pub has_shaders: bool,
    pub has_exports: bool,
    /// The name of each `mod name;`, and the attributes before it.
    pub modules: Vec<(&'a str, String)>,
    /// Whether it takes an outline to find their files, because of a `#[path]` or an inline module around one.
    pub has_moved_modules: bool,
}

impl<'a> Glance<'a> {
    pub fn at(text: &'a str) -> Self {
        let (mut glance, mut attributes) = (Self::default(), String::new());
        for line in text.lines() {
            let start = line.trim_ascii_start();
            glance.has_shaders |= (line.contains('#') && line.contains("shader")) || start.starts_with("shades");
            glance.has_exports = glance.has_exports || may_export(start);
            match start.as_bytes().first() {
                Some(b'#' | b'm' | b'p') if let Some((before, name)) = declared_module(start) => {
                    let attributes = std::mem::take(&mut attributes) + before;
                    glance.has_moved_modules |= start.len() < line.len() || attributes.contains("path");
                    glance.modules.push((name, attributes));
                }
                Some(b'#') if line.ends_with(']') => attributes += line,
                Some(b'/') => {}
                _ => attributes.clear(),
            }
        }
        glance
    }
}

/// Whether `line` may pass on another module's items, or declare a plain one whose spelling does not show what it is.
fn may_export(line: &str) -> bool {
    let Some(line) = line.strip_prefix("pub") else { return false };
    let is_misleading = |constant: &str| {
        let (name, ty) = constant.split('=').next().and_then(|it| it.split_once(':')).unwrap_or_default();
        name.contains(char::is_lowercase) || !(ty.contains(['[', '&']) || Basic::named(ty.trim()).is_some())
    };
    ["use ", " type ", " static mut "].iter().any(|keyword| line.contains(keyword))
        || line.split_once(" const ").is_some_and(|(_, rest)| !rest.starts_with("fn ") && is_misleading(rest))
}

/// What stands before `mod name;` in `line`, and the name.
fn declared_module(line: &str) -> Option<(&str, &str)> {
    let (before, name) = line.split("//").next()?.trim_ascii_end().strip_suffix(';')?.rsplit_once("mod ")?;
    let name = name.trim_start_matches("r#");
    (!name.is_empty() && name.chars().all(is_in_word)).then_some((before, name))
}

/// The paths are those that may lead through a module.
pub fn words_and_paths(text: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    let ends_path = |letter| !is_in_word(letter) && letter != ':';
    let all: HashSet<_> = text.split(ends_path).collect();
    // An import in a function's body is known only by its path.
    let in_groups = text.match_indices("::{").flat_map(|(at, opening)| {
        let module = text[..at].rsplit(ends_path).next().unwrap_or_default();
        let group = text[at + opening.len()..].split(['{', '}']).next().unwrap_or_default();
        group.split(ends_path).filter(|name| !name.is_empty()).map(move |name| format!("{module}::{name}"))
    });
    let paths = (all.iter().filter(|path| path.contains("::")).map(|&path| path.to_owned()).chain(in_groups))
        .map(|path| path.trim_matches(':').to_owned())
        .filter(|path| path.contains("::") && !path.starts_with(char::is_uppercase));
    (all.iter().flat_map(|path| path.split(':')).map(str::to_owned).collect(), paths.collect())
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
