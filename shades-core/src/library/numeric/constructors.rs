//! glam's free constructors, such as `vec3`.

use shades_macros::library;

#[library]
pub mod free {
    use glam::prelude::*;

    #[stands_for(glam::vec2)]
    pub fn vec2(x: f32, y: f32) -> Vec2 {
        Vec2(x, y)
    }

    #[stands_for(glam::vec3)]
    pub fn vec3(x: f32, y: f32, z: f32) -> Vec3 {
        Vec3(x, y, z)
    }

    #[stands_for(glam::vec3a)]
    pub fn vec3a(x: f32, y: f32, z: f32) -> Vec3A {
        Vec3A(x, y, z)
    }

    #[stands_for(glam::vec4)]
    pub fn vec4(x: f32, y: f32, z: f32, w: f32) -> Vec4 {
        Vec4(x, y, z, w)
    }

    #[stands_for(glam::ivec2)]
    pub fn ivec2(x: i32, y: i32) -> IVec2 {
        IVec2(x, y)
    }

    #[stands_for(glam::ivec3)]
    pub fn ivec3(x: i32, y: i32, z: i32) -> IVec3 {
        IVec3(x, y, z)
    }

    #[stands_for(glam::ivec4)]
    pub fn ivec4(x: i32, y: i32, z: i32, w: i32) -> IVec4 {
        IVec4(x, y, z, w)
    }

    #[stands_for(glam::uvec2)]
    pub fn uvec2(x: u32, y: u32) -> UVec2 {
        UVec2(x, y)
    }

    #[stands_for(glam::uvec3)]
    pub fn uvec3(x: u32, y: u32, z: u32) -> UVec3 {
        UVec3(x, y, z)
    }

    #[stands_for(glam::uvec4)]
    pub fn uvec4(x: u32, y: u32, z: u32, w: u32) -> UVec4 {
        UVec4(x, y, z, w)
    }

    #[stands_for(glam::bvec2)]
    pub fn bvec2(x: bool, y: bool) -> BVec2 {
        BVec2(x, y)
    }

    #[stands_for(glam::bvec3)]
    pub fn bvec3(x: bool, y: bool, z: bool) -> BVec3 {
        BVec3(x, y, z)
    }

    #[stands_for(glam::bvec3a)]
    pub fn bvec3a(x: bool, y: bool, z: bool) -> BVec3A {
        BVec3A(x, y, z)
    }

    #[stands_for(glam::bvec4)]
    pub fn bvec4(x: bool, y: bool, z: bool, w: bool) -> BVec4 {
        BVec4(x, y, z, w)
    }

    #[stands_for(glam::bvec4a)]
    pub fn bvec4a(x: bool, y: bool, z: bool, w: bool) -> BVec4A {
        BVec4A(x, y, z, w)
    }

    #[stands_for(glam::quat)]
    pub fn quat(x: f32, y: f32, z: f32, w: f32) -> Quat {
        Quat(x, y, z, w)
    }

    #[stands_for(glam::mat2)]
    pub fn mat2(x_axis: Vec2, y_axis: Vec2) -> Mat2 {
        Mat2(x_axis, y_axis)
    }

    #[stands_for(glam::mat3)]
    pub fn mat3(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3) -> Mat3 {
        Mat3(x_axis, y_axis, z_axis)
    }

    #[stands_for(glam::mat3a)]
    pub fn mat3a(x_axis: Vec3A, y_axis: Vec3A, z_axis: Vec3A) -> Mat3A {
        Mat3A(x_axis, y_axis, z_axis)
    }

    #[stands_for(glam::mat4)]
    pub fn mat4(x_axis: Vec4, y_axis: Vec4, z_axis: Vec4, w_axis: Vec4) -> Mat4 {
        Mat4(x_axis, y_axis, z_axis, w_axis)
    }
}
