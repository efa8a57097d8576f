//! The checks on `#[offset(..)]`. They run in `const` items, where a panic is a compile error.

use super::rules::{Member, Members, Packing, inner};
use crate::graph::Type;
use crate::message::Message;

/// Panics if the offset of a struct's field fits no packing. Whatever fits std140 fits std430.
#[track_caller]
pub const fn check_offset(record: &Type, position: usize) {
    let (mut members, mut index) = (Members::new(record, Packing::Std430), 0);
    while let Some(member) = members.next() {
        if index == position && member.is_moved() {
            member.refuse("");
        }
        index += 1;
    }
}

/// Panics if an offset anywhere in `ty` does not fit std140.
#[track_caller]
pub(crate) const fn check_offsets(ty: &Type) {
    if let Some(member) = moved(ty, Packing::Std140) {
        member.refuse("in a uniform's std140 layout, ");
    }
}

/// The first member at any depth that cannot be where its `#[offset(..)]` says.
pub(super) const fn moved(ty: &Type, packing: Packing) -> Option<Member> {
    if let Some(element) = inner(ty) {
        return moved(element, packing);
    }
    let mut members = Members::new(ty, packing);
    while let Some(member) = members.next() {
        if member.is_moved() {
            return Some(member);
        }
        if let Some(nested) = moved(member.ty, packing) {
            return Some(nested);
        }
    }
    None
}

impl Member {
    const fn is_moved(&self) -> bool {
        matches!(self.fixed, Some(fixed) if self.extent.size > 0 && fixed as usize != self.offset)
    }

    #[track_caller]
    const fn refuse(&self, context: &str) -> ! {
        let Some(fixed) = self.fixed else { unreachable!() };
        let start = Message::new(context).text("`").text(self.name).text("` at offset ").number(fixed as usize);
        let fault = if (fixed as usize) < self.after {
            start.text(" overlaps or precedes the field before it, which ends at ").number(self.after)
        } else {
            start.text(" is misaligned: it needs a multiple of ").number(self.extent.align)
        };
        fault.text("; the next offset that fits is ").number(self.offset).panic()
    }
}
