//! Reads the file around a single `#[shader]` item or a `shades!`, to be as sure of its names as a `#[shader] mod` is.
//!
//! Wherever the text might not be all that there is to the item's module, nothing is seen, and rustc is asked.

use super::Sight;
use super::outline::Outline;
use crate::tokens::{mentions, parse};
use proc_macro::{Span, TokenStream};
use proc_macro2::{Ident, TokenTree};
use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The attributes that are known to leave a module's names alone.
const INERT: &str = "allow cfg cold deny deprecated doc expect forbid ignore inline macro_export macro_use \
    must_use non_exhaustive path repr rustfmt shader shades_core should_panic test track_caller warn";
const INERT_DERIVES: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd \
    Deserialize Pod Serialize ShaderType Zeroable bytemuck core encase serde std";

const CHANGED: &str = "this file has changed while rustc was compiling it; build again";

struct File {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
    /// The scope of each item whose body opens at this position.
    scopes: HashMap<usize, Sight>,
    /// Whether an item has been compiled by what this text says.
    is_relied_on: bool,
}

/// What is certain around `item`. It fails if an earlier item has relied on a text that is not the one that rustc has read.
pub fn around(item: &TokenStream) -> syn::Result<Sight> {
    thread_local!(static FILES: RefCell<HashMap<PathBuf, Option<File>>> = RefCell::default());
    let spans: Vec<_> = item.clone().into_iter().map(|token| token.span()).collect();
    let Some((body, path)) = spans.last().and_then(|last| Some((last, last.local_file()?))) else {
        return Ok(Sight::default());
    };
    FILES.with_borrow_mut(|files| {
        let entry = files.entry(path.clone()).or_insert_with(|| File::read(path));
        let Some(mut file) = entry.take() else { return Ok(Sight::default()) };
        if !spans.iter().all(|span| file.agrees(span)) {
            return if file.is_relied_on {
                Err(syn::Error::new((*body).into(), CHANGED))
            } else {
                Ok(Sight::default())
            };
        }
        let sight = file.position(body).and_then(|position| file.scopes.get(&position).cloned());
        file.is_relied_on |= sight.is_some();
        *entry = Some(file);
        Ok(sight.unwrap_or_default())
    })
}

impl File {
    fn read(path: PathBuf) -> Option<Self> {
        if crate::editor::is_host() || !is_module(&path) {
            return None;
        }
        // As rustc has it.
        let text = fs::read_to_string(&path).ok()?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (mut line_starts, mut scopes) = (vec![0], HashMap::new());
        for (position, _) in text.match_indices('\n') {
            line_starts.push(position + 1);
        }
        add_scopes(&Outline::of(&text)?, &Sight::default(), &mut scopes);
        Some(Self { path, text, line_starts, scopes, is_relied_on: false })
    }

    fn position(&self, span: &Span) -> Option<usize> {
        let start = *self.line_starts.get(span.line().checked_sub(1)?)?;
        Some(start + self.text[start..].char_indices().nth(span.column().checked_sub(1)?)?.0)
    }

    /// Whether rustc has the same text at `span`, if that is in this file.
    fn agrees(&self, span: &Span) -> bool {
        // What a macro has joined from two files has no text.
        let Some(text) = span.source_text().filter(|text| !text.is_empty()) else { return true };
        self.position(span).is_some_and(|position| self.text[position..].starts_with(&text))
            || span.local_file().as_ref() != Some(&self.path)
    }
}

/// Whether `path` is the crate's root, or `mod` items lead to it from there. A file that is `include!`d is only part of a module.
///
/// An editor, whose text may not be saved, is given no root.
fn is_module(path: &Path) -> bool {
    let mut roots = std::env::args_os().map(PathBuf::from).filter(|it| it.extension().is_some_and(|it| it == "rs"));
    roots.next().is_some_and(|root| is_below(&root, path))
}

fn is_below(root: &Path, path: &Path) -> bool {
    if path == root {
        return true;
    }
    let module = if path.ends_with("mod.rs") { path.parent().unwrap_or(path) } else { &path.with_extension("") };
    let (Some(folder), Some(name)) = (module.parent(), module.file_name()) else { return false };
    let declaration = format!("mod {};", name.display());
    let declares = |parent: &Path| {
        let is_declaration = |line: &str| line.ends_with(&declaration) && line.starts_with(char::is_alphabetic);
        fs::read_to_string(parent).is_ok_and(|text| text.lines().any(is_declaration)) && is_below(root, parent)
    };
    if root.parent() == Some(folder) {
        declares(root)
    } else {
        declares(&folder.join("mod.rs")) || declares(&folder.with_extension("rs"))
    }
}

fn add_scopes(module: &Outline, outer: &Sight, scopes: &mut HashMap<usize, Sight>) {
    let tokens = parse(&module.items);
    if !has_inert_attributes(tokens.clone()) {
        return;
    }
    let Ok(syn::File { items, .. }) = syn::parse2(tokens) else { return };
    let sight = outer.in_plain_module(&items);
    for &body in &module.bodies {
        scopes.insert(body, sight.clone());
    }
    for inner in &module.modules {
        add_scopes(inner, &sight, scopes);
    }
}

/// Any other attribute may be a macro, which can declare names and move items.
fn has_inert_attributes(items: proc_macro2::TokenStream) -> bool {
    let is_among = |list: &str, name: &Ident| {
        let name = name.to_string();
        list.split(' ').any(|known| known == name)
    };
    let mut tokens = items.into_iter();
    while let Some(token) = tokens.next() {
        if matches!(token, TokenTree::Punct(hash) if hash.as_char() == '#')
            && let Some(TokenTree::Group(attribute)) = tokens.next()
        {
            let mut parts = attribute.stream().into_iter();
            match (parts.next(), parts.next()) {
                (Some(TokenTree::Ident(name)), Some(TokenTree::Group(derived)))
                    if name == "derive" && !mentions(derived.stream(), &|name| !is_among(INERT_DERIVES, name)) => {}
                (Some(TokenTree::Ident(name)), _) if is_among(INERT, &name) => {}
                _ => return false,
            }
        }
    }
    true
}
