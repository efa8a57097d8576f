//! A trait that closures and structs both implement.

#[shader(closures)]
mod shapes {
    use super::*;

    pub trait Field {
        const WEIGHTS: [f32; 2] = [1.0, 2.0];

        fn at(&self, point: Vec3) -> f32;

        fn slope(&self, point: Vec3) -> f32 {
            self.at(point + Vec3::X) - self.at(point)
        }
    }

    impl<F: Fn(Vec3) -> f32> Field for F {
        fn at(&self, point: Vec3) -> f32 {
            self(point)
        }
    }

    pub struct Plane(pub f32);

    impl Field for Plane {
        const WEIGHTS: [f32; 2] = [3.0, 5.0];

        fn at(&self, point: Vec3) -> f32 {
            point.y - self.0
        }
    }

    pub struct Union<A: Field, B: Field>(pub A, pub B);

    impl<A: Field, B: Field> Field for Union<A, B> {
        fn at(&self, point: Vec3) -> f32 {
            self.0.at(point).min(self.1.at(point))
        }
    }

    pub fn weighed<F: Field>(field: &F, point: Vec3, which: usize) -> f32 {
        field.at(point) * F::WEIGHTS[which] + field.slope(point)
    }
}

use shapes::{Field, Plane, Union, weighed};

#[shader(closures)]
fn marched(field: impl Field, mut point: Vec3) -> f32 {
    for _ in 0..3 {
        point.z += field.at(point).clamp(-1.0, 1.0);
    }
    point.z
}

fn tilted(point: Vec3) -> f32 {
    point.x + point.z
}

pub fn run(x: In) -> Out {
    let (point, which) = (x.a.xyz(), x.u.x as usize % 2);
    let cube = |point: Vec3| point.abs().max_element() - x.a.w;
    let each = weighed(&cube, point, which) + weighed(&Plane(x.b.x), point, which) + weighed(&tilted, point, which);
    let both = marched(Union(Plane(1.0), Union(cube, Plane(x.b.y))), point);
    Out { f: vec4(each, both, marched(cube, point), marched(Plane(x.b.z), point)), u: x.u }
}
