//! Fields, and the parts of a place.

use crate::few::Each;
use crate::graph::NodeId;
use crate::ir::{ExprId, ExprKind, Ty};
use crate::link::value::{Fork, NOT_PLAIN, Place, Target, Val};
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
            Val::Place(place) if let Some(fork) = self.fork(place) => self.project_fork(fork, &part),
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

    #[cold]
    fn project_fork(&mut self, fork: Fork, part: &dyn Fn(&mut Self, ExprId) -> ExprId) -> Val {
        let parts = fork.places.each(|place| self.project(Val::Place(place), part));
        self.fork_of(fork.is_first, parts)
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

    #[inline(never)]
    pub(super) fn field(&mut self, id: NodeId, base: NodeId, name: &str, access: Access) -> Flow<Val> {
        self.at(id, |linker| {
            let base = linker.val_for(base, None, access)?;
            // Most fields are of a plain value, or of a uniform.
            match linker.peel(base) {
                Val::Value(whole) if let Some(part) = linker.plain_field(whole, name) => Ok(Val::Value(part)),
                Val::Place(place)
                    if linker.target(place).guard.is_none()
                        && linker.fork(place).is_none()
                        && let Some(read) = linker.plain_field(place.read, name) =>
                {
                    Ok(Val::Place(Place { read }))
                }
                _ => linker.field_of(base, name, access),
            }
        })
    }

    #[inline(always)]
    fn plain_field(&mut self, whole: ExprId, name: &str) -> Option<ExprId> {
        let ty = self.ty(whole);
        if ty.is_vector() {
            return Some(self.swizzle(whole, &[lane_named(name)]));
        }
        let index = self.module.types.members(ty).iter().position(|member| is_same_name(member.name, name))?;
        // A wrapper's own field may be private here.
        (!self.module.types.has_wrappers).then(|| self.member(whole, index))
    }

    /// `base.name`, where `base` may be a reference or a wrapper.
    #[inline(never)]
    pub(super) fn field_of(&mut self, base: Val, name: &str, access: Access) -> Flow<Val> {
        let inner = self.opened(base).0;
        if self.is_field_of_target(inner, name) {
            return self.auto_deref(base, access).and_then(|target| self.field_of(target, name, access));
        }
        self.named_part(inner, name, 0..usize::MAX)
    }

    /// Whether Rust goes through the `Deref` of `whole` to find the field.
    #[inline]
    pub(super) fn is_field_of_target(&self, whole: Val, name: &str) -> bool {
        let (types, ty) = (&self.module.types, self.type_of(whole));
        types.has_wrappers
            && self.implicit_impl(ty, super::Way::Deref).is_some()
            && (!types.members(ty).iter().any(|it| it.name == name)
                || types.impls(ty).hides(name, self.frame.function.module))
    }

    /// As [`Self::field_of`] for what is no reference, but a cell is not read.
    pub(super) fn unread_field(&mut self, whole: Val, name: &str, access: Access) -> Flow<Val> {
        let members = self.module.types.members(self.type_of(whole));
        match (whole, members.iter().position(|member| member.name == name)) {
            (Val::Aggregate(aggregate), Some(index)) => Ok(self.members(aggregate)[index]),
            _ => self.field_of(whole, name, access),
        }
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
                return match self.endless_start(base) {
                    Some(start) => Ok(Val::Place(start)),
                    None => self.unsupported(NOT_PLAIN),
                };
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
            _ if self.is_absent(base) => Ok(base),
            _ => self.unsupported(super::deref::UNSEEN_DEREF),
        }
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

/// Names are short, and those of one struct mostly differ in length or at the start, so this spares most calls of `memcmp`.
#[inline(always)]
fn is_same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.as_bytes().first() == b.as_bytes().first() && a == b
}
