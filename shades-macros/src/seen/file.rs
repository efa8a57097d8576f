//! Reads the file around a single `#[shader]` item or a `shades!`, to know its names as a `#[shader] mod` does.
//!
//! Wherever the text might not be all that there is to the item's module, nothing is certain, and rustc is asked.

use super::Sight;
use super::outline::Outline;
use super::scope::{is_condition, is_shader};
use crate::declared::{Declared, Detached, Surroundings};
use crate::tokens::{mentions, parse};
use proc_macro::{Span, TokenStream};
use proc_macro2::{Ident, TokenTree};
use quote::quote;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;
use syn::{Attribute, ImplItem, Item, ItemEnum, ItemImpl, ItemStruct, Type};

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
    scopes: HashMap<usize, Rc<Scope>>,
    /// Each module's text and surroundings, inner ones first.
    modules: Vec<(Range<usize>, Rc<Surroundings>)>,
    /// Whether an item has been compiled by what this text says.
    is_relied_on: bool,
}

struct Scope {
    declared: Detached,
    /// The first item to ask takes these.
    plain_impls: Cell<Vec<String>>,
}

/// What the file shows of an item's module.
#[derive(Default)]
pub struct Around {
    pub declared: Declared,
    /// The impls without `#[shader]` that may be for shader types. Only one item of the module gets them.
    pub plain_impls: Vec<ItemImpl>,
}

impl Scope {
    fn open(&self) -> Around {
        let is_certain = |attributes: &[Attribute]| {
            !attributes.iter().any(is_condition) && has_inert_attributes(quote!(#(#attributes)*))
        };
        let read = |text: &String| {
            let mut block = syn::parse2::<ItemImpl>(parse(text)).ok().filter(|block| is_certain(&block.attrs))?;
            block.items.retain(|member| matches!(member, ImplItem::Fn(method) if is_certain(&method.attrs)));
            // The outline has no characters, which may be a type's arguments.
            let (generics, ty, bounds) = (&block.generics, &block.self_ty, &block.generics.where_clause);
            let is_intact = !quote!(#generics #ty #bounds).to_string().contains('"');
            is_intact.then_some(block)
        };
        Around {
            declared: self.declared.attach(),
            plain_impls: self.plain_impls.take().iter().filter_map(read).collect(),
        }
    }
}

/// What is known around `item`. It fails if an earlier item has relied on a text that is not the one that rustc has read.
pub fn around(item: &TokenStream) -> syn::Result<Around> {
    thread_local!(static FILES: RefCell<HashMap<PathBuf, Option<File>>> = RefCell::default());
    let spans: Vec<_> = item.clone().into_iter().map(|token| token.span()).collect();
    let Some((body, path)) = spans.last().and_then(|last| Some((last, last.local_file()?))) else {
        return Ok(Around::default());
    };
    FILES.with_borrow_mut(|files| {
        let entry = files.entry(path.clone()).or_insert_with(|| File::read(path));
        let Some(mut file) = entry.take() else { return Ok(Around::default()) };
        if !spans.iter().all(|span| file.agrees(span)) {
            return if file.is_relied_on {
                Err(syn::Error::new((*body).into(), CHANGED))
            } else {
                Ok(Around::default())
            };
        }
        let position = file.position(body);
        let around = position.and_then(|position| file.scopes.get(&position)).map(|scope| scope.open());
        file.is_relied_on |= around.is_some();
        // For an item in a body or a macro, the module around it is still a good guess.
        let guess = || {
            let (_, outside) = file.modules.iter().find(|(text, _)| position.is_some_and(|at| text.contains(&at)))?;
            Some(Around { declared: Declared::only(outside.clone()), ..Around::default() })
        };
        let around = around.or_else(guess).unwrap_or_default();
        *entry = Some(file);
        Ok(around)
    })
}

impl File {
    fn read(path: PathBuf) -> Option<Self> {
        let (outside, text) = (crate::project::surroundings(&path)?, Outline::text(&path)?);
        let (outline, mut line_starts) = (Outline::of(&text)?, vec![0]);
        line_starts.extend(text.match_indices('\n').map(|(position, _)| position + 1));
        let mut file =
            Self { path, text, line_starts, scopes: HashMap::new(), modules: Vec::new(), is_relied_on: false };
        add_scopes(&outline, &Declared::default(), outside, true, &mut file);
        Some(file)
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

/// `is_plain` is false where an attribute on a module around this one may cover its items.
fn add_scopes(module: &Outline, outer: &Declared, outside: Rc<Surroundings>, is_plain: bool, file: &mut File) {
    let tokens = parse(&module.items);
    let Ok(syn::File { mut items, .. }) = syn::parse2(tokens.clone()) else { return };
    let sight = if has_inert_attributes(tokens) { outer.sight.in_plain_module(&items) } else { Sight::default() };
    items.retain_mut(|item| {
        let needs_attribute = matches!(item, Item::Impl(_)) || (matches!(item, Item::Trait(_)) && !module.has_block);
        let attributes = crate::item::attributes_of(item).map_or(&[][..], |attributes| attributes);
        !attributes.iter().any(is_condition) && (!needs_attribute || attributes.iter().any(is_shader))
    });
    let declared = outer.inside_with(&items, sight, outside.clone());
    for inner in &module.modules {
        let header = parse(&inner.header);
        let is_uncovered = !mentions(header.clone(), &|name| name == "shader") && has_inert_attributes(header);
        add_scopes(inner, &declared, declared.surroundings_of(inner.name()), is_plain && is_uncovered, file);
    }
    let plain_impls = Cell::new(if is_plain { plain_impls(module, &items) } else { Vec::new() });
    let scope = Rc::new(Scope { declared: declared.detach(), plain_impls });
    file.modules.push((module.range.clone(), outside));
    file.scopes.extend(module.bodies.iter().map(|&body| (body, scope.clone())));
}

/// Leaves out the impls of the types that are evidently for the CPU alone.
fn plain_impls(module: &Outline, items: &[Item]) -> Vec<String> {
    let for_the_cpu = |item: &Item| match item {
        Item::Struct(ItemStruct { attrs, ident, .. }) | Item::Enum(ItemEnum { attrs, ident, .. }) => {
            (!module.has_block && !attrs.iter().any(is_shader)).then(|| ident.to_string())
        }
        _ => None,
    };
    let for_the_cpu: HashSet<_> = items.iter().filter_map(for_the_cpu).collect();
    let may_be_shared = |text: &&String| {
        let header = syn::parse2::<ItemImpl>(parse(&format!("{} {{}}", text.split('{').next().unwrap_or_default())));
        header.is_ok_and(|header| matches!(&*header.self_ty, Type::Path(ty) if !for_the_cpu.contains(&ty.path.segments[0].ident.to_string())))
    };
    module.plain_impls.iter().filter(may_be_shared).cloned().collect()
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
