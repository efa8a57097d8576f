//! Quaternions, as a `Vec4` with the real part last.

use shades_macros::library;

#[library(Quat)]
pub mod quats {
    use crate::library::gpu;
    use crate::library::numeric::geometry::{directions, plane, space};
    use crate::library::numeric::rotation::{euler, rotations};
    use crate::library::numeric::{transform::transforms, trigonometry::angles};
    use glam::prelude::*;

    // glam's thresholds: the cosines beyond which two directions, or two rotations, count as one.
    const SAME_DIRECTION: f32 = 1.0 - 2.0 * f32::EPSILON;
    const SAME_ROTATION: f32 = 1.0 - f32::EPSILON;

    /// Every `*` with a quaternion.
    #[inline(always)]
    fn product(a: Quat, b: _) -> _ {
        if gpu::lanes(b) == 4 {
            mul_quat(a, b)
        } else if gpu::lanes(b) == 3 {
            mul_vec3(a, b)
        } else {
            a * b
        }
    }

    pub fn mul_quat(self, other: Quat) -> Quat {
        let (a, b) = (Vec3(self), Vec3(other));
        Vec4(self.w * b + other.w * a + gpu::cross(a, b), self.w * other.w - gpu::dot(a, b))
    }

    /// `q v q*` in full, which scales by the squared length. The shorter form holds only for unit quaternions.
    pub fn mul_vec3(self, vector: Vec3) -> Vec3 {
        let axis = Vec3(self);
        let turned = gpu::cross(axis, gpu::cross(axis, vector) + self.w * vector);
        gpu::dot(self, self) * vector + 2.0 * turned
    }

    pub fn mul_vec3a(self, vector: Vec3A) -> Vec3A {
        mul_vec3(self, vector)
    }

    pub fn from_xyzw(x: f32, y: f32, z: f32, w: f32) -> Quat {
        Vec4(x, y, z, w)
    }

    pub fn xyz(self) -> Vec3 {
        Vec3(self)
    }

    pub fn conjugate(self) -> Quat {
        Vec4(-Vec3(self), self.w)
    }

    pub fn inverse(self) -> Quat {
        conjugate(self)
    }

    pub fn from_axis_angle(axis: Vec3, angle: f32) -> Quat {
        let half_angle = angle * 0.5;
        Vec4(axis * gpu::sin(half_angle), gpu::cos(half_angle))
    }

    pub fn from_scaled_axis(scaled_axis: Vec3) -> Quat {
        let angle = gpu::length(scaled_axis);
        if angle == 0.0 { Quat::IDENTITY } else { from_axis_angle(scaled_axis / angle, angle) }
    }

    pub fn from_rotation_x(angle: f32) -> Quat {
        from_axis_angle(Vec3::X, angle)
    }

    pub fn from_rotation_y(angle: f32) -> Quat {
        from_axis_angle(Vec3::Y, angle)
    }

    pub fn from_rotation_z(angle: f32) -> Quat {
        from_axis_angle(Vec3::Z, angle)
    }

    pub fn from_euler(order: EulerRot, a: f32, b: f32, c: f32) -> Quat {
        euler::quat_from_euler(order, Vec3(a, b, c))
    }

    pub fn to_euler(self, order: EulerRot) -> (f32, f32, f32) {
        euler::euler_angles(rotations::quat_to_matrix(self), order)
    }

    pub fn from_rotation_axes(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3) -> Quat {
        rotations::matrix_to_quat(Mat3(x_axis, y_axis, z_axis))
    }

    pub fn from_mat3(matrix: &Mat3) -> Quat {
        rotations::matrix_to_quat(matrix)
    }

    pub fn from_mat3a(matrix: &Mat3A) -> Quat {
        rotations::matrix_to_quat(matrix)
    }

    pub fn from_mat4(matrix: &Mat4) -> Quat {
        rotations::matrix_to_quat(transforms::crop(matrix))
    }

    pub fn from_affine3(transform: &Affine3) -> Quat {
        rotations::matrix_to_quat(transform.matrix3)
    }

