//! The short way for the commonest program, in which nothing is fixed. The lowest gap is then always the next number.

use super::resource::kind_of;
use super::{BindingKind, Units};
use crate::graph::{ExplicitBinding, Type};
use crate::ir::Module;
use crate::passes::Usage;
use crate::target::Target;

/// Whether counting is enough. The linker's own limits keep such a program within the default [`Limits`](super::Limits).
#[inline]
pub(super) fn is_plain(module: &Module) -> bool {
    let is_array = |ty: &Type| matches!(ty, Type::Array(Type::Handle(_), _));
    module.resources.iter().all(|own| {
        own.binding == ExplicitBinding::default()
            && own.group.is_none()
            && !own.is_shared()
            && !is_array(own.declared.field.ty)
    }) && module
        .stages
        .iter()
        .all(|stage| [&stage.inputs, &stage.outputs].iter().all(|side| side.iter().all(|own| own.location.is_none())))
}

/// Returns the unit of each texture pair.
#[inline]
pub(super) fn count_up(module: &mut Module, usage: &Usage, target: Target) -> Units {
    for side in module.stages.iter_mut().flat_map(|stage| [&mut stage.inputs, &mut stage.outputs]) {
        (0..).zip(side).for_each(|(location, own)| own.location = Some(location));
    }
    let (is_vulkan, mut next) = (target.is_vulkan(), [0; BindingKind::PlainUniform as usize]);
    for own in module.resources.iter_mut().filter(|own| usage.variable(own.variable) != 0) {
        let next = &mut next[if is_vulkan { 0 } else { kind_of(own, target) as usize }];
        own.binding.slot = Some(core::mem::replace(next, *next + 1));
    }
    if is_vulkan { Units::new() } else { (0..usage.pairs.len() as u32).collect() }
}
