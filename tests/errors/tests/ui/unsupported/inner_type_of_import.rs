use shades_core::prelude::*;

mod sizes {
    pub const LEN: usize = 2;
}

#[shader]
fn first(x: f32) -> f32 {
    if x > 0.0 {
        use sizes::LEN;
        struct Row([f32; LEN]);
        return Row([x; LEN]).0[0];
    }
    x
}

fn main() {}
