//! Coercions to a type that is known by its name alone, because it may have no description.

use crate::graph::{Fact, FactId};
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
