//! Items that are defined inside a function.

pub fn run(x: In) -> Out {
    use core::ops::Mul;

    const SCALE: f32 = 3.0;
    type Pair = (f32, u32);

    #[derive(Clone, Copy, PartialEq)]
    struct Gain(f32);

    enum Side {
        Left,
        Right(u32),
    }

    trait Louder {
        fn louder(self) -> Self;
    }

    impl Louder for Gain {
        fn louder(self) -> Self {
            Self(self.0 * SCALE)
        }
    }
    impl Mul<f32> for Gain {
        type Output = f32;
        fn mul(self, level: f32) -> f32 {
            self.0 * level
        }
    }

    fn split(level: f32) -> Pair {
        fn sign(level: f32) -> u32 {
            (level < 0.0) as u32
        }
        (level.abs(), sign(level))
    }

    let (size, sign) = split(x.a.x);
    let side = if sign == 0 { Side::Left } else { Side::Right(x.u.x) };
    let offset = {
        const SCALE: f32 = 5.0;
        SCALE
    };
    Out {
        f: vec4(Gain(size).louder() * x.a.y, offset, x.b.to_array().map(split)[1].0, SCALE),
        u: uvec4(sign, if let Side::Right(by) = side { by } else { 0 }, (Gain(size) == Gain(1.0)) as u32, 0),
    }
}
