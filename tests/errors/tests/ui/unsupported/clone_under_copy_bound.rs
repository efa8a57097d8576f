use shades_core::prelude::*;

#[shader]
trait Twice: Copy {
    fn twice(&self) -> [Self; 2] {
        [*self, self.clone()]
    }
}

fn main() {}
