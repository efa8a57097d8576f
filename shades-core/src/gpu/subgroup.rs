//! Operations among the invocations that a GPU runs side by side. To the CPU, a subgroup is one invocation.
//!
//! They are for compute and fragment stages. Only the active invocations take part: those that reach the call together.

use crate::witness::Value;
use glam::prelude::*;

#[doc(hidden)]
pub use crate::library::subgroup_twins::*;

/// What subgroup operations take: `f32`, the integers, and their vectors.
#[diagnostic::on_unimplemented(
    message = "a subgroup operation cannot take `{Self}`",
    label = "not a number or vector",
    note = "hand on each scalar or vector by itself"
)]
pub trait SubgroupValue: Copy + Default + Value + sealed::One {}

/// The integers and their vectors.
#[diagnostic::on_unimplemented(
    message = "this subgroup operation cannot take `{Self}`",
    label = "not an integer or a vector of them",
    note = "for a `bool`, use `subgroup_all` or `subgroup_any`"
)]
pub trait SubgroupBits: SubgroupValue {}

mod sealed {
    pub trait One {
        const ONE: Self;
    }
}

macro_rules! values {
    ($($ty:ident = $one:expr $(, $bits:ident)?;)*) => {$(
        impl sealed::One for $ty {
            const ONE: Self = $one;
        }
        impl SubgroupValue for $ty {}
        $(impl $bits for $ty {})?
    )*};
}

values! {
    f32 = 1.0; Vec2 = Vec2::ONE; Vec3 = Vec3::ONE; Vec3A = Vec3A::ONE; Vec4 = Vec4::ONE;
    i32 = 1, SubgroupBits; u32 = 1, SubgroupBits; usize = 1, SubgroupBits;
    IVec2 = IVec2::ONE, SubgroupBits; IVec3 = IVec3::ONE, SubgroupBits; IVec4 = IVec4::ONE, SubgroupBits;
    UVec2 = UVec2::ONE, SubgroupBits; UVec3 = UVec3::ONE, SubgroupBits; UVec4 = UVec4::ONE, SubgroupBits;
}

/// Whether this is the active invocation with the lowest id.
pub fn subgroup_elect() -> bool {
    true
}

/// Whether `condition` holds in every active invocation.
pub fn subgroup_all(condition: bool) -> bool {
    condition
}

/// Whether `condition` holds in some active invocation.
pub fn subgroup_any(condition: bool) -> bool {
    condition
}

/// One bit for each invocation, lowest first, which is set if that is active and `condition` holds there.
pub fn subgroup_ballot(condition: bool) -> UVec4 {
    uvec4(condition.into(), 0, 0, 0)
}

/// The sum of `value` over the active invocations before this one.
pub fn subgroup_exclusive_add<T: SubgroupValue>(_value: T) -> T {
    T::default()
}

/// The product of `value` over the active invocations before this one.
pub fn subgroup_exclusive_mul<T: SubgroupValue>(_value: T) -> T {
    T::ONE
}

/// The operations that give an invocation on its own its own value.
macro_rules! own_value {
    ($($(#[$doc:meta])* $name:ident<$bound:ident>($($parameter:ident)?);)*) => {$(
        $(#[$doc])*
        pub fn $name<T: $bound>(value: T $(, $parameter: u32)?) -> T {
            $(_ = $parameter;)?
            value
        }
    )*};
}

own_value! {
    /// The sum of `value` over the active invocations.
    subgroup_add<SubgroupValue>();
    /// The sum of `value` over the active invocations up to and with this one.
    subgroup_inclusive_add<SubgroupValue>();
    /// The product of `value` over the active invocations.
    subgroup_mul<SubgroupValue>();
    /// The product of `value` over the active invocations up to and with this one.
    subgroup_inclusive_mul<SubgroupValue>();
    /// The least `value` of the active invocations, lane by lane.
    subgroup_min<SubgroupValue>();
    /// The greatest `value` of the active invocations, lane by lane.
    subgroup_max<SubgroupValue>();
    /// The bits that `value` has in every active invocation.
    subgroup_and<SubgroupBits>();
    /// The bits that `value` has in some active invocation.
    subgroup_or<SubgroupBits>();
    /// The bits that `value` has in an odd number of active invocations.
    subgroup_xor<SubgroupBits>();
    /// `value` in the active invocation with the lowest id.
    subgroup_broadcast_first<SubgroupValue>();
    /// `value` in the invocation `id`. If that is not active, the result is unspecified.
    subgroup_shuffle<SubgroupValue>(id);
    /// [`subgroup_shuffle()`] from the invocation whose id is this one's `^ mask`.
    subgroup_shuffle_xor<SubgroupValue>(mask);
    /// [`subgroup_shuffle()`] from the invocation whose id is `delta` below this one's.
    subgroup_shuffle_up<SubgroupValue>(delta);
    /// [`subgroup_shuffle()`] from the invocation whose id is `delta` above this one's.
    subgroup_shuffle_down<SubgroupValue>(delta);
}
