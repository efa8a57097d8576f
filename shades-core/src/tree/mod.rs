//! A read-only picture of a linked program, for users to walk.
//!
//! An expression that the module shares among several parents is a node under each of them, so a
//! node names one use. Nodes lie in the order of a walk, which makes a subtree a range.

mod data;
mod kind;
mod snapshot;
mod text;
mod uses;
mod walk;

pub use data::{DataType, Literal, Variable};
pub use kind::Kind;
pub(crate) use snapshot::{Describer, snapshot, unique_number};
pub use uses::UseVisitor;
pub use walk::{Step, Visitor};

use crate::ir::{ExprId, FunctionId};
use std::sync::Arc;

/// One use of an expression, or a statement, block or function, or the whole program.
///
/// It is cheap to clone, and goes on describing the program as it was when the node was taken.
#[derive(Clone)]
pub struct Node {
    /// An `Arc<[Record]>` would copy them all.
    tree: Arc<Vec<Record>>,
    index: u32,
}

pub(crate) struct Record {
    item: Item,
    kind: Kind,
    ty: DataType,
    parent: u32,
    /// The index after its last descendant.
    end: u32,
    depth: u32,
    is_written: bool,
}

/// What a node stands for in the module.
#[derive(Clone, Copy)]
pub(crate) enum Item {
    /// The program, a named constant or a parameter.
    Declaration,
    Function(FunctionId),
    Block(crate::ir::Block),
    Statement(u32),
    Expr(ExprId),
}

impl Node {
    fn record(&self) -> &Record {
        &self.tree[self.index as usize]
    }

    fn at(&self, index: u32) -> Self {
        Self { tree: self.tree.clone(), index }
    }

    pub(crate) fn item(&self) -> Item {
        self.record().item
    }

    /// Its own index, and those of its descendants.
    pub(crate) fn span(&self) -> core::ops::Range<u32> {
        self.index..self.record().end
    }

    /// What it and its descendants stand for.
    pub(crate) fn items(&self) -> impl Iterator<Item = Item> {
        self.span().map(|index| self.tree[index as usize].item)
    }

    pub(crate) fn is_in_tree_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree)
    }

    /// What it is.
    pub fn kind(&self) -> &Kind {
        &self.record().kind
    }

    /// The type of an expression or declaration, or of a function's result. Other nodes have `()`.
    pub fn ty(&self) -> &DataType {
        &self.record().ty
    }

    /// Whether it is an expression.
    pub fn is_expression(&self) -> bool {
        matches!(self.item(), Item::Expr(_))
    }

    /// Whether it is a statement.
    pub fn is_statement(&self) -> bool {
        matches!(self.item(), Item::Statement(_))
    }

    /// Whether it is assigned to or passed as `&mut`. In `a[i].x = v`, `a` is written and `i` only read.
    pub fn is_written(&self) -> bool {
        self.record().is_written
    }

    /// How many ancestors it has.
    pub fn depth(&self) -> usize {
        self.record().depth as usize
    }

    /// The node that it is a child of. The program has none.
    pub fn parent(&self) -> Option<Self> {
        (self.index > 0).then(|| self.at(self.record().parent))
    }

    /// Its parent, that one's parent, and so on up to the program.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        core::iter::successors(self.parent(), Self::parent)
    }

    /// Its children, in the order that [`Kind`] gives.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<> {
        let end = self.record().end;
        let first = (self.index + 1 < end).then(|| self.at(self.index + 1));
        core::iter::successors(first, move |child| (child.record().end < end).then(|| child.at(child.record().end)))
    }

    /// The child at `position`.
    pub fn child(&self, position: usize) -> Option<Self> {
        self.children().nth(position)
    }

    /// Itself and all that is below it, each before its children. `find` and `any` on this stop at the first match.
    pub fn subtree(&self) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let root = self.clone();
        self.span().map(move |index| root.at(index))
    }

    /// Whether `other` is this node or below it.
    pub fn contains(&self, other: &Self) -> bool {
        self.is_in_tree_of(other) && self.span().contains(&other.index)
    }

    /// Itself if it is a statement, or else the nearest statement around it.
    pub fn statement(&self) -> Option<Self> {
        [self.clone()].into_iter().chain(self.ancestors()).find(Self::is_statement)
    }

    /// The function that it is or is in. A named constant is outside all functions.
    pub fn function(&self) -> Option<Self> {
        [self.clone()].into_iter().chain(self.ancestors()).find(|node| matches!(node.item(), Item::Function(_)))
    }

    /// The function that a call leads to.
    pub fn callee(&self) -> Option<Self> {
        if let Kind::Call { function, .. } = self.kind() { Some(self.at(function.0)) } else { None }
    }

    /// The functions that it calls directly, each once, and each after those that it calls itself.
    pub fn callees(&self) -> Vec<Self> {
        let mut callees: Vec<_> = self.subtree().filter_map(|node| node.callee()).collect();
        callees.sort_by_cached_key(|callee| callee.index);
        callees.dedup();
        callees
    }

    /// The functions that it calls directly or through others, likewise.
    pub fn reachable_functions(&self) -> Vec<Self> {
        let (mut pending, mut reached, mut known) = (self.callees(), Vec::new(), std::collections::BTreeSet::new());
        while let Some(function) = pending.pop() {
            if known.insert(function.index) {
                pending.append(&mut function.callees());
                reached.push(function);
            }
        }
        reached.sort_by_cached_key(|function| function.index);
        reached
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.is_in_tree_of(other) && self.index == other.index
    }
}

impl Eq for Node {}

impl core::hash::Hash for Node {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}
