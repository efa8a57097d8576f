use shades_core::prelude::*;

#[shader]
struct Varyings {
    clip: Vec4,
    uv: Vec2,
}

#[shader(vertex)]
fn vertex(uv: Vec2) -> Varyings {
    Varyings { clip: uv.xyxy(), uv }
}

#[shader(fragment)]
fn fragment(varyings: Varyings) -> Vec4 {
    varyings.clip
}

fn main() {
    RenderProgram::new(vertex::stage(), fragment::stage());
}
