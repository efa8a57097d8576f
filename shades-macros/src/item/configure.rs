//! Resolves the `#[cfg]`s inside an item, which reach an attribute macro as they were written.
//!
//! rustc does resolve the `#[cfg_attr]`s on the item itself. So the macro hands the item back with one
//! for each condition, and reads the answers when it is called again.

use super::attributes_of;
use crate::body::expression_attributes;
use crate::tokens::take_attributes;
use crate::visit_mut::{self, VisitMut};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::HashSet;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, FnArg, GenericParam, Item, LitStr, Meta, Stmt, Token};

/// The attribute that lists the conditions that hold.
const HOLDS: &str = "__holds";

/// Removes what is configured out of `item`. If rustc must be asked first, returns the item that does so.
pub fn resolve(arguments: &TokenStream, item: &mut Item) -> Option<TokenStream> {
    if matches!(item, Item::Mod(_)) {
        return None;
    }
    let attributes = attributes_of(item)?;
    let answers = take_attributes(attributes, HOLDS);
    // Inside a `#[shader]` module these are still there too.
    let hides_derive = attributes.iter().any(|attribute| attribute.path().is_ident("cfg_attr"))
        && matches!(item, Item::Struct(_) | Item::Enum(_));
    let holding = answers.iter().filter_map(|answer| answer.parse_args::<LitStr>().ok()).map(|text| text.value());
    let mut conditions = Conditions { holding: (!answers.is_empty()).then(|| holding.collect()), found: Vec::new() };
    conditions.visit_item_mut(item);
    if !answers.is_empty() || (conditions.found.is_empty() && !hides_derive) {
        return None;
    }
    let mut asked = HashSet::new();
    let questions = conditions.found.iter().filter_map(|condition| {
        let text = key(condition);
        asked.insert(text.clone()).then(|| quote!(#[cfg_attr(#condition, __holds(#text))]))
    });
    Some(quote!(#[shades_core::shader(#arguments)] #[__holds] #(#questions)* #item))
}

/// Spacing may change on the way through rustc.
fn key(condition: &TokenStream) -> String {
    let token = |token: proc_macro2::TokenTree| match token {
        proc_macro2::TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::None => {
            key(&group.stream())
        }
        proc_macro2::TokenTree::Group(group) => format!("({})", key(&group.stream())),
        other => other.to_string(),
    };
    condition.clone().into_iter().map(token).collect()
}

struct Conditions {
    /// `None` until rustc has answered.
    holding: Option<HashSet<String>>,
    found: Vec<TokenStream>,
}

impl Conditions {
    /// Resolves the conditions among `attributes`, and tells whether what has them stays.
    fn keeps(&mut self, attributes: Option<&mut Vec<Attribute>>) -> bool {
        let Some(attributes) = attributes else { return true };
        let (mut keeps, mut index) = (true, 0);
        while let Some(attribute) = attributes.get(index) {
            let Some((condition, given)) = conditional(attribute) else {
                index += 1;
                continue;
            };
            let Some(holding) = &self.holding else {
                self.found.push(condition);
                index += 1;
                continue;
            };
            let (holds, attribute) = (holding.contains(&key(&condition)), attribute.clone());
            keeps &= holds || given.is_some();
            let given = given.filter(|_| holds).into_iter().flatten();
            let given: Vec<_> = given.map(|meta| Attribute { meta, ..attribute.clone() }).collect();
            let count = given.len();
            attributes.splice(index..=index, given);
            index += count;
        }
        keeps
    }

    fn retain<T>(&mut self, list: &mut Punctuated<T, Token![,]>, of: fn(&mut T) -> Option<&mut Vec<Attribute>>) {
        if list.iter_mut().any(|element| of(element).is_some_and(|attributes| !attributes.is_empty())) {
            let keep = |mut pair: syn::punctuated::Pair<T, _>| self.keeps(of(pair.value_mut())).then_some(pair);
            *list = std::mem::take(list).into_pairs().filter_map(keep).collect();
        }
    }
}

/// The condition of a `#[cfg]`, or that of a `#[cfg_attr]` and the attributes that it gives.
fn conditional(attribute: &Attribute) -> Option<(TokenStream, Option<Vec<Meta>>)> {
    let Meta::List(list) = &attribute.meta else { return None };
    if list.path.is_ident("cfg") {
        return Some((list.tokens.clone(), None));
    }
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let mut parts = parts.into_iter().filter(|_| list.path.is_ident("cfg_attr"));
    Some((parts.next()?.into_token_stream(), Some(parts.collect())))
}

/// Visits a node after it has filtered the list in one of its fields.
macro_rules! lists {
    ($($visit:ident: $node:ident.$list:ident => $attributes:expr;)*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            self.retain(&mut node.$list, $attributes);
            visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Conditions {
    lists! {
        visit_fields_named_mut: FieldsNamed.named => |field| Some(&mut field.attrs);
        visit_fields_unnamed_mut: FieldsUnnamed.unnamed => |field| Some(&mut field.attrs);
        visit_item_enum_mut: ItemEnum.variants => |variant| Some(&mut variant.attrs);
        visit_expr_struct_mut: ExprStruct.fields => |field| Some(&mut field.attrs);
        visit_pat_struct_mut: PatStruct.fields => |field| Some(&mut field.attrs);
        visit_expr_array_mut: ExprArray.elems => expression_attributes;
        visit_expr_tuple_mut: ExprTuple.elems => expression_attributes;
        visit_expr_call_mut: ExprCall.args => expression_attributes;
        visit_expr_method_call_mut: ExprMethodCall.args => expression_attributes;
        visit_generics_mut: Generics.params => |param| Some(match param {
            GenericParam::Lifetime(it) => &mut it.attrs,
            GenericParam::Type(it) => &mut it.attrs,
            GenericParam::Const(it) => &mut it.attrs,
        });
        visit_signature_mut: Signature.inputs => |input| match input {
            FnArg::Typed(typed) => Some(&mut typed.attrs),
            FnArg::Receiver(_) => None,
        };
    }

    fn visit_expr_match_mut(&mut self, choice: &mut syn::ExprMatch) {
        choice.arms.retain_mut(|arm| self.keeps(Some(&mut arm.attrs)));
        visit_mut::visit_expr_match_mut(self, choice);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain_mut(|member| match member {
            syn::ImplItem::Fn(method) => self.keeps(Some(&mut method.attrs)),
            _ => true,
        });
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_item_trait_mut(&mut self, definition: &mut syn::ItemTrait) {
        definition.items.retain_mut(|member| match member {
            syn::TraitItem::Fn(method) => self.keeps(Some(&mut method.attrs)),
            _ => true,
        });
        visit_mut::visit_item_trait_mut(self, definition);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|statement| {
            self.keeps(match statement {
                Stmt::Local(local) => Some(&mut local.attrs),
                Stmt::Macro(call) => Some(&mut call.attrs),
                Stmt::Item(item) => attributes_of(item),
                Stmt::Expr(expr, _) => statement_attributes(expr),
            })
        });
        visit_mut::visit_block_mut(self, block);
    }
}

/// syn gives the attributes of `a = b;` to `a`.
fn statement_attributes(expr: &mut Expr) -> Option<&mut Vec<Attribute>> {
    if expression_attributes(expr).is_some_and(|attributes| !attributes.is_empty()) {
        return expression_attributes(expr);
    }
    match expr {
        Expr::Assign(assign) => statement_attributes(&mut assign.left),
        Expr::Binary(binary) => statement_attributes(&mut binary.left),
        Expr::Cast(cast) => statement_attributes(&mut cast.expr),
        _ => None,
    }
}
