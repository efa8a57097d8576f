//! PNG files.

use anyhow::{Context, Result};
use shades_core::glam::UVec2;
use std::path::Path;

/// A finished frame.
pub struct Picture {
    /// In pixels.
    pub size: UVec2,
    /// Four bytes for each pixel, in sRGB, from the top row down.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// Writes a PNG.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.rgba)?;
        std::fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
    }
}
