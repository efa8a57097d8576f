//! Finds the modules in the text of a Rust file, and the items of each without their bodies.
//!
//! A lexer would do for the items, but it tells a macro no positions, and rustc's follows the macro's edition.

use std::ops::Range;
use std::path::Path;

/// A file, or an inline module.
#[derive(Default)]
pub struct Outline {
    /// The attributes and name of a module that is declared in the file.
    pub header: String,
    /// Where that has the string of a `#[path]`.
    path: Option<usize>,
    /// Its items, with nothing in the braces of any but structs, imports, and our traits and impls.
    pub items: String,
    /// The position of its text.
    pub range: Range<usize>,
    /// Where the last token of each item starts, which is a `;` or a pair of braces.
    pub bodies: Vec<usize>,
    pub modules: Vec<Outline>,
    /// The headers of the modules that have files of their own.
    pub file_modules: Vec<Outline>,
    /// Its impls that have no attribute of ours, each with nothing in the braces of its functions.
    pub plain_impls: Vec<String>,
    /// Whether some of `items` are from a `shades!`.
    pub has_block: bool,
}

/// Which bodies an outline keeps.
#[derive(Clone, Copy, PartialEq)]
enum Kept {
    None,
    /// Those of generic functions and impls that have our attribute.
    Marked,
    /// Those of all generic functions and impls.
    Generic,
    All,
}

impl Kept {
    /// Inside the item that has this header.
    fn inside(self, header: &str) -> Self {
        let is_generic = || {
            let after_name = header.split_once("fn ").map(|(_, rest)| rest.trim_start_matches(|it| !is_separator(it)));
            header.contains("impl<")
                || has_any(header, &["trait"])
                || after_name.is_some_and(|rest| rest.starts_with('<') || has_any(rest, &["impl"]))
        };
        match self {
            Self::Marked if has_any(header, &["shader"]) => Self::Generic.inside(header),
            Self::Generic if is_generic() => Self::All,
            same => same,
        }
    }
}

impl Outline {
    /// The module that stands for a `shades!`, where generic bodies are kept.
    pub const BLOCK: &str = "__shades";

    /// The text of `file`, as rustc has it.
    pub fn text(file: &Path) -> Option<String> {
        let text = std::fs::read_to_string(file).ok()?;
        let is_plain = !text.starts_with('\u{feff}') && !text.as_bytes().contains(&b'\r');
        Some(if is_plain { text } else { text.trim_start_matches('\u{feff}').replace("\r\n", "\n") })
    }

    pub fn of(text: &str) -> Option<Self> {
        Self::of_range(&code(text.as_bytes())?, 0..text.len(), Kept::None)
    }

    /// Likewise, but generic shader code keeps each body, as the argument of a macro that spares the parser. So do macros that write shader code.
    pub fn with_generic_bodies(text: &str) -> Option<Self> {
        Self::of_range(&code(text.as_bytes())?, 0..text.len(), Kept::Marked)
    }

