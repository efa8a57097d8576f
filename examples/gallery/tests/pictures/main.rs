//! Runs each example with `--png`, and checks what it draws.

#[path = "../../src/bin/particles/shaders.rs"]
mod particles;
mod picture;
#[path = "../../src/bin/raymarch/shaders.rs"]
mod raymarch;

use gallery::shading::{Screen, cover};
use picture::{Picture, SIZE, assert_like_reference, draw, run};
use rayon::prelude::*;
use shades_core::{build::Files, prelude::*};

const ASPECT: f32 = SIZE.x as f32 / SIZE.y as f32;

#[test]
fn the_triangle_blends_the_colours_of_its_corners() {
    let to_weights = mat3(vec3(0.0, 0.9, 1.0), vec3(-0.78, -0.45, 1.0), vec3(0.78, -0.45, 1.0)).inverse();
    let expected = Picture::from_fn(|pixel| {
        let at = ((pixel.as_vec2() + 0.5) / SIZE.as_vec2() * 2.0 - 1.0) * vec2(ASPECT, -1.0);
        let weights = to_weights * Vec2::from_angle(-0.5).rotate(at).extend(1.0);
        if weights.min_element() < 0.0 { Vec3::ZERO } else { weights }
    });
    draw(env!("CARGO_BIN_EXE_triangle"), 0.5).assert_like(&expected, 2.0);
}

#[test]
fn both_halves_of_the_ray_marcher_show_what_the_cpu_computes() {
    let half = SIZE / uvec2(2, 1);
    let expected = Picture::from_fn(|pixel| raymarch::render(pixel % half, half, 1.5).xyz());
    draw(env!("CARGO_BIN_EXE_raymarch"), 1.5).assert_like(&expected, 2.0);
}

#[test]
fn the_particles_are_where_the_cpu_moves_them() {
    const STEPS: u32 = 180;
    let time = STEPS as f32 * particles::STEP - particles::LIFE;
    let mut all = Vec::from_iter((0..particles::COUNT).map(particles::Particle::spawn));
    // So early, no particle starts again, and so none depends on its index.
    all.par_chunks_mut(1).for_each(|one| (0..STEPS).for_each(|_| particles::advance(UVec3::ZERO, one)));

    // A line lights one pixel for each that it advances along its longer axis.
    let (camera, mut light) = (particles::camera(time, ASPECT), vec![Vec4::ZERO; SIZE.element_product() as usize]);
    let to_pixels = |clip: Vec4| (clip.xy() / clip.w * vec2(0.5, -0.5) + 0.5) * SIZE.as_vec2();
    for index in 0..particles::COUNT {
        let [head, tail] = [0, 1].map(|end| particles::streak(2 * index + end, &all, camera));
        let (from, to) = (to_pixels(head.clip), to_pixels(tail.clip));
        let pixel = from.midpoint(to).as_uvec2();
        light[(pixel.y * SIZE.x + pixel.x) as usize] += particles::glow(head) * (to - from).abs().max_element();
    }
    let light = Texture2D::from_fn(SIZE, |pixel| light[(pixel.y * SIZE.x + pixel.x) as usize]);
    let screen = |pixel: UVec2| Screen { pixel: pixel.as_vec2().xyxy(), at: Vec2::ZERO };
    let expected = Picture::from_fn(|pixel| particles::develop(screen(pixel), &light).xyz());
    draw(env!("CARGO_BIN_EXE_particles"), time).blurred().assert_like(&expected.blurred(), 8.0);
}

#[test]
fn the_pbr_scene_is_like_its_reference() {
    assert_like_reference(env!("CARGO_BIN_EXE_pbr"), 1.0);
}

#[test]
fn the_terrain_is_like_its_reference() {
    assert_like_reference(env!("CARGO_BIN_EXE_terrain"), 1.0);
}

#[test]
fn the_beads_are_like_their_reference() {
    assert_like_reference(env!("CARGO_BIN_EXE_vulkan"), 1.0);
}

#[test]
fn the_embedded_sky_is_like_its_reference() {
    assert_like_reference(env!("CARGO_BIN_EXE_live"), 1.0);
}

#[test]
fn the_live_example_takes_a_new_shader_and_keeps_the_old_for_a_bad_one() {
    #[shader(fragment)]
    fn fitting(#[uniform] frame: &sky_shaders::Frame) -> Vec4 {
        vec4(frame.time, 1.0, 0.0, 1.0)
    }

    #[shader(fragment)]
    fn unfitting(#[uniform] tint: &Vec4) -> Vec4 {
        *tint
    }

    #[shader(fragment)]
    fn demanding(#[uniform] frame: &sky_shaders::Frame, #[binding(set = 1)] noise: &Texture2D) -> Vec4 {
        noise.load(UVec2::ZERO) * frame.time
    }

    let folder = tempfile::tempdir().unwrap();
    let show = || run(env!("CARGO_BIN_EXE_live"), 0.25, folder.path());
    let write = |program: RenderProgram| {
        let mut files = Files::default();
        files.add("sky", program.spirv(Options::new(Spirv::Vulkan1_1).for_wgpu()).unwrap());
        files.write(folder.path().join("target/live")).unwrap();
    };
    let embedded = Picture::decode(&show().file);

    write(RenderProgram::new(cover::stage(), fitting::stage()));
    Picture::decode(&show().file).assert_like(&Picture::from_fn(|_| vec3(0.25, 1.0, 0.0)), 1.0);

    for bad in [unfitting::stage(), demanding::stage()] {
        write(RenderProgram::new(cover::stage(), bad));
        let kept = show();
        assert!(kept.stderr.contains("keeping the last good shader"), "{}", kept.stderr);
        assert!(Picture::decode(&kept.file) == embedded);
    }
}
