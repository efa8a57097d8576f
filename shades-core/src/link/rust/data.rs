//! Tuples, arrays, structs and enums.

use crate::graph::{FactId, NodeId, Primitive, Scalar, Which};
use crate::ir::{ExprId, ExprKind, Ty, Types};
use crate::link::value::Val;
use crate::link::{Flow, Linker};

/// Longer arrays are filled, mapped and compared in a loop.
pub(super) const MAX_UNROLLED: u32 = 16;

impl Linker {
    /// Links `nodes` onto the operand stack, and returns where they start.
    fn push_all(
        &mut self,
        nodes: impl IntoIterator<Item = NodeId>,
        expected: impl Fn(&Self, usize, usize) -> Option<Ty>,
    ) -> Flow<usize> {
        let first = self.operands.len();
        for (index, node) in nodes.into_iter().enumerate() {
            let val = self.owned_val(node, expected(self, first, index))?;
            self.push_operand(val);
        }
        self.settle(first);
        Ok(first)
    }

    /// The type that a variable holding `val` would have.
    fn stored_type(&mut self, val: Val) -> Ty {
        match (val, self.peel(val)) {
            (Val::Mutable(_), _) => Ty::TRANSIENT,
            (_, Val::Range(range)) => self.range_type(self.held(range)).unwrap_or(Ty::TRANSIENT),
            _ => self.type_of(val),
        }
    }

    /// Builds a `ty` from the operands from `first` on, which are all its members or elements.
    pub(super) fn assemble_operands(&mut self, ty: Ty, first: usize) -> Flow<Val> {
        let lends = |index| matches!(self.operands[index], Val::Mutable(_));
        if self.module.types.has_wrappers || (!ty.is_numeric() && (first..self.operands.len()).any(lends)) {
            self.coerce_members(ty, first)?;
        }
        if self.module.types.is_transient(ty) {
            let operands = first..self.operands.len();
            let typed = |index| self.as_declared(self.operands[index], self.member_type(ty, index - first));
            let members = operands.map(typed).collect::<Flow<Vec<_>>>()?;
            self.operands.truncate(first);
            return Ok(self.aggregate(ty, &members));
        }
        self.with_values(first, |linker, parts| {
            for (index, part) in parts.iter_mut().enumerate() {
                if let Some(member) = linker.module.types.members(ty).get(index) {
                    *part = linker.adapt(*part, member.ty);
                } else if ty.is_numeric() && !linker.ty(*part).is_numeric() {
                    *part = linker.number_behind(*part)?;
                }
            }
            linker.construct(ty, parts).map(Val::Value)
        })
    }

    /// Gives a literal its type, and turns an array into the slice that Rust has made of it.
    pub(super) fn as_declared(&mut self, val: Val, declared: Ty) -> Flow<Val> {
        match val {
            Val::Value(value) if self.ty(value).is_numeric() => Ok(Val::Value(self.adapt(value, declared))),
            _ => self.as_slice_if_declared(val, declared),
        }
    }

    pub(super) fn tuple_literal(&mut self, fields: &[NodeId], expected: Option<Ty>) -> Flow<Val> {
        let of_field =
            |linker: &Self, _, index: usize| linker.module.types.members(expected?).get(index).map(|member| member.ty);
        let first = self.push_all(fields.iter().copied(), of_field)?;
        match expected {
            // Only that tells an array from the slice that Rust has made of it.
            Some(ty) if self.module.types.is_transient(ty) && self.module.types.members(ty).len() == fields.len() => {
                self.assemble_operands(ty, first)
            }
            _ => self.tuple_from(first),
        }
    }

    pub(in crate::link) fn tuple_of(&mut self, fields: &[Val]) -> Flow<Val> {
        let first = self.operands.len();
        fields.iter().for_each(|&field| self.push_operand(field));
        self.tuple_from(first)
    }

    pub(super) fn tuple_from(&mut self, first: usize) -> Flow<Val> {
        if self.operands.len() - first > Types::MAX_TUPLE {
            return self.limit("fields in a tuple", Types::MAX_TUPLE);
        }
        let ty = (first..self.operands.len()).fold(Ty::UNIT, |tuple, index| {
            let field = self.stored_type(self.operands[index]);
            self.module.types.extend_tuple(tuple, field)
        });
        self.assemble_operands(ty, first)
    }

