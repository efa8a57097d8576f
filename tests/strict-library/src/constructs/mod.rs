//! A module for each family of Rust's constructs. Each uses them itself, and has items on which another crate can.

pub mod assertions;
pub mod closures;
pub mod combinators;
pub mod enums;
pub mod generics;
pub mod loops;
pub mod methods;
pub mod operators;
