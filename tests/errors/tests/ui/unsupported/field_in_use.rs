use shades_core::prelude::*;

#[shader]
struct Mesh {
    points: Vec<Vec3>,
}

#[shader]
fn centre(mesh: &Mesh) -> Vec3 {
    mesh.points.iter().sum::<Vec3>() / mesh.points.len() as f32
}

fn main() {}
