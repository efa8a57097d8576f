//! Tests whether a value matches a pattern, and finds the parts that its names stand for.

use super::Access;
use crate::graph::{Binding, Fact, NodeId, Operator, Pattern, PatternId, Primitive, VariableId};
use crate::ir::ExprId;
use crate::link::value::{Through, Val};
use crate::link::{Flow, Linker};

/// A part of the scrutinee, and Rust's default binding mode there.
#[derive(Clone, Copy)]
struct Subject(Val, Through);

/// A name of a pattern, and what it stands for.
pub(super) struct Bound {
    pub variable: VariableId,
    pub mutable: bool,
    pub val: Val,
}

impl Linker {
    /// Whether a pattern has a `ref mut`, and so may write to what it matches.
    pub(super) fn lends_mutably(&self, pattern: PatternId) -> bool {
        self.has_binding(pattern, &|_, binding| binding == Binding::RefMut)
    }

    pub(super) fn has_binding(&self, pattern: PatternId, test: &dyn Fn(VariableId, Binding) -> bool) -> bool {
        let any = |patterns: &[PatternId]| patterns.iter().any(|&inner| self.has_binding(inner, test));
        match self.frame.function.patterns.get(pattern) {
            Pattern::Bind(variable, binding, inner) => test(variable, binding) || any(inner.as_slice()),
            Pattern::Deref(inner) => any(&[inner]),
            Pattern::Or(cases) => any(cases),
            Pattern::Tuple(_, before, after) => any(before) || any(after),
            Pattern::Slice(before, rest, after) => any(before) || any(rest.as_slice()) || any(after),
            Pattern::Struct(_, fields) => fields.iter().any(|&(_, inner)| any(&[inner])),
            _ => false,
        }
    }

    /// Links a value that `patterns` will look at.
    pub(super) fn subject(&mut self, id: NodeId, mut patterns: impl Iterator<Item = PatternId>) -> Flow<Val> {
        if patterns.any(|pattern| self.lends_mutably(pattern)) {
            return self.borrow(id, Through::Mutable).map(|reference| self.deref(reference));
        }
        self.val(id, None)
    }

    /// Likewise, where they may do so many times.
    pub(in crate::link) fn scrutinee(
        &mut self,
        id: NodeId,
        patterns: impl IntoIterator<Item = PatternId>,
    ) -> Flow<Val> {
        let val = self.subject(id, patterns.into_iter())?;
        let val = self.pin_parts(val);
        self.fresh = None;
        Ok(val)
    }

    pub(in crate::link) fn test(&mut self, pattern: PatternId, val: Val) -> Flow<ExprId> {
        self.test_subject(pattern, Subject(val, Through::Nothing))
    }

    fn test_subject(&mut self, id: PatternId, subject: Subject) -> Flow<ExprId> {
        match self.frame.function.patterns.get(id) {
            Pattern::Wild | Pattern::Bind(_, _, None) => Ok(self.boolean(true)),
            Pattern::Bind(_, _, Some(inner)) | Pattern::Deref(inner) => self.test_subject(inner, subject),
            Pattern::Equals(constant) => self.test_bound(Operator::Eq, subject.0, Some(constant)),
            Pattern::Range(start, end, inclusive) => {
                let above = self.test_bound(Operator::Ge, subject.0, start)?;
                let below = self.test_bound(if inclusive { Operator::Le } else { Operator::Lt }, subject.0, end)?;
                Ok(self.binary(Primitive::And, above, below))
            }
            Pattern::Or(cases) => cases.iter().try_fold(self.boolean(false), |any, &case| {
                self.test_subject(case, subject).map(|holds| self.binary(Primitive::Or, any, holds))
            }),
            _ => {
                let (mut all, parts) = self.take_apart(id, subject)?;
                for (pattern, part) in parts {
                    let holds = self.test_subject(pattern, part)?;
                    all = self.binary(Primitive::And, all, holds);
                }
                Ok(all)
            }
        }
    }

    fn test_bound(&mut self, operator: Operator, val: Val, bound: Option<NodeId>) -> Flow<ExprId> {
        let Some(bound) = bound else { return Ok(self.boolean(true)) };
        let val = self.opened(val).0;
        let bound = self.val(bound, Some(self.type_of(val)))?;
        // A constant in a pattern is compared structurally, whatever `PartialEq` says.
        self.compare(operator, [val, bound], &Fact::BuiltIn)
    }

