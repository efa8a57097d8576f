//! Types. One that lies in a buffer has its layout in its decorations, and so is another type than the plain one.

use super::{Collector, UNSET};
use crate::graph::Scalar;
use crate::interface::{Layout, Packing};
use crate::ir::{Shape, Ty};
use crate::spirv::words::{Class, Id, Sections, instruction};
use spirv::{Decoration, Op, StorageClass};

/// How a value is stored: as a plain one, or in a buffer.
pub(super) type Form = Option<Packing>;

fn column(form: Form) -> usize {
    form.map_or(0, |packing| 1 + packing as usize)
}

impl Collector<'_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: Ty) -> Id {
        match self.types[ty.0 as usize][0] {
            UNSET => self.define(ty, None),
            id => id,
        }
    }

    /// The type of a part of a buffer that has been declared, or the plain type.
    #[inline]
    pub(super) fn ty_in(&mut self, ty: Ty, form: Form) -> Id {
        if form.is_none() { self.ty(ty) } else { self.types[ty.0 as usize][column(form)] }
    }

    pub(super) fn pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        let key = u64::from(pointee) << 32 | class as u64;
        if let Some(id) = self.pairs.get(key) {
            return id;
        }
        let id = self.new_type(Op::TypePointer, [0, class as u32, pointee]);
        self.pairs.insert(key, id);
        id
    }

    pub(super) fn define(&mut self, ty: Ty, layout: Option<Layout>) -> Id {
        let form = layout.map(Layout::packing);
        if self.types[ty.0 as usize][column(form)] != UNSET {
            return self.types[ty.0 as usize][column(form)];
        }
        let types = &self.module.types;
        let id = match (types.shape(ty), layout) {
            (_, Some(_)) if ty.is_numeric() => {
                if let Some((part, _)) = types.element(ty) {
                    self.define(part, layout);
                }
                // A buffer cannot hold `bool`.
                self.ty(if ty.scalar() == Scalar::Bool { ty.with_scalar(Scalar::U32) } else { ty })
            }
            _ if ty.is_numeric() => self.numeric(ty),
            (Shape::Handle(handle), _) => self.handle_type(handle),
            (Shape::Atomic(integer), _) => self.ty(integer),
            _ if !types.has_data(ty) && types.handle(ty).is_none() => self.intern(Op::TypeVoid, None, &[]),
            (Shape::Array(element, _) | Shape::Slice(element), _) => self.array(ty, element, layout),
            _ => self.record(ty, layout),
        };
        self.types[ty.0 as usize][column(form)] = id;
        id
    }

    pub(super) fn new_type<const N: usize>(&mut self, op: Op, mut operands: [u32; N]) -> Id {
        operands[0] = self.id(Class::Global);
        instruction(&mut self.out.sections.globals, op, operands);
        operands[0]
    }

    fn numeric(&mut self, ty: Ty) -> Id {
        match (self.module.types.element(ty), ty.scalar()) {
            (Some((part, _)), _) => {
                let part = self.ty(part);
                self.new_type(if ty.is_matrix() { Op::TypeMatrix } else { Op::TypeVector }, [0, part, ty.lanes()])
            }
            (_, Scalar::F32) => self.new_type(Op::TypeFloat, [0, 32]),
            (_, Scalar::Bool) => self.new_type(Op::TypeBool, [0]),
            (_, scalar) => self.new_type(Op::TypeInt, [0, 32, (scalar == Scalar::I32).into()]),
        }
    }

    fn array(&mut self, ty: Ty, element: Ty, layout: Option<Layout>) -> Id {
        let element = self.define(element, layout.and_then(|layout| layout.element(0)));
        let id = match self.module.types.shape(ty) {
            Shape::Array(_, len) => {
                let len = self.scalar(Ty::U32, len);
                self.new_type(Op::TypeArray, [0, element, len])
            }
            _ => self.new_type(Op::TypeRuntimeArray, [0, element]),
        };
        if let Some(layout) = layout {
            self.decorate([id, Decoration::ArrayStride as u32, layout.stride() as u32]);
        }
        id
    }

    /// A new struct for a struct, tuple or enum.
    pub(super) fn record(&mut self, ty: Ty, layout: Option<Layout>) -> Id {
        let mut layouts = layout.map(Layout::members);
        let members =
            self.module.types.members(ty).iter().map(|member| (member, layouts.as_mut().and_then(Iterator::next)));
        let members = members.filter(|(member, _)| member.position.is_some());
        self.structure(
            layout.map_or(0, Layout::offset),
            members.map(|(member, laid_out)| (member.ty, laid_out.map(|it| it.1))),
        )
    }

    /// A new struct. It lies `start` bytes into its buffer.
    pub(super) fn structure(&mut self, start: usize, members: impl Iterator<Item = (Ty, Option<Layout>)>) -> Id {
        // Three operands for each member: its type, its offset, and the stride of any matrix in it.
        let first = self.operands.len();
        for (ty, layout) in members {
            let mut nested = core::iter::successors(layout, |outer| outer.element(0).filter(|_| !ty.is_vector()));
            let stride =
                nested.find(|inner| matches!(inner.ty(), crate::graph::Type::Matrix(_))).map_or(0, Layout::stride);
            let offset = layout.map_or(u32::MAX, |layout| (layout.offset() - start) as u32);
            let member = self.define(ty, layout);
            self.operands.extend([member, offset, stride as u32]);
        }
        let count = (self.operands.len() - first) / 3;
        let (id, first_word) = (self.id(Class::Global), self.out.first_word(Op::TypeStruct, 1 + count));
        let Sections { globals, decorations, .. } = &mut self.out.sections;
        globals.extend([first_word, id]);
        for (position, &[member, offset, stride]) in (0..).zip(self.operands[first..].as_chunks().0) {
            globals.push(member);
            if offset != u32::MAX {
                instruction(decorations, Op::MemberDecorate, [id, position, Decoration::Offset as u32, offset]);
            }
            if stride != 0 {
                instruction(decorations, Op::MemberDecorate, [id, position, Decoration::ColMajor as u32]);
                instruction(decorations, Op::MemberDecorate, [id, position, Decoration::MatrixStride as u32, stride]);
            }
        }
        self.operands.truncate(first);
        id
    }

    pub(super) fn decorate<const N: usize>(&mut self, operands: [u32; N]) {
        instruction(&mut self.out.sections.decorations, Op::Decorate, operands);
    }

    pub(super) fn decorate_member<const N: usize>(&mut self, operands: [u32; N]) {
        instruction(&mut self.out.sections.decorations, Op::MemberDecorate, operands);
    }
}
