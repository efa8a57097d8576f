//! Runs every numeric method, on every type that has it, on the drivers against the CPU.
//!
//! The table is in `scalars`, `integers`, `vectors`, `transforms` and `constants`, and `table` explains its form.

mod coverage;
mod data;
mod domain;
mod run;
mod spelling;
mod table;

mod constants;
mod integers;
mod scalars;
mod transforms;
mod vectors;
