//! Gives each struct in a buffer the extra members that move its fields to their `#[offset(..)]`s.
//!
//! GLSL has `layout(offset = ..)` for the members of a block, but not for those of a struct.

use crate::error::{Error, ErrorKind};
use crate::graph::{Scalar, Type};
use crate::hash::Map;
use crate::interface::{Members, Packing};
use crate::ir::{Expr, ExprId, ExprKind, Facts, Member, Module, Run, Ty, Types};
use crate::target::Target;

/// A constructor spells out each word.
const MAX_WORDS: usize = 16_384;

/// A struct that has fixed offsets, the packings in which buffers hold it, and the last of those buffers.
struct Held {
    described: &'static Type,
    packings: Vec<Packing>,
    source: (&'static str, u32),
}

#[cold]
pub(crate) fn pad_structs(module: &mut Module, target: Target) -> Result<(), Error> {
    let mut held: Vec<Option<Held>> = Vec::new();
    for resource in module.resources.iter().filter(|resource| resource.is_in_buffer(target)) {
        let (source, packing) = ((resource.file, resource.declared.line), Packing::of(resource.role));
        find(&module.types, module[resource.variable].ty, resource.declared.field.ty, &mut |ty, described| {
            held.resize_with(held.len().max(ty.0 as usize + 1), || None);
            let own = held[ty.0 as usize].get_or_insert(Held { described, packings: Vec::new(), source });
            let is_new = !own.packings.contains(&packing);
            if is_new {
                own.packings.push(packing);
                own.source = source;
            }
            is_new
        });
    }
    // For each padded struct, where its own members now are.
    let mut moved = Map::default();
    for (ty, held) in (0..).zip(held) {
        let Some(Held { described, packings, source: (file, line) }) = held else { continue };
        if matches!(described, Type::Struct(record) if !record.offsets.is_empty()) {
            let members =
                padded(&mut module.types, Ty(ty), described, &packings).map_err(|kind| Error { kind, file, line })?;
            let own = (0..).zip(&members).filter(|(_, (name, _))| *name != Member::PADDING);
            moved.insert(ty, own.map(|(index, _)| index).collect::<Vec<u32>>());
            module.types.replace_members(Ty(ty), &members);
        }
    }
    for id in (0..module.exprs.len() as u32).map(ExprId) {
        match module[id].kind {
            ExprKind::Member(base, index) if let Some(moved) = moved.get(&module[base].ty.0) => {
                module[id].kind = ExprKind::Member(base, moved[index as usize]);
            }
            ExprKind::Construct(parts) if moved.contains_key(&module[id].ty.0) => {
                module[id].kind = ExprKind::Construct(with_zeros(module, module[id].ty, parts));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Visits the records in a type, and goes into each for which `visit` says so.
fn find(types: &Types, ty: Ty, described: &'static Type, visit: &mut impl FnMut(Ty, &'static Type) -> bool) {
    match (described, types.element(ty)) {
        (Type::Array(inner, _) | Type::Slice(inner), Some((element, _))) => find(types, element, inner, visit),
        _ if !described.fields().is_empty() && visit(ty, described) => {
            // From the end, since an enum's tag is no field.
            let fields = types.members(ty).iter().rev().zip(described.fields().iter().rev());
            fields.for_each(|(member, field)| find(types, member.ty, field.ty, visit));
        }
        _ => {}
    }
}

fn padded(
    types: &mut Types,
    ty: Ty,
    described: &Type,
    packings: &[Packing],
) -> Result<Vec<(&'static str, Ty)>, ErrorKind> {
    let mut layouts: Vec<_> = packings.iter().map(|&packing| Members::new(described, packing)).collect();
    let mut members = Vec::new();
    for own in types.members(ty).to_vec() {
        let places: Vec<_> = layouts.iter_mut().filter_map(Members::next).collect();
        let is_reached = |words| places.iter().all(|it| it.extent.place(it.after + 4 * words, None) == it.offset);
        if !is_reached(0) {
            let words = places.iter().map(|it| (it.offset - it.after) / 4).min().unwrap_or(0);
            if !is_reached(words) {
                return Err(ErrorKind::Unsupported(
                    "GLSL pads a struct to reach its `#[offset(..)]`s, and this one needs different padding in std140 \
                     and in std430; use one struct for uniforms and another for storage",
                ));
            }
            if words > MAX_WORDS {
                return Err(ErrorKind::Limit {
                    what: "bytes of padding before a field, in GLSL",
                    limit: 4 * MAX_WORDS,
                });
            }
            members.extend(padding(types, packings, places[0].after / 4, words).map(|ty| (Member::PADDING, ty)));
        }
        members.push((own.name, own.ty));
    }
    Ok(members)
}

/// Members that fill `words` words from the word `start` on, and do not change the struct's alignment.
fn padding(types: &mut Types, packings: &[Packing], start: usize, words: usize) -> impl Iterator<Item = Ty> + use<> {
    let (before, array, after) = match packings {
        [Packing::Std430] if words > 3 => (0, Some(types.array(Ty::F32, words as u32)), 0),
        // Each element takes 16 bytes.
        [Packing::Std140] if words > 7 => {
            let before = start.next_multiple_of(4) - start;
            let rows = types.array(Ty::vector(Scalar::F32, 4), (words - before) as u32 / 4);
            (before, Some(rows), (words - before) % 4)
        }
        _ => (words, None, 0),
    };
    core::iter::repeat_n(Ty::F32, before).chain(array).chain(core::iter::repeat_n(Ty::F32, after))
}

/// A constructor's arguments, with a zero for each member of padding.
fn with_zeros(module: &mut Module, ty: Ty, parts: Run) -> Run {
    let (start, mut parts) = (module.lists.len(), parts.indices());
    for member in module.types.data_members(ty) {
        if member.name == Member::PADDING {
            module.lists.push(ExprId(module.exprs.len() as u32));
            module.exprs.push(Expr { kind: ExprKind::Zero, ty: member.ty, facts: Facts::exactly(0) });
        } else {
            module.lists.extend(parts.next().map(|part| module.lists[part]));
        }
    }
    Run::since(start, &module.lists)
}
