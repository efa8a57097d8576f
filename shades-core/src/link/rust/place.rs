//! Fields, elements, slices and borrows, with the checks that keep an index in bounds.

use crate::graph::{Fact, FactId, NodeId, Primitive, Scalar};
use crate::ir::{ExprId, ExprKind, Origin, Ty};
use crate::link::value::{Aggregate, CHOSEN_AT_RUN_TIME, Id, Place, Range, Slice, Target, Through, Val};
use crate::link::{Flow, Linker};

/// Whether a place may be written to, and so needs a guard.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::link) enum Access {
    Read,
    Write,
}

impl Linker {
    /// Takes the same part of a value, or of both forms of a place.
    #[inline]
    pub(in crate::link) fn project(&mut self, whole: Val, part: impl Fn(&mut Self, ExprId) -> ExprId) -> Val {
        match whole {
            Val::Value(expr) => Val::Value(part(self, expr)),
            Val::Place(place) => {
                let read = part(self, place.read);
                match self.target(place) {
                    Target { write, guard: Some(guard) } => {
                        let write = part(self, write);
                        self.guarded_place(read, write, guard)
                    }
                    _ => Val::Place(Place { read }),
                }
            }
            _ => whole,
        }
    }

    /// A member of the record behind `val`'s references, as a reference of the same kind.
    pub(in crate::link) fn member_of(&mut self, val: Val, index: usize) -> Val {
        let (inner, through) = self.opened(val);
        let member = match inner {
            Val::Aggregate(aggregate) => self.current(self.members(aggregate)[index]),
            _ => self.project(inner, |linker, whole| linker.member(whole, index)),
        };
        self.refer(through, member)
    }

    #[inline]
    pub(super) fn field(&mut self, base: NodeId, name: &str, access: Access) -> Flow<Val> {
        let base = self.val_for(base, None, access)?;
        // Most fields are of a plain value, or of a uniform.
        match self.peel(base) {
            Val::Value(whole) if let Some(part) = self.plain_field(whole, name) => return Ok(Val::Value(part)),
            Val::Place(place)
                if self.target(place).guard.is_none()
                    && let Some(read) = self.plain_field(place.read, name) =>
            {
                return Ok(Val::Place(Place { read }));
            }
            _ => {}
        }
        self.field_of(base, name, access)
    }

    #[inline(always)]
    fn plain_field(&mut self, whole: ExprId, name: &str) -> Option<ExprId> {
        let ty = self.ty(whole);
        if ty.is_vector() {
            return Some(self.swizzle(whole, &[lane_named(name)]));
        }
        let index = self.module.types.members(ty).iter().position(|member| is_same_name(member.name, name))?;
        Some(self.member(whole, index))
    }

    /// `base.name`, where `base` may be a reference or a wrapper.
    #[inline(never)]
    pub(super) fn field_of(&mut self, base: Val, name: &str, access: Access) -> Flow<Val> {
        let inner = self.opened(base).0;
        let lacks = |linker: &Self| {
            let (types, ty) = (&linker.module.types, linker.type_of(inner));
            !types.members(ty).iter().any(|it| it.name == name)
                || types.impls(ty).hides(name, linker.frame.function.module)
        };
        if self.module.types.has_wrappers() && self.is_wrapper(inner) && lacks(self) {
            return self.auto_deref(base, access).and_then(|target| self.field_of(target, name, access));
        }
        self.named_part(inner, name, 0..usize::MAX)
    }

