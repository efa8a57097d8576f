//! Storage images. On the CPU they hold data, rounded as their format rounds it.

use super::texture::grid::{Grid, Position};
use crate::graph::{Dimension, Encoding, Format, Handle, Type};
use crate::witness::{Value, describe};
use glam::{UVec2, UVec3};

/// One of the types in [`formats`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an image format",
    label = "not a format",
    note = "name one from `shades_core::formats`, such as `Rgba8Unorm` or `R32Float`"
)]
pub trait ImageFormat: 'static + Value + sealed::Sealed {
    /// A scalar or vector, with one lane for each channel.
    type Texel: Copy + core::fmt::Debug + PartialEq + Value + sealed::Channels;
    /// The format as reflection reports it.
    const FORMAT: Format;
}

mod sealed {
    use glam::prelude::*;

    pub trait Sealed {}

    pub trait Channels {
        /// An `f64` holds each kind of lane exactly.
        fn map_channels(self, map: impl Fn(usize, f64) -> f64) -> Self;
    }

    macro_rules! channels {
        ($($lane:ident: $($vector:ident)*;)*) => {$(
            impl Channels for $lane {
                fn map_channels(self, map: impl Fn(usize, f64) -> f64) -> Self {
                    map(0, self.into()) as Self
                }
            }

            $(impl Channels for $vector {
                fn map_channels(self, map: impl Fn(usize, f64) -> f64) -> Self {
                    Self::from_array(core::array::from_fn(|channel| map(channel, self[channel].into()) as $lane))
                }
            })*
        )*};
    }
    channels!(f32: Vec2 Vec3 Vec4; i32: IVec2 IVec4; u32: UVec2 UVec4;);
}

/// The formats of storage images, as types. The names are wgpu's.
pub mod formats {
    use super::{Format, ImageFormat, Type, describe, sealed::Sealed};
    use glam::prelude::*;

    macro_rules! markers {
        ($($name:ident: $texel:ident, $encoding:ident $bits:expr, $glsl:literal, $opengl:ident, $spirv:ident;)*) => {$(
            #[doc = concat!("GLSL's `", $glsl, "`, with texels of type `", stringify!($texel), "`.")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $name {}

            impl Sealed for $name {}

            // A generic shader function takes only types that can be described.
            describe!($name as Self = &Type::Tuple(&[]), |_, _| ());

            impl ImageFormat for $name {
                type Texel = $texel;
                const FORMAT: Format = Format::$name;
            }
        )*};
    }
    crate::graph::for_formats!(markers);
}

/// The nearest texel that the format can hold.
fn stored<F: ImageFormat>(texel: F::Texel) -> F::Texel {
    sealed::Channels::map_channels(texel, |channel, value| stored_channel(F::FORMAT, channel, value))
}

fn stored_channel(format: Format, channel: usize, value: f64) -> f64 {
    let (bits, (least, greatest)) = (format.info().bits[channel] as i32, format.limits(channel));
    let normalised = |low, steps: i64| {
        if value.is_nan() { 0.0 } else { (value.clamp(low, 1.0) * steps as f64).round_ties_even() / steps as f64 }
    };
    match format.info().encoding {
        Encoding::Uint | Encoding::Sint => value.clamp(least as f64, greatest as f64),
        Encoding::Unorm => normalised(0.0, greatest),
        Encoding::Snorm => normalised(-1.0, greatest / 2),
        Encoding::Float if bits == 32 => value,
        Encoding::Float => short_float(value, bits - 6),
        Encoding::Ufloat => short_float(value.clamp(0.0, f64::INFINITY), bits - 5),
    }
}

/// The nearest float with five bits of exponent and this many of fraction.
fn short_float(value: f64, fraction: i32) -> f64 {
    let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(-14, 16);
    let unit = 2_f64.powi(exponent - fraction);
    let rounded = (value / unit).round_ties_even() * unit;
    if rounded.abs() >= 65_536.0 { rounded * f64::INFINITY } else { rounded }
}

macro_rules! images {
    ($($(#[$doc:meta])* $name:ident: $dimension:ident, $size:ty $(, $layer:ident of $layers:ident: $count:ty)?;)*) => {$(
        $(#[$doc])*
        ///
        /// An entry point takes it as `&` to load from it, and as `&mut` to store to it too.
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name<F: ImageFormat>(Grid<F::Texel>);

        describe!(
            where [F: ImageFormat] $name<F> as Self = &Type::Handle(Handle::Image(Dimension::$dimension, F::FORMAT)),
            |_, _| ()
        );

        impl<F: ImageFormat> $name<F> {
            /// An image for the CPU.
            ///
            /// # Panics
            /// If it would have no texels.
            #[track_caller]
            pub fn from_fn(size: $size $(, $layers: $count)?, mut texel: impl FnMut($size $(, $count)?) -> F::Texel) -> Self {
                let size = size.in_grid(1 $(* $layers)?);
                Self(Grid::from_fn(size, |at| stored::<F>(texel(Position::from_grid(at) $(, <$count>::from(at.z))?))))
            }

            /// One texel. A position outside the image gives the nearest.
            pub fn load(&self, position: $size $(, $layer: u32)?) -> F::Texel {
                self.0.load(position.in_grid(0 $(| $layer)?))
            }

            /// Sets one texel to the nearest value that the format holds. A position outside the image changes nothing.
            pub fn store(&mut self, position: $size $(, $layer: u32)?, texel: F::Texel) {
                self.0.store(position.in_grid(0 $(| $layer)?), stored::<F>(texel));
            }

            /// The size in texels.
            pub fn size(&self) -> $size {
                Position::from_grid(self.0.size)
            }

            $(
                /// The number of layers.
                pub fn $layers(&self) -> $count {
                    self.0.size.z
                }
            )?
        }
    )*};
}

images! {
    /// A two-dimensional storage image.
    Image2D: D2, UVec2;
    /// Layers of two-dimensional storage images.
    Image2DArray: D2Array, UVec2, layer of layers: u32;
    /// A three-dimensional storage image.
    Image3D: D3, UVec3;
}
