use shades_core::prelude::*;

#[shader]
struct Counted<'a>(&'a mut u32);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        *self.0 += 1;
    }
}

fn main() {}
