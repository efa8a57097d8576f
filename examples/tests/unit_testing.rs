//! Shaders are Rust, so `cargo test` tests them, with no GPU.

use shades_core::prelude::*;
use shades_core::unless_discarded;
use std::sync::atomic::{AtomicU32, Ordering};

/// Packs a direction into two numbers from -1 to 1, as a G-buffer does.
#[shader]
fn pack_normal(normal: Vec3) -> Vec2 {
    let flat = normal.xy() / normal.abs().element_sum();
    if normal.z >= 0.0 { flat } else { (1.0 - flat.yx().abs()).copysign(flat) }
}

#[shader]
fn unpack_normal(packed: Vec2) -> Vec3 {
    let z = 1.0 - packed.abs().element_sum();
    (packed + Vec2::splat(z.min(0.0)) * packed.signum()).extend(z).normalize()
}

#[shader]
struct Varyings {
    #[builtin(position)]
    clip: Vec4,
    normal: Vec3,
    uv: Vec2,
}

#[shader]
struct Surface {
    colour: Vec3,
    normal: Vec2,
}

/// The wind moves the top of a leaf, and not its stalk.
#[shader(vertex)]
fn sway(position: Vec3, normal: Vec3, uv: Vec2, #[uniform] wind: Vec3, #[uniform] world_to_clip: &Mat4) -> Varyings {
    Varyings { clip: *world_to_clip * (position + wind * uv.y * uv.y).extend(1.0), normal, uv }
}

#[shader(fragment)]
fn leaf(v: Varyings, #[builtin(front_facing)] is_front: bool, albedo: &Texture2D, linear: &Sampler) -> Surface {
    let texel = albedo.sample(linear, v.uv);
    if texel.w < 0.5 {
        discard();
    }
    Surface { colour: texel.xyz(), normal: pack_normal(if is_front { v.normal } else { -v.normal }) }
}

#[shader(compute(64))]
fn histogram(#[builtin(global_invocation_id)] id: UVec3, #[storage] values: &[f32], #[storage] bins: &[AtomicU32; 4]) {
    if let Some(value) = values.get(id.x as usize) {
        bins[((value * 4.0) as usize).min(3)].fetch_add(1, Ordering::Relaxed);
    }
}

/// A function is tested like any other.
#[test]
fn every_direction_survives_packing() {
    let grid = (0..9 * 9 * 9).map(|index| ivec3(index % 9, index / 9 % 9, index / 81) - 4);
    for normal in grid.filter_map(|point| point.as_vec3().try_normalize()) {
        let unpacked = unpack_normal(pack_normal(normal));
        assert!(unpacked.abs_diff_eq(normal, 1e-6), "{normal} became {unpacked}");
    }
}

/// An entry point takes its attributes and uniforms as arguments.
#[test]
fn only_the_tip_of_a_leaf_sways() {
    let moved = |uv| sway(Vec3::ZERO, Vec3::Z, uv, Vec3::X, &Mat4::IDENTITY).clip.xyz();
    assert_eq!(moved(Vec2::ZERO), Vec3::ZERO);
    assert_eq!(moved(Vec2::Y), Vec3::X);
}

/// Textures and samplers work on the CPU, and `unless_discarded` turns `discard()` into `None`.
#[test]
fn a_leaf_has_holes_and_two_sides() {
    let green = vec3(0.1, 0.6, 0.2);
    let albedo = Texture2D::from_fn(uvec2(2, 1), |texel| green.extend(texel.x as f32));
    let shade = |u, is_front| {
        let varyings = Varyings { clip: Vec4::W, normal: Vec3::Z, uv: vec2(u, 0.5) };
        unless_discarded(|| leaf(varyings, is_front, &albedo, &Sampler::default()))
    };

    assert!(shade(0.25, true).is_none());
    assert_eq!(shade(0.75, true).unwrap().colour, green);
    assert_eq!(unpack_normal(shade(0.75, false).unwrap().normal), Vec3::NEG_Z);
}

/// A dispatch is a loop, if the invocations do not wait for one another at a barrier.
#[test]
fn a_whole_workgroup_counts_each_value_once() {
    let (values, bins) = ([-3.0, 0.1, 0.3, 0.99, 1.0, 7.0], Default::default());
    for id in 0..64 {
        histogram(uvec3(id, 0, 0), &values, &bins);
    }
    assert_eq!(bins.map(AtomicU32::into_inner), [2, 1, 0, 3]);
}

/// rustc cannot know what a target lacks. Emit for each one that you ship, and it shows here instead of on a player's machine.
#[test]
fn the_programs_fit_their_targets() -> Result<(), shades_core::Error> {
    let leaves = RenderProgram::new(sway::stage(), leaf::stage());
    leaves.glsl(Glsl::Es300)?;
    assert_eq!(leaves.spirv(Spirv::Vulkan1_1)?.reflection.outputs.len(), 2);

    let counting = ComputeProgram::new(histogram::stage());
    counting.spirv(Spirv::Vulkan1_1)?;
    assert!(counting.glsl(Glsl::Es300).is_err(), "WebGL 2 has no compute stage");
    Ok(())
}
