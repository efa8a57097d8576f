//! Meshes from formulas.

use shades_core::prelude::*;
use std::f32::consts::{PI, TAU};

/// One struct is both the host's vertex and the shader's.
#[shader]
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
}

/// A list of triangles.
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// A square from -1 to 1 that faces up.
    pub fn square() -> Self {
        Self::grid(UVec2::ONE, |at| Vertex { position: vec3(at.y, 0.5, at.x) * 2.0 - 1.0, normal: Vec3::Y })
    }

    /// A sphere of radius 1.
    pub fn sphere(segments: u32) -> Self {
        Self::grid(uvec2(segments, segments / 2), |at| {
            let normal = Quat::from_rotation_y(at.x * TAU) * Quat::from_rotation_x(at.y * PI) * Vec3::NEG_Y;
            Vertex { position: normal, normal }
        })
    }

    /// A tube of this radius along [`trefoil`].
    pub fn knot(radius: f32) -> Self {
        Self::grid(uvec2(32, 256), |at| {
            let frame = trefoil(at.y);
            let normal = frame.transform_vector3(Vec2::from_angle(at.x * TAU).extend(0.0));
            Vertex { position: frame.w_axis.xyz() + normal * radius, normal }
        })
    }

    /// `vertex` takes coordinates from 0 to 1.
    fn grid(cells: UVec2, vertex: impl Fn(Vec2) -> Vertex) -> Self {
        let points = |count: UVec2| (0..count.y).flat_map(move |y| (0..count.x).map(move |x| uvec2(x, y)));
        let row = cells.x + 1;
        let corners = |cell: UVec2| [0, 1, row + 1, 0, row + 1, row].map(|step| cell.y * row + cell.x + step);
        Self {
            vertices: points(cells + 1).map(|point| vertex(point.as_vec2() / cells.as_vec2())).collect(),
            indices: points(cells).flat_map(corners).collect(),
        }
    }
}

/// A place on a knot with a radius of about 1, as `along` goes from 0 to 1. Its `z` axis follows the curve.
pub fn trefoil(along: f32) -> Mat4 {
    let point = |along: f32| {
        let turn = |times: f32| Vec2::from_angle(times * TAU * along);
        ((turn(1.0) - 2.0 * turn(-2.0)) / 3.0).extend(0.33 * turn(3.0).y)
    };
    let forward = (point(along + 0.001) - point(along - 0.001)).normalize();
    let side = Vec3::Z.cross(forward).normalize();
    Mat4::from_mat3_translation(mat3(side, forward.cross(side), forward), point(along))
}
