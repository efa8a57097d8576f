//! Every file in `cases/` gives the CPU's values on every driver, and valid output for every target.

// The cases are awkward on purpose, and not every one needs the prelude.
#![allow(clippy::all, unused_imports)]

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
