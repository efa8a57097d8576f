//! A Vulkan 1.3 device, and a begun rendering with depth and four samples for each frame.
//!
//! To stay short it waits for each frame, and leaves what lasts as long as the process for the system to free.

mod canvas;
mod gpu;
mod swapchain;

pub use canvas::{COLOUR_FORMAT, DEPTH_FORMAT, SAMPLES};
pub use gpu::{Buffer, Gpu};

use super::args::Args;
use super::{Frame, window};
use anyhow::Result;
use ash::vk;
use canvas::Canvas;
use std::sync::Arc;
use swapchain::Swapchain;

/// Records one frame. The viewport and scissor are already set.
pub type Draw = Box<dyn FnMut(&Gpu, vk::CommandBuffer, Frame) -> Result<()>>;

/// Runs an example.
pub fn run(title: &str, start: impl FnOnce(&Gpu) -> Result<Draw>) -> Result<()> {
    let Args { png, first } = Args::from_env()?;
    if let Some(path) = png {
        let (gpu, _) = Gpu::open(None)?;
        let (canvas, mut draw) = (Canvas::new(&gpu, first.size)?, start(&gpu)?);
        canvas.draw(|commands| draw(&gpu, commands, first))?;
        return canvas.read()?.save(&path);
    }
    window::run(title, first, |events, attributes| {
        let window = Arc::new(events.create_window(attributes)?);
        let (gpu, surface) = Gpu::open(Some(&window))?;
        let (mut swapchain, mut draw) = (Swapchain::new(&gpu, surface)?, start(&gpu)?);
        let mut canvas = Canvas::new(&gpu, first.size)?;
        let present = move |frame: Frame| {
            if canvas.size != frame.size {
                canvas = Canvas::new(&gpu, frame.size)?;
            }
            canvas.draw(|commands| draw(&gpu, commands, frame))?;
            swapchain.present(&canvas)
        };
        Ok((window, Box::new(present)))
    })
}
