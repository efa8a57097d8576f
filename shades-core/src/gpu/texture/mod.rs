//! Textures. In a shader they stand for what the host binds; on the CPU they hold data and sample it.

pub(super) mod grid;
mod sampler;
mod sampling;

pub use sampler::*;

use crate::graph::{Dimension, Handle, SampleType, Type};
use crate::witness::{Value, describe};
use core::convert::identity;
use glam::{IVec4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};
use grid::Position;
use sampling::{Levels, Point};

/// What a colour texture gives: `Vec4`, `IVec4` or `UVec4`. Only floats can be filtered.
#[diagnostic::on_unimplemented(
    message = "a texture's texel cannot be `{Self}`",
    label = "not a texel",
    note = "write `Vec4`, `IVec4` or `UVec4`, however many channels the format has; depths are in `TextureDepth2D` and its kin"
)]
pub trait Texel: Copy + 'static + Value + sealed::Sealed {
    #[doc(hidden)]
    const SAMPLE_TYPE: SampleType;
    /// One channel of each of four texels.
    #[doc(hidden)]
    fn channel(texels: [Self; 4], channel: usize) -> Self;
    /// What stands for the missing texel at a cube's corner.
    #[doc(hidden)]
    fn mean(texels: [Self; 3]) -> Self;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! texels {
    ($($ty:ident: $sample_type:ident, $mean:expr;)*) => {$(
        impl sealed::Sealed for $ty {}

        impl Texel for $ty {
            const SAMPLE_TYPE: SampleType = SampleType::$sample_type;

            fn channel(texels: [Self; 4], channel: usize) -> Self {
                texels.map(|texel| texel[channel]).into()
            }

            fn mean(texels: [Self; 3]) -> Self {
                $mean(texels)
            }
        }
    )*};
}

texels! {
    Vec4: Float, |[a, b, c]: [Self; 3]| (a + b + c) / 3.0;
    IVec4: Sint, |[own, ..]: [Self; 3]| own;
    UVec4: Uint, |[own, ..]: [Self; 3]| own;
}

