//! The library's methods that only some of their module's types have.
//!
//! On the other types such a name is free for a trait of the user's, as `cross` is on a `Vec2`, so lookup must not meet the library's
//! sibling there. Each row has traits of its own. Every trait in scope slows rustc down, so only a body with one of its names imports them.
//! The tests of `shades-core` compile only if each method of a number or of glam's types exists where the library has it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;
use syn::ext::IdentExt;

/// The module, the types as in `#[library(..)]`, and the names.
#[rustfmt::skip]
const ROWS: &[(&str, &str, &str)] = &[
    ("bit_patterns", "u32, usize", "cast_signed is_power_of_two next_power_of_two checked_next_power_of_two"),
    ("bit_patterns", "i32, isize", "cast_unsigned"),
    ("classes", "Vec2, Vec3, Vec3A, Vec4", "is_nan_mask is_finite_mask"),
    ("directions", "Vec4", "project"),
    ("integers", "i32, isize, IVec2, IVec3, IVec4", "abs signum"),
    ("integers", "i32, u32, isize, usize, IVec2, IVec3, IVec4", "div_euclid rem_euclid"),
    ("scalar_integers", "i32, isize", "is_positive is_negative unsigned_abs checked_isqrt"),
    ("scalar_integers", "u32, usize", "div_ceil is_multiple_of next_multiple_of checked_next_multiple_of"),
    ("integer_vectors", "IVec3, UVec3", "cross"),
    ("integer_vectors", "IVec2, IVec3, IVec4", "distance_squared"),
    ("matrices", "Mat2", "from_mat3_minor from_mat3a_minor"),
    ("matrices", "Mat3, Mat3A", "from_mat4_minor"),
    ("size3", "Mat3A", "transpose_mul_vec3a"),
    ("wrapping", "u32, usize, UVec2, UVec3, UVec4", "wrapping_add_signed checked_add_signed saturating_add_signed"),
    ("wrapping", "u32, usize", "wrapping_sub_signed checked_sub_signed saturating_sub_signed"),
    ("wrapping", "i32, isize, IVec2, IVec3, IVec4",
        "wrapping_add_unsigned wrapping_sub_unsigned checked_add_unsigned checked_sub_unsigned \
        saturating_add_unsigned saturating_sub_unsigned"),
    ("scalar_overflow", "i32, isize",
        "wrapping_abs overflowing_add_unsigned overflowing_sub_unsigned overflowing_abs checked_abs saturating_neg \
        saturating_abs"),
    ("scalar_overflow", "u32, usize",
        "overflowing_add_signed overflowing_sub_signed checked_signed_diff carrying_add borrowing_sub carrying_mul \
        carrying_mul_add"),
    ("unguarded", "i32, isize", "unchecked_neg strict_add_unsigned strict_sub_unsigned strict_abs"),
    ("unguarded", "u32, usize", "strict_add_signed strict_sub_signed"),
    ("transforms", "Mat3, Mat3A, Affine2", "from_mat2 from_scale_angle_translation transform_point2 transform_vector2"),
    ("transforms", "Mat2, Mat4, Affine2, Affine3, Affine3A", "from_mat3"),
    ("transforms", "Mat2, Mat4, Affine2", "from_mat3a"),
    ("transforms", "Mat3, Mat3A, Affine3, Affine3A", "from_mat4"),
    ("transforms", "Affine2", "from_mat2_translation from_angle_translation to_scale_angle_translation"),
    ("transforms", "Mat4, Affine3, Affine3A",
        "from_mat3_translation from_rotation_translation from_scale_rotation_translation \
        to_scale_rotation_translation transform_point3 transform_vector3"),
    ("transforms", "Mat3, Mat3A, Mat4, Affine2, Affine3, Affine3A", "from_translation from_scale"),
    ("transforms", "Mat2, Mat3, Mat3A, Affine2", "from_angle"),
    ("transforms", "Mat2", "from_scale_angle"),
    ("transforms", "Mat3, Mat3A, Mat4, Affine3, Affine3A",
        "from_rotation_x from_rotation_y from_rotation_z from_axis_angle from_quat"),
    ("transforms", "Mat3, Mat3A, Mat4", "from_euler to_euler"),
    ("transforms", "Mat4, Affine3A", "transform_point3a transform_vector3a"),
    ("transforms", "Mat4", "project_point3 project_point3a"),
    ("arrays", "Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, BVec2, BVec3, BVec3A, BVec4, BVec4A",
        "new splat"),
    ("arrays", "Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Quat",
        "to_array from_slice write_to_slice"),
    ("arrays", "Vec3A, Quat", "from_vec4"),
    ("vectors", "Vec2, Vec3, Vec3A, IVec2, IVec3, UVec2, UVec3", "extend"),
    ("vectors", "Vec3, Vec3A, Vec4, IVec3, IVec4, UVec3, UVec4", "truncate with_z"),
    ("vectors", "Vec4, IVec4, UVec4", "with_w"),
    ("vectors", "Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4", "is_negative_mask is_negative_bitmask"),
    ("vectors", "IVec2, UVec2", "as_vec2"),
    ("vectors", "IVec3, UVec3", "as_vec3 as_vec3a"),
    ("vectors", "IVec4, UVec4", "as_vec4"),
    ("vectors", "Vec2, UVec2", "as_ivec2"),
    ("vectors", "Vec3, Vec3A, UVec3", "as_ivec3"),
    ("vectors", "Vec4, UVec4", "as_ivec4"),
    ("vectors", "Vec2, IVec2", "as_uvec2"),
    ("vectors", "Vec3, Vec3A, IVec3", "as_uvec3"),
    ("vectors", "Vec4, IVec4", "as_uvec4"),
    ("vectors", "Vec3A", "to_vec3"),
    ("vectors", "Vec3", "to_vec3a"),
    ("any_option", "impl<T> Option<Option<T>>", "flatten"),
    ("any_option", "impl<T, E> Option<Result<T, E>>", "transpose"),
    ("any_option", "impl<T> Option<&T>, impl<T> Option<&mut T>", "copied cloned"),
    ("any_option", "impl<A, B> Option<(A, B)>", "unzip"),
    ("any_result", "impl<T, E> Result<Result<T, E>, E>", "flatten"),
    ("any_result", "impl<T, E> Result<Option<T>, E>", "transpose"),
    ("any_result", "impl<T, E> Result<&T, E>, impl<T, E> Result<&mut T, E>", "copied cloned"),
    ("any_texture", "impl<T: Texel> Texture2DArray<T>, impl<T: Texel> TextureCubeArray<T>, TextureDepth2DArray, \
        TextureDepthCubeArray, impl<F: ImageFormat> Image2DArray<F>",
        "layers"),
    ("any_texture", "impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture3D<T>, impl<T: Texel> TextureCube<T>, \
        TextureDepth2D, TextureDepthCube, impl<T: Texel> Texture2DArray<T>, \
        impl<T: Texel> TextureCubeArray<T>, TextureDepth2DArray, TextureDepthCubeArray",
        "levels level_size"),
    ("any_texture", "impl<T: Texel> TextureMultisampled2D<T>, TextureDepthMultisampled2D", "samples"),
    ("plain", "impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture3D<T>, impl<T: Texel> TextureCube<T>, \
        TextureDepth2D, TextureDepthCube",
        "sample sample_level"),
    ("plain", "impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture3D<T>, impl<T: Texel> TextureCube<T>",
        "sample_bias sample_gradient"),
    ("plain", "TextureDepth2D, TextureDepthCube", "sample_compare sample_compare_level gather_compare"),
    ("plain", "impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture3D<T>, TextureDepth2D, \
        impl<F: ImageFormat> Image2D<F>, impl<F: ImageFormat> Image3D<F>",
        "load"),
    ("plain", "impl<T: Texel> Texture2D<T>, impl<T: Texel> Texture3D<T>, TextureDepth2D", "load_level"),
    ("plain", "impl<F: ImageFormat> Image2D<F>, impl<F: ImageFormat> Image3D<F>", "store"),
    ("layered", "impl<T: Texel> Texture2DArray<T>, impl<T: Texel> TextureCubeArray<T>, TextureDepth2DArray, \
        TextureDepthCubeArray",
        "sample sample_level"),
    ("layered", "impl<T: Texel> Texture2DArray<T>, impl<T: Texel> TextureCubeArray<T>", "sample_bias sample_gradient"),
    ("layered", "TextureDepth2DArray, TextureDepthCubeArray", "sample_compare sample_compare_level gather_compare"),
    ("layered", "impl<T: Texel> Texture2DArray<T>, impl<T: Texel> TextureMultisampled2D<T>, \
        TextureDepth2DArray, TextureDepthMultisampled2D, impl<F: ImageFormat> Image2DArray<F>",
        "load"),
    ("layered", "impl<T: Texel> Texture2DArray<T>, TextureDepth2DArray", "load_level"),
    ("layered", "impl<F: ImageFormat> Image2DArray<F>", "store"),
    ("any_iterator", "trait impl<I: DoubleEndedIterator> I", "next_back nth_back rfind rfold try_rfold"),
    ("divided_slice", "impl<T, const N: usize> [[T; N]]", "as_flattened as_flattened_mut"),
    ("exact_chunks", "impl<'a, T> ChunksExact<'a, T>", "remainder"),
    ("exact_chunks", "impl<'a, T> ChunksExactMut<'a, T>", "into_remainder"),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(usize);

impl Row {
    /// The rows that have this name.
    pub fn all_with(name: &Ident) -> impl Iterator<Item = Self> + use<> {
        // Every call asks.
        static BY_NAME: LazyLock<HashMap<&str, Vec<Row>>> = LazyLock::new(|| {
            let mut by_name = HashMap::<_, Vec<_>>::new();
            for (row, (_, _, names)) in ROWS.iter().enumerate() {
                names.split(' ').for_each(|name| by_name.entry(name).or_default().push(Row(row)));
            }
            by_name
        });
        BY_NAME.get(&*name.unraw().to_string()).into_iter().flatten().copied()
    }

    pub fn of(module: &Ident, name: &Ident) -> Option<Self> {
        Self::all_with(name).find(|row| module == ROWS[row.0].0)
    }

    pub fn types(self) -> &'static str {
        ROWS[self.0].1
    }

    /// The module that has its traits, inside the library's.
    pub fn module(self) -> Ident {
        format_ident!("with_{}", ROWS[self.0].2.split(' ').next().unwrap_or_default())
    }
}

pub fn imports(rows: &BTreeSet<Row>) -> TokenStream {
    let (outer, inner) =
        (rows.iter().map(|row| format_ident!("{}", ROWS[row.0].0)), rows.iter().map(|row| row.module()));
    quote!(#(use __partial::#outer::#inner::methods::*;)*)
}
