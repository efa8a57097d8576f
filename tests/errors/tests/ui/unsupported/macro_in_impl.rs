use shades_core::prelude::*;

#[shader]
trait Shape {
    fn area(&self) -> f32 {
        1.0
    }
}

macro_rules! area {
    ($value:expr) => {
        fn area(&self) -> f32 {
            $value
        }
    };
}

#[shader]
impl Shape for f32 {
    area!(2.0);
}

fn main() {}
