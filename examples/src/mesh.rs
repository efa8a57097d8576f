//! A textured mesh, lit by the sun.

use shades_core::prelude::*;

#[shader]
pub struct Camera {
    pub view_proj: Mat4,
    /// Towards the sun, with length 1.
    pub sun: Vec3,
}

#[shader]
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

#[shader]
pub struct Varyings {
    #[builtin(position)]
    pub clip: Vec4,
    pub normal: Vec3,
    pub uv: Vec2,
}

#[shader]
pub fn lambert(normal: Vec3, light: Vec3) -> f32 {
    normal.normalize().dot(light).max(0.0)
}

#[shader(vertex)]
pub fn mesh_vs(v: Vertex, #[uniform] camera: &Camera) -> Varyings {
    Varyings { clip: camera.view_proj * v.position.extend(1.0), normal: v.normal, uv: v.uv }
}

#[shader(fragment)]
pub fn mesh_fs(v: Varyings, #[uniform] camera: &Camera, albedo: &Texture2D, linear: &Sampler) -> Vec4 {
    albedo.sample(linear, v.uv) * lambert(v.normal, camera.sun)
}

pub fn program() -> RenderProgram {
    RenderProgram::new(mesh_vs::stage(), mesh_fs::stage())
}
