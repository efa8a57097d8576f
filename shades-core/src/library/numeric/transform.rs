//! Matrices and affine types as transforms. A matrix may be the linear map itself, or one size
//! larger and homogeneous, so each constructor builds the linear map and then fits it to its result.

use shades_macros::library;

#[library(Mat2, Mat3, Mat3A, Mat4, Affine2, Affine3, Affine3A)]
pub mod flat {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn from_cols_array(entries: &[f32; N]) -> Output {
        gpu::reshape(entries)
    }

    pub fn from_cols_array_2d(columns: &[[f32; N]; M]) -> Output {
        gpu::reshape(columns)
    }

    pub fn to_cols_array(&self) -> Output {
        gpu::reshape(self)
    }

    pub fn to_cols_array_2d(&self) -> Output {
        gpu::reshape(self)
    }
}

#[library(Mat2, Mat3, Mat3A, Mat4, Affine2, Affine3, Affine3A)]
pub mod transforms {
    use crate::library::gpu;
    use crate::library::numeric::rotation::{euler, rotations};
    use crate::library::numeric::{float::floats, geometry::directions, lanewise::lanes};
    use crate::library::numeric::{matrix::matrices, trigonometry::angles};
    use glam::prelude::*;

    /// The linear map in an affine type or a homogeneous matrix.
    #[inline(always)]
    fn linear(transform: _) -> Matrix {
        if gpu::is_struct(transform) {
            if gpu::lanes(transform.translation) == 2 { transform.matrix2 } else { transform.matrix3 }
        } else {
            crop(transform)
        }
    }

    /// Without its last row and column.
    fn crop(matrix: Matrix) -> Matrix {
        if gpu::lanes(matrix) == 3 {
            Mat2(Vec2(matrix[0]), Vec2(matrix[1]))
        } else {
            Mat3(Vec3(matrix[0]), Vec3(matrix[1]), Vec3(matrix[2]))
        }
    }

    #[inline(always)]
    fn translation_of(transform: _) -> Vector {
        if gpu::is_struct(transform) {
            transform.translation
        } else {
            lanes::shorten(transform[gpu::lanes(transform) - 1])
        }
    }

    #[inline(never)]
    fn homogeneous(map: Matrix, translation: Vector) -> Matrix {
        if gpu::lanes(map) == 2 {
            Mat3(Vec3(map[0], 0.0), Vec3(map[1], 0.0), Vec3(translation, 1.0))
        } else {
            Mat4(Vec4(map[0], 0.0), Vec4(map[1], 0.0), Vec4(map[2], 0.0), Vec4(translation, 1.0))
        }
    }

    #[inline(always)]
    fn assemble(map: Matrix, translation: Vector) -> Output {
        if gpu::is_struct(gpu::zero()) { Output(map, translation) } else { homogeneous(map, translation) }
    }

    /// `matrix` may be the whole result, or its linear map, or the homogeneous form of the result.
    #[inline(always)]
    fn fit(matrix: Matrix) -> Output {
        if gpu::lanes(matrix) == gpu::lanes(gpu::zero()) {
            matrix
        } else if gpu::lanes(gpu::zero()) != 2 && gpu::lanes(matrix) == gpu::lanes(translation_of(gpu::zero())) {
            assemble(matrix, translation_of(gpu::zero()))
        } else if gpu::is_struct(gpu::zero()) {
            split(matrix)
        } else {
            crop(matrix)
        }
    }

    fn split(matrix: Matrix) -> Output {
        Output(crop(matrix), translation_of(matrix))
    }

    pub fn from_mat2(matrix: Mat2) -> Output {
        fit(matrix)
    }

    pub fn from_mat3(matrix: Mat3) -> Output {
        fit(matrix)
    }

    pub fn from_mat3a(matrix: Mat3A) -> Output {
        fit(matrix)
    }

    pub fn from_mat4(matrix: Mat4) -> Output {
        fit(matrix)
    }

    pub fn from_mat2_translation(map: Mat2, translation: Vec2) -> Output {
        assemble(map, translation)
    }

    pub fn from_mat3_translation(map: Mat3, translation: Vec3) -> Output {
        assemble(map, translation)
    }

    pub fn from_translation(translation: Vector) -> Output {
        assemble(matrices::identity(translation), translation)
    }

