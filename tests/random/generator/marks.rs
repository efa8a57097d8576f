//! Marks the parts of a program that the reducer may replace with something simpler.
//!
//! A part is written as `OPEN`, its replacement, `MIDDLE`, its text and `CLOSE`.

pub const OPEN: char = '\u{1}';
pub const MIDDLE: char = '\u{2}';
pub const CLOSE: char = '\u{3}';

pub fn replaceable(text: &str, replacement: &str) -> String {
    format!("{OPEN}{replacement}{MIDDLE}{text}{CLOSE}")
}

pub fn removable(text: &str) -> String {
    replaceable(text, "")
}

/// The Rust source, without the marks.
pub fn strip(marked: &str) -> String {
    let texts = marked.split(OPEN).map(|part| part.split_once(MIDDLE).map_or(part, |(_, text)| text));
    texts.flat_map(|text| text.split(CLOSE)).collect()
}
