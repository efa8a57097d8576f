use shades_core::prelude::*;

#[shader]
trait Doubled {
    fn doubled(self) -> Self;
}

#[shader]
struct Pair<T>(T, T);

#[shader]
impl<T: Copy + std::ops::Add<Output = T>> Doubled for Pair<T> {
    fn doubled(self) -> Self {
        Self(self.0 + self.0, self.1 + self.1)
    }
}

fn on_the_cpu(pair: Pair<f64>) -> Pair<f64> {
    Doubled::doubled(pair)
}

fn main() {}
