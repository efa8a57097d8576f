//! Push constants and specialisation constants, which Vulkan takes outside any buffer.

use super::Stages;
use crate::graph::Role;
use crate::interface::{BytesError, Layout, Packing};
use crate::ir::{Module, StageMask};
use crate::passes::Usage;
use crate::witness::Value;

/// A `#[push_constant]` parameter on Vulkan.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PushConstant {
    /// The name of the parameter.
    pub name: &'static str,
    /// Its offset among all the push constants, and its size. [`Layout::to_bytes`] gives the bytes to push.
    pub layout: Layout,
    /// The stages to push it to: all whose range covers it.
    pub stages: Stages,
}

/// A `VkPushConstantRange` of the pipeline's layout. No stage is in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PushConstantRange {
    /// The stages that read from it.
    pub stages: Stages,
    /// Where it starts, in bytes.
    pub offset: u32,
    /// Its length in bytes.
    pub size: u32,
}

/// A `#[spec_constant]` parameter that SPIR-V leaves open until the pipeline is made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SpecConstant {
    /// The name of the parameter.
    pub name: &'static str,
    /// Its constant id. A value of several scalars takes this and the following ones.
    pub id: u32,
    /// Its type, as std430 would lay it out.
    pub layout: Layout,
    /// The stages that use it.
    pub stages: Stages,
}

impl SpecConstant {
    /// The entries of a `VkSpecializationInfo` that give it this value: each id, and its four bytes as a word.
    pub fn entries<T: Value>(&self, value: &T) -> Result<Vec<(u32, u32)>, BytesError> {
        Ok((self.id..).zip(self.layout.words(&self.layout.to_bytes(value)?)).collect())
    }
}

pub(super) fn push_constants(module: &Module, usage: &Usage) -> (Vec<PushConstant>, Vec<PushConstantRange>) {
    let pushed = |mask: StageMask| {
        module
            .resources
            .iter()
            .filter(move |own| own.role == Role::PushConstant && usage.variable(own.variable) & mask != 0)
    };
    let mut ranges: Vec<PushConstantRange> = Vec::new();
    for mask in (0..module.stages.len()).map(|position| 1 << position) {
        let (Some(first), Some(last)) = (pushed(mask).next(), pushed(mask).next_back()) else { continue };
        let (stages, offset) = (Stages::of(module, mask), first.offset);
        let size = last.offset + last.layout().size() as u32 - offset;
        match ranges.iter_mut().find(|other| (other.offset, other.size) == (offset, size)) {
            Some(same) => same.stages.0 |= stages.0,
            None => ranges.push(PushConstantRange { stages, offset, size }),
        }
    }
    let constants = pushed(StageMask::MAX).map(|own| {
        let covering = ranges.iter().filter(|range| (range.offset..range.offset + range.size).contains(&own.offset));
        PushConstant {
            name: own.name,
            layout: own.layout(),
            stages: Stages(covering.fold(0, |all, it| all | it.stages.0)),
        }
    });
    (constants.collect(), ranges)
}

#[inline]
pub(super) fn spec_constants(module: &Module, usage: &Usage) -> Vec<SpecConstant> {
    let mut all = Vec::new();
    for own in &module.spec_constants {
        let mask = module.constants[own.scalars.indices()].iter().fold(0, |mask, &(it, _)| mask | usage.variable(it));
        if let (Some(id), 1..) = (own.id, mask) {
            let (layout, stages) = (Layout::new(own.ty, Packing::Std430), Stages::of(module, mask));
            all.push(SpecConstant { name: own.name, id, layout, stages });
        }
    }
    all
}
