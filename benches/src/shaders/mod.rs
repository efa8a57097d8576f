//! The benchmark's shaders in Rust, statement for statement as the peers get them.

pub mod pbr;
pub mod sprite;

use shades_core::prelude::shader;

include!(concat!(env!("OUT_DIR"), "/generated.rs"));
