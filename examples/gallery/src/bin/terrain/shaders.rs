//! Mountains from flat squares, through all five stages. Squares that are nearer get more triangles.

use gallery::shading::{Screen, random, to_srgb, tone_map};
use shades_core::prelude::*;

/// Nothing is seen beyond this distance.
pub const HORIZON: f32 = 16.0;
const TO_SUN: Vec3 = vec3(0.8, 0.36, -0.48);
const SUNLIGHT: Vec3 = vec3(2.9, 1.9, 1.15);

#[shader]
pub struct Camera {
    pub world_to_clip: Mat4,
    pub clip_to_world: Mat4,
    pub eye: Vec3,
}

#[shader]
pub struct Levels {
    #[builtin(tess_level_outer)]
    outer: [f32; 4],
    #[builtin(tess_level_inner)]
    inner: [f32; 2],
}

#[shader]
#[derive(Clone, Copy)]
pub struct Ground {
    position: Vec3,
    sunlit: f32,
}

#[shader]
pub struct Varyings {
    #[builtin(position)]
    clip: Vec4,
    ground: Ground,
    /// Each lane is 0 along one edge of the triangle.
    weights: Vec3,
}

/// The squares follow the camera in whole steps, so that their corners stay put.
#[shader(vertex)]
pub fn place(corner: Vec2, #[instance] square: Vec2, #[uniform] camera: &Camera) -> Vec2 {
    camera.eye.xz().floor() + square + corner
}

/// An edge's level depends on that edge alone, so that neighbours agree and leave no cracks.
#[shader(tess_control(4))]
pub fn divide(
    corners: [Vec2; 4],
    #[builtin(invocation_index)] index: u32,
    #[uniform] camera: &Camera,
) -> (Vec2, Levels) {
    let level = |from: Vec2, to: Vec2| 70.0 / (from.midpoint(to).distance(camera.eye.xz()) + 1.0);
    let [a, b, c, d] = corners;
    let levels = Levels { outer: [level(a, c), level(a, b), level(b, d), level(c, d)], inner: [level(a, d); 2] };
    (corners[index as usize], levels)
}

#[shader(tess_evaluation(quads, fractional_even))]
pub fn raise([a, b, c, d]: [Vec2; 4], #[builtin(tess_coord)] at: Vec3) -> Ground {
    let point = a.lerp(b, at.x).lerp(c.lerp(d, at.x), at.y);
    let position = vec3(point.x, height(point, 6).max(0.0), point.y);
    let clearance = |distance: f32| {
        let towards_sun = position + TO_SUN * distance;
        (towards_sun.y + 0.03 - height(towards_sun.xz(), 4)) / distance
    };
    let least = [0.15, 0.3, 0.55, 0.9, 1.4, 2.1].into_iter().map(clearance).fold(1.0, f32::min);
    Ground { position, sunlit: least.smoothstep(-0.06, 0.12) }
}

/// Tells the fragments where their triangle's edges are.
#[shader(geometry)]
pub fn outline(corners: [Ground; 3], out: &mut TriangleStrip<Varyings, 3>, #[uniform] camera: &Camera) {
    for (ground, weights) in corners.into_iter().zip(Vec3::AXES) {
        let clip = camera.world_to_clip * ground.position.extend(1.0);
        out.emit(Varyings { clip, ground, weights });
    }
}

#[shader(fragment)]
pub fn paint(v: Varyings, #[uniform] camera: &Camera) -> Vec4 {
    let (direction, distance) = (v.ground.position - camera.eye).normalize_and_length();
    let lit = surface(v.ground, direction, 0.002 * distance);

    // The left of the picture shows the triangles.
    let edge = 1.0 - (v.weights / fwidth(v.weights).max(Vec3::splat(1e-6))).min_element().smoothstep(0.0, 1.0);
    let wired = (lit * 0.3).lerp(vec3(0.15, 0.7, 0.9), edge * 0.6 / (1.0 + 0.2 * distance));
    let across = camera.world_to_clip.project_point3(v.ground.position).x;
    let light = wired.lerp(lit, across.smoothstep(-0.6, -0.25));

    let haze = (distance / HORIZON).saturate().powf(2.5);
    to_srgb(tone_map(light.lerp(sky(direction), haze))).extend(1.0)
}

#[shader(fragment)]
pub fn backdrop(screen: Screen, #[uniform] camera: &Camera) -> Vec4 {
    let direction = (camera.clip_to_world.project_point3(screen.at.extend(0.0)) - camera.eye).normalize();
    to_srgb(tone_map(sky(direction))).extend(1.0)
}

/// Water, grass, rock or snow. Slopes are measured over the distance `step`.
#[shader]
fn surface(Ground { position, sunlit }: Ground, direction: Vec3, step: f32) -> Vec3 {
    let [here, east, south] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|axis| height(position.xz() + axis * step, 9));
    let normal = vec3(here - east, step, here - south).normalize();
    let grass = vec3(0.07, 0.1, 0.025).lerp(vec3(0.025, 0.055, 0.02), noise(position.xz() * 9.0));
    let rock = vec3(0.15, 0.125, 0.11);
    let colour = rock
        .lerp(grass, (normal.y - here * 0.35).smoothstep(0.5, 0.7))
        .lerp(Vec3::splat(0.7), (here + normal.y * 0.9).smoothstep(1.45, 1.55));
    let land = colour * (SUNLIGHT * normal.dot(TO_SUN).max(0.0) * sunlit + vec3(0.2, 0.3, 0.5) * normal.y);

    let deep = vec3(0.02, 0.11, 0.1).lerp(vec3(0.003, 0.025, 0.05), (-here * 8.0).saturate()) * (0.5 + 0.5 * sunlit);
    let water = deep.lerp(sky(direction.reflect(Vec3::Y)), 0.04 + (1.0 + direction.y).saturate().powi(5));
    water.lerp(land, here.smoothstep(0.0, 0.008))
}

#[shader]
fn sky(direction: Vec3) -> Vec3 {
    let glow = direction.dot(TO_SUN).saturate().powi(4);
    vec3(0.3, 0.37, 0.52).lerp(vec3(0.04, 0.13, 0.42), (direction.y * 6.0).saturate()) + vec3(1.0, 0.5, 0.15) * glow
}

/// Ridges upon ridges, each half the size of the last. Valleys get less of the detail.
#[shader]
fn height(point: Vec2, octaves: u32) -> f32 {
    let (mut point, mut amplitude, mut sum) = (point * 0.3, 1.0, 0.0);
    for _ in 0..octaves {
        let ridge = (1.0 - (2.0 * noise(point) - 1.0).abs()).powi(2);
        sum += ridge * amplitude;
        amplitude *= 0.3 + 0.28 * ridge;
        point = vec2(1.6, 1.2).rotate(point) + 3.7;
    }
    sum - 0.36
}

/// Smooth hills from 0 to 1.
#[shader]
fn noise(point: Vec2) -> f32 {
    let (cell, within) = (point.floor().as_ivec2(), point.fract_gl());
    let at = |x, y| random((cell + ivec2(x, y)).as_uvec2());
    let blend = within * within * (3.0 - 2.0 * within);
    at(0, 0).lerp(at(1, 0), blend.x).lerp(at(0, 1).lerp(at(1, 1), blend.x), blend.y)
}
