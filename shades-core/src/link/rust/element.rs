//! Elements and slices, with the checks that keep an index in bounds.

use super::Access;
use crate::few::Each;
use crate::graph::{Fact, FactId, Node, NodeId, Primitive, Scalar};
use crate::ir::{ExprId, Origin, Ty};
use crate::link::lessons::{Lesson, UNSEEN_SLICE};
use crate::link::value::{Place, Range, Slice, Target, Val};
use crate::link::{Flow, Linker};

impl Linker {
    /// An element that is a cell is not read.
    pub(super) fn index(&mut self, place: NodeId, index: NodeId, fact: Option<FactId>, access: Access) -> Flow<Val> {
        let implementation = fact.map(|fact| self.frame.function.fact(fact));
        if self.lessons.has(Lesson::PlacesHaveRoutes) {
            return self.routed_index(place, index, implementation, access);
        }
        let base = self.val_for(place, None, access)?;
        let base =
            if self.module.types.has_wrappers { self.indexed_target(base, implementation, access)? } else { base };
        let (base, index) = self.index_operands(base, [place, index], implementation, access)?;
        self.indexed(base, index, implementation, access)
    }

    /// Links the index, and gives `base` as it was before that.
    #[inline]
    pub(super) fn index_operands(
        &mut self,
        base: Val,
        [place, index]: [NodeId; 2],
        implementation: Option<&Fact>,
        access: Access,
    ) -> Flow<(Val, Val)> {
        let base = if access == Access::Write { self.with_assignable_parts(base, place)? } else { base };
        let is_call = matches!(implementation, Some(Fact::Methods(_)))
            || (implementation.is_some() && matches!(self.frame.function.nodes.get(index), Node::Range(..)));
        // For a call, Rust borrows the base before it runs the index.
        let base = if is_call && access == Access::Read { self.shared_borrow(base)? } else { base };
        let start = self.operands.writes.now;
        let earlier = self.operand(base);
        let index = self.owned_val(index, None)?;
        let base = if start == self.operands.writes.now {
            base
        } else {
            self.check_kept(place, start)?;
            // glam's `Index` and a range's are calls too.
            let is_borrowed = self.type_of(base).is_vector() || !self.type_of(index).is_numeric();
            self.settled_base(earlier, is_borrowed && access == Access::Read)
        };
        Ok((base, index))
    }

