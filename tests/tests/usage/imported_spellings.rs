//! Names whose spelling does not show what they are, and which another module or crate declares.

#![allow(non_camel_case_types, non_upper_case_globals)]

use shades_core::prelude::*;
use shades_tests::{In, Out, case};

#[shader]
fn output(u: UVec4) -> Out {
    Out { f: Vec4::ZERO, u }
}

#[shader]
fn double(value: u32) -> u32 {
    value * 2
}

#[shader]
mod home {
    use core::iter::Map;
    use core::ops::Range;

    pub use core::ops::{Add as Plus, Neg as Minus};

    pub type Real = f32;
    pub type float = Real;

    pub const SEED: u64 = 0xdead_beef_cafe;
    pub const limit: u32 = 3;

    pub struct Sphere {
        pub radius: u32,
    }

    pub enum Shape {
        Empty,
        Sphere(Sphere),
    }

    pub struct Mapped {
        pub items: Map<Range<u32>, fn(u32) -> u32>,
    }

    pub struct meters(pub u32);

    impl meters {
        pub fn new(value: u32) -> Self {
            Self(value / 3)
        }
    }

    #[derive(PartialEq, Eq)]
    pub struct Flags(pub u32);

    impl Flags {
        pub const Visible: Self = Self(1);
    }

    pub trait Float {
        fn abs(self) -> Self;
    }

    impl Float for f32 {
        fn abs(self) -> f32 {
            self - 1.0
        }
    }

    pub fn dpdx(value: u32) -> u32 {
        value ^ 1
    }

    mod inner {
        pub(super) const unshared: u32 = 2;
        pub const ONE: u32 = unshared / 2;
    }
    pub use inner::*;
    pub const TWO: u32 = unshared * ONE;
}

#[shader]
mod by_name {
    use super::home::{Flags, Float, Mapped, Minus as Less, Plus, Real, SEED, Shape::*, Sphere, dpdx, limit, meters};
    use super::{double, output};
    use shades_core::prelude::*;
    use shades_tests::{In, Out};

    #[derive(Clone, Copy)]
    struct Bits(u32);

    impl Plus for Bits {
        type Output = Self;
        fn add(self, other: Self) -> Self {
            Self(self.0 ^ (other.0 >> 1))
        }
    }

    impl Less for Bits {
        type Output = Self;
        fn neg(self) -> Self {
            Self(!self.0)
        }
    }

    fn twice<T: Copy + Plus<Output = T>>(value: T) -> <T as Plus>::Output {
        Plus::add(value, value + value)
    }

    pub fn types(x: In) -> Out {
        let shape = if x.u.x > 5 { Sphere(Sphere { radius: x.u.y }) } else { Empty };
        let radius = if let Sphere(sphere) = shape { sphere.radius } else { 1 };
        let sum = Mapped { items: (0..x.u.x % 5).map(double) }.items.sum();
        let lengths = meters::new(x.u.z).0 ^ meters(x.u.w).0;
        Out { f: vec4(Real::abs(x.a.x), Float::abs(x.a.y), 0.0, 0.0), u: uvec4(radius, sum, lengths, 0) }
    }

    pub fn values(x: In) -> Out {
        let patterns = matches!(x.u.x % 5, limit) as u32 + 2 * matches!(Flags(x.u.y % 2), Flags::Visible) as u32;
        output(uvec4(patterns, x.u.x ^ (SEED >> 32) as u32, dpdx(x.u.z), (-twice(Bits(x.u.w))).0))
    }
}

#[test]
fn an_import_shows_what_a_name_is() {
    case!(by_name::types).check();
    case!(by_name::values).check();
}

#[shader]
fn by_path(x: In) -> Out {
    use home::{SEED, limit as most};
    let sum = home::Mapped { items: (0..x.u.x % 5).map(double) }.items.sum();
    let patterns = matches!(x.u.x % 5, most) as u32 + 2 * matches!(home::Flags(x.u.y % 2), home::Flags::Visible) as u32;
    let limit = home::meters::new(x.u.z).0;
    output(uvec4(sum, patterns, limit, (home::SEED >> 32) as u32 ^ (SEED >> 8) as u32))
}

#[test]
fn so_does_a_path() {
    case!(by_path).check();
}

mod hidden {
    use super::home::*;
    use super::output;
    use shades_core::prelude::{shader, uvec4};
    use shades_tests::{In, Out};

    #[shader]
    fn generic<Real: Float, Plus>(value: Real, other: Plus) -> (Real, Plus) {
        (Real::abs(value), other)
    }

    #[shader]
    enum Sign {
        Plus,
        Minus,
    }

    #[shader]
    pub fn run(x: In) -> Out {
        use Sign::{Minus, Plus};
        fn limit(value: u32) -> u32 {
            value / TWO
        }
        let (real, unshared) = generic(float::abs(x.a.x), limit(x.u.x));
        let limit = if x.u.y > 3 { Plus } else { Minus };
        output(uvec4((real > 1.0) as u32, unshared, limit as u32, 0))
    }
}

#[test]
fn a_name_that_is_private_or_hidden_shows_nothing() {
    case!(hidden::run).check();
}

#[shader]
mod own_ops {
    pub use ops::Add as Plus;

