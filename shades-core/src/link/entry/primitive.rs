//! Stages that see whole patches or primitives: their arrays of vertices, and what a geometry stage emits.

use super::varying::Side;
use crate::graph::{BuiltIn, Direction, Emission, Entry, Field, Mode, Primitive, Type, count_built_in};
use crate::ir::{ExprId, Rate, Stmt, Ty};
use crate::link::value::{Place, Through, UNKNOWN_RESOURCE, Val};
use crate::link::{Flow, Linker};

/// What every device lets one invocation of a geometry stage emit.
const MAX_EMITTED_SCALARS: usize = 1024;

impl Linker {
    /// The array of a patch's or primitive's vertices. The GPU has an array for each of their scalars and vectors.
    #[cold]
    pub(super) fn vertices(&mut self, param: &Field) -> Flow<ExprId> {
        let &Type::Array(element, len) = param.ty else { unreachable!("rustc has checked that it is an array") };
        let side = Side::new(Direction::In, Rate::Vertices(len as u32));
        let vertex =
            self.interface(&Field::new(param.name, element), side).map(|_| self.module.types.intern(element))?;
        let mut all = Vec::with_capacity(len);
        for position in 0..len as u32 {
            let index = self.literal(Ty::I32, position);
            all.push(self.vertex_part(vertex, index, &mut 0)?);
        }
        let ty = self.module.types.intern(param.ty);
        let array = self.construct(ty, &all)?;
        self.entry.vertices = Some(array);
        Ok(array)
    }

    /// If `array` is the stage's vertices, one of them, read from the inputs without a copy of all the others.
    #[cold]
    pub(in crate::link) fn vertex_at(&mut self, array: ExprId, index: ExprId) -> Option<ExprId> {
        self.entry.vertices.filter(|&own| self.module[own].kind == self.module[array].kind)?;
        let (vertex, _) = self.module.types.element(self.ty(array))?;
        let index = self.share_as("index", index);
        self.vertex_part(vertex, index, &mut 0).ok()
    }

    /// Puts part of a vertex together, from the inputs from `next` on.
    fn vertex_part(&mut self, ty: Ty, index: ExprId, next: &mut usize) -> Flow<ExprId> {
        if ty.is_scalar() || ty.is_vector() {
            let array = self.read_interface(self.entry.inputs[*next].variable);
            let value = self.element(array, index);
            *next += 1;
            return Ok(self.convert(value, ty.scalar()));
        }
        let zero = self.zero(ty);
        if !self.module.types.has_data(ty) {
            return Ok(zero);
        }
        let parts = self.parts(zero).into_iter().map(|part| self.vertex_part(self.ty(part), index, next));
        let parts = parts.collect::<Flow<Vec<_>>>()?;
        self.construct(ty, &parts)
    }

    #[cold]
    pub(super) fn finish_geometry_outputs(&mut self, emission: Emission, next: Option<&'static Entry>) -> Flow<()> {
        let wanted = BuiltIn::PrimitiveIndex;
        let reads = |param: &Field| param.placement.builtin == Some(wanted) || count_built_in(param.ty, wanted) > 0;
        // After a geometry stage that does not write it, a fragment's primitive index would be undefined.
        if next.is_some_and(|next| next.params.iter().any(|param| reads(&param.field)))
            && !self.entry.built_ins.iter().any(|own| own.built_in == wanted)
            && let Some(place) = self.built_in_variable(wanted, Ty::I32, Direction::Out)
        {
            let value = self.read_built_in(wanted);
            // Any function may emit, and so read it.
            self.module.root(value).into_iter().for_each(|variable| self.module[variable].in_memory = true);
            self.entry.handed_on = Some((place, value));
        }
        let places = self.entry.places.iter().copied().chain(self.entry.handed_on.map(|(place, _)| place));
        let scalars: u32 = places.map(|place| self.ty(place).lanes()).sum();
        if scalars as usize * emission.max_vertices > MAX_EMITTED_SCALARS {
            return self.limit("scalars in all the vertices that a geometry stage may emit", MAX_EMITTED_SCALARS);
        }
        Ok(())
    }

    /// On the GPU, a stream is the number of vertices that it still has room for.
    #[cold]
    pub(super) fn stream(&mut self) -> Val {
        let Mode::Geometry(emission) = self.entry.mode else { unreachable!("only a geometry stage has a stream") };
        let all = self.uint(emission.max_vertices as u32);
        let room = self.mutable("room", Ty::U32, Some(all));
        self.refer(Through::Mutable, Val::Place(room))
    }

    /// `stream.emit(vertex)`, or without a vertex `stream.end_strip()`.
    #[cold]
    pub(in crate::link) fn emit_to(&mut self, stream: Val, vertex: Option<Val>) -> Flow<Val> {
        let room = self.room_in(stream)?;
        let Some(vertex) = vertex else {
            self.emit(Stmt::EndPrimitive);
            return Ok(Val::Value(self.unit()));
        };
        let (vertex, left) = (self.value(vertex)?, self.value(Val::Place(room))?);
        // Past its stated maximum, a geometry stage would be undefined.
        let has_room = self.with_literal(Primitive::Ne, left, 0);
        self.when(has_room, |linker| {
            linker.write_outputs(vertex, &mut 0)?;
            linker.entry.handed_on.into_iter().for_each(|(place, value)| linker.emit(Stmt::Assign(place, value)));
            linker.emit(Stmt::EmitVertex);
            let fewer = linker.with_literal(Primitive::Sub, left, 1);
            linker.store(room, fewer)
        })?;
        Ok(Val::Value(self.unit()))
    }

    fn room_in(&mut self, stream: Val) -> Flow<Place> {
        self.only_in(&[crate::graph::StageKind::Geometry], "emitting a primitive")?;
        match self.peel(stream) {
            Val::Place(room) if self.ty(room.read) == Ty::U32 => Ok(room),
            _ => self.unsupported(UNKNOWN_RESOURCE),
        }
    }
}
