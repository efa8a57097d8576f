//! Metals and plastics under a sun and a sky.

use gallery::mesh::Vertex;
use gallery::shading::tone_map;
use shades_core::prelude::*;
use std::f32::consts::{PI, TAU};

const SUNLIGHT: Vec3 = vec3(3.4, 2.7, 2.0);
const HAZE: Vec3 = vec3(0.016, 0.02, 0.032);

#[shader]
pub struct View {
    pub world_to_clip: Mat4,
    pub eye: Vec3,
    /// The direction of the sun, with length 1.
    pub to_sun: Vec3,
}

#[shader]
#[derive(Clone, Copy)]
pub struct Material {
    pub colour: Vec3,
    pub metallic: f32,
    pub roughness: f32,
}

#[shader]
pub struct Object {
    /// It scales all axes alike.
    pub to_world: Mat4,
    pub material: Material,
}

#[shader]
pub struct Varyings {
    #[builtin(position)]
    clip: Vec4,
    position: Vec3,
    normal: Vec3,
    #[interpolate(flat)]
    material: Material,
}

/// What the first pass has seen from the sun.
#[shader(bind_group)]
pub struct Shadows<'a> {
    #[uniform]
    world_to_clip: &'a Mat4,
    depths: &'a TextureDepth2D,
    nearer: &'a SamplerComparison,
}

/// The first pass writes only depth, and so needs no fragment stage.
#[shader(vertex)]
pub fn cast_shadow(vertex: Vertex, #[instance] object: Object, #[uniform] sun: &Mat4) -> Vec4 {
    *sun * object.to_world * vertex.position.extend(1.0)
}

#[shader(vertex)]
pub fn place(vertex: Vertex, #[instance] object: Object, #[uniform] view: &View) -> Varyings {
    let position = object.to_world.transform_point3(vertex.position);
    let normal = object.to_world.transform_vector3(vertex.normal);
    Varyings { clip: view.world_to_clip * position.extend(1.0), position, normal, material: object.material }
}

#[shader(fragment)]
pub fn shade(
    Varyings { position, normal, material, .. }: Varyings,
    #[uniform] view: &View,
    #[storage] balls: &[Object],
    #[bind_group] shadows: &Shadows,
) -> Vec4 {
    let (normal, to_eye) = (normal.normalize(), (view.eye - position).normalize());
    let sun = material.reflect(normal, to_eye, view.to_sun) * SUNLIGHT * sunlit(shadows, position + normal * 0.03);
    let open: f32 = balls.iter().map(|ball| 1.0 - ball.hidden_sky(position, normal)).product();
    let light = sun + material.reflect_sky(normal, to_eye) * open;
    tone_map(light.lerp(HAZE, position.length().smoothstep(2.5, 8.5))).extend(1.0)
}

#[shader]
impl Material {
    /// The share of the light from one direction that reaches the eye: Lambert's diffuse and GGX's specular.
    fn reflect(self, normal: Vec3, to_eye: Vec3, to_light: Vec3) -> Vec3 {
        let half = (to_eye + to_light).normalize();
        let [eye, light, halfway] = [to_eye, to_light, half].map(|direction| normal.dot(direction).max(1e-4));
        let width = self.roughness.powi(2);
        let facing = (width / (halfway * halfway * (width * width - 1.0) + 1.0)).powi(2) / PI;
        let visible = 0.5 / (2.0 * eye * light).lerp(eye + light, width);
        let mirrored = self.fresnel(to_eye.dot(half), 1.0);
        (self.diffuse() * (1.0 - mirrored) / PI + mirrored * facing * visible) * light
    }

    fn reflect_sky(self, normal: Vec3, to_eye: Vec3) -> Vec3 {
        let mirrored = self.fresnel(normal.dot(to_eye), 0.7 - self.roughness);
        self.diffuse() * (1.0 - mirrored) * sky(normal, 1.0) + mirrored * sky((-to_eye).reflect(normal), self.roughness)
    }

    fn diffuse(self) -> Vec3 {
        self.colour * (1.0 - self.metallic)
    }

    /// Schlick's approximation.
    fn fresnel(self, cosine: f32, grazing: f32) -> Vec3 {
        let head_on = Vec3::splat(0.04).lerp(self.colour, self.metallic);
        head_on.lerp(head_on.max(Vec3::splat(grazing)), (1.0 - cosine.saturate()).powi(5))
    }
}

#[shader]
impl Object {
    /// How much of the sky a ball hides from a point.
    fn hidden_sky(&self, position: Vec3, normal: Vec3) -> f32 {
        let (radius, to_centre) = (self.to_world.x_axis.length(), self.to_world.w_axis.xyz() - position);
        (normal.dot(to_centre) * radius * radius / to_centre.length().powi(3)).saturate()
    }
}

/// The ground, the sky and two bright panels, which blur with a surface's roughness.
#[shader]
fn sky(direction: Vec3, roughness: f32) -> Vec3 {
    let blur = 0.03 + roughness * roughness;
    let above = vec3(0.4, 0.37, 0.37).lerp(vec3(0.05, 0.09, 0.2), direction.y.saturate().sqrt());
    let panel =
        |towards: Vec3| direction.dot(towards.normalize()).smoothstep(0.97 - blur, 0.97 + blur) / (0.3 + 2.0 * blur);
    let panels = panel(vec3(0.7, 0.7, 0.5)) * vec3(0.7, 0.85, 1.0) + panel(vec3(-0.9, 0.3, -0.5)) * vec3(1.0, 0.6, 0.3);
    let below = HAZE.lerp(vec3(0.22, 0.19, 0.17), (-direction.y).saturate());
    below.lerp(above, direction.y.smoothstep(-blur, blur)) + panels
}

/// From 0 in shadow to 1 in the sun. A spiral of samples softens the edge.
#[shader]
fn sunlit(shadows: &Shadows, position: Vec3) -> f32 {
    const SAMPLES: u32 = 16;
    let seen = shadows.world_to_clip.project_point3(position);
    if seen.abs().max_element() > 1.0 {
        return 1.0;
    }
    let uv = seen.xy() * vec2(0.5, -0.5) + 0.5;
    let offsets = (0..SAMPLES).map(|i| Vec2::from_angle(i as f32 * TAU * 0.382) * (i as f32).sqrt() * 0.0008);
    let lit = offsets.map(|offset| shadows.depths.sample_compare_level(shadows.nearer, uv + offset, seen.z - 0.001));
    lit.sum::<f32>() / SAMPLES as f32
}
