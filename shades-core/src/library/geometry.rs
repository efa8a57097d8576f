//! What a geometry stage emits its vertices to.

use shades_macros::library;

#[library(impl<V, const CORNERS: usize, const MAX: usize> Stream<V, CORNERS, MAX>)]
pub mod stream {
    use crate::Stream;
    use crate::library::gpu;

    pub fn emit(&mut self, vertex: _) {
        gpu::emit_to(self, vertex)
    }

    pub fn end_strip(&mut self) {
        gpu::emit_to(self)
    }
}
