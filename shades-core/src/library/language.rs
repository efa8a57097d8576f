//! Rust's operators where the GPU's differ, and the free functions of `core`.

use shades_macros::library;

/// The linker calls these where it cannot prove that the plain instruction is right.
#[library]
pub mod operators {
    use crate::library::gpu;

    /// A divisor of 0 counts as 1.
    fn unsigned_div(a: Self, b: Self) -> Self {
        gpu::div(a, gpu::max(b, 1))
    }

    fn unsigned_rem(a: Self, b: Self) -> Self {
        gpu::rem(a, gpu::max(b, 1))
    }

    /// A divisor of 0 counts as 1, and so does -1 under `MIN`, which gives the wrapped quotient.
    #[inline(never)]
    fn signed_div(a: Self, b: Self) -> Self {
        if gpu::lanes(a) > 1 {
            gpu::generate(a, |lane| signed_div(a[lane], b[lane]))
        } else {
            gpu::div(a, safe_divisor(a, b))
        }
    }

    #[inline(never)]
    fn signed_rem(a: Self, b: Self) -> Self {
        if gpu::lanes(a) > 1 {
            gpu::generate(a, |lane| signed_rem(a[lane], b[lane]))
        } else {
            unchecked_signed_rem(a, safe_divisor(a, b))
        }
    }

    /// `%` is undefined on negative operands in both languages.
    fn unchecked_signed_rem(a: Self, b: Self) -> Self {
        a - b * gpu::div(a, b)
    }

    fn safe_divisor(a: i32, b: i32) -> i32 {
        if b == 0 || (a == i32::MIN && b == -1) { 1 } else { b }
    }

    /// Exact, by long division of the significands: the GPU's division may be off by one at a multiple.
    #[inline(never)]
    fn float_rem(a: Self, b: Self) -> Self {
        if gpu::lanes(a) > 1 { gpu::generate(a, |lane| float_rem(a[lane], b[lane])) } else { exact_rem(a, b) }
    }

    /// For a divisor of 1, 2, 4 and so on, by which the GPU can divide exactly.
    fn power_of_two_rem(a: Self, b: f32, reciprocal: f32) -> Self {
        let rest = natural_power_of_two_rem(gpu::abs(a), b, reciprocal);
        gpu::reinterpret(gpu::reinterpret(rest, 0_u32) | gpu::reinterpret(a, 0_u32) & 0x8000_0000, 0.0)
    }

    /// The same, of a value that is not negative.
    fn natural_power_of_two_rem(a: Self, b: f32, reciprocal: f32) -> Self {
        a - b * gpu::trunc(a * reciprocal)
    }

    #[inline]
    fn exact_rem(a: f32, b: f32) -> f32 {
        let x = gpu::reinterpret(a, 0_u32) & 0x7fff_ffff;
        let y = gpu::reinterpret(b, 0_u32) & 0x7fff_ffff;
        if x >= 0x7f80_0000 || y > 0x7f80_0000 || y < 0x0080_0000 {
            f32::NAN
        } else if x < y {
            a
        } else {
            let divisor = y & 0x007f_ffff | 0x0080_0000;
            let mut rest = gpu::rem(x & 0x007f_ffff | 0x0080_0000, divisor);
            let mut shift = (x >> 23) - (y >> 23);
            while shift > 0 {
                let bits = gpu::min(shift, 8);
                rest = gpu::rem(rest << bits, divisor);
                shift -= bits;
            }
            let magnitude = rest as f32 * 1.192_092_9e-7 * gpu::reinterpret(y & 0x7f80_0000, 0.0);
            gpu::reinterpret(gpu::reinterpret(magnitude, 0_u32) | gpu::reinterpret(a, 0_u32) & 0x8000_0000, 0.0)
        }
    }

    /// Saturates, and gives 0 for NaN. The largest float below 2^31 is as far as a clamp can reach.
    #[inline(never)]
    fn to_int(x: Self) -> i32 {
        if gpu::lanes(x) > 1 {
            gpu::generate(x, |lane| to_int(x[lane]))
        } else if gpu::reinterpret(x, 0_u32) & 0x7fff_ffff > 0x7f80_0000 {
            0_i32
        } else if x >= 2_147_483_648.0 {
            i32::MAX
        } else {
            gpu::convert(gpu::max(x, -2_147_483_648.0), 0_i32)
        }
    }

    /// Tests the bits, so that a driver which assumes that there are no NaNs still gives 0 for one.
    #[inline(never)]
    fn to_uint(x: Self) -> u32 {
        if gpu::lanes(x) > 1 {
            gpu::generate(x, |lane| to_uint(x[lane]))
        } else if gpu::reinterpret(x, 0_u32) > 0x7f80_0000 {
            0_u32
        } else if x >= 4_294_967_296.0 {
            u32::MAX
        } else {
            gpu::convert(x, 0_u32)
        }
    }

