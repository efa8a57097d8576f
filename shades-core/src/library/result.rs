//! `Result`, which an atomic's `compare_exchange` gives.

use shades_macros::library;

#[library(impl<T, E> Result<T, E>)]
pub mod any_result {
    use crate::library::gpu;

    pub fn is_ok(&self) -> bool {
        matches!(self, Ok(_))
    }

    pub fn is_err(&self) -> bool {
        !is_ok(self)
    }

    pub fn ok(self) -> Output {
        if let Ok(value) = self { gpu::maybe(true, value) } else { gpu::zero() }
    }

    pub fn err(self) -> Output {
        if let Err(error) = self { gpu::maybe(true, error) } else { gpu::zero() }
    }

    /// `Ok`'s payload comes first. In an `Err` it is some value of its type, which is all that a panic promises.
    pub fn unwrap(self) -> _ {
        self.0
    }

    pub fn expect(self) -> _ {
        self.0
    }

    pub fn unwrap_or(self, default: Output) -> Output {
        if is_ok(&self) { self.0 } else { default }
    }

    pub fn unwrap_or_else(self, default: _) -> Output {
        if let Err(error) = self { default(error) } else { self.0 }
    }
}
