use gpu::prelude::*;

/// Its parent imports it beside this module.
#[shader]
#[must_use]
pub const fn fbm(seed: u32) -> u32 {
    seed.wrapping_mul(31) ^ 5
}
