//! Push constants and specialisation constants.

use ash::vk;

use super::session::Session;
use crate::constant::constants;
use crate::{Constant, Resource, Result, Stage};

#[derive(Default)]
pub struct Constants {
    pub ranges: Vec<vk::PushConstantRange>,
    pushes: Vec<(vk::ShaderStageFlags, u32, Vec<u8>)>,
    entries: Vec<vk::SpecializationMapEntry>,
    data: Vec<u8>,
}

impl Constants {
    pub fn among(resources: &[Resource]) -> Result<Self> {
        let flags = |stages: &[Stage]| vk::ShaderStageFlags::from_raw(stages.iter().map(|&it| 1 << it as u32).sum());
        let mut all = Self::default();
        for constant in constants(resources) {
            match *constant {
                Constant::PushRange(ref stages, offset, size) => {
                    all.ranges.push(vk::PushConstantRange { stage_flags: flags(stages), offset, size });
                }
                Constant::Push(ref stages, offset, ref bytes) => {
                    all.pushes.push((flags(stages), offset, bytes.clone()))
                }
                Constant::Specialization(constant_id, bits) => {
                    all.entries.push(vk::SpecializationMapEntry {
                        constant_id,
                        offset: all.data.len() as u32,
                        size: 4,
                    });
                    all.data.extend(bits.to_ne_bytes());
                }
                Constant::Uniform(_) => return Err(format!("Vulkan has no {constant:?}")),
            }
        }
        Ok(all)
    }

    pub fn push(&self, session: &Session, layout: vk::PipelineLayout) {
        for (stages, offset, bytes) in &self.pushes {
            unsafe { session.device.cmd_push_constants(session.commands, layout, *stages, *offset, bytes) };
        }
    }

    /// The same for every stage, which ignores the ids that it lacks.
    pub fn specialization(&self) -> vk::SpecializationInfo<'_> {
        vk::SpecializationInfo::default().map_entries(&self.entries).data(&self.data)
    }
}
