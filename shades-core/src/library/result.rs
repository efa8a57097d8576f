//! `Result` and `ControlFlow`.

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

    pub fn unwrap_unchecked(self) -> _ {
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

    pub fn expect_err(self) -> Output {
        unwrap_err(self)
    }

    pub fn unwrap_err_unchecked(self) -> Output {
        unwrap_err(self)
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

    pub fn flatten(self) -> Output {
        and_then(self, |inner| inner)
    }

    pub fn copied(self) -> Output {
        map(self, |value| *value)
    }

    #[given(CloneOfItem<R>)]
    pub fn cloned(self, clone: Given) -> Output {
        map(self, clone)
    }

    #[inline]
    pub fn transpose(self) -> Output {
        let mut option = gpu::zero();
        if let Err(error) = self {
            option.tag = 1;
            option.0 = gpu::failure(error, option.0);
        } else {
            option.tag = self.0.tag;
            option.0.0 = self.0.0;
        }
        option
    }

    #[inline]
    pub fn inspect(self, function: _) -> _ {
        if let Ok(value) = &self {
            function(value);
        }
        self
    }

    #[inline]
    pub fn inspect_err(self, function: _) -> _ {
        if let Err(error) = &self {
            function(error);
        }
        self
    }

    pub fn as_ref(&self) -> Output {
        *self
    }

    pub fn iter(&self) -> _ {
        gpu::iter(&self)
    }

    pub fn as_mut(&mut self) -> Output {
        if let Err(error) = self { gpu::failure(error) } else { gpu::success(&mut self.0) }
    }

    pub fn iter_mut(&mut self) -> _ {
        gpu::iter(self)
    }
}

#[library(impl<B, C> ControlFlow<B, C>)]
pub mod control_flow {
    use crate::library::gpu;
    use core::ops::ControlFlow;

    pub fn is_continue(&self) -> bool {
        gpu::succeeds(self)
    }

    pub fn is_break(&self) -> bool {
        !gpu::succeeds(self)
    }

    pub fn continue_value(self) -> _ {
        gpu::maybe(gpu::succeeds(self), self.0)
    }

    pub fn break_value(self) -> Output {
        if let ControlFlow::Break(value) = self { gpu::maybe(true, value) } else { gpu::zero() }
    }
}
