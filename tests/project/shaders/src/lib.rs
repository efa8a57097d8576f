//! Takes its types from the project's own glam: chiefly those whose size, alignment or methods `scalar-math` changes.

use glam::{Affine3A, BVec3A, BVec4A, Mat2, Mat3A, Mat4, Quat, UVec3, Vec3, Vec3A, Vec4, Vec4Swizzles};
use shades_core::{ComputeProgram, Glsl, Spirv, shader};

#[shader]
#[derive(Debug, PartialEq)]
pub struct Body {
    pub centre: Vec3A,
    pub mass: f32,
    pub inertia: Mat3A,
    pub turn: Quat,
    pub axes: BVec3A,
    pub lanes: BVec4A,
    pub shear: Mat2,
    pub place: Affine3A,
}

pub const BODY: Body = Body {
    centre: Vec3A::new(1.0, -2.0, 3.0),
    mass: 0.5,
    inertia: Mat3A::from_cols_array(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0]),
    turn: Quat::from_xyzw(0.5, -0.5, 0.5, 0.5),
    axes: BVec3A::new(true, false, true),
    lanes: BVec4A::new(false, true, true, false),
    shear: Mat2::from_cols_array(&[1.0, 0.25, -0.5, 2.0]),
    place: Affine3A::from_cols(Vec3A::Y, Vec3A::NEG_X, Vec3A::new(0.0, 0.0, 2.0), Vec3A::new(4.0, 5.0, 6.0)),
};

#[shader]
fn measure(body: &Body) -> [Vec4; 4] {
    let moved = body.place.transform_point3a(body.turn * (body.inertia * body.centre));
    let chosen = Vec3A::select(body.axes ^ moved.cmpgt(Vec3A::ZERO), moved, Vec3A::NEG_ONE).extend(body.mass);
    let is_small = chosen.cmplt(Vec4::from(body.turn));
    let picked = Vec4::select(is_small & !chosen.is_nan_mask(), chosen, Vec4::from(is_small));
    let counts = Vec3::new(is_small.bitmask() as f32, body.lanes.bitmask() as f32, body.shear.determinant());
    let matrix = Mat4::from(body.place) * Mat4::from_mat3a(body.inertia.transpose());
    [moved.extend(1.0), picked.wzyx(), counts.extend(is_small.any() as u32 as f32), matrix * chosen]
}

/// Once of a buffer, and once of a constant.
#[shader(compute(2))]
pub fn step(#[builtin(global_invocation_id)] id: UVec3, #[uniform] body: &Body, #[storage] results: &mut [[Vec4; 4]]) {
    let measures = if id.x == 0 { measure(body) } else { measure(&BODY) };
    results[id.x as usize] = measures.map(|each| each * tuning::GAIN + 0.25);
}

pub fn emit(files: &mut shades_core::build::Files) -> Result<(), shades_core::Error> {
    let program = ComputeProgram::new(step::stage());
    files.add("step", program.spirv(Spirv::Vulkan1_1)?);
    files.add("step_gl", program.glsl(Glsl::Es310)?);
    Ok(())
}
