//! Functions that have the names of this crate's dependencies, each under an attribute of its own.

use shades_core::prelude::*;
use shades_tests::{In, Out, case};

#[shader]
fn glow(x: f32) -> f32 {
    x * 3.0
}

mod elsewhere {
    #[shades_core::shader]
    pub fn encase<T>(value: T) -> [T; 1] {
        [value]
    }
}
use elsewhere::*;

#[test]
fn the_functions_are_called() {
    #[shader]
    fn core(x: u32) -> u32 {
        x ^ 5
    }

    #[shader]
    fn run(input: In) -> Out {
        let [u] = encase::<u32>(core(input.u.x));
        Out { f: input.a.map(glow) + glow(encase(input.b.x)[0]), u: UVec4::splat(u) }
    }

    case!(run).check();
}
