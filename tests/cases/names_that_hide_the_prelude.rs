//! In a module the macro trusts the names that it sees. Each of these looks like glam's, or like the module's, and is not.

mod own_type {
    use shades_core::prelude::*;

    #[derive(Clone, Copy)]
    pub struct Vec3 {
        pub x: Vec2,
    }

    impl Vec3 {
        fn splat(value: f32) -> Self {
            Self { x: vec2(value, 1.0) }
        }

        fn length(self) -> Vec2 {
            self.x * 3.0
        }
    }

    impl core::ops::Mul<f32> for Vec3 {
        type Output = f32;

        fn mul(self, factor: f32) -> f32 {
            self.x.x - factor
        }
    }

    fn vec3(a: f32, b: f32, c: f32) -> Vec3 {
        Vec3 { x: vec2(a - b, c) }
    }

    pub fn run(a: f32) -> f32 {
        let v: Vec3 = vec3(a, 2.0, 5.0);
        v * a + v.length().length() + Vec3::splat(a).x.y
    }
}

mod renamed {
    use shades_core::glam::Quat as Vec4;
    use shades_core::prelude::*;

    type Vec2 = Vec3;

    fn product(a: Vec4, b: Vec4, v: Vec2) -> f32 {
        (a * b).x + v.truncate().length() + v.extend(2.0).w
    }

    pub fn run(a: f32) -> f32 {
        product(Quat::from_rotation_x(a), Quat::from_rotation_y(0.5), vec3(a, 1.0, 2.0))
    }
}

mod from_macro {
    use shades_core::prelude::*;

    macro_rules! alias {
        () => {
            type Vec4 = Quat;
        };
    }
    alias!();

    pub fn run(a: f32) -> f32 {
        let turn: Vec4 = Quat::from_rotation_z(a);
        (turn * turn).w
    }
}

mod other {
    pub const STEP: super::Backwards = super::Backwards(3.0);

    pub fn twice(a: f32) -> f32 {
        a + 100.0
    }
}

const STEP: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Backwards(f32);

impl core::ops::Add for Backwards {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

fn sum<Vec2: core::ops::Add<Output = Vec2>>(a: Vec2, b: Vec2) -> Vec2 {
    a + b
}

fn twice(a: f32) -> f32 {
    a * 2.0
}

fn in_blocks(a: f32) -> f32 {
    let local = {
        fn twice(a: f32) -> f32 {
            a + 10.0
        }
        twice(a)
    };
    let imported = {
        use other::twice;
        twice(a)
    };
    let globbed = {
        use other::*;
        (STEP + STEP).0
    };
    let closure = {
        let twice = |a: f32| a - 1000.0;
        twice(a)
    };
    twice(a) + local + imported + globbed + closure + STEP
}

fn next(count: &mut usize) -> usize {
    *count += 1;
    *count
}

/// `+=` runs its left side first on vectors, and its right side first on numbers.
fn orders() -> u32 {
    let (mut count, zero) = (0, Vec2::ZERO);
    let mut vectors: [Vec2; 3] = [zero; 3];
    vectors[next(&mut count)] += Vec2::splat(next(&mut count) as f32);
    count = 0;
    let mut numbers: [f32; 3] = [0.0; 3];
    numbers[next(&mut count)] += next(&mut count) as f32;
    (vectors[1].x * 10.0 + numbers[2]) as u32
}

/// Only the first counter can be taken for an `i32`.
fn counters(seed: u32) -> u32 {
    let mut total = seed % 16;
    for i in -2..2 {
        total = total.wrapping_add(i as u32);
    }
    for i in 0..3 {
        total ^= !i >> 28;
    }
    for i in 3_000_000_000..3_000_000_002 {
        total ^= i / 7;
    }
    total
}

pub fn run(x: In) -> Out {
    let a = x.a.x;
    Out {
        f: vec4(own_type::run(a), renamed::run(a), from_macro::run(a), in_blocks(a) + sum(Backwards(a), Backwards(2.0)).0),
        u: uvec4(orders(), counters(x.u.x), 0, 0),
    }
}
