//! The rows for matrices, quaternions and affine types.

use crate::table::table;

table! {
    matrices for [
        Mat2 { type V = Vec2; type S = Vec2; const N: usize = 2; },
        Mat3 { type V = Vec3; type S = Vec3; const N: usize = 3; },
        Mat3A { type V = Vec3A; type S = Vec3; const N: usize = 3; },
        Mat4 { type V = Vec4; type S = Vec4; const N: usize = 4; }
    ] {
        Equal(a: T = Eighths, array: [f32; N * N] = Eighths) {
            T::from_rows_array(&array), T::from_rows_slice(&array), a.to_rows_array(),
        }
        Equal(a: T = Eighths, v: V = Eighths, scale: S = Eighths, index: usize = Below(N as u32), s: f32 = Eighths) {
            T::from_diagonal(scale), a.diagonal(), a.col(index), a.row(index), a.transpose(), a.abs(), a.mul_scalar(s),
            a.mul_diagonal_scale(scale), a * v, s * a, -a,
            { let mut m = a; m.set_row(index, v); m },
            { let mut m = a; *m.col_mut(index) = v; m },
        }
        Close(a: T = NonZero, s: f32 = NonZero) { a.recip(), a.div_scalar(s), a.determinant() }
        Close(a: T = OftenSingular) { a.try_inverse(), a.inverse_or_zero() }
    }
}

table! {
    transforms for [
        Mat2 { const COLUMNS: usize = 2; const ROWS: usize = 2; },
        Mat3 { const COLUMNS: usize = 3; const ROWS: usize = 3; },
        Mat3A { const COLUMNS: usize = 3; const ROWS: usize = 3; },
        Mat4 { const COLUMNS: usize = 4; const ROWS: usize = 4; },
        Affine2 { const COLUMNS: usize = 3; const ROWS: usize = 2; },
        Affine3 { const COLUMNS: usize = 4; const ROWS: usize = 3; },
        Affine3A { const COLUMNS: usize = 4; const ROWS: usize = 3; }
    ] {
        Exact(a: T = Eighths, array: [f32; COLUMNS * ROWS] = Eighths, nested: [[f32; ROWS]; COLUMNS] = Eighths) {
            T::from_cols_array(&array), T::from_cols_array_2d(&nested), T::from_cols_slice(&array), a.to_cols_array(),
            a.to_cols_array_2d(), { let mut slice = array; a.write_cols_to_slice(&mut slice); slice },
        }
        Exact(a: T = Spiked) { a.is_nan(), a.is_finite() }
        Equal(a: T = Eighths, b: T = Eighths, s: f32 = Range(4.0, 16.0)) {
            a.abs_diff_eq(b, s), a * b, { let mut m = a; m *= b; m }, a == b, a.x_axis, a.y_axis,
        }
        Close(a: T = Invertible) { a.inverse() }
    }
}

table! {
    size_two for [Mat2 {}] {
        Equal(a: T = Eighths, b: T = Eighths, v: Vec2 = Eighths) {
            T::from_cols(v, a.x_axis), T::from_rows(v, a.x_axis), a.mul_vec2(v), a.transpose_mul_vec2(v),
            a.mul_mat2(&b), a.add_mat2(&b), a.sub_mat2(&b),
        }
        Equal(m: Mat3 = Eighths, wide: Mat3A = Eighths, i: usize = Below(3), j: usize = Below(3)) {
            T::from_mat3(m), T::from_mat3a(wide), T::from_mat3_minor(m, i, j), T::from_mat3a_minor(wide, i, j),
        }
        Close(scale: Vec2 = NonZero, angle: f32 = Range(-4.0, 4.0)) {
            T::from_angle(angle), T::from_scale_angle(scale, angle),
        }
    }
}

table! {
    size_three for [Mat3 {}, Mat3A {}] {
        Equal(a: T = Eighths, b: T = Eighths, v: Vec3 = Eighths, wide: Vec3A = Eighths) {
            T::from_cols(a.z_axis, b.x_axis, a.y_axis), T::from_rows(a.z_axis, b.x_axis, a.y_axis),
            a.mul_vec3(v), a.mul_vec3a(wide), a.transpose_mul_vec3(v), a.mul_mat3(&b), a.add_mat3(&b), a.sub_mat3(&b),
            Mat3A::from_cols(wide, wide.yzx(), wide.zyx()).transpose_mul_vec3a(v.into()),
        }
        Equal(m: Mat4 = Eighths, i: usize = Below(4), j: usize = Below(4)) {
            T::from_mat4(m), T::from_mat4_minor(m, i, j),
        }
        Equal(a: T = Eighths, affine: Affine2 = Eighths) { T::from(affine), a * affine, affine * a }
        Close(a: T = Rotation, order: EulerRot = Bits) { a.to_euler(order), T::IDENTITY.to_euler(order) }
    }
}

table! {
    size_four for [Mat4 {}] {
        Equal(a: T = Eighths, b: T = Eighths, v: Vec4 = Eighths, wide: Mat3A = Eighths) {
            T::from_cols(v, a.z_axis, b.x_axis, a.y_axis), T::from_rows(v, a.z_axis, b.x_axis, a.y_axis),
            a.mul_vec4(v), a.transpose_mul_vec4(v), a.mul_mat4(&b), a.add_mat4(&b), a.sub_mat4(&b), T::from_mat3a(wide),
            a.transform_point3a(wide.x_axis), a.transform_vector3a(wide.x_axis),
        }
        Close(a: T = Range(1.0, 4.0), point: Vec3 = Range(0.0, 4.0)) {
            a.project_point3(point), a.project_point3a(point.into()),
        }
        Close(a: T = Rotation, order: EulerRot = Bits) { a.to_euler(order) }
    }
}

