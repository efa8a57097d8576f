//! Turns what wgpu refuses into an error. Left to itself, it panics.

use super::PipelineError;
use core::task::{Context, Poll, Waker};
use wgpu::ErrorFilter;

/// An error from `make` goes first, since it speaks of the program's names.
pub(super) fn caught<T>(
    device: &wgpu::Device,
    make: impl FnOnce() -> Result<T, PipelineError>,
) -> Result<T, PipelineError> {
    // A browser answers only later. It logs what it refuses, unless a scope hides that.
    if cfg!(target_family = "wasm") && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
        return make();
    }
    let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
        .map(|it| device.push_error_scope(it));
    let mut made = make();
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(Some(error)) = core::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            made = made.and(Err(PipelineError::Refused(error.to_string())));
        }
    }
    made
}
