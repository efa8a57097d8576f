//! What glam's affine types have beyond the constructors and methods of a transform.

use shades_macros::library;

#[library(Affine2, Affine3, Affine3A)]
pub mod affines {
    use crate::library::gpu;
    use crate::library::numeric::transform::transforms::{homogeneous, linear, transform_point3};
    use crate::library::numeric::{float::classes, geometry::norms, matrix::matrices, vector::arrays};
    use glam::prelude::*;

    /// Every `*` with an affine type. With a matrix on the other side, the result is a matrix.
    fn product(a: _, b: _) -> _ {
        if gpu::is_struct(a) && gpu::is_struct(b) { compose(a, b) } else { to_matrix(a) * to_matrix(b) }
    }

    #[inline(never)]
    fn compose(self, first: Self) -> Self {
        Self(linear(self) * linear(first), transform_point3(self, first.translation))
    }

    /// `From` for the homogeneous matrix.
    fn to_matrix(transform: _) -> Matrix {
        if gpu::is_struct(transform) { homogeneous(linear(transform), transform.translation) } else { transform }
    }

    pub fn inverse(&self) -> Self {
        affine_inverse(self)
    }

    fn affine_inverse(self) -> Self {
        let inverted = gpu::inverse(linear(self));
        Self(inverted, -(inverted * self.translation))
    }

    pub fn is_finite(&self) -> bool {
        matrices::is_finite(linear(self)) && classes::is_finite(self.translation)
    }

    pub fn is_nan(&self) -> bool {
        matrices::is_nan(linear(self)) || classes::is_nan(self.translation)
    }

    pub fn abs_diff_eq(&self, other: Self, tolerance: f32) -> bool {
        matrices::abs_diff_eq(linear(self), linear(other), tolerance)
            && norms::abs_diff_eq(self.translation, other.translation, tolerance)
    }

    pub fn from_cols_slice(slice: &[f32]) -> Output {
        Output(
            matrices::read_columns(linear(gpu::zero()), slice),
            gpu::generate(gpu::zero().translation, |lane| slice[linear_entries(gpu::zero()) + lane]),
        )
    }

    #[inline]
    pub fn write_cols_to_slice(&self, slice: &mut [f32]) {
        matrices::write_cols_to_slice(linear(self), slice);
        arrays::write_at(self.translation, slice, linear_entries(self));
    }

    fn linear_entries(transform: _) -> u32 {
        gpu::lanes(transform.translation) * gpu::lanes(transform.translation)
    }
}

#[library(Affine2)]
pub mod affine2 {
    use glam::prelude::*;

    pub fn from_cols(x_axis: Vec2, y_axis: Vec2, translation: Vec2) -> Affine2 {
        Affine2(Mat2(x_axis, y_axis), translation)
    }
}

#[library(Affine3, Affine3A)]
pub mod affine3 {
    use glam::prelude::*;

    pub fn from_cols(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3, translation: Vec3) -> Affine3 {
        Affine3(Mat3(x_axis, y_axis, z_axis), translation)
    }
}
