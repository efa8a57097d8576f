use shades_core::prelude::*;

#[shader]
struct Countdown(u32);

#[shader]
impl Iterator for Countdown {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.0)
    }
}

impl Countdown {
    fn count(self) -> usize {
        0
    }
}

fn main() {}