    pub fn from_scale(scale: Vector) -> Output {
        fit(matrices::from_diagonal(scale))
    }

    pub fn from_angle(angle: f32) -> Output {
        fit(rotations::rotation_2d(angle))
    }

    pub fn from_scale_angle(scale: Vec2, angle: f32) -> Mat2 {
        matrices::mul_diagonal_scale(rotations::rotation_2d(angle), scale)
    }

    pub fn from_angle_translation(angle: f32, translation: Vec2) -> Output {
        assemble(rotations::rotation_2d(angle), translation)
    }

    pub fn from_scale_angle_translation(scale: Vec2, angle: f32, translation: Vec2) -> Output {
        assemble(from_scale_angle(scale, angle), translation)
    }

    pub fn from_rotation_x(angle: f32) -> Output {
        fit(rotations::rotation_x(angle))
    }

    pub fn from_rotation_y(angle: f32) -> Output {
        fit(rotations::rotation_y(angle))
    }

    pub fn from_rotation_z(angle: f32) -> Output {
        fit(rotations::rotation_z(angle))
    }

    pub fn from_axis_angle(axis: Vec3, angle: f32) -> Output {
        fit(rotations::rotation_about(axis, angle))
    }

    pub fn from_quat(rotation: Quat) -> Output {
        fit(rotations::quat_to_matrix(rotation))
    }

    pub fn from_euler(order: EulerRot, a: f32, b: f32, c: f32) -> Output {
        // A coarse sine leaves the length off 1, and the matrix would multiply that error.
        from_quat(gpu::normalize(euler::quat_from_euler(order, Vec3(a, b, c))))
    }

    pub fn from_rotation_translation(rotation: Quat, translation: Vec3) -> Output {
        assemble(rotations::quat_to_matrix(rotation), translation)
    }

    pub fn from_scale_rotation_translation(scale: Vec3, rotation: Quat, translation: Vec3) -> Output {
        assemble(matrices::mul_diagonal_scale(rotations::quat_to_matrix(rotation), scale), translation)
    }

    pub fn to_euler(&self, order: EulerRot) -> (f32, f32, f32) {
        euler::euler_angles(if gpu::lanes(self) == 4 { crop(self) } else { self }, order)
    }

    /// A mirroring shows as a negative scale along X.
    fn scale_of(map: Matrix) -> Vector {
        let mut scale = gpu::generate(map[0], |column| gpu::length(map[column]));
        scale.x *= floats::signum(gpu::determinant(map));
        scale
    }

    pub fn to_scale_angle_translation(&self) -> (Vec2, f32, Vec2) {
        let map = self.matrix2;
        (scale_of(map), angles::atan2(-map[1].x, map[1].y), self.translation)
    }

    pub fn to_scale_rotation_translation(&self) -> (Vec3, Quat, Vec3) {
        let map = linear(self);
        let scale = scale_of(map);
        (scale, rotations::matrix_to_quat(matrices::mul_diagonal_scale(map, 1.0 / scale)), translation_of(self))
    }

    #[inline(always)]
    pub fn transform_point3(&self, point: Vector) -> Vector {
        if gpu::is_struct(self) { apply(self, point) } else { lanes::shorten(self * lanes::lengthen(point, 1.0)) }
    }

    fn apply(affine: _, point: Vector) -> Vector {
        linear(affine) * point + affine.translation
    }

    pub fn transform_point2(&self, point: Vec2) -> Vec2 {
        transform_point3(self, point)
    }

    pub fn transform_point3a(&self, point: Vec3A) -> Vec3A {
        transform_point3(self, point)
    }

    pub fn transform_vector2(&self, vector: Vec2) -> Vec2 {
        linear(self) * vector
    }

    pub fn transform_vector3(&self, vector: Vec3) -> Vec3 {
        linear(self) * vector
    }

    pub fn transform_vector3a(&self, vector: Vec3A) -> Vec3A {
        linear(self) * vector
    }

    pub fn project_point3(&self, point: Vec3) -> Vec3 {
        directions::project(self * Vec4(point, 1.0))
    }

    pub fn project_point3a(&self, point: Vec3A) -> Vec3A {
        project_point3(self, point)
    }
}
