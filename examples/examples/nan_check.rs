//! Prints the mesh shader's fragment stage with a check for NaN added to it.

use shades_core::prelude::*;
use shades_examples::{mesh, nan_check};

fn main() -> Result<(), shades_core::Error> {
    let options = Options::new(Glsl::Core450).rewrite(nan_check::paint_nan);
    println!("{}", mesh::mesh_fs::stage().glsl(options)?.code);
    Ok(())
}
