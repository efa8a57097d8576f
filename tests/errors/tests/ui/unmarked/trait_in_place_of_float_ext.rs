pub trait FloatExt {
    fn lerp(self, other: Self, weight: f32) -> Self;
}

impl FloatExt for f32 {
    fn lerp(self, other: Self, _: f32) -> Self {
        other
    }
}

#[shades_core::shader]
mod shaders {
    use super::FloatExt;
    use shades_core::prelude::*;

    pub fn halfway(v: Vec2) -> f32 {
        v.x.lerp(v.y, 0.5)
    }
}

fn main() {}