    /// `base.name`. For a variant, `among` is its run of the enum's members.
    pub(super) fn named_part(&mut self, base: Val, name: &str, among: core::ops::Range<usize>) -> Flow<Val> {
        let ty = self.type_of(base);
        if ty.is_numeric() {
            let lane = lane_named(name);
            return Ok(self.project(base, |linker, whole| {
                if ty.is_matrix() { linker.element_at(whole, lane.into()) } else { linker.swizzle(whole, &[lane]) }
            }));
        }
        if let Val::Range(range) = base
            && let Some(bound) = if name == "start" { self.held(range).start } else { self.held(range).end }
        {
            return Ok(Val::Value(bound));
        }
        match base {
            Val::Iterator(_) | Val::Cell(_) => {
                return self.unsupported("a shader takes a `mut` range without an end for an iterator; give it an end");
            }
            Val::Choice(choice) => {
                return self.by_choice(choice, &mut |linker, whole| linker.named_part(whole, name, among.clone()));
            }
            _ => {}
        }
        let mut members = self.module.types.members(ty).iter().enumerate().take(among.end).skip(among.start);
        match members.find(|(_, member)| member.name == name) {
            Some((index, _)) => Ok(self.member_of(base, index)),
            None => self.affine_column(base, name),
        }
    }

    /// glam's affine types dereference to their columns, of which the translation is the last.
    fn affine_column(&mut self, base: Val, name: &str) -> Flow<Val> {
        let column = ["x_axis", "y_axis", "z_axis", "w_axis"].iter().position(|&axis| axis == name);
        match (self.module.types.members(self.type_of(base)), column) {
            (&[linear, last], Some(column)) if linear.ty.is_matrix() && last.name == "translation" => {
                if column == linear.ty.lanes() as usize {
                    return Ok(self.member_of(base, 1));
                }
                let matrix = self.member_of(base, 0);
                self.named_part(matrix, name, 0..usize::MAX)
            }
            _ if self.is_absent(base) => self.unsupported(CHOSEN_AT_RUN_TIME),
            _ => self.unsupported(super::deref::UNSEEN_DEREF),
        }
    }

    pub(super) fn borrow(&mut self, place: NodeId, through: Through) -> Flow<Val> {
        if through == Through::Shared {
            return self.val(place, None).map(|val| self.shared_borrow(val));
        }
        let val = match self.assignee(place)? {
            Val::Cell(cell) if !self.is_lent_whole(cell) => self.content(cell),
            val => self.writable(val)?,
        };
        Ok(self.refer(through, val))
    }

    /// A `&mut` that Rust took unasked, for a function that may keep advancing or assigning to a temporary.
    pub(super) fn lent(&mut self, reference: Val) -> Flow<Val> {
        let Val::Mutable(held) = reference else { return Ok(reference) };
        self.writable(self.held(held)).map(|referent| self.refer(Through::Mutable, referent))
    }

    /// As [`Self::addressable`], also for a temporary range or iterator, and for the slices in a temporary.
    pub(in crate::link) fn writable(&mut self, val: Val) -> Flow<Val> {
        match val {
            Val::Range(range) if let Some(value) = self.range_value(self.held(range)) => {
                Ok(self.addressable(Val::Value(value)))
            }
            Val::Aggregate(aggregate) => self.map_members(aggregate, |linker, member| match member {
                Val::Shared(_) | Val::Value(_) => linker.changeable_copy(member, Ty::TRANSIENT, linker.state_home()),
                _ => linker.writable(member),
            }),
            _ => self.resumable(val).map(|val| self.addressable(val)),
        }
    }

    /// `val` as something that can be written to: a temporary value gets a variable.
    pub(in crate::link) fn addressable(&mut self, val: Val) -> Val {
        match val {
            Val::Value(value) if !self.is_absent(val) => Val::Place(self.mutable("value", self.ty(value), Some(value))),
            Val::Slice(slice) if let base @ Val::Value(_) = self.held(slice).base => {
                let base = self.addressable(base);
                Val::Slice(self.hold(Slice { base, ..self.held(slice) }))
            }
            Val::Aggregate(aggregate) => {
                let members: Vec<_> =
                    self.members(aggregate).to_vec().into_iter().map(|member| self.addressable(member)).collect();
                self.aggregate(self.held(aggregate).ty, &members)
            }
            _ => val,
        }
    }