    /// For a tuple, struct, variant or slice pattern: whether the shape fits, and what its sub-patterns look at.
    fn take_apart(
        &mut self,
        id: PatternId,
        Subject(val, through): Subject,
    ) -> Flow<(ExprId, Vec<(PatternId, Subject)>)> {
        let val = self.refer(through, val);
        let (val, through) = self.opened(val);
        let (ty, pattern) = (self.type_of(val), self.frame.function.patterns.get(id));
        let which = match pattern {
            Pattern::Slice(before, rest, after) => return self.take_slice_apart(val, through, [before, after], rest),
            Pattern::Unit(_) if self.module.types.variants(ty).is_empty() && self.module.types.has_data(ty) => {
                return self.unsupported(super::variant::NOT_A_VARIANT);
            }
            Pattern::Unit(which) | Pattern::Tuple(which, ..) | Pattern::Struct(which, _) => which,
            _ => unreachable!("the caller has dealt with the others"),
        };
        let field = if let Pattern::Struct(_, [(first, _), ..]) = pattern { Some(*first) } else { None };
        let (variant, among) = self.variant(ty, which, field)?;
        let fits = match variant {
            Some(variant) => self.is_variant(val, variant)?,
            None => self.boolean(true),
        };
        let mut parts = Vec::new();
        match pattern {
            // The payload of a constant `None` may have no shape at all.
            _ if self.known(fits) == Some(0) => {}
            Pattern::Tuple(_, before, after) => {
                for (&pattern, index) in
                    before.iter().zip(among.clone()).chain(after.iter().zip(among.end - after.len()..))
                {
                    let part =
                        self.lent_cell(val, index, pattern, through).unwrap_or_else(|| self.member_of(val, index));
                    parts.push((pattern, Subject(part, through)));
                }
            }
            Pattern::Struct(_, fields) => {
                for &(field, pattern) in fields {
                    let members = if let Val::Aggregate(_) = val { among.clone() } else { 0..0 };
                    let index = members.into_iter().find(|&index| self.module.types.members(ty)[index].name == field);
                    let part = match index.and_then(|index| self.lent_cell(val, index, pattern, through)) {
                        Some(cell) => cell,
                        None => self.named_part(val, field, among.clone())?,
                    };
                    parts.push((pattern, Subject(part, through)));
                }
            }
            _ => {}
        }
        Ok((fits, parts))
    }

    /// The cell that is this member of `whole`, if `pattern` takes a `&mut` of it through which it can be replaced.
    fn lent_cell(&mut self, whole: Val, index: usize, pattern: PatternId, through: Through) -> Option<Val> {
        let Val::Aggregate(whole) = whole else { return None };
        let Val::Cell(cell) = self.members(whole)[index] else { return None };
        (self.lends_whole(pattern, through) && self.is_lent_whole(cell)).then_some(Val::Cell(cell))
    }

    pub(super) fn lends_whole(&self, pattern: PatternId, through: Through) -> bool {
        matches!(
            (self.frame.function.patterns.get(pattern), through),
            (Pattern::Bind(_, Binding::RefMut, None), _) | (Pattern::Bind(_, Binding::Value, None), Through::Mutable)
        )
    }

    fn element_subject(&mut self, sequence: Val, index: ExprId, pattern: PatternId, through: Through) -> Flow<Subject> {
        let element = self.checked_element(sequence, index, Access::Write)?;
        Ok(Subject(if self.lends_whole(pattern, through) { element } else { self.current(element) }, through))
    }

    fn take_slice_apart(
        &mut self,
        sequence: Val,
        through: Through,
        [before, after]: [&[PatternId]; 2],
        rest: Option<PatternId>,
    ) -> Flow<(ExprId, Vec<(PatternId, Subject)>)> {
        let (len, named) = (self.as_slice(sequence)?.2, (before.len() + after.len()) as u32);
        let fits = self.with_literal(if rest.is_some() { Primitive::Ge } else { Primitive::Eq }, len, named);
        let mut parts = Vec::new();
        if self.known(fits) == Some(0) {
            return Ok((fits, parts));
        }
        for (position, &pattern) in (0..).zip(before) {
            let index = self.uint(position);
            parts.push((pattern, self.element_subject(sequence, index, pattern, through)?));
        }
        if let Some(rest) = rest.filter(|&rest| !matches!(self.frame.function.patterns.get(rest), Pattern::Wild)) {
            let (start, len) = (self.uint(before.len() as u32), self.with_literal(Primitive::Sub, len, named));
            let is_array = matches!(sequence, Val::Slice(whole) if self.held(whole).is_array)
                || matches!(self.module.types.element(self.type_of(sequence)), Some((_, Some(_))));
            parts.push((rest, Subject(self.sized_part_of(sequence, start, len, is_array)?, through)));
        }
        for (from_end, &pattern) in (1..=after.len() as u32).rev().zip(after) {
            let index = self.with_literal(Primitive::Sub, len, from_end);
            parts.push((pattern, self.element_subject(sequence, index, pattern, through)?));
        }
        Ok((fits, parts))
    }

