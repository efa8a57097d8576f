//! The shaders that the examples emit, and that the tests draw with.

pub mod material;
pub mod mesh;
pub mod nan_check;

/// Runs the README's sample as a test.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

/// Runs the samples on the page about stages.
#[cfg(doctest)]
#[doc = include_str!("../../docs/stages.md")]
struct Stages;

/// Runs the samples on the page about rewriting.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rewriting.md")]
struct Rewriting;
