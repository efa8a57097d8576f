//! A pipeline with all five stages.

use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy)]
struct Point {
    position: Vec3,
    uv: Vec2,
}

#[shader]
struct Patch {
    #[builtin(tess_level_outer)]
    outer: [f32; 4],
    #[builtin(tess_level_inner)]
    inner: [f32; 2],
}

#[shader]
#[derive(Clone, Copy)]
struct Shaded {
    #[builtin(position)]
    clip: Vec4,
    world: Vec3,
    normal: Vec3,
}

#[shader(vertex)]
fn place(point: Point, #[uniform] model: &Mat4) -> Point {
    Point { position: model.transform_point3(point.position), uv: point.uv }
}

#[shader(tess_control(3))]
fn divide(corners: [Point; 3], #[builtin(invocation_index)] index: u32, #[uniform] eye: &Vec3) -> (Point, Patch) {
    let level = (64.0 / corners[0].position.distance(*eye)).clamp(1.0, 16.0);
    (corners[index as usize], Patch { outer: [level; 4], inner: [level; 2] })
}

#[shader(tess_evaluation(triangles))]
fn lift(
    [a, b, c]: [Point; 3],
    _: Patch,
    #[builtin(tess_coord)] at: Vec3,
    heights: &Texture2D,
    linear: &Sampler,
) -> Vec3 {
    let height = heights.sample_level(linear, a.uv * at.x + b.uv * at.y + c.uv * at.z, 0.0).x;
    a.position * at.x + b.position * at.y + c.position * at.z + Vec3::Y * height
}

#[shader(geometry)]
fn flatten(corners: [Vec3; 3], out: &mut TriangleStrip<Shaded, 3>, #[uniform] view: &Mat4) {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
    for world in corners {
        out.emit(Shaded { clip: *view * world.extend(1.0), world, normal });
    }
}

#[shader(fragment)]
fn light(v: Shaded, #[uniform] eye: &Vec3) -> Vec4 {
    Vec3::splat(v.normal.dot((*eye - v.world).normalize()).max(0.0)).extend(1.0)
}

pub fn program() -> RenderProgram {
    RenderProgram::new(
        place::stage().tessellate(divide::stage(), lift::stage()).geometry(flatten::stage()),
        light::stage(),
    )
}
