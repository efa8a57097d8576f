//! Runs a compute job.

use ash::vk;

use super::bindings::Bindings;
use super::session::Session;
use super::shader::pipeline_stage;
use crate::{Compute, Result, Stage};

pub fn run(session: &Session, shader: &[u32], job: &Compute) -> Result<Vec<Vec<u8>>> {
    let bindings = record(session, shader, job)?;
    session.submit()?;
    bindings.read_storage(session)
}

pub fn record(session: &Session, shader: &[u32], job: &Compute) -> Result<Bindings> {
    let (device, point) = (session.device, vk::PipelineBindPoint::COMPUTE);
    let bindings = Bindings::bind(session, point, &job.resources)?;
    let specialization = bindings.constants.specialization();
    let info = vk::ComputePipelineCreateInfo::default()
        .stage(pipeline_stage(session, Stage::Compute, shader)?.specialization_info(&specialization))
        .layout(bindings.layout);
    let pipeline = unsafe { device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
    let pipeline = session.own_pipeline(pipeline)?;
    let [x, y, z] = job.groups;
    unsafe {
        device.cmd_bind_pipeline(session.commands, point, pipeline);
        device.cmd_dispatch(session.commands, x, y, z);
    }
    Ok(bindings)
}
