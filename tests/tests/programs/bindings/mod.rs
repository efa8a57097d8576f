//! Where a program meets its host: bindings, bytes, and values that are given at emit time.

mod automatic;
mod bytes;
