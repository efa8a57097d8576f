//! The benchmark's shaders in Rust, statement for statement as the peers get them.

#[cfg(feature = "device")]
pub mod march;
pub mod pbr;
#[cfg(feature = "full")]
pub mod permuted;
#[cfg(feature = "device")]
pub mod reduce;
pub mod sprite;
#[cfg(feature = "full")]
pub mod stages;

use shades_core::prelude::shader;

include!(concat!(env!("OUT_DIR"), "/generated.rs"));

#[cfg(feature = "full")]
include!(concat!(env!("OUT_DIR"), "/small.rs"));
#[cfg(feature = "full")]
include!(concat!(env!("OUT_DIR"), "/large.rs"));
#[cfg(feature = "full")]
include!(concat!(env!("OUT_DIR"), "/cases.rs"));
