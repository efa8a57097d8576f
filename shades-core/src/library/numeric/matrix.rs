//! Square matrices as arrays of numbers and as linear algebra.

use shades_macros::library;

#[library(Mat2, Mat3, Mat3A, Mat4)]
pub mod matrices {
    use crate::library::gpu;
    use crate::library::numeric::{float::classes, geometry::norms, vector::arrays};
    use glam::prelude::*;

    /// This is the constructor, and takes any number of columns.
    pub fn from_cols(columns: Vector) -> Self {
        Self(columns)
    }

    pub fn from_rows_array(entries: &[f32; N]) -> Output {
        gpu::transpose(gpu::reshape(entries))
    }

    pub fn to_rows_array(&self) -> Output {
        gpu::reshape(gpu::transpose(self))
    }

    pub fn from_cols_slice(slice: &[f32]) -> Output {
        read_columns(gpu::zero(), slice)
    }

    pub fn from_rows_slice(slice: &[f32]) -> Output {
        gpu::transpose(read_columns(gpu::zero(), slice))
    }

    fn read_columns(model: Matrix, slice: &[f32]) -> Matrix {
        gpu::generate(model, |column| gpu::generate(model[0], |row| slice[column * gpu::lanes(model) + row]))
    }

    #[inline]
    pub fn write_cols_to_slice(&self, slice: &mut [f32]) {
        for column in 0..gpu::lanes(self) {
            arrays::write_at(self[column], slice, column * gpu::lanes(self));
        }
    }

    /// The identity as large as a vector or matrix.
    fn identity(model: _) -> Matrix {
        if gpu::lanes(model) == 2 {
            Mat2::IDENTITY
        } else if gpu::lanes(model) == 3 {
            Mat3::IDENTITY
        } else {
            Mat4::IDENTITY
        }
    }

    #[inline(never)]
    pub fn from_diagonal(entries: Vector) -> Matrix {
        gpu::generate(identity(entries), |column| {
            gpu::generate(entries, |row| if row == column { entries[row] } else { 0.0 })
        })
    }

    pub fn diagonal(&self) -> Vector {
        gpu::generate(self[0], |lane| self[lane][lane])
    }

    #[inline(never)]
    pub fn from_mat3_minor(matrix: Matrix, without_column: usize, without_row: usize) -> Output {
        gpu::generate(gpu::zero(), |column| {
            let kept = if column < without_column { matrix[column] } else { matrix[column + 1] };
            gpu::generate(gpu::zero()[0], |row| if row < without_row { kept[row] } else { kept[row + 1] })
        })
    }

    pub fn from_mat3a_minor(matrix: Mat3A, without_column: usize, without_row: usize) -> Output {
        from_mat3_minor(matrix, without_column, without_row)
    }

    pub fn from_mat4_minor(matrix: Mat4, without_column: usize, without_row: usize) -> Output {
        from_mat3_minor(matrix, without_column, without_row)
    }

    pub fn col(&self, index: usize) -> Vector {
        self[index]
    }

    pub fn col_mut(&mut self, index: usize) -> &mut Vector {
        &mut self[index]
    }

    pub fn row(&self, index: usize) -> Vector {
        gpu::generate(self[0], |column| self[column][index])
    }

    #[inline(never)]
    pub fn set_row(&mut self, index: usize, entries: Vector) {
        for column in 0..gpu::lanes(entries) {
            self[column][index] = entries[column];
        }
    }

    fn every_column(matrix: Matrix, holds: impl Fn(usize) -> bool) -> bool {
        gpu::all(gpu::generate(matrix[0], holds))
    }

    #[inline(never)]
    pub fn is_finite(&self) -> bool {
        every_column(self, |column| classes::is_finite(self[column]))
    }

    #[inline(never)]
    pub fn is_nan(&self) -> bool {
        !every_column(self, |column| !classes::is_nan(self[column]))
    }

