//! Arrays that Rust turns into slices.
//!
//! The coercion leaves no trace in the graph. It shows in a declared type, or once a holder is given something of another length.

use crate::graph::{Function, Param, Passing, Type};
use crate::ir::{ExprId, Shape, Ty};
use crate::link::cell::Holder;
use crate::link::value::{Aggregate, Slice, Through, Val};
use crate::link::{Flow, Linker};

/// Whether this parameter is a user's `&[T]`. It may be passed as an array, but is a slice inside.
#[inline]
pub(super) fn takes_slice(function: &Function, position: usize) -> bool {
    matches!(function.params[position], Param { passing: Passing::Shared, ty: Some(Type::Slice(_)), .. })
        && !function.is_library()
}

impl Linker {
    /// Whether `val` is an array that a variable could hold.
    pub(in crate::link) fn is_array(&self, val: Val) -> bool {
        let ty = self.type_of(val);
        matches!(self.module.types.shape(ty), Shape::Array(..)) && !self.module.types.is_transient(ty)
    }

    /// Whether `val` is such an array, or one whose elements have variables of their own.
    pub(in crate::link) fn may_be_slice(&self, val: Val) -> bool {
        let is_array = |all| matches!(self.module.types.shape(self.held::<Aggregate>(all).ty), Shape::Array(..));
        self.is_array(val) || matches!(self.peel(val), Val::Aggregate(all) if is_array(all))
    }

    /// The length of `slice`, if Rust may have it for an array.
    pub(in crate::link) fn array_len(&self, slice: Slice) -> Option<u32> {
        self.known(slice.len).filter(|_| slice.is_array)
    }

    /// The length of `val`, if Rust may have it for an array.
    pub(in crate::link) fn sequence_len(&self, val: Val) -> Option<u32> {
        match self.peel(val) {
            Val::Slice(slice) => self.array_len(self.held(slice)),
            other => self.module.types.element(self.type_of(other))?.1,
        }
    }

    pub(super) fn as_slice_if_declared(&mut self, val: Val, declared: Ty) -> Flow<Val> {
        if matches!(self.module.types.shape(declared), Shape::Slice(_)) { self.unsized_array(val) } else { Ok(val) }
    }

    /// `&val[..]`, if `val` is an array.
    pub(super) fn unsized_array(&mut self, val: Val) -> Flow<Val> {
        let is_rest = matches!(self.peel(val), Val::Slice(rest) if self.held(rest).is_array);
        if !(is_rest || self.may_be_slice(val)) || matches!(val, Val::Mutable(_)) {
            return Ok(val);
        }
        let (start, len) = (self.uint(0), self.as_slice(val)?.2);
        self.part_of(val, start, len).and_then(|slice| self.shared_borrow(slice))
    }

    /// The array that `val` is a shared slice of, if it covers all of that.
    pub(super) fn whole_array(&mut self, val: Val) -> Val {
        let (Val::Slice(slice), Through::Nothing | Through::Shared) = self.peel_from(val, Through::Nothing) else {
            return val;
        };
        let Slice { base, start, len, .. } = self.held(slice);
        let is_whole =
            self.is_array(base) && self.known(start) == Some(0) && self.known(len) == self.sequence_len(base);
        if is_whole { self.refer(Through::Shared, base) } else { val }
    }

    /// The value of `val`, for a variable of type `ty`.
    #[inline]
    pub(in crate::link) fn as_value_for(&mut self, val: Val, ty: Ty) -> Option<ExprId> {
        self.as_value(val).or_else(|| self.as_sized(val, ty))
    }

    /// `val` as a value of `ty`, which has arrays wherever `val` has whole slices of such arrays.
    #[cold]
    pub(in crate::link) fn as_sized(&mut self, val: Val, ty: Ty) -> Option<ExprId> {
        let val = self.current(val);
        match self.whole_array(val) {
            absent if self.is_absent(absent) => Some(self.zero(ty)),
            Val::Aggregate(all) => {
                let (members, types) = (self.members(all).to_vec(), &self.module.types);
                let count = types.element(ty).map_or(Some(types.members(ty).len() as u32), |(_, len)| len);
                let sized = |(index, member)| self.as_sized(member, self.member_type(ty, index));
                let members = (count == Some(members.len() as u32)).then_some(members)?;
                let parts: Vec<_> = members.into_iter().enumerate().map(sized).collect::<Option<_>>()?;
                self.construct(ty, &parts).ok()
            }
            other => self.as_value(other).filter(|&value| self.ty(value) == ty),
        }
    }

    /// `val` as `holder` keeps it. The `rest @ ..` of an array is copied as any array is, unless it is lent or has become a slice.
    #[inline]
    pub(in crate::link) fn as_kept(&mut self, val: Val, declared: Ty, holder: Holder) -> Flow<Val> {
        match self.peel_from(val, Through::Nothing) {
            (rest @ Val::Slice(slice), through @ (Through::Nothing | Through::Shared))
                if self.held(slice).is_array && !self.makes_slices(declared, holder) =>
            {
                let array = self.as_array(rest)?;
                self.as_kept(array, declared, holder).map(|array| self.refer(through, array))
            }
            (_, Through::Nothing | Through::Shared) if self.lessons.holds_slices(holder.inside()) => {
                Ok(self.taken_apart(val))
            }
            _ => Ok(val),
        }
    }

    /// A tuple, array or `Option` by its members, so that each can turn out to be a slice.
    #[cold]
    fn taken_apart(&mut self, val: Val) -> Val {
        let Some(whole) = self.as_value(val).filter(|_| !self.is_absent(val)) else { return val };
        let (whole, ty) = (self.pin(whole), self.ty(whole));
        let parts: Vec<_> = self.parts(whole).into_iter().map(Val::Value).collect();
        let open = match self.module.types.shape(ty) {
            Shape::Array(_, len) => self.module.types.array(Ty::TRANSIENT, len),
            _ if self.is_option(ty) => self.module.types.option(Ty::TRANSIENT),
            Shape::Record(record) if record.name.is_empty() => {
                parts.iter().fold(Ty::UNIT, |tuple, _| self.module.types.extend_tuple(tuple, Ty::TRANSIENT))
            }
            _ => return val,
        };
        self.aggregate(open, &parts)
    }

    /// Whether `val` is a shared slice in `holder`.
    pub(in crate::link) fn is_shared_slice(&self, val: Val, declared: Ty, holder: Holder) -> bool {
        match self.peel_from(val, Through::Nothing) {
            (_, Through::Mutable) => false,
            (Val::Slice(_), _) => true,
            (inner, _) if self.may_be_slice(inner) => self.makes_slices(declared, holder),
            (inner, _) => matches!(self.module.types.shape(self.type_of(inner)), Shape::Slice(_)),
        }
    }

    /// Whether Rust has turned an array in `holder` into a slice.
    fn makes_slices(&self, declared: Ty, holder: Holder) -> bool {
        matches!(self.module.types.shape(declared), Shape::Slice(_)) || self.lessons.holds_slices(holder)
    }
}
