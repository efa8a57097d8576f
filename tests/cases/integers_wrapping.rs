//! `Wrapping`, with which a hash runs in a debug build too.

use core::num::Wrapping;

const FACTOR: Wrapping<u32> = Wrapping(747_796_405);

struct Pcg {
    state: Wrapping<u32>,
}

impl Pcg {
    fn next(&mut self) -> u32 {
        self.state = self.state * FACTOR + Wrapping(2_891_336_453);
        let mut word = (self.state >> ((self.state.0 >> 28) + 4) as usize) ^ self.state;
        word *= 277_803_737;
        word ^= word >> 22;
        word <<= 33;
        word.0
    }
}

pub fn run(x: In) -> Out {
    let mut random = Pcg { state: Wrapping(x.u.x) };
    let (a, b) = (Wrapping(x.i.x), Wrapping(x.i.y | 1));
    let mut rest = a;
    rest %= b;
    rest -= 1;
    let sum: Wrapping<i32> = [a, b].iter().map(|term| term * b + -term).sum();
    rest ^= [sum, a].iter().product::<Wrapping<i32>>();
    Out {
        f: vec4((a < b).into(), (a.max(b) == a.clone()).into(), 0.0, 0.0),
        u: uvec4(random.next(), random.next(), (-a / b - (!a & b)).0 as u32, (rest | Wrapping::default()).0 as u32),
    }
}
