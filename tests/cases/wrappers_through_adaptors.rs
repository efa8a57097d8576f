//! Adaptors hand a type with `Deref` to closures whose parameters have no types, also in a `for` loop.

use shades_tests::Trace;

#[derive(Clone, Copy)]
struct Tagged(u32, u32);

impl core::ops::Deref for Tagged {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.1
    }
}

pub fn run(input: In) -> Out {
    let all = [Tagged(input.u.x, 1), Tagged(input.u.y, 2), Tagged(input.u.z, 3)];
    let (mut trace, mut passed) = (Trace(0), 0);
    for value in all.iter().inspect(|tagged| passed += ***tagged).filter(|tagged| tagged.0 % 2 == 0).map(|tagged| **tagged) {
        trace.note(value);
    }
    Out { f: Vec4::ZERO, u: UVec4::new(trace.0, passed, 0, 0) }
}
