//! Variants that hold the structs whose names they share, imported with a glob.

#[derive(Clone, Copy)]
pub struct Plane {
    pub height: f32,
}

#[derive(Clone, Copy)]
pub struct Sphere {
    pub radius: f32,
}

#[derive(Clone, Copy)]
pub struct Cube {
    pub side: f32,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Plane(Plane),
    Sphere(Sphere),
    Cube { side: f32 },
}

use Shape::*;

fn size(shape: Shape) -> f32 {
    match shape {
        Sphere(Sphere { radius }) => radius * 2.0,
        Plane(plane) => plane.height,
        Shape::Cube { side } => -side,
    }
}

fn grown(shape: Shape, cube: Cube) -> Shape {
    use Shape::*;
    match shape {
        Cube { side } => Cube { side: side + cube.side },
        other => other,
    }
}

pub fn run(x: In) -> Out {
    let shape = match x.u.x % 3 {
        0 => Sphere(Sphere { radius: x.a.x }),
        1 => Plane(Plane { height: x.a.y }),
        _ => Shape::Cube { side: x.a.z },
    };
    Out { f: vec4(size(shape), size(grown(shape, Cube { side: x.b.x })), 0.0, 0.0), u: x.u }
}
