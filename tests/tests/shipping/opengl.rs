//! Draws through the `glow` feature, with no name or number but the Rust parameters'.

use crate::embedded::reloaded;
use crate::programs::*;
use crate::tiles::{self, Gl, WIDTH};
use glow::HasContext;
use shades_core::glow::{GlError, Program};
use shades_core::prelude::*;
use shades_core::{GlslOptions, Packing, RenderOutput, StageKind, to_bytes};
use shades_drivers::{OpenGl, Profile};

/// Runs `work` with a picture to draw on. Any error that OpenGL flags fails the test.
fn on<T>(version: Glsl, work: impl FnOnce(Gl) -> Result<T, GlError>) -> T {
    let driver = OpenGl::get(if version.is_es() { Profile::Es } else { Profile::Core }).unwrap();
    let done = driver.with_context(|gl| work(Gl::with_picture(gl)));
    done.unwrap_or_else(|log| panic!("{version:?}: {log}")).unwrap_or_else(|error| panic!("{version:?}: {error}"))
}

fn assert_draws_tiles(version: Glsl, output: &RenderOutput<String>) {
    on(version, |gl| tiles::assert_draws_tiles(gl, output));
}

#[test]
fn every_version_draws_what_the_cpu_does() {
    for version in Glsl::ALL.into_iter().filter(|version| ![Glsl::Core460, Glsl::Vulkan450].contains(version)) {
        assert_draws_tiles(version, &tiles().glsl(version).unwrap());
    }
}

#[test]
fn hashed_names_and_embedded_output_draw_the_same() {
    for version in [Glsl::Core330, Glsl::Es300] {
        let output = tiles().glsl(GlslOptions::new(version).minify().hash_names(tiles::hash)).unwrap();
        assert!(!output.fragment.contains("lamps"));
        assert_draws_tiles(version, &reloaded(output));
    }
}

#[test]
fn activating_sets_the_patch_size_and_clip_distances_and_point_size() {
    for version in [Glsl::Core400, Glsl::Es320] {
        on(version, |gl| unsafe {
            let patches = Program::render(gl.0, &five_stages().glsl(version).unwrap())?;
            let points = Program::render(gl.0, &dots().glsl(version).unwrap())?;
            patches.activate(gl.0).uniform("level", &3.0_f32)?.buffer("edge", gl.buffer(&-0.5_f32, Packing::Std140))?;
            gl.0.draw_arrays(glow::PATCHES, 0, 4);
            assert_eq!(gl.row(), [0.0, 1.0, 1.0, 1.0].map(Vec4::splat));

            points.activate(gl.0);
            assert!(!gl.0.is_enabled(glow::CLIP_DISTANCE1));
            gl.0.draw_arrays(glow::POINTS, 0, 1);
            assert_eq!(gl.row(), [0.0, 1.0, 1.0, 0.0].map(Vec4::splat));
            Ok(())
        });
    }
}

#[test]
fn a_compute_stage_gets_its_buffer_and_images() {
    let (items, texels) = (Vec4::AXES, Vec4::AXES.map(|axis| axis - 7.0));
    for version in [Glsl::Core430, Glsl::Es310] {
        on(version, |gl| unsafe {
            let (source, target) = (gl.texture(WIDTH, &texels), gl.texture(WIDTH, &[Vec4::ZERO; WIDTH]));
            let list = gl.buffer(&List { scale: 2.0, items: &items[..] }, Packing::Std430);
            let program = Program::compute(gl.0, &exchanges().glsl(version).unwrap())?;
            program.activate(gl.0).buffer("list", list)?.image("source", source, 0)?.image("target", target, 0)?;
            gl.0.dispatch_compute(1, 1, 1);
            gl.0.memory_barrier(glow::ALL_BARRIER_BITS);

            gl.attach(target);
            assert_eq!(gl.row(), items.map(|item| item * 2.0));
            let bytes = gl.0.map_buffer_range(glow::COPY_READ_BUFFER, 16, 64, glow::MAP_READ_BIT);
            assert_eq!(std::slice::from_raw_parts(bytes, 64), to_bytes(&texels, Packing::Std430));
            gl.0.unmap_buffer(glow::COPY_READ_BUFFER);
            Ok(())
        });
    }
}

#[test]
fn the_drivers_log_is_in_the_error_and_the_program_in_use_stays() {
    on(Glsl::Core330, |gl| unsafe {
        let good = tiles().glsl(GlslOptions::new(Glsl::Core330).debug_info()).unwrap();
        let in_use = Program::render(gl.0, &dots().glsl(Glsl::Core330).unwrap())?;
        in_use.activate(gl.0);

        let mut broken = good.clone();
        broken.fragment += "float f() { return nonsense; }";
        let error = Program::render(gl.0, &broken).unwrap_err();
        assert!(matches!(&error, GlError::Compile { stage: StageKind::Fragment, log, .. } if log.contains("nonsense")));
        assert!(error.to_string().contains("source 1 is tests/tests/shipping/programs.rs"), "{error}");

        broken.fragment = "#version 330 core\nvec4 absent(); out vec4 color; void main() { color = absent(); }".into();
        let error = Program::render(gl.0, &broken).unwrap_err();
        assert!(matches!(&error, GlError::Link { log } if log.contains("absent")), "{error}");
        assert_eq!(Program::render(gl.0, &tiles().glsl(Glsl::Vulkan450).unwrap()).err(), Some(GlError::VulkanDialect));

        Program::render(gl.0, &good)?;
        assert_eq!(gl.0.get_parameter_program(glow::CURRENT_PROGRAM), Some(in_use.raw()));
        // A game that reloads may delete the old program before it makes the new one.
        in_use.delete(gl.0);
        Program::render(gl.0, &good).map(drop)
    });
}

#[test]
fn a_wrong_name_count_or_type_is_an_error() {
    on(Glsl::Es300, |gl| unsafe {
        let (program, texture) =
            (Program::render(gl.0, &tiles().glsl(Glsl::Es300).unwrap())?, gl.texture(1, &[Vec4::ONE]));
        let active = program.activate(gl.0);
        let errors = [
            active.texture("tabel", texture),
            active.texture("material.maps", texture),
            active.image("table", texture, 0),
            active.uniform("lamp", &LAMPS[0]),
            active.uniform("sample", &1_u32),
        ];
        let expected = [
            "the program has no texture `tabel`; it has `material.maps`, `table`",
            "`material.maps` takes 2, but was given 1",
            "the program has no image `table`, and uses no other",
            "the program has no loose uniform `lamp`; it has `lamps`, `sample`",
            "cannot set `sample`: the buffer holds `f32` here, not `u32`",
        ];
        assert_eq!(errors.map(|result| result.unwrap_err().to_string()), expected);
        Ok(())
    });
}

#[test]
fn the_contexts_own_version_is_found_and_draws() {
    for least in [Glsl::Core450, Glsl::Es310] {
        let newest = on(least, |gl| Ok(shades_core::glow::version(gl.0))).unwrap();
        assert!(newest.is_es() == least.is_es() && newest.number() >= least.number(), "{newest:?}");
        assert_draws_tiles(newest, &tiles().glsl(newest).unwrap());
    }
}
