use shades_core::prelude::*;

#[shader]
struct Lit {
    #[builtin(position)]
    clip: Vec4,
    normal: Vec3,
}

#[shader]
struct Textured {
    #[builtin(position)]
    clip: Vec4,
    uv: Vec2,
}

#[shader(vertex)]
fn vertex(position: Vec4) -> Lit {
    Lit { clip: position, normal: Vec3::Y }
}

#[shader(fragment)]
fn fragment(varyings: Textured) -> Vec4 {
    varyings.uv.xyxy()
}

fn main() {
    RenderProgram::new(vertex::stage(), fragment::stage());
}