/// Defines the colour texture of one dimension, and the depth texture if there is one.
///
/// `from_fn` lists its parameters and the size of the grid, and then the closure's for a position in that.
macro_rules! textures {
    (
        $(#[$doc:meta])* $color:ident, $($(#[$depth_doc:meta])* $depth:ident)?: $dimension:ident, $size:ty;
        from_fn $parameters:tt $grid:expr, |$at:ident| $arguments:tt;
        $($group:ident $details:tt;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $color<T: Texel = Vec4>(Levels<T>);

        describe!(
            where [T: Texel] $color<T> as Self = &Type::Handle(Handle::Texture(Dimension::$dimension, T::SAMPLE_TYPE)),
            |_, _| ()
        );
        textures!(@methods [impl<T: Texel> $color<T>] [T, identity, identity] $size, $parameters $grid, $at $arguments, $($group $details)*);
        $(textures!(@color $color $group $details);)*
        textures!(@depth [$($(#[$depth_doc])* $depth)?] $dimension, $size, $parameters $grid, $at $arguments, $($group $details)*);
    };

    (@depth [] $($rest:tt)*) => {};
    (@depth [$(#[$doc:meta])* $depth:ident] $dimension:ident, $size:ty, $parameters:tt $grid:expr, $at:ident $arguments:tt, $($group:ident $details:tt)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $depth(Levels<Vec4>);

        describe!($depth as Self = &Type::Handle(Handle::Texture(Dimension::$dimension, SampleType::Depth)), |_, _| ());
        textures!(@methods [impl $depth] [f32, Vec4::splat, |texel: Vec4| texel.x] $size, $parameters $grid, $at $arguments, $($group $details)*);
        $(textures!(@compare $depth $group $details);)*
    };

    // What colour and depth share. `$form` is the texel, and the way into and out of the grid.
    (@methods [$($header:tt)*] $form:tt $size:ty, $parameters:tt $grid:expr, $at:ident $arguments:tt, $($group:ident $details:tt)*) => {
        $($header)* {
            textures!(@new $form $size, $parameters $grid, $at $arguments);
            $(textures!(@shared $group $details $form $size, $at $arguments);)*
        }
    };
    (@new [$texel:ty, $stored:expr, $loaded:expr] $size:ty, ($($parameter:tt)*) $grid:expr, $at:ident ($($argument:expr => $ty:ty),*)) => {
        /// A texture for the CPU, with one level.
        ///
        /// # Panics
        /// If it would have no texels.
        #[track_caller]
        pub fn from_fn($($parameter)*, mut texel: impl FnMut($($ty),*) -> $texel) -> Self {
            Self(Levels::from_fn($grid, |$at| $stored(texel($($argument),*))))
        }

        /// The size of level 0, in texels.
        pub fn size(&self) -> $size {
            Position::from_grid(self.0.level(0).size)
        }
    };
    (@shared levels ($axes:literal) [$texel:ty, $stored:expr, $loaded:expr] $size:ty, $at:ident ($($argument:expr => $ty:ty),*)) => {
        /// Adds a level that is half as large as the last.
        #[must_use]
        pub fn with_level(mut self, mut texel: impl FnMut($($ty),*) -> $texel) -> Self {
            self.0.add($axes, |$at| $stored(texel($($argument),*)));
            self
        }

        /// The size that this level has, or would have.
        pub fn level_size(&self, level: u32) -> $size {
            (self.size() >> level.min(31)).max(<$size>::ONE)
        }

        /// The number of levels.
        pub fn levels(&self) -> u32 {
            self.0.count()
        }
    };
    (@shared layers ($faces:literal) $($rest:tt)*) => {
        /// The number of layers.
        pub fn layers(&self) -> u32 {
            self.0.level(0).size.z / $faces
        }
    };
    (@shared load ($($layer:ident)?) [$texel:ty, $stored:expr, $loaded:expr] $size:ty, $($rest:tt)*) => {
        /// One texel of level 0. A position outside it gives the nearest.
        pub fn load(&self, position: $size $(, $layer: u32)?) -> $texel {
            self.load_level(position $(, $layer)?, 0)
        }

        /// One texel of a level. A position or level outside the texture gives the nearest.
        pub fn load_level(&self, position: $size $(, $layer: u32)?, level: u32) -> $texel {
            $loaded(self.0.level(level).load(position.in_grid(0 $(| $layer)?)))
        }
    };
    (@shared samples () [$texel:ty, $stored:expr, $loaded:expr] $($rest:tt)*) => {
        /// One sample of a texel. A position or sample outside the texture gives the nearest.
        pub fn load(&self, position: UVec2, sample: u32) -> $texel {
            $loaded(self.0.level(0).load(position.extend(sample)))
        }

        /// The number of samples in each texel.
        pub fn samples(&self) -> u32 {
            self.0.level(0).size.z
        }
    };
    (@shared $($other:tt)*) => {};

    (@color $color:ident sample ($at:ident: $ty:ty $(, $layer:ident)? => $point:expr)) => {
        impl $color {
            textures!(@filtered Vec4, identity, $at: $ty $(, $layer)? => $point);

            /// As [`Self::sample`], with `bias` added to the level. For fragment stages.
            pub fn sample_bias(&self, sampler: &Sampler, $at: $ty $(, $layer: u32)?, bias: f32) -> Vec4 {
                self.sample_level(sampler, $at $(, $layer)?, bias)
            }

            /// The colour from the level that suits a pixel whose neighbours lie `ddx` and `ddy` further on.
            pub fn sample_gradient(&self, sampler: &Sampler, $at: $ty $(, $layer: u32)?, ddx: $ty, ddy: $ty) -> Vec4 {
                let level = self.0.level_for($point, [ddx, ddy].map(|$at| $point));
                self.sample_level(sampler, $at $(, $layer)?, level)
            }
        }
    };
    (@color $color:ident gather ($at:ident: $ty:ty $(, $layer:ident)? => $point:expr)) => {
        impl<T: Texel> $color<T> {
            /// One channel, from 0 to 3, of the four texels of level 0 that a linear filter would weigh.
            ///
            /// They lie at (0, 1), (1, 1), (1, 0) and (0, 0) from the first. A greater channel counts as 3.
            pub fn gather(&self, sampler: &Sampler, $at: $ty $(, $layer: u32)?, channel: usize) -> T {
                self.0.gather(*sampler, $point, channel, identity)
            }
        }
    };
    (@color $($other:tt)*) => {};

    (@compare $depth:ident sample ($at:ident: $ty:ty $(, $layer:ident)? => $point:expr)) => {
        impl $depth {
            textures!(@filtered f32, |texel: Vec4| texel.x, $at: $ty $(, $layer)? => $point);

            /// How much of the texture here passes the comparison with `depth`, from 0 to 1. For fragment stages.
            pub fn sample_compare(&self, sampler: &SamplerComparison, $at: $ty $(, $layer: u32)?, depth: f32) -> f32 {
                self.sample_compare_level(sampler, $at $(, $layer)?, depth)
            }

            /// As [`Self::sample_compare`], but always in level 0, and so in any stage.
            pub fn sample_compare_level(&self, sampler: &SamplerComparison, $at: $ty $(, $layer: u32)?, depth: f32) -> f32 {
                self.0.sample(sampler.sampler, $point, 0.0, compared(sampler, depth)).x
            }

            /// The four depths of level 0 that a linear filter would weigh, in the order of [`Texture2D::gather`].
            pub fn gather(&self, sampler: &Sampler, $at: $ty $(, $layer: u32)?) -> Vec4 {
                self.0.gather(*sampler, $point, 0, identity)
            }

            /// For each depth of [`Self::gather`], 1 if it passes the comparison with `depth`, and otherwise 0.
            pub fn gather_compare(&self, sampler: &SamplerComparison, $at: $ty $(, $layer: u32)?, depth: f32) -> Vec4 {
                self.0.gather(sampler.sampler, $point, 0, compared(sampler, depth))
            }
        }
    };
    (@compare $($other:tt)*) => {};

    (@filtered $texel:ty, $loaded:expr, $at:ident: $ty:ty $(, $layer:ident)? => $point:expr) => {
        /// The value here, from the level that suits the pixel's size. For fragment stages. To the CPU that is level 0.
        pub fn sample(&self, sampler: &Sampler, $at: $ty $(, $layer: u32)?) -> $texel {
            self.sample_level(sampler, $at $(, $layer)?, 0.0)
        }

        /// The value here in a given level.
        pub fn sample_level(&self, sampler: &Sampler, $at: $ty $(, $layer: u32)?, level: f32) -> $texel {
            $loaded(self.0.sample(*sampler, $point, level, identity))
        }
    };
}

fn compared(sampler: &SamplerComparison, depth: f32) -> impl Fn(Vec4) -> Vec4 {
    move |texel| Vec4::splat(sampler.compare.apply(depth, texel.x))
}

textures! {
    /// A two-dimensional colour texture.
    Texture2D,
    /// A two-dimensional depth texture.
    TextureDepth2D: D2, UVec2;
    from_fn(size: UVec2) size.extend(1), |at| (at.truncate() => UVec2);
    levels(2);
    load();
    sample(uv: Vec2 => Point::Flat(uv, 0));
    gather(uv: Vec2 => Point::Flat(uv, 0));
}

textures! {
    /// Layers of two-dimensional colour textures. A layer past the last gives the last.
    Texture2DArray,
    /// Layers of two-dimensional depth textures. A layer past the last gives the last.
    TextureDepth2DArray: D2Array, UVec2;
    from_fn(size: UVec2, layers: u32) size.extend(layers), |at| (at.truncate() => UVec2, at.z => u32);
    levels(2);
    layers(1);
    load(layer);
    sample(uv: Vec2, layer => Point::Flat(uv, layer));
    gather(uv: Vec2, layer => Point::Flat(uv, layer));
}

textures! {
    /// A three-dimensional colour texture.
    Texture3D,: D3, UVec3;
    from_fn(size: UVec3) size, |at| (at => UVec3);
    levels(3);
    load();
    sample(uvw: Vec3 => Point::Volume(uvw));
}

textures! {
    /// A colour cube map. The closures that make one take a position and a face: +x, -x, +y, -y, +z or -z.
    TextureCube,
    /// A depth cube map, with the faces of a [`TextureCube`].
    TextureDepthCube: Cube, UVec2;
    from_fn(side: u32) UVec3::new(side, side, 6), |at| (at.truncate() => UVec2, at.z => u32);
    levels(2);
    sample(direction: Vec3 => Point::Cube(direction, 0));
    gather(direction: Vec3 => Point::Cube(direction, 0));
}

textures! {
    /// Layers of colour cube maps. The closures that make one take a position, a face and a layer.
    TextureCubeArray,
    /// Layers of depth cube maps, made as a [`TextureCubeArray`] is.
    TextureDepthCubeArray: CubeArray, UVec2;
    from_fn(side: u32, layers: u32) UVec3::new(side, side, 6 * layers), |at| (at.truncate() => UVec2, at.z % 6 => u32, at.z / 6 => u32);
    levels(2);
    layers(6);
    sample(direction: Vec3, layer => Point::Cube(direction, layer));
    gather(direction: Vec3, layer => Point::Cube(direction, layer));
}

textures! {
    /// A colour texture with several samples in each texel.
    TextureMultisampled2D,
    /// A depth texture with several samples in each texel.
    TextureDepthMultisampled2D: D2Multisampled, UVec2;
    from_fn(size: UVec2, samples: u32) size.extend(samples), |at| (at.truncate() => UVec2, at.z => u32);
    samples();
}
