//! The rows for vectors and masks.

use crate::table::table;

table! {
    lanes for [
        Vec2 { type L = f32; type M = BVec2; const N: usize = 2; const LANE: Domain = Eighths; },
        Vec3 { type L = f32; type M = BVec3; const N: usize = 3; const LANE: Domain = Eighths; },
        Vec3A { type L = f32; type M = BVec3A; const N: usize = 3; const LANE: Domain = Eighths; },
        Vec4 { type L = f32; type M = BVec4A; const N: usize = 4; const LANE: Domain = Eighths; },
        IVec2 { type L = i32; type M = BVec2; const N: usize = 2; const LANE: Domain = Bits; },
        IVec3 { type L = i32; type M = BVec3; const N: usize = 3; const LANE: Domain = Bits; },
        IVec4 { type L = i32; type M = BVec4; const N: usize = 4; const LANE: Domain = Bits; },
        UVec2 { type L = u32; type M = BVec2; const N: usize = 2; const LANE: Domain = Bits; },
        UVec3 { type L = u32; type M = BVec3; const N: usize = 3; const LANE: Domain = Bits; },
        UVec4 { type L = u32; type M = BVec4; const N: usize = 4; const LANE: Domain = Bits; }
    ] {
        Exact(a: T = LANE, b: T = LANE, x: L = LANE, mask: M = Bits) {
            T::splat(x), T::select(mask, a, b), a.to_array(), a.with_x(x), a.with_y(x), a.map(|lane| lane.max(x)),
        }
        Exact(a: T = LANE, array: [L; N] = LANE, longer: [L; 6] = LANE) {
            T::from_array(array), T::from_slice(&longer),
            { let mut slice = longer; a.write_to_slice(&mut slice[1..]); slice },
        }
    }
}

table! {
    two_lanes for [
        Vec2 { type L = f32; const LANE: Domain = Any; },
        IVec2 { type L = i32; const LANE: Domain = Bits; },
        UVec2 { type L = u32; const LANE: Domain = Bits; }
    ] {
        Exact(a: T = LANE, x: L = LANE, y: L = LANE) { T::new(x, y), a.extend(x) }
    }
}

table! {
    three_lanes for [
        Vec3 { type L = f32; const LANE: Domain = Eighths; },
        Vec3A { type L = f32; const LANE: Domain = Eighths; },
        IVec3 { type L = i32; const LANE: Domain = Small(999); },
        UVec3 { type L = u32; const LANE: Domain = Below(999); }
    ] {
        Exact(a: T = LANE, x: L = LANE, y: L = LANE, z: L = LANE) {
            T::new(x, y, z), a.extend(x), a.truncate(), a.with_z(x),
        }
    }
}

table! {
    four_lanes for [
        Vec4 { type L = f32; const LANE: Domain = Any; },
        IVec4 { type L = i32; const LANE: Domain = Bits; },
        UVec4 { type L = u32; const LANE: Domain = Bits; }
    ] {
        Exact(a: T = LANE, x: L = LANE, y: L = LANE, z: L = LANE, w: L = LANE) {
            T::new(x, y, z, w), a.truncate(), a.with_z(x), a.with_w(x),
        }
    }
}

table! {
    conversions for [Vec4 {}] {
        Exact(a: Vec4 = Any, b: Vec3A = Any) {
            a.xy().as_ivec2(), a.xy().as_uvec2(), a.xyz().as_ivec3(), a.xyz().as_uvec3(), a.as_ivec4(), a.as_uvec4(),
            b.as_ivec3(), b.as_uvec3(), b.to_vec3(), a.xyz().to_vec3a(), Vec3A::from_vec4(a), vec2(a.y, a.x),
            vec3(a.z, a.y, a.x), vec3a(a.z, a.y, a.x), vec4(a.w, a.z, a.y, a.x), quat(a.w, a.z, a.y, a.x),
        }
        Exact(i: IVec4 = Bits, u: UVec4 = Bits) {
            i.xy().as_uvec2(), i.xyz().as_uvec3(), i.as_uvec4(), u.xy().as_ivec2(), u.xyz().as_ivec3(), u.as_ivec4(),
            ivec2(i.y, i.x), ivec3(i.z, i.y, i.x), ivec4(i.w, i.z, i.y, i.x),
            uvec2(u.y, u.x), uvec3(u.z, u.y, u.x), uvec4(u.w, u.z, u.y, u.x),
        }
        Relative(i: IVec4 = Bits, u: UVec4 = Bits) {
            i.xy().as_vec2(), i.xyz().as_vec3(), i.xyz().as_vec3a(), i.as_vec4(),
            u.xy().as_vec2(), u.xyz().as_vec3(), u.xyz().as_vec3a(), u.as_vec4(),
        }
        Exact(x: bool = Bits, y: bool = Bits, z: bool = Bits, w: bool = Bits) {
            BVec2::new(x, y), BVec3::new(x, y, z), BVec3A::new(x, y, z), BVec4::new(x, y, z, w),
            BVec4A::new(x, y, z, w), bvec2(x, y), bvec3(x, y, z), bvec3a(x, y, z), bvec4(x, y, z, w),
            bvec4a(x, y, z, w),
        }
        Exact(m: Mat4 = Eighths, a: Mat3 = Eighths, b: Mat3A = Eighths) {
            mat2(m.y_axis.xy(), m.x_axis.xy()), mat3(a.z_axis, a.x_axis, a.y_axis), mat3a(b.z_axis, b.x_axis, b.y_axis),
            mat4(m.w_axis, m.z_axis, m.y_axis, m.x_axis),
        }
        Relative(a: Vec4 = NonZero) { a.project() }
        Exact(a: IVec3 = Small(999), b: IVec3 = Small(999), u: UVec3 = Below(999)) {
            a.cross(b), a.xy().perp(), a.xy().perp_dot(b.xy()), a.xy().rotate(b.xy()), u.cross(u + u),
        }
    }
}

