//! Beads with an oily sheen. They take a vertex buffer, an instance buffer, two descriptor sets and a push constant.

use gallery::mesh::Vertex;
use gallery::shading::{rainbow, tone_map};
use shades_core::prelude::*;
use std::f32::consts::TAU;

#[shader]
pub struct Camera {
    pub world_to_clip: Mat4,
    pub eye: Vec3,
}

#[shader]
pub struct Bead {
    pub centre: Vec3,
    /// From 0 to 1 along the knot.
    pub along: f32,
}

#[shader]
pub struct Lamp {
    pub direction: Vec3,
    pub colour: Vec3,
}

#[shader(bind_group)]
pub struct Studio<'a> {
    #[uniform]
    ambient: &'a Vec3,
    #[storage]
    lamps: &'a [Lamp],
}

#[shader]
pub struct Varyings {
    #[builtin(position)]
    clip: Vec4,
    position: Vec3,
    normal: Vec3,
    along: f32,
}

#[shader(vertex)]
pub fn place(
    vertex: Vertex,
    #[instance] bead: Bead,
    #[uniform] camera: &Camera,
    #[push_constant] time: f32,
) -> Varyings {
    let radius = 0.052 + 0.022 * (3.0 * TAU * bead.along - 2.0 * time).sin();
    let position = bead.centre + vertex.position * radius;
    Varyings { clip: camera.world_to_clip * position.extend(1.0), position, normal: vertex.normal, along: bead.along }
}

#[shader(fragment)]
pub fn shine(v: Varyings, #[uniform] camera: &Camera, #[bind_group] studio: &Studio) -> Vec4 {
    let (normal, to_eye) = (v.normal.normalize(), (camera.eye - v.position).normalize());
    let colour = rainbow(v.along + 0.25 * (1.0 - normal.dot(to_eye)));
    let reflected = studio.lamps.iter().map(|lamp| {
        let highlight = normal.dot((lamp.direction + to_eye).normalize()).max(0.0).powi(64);
        lamp.colour * (colour * normal.dot(lamp.direction).max(0.0).powi(2) + highlight)
    });
    tone_map(reflected.sum::<Vec3>() + colour * *studio.ambient).extend(1.0)
}
