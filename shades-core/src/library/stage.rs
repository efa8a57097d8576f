//! What only a fragment stage can do.

use shades_macros::library;

#[library]
pub mod fragment {
    use crate::library::gpu;

    #[stands_for(crate::gpu::discard)]
    pub fn discard() {
        gpu::discard()
    }

    #[stands_for(crate::gpu::dpdx::<f32>)]
    pub fn dpdx(value: Self) -> Self {
        gpu::dpdx(value)
    }

    #[stands_for(crate::gpu::dpdy::<f32>)]
    pub fn dpdy(value: Self) -> Self {
        gpu::dpdy(value)
    }

    #[stands_for(crate::gpu::fwidth::<f32>)]
    pub fn fwidth(value: Self) -> Self {
        gpu::fwidth(value)
    }
}
