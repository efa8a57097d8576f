//! What generated programs call, besides the library.

use shades_core::prelude::*;
use shades_tests::Trace;

/// Sums a value up in one number, so that a program can show it.
#[shader]
pub trait Digest: Copy + Clone {
    fn digest(self) -> u32;

    /// Records the value, and hands it back.
    fn seen(self, trace: &mut Trace) -> Self {
        trace.0 = (trace.0 ^ trace.0 >> 15) * 0x2c1b_3c6d + self.digest() + 1;
        self
    }
}

macro_rules! digests {
    ($(impl$([$($generics:tt)*])? for $($ty:ty),+ = |$value:pat_param| $digest:expr;)*) => {$(
        digests!(@each [$($($generics)*)?] $($ty),+ = |$value| $digest);
    )*};
    (@each $generics:tt $($ty:ty),+ = |$value:pat_param| $digest:expr) => {$(
        digests!(@one $generics $ty = |$value| $digest);
    )+};
    (@one [$($generics:tt)*] $ty:ty = |$value:pat_param| $digest:expr) => {
        #[shader]
        impl<$($generics)*> Digest for $ty {
            fn digest(self) -> u32 {
                let $value = self;
                $digest
            }
        }
    };
}

digests! {
    impl for u32 = |value| value;
    impl for i32, usize, bool = |value| value as u32;
    // Not its bits, which would show the sign of a zero.
    impl for f32 = |value| (value * 8.0) as i32 as u32;
    impl for IVec2, UVec2, Vec2 = |vector| (vector.x, vector.y).digest();
    impl for IVec3, UVec3, Vec3 = |vector| (vector.x, vector.y, vector.z).digest();
    impl for IVec4, UVec4, Vec4 = |vector| (vector.xy(), vector.zw()).digest();
    impl for Mat2 = |matrix| (matrix.x_axis, matrix.y_axis).digest();
    impl for Mat3 = |matrix| (matrix.x_axis, matrix.y_axis, matrix.z_axis).digest();
    impl for Mat4 = |matrix| [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis].digest();
    impl for () = |()| 0;
    impl[A: Digest] for (A,) = |(a,)| a.digest();
    impl[A: Digest, B: Digest] for (A, B) = |(a, b)| a.digest() * 31 + b.digest();
    impl[A: Digest, B: Digest, C: Digest] for (A, B, C) = |(a, b, c)| a.digest() * 961 + b.digest() * 31 + c.digest();
    impl[A: Digest] for Option<A> = |option| if let Some(payload) = option { payload.digest() * 3 + 1 } else { 0 };
    impl[A: Digest, B: Digest] for Result<A, B> = |result| result.map_or_else(|b| b.digest() * 3, |a| a.digest() * 3 + 1);
    impl[A: Digest] for [A; 1] = |[a]| a.digest();
    impl[A: Digest] for [A; 2] = |[a, b]| (a, b).digest();
    impl[A: Digest] for [A; 3] = |[a, b, c]| (a, b, c).digest();
    impl[A: Digest] for [A; 4] = |[a, b, c, d]| (a, b, c).digest() * 31 + d.digest();
}

/// A function that chooses between shared references.
#[shader]
pub fn either<'a, T: ?Sized + 'a>(is_first: bool, first: &'a T, second: &'a T) -> &'a T {
    if is_first { first } else { second }
}

/// A function that chooses between mutable references, in a loop.
#[shader]
pub fn after_swaps<'a, T: ?Sized + 'a>(count: u32, mut first: &'a mut T, mut second: &'a mut T) -> &'a mut T {
    for _ in 0..count % 3 {
        core::mem::swap(&mut first, &mut second);
    }
    first
}

/// A function that gives a `&mut`.
#[shader]
pub fn element<T>(items: &mut [T], key: u32) -> &mut T {
    &mut items[key as usize % items.len()]
}