    pub(super) fn array_literal(&mut self, elements: &[NodeId], expected: Option<Ty>) -> Flow<Val> {
        let first = self.push_all(elements.iter().copied(), |linker, first, index| match index {
            0 => linker.module.types.element(expected?).map(|(element, _)| element),
            _ => Some(linker.type_of(linker.operands[first]))
                .filter(|_| !matches!(linker.operands[first], Val::Mutable(_))),
        })?;
        let elements = first..self.operands.len();
        let are_shared = elements.clone().any(|index| self.is_unlent(self.operands[index]));
        for index in elements {
            if are_shared && matches!(self.operands[index], Val::Mutable(_)) {
                self.operands[index] = self.reborrowed(self.operands[index])?;
            }
            if self.module.types.has_wrappers {
                self.check_not_dereferenced(self.type_of(self.operands[first]), self.operands[index])?;
            }
        }
        self.array_from(first)
    }

    /// An array of the operands from `first` on, of which there is at least one.
    pub(super) fn array_from(&mut self, first: usize) -> Flow<Val> {
        let len = |index| self.sequence_len(self.operands[index]);
        // Only slices can differ in length.
        if (first + 1..self.operands.len()).any(|index| len(index) != len(first)) {
            for index in first..self.operands.len() {
                self.operands[index] = self.unsized_array(self.operands[index])?;
            }
        }
        let mut element = self.stored_type(self.operands[first]);
        // They may hold such slices.
        if (first..self.operands.len()).any(|index| self.stored_type(self.operands[index]) != element) {
            element = Ty::TRANSIENT;
        }
        let ty = self.module.types.array(element, (self.operands.len() - first) as u32);
        self.assemble_operands(ty, first)
    }

    pub(super) fn repeat_literal(&mut self, element: NodeId, ty: FactId) -> Flow<Val> {
        let ty = self.type_fact(ty);
        let (of_element, len) = self.module.types.element(ty).expect("rustc has seen an array");
        let len = len.unwrap_or(0);
        if self.module.types.is_transient(ty) {
            self.spend(len as usize)?;
            let element = self.owned_val(element, Some(of_element)).map(|element| self.detached(element))?;
            let copies = (0..len).map(|_| self.owned(element)).collect::<Flow<Vec<_>>>()?;
            return Ok(self.aggregate(ty, &copies));
        }
        let element = self.owned_val(element, Some(of_element)).and_then(|element| self.value(element))?;
        if !self.module.types.has_data(ty) {
            return Ok(Val::Value(self.zero(ty)));
        }
        let element = self.pin(element);
        if len <= MAX_UNROLLED && !self.module.types.has_array(of_element) {
            return self.construct(ty, &vec![element; len as usize]).map(Val::Value);
        }
        self.fill(len, |_, _| Ok(element))
    }

    /// An array whose elements a loop computes from their positions.
    pub(super) fn fill(&mut self, len: u32, element: impl Fn(&mut Self, ExprId) -> Flow<ExprId>) -> Flow<Val> {
        let (start, count, mut array) = (self.open.len(), self.uint(len), None);
        self.until_settled(|linker| {
            linker.for_indices(count, None, |linker, position| {
                let element = element(linker, position)?;
                let ty = linker.module.types.array(linker.ty(element), len);
                let place = *array.insert(crate::link::value::Place { read: linker.zero(ty) });
                if !linker.module.types.has_data(ty) {
                    return Ok(());
                }
                let variable = linker.variable("filled", ty);
                linker.module[place.read].kind = ExprKind::Variable(variable);
                linker.module[place.read].facts = crate::ir::Facts::UNKNOWN;
                linker.module[variable].in_memory = true;
                let target = linker.element(place.read, position);
                linker.emit(crate::ir::Stmt::Assign(target, element));
                Ok(())
            })
        })?;
        // The loop runs at least once, so if no element was made then control never leaves it.
        let Some(array) = array else { return self.panic() };
        if let Some(variable) = self.module.root(array.read) {
            let declaration = self.declaration(variable, None);
            self.open.insert(start, declaration);
        }
        let result = self.add(self.module[array.read]);
        self.fresh = self.module.root(result).map(|_| result);
        Ok(Val::Value(result))
    }

