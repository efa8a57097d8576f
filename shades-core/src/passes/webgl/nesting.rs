//! Gives each struct the members of the structs inside it, in their place.

use crate::hash::Map;
use crate::ir::{Module, Shape, Ty, Types};
use std::collections::BTreeSet;

/// Structs inside one another, in WebGL.
const MAX_DEPTH: u32 = 4;
/// A browser has no variable this large, so flattening it would only take time.
const MAX_SCALARS: u32 = 1 << 16;

/// By flattened type: for each member that it had, the position of the first that now stands for it.
pub(super) type Starts = Map<u32, Vec<u32>>;

#[inline]
pub(super) fn is_too_deep(types: &Types) -> bool {
    types.composites().count() > MAX_DEPTH as usize && has_deep_struct(types)
}

fn has_deep_struct(types: &Types) -> bool {
    let mut depths = crate::few::Few::<u32, 32>::new();
    types.composites().any(|ty| {
        // A type comes after its parts, except for arrays of padding.
        let of = |part: Ty| depths.get(part.0.wrapping_sub(Ty::FIRST_COMPOSITE) as usize).copied().unwrap_or(0);
        let depth = match types.shape(ty) {
            _ if !is_in_output(types, ty) => 0,
            // An array inside another is a struct's only member.
            Shape::Array(element, _) => of(element) + u32::from(matches!(types.shape(element), Shape::Array(..))),
            _ => 1 + types.members(ty).iter().map(|member| of(member.ty)).max().unwrap_or(0),
        };
        depths.push(depth);
        depth > MAX_DEPTH
    })
}

/// The types in uniforms stay as they are, since the host relies on their layout and names.
pub(super) fn flatten_types(module: &mut Module) -> Starts {
    let mut kept = BTreeSet::new();
    kept.extend(module.resources.iter().map(|own| module[own.variable].ty.0));
    let (types, mut starts) = (&mut module.types, Starts::default());
    for ty in types.composites().rev() {
        if kept.contains(&ty.0) {
            kept.extend(types.members(ty).iter().map(|member| member.ty.0).chain(types.element(ty).map(|it| it.0.0)));
        }
    }
    for ty in types.composites().filter(|ty| !kept.contains(&ty.0)) {
        if !matches!(types.shape(ty), Shape::Record(_)) || !is_in_output(types, ty) {
            continue;
        }
        let (mut members, mut own) = (Vec::new(), Vec::new());
        for member in types.members(ty) {
            own.push(members.len() as u32);
            let parts = if starts.contains_key(&member.ty.0) { types.members(member.ty) } else { &[*member] };
            members.extend(parts.iter().filter(|part| part.position.is_some()).map(|part| (part.name, part.ty)));
        }
        types.replace_members(ty, &members);
        starts.insert(ty.0, own);
    }
    starts
}

fn is_in_output(types: &Types, ty: Ty) -> bool {
    types.has_data(ty) && !types.is_transient(ty) && types.scalars(ty) <= MAX_SCALARS
}