    pub(super) fn index(&mut self, base: NodeId, index: NodeId, fact: Option<FactId>, access: Access) -> Flow<Val> {
        let base = self.val_for(base, None, access)?;
        let implementation = fact.map(|fact| self.frame.function.fact(fact));
        let base =
            if self.module.types.has_wrappers() { self.indexed_target(base, implementation, access)? } else { base };
        let (base, index) = self.then(base, |linker| linker.owned_val(index, None))?;
        if let Some(Fact::Methods(methods)) = implementation {
            let writes = access == Access::Write && matches!(self.peel(base), Val::Place(_) | Val::Aggregate(..));
            let method = methods[usize::from(writes)].as_ref().or(methods[0].as_ref()).expect("rustc has seen `index`");
            let reference = self.call_fact(method, &[base, index])?;
            return Ok(self.deref(reference));
        }
        let base = self.opened(base).0;
        match index {
            Val::Value(index) if self.ty(index).is_numeric() => self.checked_element(base, index, access),
            _ if let Some(range) = self.as_range(index) => self.subslice(base, range),
            _ => self.value(index).and_then(|index| self.checked_element(base, index, access)),
        }
    }

    /// The array or buffer behind `sequence`, and the part of it that `sequence` covers.
    pub(in crate::link) fn as_slice(&mut self, sequence: Val) -> Flow<(Val, ExprId, ExprId)> {
        let sequence = self.opened(sequence).0;
        if let Val::Slice(slice) = sequence {
            let Slice { base, start, len, .. } = self.held(slice);
            return Ok((base, start, len));
        }
        let len = match (self.module.types.element(self.type_of(sequence)), self.readable(sequence)) {
            (Some((_, Some(len))), _) => self.uint(len),
            // It is never read, but a pattern may look at it before it knows that.
            (Some((element, None)), _) if self.is_absent(sequence) => {
                let ty = self.module.types.array(element, 1);
                return Ok((Val::Value(self.zero(ty)), self.uint(0), self.uint(0)));
            }
            (Some((_, None)), Some(buffer)) => self.buffer_len(buffer),
            _ if self.is_wrapper(sequence) => {
                return self.auto_deref(sequence, Access::Read).and_then(|it| self.as_slice(it));
            }
            _ => {
                return self.unsupported(
                    "a shader can loop over, and take slices of, only ranges, arrays, slices and `Option`",
                );
            }
        };
        Ok((sequence, self.uint(0), len))
    }

    fn buffer_len(&mut self, buffer: ExprId) -> ExprId {
        let len = self.unary(Primitive::ArrayLength, buffer);
        // A buffer's contents may change, but not its length, which GLSL gives as an `int`.
        self.module[len].facts = crate::ir::Facts { cost: 1, ..crate::ir::Facts::UNKNOWN.within((0, i32::MAX as u32)) };
        len
    }

    /// `sequence[range]`. Where Rust would panic, the range is cut to fit.
    fn subslice(&mut self, sequence: Val, range: Range) -> Flow<Val> {
        let (_, _, len) = self.as_slice(sequence)?;
        let mut end = range.end.map_or(len, |end| self.convert(end, Scalar::U32));
        if range.inclusive {
            end = self.with_literal(Primitive::Add, end, 1);
        }
        let end = self.at_most(end, len);
        let end = self.pin_as("end", end);
        let start = range.start.unwrap_or_else(|| self.uint(0));
        let start = self.convert(start, Scalar::U32);
        let start = self.at_most(start, end);
        let start = self.pin_as("start", start);
        let len = self.binary(Primitive::Sub, end, start);
        self.part_of(sequence, start, len)
    }

    /// Whether `sequence[index]` would not panic, for a position or a range.
    pub(super) fn is_within(&mut self, sequence: Val, index: Val) -> Flow<ExprId> {
        let len = self.as_slice(sequence)?.2;
        let Some(Range { start, end, inclusive }) = self.as_range(index) else {
            return self.value(index).map(|index| self.binary(Primitive::Lt, index, len));
        };
        let (start, end) = (start.unwrap_or_else(|| self.uint(0)), end.unwrap_or(len));
        let ends = self.binary(if inclusive { Primitive::Lt } else { Primitive::Le }, end, len);
        let end = self.with_literal(Primitive::Add, end, inclusive.into());
        let rises = self.binary(Primitive::Le, start, end);
        Ok(self.binary(Primitive::And, ends, rises))
    }