    #[inline]
    pub(super) fn indexed(
        &mut self,
        base: Val,
        index: Val,
        implementation: Option<&'static Fact>,
        access: Access,
    ) -> Flow<Val> {
        if let Some(Fact::Methods(methods)) = implementation {
            let method = self.accessor(methods, base, access)?;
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
        self.sized_part_of(sequence, start, len, false)
    }

    pub(super) fn sized_part_of(&mut self, sequence: Val, start: ExprId, len: ExprId, is_array: bool) -> Flow<Val> {
        let (base, outer_start, _) = match sequence {
            Val::Closure(_) => (sequence, self.uint(0), len),
            _ => self.as_slice(sequence)?,
        };
        let (base, start) = (self.pin_val(base), self.binary(Primitive::Add, outer_start, start));
        let slice = Slice { base, start: self.pin_as("start", start), len: self.pin_as("len", len), is_array };
        Ok(Val::Slice(self.hold(slice)))
    }

    /// An element whose index is known to be in bounds.
    pub(in crate::link) fn unchecked_element(&mut self, base: Val, index: ExprId, access: Access) -> Flow<Val> {
        match (base, self.known(index)) {
            (Val::Aggregate(elements), _) => self.element_of_aggregate(elements, index, access),
            (Val::Closure(_), _) => self.element_of_view(base, index),
            (Val::Place(place), _) if let Some(fork) = self.fork(place) => {
                self.element_of_fork(fork, index, Access::Read)
            }
            (Val::Choice(choice), _) if self.are_lent(choice) => self.element_of_lent(choice, index, Access::Read),
            (Val::Choice(choice), _) => {
                let index = self.pin_as("index", index);
                self.by_choice(choice, &mut |linker, base| {
                    linker.unchecked_element(linker.peel(base), index, Access::Read)
                })
            }
            // A position can be out of bounds in code that never runs, and GLSL refuses a constant one even there.
            (_, Some(_)) => self.checked_element(base, index, Access::Write),
            _ => Ok(self.project(base, |linker, whole| linker.element(whole, index))),
        }
    }

    /// See `gpu::subslice`. A view checks its own bounds.
    #[cold]
    fn element_of_view(&mut self, view: Val, index: ExprId) -> Flow<Val> {
        let index = self.convert(index, Scalar::U32);
        self.call_with(view, &[Val::Value(index)]).map(|reference| self.deref(reference))
    }

    /// The type of a slice that Rust has for an array.
    pub(super) fn subarray_type(&mut self, subarray: Val) -> Flow<Ty> {
        let (base, _, len) = self.as_slice(subarray)?;
        let Some(len) = self.known(len) else { return self.unsupported(UNSEEN_SLICE) };
        self.element_type(base).map(|element| self.module.types.array(element, len))
    }

    /// The type of the elements of a slice's base.
    fn element_type(&mut self, base: Val) -> Flow<Ty> {
        if self.module.types.element(self.type_of(base)).is_some() {
            return Ok(self.member_type(self.type_of(base), 0));
        }
        let (first, mut ty) = (self.uint(0), Ty::UNIT);
        self.block_of(|linker| {
            let element = linker.checked_element(base, first, Access::Read)?;
            linker.owned(element).map(|element| ty = linker.type_of(element))
        })?;
        Ok(ty)
    }

    /// `base`, for a reader that outlasts the present statement. An array of what holds slices must be a copy for that.
    pub(in crate::link) fn for_reading(&mut self, base: Val) -> Flow<Val> {
        if let Val::Aggregate(_) = base { self.owned(base) } else { Ok(base) }
    }

    /// `base[index]`. Out of bounds, a read gives some element and a write is dropped.
    pub(in crate::link) fn checked_element(&mut self, base: Val, index: ExprId, access: Access) -> Flow<Val> {
        let (ty, facts) = (self.type_of(base), self.facts(index));
        let len = match (base, self.module.types.element(ty)) {
            (Val::Slice(slice), _) => {
                return self.slice_element(self.held(slice), index, access);
            }
            (Val::Closure(_), _) => return self.element_of_view(base, index),
            (Val::Aggregate(elements), _) => return self.element_of_aggregate(elements, index, access),
            (Val::Place(place), _) if let Some(fork) = self.fork(place) => {
                return self.element_of_fork(fork, index, access);
            }
            (Val::Choice(choice), _) if self.are_lent(choice) => return self.element_of_lent(choice, index, access),
            (Val::Choice(choice), _) => {
                let index = self.pin_as("index", index);
                return self.by_choice(choice, &mut |linker, base| {
                    linker.checked_element(linker.peel(base), index, Access::Read)
                });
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
        // GLSL refuses a constant index that is out of bounds, even behind a test.
        let is_constant = facts.origin < Origin::RunTime || facts.low == facts.high;
        if (!is_constant || self.known(len).is_none())
            && let Some(index) = self.proven_index(index, len)
        {
            return Ok(self.project(base, |linker, whole| linker.element(whole, index)));
        }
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
        // An iterator that has ended gives a slice that is never used, and may start anywhere. So `base` keeps its check.
        let is_within = access == Access::Write && self.proven_index(index, len).is_some();
        let index = if access == Access::Write { self.pin_as("index", index) } else { index };
        let mut position = self.binary(Primitive::Add, start, index);
        if access == Access::Read || is_within {
            return self.checked_element(base, position, access);
        }
        let in_bounds = self.binary(Primitive::Lt, index, len);
        // Such an element is no one place that could be guarded.
        if let Val::Aggregate(_) = base {
            let nowhere = self.uint(u32::MAX);
            position = self.choose(in_bounds, position, nowhere);
        }
        let element = self.checked_element(base, position, access)?;
        Ok(if let Val::Place(place) = element { self.only_if(place, in_bounds) } else { element })
    }

    /// `place`, with writes dropped unless `condition` holds.
    pub(super) fn only_if(&mut self, place: Place, condition: ExprId) -> Val {
        let Some(fork) = self.fork(place) else { return self.guarded(place.read, self.target(place), condition) };
        let places = fork.places.each(|place| self.only_if(place, condition));
        self.fork_of(fork.is_first, places)
    }

    fn guarded(&mut self, read: ExprId, target: Target, condition: ExprId) -> Val {
        let guard = target.guard.map_or(condition, |outer| self.binary(Primitive::And, outer, condition));
        self.guarded_place(read, target.write, guard)
    }
}
