//! Stands in for `shades_side.rs` while the compiler is not linked, so that only the peers run.

use crate::Result;
use crate::workload::{Code, Output};

pub fn emitter(_shader: &str) -> Option<fn(Output) -> Result<Code>> {
    None
}
