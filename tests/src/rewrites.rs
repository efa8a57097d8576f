//! Random rewrites that keep a program's meaning.

use crate::Random;
use shades_core::edit::{DataType, Editor, Kind, Node};
use shades_core::graph::{Operator, Scalar};
use shades_core::prelude::*;
use shades_core::{Error, ErrorKind};

#[shader]
fn is_odd(x: u32) -> bool {
    x % 2 == 1
}

/// Asks for one edit that changes nothing that the program computes.
fn edit(editor: &mut Editor, node: &Node, choice: u32) -> Result<(), Error> {
    let is_value = node.is_expression() && !node.is_written() && *node.ty() != DataType::Unit;
    let is_jump = |node: Node| matches!(node.kind(), Kind::Break | Kind::Continue | Kind::Return);
    match (choice % 4, node.ty()) {
        (0, _) if node.is_expression() => editor.replace(node, |builder| builder.original(node)),
        (1, _) if is_value => editor.hoist(node, "hoisted").map(drop),
        (2, DataType::Scalar(Scalar::U32) | DataType::Vector(Scalar::U32, _)) if is_value => {
            editor.replace(node, |builder| {
                let (value, mask) = (builder.original(node)?, builder.constant(choice)?);
                builder
                    .binary(Operator::BitXor, value, mask)
                    .and_then(|masked| builder.binary(Operator::BitXor, masked, mask))
            })
        }
        _ if is_value => editor.replace(node, |builder| {
            let (value, number) = (builder.original(node)?, builder.constant(choice)?);
            let condition = builder.call::<is_odd>(&[number])?;
            builder.if_else(condition, |_| Ok(value), |_| Ok(value))
        }),
        (0 | 1, _)
            if node.is_statement() && !matches!(node.kind(), Kind::Declare(_)) && !node.subtree().any(is_jump) =>
        {
            editor.replace_statement(node, |builder| {
                builder.constant(1_u32).and_then(|one| builder.repeat(one, |it, _| it.keep(node)))
            })
        }
        (2, _) if node.is_statement() => editor.replace_statement(node, |builder| builder.keep(node)),
        (_, _)
            if let Kind::Declare(variable) = node.kind()
                && node.child(0).is_some() =>
        {
            editor
                .insert_after(node, |builder| builder.variable(variable).and_then(|place| builder.assign(place, place)))
        }
        _ => Ok(()),
    }
}

/// Two commits, each of which edits about one node in eight.
pub fn random_rewrites(seed: u64) -> Options<()> {
    Options::new(()).rewrite(move |editor| {
        let mut random = Random(seed);
        for _ in 0..2 {
            // The parts of a place that is replaced whole cannot have edits of their own.
            let is_inside_place = |node: &Node| node.is_written() && node.parent().is_some_and(|it| it.is_written());
            for node in editor.root().subtree().filter(|node| !is_inside_place(node)) {
                match if random.below(8) == 0 { edit(editor, &node, random.bits()) } else { Ok(()) } {
                    Err(Error { kind: ErrorKind::InvalidEdit(why), .. })
                        if why.contains("needs this node as it is") => {}
                    outcome => outcome?,
                }
            }
            editor.commit()?;
        }
        Ok(())
    })
}
