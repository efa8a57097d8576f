//! The errors that only a build shows. The cases in `tests/ui` are merely checked.
//!
//! Syntax that rustc reads and the macro does not is an error, and no panic in `glsl`:
//!
//! ```compile_fail
//! # use shades_core::prelude::*;
//! # struct Sum<const A: i32, const B: i32>;
//! # impl<const A: i32, const B: i32> Sum<A, B> { const VALUE: i32 = A + B; }
//! #[shader(compute(1))]
//! fn is_small(#[storage] value: &mut i32) {
//!     *value = if let [..Sum::<1, 2>::VALUE] = [*value] { 1 } else { 0 };
//! }
//! # fn main() { _ = std::panic::catch_unwind(|| ComputeProgram::new(is_small::stage()).glsl(Glsl::Core450)); }
//! ```
//!
//! With parentheses it reads the same program:
//!
//! ```
//! # use shades_core::prelude::*;
//! # struct Sum<const A: i32, const B: i32>;
//! # impl<const A: i32, const B: i32> Sum<A, B> { const VALUE: i32 = A + B; }
//! #[shader(compute(1))]
//! fn is_small(#[storage] value: &mut i32) {
//!     *value = if let [(..Sum::<1, 2>::VALUE)] = [*value] { 1 } else { 0 };
//! }
//! # fn main() { ComputeProgram::new(is_small::stage()).glsl(Glsl::Core450).unwrap(); }
//! ```