table! {
    masks for [
        BVec2 { const N: usize = 2; }, BVec3 { const N: usize = 3; }, BVec3A { const N: usize = 3; },
        BVec4 { const N: usize = 4; }, BVec4A { const N: usize = 4; }
    ] {
        Exact(a: T = Bits, b: T = Bits, x: bool = Bits, array: [bool; N] = Bits, index: usize = Below(N as u32)) {
            T::splat(x), T::from_array(array), a.any(), a.all(), a.bitmask(), a.test(index),
            { let mut mask = a; mask.set(index, x); mask },
            a & b, a | b, a ^ b, !a, a == b, <[u32; N]>::from(a), <[bool; N]>::from(a),
        }
    }
}

table! {
    float_vectors for [
        Vec2 { const N: usize = 2; }, Vec3 { const N: usize = 3; }, Vec3A { const N: usize = 3; },
        Vec4 { const N: usize = 4; }
    ] {
        Equal(a: T = Any, b: T = Any, c: T = Any) {
            a.min(b), a.max(b), a.clamp(b, c), a.max(T::ZERO), a.min(T::ONE), a.max(T::NAN),
            a.clamp(T::splat(-1.0), T::X), a.min(T::INFINITY),
            a.cmpeq(b), a.cmpne(b), a.cmplt(b), a.cmple(b), a.cmpgt(b), a.cmpge(b),
            a.is_nan_mask(), a.is_finite_mask(), a.is_negative_mask(),
        }
        Exact(a: T = Any) { a.is_negative_bitmask(), a.min_position(), a.max_position() }
        // With a NaN, these two depend on the CPU.
        Equal(a: T = Number) { a.min_element(), a.max_element() }
        Equal(a: T = Eighths, b: T = Eighths, s: f32 = Eighths) {
            a.dot(b), a.dot_into_vec(b), a.length_squared(), a.distance_squared(b), a.element_sum(),
            a.element_product(), a.abs_diff_eq(b, s + 4.0),
        }
        Close(a: T = Eighths, b: T = NonZero, low: f32 = Range(0.0, 6.0), high: f32 = Range(6.0, 9.0)) {
            a.length(), a.distance(b), b.length_recip(), b.normalize(), a.project_onto(b), a.reject_from(b),
            b.clamp_length(low, high), b.clamp_length_min(low), a.clamp_length_max(high),
        }
        Close(a: T = Spiked, b: T = Eighths) {
            a.try_normalize(), a.normalize_or(b), a.normalize_or_zero(), a.normalize_and_length(),
            b.try_normalize(), b.normalize_or_zero(), b.normalize_and_length(), (b * 1e30).try_normalize(),
        }
        Close(a: T = Eighths, ray: T = Oblique(N), normal: T = Unit(N), eta: f32 = Range(0.5, 2.0)) {
            a.project_onto_normalized(normal), a.reject_from_normalized(normal), a.reflect(normal),
            ray.refract(normal, eta), a.is_normalized(), normal.is_normalized(),
        }
    }
}

table! {
    plane for [Vec2 {}] {
        Close(a: T = NonZero, b: T = NonZero, angle: f32 = Range(-4.0, 4.0)) {
            a.perp(), a.perp_dot(b), a.rotate(b), T::from_angle(angle), a.to_angle(), a.angle_to(b),
            a.rotate_angle(angle), a.rotate_towards(b, angle),
        }
        Close(a: T = Unit(2), b: T = Unit(2), angle: f32 = Range(-4.0, 4.0)) {
            a.to_angle(), a.angle_to(b), a.rotate_towards(b, angle),
        }
    }
}

table! {
    space for [Vec3 {}, Vec3A {}] {
        Close(a: T = NonZero, b: T = NonZero, axis: T = Unit(3), angle: f32 = Range(-4.0, 4.0), point: Vec4 = NonZero) {
            a.cross(b), a.to_homogeneous(), T::from_homogeneous(point), a.angle_between(b), a.angle_to(b, axis),
            a.rotate_x(angle), a.rotate_y(angle), a.rotate_z(angle), a.rotate_axis(axis, angle),
            a.any_orthogonal_vector(),
        }
        Close(a: T = Unit(3), b: T = Unit(3), c: T = Eighths, angle: f32 = Range(-4.0, 4.0), s: f32 = Range(0.0, 1.0)) {
            a.any_orthonormal_vector(), a.any_orthonormal_pair(), a.angle_between(b), a.rotate_towards(b, angle),
            a.slerp(b * 2.0, s), c.slerp(b, s),
        }
    }
}
