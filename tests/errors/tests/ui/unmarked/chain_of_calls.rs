use shades_core::prelude::*;

mod cpu {
    pub struct Random(u32);

    impl Random {
        pub fn seeded(seed: u32) -> Self {
            Self(seed)
        }

        pub fn next(&mut self) -> u32 {
            self.0
        }
    }
}

#[shader]
fn roll(seed: u32) -> u32 {
    let mut random = cpu::Random::seeded(seed);
    random.next() + random.next()
}

fn main() {}