    /// What the module's `#[path]` says in the file's `text`.
    pub fn path<'a>(&self, text: &'a str) -> Option<&'a str> {
        text[self.path?..].split('"').nth(1)
    }

    /// Adds the `header` that ends at `end`.
    fn under(self, header: &str, end: usize) -> Self {
        let after = header.split_once("#[path").and_then(|(_, rest)| rest.trim_start().strip_prefix('='));
        Self { header: header.to_owned(), path: after.map(|rest| end - rest.trim_start().len()), ..self }
    }

    pub fn attributes(&self) -> &str {
        self.header.rsplit_once(']').map_or("", |(attributes, _)| attributes)
    }

    pub fn name(&self) -> &str {
        self.header.split_whitespace().last().unwrap_or_default().trim_start_matches("r#")
    }

    fn of_range(code: &str, range: Range<usize>, kept: Kept) -> Option<Self> {
        let (mut outline, bytes) = (Self { range: range.clone(), ..Self::default() }, code.as_bytes());
        let (mut copied, mut at, mut depth) = (range.start, range.start, 0_i32);
        while at < range.end {
            let is_dropped = match bytes[at] {
                b'{' if depth == 0
                    && let Some(before) = before_our_macro(&code[copied..at]) =>
                {
                    let end = closing(bytes, at)?;
                    let mut inner = Self::of_range(code, at + 1..end, kept.inside("shader"))?;
                    match kept {
                        Kept::None => outline.items.extend([before, &inner.items]),
                        _ => outline.items.extend([before, " mod ", Self::BLOCK, "{", &inner.items, "}"]),
                    }
                    outline.bodies.append(&mut inner.bodies);
                    let covered = |module: Self| Self { header: format!("#[shader]{}", module.header), ..module };
                    outline.modules.extend(inner.modules.into_iter().filter(|_| kept != Kept::None).map(covered));
                    outline.has_block = true;
                    (copied, at) = (end + 1, end + 1);
                    continue;
                }
                b'{' => {
                    let header = code[copied..at].rsplit([';', '}']).next()?;
                    let mut words = header.rsplit(is_separator).filter(|word| !word.is_empty());
                    if depth == 0 {
                        outline.bodies.push(at);
                        let kept = kept.inside(header);
                        let is_covered = matches!(kept, Kept::Generic | Kept::All);
                        if is_module(header) {
                            let inner = Self::of_range(code, at + 1..closing(bytes, at)?, kept)?;
                            outline.modules.push(inner.under(header, at));
                        } else if kept != Kept::None && has_any(header, &["macro_rules"]) {
                            let end = closing(bytes, at)?;
                            if is_covered || has_any(&code[at..end], &["shader", "shades"]) {
                                outline.items += &code[copied..=end];
                                (copied, at) = (end + 1, end + 1);
                                continue;
                            }
                        } else if kept == Kept::All && has_any(header, &["fn"]) {
                            let end = closing(bytes, at)?;
                            outline.items.extend([&code[copied..=at], "body!", &code[at..=end]]);
                            (copied, at) = (end, end + 1);
                            continue;
                        } else if !is_covered && is_plain_impl(header) {
                            let members = Self::of_range(code, at + 1..closing(bytes, at)?, kept)?.items;
                            outline.plain_impls.push(format!("{header} {{ {members} }}"));
                        } else if (is_covered || has_any(header, &["shader"])) && has_members(header) {
                            let end = closing(bytes, at)?;
                            outline.items.extend([&code[copied..=at], &Self::of_range(code, at + 1..end, kept)?.items]);
                            (copied, at) = (end, end + 1);
                            continue;
                        }
                    }
                    !words.any(|word| word == "struct" || word == "use" || (word == "enum" && kept != Kept::None))
                }
                b'(' | b'[' if code[..at].trim_end().strip_suffix('!').is_some_and(|rest| !rest.ends_with('#')) => true,
                b'(' | b'[' | b')' | b']' => {
                    depth += if matches!(bytes[at], b'(' | b'[') { 1 } else { -1 };
                    at += 1;
                    continue;
                }
                b';' if depth == 0 => {
                    let header = code[copied..at].rsplit([';', '}']).next()?;
                    outline.file_modules.extend(is_module(header).then(|| Self::default().under(header, at)));
                    outline.bodies.push(at);
                    at += 1;
                    continue;
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            let end = closing(bytes, at)?;
            outline.items += &code[copied..if is_dropped { at + 1 } else { end }];
            (copied, at) = (end, end + 1);
        }
        outline.items += code.get(copied..range.end)?;
        (depth == 0).then_some(outline)
    }
}

/// What is left of `code` without the `shades!` that it ends in, if that starts an item.
fn before_our_macro(code: &str) -> Option<&str> {
    let before = code.trim_end().strip_suffix("shades!")?;
    let before = before.strip_suffix("shades_core::").unwrap_or(before).trim_end();
    (before.is_empty() || before.ends_with([';', '}'])).then_some(before)
}

/// A header is cut short where it has a `;` or a macro in brackets. It then closes one that it has not opened.
fn is_plain_impl(header: &str) -> bool {
    let is_whole = || header.matches(['(', '[']).count() == header.matches([')', ']']).count();
    has_any(header, &["impl"]) && !has_any(header, &["fn", "shader"]) && is_whole()
}

fn is_module(header: &str) -> bool {
    header.rsplit(is_separator).filter(|word| !word.is_empty()).nth(1) == Some("mod")
}

fn has_members(header: &str) -> bool {
    has_any(header, &["impl", "trait"]) && !has_any(header, &["fn"])
}

fn has_any(header: &str, words: &[&str]) -> bool {
    header.split(is_separator).any(|word| words.contains(&word))
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || (letter.is_ascii_punctuation() && letter != '_' && letter != '#')
}

/// The position of the bracket that closes the one at `at`.
fn closing(code: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0;
    while at < code.len() {
        match code[at] {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth == 1 => return Some(at),
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    None
}

/// `text` with each comment blanked, and `""` for each string and character. All else stays in its place.
fn code(text: &[u8]) -> Option<String> {
    let (mut code, mut at) = (text.to_vec(), 0);
    while at < text.len() {
        if !matches!(text[at], b'/' | b'"' | b'\'') {
            at += 1;
            continue;
        }
        let rest = &text[at..];
        let (start, length) = match rest {
            [b'/', b'/', ..] => (at, rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (at, block_comment(rest)?),
            [b'"', ..] | [b'\'', b'\\' | b'\x80'..=u8::MAX, ..] | [b'\'', _, b'\'', ..] if !is_lifetime(rest) => {
                literal(&code[..at], rest)?
            }
            _ => {
                at += 1;
                continue;
            }
        };
        code[start..at + length].fill(b' ');
        if rest[0] != b'/' {
            code[start..start + 2].fill(b'"');
        }
        at += length;
    }
    String::from_utf8(code).ok()
}

/// Whether a quote with something other than ASCII after it starts no character.
fn is_lifetime(text: &[u8]) -> bool {
    matches!(*text, [b'\'', first @ b'\x80'..=u8::MAX, ..] if text.get(1 + first.leading_ones() as usize) != Some(&b'\''))
}

fn block_comment(text: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        let (change, step) = match text.get(at..at + 2)? {
            b"/*" => (1, 2),
            b"*/" => (-1, 2),
            _ => (0, 1),
        };
        (depth, at) = (depth + change, at + step);
    }
    Some(at)
}

/// Where the literal whose quote starts `text` has its prefix in `before`, and its length from that quote.
fn literal(before: &[u8], text: &[u8]) -> Option<(usize, usize)> {
    let hashes = before.iter().rev().take_while(|&&byte| byte == b'#').count();
    let before = &before[..before.len() - hashes];
    let word = before.rsplit(|&byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_').next()?;
    if text[0] == b'"' && matches!(word, b"r" | b"br" | b"cr") {
        let end = [&b"\""[..], &b"#".repeat(hashes)].concat();
        let length = text[1..].windows(end.len()).position(|window| window == end)?;
        return Some((before.len() - word.len(), 1 + length + end.len()));
    }
    let mut at = 1;
    while *text.get(at)? != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some((before.len() + hashes - if hashes == 0 && matches!(word, b"b" | b"c") { 1 } else { 0 }, at + 1))
}

#[cfg(test)]
mod tests {
    use super::Outline;

    fn items(text: &str) -> String {
        Outline::of(text).unwrap().items.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_literals_hide_no_item_and_show_none() {
        for hiding in [
            "// }\n",
            "/* /* } */ \" */",
            "/*/ } */",
            r#""\"}\\""#,
            r#"r"\""#,
            r###"br##"}"#"##"###,
            r#"bar"\"}""#,
            r"'}' '\'' '\u{7d}' b'{' '\\'",
            "'\"' 'é' 'a: { '😀' } 'été: {}",
        ] {
            assert_eq!(items(&format!("fn a() {{ {hiding} }} type B = C;")), "fn a() {} type B = C;", "{hiding}");
        }
        assert_eq!(items("#![doc = r#\"a\"#] const A: &[u8] = b\"a\";"), r#"#![doc = "" ] const A: &[u8] = "" ;"#);
    }

    #[test]
    fn only_structs_and_imports_keep_their_braces() {
        let text =
            "pub(crate)use a::{b, c::{d}}; struct A { b: u8 } fn f() { g() } m!(fn h() { a#b }); impl A { fn i() {} }";
        assert_eq!(items(text), "pub(crate)use a::{b, c::{d}}; struct A { b: u8 } fn f() {} m!(); impl A {}");
    }

    #[test]
    fn only_our_own_macro_is_opened() {
        assert_eq!(
            items("use a; shades! { fn f() { g() } } shades_core::shades! { use b; }"),
            "use a; fn f() {} use b;"
        );
        for text in ["my_shades! {}", "other::shades! {}", "#[cfg(a)] shades! {}"] {
            assert_eq!(items(text), text);
        }
    }

    #[test]
    fn a_body_belongs_to_the_module_around_it() {
        let text = "fn a() { mod b {} } pub mod c { fn d(_: [u8; { 1 }]) {} }";
        let file = Outline::of(text).unwrap();
        assert_eq!((file.bodies, file.modules.len()), (vec![7, 30], 1));
        assert_eq!(file.modules[0].bodies, [text.rfind("{}").unwrap()]);
    }

    #[test]
    fn a_module_shows_its_path() {
        let text = r##"#[path = "a;b.rs"] pub mod a; /* #[path = "x"] */ mod b; #[path = r#"c"#] mod c { mod d; }"##;
        let file = Outline::of(text).unwrap();
        let modules = file.file_modules.iter().chain(&file.modules).chain(&file.modules[0].file_modules);
        let found: Vec<_> = modules.map(|module| (module.name(), module.path(text))).collect();
        assert_eq!(found, [("a", Some("a;b.rs")), ("b", None), ("c", Some("c")), ("d", None)]);
    }

    #[test]
    fn only_impls_that_are_not_ours_are_plain() {
        let text =
            "impl A { fn a() { b() } } #[shader] impl B {} impl C for D {} fn e(_: impl F) {} shades! { impl G {} }";
        assert_eq!(Outline::of(text).unwrap().plain_impls, ["impl A  {  fn a() {}  }", " impl C for D  {  }"]);
        assert!(Outline::of("#[shader] #[doc = a!(b)] impl C {}").unwrap().plain_impls.is_empty());
    }

    #[test]
    fn an_unfinished_file_has_no_outline() {
        for text in ["fn a() {", "fn a(", "/* /* */", "\"", "r#\"\"", "'\\"] {
            assert!(Outline::of(text).is_none(), "{text}");
        }
    }
}
