//! What the macro's output needs for bind groups, specialisation constants and storage buffers.

use super::{Scalars, Value};
use crate::graph::{EntryParam, GroupType, Role, Type};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bind group",
    label = "`#[bind_group]` takes a struct of resources",
    note = "put `#[shader(bind_group)]` on the struct"
)]
pub trait BindGroup {
    const GROUP: &'static GroupType;
}

/// Checks a field of a bind group. If that fails then so does each use of the group, with no further error.
#[track_caller]
pub const fn group_member(member: EntryParam) -> EntryParam {
    member.role.check(member.field.ty);
    member
}

/// The length of [`paths`].
pub const fn paths_len(param: &str, group: &GroupType) -> usize {
    let (mut len, mut members) = (0, group.members);
    while let [member, rest @ ..] = members {
        (len, members) = (len + param.len() + 1 + member.field.name.len(), rest);
    }
    len
}

/// See `GroupParam::paths`.
pub const fn paths<const LEN: usize>(param: &str, group: &GroupType) -> [u8; LEN] {
    let (mut text, mut members) = ([b'.'; LEN], group.members);
    let mut free: &mut [u8] = &mut text;
    while let [member, rest @ ..] = members {
        let (first, after) = free.split_at_mut(param.len());
        let (second, after) = after.split_at_mut(1).1.split_at_mut(member.field.name.len());
        first.copy_from_slice(param.as_bytes());
        second.copy_from_slice(member.field.name.as_bytes());
        (free, members) = (after, rest);
    }
    text
}

pub fn write_default<T: Value>(scalars: &mut Scalars, default: T) -> &'static Type {
    default.write_parts(scalars);
    T::SHADER_TYPE
}

pub const fn is_sized<T: ?Sized>() -> bool {
    size_of::<&T>() == size_of::<usize>()
}

/// Checks a storage buffer's type, whose description cannot tell `[T]` from `&[T]`.
#[track_caller]
pub const fn storage(role: Role, is_sized: bool, ty: &Type) -> Role {
    assert!(ty.tail().is_none() || !is_sized, "a buffer cannot hold a reference; end the struct in `[T]`, not `&[T]`");
    role
}
