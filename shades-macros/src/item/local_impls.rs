//! The items in the body that runs on the CPU stay plain, unless code outside can reach them.
//!
//! It can through an impl of a shader trait or for a type from outside, and through a returned `impl Trait`.

use super::{expand_all, traits};
use crate::body::is_opaque;
use crate::declared::{Declared, imports, item_name};
use crate::names;
use crate::std_traits::StdTrait;
use crate::tokens::{mentions, take_attributes};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::hash::{DefaultHasher, Hash, Hasher};
use syn::{
    Attribute, Block, Expr, ImplItem, Item, ItemEnum, ItemStruct, ReturnType, Signature, Stmt, TraitItem, parse_quote,
};

/// The attribute with the name of the type that stands for a struct or enum.
const IDENTITY: &str = "__shader_identity";

/// Makes each type that a body may return as `impl Trait` the same to the linker as its counterpart in the body's copy.
///
/// Returns the declarations of the types that stand for both.
pub fn identify(item: &mut Item) -> Vec<TokenStream> {
    let may_return_own = |(signature, body): &(&Signature, &mut Block)| {
        matches!(&signature.output, ReturnType::Type(_, ty) if is_opaque(ty))
            && mentions(body.to_token_stream(), &|name| name == "struct" || name == "enum")
            // The two have different names, by which the linker tells how far to go through `Deref`.
            && !mentions(body.to_token_stream(), &|name| name == "Deref" || name == IDENTITY)
    };
    if !functions(item).iter().any(may_return_own) {
        return Vec::new();
    }
    let mut hasher = DefaultHasher::new();
    item.to_token_stream().to_string().hash(&mut hasher);
    let mut identifier = Identifier { hash: hasher.finish(), names: Vec::new() };
    functions(item).into_iter().filter(may_return_own).for_each(|(_, body)| identifier.visit_block_mut(body));
    let hidden = names::hidden_type();
    identifier.names.iter().map(|name| quote!(#hidden pub struct #name;)).collect()
}

/// Removes what [`identify`] has put on a type, and returns the name in it.
pub fn take_identity(attributes: &mut Vec<Attribute>) -> Option<Ident> {
    take_attributes(attributes, IDENTITY).pop()?.parse_args().ok()
}

pub fn cover(item: &mut Item, declared: &Declared) {
    for (_, body) in functions(item) {
        let mut outer = OuterImpls::default();
        outer.visit_block_mut(body);
        Cover { declared, has_outer_impls: outer.is_found }.visit_block_mut(body);
    }
}

/// Likewise in the `value` of a `const _`, unless that marks its shader code itself.
pub fn cover_anonymous(value: &mut Expr, declared: &Declared) {
    if let Expr::Block(inner) = value
        && items(&inner.block).any(|item| matches!(item, Item::Impl(_)))
        && !mentions(inner.to_token_stream(), &|name| name == "shader")
    {
        expand_in(&mut inner.block, declared);
    }
}

/// Leaves out of a body's copy what it would define a second time.
pub fn remove_outer_impls(body: &mut Block) {
    OuterImpls { removes: true, ..OuterImpls::default() }.visit_block_mut(body);
}

/// Finds the impls in a body whose headers name nothing of it.
#[derive(Default)]
struct OuterImpls {
    removes: bool,
    is_found: bool,
    local_names: Vec<Ident>,
}

impl VisitMut for OuterImpls {
    fn visit_block_mut(&mut self, block: &mut Block) {
        // Those may declare more names.
        if block.stmts.iter().any(|it| matches!(it, Stmt::Item(Item::Mod(_) | Item::Macro(_)))) {
            return;
        }
        let depth = self.local_names.len();
        self.local_names.extend(items(block).filter_map(item_name).cloned());
        // Only a path of one segment can lead to an item of the body.
        let imported =
            items(block).filter_map(|item| if let Item::Use(all) = item { Some(imports(all)) } else { None });
        self.local_names.extend(imported.flatten().filter(|it| it.path.len() == 1).map(|it| it.name.clone()));
        block.stmts.retain(|statement| {
            let Stmt::Item(Item::Impl(syn::ItemImpl { trait_, self_ty, .. })) = statement else { return true };
            let implemented = trait_.as_ref().map(|(path, _)| path);
            let is_outer = !mentions(quote!(#implemented #self_ty), &|name| self.local_names.contains(name));
            self.is_found |= is_outer;
            !(is_outer && self.removes)
        });
        visit_mut::visit_block_mut(self, block);
        self.local_names.truncate(depth);
    }
}

fn items(block: &Block) -> impl Iterator<Item = &Item> {
    block.stmts.iter().filter_map(|it| if let Stmt::Item(item) = it { Some(item) } else { None })
}

fn functions(item: &mut Item) -> Vec<(&Signature, &mut Block)> {
    match item {
        Item::Fn(function) => vec![(&function.sig, &mut function.block)],
        Item::Impl(block) => (block.items.iter_mut())
            .filter_map(|it| if let ImplItem::Fn(method) = it { Some((&method.sig, &mut method.block)) } else { None })
            .collect(),
        Item::Trait(definition) => (definition.items.iter_mut())
            .filter_map(|it| {
                if let TraitItem::Fn(method) = it { Some((&method.sig, method.default.as_mut()?)) } else { None }
            })
            .collect(),
        _ => Vec::new(),
    }
}

struct Identifier {
    /// Of the whole item, which no other in its module can equal.
    hash: u64,
    names: Vec<Ident>,
}

impl VisitMut for Identifier {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Struct(ItemStruct { attrs, .. }) | Item::Enum(ItemEnum { attrs, .. }) => {
                let (attribute, name) =
                    (format_ident!("{IDENTITY}"), format_ident!("__Local{:x}_{}", self.hash, self.names.len()));
                attrs.push(parse_quote!(#[#attribute(#name)]));
                self.names.push(name);
            }
            // What is in a module cannot see those names.
            Item::Mod(_) => {}
            _ => visit_mut::visit_item_mut(self, item),
        }
    }
}

struct Cover<'a> {
    declared: &'a Declared,
    has_outer_impls: bool,
}

impl VisitMut for Cover<'_> {
    fn visit_block_mut(&mut self, body: &mut Block) {
        let is_for_outer_trait = |item: &Item| {
            let Item::Impl(block @ syn::ItemImpl { trait_: Some((path, _)), .. }) = item else { return false };
            let last = path.segments.last().expect("a path has a segment");
            StdTrait::of(last).is_none()
                && !traits::has_no_graphs(block, path, self.declared)
                && items(body).all(|it| item_name(it) != Some(&last.ident))
        };
        if self.has_outer_impls
            || items(body).any(is_for_outer_trait)
            || mentions(body.to_token_stream(), &|name| name == IDENTITY)
        {
            visit_mut::visit_block_mut(&mut Cover { declared: &expand_in(body, self.declared), ..*self }, body);
        }
    }
}

/// Makes shader code of the items in `block`. Returns what is known inside it.
fn expand_in(block: &mut Block, outer: &Declared) -> Declared {
    let taken = block.stmts.extract_if(.., |statement| matches!(statement, Stmt::Item(_)));
    let items: Vec<_> = taken.filter_map(|it| if let Stmt::Item(item) = it { Some(item) } else { None }).collect();
    let inner = outer.in_body(&items);
    block.stmts.insert(0, Stmt::Item(Item::Verbatim(expand_all(items, &inner))));
    inner
}
