//! Textures, and what only a fragment stage can do.

use shades_macros::library;

#[library(Texture2D, TextureDepth2D)]
pub mod texture {
    use crate::library::gpu;
    use crate::{Texture2D, TextureDepth2D};

    pub fn size(&self) -> UVec2 {
        gpu::texture_size(self, 0_i32) as u32
    }

    fn nearest_texel(&self, position: UVec2) -> Vec4 {
        gpu::texel_fetch(self, gpu::min(position, size(self) - 1) as i32, 0_i32)
    }
}

#[library(Texture2D)]
pub mod color_texture {
    use crate::Texture2D;
    use crate::library::gpu;

    pub fn sample(&self, sampler: &Sampler, uv: Vec2) -> Vec4 {
        gpu::sample(self, sampler, uv)
    }

    pub fn sample_level(&self, sampler: &Sampler, uv: Vec2, level: f32) -> Vec4 {
        gpu::sample_level(self, sampler, uv, level)
    }

    pub fn load(&self, position: UVec2) -> Vec4 {
        super::texture::nearest_texel(self, position)
    }
}

#[library(TextureDepth2D)]
pub mod depth_texture {
    use crate::TextureDepth2D;
    use crate::library::gpu;

    pub fn sample_compare(&self, sampler: &SamplerComparison, uv: Vec2, depth: f32) -> f32 {
        gpu::sample_compare(self, sampler, uv, depth)
    }

    pub fn sample_compare_level(&self, sampler: &SamplerComparison, uv: Vec2, depth: f32) -> f32 {
        gpu::sample_compare_level(self, sampler, uv, depth)
    }

    pub fn load(&self, position: UVec2) -> f32 {
        super::texture::nearest_texel(self, position).x
    }
}

#[library]
pub mod fragment {
    use crate::library::gpu;

    #[stands_for(crate::gpu::discard)]
    pub fn discard() {
        gpu::discard()
    }

    #[stands_for(crate::gpu::dpdx::<f32>)]
    pub fn dpdx(value: Self) -> Self {
        gpu::dpdx(value)
    }

    #[stands_for(crate::gpu::dpdy::<f32>)]
    pub fn dpdy(value: Self) -> Self {
        gpu::dpdy(value)
    }

    #[stands_for(crate::gpu::fwidth::<f32>)]
    pub fn fwidth(value: Self) -> Self {
        gpu::fwidth(value)
    }
}