    fn at_most(&mut self, value: ExprId, limit: ExprId) -> ExprId {
        if value == limit || self.facts(value).high <= self.facts(limit).low {
            value
        } else {
            self.binary(Primitive::Min, value, limit)
        }
    }

    /// `len` elements of `sequence` from `start` on, which must exist.
    pub(super) fn part_of(&mut self, sequence: Val, start: ExprId, len: ExprId) -> Flow<Val> {
        let (base, outer_start, _) = self.as_slice(sequence)?;
        let (base, start) = (self.pin_val(base), self.binary(Primitive::Add, outer_start, start));
        let slice = Slice { base, start: self.pin_as("start", start), len: self.pin_as("len", len), is_array: false };
        Ok(Val::Slice(self.hold(slice)))
    }

    /// An element whose index is known to be in bounds.
    pub(in crate::link) fn unchecked_element(&mut self, base: Val, index: ExprId) -> Flow<Val> {
        match (base, self.known(index)) {
            (Val::Aggregate(elements), Some(position)) if (position as usize) < self.members(elements).len() => {
                Ok(self.current(self.members(elements)[position as usize]))
            }
            (Val::Aggregate(elements), _) => self.chosen_element(elements, index),
            (Val::Choice(choice), _) => {
                let index = self.pin_as("index", index);
                self.by_choice(choice, &mut |linker, base| linker.unchecked_element(base, index))
            }
            // A position can be out of bounds in code that never runs, and GLSL refuses a constant one even there.
            (_, Some(_)) => self.checked_element(base, index, Access::Write),
            _ => Ok(self.project(base, |linker, whole| linker.element(whole, index))),
        }
    }

    /// An element of an array of slices, or of what holds them.
    fn chosen_element(&mut self, elements: Id<Aggregate>, index: ExprId) -> Flow<Val> {
        let (index, ty) = (self.convert(index, Scalar::U32), self.member_type(self.held(elements).ty, 0));
        let (index, cell) = (self.pin(index), self.cell(self.join_home(NodeId::MAX), ty));
        for (position, element) in (0..).zip(self.members(elements).to_vec()) {
            // A place would be copied, and a write to the copy lost.
            if self.holds_place(element) {
                return self.unsupported(CHOSEN_AT_RUN_TIME);
            }
            let is_chosen = self.with_literal(Primitive::Eq, index, position);
            self.when(is_chosen, |linker| linker.put(cell, element))?;
        }
        self.copy_of_cell(cell)
    }

    fn holds_place(&self, val: Val) -> bool {
        match val {
            Val::Aggregate(aggregate) => self.members(aggregate).iter().any(|&member| self.holds_place(member)),
            _ => matches!(val, Val::Place(_) | Val::Cell(_)),
        }
    }