    /// This and the next are for a value that cannot be too large.
    #[inline(never)]
    fn small_to_int(x: Self) -> i32 {
        gpu::convert(zero_where(gpu::reinterpret(x, 0_u32) & 0x7fff_ffff > 0x7f80_0000, x), 0_i32)
    }

    #[inline(never)]
    fn small_to_uint(x: Self) -> u32 {
        gpu::convert(zero_where(gpu::reinterpret(x, 0_u32) > 0x7f80_0000, x), 0_u32)
    }

    #[inline(always)]
    fn zero_where(mask: _, x: _) -> _ {
        gpu::select(x, gpu::like(x, 0.0), mask)
    }
}

#[library]
pub mod functions {
    use crate::library::gpu;
    use core::cmp::Ordering;

    #[stands_for(core::mem::swap::<()>)]
    #[given(NameOf<A0>)]
    pub fn swap(a: _, b: _, as_declared: Given) {
        exchange(as_declared(a), as_declared(b))
    }

    /// This and the next take their references as they are, since those may lead to other references.
    #[inline]
    fn exchange(a: _, b: _) {
        let swapped = *a;
        *a = *b;
        *b = swapped;
    }

    #[inline]
    fn replaced(place: _, value: _) -> _ {
        let old = *place;
        *place = value;
        old
    }

    #[stands_for(core::mem::replace::<()>)]
    #[given(NameOf<A0>)]
    pub fn replace(place: _, value: Output, as_declared: Given) -> Output {
        replaced(as_declared(place), value)
    }

    #[stands_for(core::mem::take::<()>)]
    #[given(TakeOf<A0, R>)]
    pub fn take(place: _, as_declared: Given, default: Given) -> Output {
        replaced(as_declared(place), default())
    }

    #[stands_for(core::mem::drop::<()>)]
    #[inline]
    pub fn drop(value: _) {}

    #[stands_for(core::mem::forget::<()>)]
    #[inline]
    pub fn forget(value: _) {}

    #[stands_for(core::mem::discriminant::<()>)]
    #[given(NameOf<A0>)]
    pub fn discriminant(value: _, as_declared: Given) -> _ {
        gpu::tag(as_declared(value))
    }

    #[stands_for(core::slice::from_ref::<()>)]
    pub fn slice_from_ref(element: _) -> _ {
        &[*element][..]
    }

    #[stands_for(core::slice::from_mut::<()>)]
    pub fn slice_from_mut(element: _) -> _ {
        &mut gpu::subslice(move |_| element, 0_u32, 1_u32)
    }

    #[stands_for(core::array::from_ref::<()>)]
    pub fn array_from_ref(element: _) -> _ {
        &[*element]
    }

    #[stands_for(core::array::from_mut::<()>)]
    pub fn array_from_mut(element: _) -> _ {
        &mut gpu::subarray(move |_| element, 0_u32, 1_u32)
    }

    #[stands_for(core::cmp::min::<()>)]
    #[given(MinOf<R>)]
    pub fn min(a: Output, b: Output, method: Given) -> Output {
        method(a, b)
    }

    #[stands_for(core::cmp::max::<()>)]
    #[given(MaxOf<R>)]
    pub fn max(a: Output, b: Output, method: Given) -> Output {
        method(a, b)
    }

    #[stands_for(core::cmp::min_by::<(), fn(&(), &()) -> Ordering>)]
    pub fn min_by(a: Output, b: Output, order: _) -> Output {
        if order(&a, &b).tag > 0 { b } else { a }
    }

    #[stands_for(core::cmp::max_by::<(), fn(&(), &()) -> Ordering>)]
    pub fn max_by(a: Output, b: Output, order: _) -> Output {
        if order(&a, &b).tag > 0 { a } else { b }
    }

    #[stands_for(core::cmp::min_by_key::<(), fn(&()), ()>)]
    #[given(LessOfKey<[R], A2>)]
    pub fn min_by_key(a: Output, b: Output, key: _, less: Given) -> Output {
        if less(key(&b), key(&a)) { b } else { a }
    }

    #[stands_for(core::cmp::max_by_key::<(), fn(&()), ()>)]
    #[given(LessOfKey<[R], A2>)]
    pub fn max_by_key(a: Output, b: Output, key: _, less: Given) -> Output {
        if less(key(&b), key(&a)) { a } else { b }
    }

    #[stands_for(core::convert::identity::<()>)]
    pub fn identity(value: Argument) -> _ {
        value
    }

    #[stands_for(core::array::from_fn::<(), 0, fn(usize)>)]
    pub fn array_from_fn(element: _) -> Output {
        gpu::generate(gpu::zero(), element)
    }

    /// The last element is the original.
    #[stands_for(core::array::repeat::<(), 0>)]
    #[given(CloneOf<A0>)]
    #[inline]
    pub fn array_repeat(element: _, clone: Given) -> Output {
        let is_last = |index| gpu::is_struct(element) && index + 1 == gpu::len(gpu::zero());
        gpu::generate(gpu::zero(), |index| if is_last(index) { element } else { clone(&element) })
    }
}
