//! Lengths, directions and angles of float vectors.

use shades_macros::library;

#[library(Vec2, Vec3, Vec3A, Vec4, Quat)]
pub mod norms {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn dot(self, other: Self) -> f32 {
        gpu::dot(self, other)
    }

    pub fn length(self) -> f32 {
        gpu::length(self)
    }

    pub fn length_squared(self) -> f32 {
        gpu::dot(self, self)
    }

    pub fn length_recip(self) -> f32 {
        gpu::inverse_sqrt(gpu::dot(self, self))
    }

    pub fn normalize(self) -> Self {
        gpu::normalize(self)
    }

    pub fn is_normalized(self) -> bool {
        gpu::abs(gpu::dot(self, self) - 1.0) <= 2e-4
    }

    pub fn abs_diff_eq(self, other: Self, tolerance: f32) -> bool {
        gpu::all(gpu::abs(self - other) <= tolerance)
    }
}

#[library(Vec2, Vec3, Vec3A, Vec4)]
pub mod directions {
    use crate::library::gpu;
    use crate::library::numeric::float::scalar_floats;
    use glam::prelude::*;

    pub fn dot_into_vec(self, other: Self) -> Self {
        Self(gpu::dot(self, other))
    }

    pub fn distance(self, other: Self) -> f32 {
        gpu::distance(self, other)
    }

    pub fn distance_squared(self, other: Self) -> f32 {
        let offset = self - other;
        gpu::dot(offset, offset)
    }

    pub fn midpoint(self, other: Self) -> Self {
        (self + other) * 0.5
    }

    /// Tests the squared length, since a driver need not make an infinity of `1 / 0`.
    fn has_direction(vector: _) -> bool {
        scalar_floats::is_normal(gpu::dot(vector, vector))
    }

    #[inline(never)]
    pub fn try_normalize(self) -> Output {
        if has_direction(self) { gpu::maybe(true, gpu::normalize(self)) } else { gpu::zero() }
    }

    #[inline(never)]
    pub fn normalize_or(self, fallback: Self) -> Self {
        if has_direction(self) { gpu::normalize(self) } else { fallback }
    }

    pub fn normalize_or_zero(self) -> Self {
        normalize_or(self, Self(0.0))
    }

    #[inline(never)]
    pub fn normalize_and_length(self) -> (Self, f32) {
        if has_direction(self) {
            (gpu::normalize(self), gpu::length(self))
        } else {
            (gpu::generate(self, |lane| if lane == 0 { 1.0 } else { 0.0 }), 0.0)
        }
    }

    #[inline(never)]
    pub fn clamp_length(self, min: f32, max: f32) -> Self {
        if gpu::dot(self, self) < min * min { gpu::normalize(self) * min } else { clamp_length_max(self, max) }
    }

    #[inline(never)]
    pub fn clamp_length_min(self, min: f32) -> Self {
        if gpu::dot(self, self) < min * min { gpu::normalize(self) * min } else { self }
    }

    #[inline(never)]
    pub fn clamp_length_max(self, max: f32) -> Self {
        if gpu::dot(self, self) > max * max { gpu::normalize(self) * max } else { self }
    }

    /// glam also jumps to a target that is nearer than 0.0001.
    pub fn move_towards(self, target: Self, distance: f32) -> Self {
        let gap = gpu::distance(self, target);
        if gap <= distance || gap <= 1e-4 { target } else { self + (target - self) * (distance / gap) }
    }

    #[inline(never)]
    pub fn project_onto(self, axis: Self) -> Self {
        axis * (gpu::dot(self, axis) / gpu::dot(axis, axis))
    }

    pub fn project_onto_normalized(self, axis: Self) -> Self {
        axis * gpu::dot(self, axis)
    }

    pub fn reject_from(self, axis: Self) -> Self {
        self - project_onto(self, axis)
    }

    pub fn reject_from_normalized(self, axis: Self) -> Self {
        self - axis * gpu::dot(self, axis)
    }

    pub fn reflect(self, normal: Self) -> Self {
        gpu::reflect(self, normal)
    }

    pub fn refract(self, normal: Self, eta: f32) -> Self {
        gpu::refract(self, normal, eta)
    }

    /// `Vec4::project`.
    pub fn project(self) -> Vec3 {
        Vec3(self) / self.w
    }
}

#[library(Vec2, IVec2)]
pub mod plane {
    use glam::prelude::*;

    pub fn perp(self) -> Self {
        Self(-self.y, self.x)
    }

    pub fn perp_dot(self, other: Self) -> Lane {
        self.x * other.y - self.y * other.x
    }

    /// The product of two complex numbers.
    #[inline(never)]
    pub fn rotate(self, other: Self) -> Self {
        self * other.x + perp(self) * other.y
    }
}

#[library(Vec2)]
pub mod plane_angles {
    use super::{plane, space};
    use crate::library::gpu;
    use crate::library::numeric::{float::floats, trigonometry::angles};
    use glam::prelude::*;

