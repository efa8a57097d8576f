//! Sphere tracing of blended shapes on a chequered floor, with soft shadows.

use shades_core::prelude::*;

#[shader]
pub struct View {
    pub eye: Vec4,
    pub sun: Vec4,
    pub balls: [Vec4; 4],
    pub size: Vec2,
}

#[shader]
fn rounded_box(p: Vec3, half_size: Vec3, radius: f32) -> f32 {
    let q = p.abs() - half_size;
    q.max(Vec3::ZERO).length() + q.max_element().min(0.0) - radius
}

#[shader]
fn torus(p: Vec3, major: f32, minor: f32) -> f32 {
    vec2(p.xz().length() - major, p.y).length() - minor
}

#[shader]
fn smooth_union(a: f32, b: f32, k: f32) -> f32 {
    let h = (0.5 + 0.5 * (b - a) / k).clamp(0.0, 1.0);
    b.lerp(a, h) - k * h * (1.0 - h)
}

#[shader]
fn scene(view: &View, p: Vec3) -> f32 {
    let mut d = rounded_box(p, vec3(0.8, 0.3, 0.8), 0.1).min(torus(p - vec3(0.0, 0.2, 0.0), 1.8, 0.2));
    for ball in &view.balls {
        d = smooth_union(d, p.distance(ball.xyz()) - ball.w, 0.4);
    }
    d.min(p.y)
}

#[shader]
fn normal_at(view: &View, p: Vec3) -> Vec3 {
    let e = vec2(0.01, -0.01);
    (e.xyy() * scene(view, p + e.xyy())
        + e.yyx() * scene(view, p + e.yyx())
        + e.yxy() * scene(view, p + e.yxy())
        + e.xxx() * scene(view, p + e.xxx()))
    .normalize()
}

#[shader]
fn soft_shadow(view: &View, origin: Vec3, direction: Vec3) -> f32 {
    let mut light = 1_f32;
    let mut t = 0.05;
    for _ in 0..24 {
        let d = scene(view, origin + direction * t);
        light = light.min(8.0 * d / t);
        t += d.clamp(0.02, 0.3);
        if light < 0.0 || t > 4.0 {
            break;
        }
    }
    light.clamp(0.0, 1.0)
}

#[shader(fragment)]
pub fn fs(#[builtin(position)] pixel: Vec4, #[uniform] view: &View) -> Vec4 {
    let screen = pixel.xy() / view.size * 2.0 - 1.0;
    let forward = (-view.eye.xyz()).normalize();
    let right = forward.cross(Vec3::Y).normalize();
    let ray = (right * screen.x + forward.cross(right) * screen.y + forward * 2.0).normalize();
    let mut t = 0.0;
    for _ in 0..96 {
        let d = scene(view, view.eye.xyz() + ray * t);
        if d < 0.0001 || t > 20.0 {
            break;
        }
        t += d;
    }
    let p = view.eye.xyz() + ray * t;
    let n = normal_at(view, p);
    let checker = (p.x.floor() + p.z.floor()).rem_euclid(2.0);
    let albedo = if p.y < 0.01 { Vec3::splat(0.3 + 0.4 * checker) } else { vec3(0.8, 0.4, 0.2) };
    let diffuse = n.dot(view.sun.xyz()).max(0.0) * soft_shadow(view, p, view.sun.xyz());
    let specular = n.dot((view.sun.xyz() - ray).normalize()).max(0.0).powf(32.0);
    let lit = albedo * (0.15 + diffuse) + specular * diffuse;
    let color = lit.lerp(vec3(0.6, 0.7, 0.9), 1.0 - (-0.003 * t * t).exp());
    color.powf(1.0 / 2.2).extend(1.0)
}
