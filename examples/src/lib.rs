//! The shaders that the examples emit, and that the tests draw with.

pub mod mesh;

/// Runs the README's sample as a test.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

/// Runs the samples on the page about stages.
#[cfg(doctest)]
#[doc = include_str!("../../docs/stages.md")]
struct Stages;
