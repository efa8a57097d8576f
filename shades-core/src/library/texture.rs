//! The methods of textures and storage images, grouped by how many arguments they take.
//!
//! Whether a type has a method is rustc's to say. The linker sorts out the arguments by the kind of texture.

use shades_macros::library;

pub mod methods {
    pub use super::{any_texture::methods::*, layered::methods::*, plain::methods::*};
    pub use super::{gather_1::methods::*, gather_2::methods::*, gather_3::methods::*};
}

#[library(
    impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture3D<T>, impl<T: Texel> TextureCube<T>, TextureDepth2D,
    TextureDepthCube, impl<F: ImageFormat> Image2D<F>, impl<F: ImageFormat> Image3D<F>,
    impl<T: Texel> Texture2DArray<T>, impl<T: Texel> TextureCubeArray<T>, impl<T: Texel> TextureMultisampled2D<T>,
    TextureDepth2DArray, TextureDepthCubeArray, TextureDepthMultisampled2D, impl<F: ImageFormat> Image2DArray<F>
)]
pub mod any_texture {
    use crate::gpu::{image::*, texture::*};
    use crate::library::gpu;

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

#[library(
    impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture3D<T>, impl<T: Texel> TextureCube<T>, TextureDepth2D,
    TextureDepthCube, impl<F: ImageFormat> Image2D<F>, impl<F: ImageFormat> Image3D<F>
)]
pub mod plain {
    use crate::gpu::{image::*, texture::*};
    use crate::library::gpu;

    pub fn sample(&self, sampler: _, at: _) -> _ {
        gpu::sample(self, sampler, at)
    }

    pub fn sample_bias(&self, sampler: _, at: _, bias: _) -> _ {
        gpu::sample_bias(self, sampler, at, bias)
    }

    pub fn sample_level(&self, sampler: _, at: _, level: _) -> _ {
        gpu::sample_level(self, sampler, at, level)
    }

    pub fn sample_gradient(&self, sampler: _, at: _, ddx: _, ddy: _) -> _ {
        gpu::sample_gradient(self, sampler, at, ddx, ddy)
    }

    pub fn sample_compare(&self, sampler: _, at: _, depth: _) -> _ {
        gpu::sample_compare(self, sampler, at, depth)
    }

    pub fn sample_compare_level(&self, sampler: _, at: _, depth: _) -> _ {
        gpu::sample_compare_level(self, sampler, at, depth)
    }

    pub fn gather_compare(&self, sampler: _, at: _, depth: _) -> _ {
        gpu::gather_compare(self, sampler, at, depth)
    }

    pub fn load(&self, at: _) -> _ {
        gpu::texel_fetch(self, at)
    }

    pub fn load_level(&self, at: _, level: _) -> _ {
        gpu::texel_fetch(self, at, level)
    }

    pub fn store(&mut self, at: _, texel: _) -> _ {
        gpu::image_store(self, at, texel)
    }
}

/// A multisampled texture's sample stands where a layer would.
#[library(
    impl<T: Texel> Texture2DArray<T>, impl<T: Texel> TextureCubeArray<T>, impl<T: Texel> TextureMultisampled2D<T>,
    TextureDepth2DArray, TextureDepthCubeArray, TextureDepthMultisampled2D, impl<F: ImageFormat> Image2DArray<F>
)]
pub mod layered {
    use crate::gpu::{image::*, texture::*};
    use crate::library::gpu;

    pub fn sample(&self, sampler: _, at: _, layer: _) -> _ {
        gpu::sample(self, sampler, at, layer)
    }

    pub fn sample_bias(&self, sampler: _, at: _, layer: _, bias: _) -> _ {
        gpu::sample_bias(self, sampler, at, layer, bias)
    }

    pub fn sample_level(&self, sampler: _, at: _, layer: _, level: _) -> _ {
        gpu::sample_level(self, sampler, at, layer, level)
    }

    pub fn sample_gradient(&self, sampler: _, at: _, layer: _, ddx: _, ddy: _) -> _ {
        gpu::sample_gradient(self, sampler, at, layer, ddx, ddy)
    }

    pub fn sample_compare(&self, sampler: _, at: _, layer: _, depth: _) -> _ {
        gpu::sample_compare(self, sampler, at, layer, depth)
    }

    pub fn sample_compare_level(&self, sampler: _, at: _, layer: _, depth: _) -> _ {
        gpu::sample_compare_level(self, sampler, at, layer, depth)
    }

    pub fn gather_compare(&self, sampler: _, at: _, layer: _, depth: _) -> _ {
        gpu::gather_compare(self, sampler, at, layer, depth)
    }

    pub fn load(&self, at: _, layer: _) -> _ {
        gpu::texel_fetch(self, at, layer)
    }

    pub fn load_level(&self, at: _, layer: _, level: _) -> _ {
        gpu::texel_fetch(self, at, layer, level)
    }

    pub fn store(&mut self, at: _, layer: _, texel: _) -> _ {
        gpu::image_store(self, at, layer, texel)
    }
}

#[library(TextureDepth2D, TextureDepthCube)]
pub mod gather_1 {
    use crate::gpu::texture::*;
    use crate::library::gpu;

    pub fn gather(&self, sampler: _, at: _) -> _ {
        gpu::gather(self, sampler, at)
    }
}

#[library(impl<T: Texel> Texture2D<T>, impl<T: Texel> TextureCube<T>, TextureDepth2DArray, TextureDepthCubeArray)]
pub mod gather_2 {
    use crate::gpu::texture::*;
    use crate::library::gpu;

    pub fn gather(&self, sampler: _, at: _, channel_or_layer: _) -> _ {
        gpu::gather(self, sampler, at, channel_or_layer)
    }
}

#[library(impl<T: Texel> Texture2DArray<T>, impl<T: Texel> TextureCubeArray<T>)]
pub mod gather_3 {
    use crate::gpu::texture::*;
    use crate::library::gpu;

    pub fn gather(&self, sampler: _, at: _, layer: _, channel: _) -> _ {
        gpu::gather(self, sampler, at, layer, channel)
    }
}
