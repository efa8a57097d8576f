//! An item that a macro writes hides a glob's name, except in an import.

trait Sampler {
    fn next(&mut self) -> u32;
}

struct Options(u32);

impl Sampler for Options {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(5).wrapping_add(1);
        self.0
    }
}

fn dpdx(value: u32) -> u32 {
    value ^ 1
}

fn vec3<const N: u32>() -> u32 {
    N
}

mod discard {
    pub const BIAS: u32 = 4;

    pub fn threshold() -> u32 {
        3
    }
}

fn max(a: u32, b: u32) -> u32 {
    a ^ b
}

/// It is not std's, although it has a generic hasher too.
trait Hash {
    fn hash<H: Sampler>(&self, hasher: &mut H) -> u32;
}

impl Hash for u32 {
    fn hash<H: Sampler>(&self, hasher: &mut H) -> u32 {
        self ^ hasher.next()
    }
}

/// A generic parameter has hidden bounds too, whose items must not be in the way.
trait Random {
    type Id;
    const TYPE: u32;

    fn sample(seed: u32) -> Self;
    fn write(&mut self, value: u32) -> Self::Id;
}

impl Random for u32 {
    type Id = u32;
    const TYPE: u32 = 3;

    fn sample(seed: u32) -> Self {
        seed.rotate_left(5)
    }

    fn write(&mut self, value: u32) -> u32 {
        *self ^ value
    }
}

fn drawn<T: Random>(seed: u32) -> T::Id {
    T::sample(seed).write(T::TYPE)
}

trait LightIterator {
    fn step(self) -> u32;
}

impl LightIterator for Options {
    fn step(self) -> u32 {
        self.0 / 3
    }
}

fn stepped<L: LightIterator>(lights: L) -> u32 {
    lights.step()
}

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Sub,
}

fn through_a_glob(value: u32) -> u32 {
    use self::discard::*;
    use Operation::{Add as Plus, Sub as Minus};
    max(value, BIAS) ^ if value > 5 { Plus } else { Minus } as u32
}

pub fn run(x: In) -> Out {
    let (mut first, [second]) = (Options(dpdx(x.u.x)), [x.u.y].map(dpdx).map(Options));
    let inner = {
        fn dpdx(value: u32) -> u32 {
            value / 2
        }
        dpdx(x.u.z)
    };
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            x.u.w.hash(&mut first),
            stepped(second),
            inner + vec3::<3>() + discard::threshold(),
            through_a_glob(x.u.w) ^ drawn::<u32>(x.u.x),
        ),
    }
}
