//! What a case takes and gives.

use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy, Debug)]
pub struct In {
    pub a: Vec4,
    pub b: Vec4,
    pub i: IVec4,
    pub u: UVec4,
}

#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Out {
    pub f: Vec4,
    pub u: UVec4,
}

impl Out {
    /// Integers must be equal. Floats may differ by 1e-3 absolute plus 1e-3 relative.
    pub fn agrees_with(&self, expected: &Self) -> bool {
        let is_close = |(got, expected): (f32, f32)| {
            if expected.is_finite() {
                (got - expected).abs() <= 1e-3 + 1e-3 * expected.abs()
            } else {
                got == expected || (got.is_nan() && expected.is_nan())
            }
        };
        self.u == expected.u && self.f.to_array().into_iter().zip(expected.f.to_array()).all(is_close)
    }
}

/// SplitMix64, so that a seed means the same inputs everywhere and always.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.bits() % limit
    }

    /// A multiple of 1/8 in [-8, 8].
    fn eighths(&mut self) -> f32 {
        (self.below(129) as f32 - 64.0) / 8.0
    }

    fn integer(&mut self) -> u32 {
        const EDGES: [i32; 7] = [0, 1, -1, 31, 32, i32::MIN, i32::MAX];
        match self.below(8) {
            0..=2 => EDGES[self.below(7) as usize].cast_unsigned(),
            3 => self.below(33).wrapping_sub(16),
            _ => self.bits(),
        }
    }
}

/// The 1,024 inputs that every case gets.
pub fn inputs() -> Vec<In> {
    let mut random = Random(2027);
    let mut input = |_| {
        let [a, b] = [(); 2].map(|()| Vec4::from([(); 4].map(|()| random.eighths())));
        let [i, u] = [(); 2].map(|()| UVec4::from([(); 4].map(|()| random.integer())));
        In { a, b, i: i.as_ivec4(), u }
    };
    (0..1024).map(&mut input).collect()
}
