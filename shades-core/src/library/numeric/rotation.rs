//! Conversions between the forms of a rotation: matrices, quaternions, angles and Euler angles.

use shades_macros::library;

#[library]
pub mod rotations {
    use crate::library::gpu;
    use glam::prelude::*;

    fn rotation_2d(angle: f32) -> Mat2 {
        let (sine, cosine) = (gpu::sin(angle), gpu::cos(angle));
        Mat2(Vec2(cosine, sine), Vec2(-sine, cosine))
    }

    fn rotation_x(angle: f32) -> Mat3 {
        let (sine, cosine) = (gpu::sin(angle), gpu::cos(angle));
        Mat3(Vec3::X, Vec3(0.0, cosine, sine), Vec3(0.0, -sine, cosine))
    }

    fn rotation_y(angle: f32) -> Mat3 {
        let (sine, cosine) = (gpu::sin(angle), gpu::cos(angle));
        Mat3(Vec3(cosine, 0.0, -sine), Vec3::Y, Vec3(sine, 0.0, cosine))
    }

    fn rotation_z(angle: f32) -> Mat3 {
        let (sine, cosine) = (gpu::sin(angle), gpu::cos(angle));
        Mat3(Vec3(cosine, sine, 0.0), Vec3(-sine, cosine, 0.0), Vec3::Z)
    }

    fn rotation_about(axis: Vec3, angle: f32) -> Mat3 {
        let cosine = gpu::cos(angle);
        rodrigues(cosine, axis * gpu::sin(angle), axis * (1.0 - cosine), axis)
    }

    fn quat_to_matrix(rotation: Quat) -> Mat3 {
        let axis = Vec3(rotation);
        let doubled = 2.0 * axis;
        rodrigues(1.0 - gpu::dot(doubled, axis), doubled * rotation.w, doubled, axis)
    }

    /// The matrix of `v -> cosine v + turn × v + along (axis · v)`.
    fn rodrigues(cosine: f32, turn: Vec3, along: Vec3, axis: Vec3) -> Mat3 {
        Mat3(
            Vec3(cosine, turn.z, -turn.y) + along * axis.x,
            Vec3(-turn.z, cosine, turn.x) + along * axis.y,
            Vec3(turn.y, -turn.x, cosine) + along * axis.z,
        )
    }

    /// Sums and differences of the matrix's entries give `4 q qᵀ`. Any row of that with a large
    /// diagonal entry gives `q`, and the choice of row decides its sign, which must be glam's.
    fn matrix_to_quat(m: Mat3) -> Quat {
        let (xx, yy, zz) = (m[0].x, m[1].y, m[2].z);
        let sums = Vec3(m[1].z + m[2].y, m[2].x + m[0].z, m[0].y + m[1].x);
        let turn = Vec3(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
        if zz <= 0.0 && yy <= xx {
            quat_from_row(Vec4(1.0 + xx - yy - zz, sums.z, sums.y, turn.x), 0)
        } else if zz <= 0.0 {
            quat_from_row(Vec4(sums.z, 1.0 - xx + yy - zz, sums.x, turn.y), 1)
        } else if xx + yy <= 0.0 {
            quat_from_row(Vec4(sums.y, sums.x, 1.0 - xx - yy + zz, turn.z), 2)
        } else {
            quat_from_row(Vec4(turn, 1.0 + xx + yy + zz), 3)
        }
    }

    fn quat_from_row(row: Vec4, index: u32) -> Quat {
        row * (0.5 * gpu::inverse_sqrt(row[index]))
    }
}

#[library]
pub mod euler {
    use crate::library::gpu;
    use crate::library::numeric::{quaternion::quats, trigonometry::angles};
    use glam::prelude::*;

    /// glam takes the first and last axes to be aligned if the sine of the angle between them is below this.
    const LOCKED: f32 = 16.0 * f32::EPSILON;

    /// The axes of the three rotations, in the order in which their matrices multiply.
    #[inline(never)]
    fn euler_axes(order: EulerRot) -> UVec3 {
        match order {
            EulerRot::XYZ | EulerRot::ZYXEx => UVec3(0, 1, 2),
            EulerRot::XZY | EulerRot::YZXEx => UVec3(0, 2, 1),
            EulerRot::YXZ | EulerRot::ZXYEx => UVec3(1, 0, 2),
            EulerRot::YZX | EulerRot::XZYEx => UVec3(1, 2, 0),
            EulerRot::ZXY | EulerRot::YXZEx => UVec3(2, 0, 1),
            EulerRot::ZYX | EulerRot::XYZEx => UVec3(2, 1, 0),
            EulerRot::XYX | EulerRot::XYXEx => UVec3(0, 1, 0),
            EulerRot::XZX | EulerRot::XZXEx => UVec3(0, 2, 0),
            EulerRot::YXY | EulerRot::YXYEx => UVec3(1, 0, 1),
            EulerRot::YZY | EulerRot::YZYEx => UVec3(1, 2, 1),
            EulerRot::ZXZ | EulerRot::ZXZEx => UVec3(2, 0, 2),
            EulerRot::ZYZ | EulerRot::ZYZEx => UVec3(2, 1, 2),
        }
    }

    /// Takes angles to the order of `euler_axes`, or back. The extrinsic orders, declared last, run backwards.
    fn reorder(order: EulerRot, turns: Vec3) -> Vec3 {
        if order as u32 >= EulerRot::ZYXEx as u32 { Vec3(turns.z, turns.y, turns.x) } else { turns }
    }

    fn quat_from_euler(order: EulerRot, given: Vec3) -> Quat {
        let axes = euler_axes(order);
        let turns = reorder(order, given);
        quats::mul_quat(quats::mul_quat(about(axes.x, turns.x), about(axes.y, turns.y)), about(axes.z, turns.z))
    }

    fn about(axis: u32, angle: f32) -> Quat {
        quats::from_axis_angle(gpu::equal(UVec3(0, 1, 2), axis) as f32, angle)
    }

    /// Reads the angles off `Ri(a) Rj(b) Rk(c)` or `Ri(a) Rj(b) Ri(c)`. At gimbal lock `c` is 0.
    fn euler_angles(m: Mat3, order: EulerRot) -> (f32, f32, f32) {
        let axes = euler_axes(order);
        let (i, j, k) = (axes.x, axes.y, 3 - axes.x - axes.y);
        let (a, b, c, spread) = if axes.z == i {
            let sine = gpu::length(Vec2(m[i][j], m[i][k]));
            (Vec2(m[i][k], m[i][j]), Vec2(m[i][i], sine), Vec2(-m[k][i], m[j][i]), sine)
        } else {
            let cosine = gpu::length(Vec2(m[i][i], m[j][i]));
            (Vec2(m[k][k], m[k][j]), Vec2(cosine, -m[k][i]), Vec2(m[i][i], m[j][i]), cosine)
        };
        let mut turns = Vec3(angles::atan2(-m[j][k], m[j][j]), angles::atan2(b.y, b.x), 0.0);
        if spread > LOCKED {
            turns.x = angles::atan2(a.y, a.x);
            turns.z = angles::atan2(c.y, c.x);
        }
        let ordered = reorder(order, if j == (i + 1) % 3 { -turns } else { turns });
        (ordered.x, ordered.y, ordered.z)
    }
}
