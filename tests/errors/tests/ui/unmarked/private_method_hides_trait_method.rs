use shades_core::prelude::*;

#[shader]
pub trait Shape {
    fn area(&self) -> f32 {
        1.0
    }
}

mod square {
    #[shades_core::shader]
    pub struct Square(f32);

    impl Square {
        fn area(&self) -> f32 {
            self.0
        }
    }

    #[shades_core::shader]
    impl super::Shape for Square {}
}

fn main() {}
