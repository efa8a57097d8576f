//! Hands SPIR-V to the driver.

use std::ffi::CStr;

use ash::{Device, vk};

use super::session::Session;
use crate::{Result, Stage};

const HEADER_WORDS: usize = 5;
const OP_ENTRY_POINT: u32 = 15;

pub fn pipeline_stage<'a>(
    session: &Session,
    stage: Stage,
    words: &'a [u32],
) -> Result<vk::PipelineShaderStageCreateInfo<'a>> {
    let name = entry_point_name(stage, words).ok_or_else(|| format!("the SPIR-V has no {stage:?} entry point"))?;
    // Vulkan's bits and SPIR-V's execution models are both in the order of `Stage`.
    let stage = vk::ShaderStageFlags::from_raw(1 << stage as u32);
    let info = vk::ShaderModuleCreateInfo::default().code(words);
    let module = unsafe { session.device.create_shader_module(&info, None) };
    let module = session.own(module, Device::destroy_shader_module)?;
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(name))
}

fn entry_point_name(stage: Stage, words: &[u32]) -> Option<&CStr> {
    let mut rest = words.get(HEADER_WORDS..)?;
    loop {
        let length = (rest.first()? >> 16).max(1);
        if let [head, found, _function, name @ ..] = rest.split_off(..length as usize)?
            && head & 0xffff == OP_ENTRY_POINT
            && *found == stage as u32
        {
            return CStr::from_bytes_until_nul(bytemuck::cast_slice(name)).ok();
        }
    }
}
