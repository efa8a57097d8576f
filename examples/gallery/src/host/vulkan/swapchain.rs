//! Copies finished frames to a window.

use super::Gpu;
use super::canvas::{COLOUR_LAYER, Canvas};
use anyhow::{Context, Result};
use ash::khr;
use ash::vk::{self, ImageAspectFlags as Aspect, ImageLayout as Layout};
use shades_core::glam::{UVec2, uvec2};

pub struct Swapchain {
    gpu: Gpu,
    surfaces: khr::surface::Instance,
    swapchains: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
    raw: vk::SwapchainKHR,
    images: Vec<vk::Image>,
    /// Zero while it must be made again.
    size: UVec2,
    acquired: vk::Fence,
}

impl Swapchain {
    pub fn new(gpu: &Gpu, surface: vk::SurfaceKHR) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            surfaces: khr::surface::Instance::new(gpu.entry, &gpu.instance),
            swapchains: khr::swapchain::Device::new(&gpu.instance, &gpu.device),
            surface,
            raw: vk::SwapchainKHR::null(),
            images: Vec::new(),
            size: UVec2::ZERO,
            acquired: unsafe { gpu.device.create_fence(&Default::default(), None) }?,
        })
    }

    pub fn present(&mut self, canvas: &Canvas) -> Result<()> {
        if self.size != canvas.size {
            self.resize(canvas.size)?;
        }
        let outcome = self.copy(canvas);
        if outcome.as_ref().is_err_and(|error| error.downcast_ref() == Some(&vk::Result::ERROR_OUT_OF_DATE_KHR)) {
            self.size = UVec2::ZERO;
            return Ok(());
        }
        outcome
    }

    fn resize(&mut self, size: UVec2) -> Result<()> {
        let Self { gpu, surfaces, swapchains, surface, .. } = self;
        let allowed = unsafe { surfaces.get_physical_device_surface_capabilities(gpu.physical, *surface) }?;
        let formats = unsafe { surfaces.get_physical_device_surface_formats(gpu.physical, *surface) }?;
        let srgb = [vk::Format::B8G8R8A8_SRGB, vk::Format::R8G8B8A8_SRGB];
        let format = formats.iter().find(|it| srgb.contains(&it.format)).context("no sRGB format")?;
        let [least, most] = [allowed.min_image_extent, allowed.max_image_extent].map(|it| uvec2(it.width, it.height));
        let size = size.clamp(least, most);
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(*surface)
            .min_image_count(allowed.min_image_count)
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(vk::Extent2D { width: size.x, height: size.y })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(allowed.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
            .present_mode(vk::PresentModeKHR::FIFO)
            .old_swapchain(self.raw);
        unsafe {
            let new = swapchains.create_swapchain(&info, None)?;
            swapchains.destroy_swapchain(std::mem::replace(&mut self.raw, new), None);
            self.images = swapchains.get_swapchain_images(new)?;
        }
        self.size = size;
        Ok(())
    }

    fn copy(&self, canvas: &Canvas) -> Result<()> {
        let Self { gpu, swapchains, raw, acquired, .. } = self;
        let corners = |size: UVec2| [Default::default(), vk::Offset3D { x: size.x as i32, y: size.y as i32, z: 1 }];
        let region = vk::ImageBlit::default().src_subresource(COLOUR_LAYER).src_offsets(corners(canvas.size));
        let region = region.dst_subresource(COLOUR_LAYER).dst_offsets(corners(self.size));
        let (read, written) = (Layout::TRANSFER_SRC_OPTIMAL, Layout::TRANSFER_DST_OPTIMAL);
        unsafe {
            let (index, _) = swapchains.acquire_next_image(*raw, u64::MAX, vk::Semaphore::null(), *acquired)?;
            gpu.device.wait_for_fences(&[*acquired], true, u64::MAX)?;
            gpu.device.reset_fences(&[*acquired])?;
            let (from, to) = (canvas.resolved.raw, self.images[index as usize]);
            gpu.submit(|commands| {
                gpu.transition(to, Aspect::COLOR, [Layout::UNDEFINED, written]);
                gpu.device.cmd_blit_image(commands, from, read, to, written, &[region], vk::Filter::NEAREST);
                gpu.transition(to, Aspect::COLOR, [written, Layout::PRESENT_SRC_KHR]);
                Ok(())
            })?;
            let (raws, indices) = ([*raw], [index]);
            let info = vk::PresentInfoKHR::default().swapchains(&raws).image_indices(&indices);
            swapchains.queue_present(gpu.queue, &info)?;
        }
        Ok(())
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        unsafe {
            _ = self.gpu.device.device_wait_idle();
            self.swapchains.destroy_swapchain(self.raw, None);
            self.surfaces.destroy_surface(self.surface, None);
        }
    }
}
