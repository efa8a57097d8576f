use core::ops::{Add, Index, IndexMut, Mul, MulAssign, Neg};
use shades_core::prelude::*;
use shades_strict_library::constructs::operators::{Residue, Wheel, scrambled, stirred};
use shades_tests::{In, Out, Trace, case};

#[shader]
#[derive(Clone, Copy)]
struct Gain(f32);

#[shader]
impl Add for Gain {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0 + 1.0)
    }
}

#[shader]
impl Neg for Gain {
    type Output = Self;

    fn neg(self) -> Self {
        Self(1.0 - self.0)
    }
}

#[shader]
impl MulAssign<u32> for Gain {
    fn mul_assign(&mut self, times: u32) {
        self.0 *= times as f32 * 0.5;
    }
}

#[shader]
impl Mul<Gain> for Residue {
    type Output = f32;

    fn mul(self, gain: Gain) -> f32 {
        self.0 as f32 * gain.0
    }
}

#[shader]
struct Stereo(Gain, Gain);

#[shader]
impl Index<Residue> for Stereo {
    type Output = Gain;

    fn index(&self, index: Residue) -> &Gain {
        if index.0 < 125 { &self.0 } else { &self.1 }
    }
}

#[shader]
impl IndexMut<Residue> for Stereo {
    fn index_mut(&mut self, index: Residue) -> &mut Gain {
        if index.0 < 125 { &mut self.0 } else { &mut self.1 }
    }
}

#[shader]
fn run(x: In) -> Out {
    let [mut plain, mut assigning, mut indexed] = [Trace(0); 3];
    let (a, b) = (Residue(x.u.x % 251), Residue(x.u.y % 251));
    plain.all([a + b, a - b, a * b, a / b, a % b, a & b, a | b, a ^ b, a << b, a >> b].map(|it| it.0));
    plain.all([-a, !a, x.u.z * b].map(|it| it.0));

    let mut each = [a; 10];
    each[0] += b.0;
    each[1] -= b.0;
    each[2] *= b.0;
    each[3] /= b.0;
    each[4] %= b.0;
    each[5] &= b.0;
    each[6] |= b.0;
    each[7] ^= b.0;
    each[8] <<= b.0;
    each[9] >>= b.0;
    assigning.all(each.map(|it| it.0));

    let mut wheel = Wheel([a, b, -a, -b]);
    wheel[a] = wheel[b];
    wheel[!b] += x.u.w;
    indexed.all(wheel.0.map(|it| it.0));

    let (gains, stereo) = (Wheel(x.a.to_array().map(Gain)), Stereo(Gain(x.b.x), Gain(x.b.y)));
    Out {
        f: vec4(stirred(gains, a).0, stereo[a].0, stirred(stereo, b).0, a * gains[b]),
        u: uvec4(scrambled(a, b).0, plain.0, assigning.0, indexed.0),
    }
}

#[test]
fn operators_and_indexing() {
    case!(run).check();
}
