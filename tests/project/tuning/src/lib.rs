//! A crate that the shaders depend on, and that knows nothing of shades.

pub const GAIN: f32 = 2.0;
