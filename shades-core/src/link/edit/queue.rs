//! The edits that wait for a commit.

use super::{Caller, error_at};
use crate::error::{Error, ErrorKind};
use crate::hash::Map;
use crate::ir::{Block, StageMask, VarId};
use crate::link::Effects;
use crate::link::value::Val;
use crate::target::Requirements;
use crate::tree::{Node, unique_number};

/// Where new code goes, relative to a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Site {
    Before,
    Instead,
    After,
}

/// The code of one edit.
pub(super) struct Fragment {
    pub node: Node,
    pub site: Site,
    pub caller: Caller,
    pub block: Block,
    /// What stands for an expression.
    pub result: Option<Val>,
    pub effects: Effects,
    /// What it needs of the target, and in which stages.
    pub requirements: Option<(StageMask, Requirements)>,
    /// The parts of the replaced node that live on in it, each with its own edits.
    pub kept: Vec<Node>,
}

impl Fragment {
    pub fn new(node: &Node, site: Site, caller: Caller) -> Self {
        let (block, result, effects, requirements, kept) = Default::default();
        Self { node: node.clone(), site, caller, block, result, effects, requirements, kept }
    }
}

/// How a node of the old tree stands in a fragment.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fill {
    /// With its edits.
    Edited,
    /// It is the node that the fragment replaces: with the edits below it.
    Wrapped,
    /// As it was.
    Copied,
}

#[derive(Default)]
pub(super) struct Queue {
    /// Tells this queue's values from all others.
    pub epoch: u64,
    /// In order of request.
    pub fragments: Vec<Fragment>,
    by_node: Map<(u32, Site), Vec<usize>>,
    /// Nodes of the old tree, by the expression that stands for each. That is the whole value of a statement.
    pub holes: Map<u32, (Node, Fill)>,
    /// The variables that fragments write to.
    pub assigned: Vec<VarId>,
    /// Where the user named each variable last.
    pub mentions: Map<u32, Caller>,
}

impl Queue {
    pub fn new() -> Self {
        Self { epoch: unique_number(), ..Self::default() }
    }

    pub fn add(&mut self, fragment: Fragment) {
        self.by_node.entry((fragment.node.span().start, fragment.site)).or_default().push(self.fragments.len());
        self.fragments.push(fragment);
    }

    pub fn at(&self, node: &Node, site: Site) -> impl Iterator<Item = &Fragment> + use<'_> {
        self.by_node.get(&(node.span().start, site)).into_iter().flatten().map(|&index| &self.fragments[index])
    }

    /// Refuses an edit inside a node that another edit drops.
    pub fn check(&self) -> Result<(), Error> {
        for Fragment { node, caller, .. } in &self.fragments {
            let around = node.ancestors().find_map(|ancestor| self.at(&ancestor, Site::Instead).next());
            if around.is_some_and(|around| !around.kept.iter().any(|kept| kept.contains(node))) {
                return Err(error_at(caller, ErrorKind::ConflictingEdits));
            }
        }
        Ok(())
    }

    /// The line at fault for an invalid result: where `variable` was used, or else the only edit, or else the commit.
    pub fn blame(&self, variable: Option<VarId>, commit: Caller) -> Caller {
        let only = if let [only] = &self.fragments[..] { only.caller } else { commit };
        variable.and_then(|variable| self.mentions.get(&variable.0).copied()).unwrap_or(only)
    }
}
