//! Hands SPIR-V to the driver.

use std::ffi::CStr;

use ash::{Device, vk};

use super::session::Session;
use crate::Result;

const HEADER_WORDS: usize = 5;
const OP_ENTRY_POINT: u32 = 15;

/// SPIR-V's numbers for the stages that jobs can run.
#[derive(Clone, Copy, Debug)]
pub enum ExecutionModel {
    Vertex = 0,
    Fragment = 4,
    Compute = 5,
}

pub fn pipeline_stage<'a>(
    session: &Session,
    model: ExecutionModel,
    words: &'a [u32],
) -> Result<vk::PipelineShaderStageCreateInfo<'a>> {
    let name = entry_point_name(model, words).ok_or_else(|| format!("the SPIR-V has no {model:?} entry point"))?;
    let stage = match model {
        ExecutionModel::Vertex => vk::ShaderStageFlags::VERTEX,
        ExecutionModel::Fragment => vk::ShaderStageFlags::FRAGMENT,
        ExecutionModel::Compute => vk::ShaderStageFlags::COMPUTE,
    };
    let info = vk::ShaderModuleCreateInfo::default().code(words);
    let module = unsafe { session.device.create_shader_module(&info, None) };
    let module = session.own(module, Device::destroy_shader_module)?;
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(name))
}

fn entry_point_name(model: ExecutionModel, words: &[u32]) -> Option<&CStr> {
    let mut rest = words.get(HEADER_WORDS..)?;
    loop {
        let length = (rest.first()? >> 16).max(1);
        if let [head, found, _function, name @ ..] = rest.split_off(..length as usize)?
            && head & 0xffff == OP_ENTRY_POINT
            && *found == model as u32
        {
            return CStr::from_bytes_until_nul(bytemuck::cast_slice(name)).ok();
        }
    }
}
