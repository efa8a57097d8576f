//! The names of the library's methods on numbers and glam's types. `#[library]` refuses one that is missing here.

use proc_macro2::Ident;
use std::collections::HashSet;
use std::sync::LazyLock;
use syn::ext::IdentExt;

const NAMES: &str = "\
    abs abs_diff abs_diff_eq acos acosh add_mat2 add_mat3 add_mat4 all angle_between angle_to any \
    any_orthogonal_vector any_orthonormal_pair any_orthonormal_vector as_ivec2 as_ivec3 as_ivec4 as_uvec2 as_uvec3 \
    as_uvec4 as_vec2 as_vec3 as_vec3a as_vec4 asin asinh atan atan2 atanh bitmask borrowing_sub carrying_add \
    carrying_mul carrying_mul_add cast_signed cast_unsigned cbrt ceil chebyshev_distance checked_abs checked_add \
    checked_add_signed checked_add_unsigned checked_div checked_div_euclid checked_ilog checked_ilog10 checked_ilog2 \
    checked_isqrt checked_manhattan_distance checked_mul checked_neg checked_next_multiple_of \
    checked_next_power_of_two checked_pow checked_rem checked_rem_euclid checked_shl checked_shr checked_signed_diff \
    checked_sub checked_sub_signed checked_sub_unsigned clamp clamp_length clamp_length_max clamp_length_min cmpeq \
    cmpge cmpgt cmple cmplt cmpne col col_mut conjugate copysign cos cosh count_ones count_zeros cross determinant \
    diagonal distance distance_squared div_ceil div_euclid div_scalar dot dot_into_vec element_product element_sum \
    exp exp2 exp_m1 extend floor fract fract_gl hypot ilog ilog10 ilog2 inverse inverse_or_zero is_finite \
    is_finite_mask is_infinite is_multiple_of is_nan is_nan_mask is_near_identity is_negative is_negative_bitmask \
    is_negative_mask is_normal is_normalized is_positive is_power_of_two is_sign_negative is_sign_positive \
    is_subnormal isqrt leading_ones leading_zeros length length_recip length_squared lerp lerp_monotonic ln ln_1p \
    log log10 log2 manhattan_distance map max max_element max_position midpoint min min_element min_position \
    move_towards mul_add mul_diagonal_scale mul_mat2 mul_mat3 mul_mat4 mul_quat mul_scalar mul_vec2 mul_vec3 \
    mul_vec3a mul_vec4 next_down next_multiple_of next_power_of_two next_up normalize normalize_and_length \
    normalize_or normalize_or_zero overflowing_abs overflowing_add overflowing_add_signed overflowing_add_unsigned \
    overflowing_div overflowing_div_euclid overflowing_mul overflowing_neg overflowing_pow overflowing_rem \
    overflowing_rem_euclid overflowing_shl overflowing_shr overflowing_sub overflowing_sub_signed \
    overflowing_sub_unsigned perp perp_dot pow powf powi project project_onto project_onto_normalized project_point3 \
    project_point3a recip reflect refract reject_from reject_from_normalized rem_euclid remap reverse_bits rotate \
    rotate_angle rotate_axis rotate_left rotate_right rotate_towards rotate_x rotate_y rotate_z round \
    round_ties_even row saturate saturating_abs saturating_add saturating_add_signed saturating_add_unsigned \
    saturating_div saturating_mul saturating_neg saturating_pow saturating_sub saturating_sub_signed \
    saturating_sub_unsigned set set_row signum sin sin_cos sinh slerp slerp_long smoothstep sqrt step strict_abs \
    strict_add strict_add_signed strict_add_unsigned strict_div strict_div_euclid strict_mul strict_neg strict_pow \
    strict_rem strict_rem_euclid strict_shl strict_shr strict_sub strict_sub_signed strict_sub_unsigned sub_mat2 \
    sub_mat3 sub_mat4 swap_bytes tan tanh test to_angle to_array to_axis_angle to_be to_bits to_cols_array \
    to_cols_array_2d to_degrees to_euler to_homogeneous to_int_unchecked to_le to_radians to_rows_array \
    to_scale_angle_translation to_scale_rotation_translation to_scaled_axis to_vec3 to_vec3a total_cmp trailing_ones \
    trailing_zeros transform_point2 transform_point3 transform_point3a transform_vector2 transform_vector3 \
    transform_vector3a transpose transpose_mul_vec2 transpose_mul_vec3 transpose_mul_vec3a transpose_mul_vec4 trunc \
    truncate try_inverse try_normalize unbounded_shl unbounded_shr unchecked_add unchecked_mul unchecked_neg \
    unchecked_shl unchecked_shr unchecked_sub unsigned_abs with_w with_x with_y with_z wrapping_abs wrapping_add \
    wrapping_add_signed wrapping_add_unsigned wrapping_div wrapping_div_euclid wrapping_mul wrapping_neg \
    wrapping_pow wrapping_rem wrapping_rem_euclid wrapping_shl wrapping_shr wrapping_sub wrapping_sub_signed \
    wrapping_sub_unsigned write_cols_to_slice write_to_slice xyz";

pub fn is_numeric_method(name: &Ident) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| NAMES.split(' ').collect());
    ALL.contains(&*name.unraw().to_string())
}
