//! Texels that differ with their position, level and seed, for the CPU and for the drivers alike.

use crate::host::{Host, bytes, grid, texture_format};
use shades_core::prelude::*;
use shades_core::{Compare, Filter, SampleType, Wrap};
use shades_drivers::{Shape, Texture};

pub const SMOOTH: Sampler = Sampler { filter: Filter::Linear, wrap: Wrap::Mirror };
pub const BLOCKY: Sampler = Sampler { filter: Filter::Nearest, wrap: Wrap::Repeat };
pub const SOFT: SamplerComparison = SamplerComparison { sampler: SMOOTH, compare: Compare::LessEqual };
pub const HARD: SamplerComparison = SamplerComparison { sampler: BLOCKY, compare: Compare::Greater };

/// A host with those four samplers.
pub fn samplers() -> Host {
    let host = Host::default().sampler("smooth", SMOOTH, false).sampler("blocky", BLOCKY, false);
    host.comparing("soft", SOFT).comparing("hard", HARD)
}

/// `seed` counts on with the level. `at.z` is the slice.
pub fn unsigned(seed: u32, at: UVec3) -> UVec4 {
    let hash = (at.dot(uvec3(1, 17, 289)) + seed * 4913 + 1).wrapping_mul(0x9e37_79b9);
    UVec4::splat((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b)) << uvec4(0, 4, 8, 12)
}

pub fn signed(seed: u32, at: UVec3) -> IVec4 {
    unsigned(seed, at).as_ivec4()
}

/// In sixteenths.
pub fn float(seed: u32, at: UVec3) -> Vec4 {
    (unsigned(seed, at) >> 28_u32).as_vec4() / 16.0
}

pub fn depth(seed: u32, at: UVec3) -> f32 {
    float(seed, at).x
}

/// The positions in a volume, slice by slice.
pub fn volume(size: UVec3) -> impl Iterator<Item = UVec3> {
    (0..size.z).flat_map(move |z| grid(size.xy()).map(move |at| at.extend(z)))
}

/// Level `n` has the pattern of `seeds.start + n`.
pub fn texture(shape: Shape, size: UVec3, sample_type: SampleType, seeds: core::ops::Range<u32>) -> Texture {
    let level = |(level, seed): (u32, u32)| {
        let halved = (size >> level).max(UVec3::ONE);
        let texels = volume(if shape == Shape::D3 { halved } else { halved.with_z(size.z) });
        let texel = |at| match sample_type {
            SampleType::Float => bytes(&float(seed, at)),
            SampleType::Depth => bytes(&depth(seed, at)),
            SampleType::Sint | SampleType::Uint => bytes(&unsigned(seed, at)),
        };
        texels.flat_map(texel).collect()
    };
    Texture {
        shape,
        size: size.into(),
        format: texture_format(sample_type),
        levels: (0..).zip(seeds).map(level).collect(),
    }
}

/// A texture for the CPU with the three levels of `texture(.., 0..3)`. The closure turns `from_fn`'s into a position.
macro_rules! three_levels {
    ($ty:ident($($size:expr),*), $texel:ident, |$($argument:ident),*| $at:expr) => {
        $ty::from_fn($($size,)* |$($argument),*| $texel(0, $at))
            .with_level(|$($argument),*| $texel(1, $at))
            .with_level(|$($argument),*| $texel(2, $at))
    };
}
pub(super) use three_levels;

/// A direction for each pixel. Together they meet every face, and come near edges and corners.
#[shader]
pub fn direction(at: UVec2) -> Vec3 {
    let scattered = (uvec3(37, 59, 83) * (at.x + 16 * at.y) + uvec3(3, 29, 11)) % uvec3(97, 101, 103);
    scattered.as_vec3() - vec3(48.3, 50.45, 51.1)
}

/// Keeps 16 bits of each lane, as a float that is exact.
#[shader]
pub fn digest(texel: UVec4) -> Vec4 {
    ((texel >> 16_u32) ^ (texel & 0xffff)).as_vec4()
}
