//! Numbers for what has no binding of its own: offsets in the blocks of loose uniforms and of push constants, and the
//! ids of specialisation constants.

use super::{Limits, Packing};
use crate::error::{Error, ErrorKind};
use crate::graph::Role;
use crate::ir::{Module, SpecConstant};
use crate::passes::Usage;

/// Unused members keep their room, so that all specialisations of a program take the same bytes.
#[inline]
pub(crate) fn place_members(module: &mut Module, usage: &Usage, limits: &Limits) -> Result<(), Error> {
    let mut ends = [0_usize; 2];
    for own in module.resources.iter_mut().filter(|own| matches!(own.role, Role::Loose | Role::PushConstant)) {
        let is_pushed = own.role == Role::PushConstant;
        let (end, extent) = (&mut ends[usize::from(is_pushed)], Packing::of(own.role).measure(own.declared.field.ty));
        let offset = extent.place(*end, None);
        (own.offset, *end) = (offset as u32, offset + extent.size);
        let (what, limit) = match is_pushed && usage.variable(own.variable) != 0 {
            true => ("bytes of push constants", limits.push_constant_bytes.min(i32::MAX as u32)),
            false => ("bytes in a buffer", i32::MAX as u32),
        };
        if *end > limit as usize {
            let kind = ErrorKind::DeviceLimit { name: own.name.into(), what, limit };
            return Err(Error { kind, file: own.file, line: own.declared.line });
        }
    }
    if module.spec_constants.is_empty() { Ok(()) } else { number_constants(&mut module.spec_constants) }
}

/// Each scalar of an open constant takes one id. Fixed ids are reserved first, and the rest fill the lowest gaps.
#[cold]
fn number_constants(constants: &mut [SpecConstant]) -> Result<(), Error> {
    let mut open: Vec<_> = constants.iter_mut().filter(|own| !own.scalars.is_empty()).collect();
    open.sort_by_cached_key(|own| u32::from(own.id.is_none()));
    let mut taken: Vec<(usize, usize, &str)> = Vec::new();
    for SpecConstant { name, id, scalars, source: (file, line), .. } in open {
        let fail = |kind| Err(Error { kind, file, line: *line });
        let meets = |first, &(start, end, _): &(usize, usize, &str)| first < end && start < first + scalars.len();
        let gap = || taken.iter().fold(0, |first, other| if meets(first, other) { other.1 } else { first });
        let first = id.map_or_else(gap, |fixed| fixed as usize);
        if first.saturating_add(scalars.len()) > i32::MAX as usize {
            return fail(ErrorKind::DeviceLimit {
                name: name.to_string(),
                what: "constant ids",
                limit: i32::MAX as u32,
            });
        }
        if let Some(&(.., other)) = taken.iter().find(|other| meets(first, other)) {
            return fail(ErrorKind::Overlap(other.into(), name.to_string()));
        }
        taken.insert(taken.partition_point(|other| other.0 < first), (first, first + scalars.len(), name));
        *id = Some(first as u32);
    }
    Ok(())
}
