//! The items in the body that runs on the CPU stay plain, unless one implements a shader trait from outside.

use super::{expand_all, traits};
use crate::declared::{Declared, item_name};
use crate::std_traits::StdTrait;
use syn::{Block, ImplItem, Item, Stmt};

pub fn cover(item: &mut Item, declared: &Declared) {
    match item {
        Item::Fn(function) => cover_block(&mut function.block, declared),
        Item::Impl(block) => {
            for member in &mut block.items {
                if let ImplItem::Fn(method) = member {
                    cover_block(&mut method.block, declared);
                }
            }
        }
        _ => {}
    }
}

fn cover_block(body: &mut Block, declared: &Declared) {
    let items = || body.stmts.iter().filter_map(|it| if let Stmt::Item(item) = it { Some(item) } else { None });
    let is_for_outer_trait = |item: &Item| {
        let Item::Impl(block @ syn::ItemImpl { trait_: Some((path, _)), .. }) = item else { return false };
        let last = path.segments.last().expect("a path has a segment");
        StdTrait::of(last).is_none()
            && !traits::has_no_graphs(block, path, declared)
            && items().all(|it| item_name(it) != Some(&last.ident))
    };
    if items().any(is_for_outer_trait) {
        let taken = body.stmts.extract_if(.., |statement| matches!(statement, Stmt::Item(_)));
        let items: Vec<_> = taken.filter_map(|it| if let Stmt::Item(item) = it { Some(item) } else { None }).collect();
        let inner = declared.in_body(&items);
        body.stmts.insert(0, Stmt::Item(Item::Verbatim(expand_all(items, &inner))));
    }
}