    #[inline(never)]
    pub fn abs_diff_eq(&self, other: Self, tolerance: f32) -> bool {
        every_column(self, |column| norms::abs_diff_eq(self[column], other[column], tolerance))
    }

    pub fn abs(&self) -> Self {
        gpu::generate(self, |column| gpu::abs(self[column]))
    }

    pub fn recip(&self) -> Self {
        gpu::generate(self, |column| 1.0 / self[column])
    }

    pub fn transpose(&self) -> Self {
        gpu::transpose(self)
    }

    pub fn determinant(&self) -> f32 {
        gpu::determinant(self)
    }

    pub fn inverse(&self) -> Self {
        gpu::inverse(self)
    }

    pub fn try_inverse(&self) -> Option<Self> {
        let inverted = gpu::inverse(self);
        gpu::maybe(is_inverse_valid(self, inverted), inverted)
    }

    pub fn inverse_or_zero(&self) -> Output {
        let inverted = gpu::inverse(self);
        if is_inverse_valid(self, inverted) { inverted } else { gpu::zero() }
    }

    /// The inverse of a singular matrix is undefined, and so may be finite.
    fn is_inverse_valid(matrix: Matrix, inverted: Matrix) -> bool {
        gpu::determinant(matrix) != 0.0 && is_finite(inverted)
    }

    pub fn mul_scalar(&self, factor: f32) -> Self {
        self * factor
    }

    pub fn div_scalar(&self, divisor: f32) -> Self {
        self / divisor
    }

    #[inline(never)]
    pub fn mul_diagonal_scale(&self, scale: Vector) -> Self {
        gpu::generate(self, |column| self[column] * scale[column])
    }
}

#[library(Mat2)]
pub mod size2 {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn from_rows(row0: Vec2, row1: Vec2) -> Mat2 {
        gpu::transpose(Mat2(row0, row1))
    }

    pub fn mul_vec2(&self, vector: Vec2) -> Vec2 {
        self * vector
    }

    pub fn transpose_mul_vec2(&self, vector: Vec2) -> Vec2 {
        vector * self
    }

    pub fn mul_mat2(&self, other: &Self) -> Self {
        self * other
    }

    pub fn add_mat2(&self, other: &Self) -> Self {
        self + other
    }

    pub fn sub_mat2(&self, other: &Self) -> Self {
        self - other
    }
}

#[library(Mat3, Mat3A)]
pub mod size3 {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn from_rows(row0: Vec3, row1: Vec3, row2: Vec3) -> Mat3 {
        gpu::transpose(Mat3(row0, row1, row2))
    }

    pub fn mul_vec3(&self, vector: Vec3) -> Vec3 {
        self * vector
    }

    pub fn transpose_mul_vec3(&self, vector: Vec3) -> Vec3 {
        vector * self
    }

    pub fn mul_vec3a(&self, vector: Vec3A) -> Vec3A {
        self * vector
    }

    pub fn transpose_mul_vec3a(&self, vector: Vec3A) -> Vec3A {
        vector * self
    }

    pub fn mul_mat3(&self, other: &Self) -> Self {
        self * other
    }

    pub fn add_mat3(&self, other: &Self) -> Self {
        self + other
    }

    pub fn sub_mat3(&self, other: &Self) -> Self {
        self - other
    }
}

#[library(Mat4)]
pub mod size4 {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn from_rows(row0: Vec4, row1: Vec4, row2: Vec4, row3: Vec4) -> Mat4 {
        gpu::transpose(Mat4(row0, row1, row2, row3))
    }

    pub fn mul_vec4(&self, vector: Vec4) -> Vec4 {
        self * vector
    }

    pub fn transpose_mul_vec4(&self, vector: Vec4) -> Vec4 {
        vector * self
    }

    pub fn mul_mat4(&self, other: &Self) -> Self {
        self * other
    }

    pub fn add_mat4(&self, other: &Self) -> Self {
        self + other
    }

    pub fn sub_mat4(&self, other: &Self) -> Self {
        self - other
    }
}
