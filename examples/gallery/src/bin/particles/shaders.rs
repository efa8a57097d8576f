//! Particles that flow along Aizawa's attractor, and the streaks of light that they leave.

use gallery::shading::{Screen, random, tone_map};
use shades_core::glam::camera::rh::{proj::directx, view::look_at_mat4};
use shades_core::prelude::*;
use std::f32::consts::TAU;

pub const COUNT: u32 = 1 << 17;
/// The seconds that one dispatch simulates.
pub const STEP: f32 = 1.0 / 60.0;
/// The particles follow one another in this many ribbons.
const RIBBONS: u32 = 5;
/// The seconds from a particle's start to its next.
pub const LIFE: f32 = 12.0;

#[shader]
#[derive(Clone, Copy)]
pub struct Particle {
    pub position: Vec3,
    /// In seconds. It waits, unseen, while this is negative.
    pub age: f32,
}

#[shader]
impl Particle {
    /// Plain Rust too: the host makes the first particles with it.
    pub fn spawn(index: u32) -> Self {
        let [across, delay] = [0, 1].map(|salt| random(uvec2(index, salt)));
        let ribbon = (index % RIBBONS) as f32 / RIBBONS as f32;
        let source = Vec2::from_angle(TAU * ribbon) * (0.2 + 0.06 * across * across);
        Self { position: source.extend(-0.1), age: -LIFE * delay }
    }

    fn flow(&mut self, seconds: f32) {
        let midway = Self { position: self.position + self.velocity() * seconds / 2.0, ..*self };
        self.position += midway.velocity() * seconds;
    }

    fn velocity(self) -> Vec3 {
        let Vec3 { x, y, z } = self.position;
        let rise = 0.6 + 0.95 * z - z.powi(3) / 3.0 - (x * x + y * y) * (1.0 + 0.25 * z) + 0.1 * z * x.powi(3);
        0.6 * vec3((z - 0.7) * x - 3.5 * y, 3.5 * x + (z - 0.7) * y, rise)
    }
}

#[shader(compute(64))]
pub fn advance(#[builtin(global_invocation_id)] id: UVec3, #[storage] particles: &mut [Particle]) {
    if let Some(particle) = particles.get_mut(id.x as usize) {
        particle.age += STEP;
        if particle.age > LIFE {
            *particle = Particle { age: particle.age - LIFE, ..Particle::spawn(id.x) };
        }
        if particle.age > 0.0 {
            particle.flow(particle.age.min(STEP));
        }
    }
}

#[shader]
pub struct Streak {
    #[builtin(position)]
    pub clip: Vec4,
    pub light: Vec3,
}

/// A line for each particle: its head, and then its tail.
#[shader(vertex)]
pub fn streak(
    #[builtin(vertex_index)] index: u32,
    #[storage] particles: &[Particle],
    #[uniform] camera: Mat4,
) -> Streak {
    let particle = particles[index as usize / 2];
    let (velocity, behind) = (particle.velocity(), (index % 2) as f32);
    let colour = vec3(0.04, 0.3, 1.0).lerp(vec3(1.0, 0.22, 0.04), velocity.length().smoothstep(1.0, 2.9));
    let position = particle.position - velocity * 0.05 * behind;
    Streak { clip: camera * position.extend(1.0), light: colour * particle.age.min(LIFE - particle.age).saturate() }
}

#[shader(fragment)]
pub fn glow(streak: Streak) -> Vec4 {
    streak.light.extend(1.0)
}

/// Turns the sum of all streaks into a picture.
#[shader(fragment)]
pub fn develop(screen: Screen, light: &Texture2D) -> Vec4 {
    // A line is one pixel wide, so a larger picture spreads the light more thinly.
    let exposure = light.size().y as f32 * 9.0 / COUNT as f32;
    tone_map(light.load(screen.pixel.xy().as_uvec2()).xyz() * exposure + vec3(0.004, 0.005, 0.012)).extend(1.0)
}

pub fn camera(time: f32, aspect: f32) -> Mat4 {
    let eye = Quat::from_rotation_z(time * 0.1) * vec3(4.4, 0.0, 2.3);
    directx::perspective(0.62, aspect, 0.1, 20.0) * look_at_mat4(eye, vec3(0.0, 0.0, 0.55), Vec3::Z)
}
