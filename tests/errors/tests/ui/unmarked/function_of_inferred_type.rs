use shades_core::prelude::*;

mod cpu {
    pub struct Grid<T>([T; 4]);

    impl<T: Copy> Grid<T> {
        pub fn new(value: T) -> Self {
            Self([value; 4])
        }

        pub fn corner(&self) -> T {
            self.0[0]
        }
    }
}

#[shader]
fn corner(height: f32) -> f32 {
    let grid = cpu::Grid::new(height);
    grid.corner()
}

fn main() {}
