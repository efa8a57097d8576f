//! The facts that the macro writes without asking rustc, because it sees the types.

#![allow(non_upper_case_globals)]

use super::scope::*;
use super::{Known, Scalars, Value};
use crate::graph::{Fact, ReadConstant, Type};
pub use types::*;

mod types {
    pub use core::primitive::{bool, f32, i32, isize, u32, usize};
    pub use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};
}

const fn fact_of<K: Known>(_: &impl Fn() -> K) -> Fact {
    match K::FACT {
        // The macro has made sure that no other function hides this one.
        Fact::Exact(exact) => exact.callee,
        fact => fact,
    }
}

/// A constant whose type needs no inference, and so no closure to read it.
pub struct Evaluated<T>(pub T);

impl<T: Value + Sync> ReadConstant for Evaluated<T> {
    fn read(&self, scalars: &mut Scalars) -> &'static Type {
        self.0.write_parts(scalars);
        T::SHADER_TYPE
    }
}

/// Views a byte string as a graph's records.
pub const fn records(bytes: &'static [u8]) -> &'static [[u8; 16]] {
    bytes.as_chunks().0
}

shades_macros::seen_callees!();