    pub fn from_affine3a(transform: &Affine3A) -> Quat {
        rotations::matrix_to_quat(transform.matrix3)
    }

    /// `(from × to, from · to)` turns twice too far, so this takes the point halfway to the identity.
    pub fn from_rotation_arc(from: Vec3, to: Vec3) -> Quat {
        let cosine = gpu::dot(from, to);
        if cosine > SAME_DIRECTION {
            Quat::IDENTITY
        } else if cosine < -SAME_DIRECTION {
            Vec4(space::any_orthonormal_vector(from), 0.0)
        } else {
            gpu::normalize(Vec4(gpu::cross(from, to), cosine + 1.0))
        }
    }

    pub fn from_rotation_arc_colinear(from: Vec3, to: Vec3) -> Quat {
        from_rotation_arc(from, nearer_sign(from, to))
    }

    pub fn from_rotation_arc_2d(from: Vec2, to: Vec2) -> Quat {
        let cosine = gpu::dot(from, to);
        if cosine > SAME_DIRECTION {
            Quat::IDENTITY
        } else if cosine < -SAME_DIRECTION {
            Vec4::Z
        } else {
            Vec4(0.0, 0.0, gpu::normalize(Vec2(plane::perp_dot(from, to), cosine + 1.0)))
        }
    }

    pub fn to_axis_angle(self) -> (Vec3, f32) {
        let sine = gpu::length(Vec3(self));
        if sine >= 1e-8 { (Vec3(self) / sine, 2.0 * angles::atan2(sine, self.w)) } else { (Vec3::X, 0.0) }
    }

    pub fn to_scaled_axis(self) -> Vec3 {
        let (axis, angle) = to_axis_angle(self);
        axis * angle
    }

    pub fn is_near_identity(self) -> bool {
        gpu::abs(self.w) > 0.999_999
    }

    #[inline(never)]
    pub fn angle_between(self, other: Quat) -> f32 {
        2.0 * arc_length(gpu::min(gpu::abs(gpu::dot(self, other)), 1.0))
    }

    /// A negative `max_angle` turns away, as far as the rotation that is half a turn from the target.
    pub fn rotate_towards(self, target: Quat, max_angle: f32) -> Quat {
        if angle_between(self, target) <= 1e-4 {
            return target;
        }
        let end =
            if max_angle < 0.0 { gpu::normalize(directions::reject_from_normalized(self, target)) } else { target };
        let angle = angle_between(self, end);
        if angle <= 1e-4 { end } else { slerp(self, end, gpu::min(gpu::abs(max_angle) / angle, 1.0)) }
    }

    pub fn lerp(self, end: Quat, amount: f32) -> Quat {
        gpu::normalize(gpu::mix(self, nearer_sign(self, end), amount))
    }

    pub fn slerp(self, end: Quat, amount: f32) -> Quat {
        slerp_long(self, nearer_sign(self, end), amount)
    }

    pub fn slerp_long(self, end: Quat, amount: f32) -> Quat {
        let cosine = gpu::dot(self, end);
        if gpu::abs(cosine) > SAME_ROTATION {
            gpu::normalize(gpu::mix(self, end, amount))
        } else {
            along_arc(self, end, cosine, amount)
        }
    }

    /// `to` or its negation, whichever is nearer to `from`.
    #[inline(never)]
    fn nearer_sign(from: _, to: _) -> _ {
        if gpu::dot(from, to) < 0.0 { -to } else { to }
    }

    /// Walks the great circle in an orthogonal frame. The usual ratio of sines would magnify the
    /// GPU's error in the sine of a small angle.
    fn along_arc(from: _, to: _, cosine: f32, amount: f32) -> _ {
        let angle = arc_length(cosine) * amount;
        from * gpu::cos(angle) + (to - from * cosine) * (gpu::sin(angle) / sine_from(cosine))
    }

    /// Drivers approximate `atan` more closely than `acos`.
    fn arc_length(cosine: f32) -> f32 {
        gpu::atan2(sine_from(cosine), cosine)
    }

    fn sine_from(cosine: f32) -> f32 {
        gpu::sqrt((1.0 - cosine) * (1.0 + cosine))
    }
}
