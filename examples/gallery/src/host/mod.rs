//! Opens a window, or writes one frame to a PNG. None of this is particular to shades.
//!
//! Each API has a `run`. It calls an example once with the device, and what that returns once for each frame.

mod args;
pub mod opengl;
mod picture;
pub mod vulkan;
pub mod wgpu;
mod window;

pub use picture::Picture;

use shades_core::glam::UVec2;

/// What to draw.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// In pixels. Neither is 0.
    pub size: UVec2,
    /// In seconds.
    pub time: f32,
}

impl Frame {
    /// The width over the height.
    pub fn aspect(self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }
}
