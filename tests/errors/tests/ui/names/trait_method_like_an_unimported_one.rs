#[shades_core::shader]
mod blend {
    pub trait Blend {
        fn lerp(&self, end: f32, amount: f32) -> f32;
    }

    impl Blend for f32 {
        fn lerp(&self, end: f32, amount: f32) -> f32 {
            self + (end - self) * amount * amount
        }
    }

    pub fn halfway(start: f32) -> f32 {
        start.lerp(1.0, 0.5)
    }
}

fn main() {}
