//! Each family of Rust's constructs, with its namesake in `shades_strict_library::constructs`.
//!
//! Every case calls the library's functions that use the constructs. It also uses them itself on the library's types,
//! and hands its own types and closures to the library's generic code.

mod assertions;
mod closures;
mod combinators;
mod enums;
mod generics;
mod loops;
mod methods;
mod operators;
