//! Items that rely on one another across files, and need no hints for that.

mod fbm;
mod impls;
pub mod ridge;
mod traits;

pub use fbm::fbm;
pub use ridge::*;
pub use traits::{Layer, Mix, Sampled, Square, Steps, TileIterator, Window};

use gpu::prelude::*;

/// The module `wrap` has this name too.
#[shader]
#[must_use]
pub fn wrap<T: Copy + core::ops::Mul<Output = T>>(value: T) -> T {
    wrap::cube(value).square()
}

mod wrap {
    use super::Square as _;
    use gpu::prelude::*;

    #[shader]
    pub(super) fn cube<T: Copy + core::ops::Mul<Output = T>>(value: T) -> T {
        value.square() * value
    }
}
