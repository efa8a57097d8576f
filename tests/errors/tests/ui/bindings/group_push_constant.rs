use shades_core::prelude::*;

#[shader(bind_group)]
struct Material {
    #[push_constant]
    tint: Vec4,
}

fn main() {}
