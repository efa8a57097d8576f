//! `Index` of one's own on glam's vectors and on arrays.

use core::ops::{Index, IndexMut};

#[derive(Clone, Copy)]
enum Axis {
    Across,
    Up,
}

impl Index<Axis> for Vec3 {
    type Output = f32;

    fn index(&self, axis: Axis) -> &f32 {
        match axis {
            Axis::Across => &self.z,
            Axis::Up => &self.y,
        }
    }
}

impl<T> Index<Axis> for [T; 4] {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        &self[3 - axis as usize]
    }
}

impl<T> IndexMut<Axis> for [T; 4] {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self[3 - axis as usize]
    }
}

pub fn run(x: In) -> Out {
    let axis = if x.u.x % 2 == 1 { Axis::Up } else { Axis::Across };
    let (point, mut counts): (Vec3, [u32; 4]) = (x.a.xyz(), (x.u % 100).to_array());
    counts[axis] += counts[Axis::Up] + counts[0];
    Out { f: vec4(point[axis], point[Axis::Up], point[0], 0.0), u: UVec4::from_array(counts) }
}