    /// `Vec3 { y, ..rest }`, or the same with the columns of a matrix.
    #[cold]
    fn numeric_literal(&mut self, ty: Ty, fields: &[(&'static str, NodeId)], rest: Option<NodeId>) -> Flow<Val> {
        let part = self.module.types.element(ty).map(|(part, _)| part);
        let nodes = fields.iter().map(|&(_, node)| node).chain(rest);
        let first = self.push_all(nodes, |_, _, index| part.filter(|_| index < fields.len()))?;
        let given: Vec<_> = (first..self.operands.len()).map(|index| self.operands[index]).collect();
        self.operands.truncate(first);
        let rest = rest.map(|_| self.pin_val(given[fields.len()]));
        for name in &["x", "y", "z", "w"][..ty.lanes() as usize] {
            let part = match (fields.iter().position(|(field, _)| field.starts_with(name)), rest) {
                (Some(written), _) => given[written],
                (None, rest) => self.named_part(rest.expect("rustc has seen every field"), name, 0..usize::MAX)?,
            };
            self.push_operand(part);
        }
        self.assemble_operands(ty, first)
    }

    pub(super) fn struct_literal(
        &mut self,
        ty: FactId,
        which: Which,
        fields: &[(&'static str, NodeId)],
        rest: Option<NodeId>,
    ) -> Flow<Val> {
        let ty = self.type_fact(ty);
        if ty.is_numeric() {
            return self.numeric_literal(ty, fields, rest);
        }
        if ty == Ty::TRANSIENT {
            return self.unsupported("write an open range with `..`, not as a struct");
        }
        let (variant, among) = self.variant(ty, which, fields.first().map(|field| field.0))?;
        let find = |linker: &Self, written: usize| {
            let members = &linker.module.types.members(ty)[among.clone()];
            // Fields are usually written in order, which keeps this linear.
            let in_order = members.get(written).is_some_and(|member| member.name == fields[written].0);
            among.start
                + if in_order {
                    written
                } else {
                    members.iter().position(|member| member.name == fields[written].0).unwrap_or(0)
                }
        };
        let nodes = fields.iter().map(|&(_, node)| node).chain(rest);
        let first = self.push_all(nodes, |linker, _, index| {
            (index < fields.len()).then(|| linker.module.types.members(ty)[find(linker, index)].ty)
        })?;
        if variant.is_none() && rest.is_none() && (0..fields.len()).all(|index| find(self, index) == index) {
            return self.assemble_operands(ty, first);
        }
        let mut members = vec![None; self.module.types.members(ty).len()];
        (0..fields.len()).for_each(|index| members[find(self, index)] = Some(self.operands[first + index]));
        let rest = rest.map(|_| match self.operands[first + fields.len()] {
            Val::Value(rest) => Val::Value(self.share(rest)),
            rest => rest,
        });
        self.operands.truncate(first);
        for (index, member) in members.into_iter().enumerate() {
            let member = member
                .or_else(|| rest.map(|rest| self.member_of(rest, index)))
                .unwrap_or_else(|| self.filler(ty, variant, index));
            self.push_operand(member);
        }
        self.assemble_operands(ty, first)
    }

    /// The tag of `variant` for member 0, and zero for the fields of other variants.
    fn filler(&mut self, ty: Ty, variant: Option<usize>, index: usize) -> Val {
        let of_member = self.module.types.members(ty)[index].ty;
        match variant.filter(|_| index == 0).map(|variant| self.module.types.variants(ty)[variant].discriminant) {
            Some(discriminant) => Val::Value(self.literal(of_member, discriminant as u32)),
            None => self.zero_val(of_member),
        }
    }

    /// A variant whose fields are the operands from `first` on.
    pub(in crate::link) fn variant_from(&mut self, ty: Ty, variant: usize, first: usize) -> Flow<Val> {
        let (own, second) = (self.variant_members(ty, variant), self.operands.len());
        for index in 0..self.module.types.members(ty).len() {
            let member = if own.contains(&index) {
                self.operands[first + index - own.start]
            } else {
                self.filler(ty, Some(variant), index)
            };
            self.push_operand(member);
        }
        let built = self.assemble_operands(ty, second);
        self.operands.truncate(first);
        built
    }

    pub(in crate::link) fn is_variant(&mut self, val: Val, variant: usize) -> Flow<ExprId> {
        let whole = self.opened(val).0;
        let ty = self.type_of(whole);
        if let Val::Aggregate(all) = whole
            && self.variant_members(ty, variant).any(|index| self.is_missing(self.members(all)[index]))
        {
            return Ok(self.boolean(false));
        }
        let (variants, tag) = (self.module.types.variants(ty), self.member_of(val, 0));
        let (tag, discriminant) = (self.value(tag)?, variants[variant].discriminant);
        Ok(self.with_literal(Primitive::Eq, tag, discriminant as u32))
    }

    /// `Some(payload)` if `condition` holds, and otherwise `None`.
    pub(in crate::link) fn maybe(&mut self, condition: ExprId, payload: Val) -> Flow<Val> {
        let (first, tag) = (self.operands.len(), self.convert(condition, Scalar::U32));
        let ty = self.stored_type(payload);
        let ty = self.module.types.option(ty);
        self.push_operand(Val::Value(tag));
        self.push_operand(payload);
        self.assemble_operands(ty, first)
    }
}
