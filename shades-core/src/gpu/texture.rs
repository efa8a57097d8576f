//! Textures and samplers. In a shader they stand for what the host binds; on the CPU they hold data and sample it.

use crate::graph::{Handle, Type};
use crate::witness::describe;
use glam::{IVec2, UVec2, Vec2, Vec4};

/// A two-dimensional colour texture.
#[derive(Clone, Debug)]
pub struct Texture2D {
    levels: Vec<Level>,
}

/// A two-dimensional depth texture.
#[derive(Clone, Debug)]
pub struct TextureDepth2D {
    level: Level,
}

/// How a texture is read between and beyond its texels. The fields matter on the CPU only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampler {
    /// Between texels, and between levels.
    pub filter: Filter,
    /// Outside 0 to 1.
    pub wrap: Wrap,
}

/// A sampler that compares with a depth. On the CPU a texel passes if that depth is less than or equal to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SamplerComparison(pub Sampler);

/// See [`Sampler::filter`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The closest.
    Nearest,
    /// A weighted mean.
    #[default]
    Linear,
}

/// See [`Sampler::wrap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// The texel at the edge.
    #[default]
    Clamp,
    /// The texture tiles.
    Repeat,
}

#[derive(Clone, Debug)]
struct Level {
    size: UVec2,
    texels: Vec<Vec4>,
}

impl Level {
    fn from_fn(size: UVec2, texel: impl FnMut(UVec2) -> Vec4) -> Self {
        assert!(size.min_element() > 0, "a texture needs at least one texel");
        Self { size, texels: (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))).map(texel).collect() }
    }

    fn load(&self, position: UVec2) -> Vec4 {
        let position = position.min(self.size - 1);
        self.texels[position.y as usize * self.size.x as usize + position.x as usize]
    }

    /// `adjust` is applied to each texel before filtering.
    fn sample(&self, sampler: Sampler, uv: Vec2, adjust: impl Fn(Vec4) -> Vec4) -> Vec4 {
        let texel = |position: IVec2| {
            let inside = if sampler.wrap == Wrap::Repeat {
                position.rem_euclid(self.size.as_ivec2())
            } else {
                position.max(IVec2::ZERO)
            };
            adjust(self.load(inside.as_uvec2()))
        };
        let position = uv * self.size.as_vec2();
        if sampler.filter == Filter::Nearest {
            return texel(position.floor().as_ivec2());
        }
        let (corner, weight) = ((position - 0.5).floor().as_ivec2(), (position - 0.5).fract_gl());
        let row = |y| {
            texel(corner.saturating_add(IVec2::new(0, y)))
                .lerp(texel(corner.saturating_add(IVec2::new(1, y))), weight.x)
        };
        row(0).lerp(row(1), weight.y)
    }
}

impl Texture2D {
    /// A texture for the CPU, with one level.
    ///
    /// # Panics
    /// If it would have no texels.
    pub fn from_fn(size: UVec2, texel: impl FnMut(UVec2) -> Vec4) -> Self {
        Self { levels: vec![Level::from_fn(size, texel)] }
    }

    /// Adds a level that is half as large as the last.
    #[must_use]
    pub fn with_level(mut self, texel: impl FnMut(UVec2) -> Vec4) -> Self {
        let size = self.levels[self.levels.len() - 1].size;
        self.levels.push(Level::from_fn((size / 2).max(UVec2::ONE), texel));
        self
    }

    /// The colour at `uv`, from the level that suits the pixel's size. For fragment stages. The CPU uses level 0.
    pub fn sample(&self, sampler: &Sampler, uv: Vec2) -> Vec4 {
        self.sample_level(sampler, uv, 0.0)
    }

    /// The colour at `uv` in a given level.
    pub fn sample_level(&self, sampler: &Sampler, uv: Vec2, level: f32) -> Vec4 {
        let at =
            |level: f32| self.levels[(level as usize).min(self.levels.len() - 1)].sample(*sampler, uv, |texel| texel);
        match sampler.filter {
            Filter::Nearest => at((level - 0.5).ceil()),
            Filter::Linear => at(level.floor()).lerp(at(level.ceil()), level.max(0.0).fract()),
        }
    }

    /// One texel of level 0. A position outside it gives the nearest.
    pub fn load(&self, position: UVec2) -> Vec4 {
        self.levels[0].load(position)
    }

    /// The size of level 0.
    pub fn size(&self) -> UVec2 {
        self.levels[0].size
    }
}

impl TextureDepth2D {
    /// A texture for the CPU.
    ///
    /// # Panics
    /// If it would have no texels.
    pub fn from_fn(size: UVec2, mut depth: impl FnMut(UVec2) -> f32) -> Self {
        Self { level: Level::from_fn(size, |position| Vec4::splat(depth(position))) }
    }

    /// How much of the texture at `uv` passes the comparison with `depth`, from 0 to 1. For fragment stages.
    pub fn sample_compare(&self, sampler: &SamplerComparison, uv: Vec2, depth: f32) -> f32 {
        self.level.sample(sampler.0, uv, |texel| Vec4::splat((depth <= texel.x).into())).x
    }

    /// As [`Self::sample_compare`], but always in level 0, and so in any stage.
    pub fn sample_compare_level(&self, sampler: &SamplerComparison, uv: Vec2, depth: f32) -> f32 {
        self.sample_compare(sampler, uv, depth)
    }

    /// One texel. A position outside the texture gives the nearest.
    pub fn load(&self, position: UVec2) -> f32 {
        self.level.load(position).x
    }

    /// The size in texels.
    pub fn size(&self) -> UVec2 {
        self.level.size
    }
}

macro_rules! handles {
    ($($name:ident)*) => {$(
        describe!($name as Self = &Type::Handle(Handle::$name), |_, _| ());
    )*};
}
handles!(Texture2D TextureDepth2D Sampler SamplerComparison);
