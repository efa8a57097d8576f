//! `Result`.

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
        map_or_else(self, default, |value| value)
    }

    #[given(DefaultOf<R>)]
    pub fn unwrap_or_default(self, default: Given) -> Output {
        unwrap_or_else(self, |_| default())
    }

    pub fn unwrap_err(self) -> Output {
        err_or_else(self, |_| gpu::zero())
    }

    fn err_or_else(self, default: _) -> _ {
        map_or_else(self, |error| error, default)
    }

    pub fn is_ok_and(self, test: _) -> bool {
        is_ok(&self) && test(self.0)
    }

    pub fn is_err_and(self, test: _) -> bool {
        map_or_else(self, test, |_| false)
    }

    pub fn map_or_else(self, on_error: _, function: _) -> _ {
        if let Err(error) = self { on_error(error) } else { function(self.0) }
    }

    pub fn map_or(self, default: Output, function: _) -> Output {
        if is_ok(&self) { function(self.0) } else { default }
    }

    pub fn map(self, function: _) -> Output {
        and_then(self, |value| gpu::success(function(value)))
    }

    pub fn map_err(self, function: _) -> Output {
        or_else(self, |error| gpu::failure(function(error)))
    }

    pub fn and_then(self, function: _) -> Output {
        map_or_else(self, |error| gpu::failure(error), function)
    }

    pub fn and(self, other: Output) -> Output {
        and_then(self, |_| other)
    }

    pub fn or_else(self, function: _) -> Output {
        map_or_else(self, function, |value| gpu::success(value))
    }

    pub fn or(self, other: Output) -> Output {
        or_else(self, |_| other)
    }

    pub fn as_ref(&self) -> Output {
        *self
    }

    pub fn iter(&self) -> _ {
        gpu::iter(self)
    }
}