    /// The names of a pattern that has matched `val`.
    pub(super) fn bound_names(&mut self, pattern: PatternId, val: Val) -> Flow<Vec<Bound>> {
        let mut names = Vec::new();
        self.collect_names(pattern, Subject(val, Through::Nothing), &mut names)?;
        Ok(names)
    }

    fn collect_names(
        &mut self,
        id: PatternId,
        subject @ Subject(val, through): Subject,
        names: &mut Vec<Bound>,
    ) -> Flow<()> {
        match self.frame.function.patterns.get(id) {
            Pattern::Wild | Pattern::Equals(_) | Pattern::Range(..) | Pattern::Unit(_) => Ok(()),
            Pattern::Bind(variable, binding, inner) => {
                let val = match (binding, through) {
                    (Binding::Ref, _) | (Binding::Value, Through::Shared) => {
                        self.frozen(val).map(|val| self.refer(Through::Shared, val))?
                    }
                    (Binding::RefMut, _) | (Binding::Value, Through::Mutable) => {
                        let place = self.addressable(val);
                        self.refer(Through::Mutable, place)
                    }
                    _ => self.owned(val)?,
                };
                names.push(Bound { variable, mutable: binding == Binding::Mutable, val });
                inner.map_or(Ok(()), |inner| self.collect_names(inner, subject, names))
            }
            Pattern::Deref(inner) => self.collect_names(inner, Subject(self.deref(val), Through::Nothing), names),
            Pattern::Or(cases) => self.collect_alternatives(cases, subject, names),
            _ => match self.take_apart(id, subject)? {
                // The last arm of a `match` is not tested, and so gets here even if it is known not to fit.
                (fits, _) if self.known(fits) == Some(0) => self.panic(),
                (_, parts) => {
                    parts.into_iter().try_for_each(|(pattern, part)| self.collect_names(pattern, part, names))
                }
            },
        }
    }

    /// A copy of the `rest @ ..` of an array.
    pub(in crate::link) fn as_array(&mut self, val: Val) -> Flow<Val> {
        let len = self.as_slice(val)?.2;
        let Some(len @ 1..) = self.known(len) else {
            return self.subarray_type(val).map(|ty| Val::Value(self.zero(ty)));
        };
        self.spend(len as usize)?;
        let first = self.operands.len();
        for position in 0..len {
            let index = self.uint(position);
            let element = self.checked_element(val, index, Access::Read).and_then(|element| self.owned(element))?;
            self.push_operand(element);
        }
        self.array_from(first)
    }

    /// Each name stands for its part in the first case that matches.
    fn collect_alternatives(&mut self, cases: &[PatternId], subject: Subject, names: &mut Vec<Bound>) -> Flow<()> {
        let mut chosen = None::<Vec<Bound>>;
        for &case in cases.iter().rev() {
            let (holds, mut own) = (self.test_subject(case, subject)?, Vec::new());
            if self.known(holds) == Some(0) {
                continue;
            }
            self.collect_names(case, subject, &mut own)?;
            let Some(chosen) = &mut chosen else {
                chosen = Some(own);
                continue;
            };
            for Bound { variable, val, .. } in own {
                let later = chosen
                    .iter_mut()
                    .find(|later| later.variable == variable)
                    .expect("rustc has seen the same names in each case");
                later.val = match (self.as_value(val), self.as_value(later.val)) {
                    (Some(first), Some(second)) if self.ty(first) == self.ty(second) => {
                        Val::Value(self.choose(holds, first, second))
                    }
                    _ => self.join(NodeId::MAX, |linker, sink| {
                        linker.either(
                            holds,
                            sink,
                            |linker| linker.deliver(val, sink),
                            |linker| linker.deliver(later.val, sink),
                        )
                    })?,
                };
            }
        }
        chosen.map_or_else(
            || self.panic(),
            |mut chosen| {
                names.append(&mut chosen);
                Ok(())
            },
        )
    }
}
