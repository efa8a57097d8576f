use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(frag_depth)]
    depth: f32,
}

#[shader(fragment(early_tests))]
fn fragment() -> Data {
    loop {}
}

fn main() {}