table! {
    transforms_2d for [Mat3 {}, Mat3A {}, Affine2 {}] {
        Close(a: T = Eighths, m: Mat2 = Eighths, v: Vec2 = Eighths, size: Vec2 = NonZero, angle: f32 = Eighths) {
            T::from_mat2(m), T::from_translation(v), T::from_scale(size), T::from_angle(angle),
            T::from_scale_angle_translation(size, angle, v), a.transform_point2(v), a.transform_vector2(v),
        }
    }
}

table! {
    rotations for [Mat3 {}, Mat3A {}, Mat4 {}, Affine3 {}, Affine3A {}, Quat {}] {
        Close(axis: Vec3 = Unit(3), angle: f32 = Range(-7.0, 7.0)) {
            T::from_axis_angle(axis, angle), T::from_rotation_x(angle), T::from_rotation_y(angle),
            T::from_rotation_z(angle),
        }
    }
}

table! {
    euler_angles for [Mat3 {}, Mat3A {}, Mat4 {}, Quat {}] {
        Close(order: EulerRot = Bits, v: Vec3 = Range(-4.0, 4.0)) {
            T::from_euler(order, v.x, v.y, v.z), T::from_euler(EulerRot::YXZ, v.x, v.y, v.z),
        }
    }
}

table! {
    transforms_3d for [Mat4 {}, Affine3 {}, Affine3A {}] {
        Close(a: T = Placement, m: Mat3 = Eighths, v: Vec3 = Eighths, scale: Vec3 = NonZero, q: Quat = Unit(4)) {
            T::from_mat3(m), T::from_mat3_translation(m, v), T::from_translation(v), T::from_scale(scale),
            T::from_quat(q), T::from_rotation_translation(q, v), T::from_scale_rotation_translation(scale, q, v),
            a.to_scale_rotation_translation(), a.transform_point3(v), a.transform_vector3(v),
        }
    }
}

table! {
    affine_2d for [Affine2 {}] {
        Close(a: T = NonZero, m: Mat3 = Eighths, v: Vec2 = Eighths, angle: f32 = Range(-4.0, 4.0)) {
            T::from_cols(v, a.translation, v.yx()), T::from_mat3(m), T::from_mat3a(m.into()),
            T::from_mat2_translation(a.matrix2, v), T::from_angle_translation(angle, v), a.to_scale_angle_translation(),
            a.z_axis,
        }
    }
}

table! {
    affine_3d for [Affine3 {}, Affine3A {}] {
        Equal(a: T = Eighths, m: Mat4 = Eighths, v: Vec3A = Eighths) {
            T::from_cols(a.w_axis, a.z_axis, a.y_axis, a.x_axis), T::from_mat4(m), Mat4::from(a), a * m, m * a,
            Affine3::from(a), Affine3A::from(a).transform_point3a(v), Affine3A::from(a).transform_vector3a(v),
            { let mut changed = a; changed.w_axis = a.x_axis; changed.y_axis.z = v.x; changed },
        }
    }
}

table! {
    quaternions for [Quat {}] {
        Equal(a: T = Eighths, b: T = Eighths, v: Vec4 = Eighths, array: [f32; 4] = Eighths) {
            T::from_xyzw(v.w, v.x, v.y, v.z), T::from_vec4(v), T::from_array(array), T::from_slice(&array),
            a.to_array(), { let mut slice = array; a.write_to_slice(&mut slice); slice }, a.xyz(), a.conjugate(),
            a.inverse(), a.dot(b), a.length_squared(), a.abs_diff_eq(b, v.x + 4.0), a * b, a.mul_quat(b),
            { let mut q = a; q *= b; q *= v.x; q }, a + b, a - b, -a, a * v.x, a * v.xyz(), a * Vec3A::from_vec4(v),
            a.mul_vec3(v.xyz()), a.mul_vec3a(Vec3A::from_vec4(v)),
        }
        Exact(a: T = Spiked, q: T = Unit(4)) {
            a.is_nan(), a.is_finite(), a.is_normalized(), q.is_normalized(), q.is_near_identity(),
        }
        Close(a: T = NonZero, v: Vec3 = Eighths) { a.length(), a.length_recip(), a.normalize(), T::from_scaled_axis(v) }
        Close(m: Mat4 = Rotation, linear: Mat3 = Rotation, affine: Affine3 = Rotation) {
            T::from_mat4(&m), T::from_mat3(&linear), T::from_mat3a(&linear.into()), T::from_affine3(&affine),
            T::from_affine3a(&affine.into()), T::from_rotation_axes(linear.x_axis, linear.y_axis, linear.z_axis),
        }
        Close(from: Vec3 = Unit(3), to: Vec3 = Unit(3), flat_from: Vec2 = Unit(2), flat_to: Vec2 = Unit(2)) {
            T::from_rotation_arc(from, to), T::from_rotation_arc_colinear(from, to),
            T::from_rotation_arc_2d(flat_from, flat_to),
        }
        Close(a: T = Unit(4), b: T = Unit(4), s: f32 = Range(0.0, 1.0), angle: f32 = Range(-4.0, 4.0)) {
            a.to_axis_angle(), a.to_scaled_axis(), a.angle_between(b), a.slerp(b, s), a.slerp_long(b, s),
            a.rotate_towards(b, angle), Mat3::from_quat(a), Mat3A::from_quat(a),
        }
        // Where the dot product is -0, glam's `lerp` depends on the CPU.
        Close(a: T = Oblique(4), b: T = Unit(4), s: f32 = Range(0.0, 1.0), order: EulerRot = Bits) {
            a.lerp(b, s), a.lerp(-a, s), a.to_euler(order),
        }
    }
}
