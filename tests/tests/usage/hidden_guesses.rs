//! A name that a glob brings from another module means something else where a parameter or a block hides it.

use exported::*;
use shades_core::prelude::*;
use shades_tests::{In, Out, case};

mod exported {
    pub use core::ops::Mul as Scale;

    pub static mut STATE: u32 = 1;
}

mod inner {
    pub const STATE: u32 = 5;
}

#[shader]
trait Combine {
    fn mul(a: u32, b: u32) -> u32;
}

#[shader]
struct Sum;

#[shader]
impl Combine for Sum {
    fn mul(a: u32, b: u32) -> u32 {
        a + b
    }
}

#[shader]
fn combined<Scale: Combine>(a: u32) -> u32 {
    Scale::mul(a, 5)
}

#[shader]
fn state() -> u32 {
    use inner::*;
    STATE
}

#[shader]
fn run(x: In) -> Out {
    Out { f: Vec4::ZERO, u: uvec4(combined::<Sum>(x.u.x & 7), state(), Scale::mul(x.u.y & 7, 5), 0) }
}

#[test]
fn a_parameter_or_a_block_hides_what_a_glob_brings() {
    assert_eq!((combined::<Sum>(3), state()), (8, 5));
    assert!(!(&raw const STATE).is_null());
    case!(run).check();
}
