//! `RelaxedPrecision`, on the instructions that GLSL's rules would make `mediump`.

use super::Collector;
use crate::ir::{Ty, VarId};
use crate::spirv::words::{CLASS_SHIFT, Class, Id, is_id};
use spirv::Op;
use std::collections::BTreeSet;

impl Collector<'_> {
    /// Decorates the relaxed ones among the current function's `variables`, and each float that is computed from
    /// those and constants alone. The function's instructions start at `start`.
    #[cold]
    pub(super) fn relax(&mut self, variables: &[VarId], start: usize) {
        let own = variables.iter().filter(|&&variable| self.module.is_relaxed(variable));
        let mut relaxed = BTreeSet::new();
        relaxed.extend(own.map(|variable| self.pointers[variable.0 as usize]).filter(|&id| is_id(id)));
        let floats: Vec<Id> =
            (0..Ty::UNIT.0).filter(|&ty| Ty(ty).is_float()).map(|ty| self.types[ty as usize][0]).collect();
        let (mut code, mut parts) = (&self.out.sections.functions[start..], BTreeSet::new());
        while let Some(&first) = code.first().filter(|_| !self.out.overflowed) {
            let first = self.out.ids.value_of_literal(first);
            let (instruction, rest) = code.split_at(first as usize >> 16);
            code = rest;
            let [_, ty, result, ref operands @ ..] = *instruction else { continue };
            // Types, imports and constants have no precision.
            let is_local = |word: &&u32| Class::LOCAL.iter().any(|&class| class as u32 == **word >> CLASS_SHIFT);
            let mut values = operands.iter().filter(is_local).peekable();
            let is_relaxed = values.peek().is_some() && values.all(|id| relaxed.contains(id) || parts.contains(id));
            match Op::from_u32(first & 0xffff) {
                Some(Op::AccessChain) if relaxed.contains(&operands[0]) => _ = parts.insert(result),
                Some(Op::FunctionCall) => {}
                _ if is_relaxed && is_id(ty) && floats.contains(&ty) => _ = relaxed.insert(result),
                _ => {}
            }
        }
        let function = self.out.ids.functions.len();
        self.out.sections.relaxed.extend(relaxed.into_iter().map(|id| (function, id)));
    }
}
