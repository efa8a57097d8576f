use shades_core::shader;

trait Blend {
    fn lerp(self, other: Self, weight: f32) -> Self;
}

impl Blend for f32 {
    fn lerp(self, other: Self, _: f32) -> Self {
        other
    }
}

#[shader]
fn halfway(from: f32, to: f32) -> f32 {
    from.lerp(to, 0.5)
}

fn main() {}
