//! Visits before, between and after a node's children.

use super::{Kind, Node};
use crate::error::Error;
use crate::graph::Primitive;

/// How a walk goes on after a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// With the next child or node.
    Continue,
    /// After this node: its remaining children and its post-visit are left out.
    Prune,
    /// Not at all.
    Stop,
}

/// The hooks of [`Node::walk`]. Those that you leave out do nothing.
#[allow(unused_variables)]
pub trait Visitor {
    /// The only visit to a literal, variable, jump or the like. An empty block is no leaf.
    fn leaf(&mut self, node: &Node) -> Result<Step, Error> {
        Ok(Step::Continue)
    }

    /// Before the node's children.
    fn pre(&mut self, node: &Node) -> Result<Step, Error> {
        Ok(Step::Continue)
    }

    /// Between each two of its children, except in an `if`, a loop or a `Choose`, whose children do not run in a row.
    fn between(&mut self, node: &Node) -> Result<Step, Error> {
        Ok(Step::Continue)
    }

    /// After its children.
    fn post(&mut self, node: &Node) -> Result<Step, Error> {
        Ok(Step::Continue)
    }
}

impl Node {
    /// Visits this node and all below it, and returns the greatest [depth](Self::depth) that it visited.
    ///
    /// It does not recurse, and does not follow calls.
    pub fn walk(&self, visitor: &mut (impl Visitor + ?Sized)) -> Result<usize, Error> {
        let (mut node, mut deepest) = (self.clone(), 0);
        loop {
            deepest = deepest.max(node.depth());
            let is_leaf = node.span().len() == 1 && !matches!(node.kind(), Kind::Block | Kind::Case(_));
            let mut step = if is_leaf { visitor.leaf(&node)? } else { visitor.pre(&node)? };
            if step == Step::Continue && !is_leaf {
                if let Some(first) = node.child(0) {
                    node = first;
                    continue;
                }
                step = visitor.post(&node)?;
            }
            // `node` is done. Its parent goes on with the next child, or is done as well.
            node = loop {
                let Some(parent) = node.parent().filter(|_| step != Step::Stop && node != *self) else {
                    return Ok(deepest);
                };
                let has_next = node.span().end < parent.span().end;
                step = match parent.kind() {
                    _ if !has_next => visitor.post(&parent)?,
                    Kind::If | Kind::Loop { .. } | Kind::Primitive(Primitive::Choose) => Step::Continue,
                    _ => visitor.between(&parent)?,
                };
                if has_next && step == Step::Continue {
                    break node.at(node.span().end);
                }
                node = parent;
            };
        }
    }
}