    /// `base[index]`. Out of bounds, a read gives some element and a write is dropped.
    pub(in crate::link) fn checked_element(&mut self, base: Val, index: ExprId, access: Access) -> Flow<Val> {
        let (ty, facts) = (self.type_of(base), self.facts(index));
        let len = match (base, self.module.types.element(ty)) {
            (Val::Slice(slice), _) => {
                return self.slice_element(self.held(slice), index, access);
            }
            (Val::Aggregate(..), _) => {
                let is_copy = access == Access::Read && self.known(index).is_none();
                let base = if is_copy { self.owned(base)? } else { base };
                return self.unchecked_element(base, index);
            }
            (Val::Choice(choice), _) => {
                let index = self.pin_as("index", index);
                return self.by_choice(choice, &mut |linker, base| linker.checked_element(base, index, Access::Read));
            }
            (_, Some((element, _))) if self.is_absent(base) => return Ok(self.zero_val(element)),
            (_, Some((_, Some(len)))) if facts.high < len || len == 0 => {
                return Ok(self.project(base, |linker, whole| linker.element(whole, index)));
            }
            (_, Some(_)) => self.as_slice(base)?.2,
            // The library treats a scalar as a vector of one lane.
            (_, None) if ty.is_scalar() => return Ok(base),
            (_, None) => return self.unsupported(super::deref::UNSEEN_DEREF),
        };
        let writes = self.access_to_elements(base, access) == Access::Write && matches!(base, Val::Place(_));
        let mut index = self.convert(index, Scalar::U32);
        if writes || self.known(len).is_none() {
            index = self.share_as("index", index);
        }
        let in_bounds = self.binary(Primitive::Lt, index, len);
        let clamped = match self.known(len) {
            Some(len) => self.with_literal(Primitive::Min, index, len - 1),
            // A bound buffer has a first element.
            None if self.known(index) == Some(0) => index,
            None => {
                let first = self.uint(0);
                self.choose(in_bounds, index, first)
            }
        };
        let (Val::Place(place), true) = (base, writes) else {
            return Ok(self.project(base, |linker, whole| linker.element(whole, clamped)));
        };
        // GLSL refuses a constant index that is out of bounds, even behind the guard.
        let is_constant = facts.origin < Origin::RunTime || facts.low == facts.high;
        let raw = if is_constant && (self.known(len).is_some() || !facts.is_natural()) { clamped } else { index };
        let outer = self.target(place);
        let (read, write) = (self.element(place.read, clamped), self.element(outer.write, raw));
        Ok(self.guarded(read, Target { write, ..outer }, in_bounds))
    }

    /// An atomic or image can be written to by a method that the linker knows nothing of yet.
    fn access_to_elements(&self, base: Val, access: Access) -> Access {
        let (Val::Place(place), types) = (base, &self.module.types) else { return access };
        if types.element(self.ty(place.read)).is_some_and(|(element, _)| types.is_transient(element)) {
            Access::Write
        } else {
            access
        }
    }

    fn slice_element(&mut self, Slice { base, start, len, .. }: Slice, index: ExprId, access: Access) -> Flow<Val> {
        let (index, access) = (self.convert(index, Scalar::U32), self.access_to_elements(base, access));
        let index = if access == Access::Write { self.pin_as("index", index) } else { index };
        let position = self.binary(Primitive::Add, start, index);
        let element = self.checked_element(base, position, access)?;
        if access == Access::Read || self.facts(index).high < self.facts(len).low {
            return Ok(element);
        }
        let in_bounds = self.binary(Primitive::Lt, index, len);
        Ok(if let Val::Place(place) = element {
            self.guarded(place.read, self.target(place), in_bounds)
        } else {
            element
        })
    }

    fn guarded(&mut self, read: ExprId, target: Target, condition: ExprId) -> Val {
        let guard = target.guard.map_or(condition, |outer| self.binary(Primitive::And, outer, condition));
        self.guarded_place(read, target.write, guard)
    }

    /// As [`Self::pin_val`], but a tuple, struct or array that was just built is not put together.
    pub(in crate::link) fn pin_parts(&mut self, val: Val) -> Val {
        match val {
            Val::Value(whole)
                if matches!(self.module[whole].kind, ExprKind::Construct(_))
                    && !self.facts(whole).is_literal()
                    && !self.ty(whole).is_numeric() =>
            {
                let parts = self.parts(whole);
                let pinned: Vec<_> = parts
                    .into_iter()
                    .filter_map(|part| {
                        let part = self.pin_parts(Val::Value(part));
                        self.readable(part)
                    })
                    .collect();
                self.construct(self.ty(whole), &pinned).map_or(val, Val::Value)
            }
            _ => self.pin_val(val),
        }
    }

    pub(in crate::link) fn is_option(&self, ty: Ty) -> bool {
        self.module.types.success(ty) == Some(1)
    }
}

/// `x`, `y`, `z` or `w`, with `_axis` for a matrix.
#[inline]
fn lane_named(name: &str) -> u8 {
    name.as_bytes()[0].wrapping_sub(b'x').min(3)
}

/// Names are short, and those of one struct mostly differ in length or at the start, so this beats a call of `memcmp`.
#[inline(always)]
fn is_same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}
