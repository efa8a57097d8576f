//! Prints the fragment stage for a material that is assembled at run time.

use shades_core::prelude::*;
use shades_examples::material;

fn main() -> Result<(), shades_core::Error> {
    let options = material::with_material(Options::new(Glsl::Core450), material::SAMPLE.to_vec());
    println!("{}", material::paint::stage().glsl(options)?.code);
    Ok(())
}
