use shades_core::prelude::*;

#[shader(bind_group)]
enum Material {
    Plain,
}

fn main() {}
