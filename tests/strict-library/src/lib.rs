//! Shader code under the hardest conditions: edition 2021, `shades-core` renamed, and every lint an error.
//!
//! That it compiles, also under clippy and rustdoc, is one test. `tests/usage` calls it from another crate.
//!
//! A doctest's items are inside a function:
//!
//! ```
//! use gpu::prelude::*;
//! use shades_strict_library::shapes::{Circle, Sdf};
//!
//! #[shader]
//! pub trait Outline: Sdf {
//!     fn outline(&self, point: Vec2) -> f32 {
//!         self.distance(point).abs()
//!     }
//! }
//!
//! #[shader]
//! impl Outline for Circle {}
//!
//! #[shader]
//! fn ring(point: Vec2) -> f32 {
//!     Circle { radius: 1.0 }.outline(point)
//! }
//!
//! #[shader(fragment)]
//! fn paint(#[builtin(position)] position: Vec4) -> Vec4 {
//!     Vec4::splat(ring(position.xy()))
//! }
//!
//! assert!(paint::stage().glsl(Glsl::Es300).is_ok());
//! ```

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, missing_copy_implementations, unreachable_pub)]
#![deny(rust_2018_idioms, single_use_lifetimes, trivial_casts, trivial_numeric_casts, unused_lifetimes)]
#![deny(unused_import_braces, unused_macro_rules, unused_qualifications, unused_results)]
#![deny(clippy::pedantic, clippy::missing_const_for_fn, clippy::use_self, clippy::trait_duplication_in_bounds)]

pub mod color;
pub mod constructs;
pub mod depth;
pub mod shapes;
pub mod spellings;
mod stages;
pub mod terrain;

pub use stages::backdrop;
