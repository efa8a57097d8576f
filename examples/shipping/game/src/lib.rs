//! A game that holds its shaders' output, and no emitter.

/// What the build script has emitted.
pub mod shaders {
    shades_core::include_shaders!();
}

/// Runs the samples on the page about shipping.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/shipping.md")]
struct Shipping;
