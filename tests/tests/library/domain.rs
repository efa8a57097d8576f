//! The sets that arguments are drawn from.

use crate::data::{Outcome, Words};
use shades_core::prelude::*;
use shades_tests::Random;

/// Each domain fills every word, so it serves scalars, vectors, matrices and arrays alike.
#[derive(Clone, Copy)]
pub enum Domain {
    /// Any bits, and often an integer's edge values.
    Bits,
    /// Integers in `-n..=n`.
    Small(i32),
    /// Integers in `0..n`.
    Below(u32),
    /// Any float but a subnormal, which a GPU may flush. Often NaN, an infinity, a zero or a tie.
    Any,
    /// As `Any`, without NaN.
    Number,
    /// Multiples of 1/8 in `-8..=8`, on which sums and products are exact. Sometimes all zero.
    Eighths,
    /// As `Eighths`, without zero.
    NonZero,
    /// Multiples of 1/8, and a few NaNs and infinities.
    Spiked,
    /// Evenly in a range, and often at its ends.
    Range(f32, f32),
    /// Either sign, and a magnitude between these powers of two.
    Magnitude(i32, i32),
    /// As `Magnitude`, and positive.
    Positive(i32, i32),
    /// One of these.
    OneOf(&'static [f32]),
    /// Unit vectors with this many lanes. Often an axis, so that pairs are parallel or opposite.
    Unit(usize),
    /// As `Unit`, but never an axis.
    Oblique(usize),
    /// Matrices whose diagonal dominates.
    Invertible,
    /// Matrices of -1, 0 and 1, whose determinant is exact and often 0.
    OftenSingular,
    /// A rotation as a homogeneous matrix.
    Rotation,
    /// A rotation between a scale of either sign and a translation.
    Placement,
}

const EDGE_INTEGERS: [u32; 16] =
    [0, 0, 1, 2, 3, 10, 31, 32, 33, 0xffff, 0x1_0000, 0x7fff_ffff, 0x8000_0000, 0x8000_0001, !1, !0];
const EDGE_FLOATS: [f32; 12] = [
    0.0,
    0.0,
    0.5,
    1.0,
    1.5,
    2.5,
    0.499_999_97,
    8_388_609.0,
    2_147_483_648.0,
    f32::MIN_POSITIVE,
    f32::MAX,
    f32::INFINITY,
];

impl Domain {
    pub fn draw(self, random: &mut Random) -> Words {
        match self {
            Self::Eighths if random.below(16) == 0 => Words::default(),
            Self::Unit(lanes) if random.below(3) == 0 => {
                (Vec4::AXES[random.below(lanes as u32) as usize] * random.sign()).write()
            }
            Self::Unit(lanes) | Self::Oblique(lanes) => random.direction(lanes).write(),
            Self::Invertible => {
                let noise = Mat4::from_cols_array(&core::array::from_fn(|_| random.between(-1.0, 1.0)));
                (noise + Mat4::from_diagonal(Vec4::ONE.map(|_| 4.0 * random.sign()))).write()
            }
            Self::Rotation => Mat4::from_quat(Quat::from_vec4(random.direction(4))).write(),
            Self::Placement => {
                let scale = Vec3::ONE.map(|_| random.between(0.5, 3.0) * random.sign());
                let (rotation, translation) = (Quat::from_vec4(random.direction(4)), random.direction(3).xyz());
                Mat4::from_scale_rotation_translation(scale, rotation, translation).write()
            }
            _ => core::array::from_fn(|_| UVec4::ZERO.map(|_| self.word(random))),
        }
    }

    fn word(self, random: &mut Random) -> u32 {
        match self {
            Self::Bits => match random.below(4) {
                0 => random.pick(&EDGE_INTEGERS),
                1 => random.bits(),
                2 => (random.bits().cast_signed() >> random.below(32)).cast_unsigned(),
                _ => random.below(64),
            },
            Self::Small(limit) => (random.below(2 * limit.cast_unsigned() + 1).cast_signed() - limit).cast_unsigned(),
            Self::Below(end) => random.below(end),
            _ => self.float(random).to_bits(),
        }
    }

    fn float(self, random: &mut Random) -> f32 {
        match self {
            Self::Any if random.below(8) == 0 => f32::NAN.copysign(random.sign()),
            Self::Any | Self::Number => match random.below(3) {
                0 => random.pick(&EDGE_FLOATS) * random.sign(),
                1 => Self::Magnitude(-126, 127).float(random),
                _ => Self::Eighths.float(random),
            },
            Self::Spiked if random.below(24) == 0 => random.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]),
            Self::Eighths | Self::Spiked => (random.below(129) as f32 - 64.0) / 8.0,
            Self::NonZero => (random.below(64) + 1) as f32 / 8.0 * random.sign(),
            Self::Range(low, high) if random.below(8) == 0 => random.pick(&[low, high]),
            Self::Range(low, high) => random.between(low, high),
            Self::Magnitude(low, high) => Self::Positive(low, high).float(random) * random.sign(),
            Self::Positive(low, high) => random.between(low as f32, high as f32).exp2(),
            Self::OneOf(values) => random.pick(values),
            Self::OftenSingular => random.pick(&[-1.0, 0.0, 1.0]),
            _ => unreachable!("not drawn float by float"),
        }
    }
}

/// More ways to draw from the tests' generator.
trait Draws {
    fn pick<T: Copy>(&mut self, values: &[T]) -> T;
    fn between(&mut self, low: f32, high: f32) -> f32;

    fn sign(&mut self) -> f32 {
        self.pick(&[-1.0, 1.0])
    }

    fn direction(&mut self, lanes: usize) -> Vec4 {
        Vec4::from_array(core::array::from_fn(|lane| if lane < lanes { self.between(-1.0, 1.0) } else { 0.0 }))
            .normalize()
    }
}

impl Draws for Random {
    fn pick<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.below(values.len() as u32) as usize]
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.bits() >> 8) as f32 / (1 << 24) as f32
    }
}
