//! Building, taking apart and comparing vectors of any lane type, and masks.

use shades_macros::library;

#[library(Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, BVec2, BVec3, BVec3A, BVec4, BVec4A, Quat)]
pub mod arrays {
    use crate::library::gpu;
    use glam::prelude::*;

    /// A function that only forwards to a constructor is that constructor, and takes any number of lanes.
    pub fn new(lanes: Lane) -> Self {
        Self(lanes)
    }

    pub fn splat(lane: Lane) -> Self {
        Self(lane)
    }

    pub fn from_array(array: [Lane; N]) -> Output {
        gpu::reshape(array)
    }

    pub fn to_array(&self) -> Output {
        gpu::reshape(self)
    }

    pub fn from_slice(slice: &[Lane]) -> Output {
        gpu::generate(gpu::zero(), |lane| slice[lane])
    }

    pub fn write_to_slice(self, slice: &mut [Lane]) {
        write_at(self, slice, 0)
    }

    #[inline]
    fn write_at(vector: _, slice: &mut [_], start: u32) {
        slice[start] = vector.x;
        slice[start + 1] = vector.y;
        if gpu::lanes(vector) > 2 {
            slice[start + 2] = vector.z;
        }
        if gpu::lanes(vector) > 3 {
            slice[start + 3] = vector.w;
        }
    }

    pub fn from_vec4(vector: Vec4) -> Self {
        Self(vector)
    }
}

#[library(Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4)]
pub mod vectors {
    use super::masks;
    use crate::library::gpu;
    use crate::library::numeric::{float::classes, lanewise::lanes};
    use glam::prelude::*;

    pub fn extend(self, last: Lane) -> Output {
        Output(self, last)
    }

    pub fn truncate(self) -> Output {
        Output(self)
    }

    pub fn with_x(self, x: Lane) -> Self {
        with_lane(self, 0, x)
    }

    pub fn with_y(self, y: Lane) -> Self {
        with_lane(self, 1, y)
    }

    pub fn with_z(self, z: Lane) -> Self {
        with_lane(self, 2, z)
    }

    pub fn with_w(self, w: Lane) -> Self {
        with_lane(self, 3, w)
    }

    fn with_lane(vector: _, position: u32, value: _) -> _ {
        gpu::generate(vector, |lane| if lane == position { value } else { vector[lane] })
    }

    pub fn map(self, function: impl FnMut(Lane) -> Lane) -> Self {
        gpu::generate(self, |lane| function(self[lane]))
    }

    pub fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        lanes::pick(mask, if_true, if_false)
    }

    pub fn cmpeq(self, other: Self) -> Mask {
        gpu::equal(self, other)
    }

    pub fn cmpne(self, other: Self) -> Mask {
        gpu::not_equal(self, other)
    }

    pub fn cmplt(self, other: Self) -> Mask {
        gpu::less_than(self, other)
    }

    pub fn cmple(self, other: Self) -> Mask {
        gpu::less_than_equal(self, other)
    }

    pub fn cmpgt(self, other: Self) -> Mask {
        gpu::greater_than(self, other)
    }

    pub fn cmpge(self, other: Self) -> Mask {
        gpu::greater_than_equal(self, other)
    }

    #[inline(always)]
    pub fn is_negative_mask(self) -> Mask {
        if gpu::is_float(self) { gpu::reinterpret(self, 0_i32) < 0 } else { self < 0 }
    }

    pub fn is_negative_bitmask(self) -> u32 {
        masks::bitmask(is_negative_mask(self))
    }

    pub fn element_sum(self) -> Lane {
        lanes::sum(self)
    }

    pub fn element_product(self) -> Lane {
        gpu::reduce(self, |a, b| a * b)
    }

    #[inline(never)]
    pub fn min_position(self) -> usize {
        if gpu::lanes(self) == 2 { second_unless(self.x <= self.y, self) } else { first_best(self, |a, b| a < b) }
    }

    #[inline(never)]
    pub fn max_position(self) -> usize {
        if gpu::lanes(self) == 2 { second_unless(self.x >= self.y, self) } else { first_best(self, |a, b| a > b) }
    }

    /// Unlike the wider vectors, `Vec2` gives its last position if a lane is NaN.
    fn second_unless(first_wins: bool, pair: _) -> usize {
        (!first_wins || (gpu::is_float(pair) && classes::is_nan(pair))) as u32
    }

    /// Keeps no running best, which a driver would turn into a `min` that skips NaN.
    #[inline]
    fn first_best(vector: _, beats: impl Fn(Lane, Lane) -> bool) -> usize {
        let mut position = 0_u32;
        for lane in 1..gpu::lanes(vector) {
            if beats(vector[lane], vector[position]) {
                position = lane;
            }
        }
        position
    }

    pub fn as_vec2(self) -> Vec2 {
        self as f32
    }

    pub fn as_vec3(self) -> Vec3 {
        self as f32
    }

    pub fn as_vec3a(self) -> Vec3A {
        self as f32
    }

    pub fn as_vec4(self) -> Vec4 {
        self as f32
    }

    pub fn as_ivec2(self) -> IVec2 {
        self as i32
    }

    pub fn as_ivec3(self) -> IVec3 {
        self as i32
    }

    pub fn as_ivec4(self) -> IVec4 {
        self as i32
    }

    pub fn as_uvec2(self) -> UVec2 {
        self as u32
    }

    pub fn as_uvec3(self) -> UVec3 {
        self as u32
    }

    pub fn as_uvec4(self) -> UVec4 {
        self as u32
    }

    pub fn to_vec3(self) -> Vec3 {
        self
    }

    pub fn to_vec3a(self) -> Vec3A {
        self
    }
}

#[library(BVec2, BVec3, BVec3A, BVec4, BVec4A)]
pub mod masks {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn any(self) -> bool {
        gpu::any(self)
    }

    pub fn all(self) -> bool {
        gpu::all(self)
    }

    #[inline(never)]
    pub fn bitmask(self) -> u32 {
        gpu::reduce(gpu::generate(self, |lane| (self[lane] as u32) << lane), |a, b| a | b)
    }

    pub fn test(self, index: usize) -> bool {
        self[index]
    }

    pub fn set(&mut self, index: usize, value: bool) {
        self[index] = value;
    }

    /// `From` for `[u32; N]`, where a true lane has every bit set.
    fn to_words(mask: _) -> Output {
        gpu::reshape(0 - mask as u32)
    }
}