    pub fn from_angle(angle: f32) -> Vec2 {
        Vec2(gpu::cos(angle), gpu::sin(angle))
    }

    pub fn to_angle(self) -> f32 {
        angles::atan2(self.y, self.x)
    }

    #[inline(never)]
    pub fn angle_to(self, other: Vec2) -> f32 {
        angles::atan2(plane::perp_dot(self, other), gpu::dot(self, other))
    }

    pub fn rotate_angle(self, angle: f32) -> Vec2 {
        plane::rotate(self, from_angle(angle))
    }

    pub fn rotate_towards(self, target: Vec2, max_angle: f32) -> Vec2 {
        let angle = angle_to(self, target);
        rotate_angle(self, space::turn_towards(gpu::abs(angle), max_angle) * floats::signum(angle))
    }
}

#[library(Vec3, Vec3A)]
pub mod space {
    use super::directions;
    use crate::library::gpu;
    use crate::library::numeric::{float::floats, quaternion::quats, trigonometry::angles};
    use core::f32::consts::PI;
    use glam::prelude::*;

    /// Beyond this cosine, glam takes two directions to be parallel.
    const PARALLEL: f32 = 1.0 - 3e-7;

    pub fn cross(self, other: Vec3) -> Self {
        gpu::cross(self, other)
    }

    pub fn from_homogeneous(point: Vec4) -> Vec3 {
        directions::project(point)
    }

    pub fn to_homogeneous(self) -> Vec4 {
        Vec4(self, 1.0)
    }

    /// Unlike the arc cosine, this stays accurate for nearly parallel vectors.
    #[inline(never)]
    pub fn angle_between(self, other: Vec3) -> f32 {
        angles::atan2(gpu::length(gpu::cross(self, other)), gpu::dot(self, other))
    }

    #[inline(never)]
    pub fn angle_to(self, other: Vec3, axis: Vec3) -> f32 {
        angles::atan2(gpu::dot(gpu::cross(self, other), axis), gpu::dot(self, other))
    }

    pub fn rotate_x(self, angle: f32) -> Vec3 {
        let (sine, cosine) = (gpu::sin(angle), gpu::cos(angle));
        Vec3(self.x, cosine * self.y - sine * self.z, cosine * self.z + sine * self.y)
    }

    pub fn rotate_y(self, angle: f32) -> Vec3 {
        let (sine, cosine) = (gpu::sin(angle), gpu::cos(angle));
        Vec3(cosine * self.x + sine * self.z, self.y, cosine * self.z - sine * self.x)
    }

    pub fn rotate_z(self, angle: f32) -> Vec3 {
        let (sine, cosine) = (gpu::sin(angle), gpu::cos(angle));
        Vec3(cosine * self.x - sine * self.y, cosine * self.y + sine * self.x, self.z)
    }

    pub fn rotate_axis(self, axis: Vec3, angle: f32) -> Vec3 {
        quats::mul_vec3(quats::from_axis_angle(axis, angle), self)
    }

    pub fn rotate_towards(self, target: Vec3, max_angle: f32) -> Vec3 {
        let axis = directions::normalize_or(gpu::cross(self, target), gpu::normalize(any_orthogonal_vector(self)));
        rotate_axis(self, axis, turn_towards(angle_between(self, target), max_angle))
    }

    /// Stops at the target, `remaining` away, or for a negative `step` at its opposite.
    fn turn_towards(remaining: f32, step: f32) -> f32 {
        gpu::clamp(step, remaining - PI, remaining)
    }

    pub fn slerp(self, end: Vec3, amount: f32) -> Vec3 {
        let (from, to) = (gpu::normalize(self), gpu::normalize(end));
        let size = gpu::mix(gpu::length(self), gpu::length(end), amount);
        let cosine = gpu::dot(from, to);
        if !directions::has_direction(self) || !directions::has_direction(end) || cosine >= PARALLEL {
            gpu::mix(self, end, amount)
        } else if cosine <= -PARALLEL {
            rotate_axis(from, gpu::normalize(any_orthogonal_vector(self)), PI * amount) * size
        } else {
            quats::along_arc(from, to, cosine, amount) * size
        }
    }

    /// Crosses with the Y or X axis, whichever is further from the vector.
    #[inline(never)]
    pub fn any_orthogonal_vector(self) -> Vec3 {
        if gpu::abs(self.x) > gpu::abs(self.y) { Vec3(-self.z, 0.0, self.x) } else { Vec3(0.0, self.z, -self.y) }
    }

    pub fn any_orthonormal_vector(self) -> Vec3 {
        any_orthonormal_pair(self).1
    }

    /// The X and Y axes under the reflection that takes the nearer pole to the opposite of this vector.
    pub fn any_orthonormal_pair(self) -> (Vec3, Vec3) {
        let pole = floats::copysign(1.0, self.z);
        let mirror = Vec3(self.x, self.y, self.z + pole) / (1.0 + gpu::abs(self.z));
        (Vec3::X - mirror * self.x, (Vec3::Y - mirror * self.y) * pole)
    }
}
