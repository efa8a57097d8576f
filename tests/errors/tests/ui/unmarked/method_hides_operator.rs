use shades_core::prelude::*;

#[shader]
struct Meters(f32);

#[shader]
impl std::ops::Neg for Meters {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Meters {
    fn neg(self) -> Self {
        self
    }
}

fn main() {}
