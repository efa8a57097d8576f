use shades_core::prelude::*;

#[shader]
trait Real: Copy {
    fn halved(self) -> Self;
}

#[shader]
impl Real for f64 {
    fn halved(self) -> f64 {
        self / 2.0
    }
}

fn main() {}
