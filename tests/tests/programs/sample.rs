//! The first program that a user meets, word for word.

use shades_core::prelude::*; // the macros, the types below, glam's types, constructors and swizzles

#[shader]
pub struct Camera { pub view_proj: Mat4, pub sun: Vec3 }
#[shader]
pub struct Vertex { pub position: Vec3, pub normal: Vec3, pub uv: Vec2 }
#[shader]
pub struct Varyings { #[builtin(position)] pub clip: Vec4, pub normal: Vec3, pub uv: Vec2 }

#[shader]
pub fn lambert(normal: Vec3, light: Vec3) -> f32 { normal.normalize().dot(light).max(0.0) }

#[shader(vertex)]
pub fn mesh_vs(v: Vertex, #[uniform] camera: &Camera) -> Varyings {
    Varyings { clip: camera.view_proj * v.position.extend(1.0), normal: v.normal, uv: v.uv }
}

#[shader(fragment)]
pub fn mesh_fs(v: Varyings, #[uniform] camera: &Camera, albedo: &Texture2D, linear: &Sampler) -> Vec4 {
    albedo.sample(linear, v.uv) * lambert(v.normal, camera.sun)
}

#[shader(compute(64))] // or compute(8, 8); any const expression
pub fn double(
    #[builtin(global_invocation_id)] id: UVec3,
    #[storage] #[binding(set = 0, slot = 0)] input: &[f32],
    #[storage] #[binding(slot = 1)] output: &mut [f32],
) {
    output[id.x as usize] = input[id.x as usize] * 2.0;
}

fn main() -> Result<(), shades_core::Error> {
    assert_eq!(lambert(Vec3::Y, Vec3::Y), 1.0); // still a Rust function

    let mesh = RenderProgram::new(mesh_vs::stage(), mesh_fs::stage()); // rustc checks the varyings
    let gl = mesh.glsl(Glsl::Es300)?; // gl.vertex and gl.fragment: String; gl.reflection
    let vk = ComputeProgram::new(double::stage()).spirv(Spirv::Vulkan1_1)?; // vk.compute: Vec<u32>
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
    shades_tests::validate_render(RenderProgram::new(mesh_vs::stage(), mesh_fs::stage()));
    shades_tests::validate_compute(ComputeProgram::new(double::stage()));
}