    mod ops {
        pub trait Add {
            fn plus_one(self) -> u32;
        }

        impl Add for u32 {
            fn plus_one(self) -> u32 {
                self / 2 + 1
            }
        }
    }
}

#[shader]
mod with_own_ops {
    use super::own_ops::Plus;
    use shades_tests::{In, Out};

    fn bumped<T: Plus>(value: T) -> u32 {
        value.plus_one()
    }

    pub fn run(x: In) -> Out {
        super::output(x.u.with_x(bumped(x.u.x)))
    }
}

#[test]
fn a_module_of_the_users_is_not_taken_for_stds() {
    case!(with_own_ops::run).check();
}

mod misled {
    use self::home::*;
    use super::output;
    use shades_core::prelude::*;
    use shades_tests::{In, Out};

    #[shades_core::shader]
    mod home {
        #[allow(dead_code)]
        pub struct Second {
            pub value: u32,
        }

        pub enum Choice {
            First { value: u32 },
            Second { value: u32 },
        }
    }

    macro_rules! hide_the_struct {
        () => {
            use self::home::Choice::Second;
        };
    }
    hide_the_struct!();

    #[shader]
    pub fn run(x: In) -> Out {
        let choice = if x.u.x > 5 { Second { value: 1 } } else { Choice::First { value: 2 } };
        output(UVec4::splat(match choice {
            Second { value } => value + 10,
            Choice::First { value } => value,
        }))
    }
}

#[test]
fn a_variant_is_not_taken_for_the_struct_that_it_hides() {
    case!(misled::run).check();
}

#[shader]
mod across_crates {
    use super::{double, output};
    use shades_core::prelude::*;
    use shades_strict_library::spellings::{Shape::*, Sphere, dpdx, *};
    use shades_tests::{In, Out};

    struct Bits(u32);

    impl Plus for Bits {
        type Output = u32;
        fn add(self, other: Self) -> u32 {
            self.0 ^ (other.0 >> 1)
        }
    }

    pub fn types(x: In) -> Out {
        let shape = if x.u.x > 5 { Sphere(Sphere { radius: x.u.y }) } else { Empty };
        let radius = if let Sphere(sphere) = shape { sphere.radius } else { 1 };
        let sum = Mapped { items: (0..x.u.x % 5).map(double) }.items.sum();
        let state = if x.u.z > 5 { mode::dim(x.u.w) } else { mode::off };
        let power = match state {
            mode::off => 1,
            mode::dim(level) => light::new(level).power,
        };
        Out { f: vec4(Real::abs(x.a.x), Float::abs(x.a.y), 0.0, 0.0), u: uvec4(radius, sum, power, capped(x.u.x)) }
    }

    pub fn values(x: In) -> Out {
        let unshared = Flags(x.u.y % 2) + Flags(x.u.z % 2);
        let patterns = matches!(x.u.x % 5, limit) as u32 + 2 * matches!(unshared, Flags::Visible) as u32;
        output(uvec4(patterns, x.u.x ^ (SEED >> 32) as u32, dpdx(x.u.z), Bits(x.u.w) + Bits(x.u.x)))
    }
}

#[test]
fn another_crate_shows_it_too() {
    case!(across_crates::types).check();
    case!(across_crates::values).check();
}

#[shader]
#[allow(non_snake_case)]
mod like_glsl {
    pub struct ray {
        pub reach: u32,
    }

    pub fn ray(reach: u32) -> ray {
        ray { reach: reach % 64 }
    }

    pub struct Hit {
        pub depth: u32,
    }

    pub fn Hit(depth: u32) -> Hit {
        Hit { depth: depth + 1 }
    }

    pub fn F(cosine: u32) -> u32 {
        cosine ^ 5
    }
}

use like_glsl::{F, Hit, ray};

#[test]
fn functions_that_are_named_like_types() {
    #[shader]
    fn run(x: In) -> Out {
        let mapped = [x.u.y % 64].map(like_glsl::Hit)[0].depth;
        output(uvec4(ray(x.u.x).reach, Hit(like_glsl::ray(x.u.y).reach).depth, mapped, [x.u.z].map(F)[0]))
    }

    case!(run).check();
}

#[shader]
mod stepped {
    pub const TABLE: [fn(u32) -> u32; 2] = [|value| value + 1, |value| value + 2];

    pub trait Kernel {
        const STEP: u32 = 5;
    }

    pub mod other {
        pub const TABLE: [u32; 3] = [4, 5, 6];

        pub trait Kernel {
            const STEP: fn(u32) -> u32 = |value| value + 10;
        }
    }

    pub struct Own;

    impl Kernel for u32 {}

    impl other::Kernel for Own {
        const STEP: fn(u32) -> u32 = |value| value + 20;
    }

    pub fn hidden_len() -> u32 {
        use other::*;
        TABLE.len() as u32
    }

    pub fn steps(value: u32) -> [u32; 3] {
        [TABLE[value as usize % 2](value), <Own as other::Kernel>::STEP(value), <u32 as Kernel>::STEP]
    }
}

#[test]
fn constants_with_functions_beside_their_namesakes() {
    #[shader]
    fn run(x: In) -> Out {
        output(UVec3::from(stepped::steps(x.u.x % 64)).extend(stepped::hidden_len()))
    }

    case!(run).check();
}
