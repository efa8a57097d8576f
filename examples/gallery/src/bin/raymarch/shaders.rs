//! A scene of signed distances. [`render`] is the one function that the CPU and the GPU both run.

use gallery::shading::{Screen, rainbow, tone_map};
use shades_core::prelude::*;
use std::f32::consts::TAU;

const TO_SUN: Vec3 = vec3(-0.6, 0.64, 0.48);
/// Every shape is within this distance of the origin.
const REACH: f32 = 1.4;
const FLOOR: f32 = -1.15;

/// Shows the CPU's picture on the left, and runs [`render`] for the right.
#[shader(fragment)]
pub fn side_by_side(screen: Screen, from_cpu: &Texture2D, #[uniform] time: f32) -> Vec4 {
    let (pixel, size) = (screen.pixel.xy().as_uvec2(), from_cpu.size());
    match pixel.x.checked_sub(size.x) {
        None => from_cpu.load(pixel),
        Some(x) => render(pixel.with_x(x), size, time),
    }
}

/// The linear colour of one pixel.
#[shader]
pub fn render(pixel: UVec2, size: UVec2, time: f32) -> Vec4 {
    let at = (2.0 * pixel.as_vec2() + 1.0 - size.as_vec2()) / size.min_element() as f32;
    let camera = Quat::from_rotation_x(-0.3);
    let ray = Ray { origin: camera * vec3(0.0, -0.2, 5.0), direction: camera * vec3(at.x, -at.y, -3.3).normalize() };
    let scene = Scene::at(time);
    let light = match scene.march(ray) {
        Some(point) => scene.shade(point, ray.direction),
        None => scene.background(ray),
    };
    tone_map(light).extend(1.0)
}

#[shader]
#[derive(Clone, Copy)]
struct Ray {
    origin: Vec3,
    direction: Vec3,
}

#[shader]
impl Ray {
    fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The stretch of the ray that is near enough to the shapes to be worth marching.
    fn within(self, radius: f32) -> Option<std::ops::Range<f32>> {
        let nearest = -self.origin.dot(self.direction);
        let squared = radius * radius - self.at(nearest).length_squared();
        (squared > 0.0).then(|| (nearest - squared.sqrt()).max(0.02)..nearest + squared.sqrt())
    }
}

/// Drops that melt into a ring.
#[shader]
struct Scene {
    ring_axis: Vec3,
    /// The centre and radius of each.
    drops: [Vec4; 5],
}

#[shader]
impl Scene {
    fn at(time: f32) -> Self {
        let drops = std::array::from_fn(|index| {
            let phase = index as f32 * TAU / 5.0;
            let swing = (vec3(0.7, 0.9, 0.5) * time + vec3(phase, 2.0 * phase + 1.0, phase + 1.6)).sin();
            (swing * vec3(0.72, 0.62, 0.4)).extend(0.3 - 0.02 * index as f32)
        });
        Self { ring_axis: vec3(0.6 * (0.6 * time + 2.6).sin(), 1.0, 0.5).normalize(), drops }
    }

    fn distance(&self, point: Vec3) -> f32 {
        let height = point.dot(self.ring_axis);
        let ring = vec2((point - self.ring_axis * height).length() - 0.9, height).length() - 0.15;
        self.drops.iter().map(|drop| point.distance(drop.xyz()) - drop.w).fold(ring, melt)
    }

    fn march(&self, ray: Ray) -> Option<Vec3> {
        let stretch = ray.within(REACH)?;
        let mut travelled = stretch.start;
        for _ in 0..80 {
            match self.distance(ray.at(travelled)) {
                ..0.001 => return Some(ray.at(travelled)),
                free => travelled += free,
            }
            if travelled > stretch.end {
                break;
            }
        }
        None
    }

    /// From 0 in shadow to 1 in the sun. A ray that passes close to a shape is in its penumbra.
    fn sunlit(&self, origin: Vec3) -> f32 {
        let ray = Ray { origin, direction: TO_SUN };
        let Some(stretch) = ray.within(REACH + 0.4) else { return 1.0 };
        let (mut travelled, mut lit) = (stretch.start, 1.0_f32);
        while travelled < stretch.end && lit > 0.0 {
            let free = self.distance(ray.at(travelled));
            lit = lit.min(9.0 * free / travelled);
            travelled += free.clamp(0.02, 0.1);
        }
        lit.smoothstep(0.0, 1.0)
    }

    fn shade(&self, point: Vec3, direction: Vec3) -> Vec3 {
        let slopes = Vec3::AXES.map(|axis| self.distance(point + axis * 0.002) - self.distance(point - axis * 0.002));
        let normal = Vec3::from_array(slopes).normalize();
        let open = (self.distance(point + normal * 0.25) / 0.25).clamp(0.2, 1.0);
        let colour = rainbow(0.85 + 0.2 * point.x + 0.16 * point.y) * 0.7;
        let diffuse = colour * (normal.dot(TO_SUN).max(0.0) * self.sunlit(point) + sky(normal) * open);
        let mirrored = self.background(Ray { origin: point, direction: direction.reflect(normal) });
        diffuse.lerp(mirrored, 0.06 + 0.7 * (1.0 + direction.dot(normal)).saturate().powi(4))
    }

    /// The tiled floor and the sky.
    fn background(&self, ray: Ray) -> Vec3 {
        if ray.direction.y > -0.001 {
            return sky(ray.direction) + 14.0 * ray.direction.dot(TO_SUN).smoothstep(0.97, 0.995);
        }
        let distance = (FLOOR - ray.origin.y) / ray.direction.y;
        let point = ray.at(distance);
        let waves = (Vec2::from_angle(0.6).rotate(point.xz()) * 3.5).sin();
        let edge = 0.003 * distance * distance;
        let tile = f32::lerp(0.16, 0.3, (waves.x * waves.y).smoothstep(-edge - 0.001, edge + 0.001));
        let floor = tile * (vec3(1.0, 0.88, 0.72) * self.sunlit(point) + sky(Vec3::Y) + 0.1);
        floor.lerp(sky(Vec3::X), distance.smoothstep(5.0, 17.0))
    }
}

/// A minimum that rounds off the crease between two shapes.
#[shader]
fn melt(a: f32, b: f32) -> f32 {
    let overlap = (1.0 - (a - b).abs() / 0.4).max(0.0);
    a.min(b) - overlap * overlap * 0.1
}

#[shader]
fn sky(direction: Vec3) -> Vec3 {
    vec3(0.32, 0.4, 0.56).lerp(vec3(0.1, 0.2, 0.45), direction.y.saturate())
}
