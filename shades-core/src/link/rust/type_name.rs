//! Coercions to a type that is known by its name alone, because it may have no description.

use crate::graph::{Fact, FactId, Node, NodeId};
use crate::ir::Ty;
use crate::link::value::Val;
use crate::link::{Flow, Linker};

impl Linker {
    /// The name in a [`Fact::TypeName`].
    pub(in crate::link) fn type_name(&self, fact: Option<FactId>) -> Option<&'static str> {
        if let Fact::TypeName(name) = self.frame.function.fact(fact?) { Some(name()) } else { None }
    }

    /// What to coerce to, if the type of this name is a reference.
    pub(super) fn named_reference(&mut self, name: &'static str) -> Option<Ty> {
        name.starts_with('&').then(|| self.module.types.reference(name))
    }

    /// The value of `node`, which ends up with the type of this name. So do its branches or elements.
    pub(super) fn typed_by_name(&mut self, node: NodeId, name: &'static str) -> Flow<Val> {
        let wanted = self.named_reference(name);
        let val = match self.frame.function.nodes.get(node) {
            Node::If(_) | Node::Match(..) => self.val(node, wanted)?,
            Node::Array(elements) if self.module.types.has_wrappers && name.starts_with("[&") => {
                let (first, element) = (self.operands.len(), self.named_reference(part_names(name)[0]));
                for &each in elements {
                    let val = self.owned_val(each, element)?;
                    self.push_operand(val);
                }
                self.settle(first);
                self.array_from(first)?
            }
            _ => self.val(node, None)?,
        };
        self.as_expected(val, wanted)
    }

    /// Goes through `Deref` wherever the type of this name has a reference.
    #[cold]
    pub(super) fn coerce_by_name(&mut self, val: Val, name: &'static str) -> Flow<Val> {
        if let Some(wanted) = self.named_reference(name) {
            return self.coerce_to(val, wanted);
        }
        let (names, first) = (part_names(name), self.operands.len());
        if !names.iter().any(|name| name.contains('&')) {
            return Ok(val);
        }
        let parts = match self.pin_parts(val) {
            Val::Aggregate(aggregate) => self.members(aggregate).to_vec(),
            Val::Value(whole) if !self.is_absent(val) => self.parts(whole).into_iter().map(Val::Value).collect(),
            whole => return Ok(whole),
        };
        for (&part, name) in parts.iter().zip(names.into_iter().cycle()) {
            let part = self.coerce_by_name(part, name)?;
            self.push_operand(part);
        }
        match parts[..] {
            [] => Ok(val),
            _ if name.starts_with('(') => self.tuple_from(first),
            _ => self.array_from(first),
        }
    }
}

/// How many `&mut` the type of this name starts with.
pub(super) fn mutable_layers(name: &str) -> usize {
    (name.len() - name.trim_start_matches("&mut ").len()) / "&mut ".len()
}

/// The fields of a tuple, or the element of an array. Other types have none.
pub(super) fn part_names(name: &'static str) -> Vec<&'static str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, letter) in name.char_indices().take_while(|_| name.starts_with(['(', '['])) {
        match letter {
            '(' | '[' | '<' => depth += 1,
            '>' if name[..index].ends_with('-') => {}
            ',' | ';' | ')' if depth == 1 => parts.push(name[core::mem::replace(&mut start, index + 1)..index].trim()),
            ')' | ']' | '>' => depth -= 1,
            _ => {}
        }
    }
    parts
}
