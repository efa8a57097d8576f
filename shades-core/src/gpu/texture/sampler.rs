//! Samplers. In a shader they stand for what the host binds; their fields matter on the CPU only.

use crate::graph::{Handle, Type};
use crate::witness::describe;

/// How a texture is read between and beyond its texels. The fields matter on the CPU only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampler {
    /// Between texels, and between levels.
    pub filter: Filter,
    /// Outside 0 to 1. A cube has no outside.
    pub wrap: Wrap,
}

/// A sampler that compares each texel with a depth before it filters. The fields matter on the CPU only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SamplerComparison {
    /// How the outcomes are filtered.
    pub sampler: Sampler,
    /// When a texel passes.
    pub compare: Compare,
}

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
    /// The texture tiles, and every other tile is flipped.
    Mirror,
}

/// How the given depth must stand to a texel for that to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compare {
    /// `depth < texel`
    Less,
    /// `depth <= texel`
    #[default]
    LessEqual,
    /// `depth > texel`
    Greater,
    /// `depth >= texel`
    GreaterEqual,
}

impl Wrap {
    /// The texel that stands for `position` in a row of `len`.
    pub(super) fn apply(self, position: i32, len: u32) -> u32 {
        let (position, len) = (i64::from(position), i64::from(len));
        let inside = match self {
            Self::Clamp => position.clamp(0, len - 1),
            Self::Repeat => position.rem_euclid(len),
            Self::Mirror => position.rem_euclid(2 * len).min((-1 - position).rem_euclid(2 * len)),
        };
        inside as u32
    }
}

impl Compare {
    /// 1 if the texel passes, and otherwise 0.
    pub(super) fn apply(self, depth: f32, texel: f32) -> f32 {
        f32::from(match self {
            Self::Less => depth < texel,
            Self::LessEqual => depth <= texel,
            Self::Greater => depth > texel,
            Self::GreaterEqual => depth >= texel,
        })
    }
}

describe!(Sampler as Self = &Type::Handle(Handle::Sampler), |_, _| ());
describe!(SamplerComparison as Self = &Type::Handle(Handle::SamplerComparison), |_, _| ());
