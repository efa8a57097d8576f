//! The facts that the macro writes without asking rustc, because it sees the types.

#![allow(non_upper_case_globals)]

use super::Known;
use super::scope::*;
use crate::graph::Fact;
pub use types::*;

mod types {
    pub use core::primitive::{bool, f32, i32, u32, usize};
    pub use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};
}

const fn fact_of<K: Known>(_: &impl Fn() -> K) -> Fact {
    match K::FACT {
        // The macro has made sure that no other function hides this one.
        Fact::Exact(exact) => exact.callee,
        fact => fact,
    }
}

shades_macros::seen_callees!();
