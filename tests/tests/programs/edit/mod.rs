//! The open graph: walking it, rewriting it, and building functions at run time.

mod build;
mod examples;
mod refusals;
mod rewrite;
mod walk;

use shades_core::edit::{Editor, Kind, Literal, Node};
use shades_core::graph::Primitive;
use shades_core::{Error, Options};
use shades_tests::{Case, In, Out};

fn function(root: &Node, wanted: &str) -> Node {
    root.children().find(|node| matches!(node.kind(), Kind::Function { name, .. } if *name == wanted)).expect(wanted)
}

fn find(within: &Node, test: impl Fn(&Kind) -> bool) -> Node {
    within.subtree().find(|node| test(node.kind())).unwrap_or_else(|| panic!("no such node in {within}"))
}

fn primitive(within: &Node, op: Primitive) -> Node {
    find(within, |kind| *kind == Kind::Primitive(op))
}

fn literal(within: &Node, value: u32) -> Node {
    find(within, |kind| *kind == Kind::Literal(Literal::U32(value)))
}

fn declaration(within: &Node, name: &str) -> (Node, shades_core::edit::Variable) {
    let node = find(within, |kind| matches!(kind, Kind::Declare(variable) if variable.name() == name));
    let Kind::Declare(variable) = node.kind().clone() else { unreachable!() };
    (node, variable)
}

/// After `rewrite` has changed its function `run`, the case computes `expected` on every driver.
fn check(
    case: Case,
    expected: fn(In) -> Out,
    rewrite: impl Fn(&mut Editor, &Node) -> Result<(), Error> + Send + Sync + 'static,
) {
    let options = Options::new(()).rewrite(move |editor| rewrite(editor, &function(&editor.root(), "run")));
    Case { cpu: expected, options, ..case }.check();
}
