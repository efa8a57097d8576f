//! The methods of textures and storage images.
//!
//! Their arguments differ from one dimension to the next. A method that only hands them on *is* the
//! operation, so `arguments` stands for however many there are, and the linker sorts them out.

use shades_macros::library;

#[library(
    impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture2DArray<T>, impl<T: Texel> Texture3D<T>,
    impl<T: Texel> TextureCube<T>, impl<T: Texel> TextureCubeArray<T>, impl<T: Texel> TextureMultisampled2D<T>,
    TextureDepth2D, TextureDepth2DArray, TextureDepthCube, TextureDepthCubeArray, TextureDepthMultisampled2D,
    impl<F: ImageFormat> Image2D<F>, impl<F: ImageFormat> Image2DArray<F>, impl<F: ImageFormat> Image3D<F>
)]
pub mod any_texture {
    use crate::gpu::{image::*, texture::*};
    use crate::library::gpu;

    pub fn sample(&self, arguments: _) -> _ {
        gpu::sample(self, arguments)
    }

    pub fn sample_bias(&self, arguments: _) -> _ {
        gpu::sample_bias(self, arguments)
    }

    pub fn sample_level(&self, arguments: _) -> _ {
        gpu::sample_level(self, arguments)
    }

    pub fn sample_gradient(&self, arguments: _) -> _ {
        gpu::sample_gradient(self, arguments)
    }

    pub fn sample_compare(&self, arguments: _) -> _ {
        gpu::sample_compare(self, arguments)
    }

    pub fn sample_compare_level(&self, arguments: _) -> _ {
        gpu::sample_compare_level(self, arguments)
    }

    pub fn gather(&self, arguments: _) -> _ {
        gpu::gather(self, arguments)
    }

    pub fn gather_compare(&self, arguments: _) -> _ {
        gpu::gather_compare(self, arguments)
    }

    pub fn load(&self, arguments: _) -> _ {
        gpu::texel_fetch(self, arguments)
    }

    pub fn load_level(&self, arguments: _) -> _ {
        gpu::texel_fetch(self, arguments)
    }

    pub fn store(&mut self, arguments: _) {
        gpu::image_store(self, arguments)
    }

    pub fn size(&self) -> _ {
        gpu::texture_size(self)
    }

    pub fn layers(&self) -> _ {
        gpu::texture_layers(self)
    }

    pub fn levels(&self) -> _ {
        gpu::texture_levels(self)
    }

    pub fn samples(&self) -> _ {
        gpu::texture_samples(self)
    }

    pub fn level_size(&self, level: u32) -> _ {
        gpu::max(gpu::texture_size(self) >> gpu::min(level, 31), 1)
    }
}
