//! One job's command buffer and objects.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::Gpu;
use crate::Result;
use crate::cleanup::Cleanup;
use crate::report::{During, with_complaints};

type Destructor<T> = unsafe fn(&Device, T, Option<&vk::AllocationCallbacks>);

pub struct Session<'gpu> {
    pub gpu: &'gpu Gpu,
    pub device: &'gpu Device,
    pub commands: vk::CommandBuffer,
    cleanup: Cleanup<'gpu>,
}

impl<'gpu> Session<'gpu> {
    pub fn begin(gpu: &'gpu Gpu) -> Result<Self> {
        let device = &gpu.device;
        let mut session = Self { gpu, device, commands: vk::CommandBuffer::null(), cleanup: Cleanup::default() };
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family);
        let pool = unsafe { device.create_command_pool(&info, None) };
        let pool = session.own(pool, Device::destroy_command_pool)?;
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        session.commands = unsafe { device.allocate_command_buffers(&info) }.during("vkAllocateCommandBuffers")?[0];
        unsafe { device.begin_command_buffer(session.commands, &Default::default()) }.during("vkBeginCommandBuffer")?;
        Ok(session)
    }

    /// Keeps a newly created object until the session ends.
    pub fn own<T: vk::Handle + Copy + 'gpu>(&self, created: VkResult<T>, destroy: Destructor<T>) -> Result<T> {
        let object = created.during(&format!("creating a {:?}", T::TYPE))?;
        let device = self.device;
        Ok(self.cleanup.own(object, move |object| unsafe { destroy(device, object, None) }))
    }

    /// Keeps the result of a call that was asked for one pipeline.
    pub fn own_pipeline(
        &self,
        created: std::result::Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<vk::Pipeline> {
        let created = created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error);
        self.own(created, Device::destroy_pipeline)
    }

    /// Makes every earlier write visible to every later command and to the host.
    pub fn barrier(&self, transitions: &[vk::ImageMemoryBarrier]) {
        let memory = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        unsafe {
            self.device.cmd_pipeline_barrier(
                self.commands,
                vk::PipelineStageFlags::ALL_COMMANDS,
                vk::PipelineStageFlags::ALL_COMMANDS | vk::PipelineStageFlags::HOST,
                vk::DependencyFlags::empty(),
                &[memory],
                &[],
                transitions,
            );
        }
    }

    /// Runs the recorded commands, unless the layer objected to any, and waits for them.
    pub fn submit(&self) -> Result<()> {
        self.end().and_then(|()| self.run())
    }

    /// Ends the recording. It fails if the layer objected to any command.
    pub fn end(&self) -> Result<()> {
        self.barrier(&[]);
        let ended = unsafe { self.device.end_command_buffer(self.commands) };
        with_complaints(ended.during("vkEndCommandBuffer"))
    }

    /// Runs the ended recording, and waits for it.
    pub fn run(&self) -> Result<()> {
        let commands = [self.commands];
        let submission = vk::SubmitInfo::default().command_buffers(&commands);
        unsafe { self.device.queue_submit(self.gpu.queue, &[submission], vk::Fence::null()) }
            .during("vkQueueSubmit")?;
        unsafe { self.device.queue_wait_idle(self.gpu.queue) }.during("vkQueueWaitIdle")
    }
}
