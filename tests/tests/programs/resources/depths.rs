//! Each operation on each shape of depth texture.

use super::assert_shades_where;
use super::pattern::*;
use crate::host::{Host, targets};
use crate::screen::{Pixel, assert_picture, cover, one_triangle};
use shades_core::SampleType::Depth;
use shades_core::prelude::*;
use shades_core::{Feature, Target};
use shades_drivers::{Shape, validate};

/// A depth that no texel ties with.
#[shader]
fn reference(pixel: Pixel) -> f32 {
    pixel.uv.y + 0.01
}

fn host() -> Host {
    samplers()
        .texels("flat", texture(Shape::D2, uvec3(4, 2, 1), Depth, 0..3))
        .texels("layers", texture(Shape::D2Array, uvec3(4, 4, 3), Depth, 0..3))
        .texels("cube", texture(Shape::Cube, uvec3(4, 4, 6), Depth, 0..3))
        .texels("cubes", texture(Shape::CubeArray, uvec3(4, 4, 12), Depth, 0..3))
}

fn on_the_cpu() -> (TextureDepth2D, TextureDepth2DArray, TextureDepthCube, TextureDepthCubeArray) {
    (
        three_levels!(TextureDepth2D(uvec2(4, 2)), depth, |at| at.extend(0)),
        three_levels!(TextureDepth2DArray(uvec2(4, 4), 3), depth, |at, layer| at.extend(layer)),
        three_levels!(TextureDepthCube(4), depth, |at, face| at.extend(face)),
        three_levels!(TextureDepthCubeArray(4, 2), depth, |at, face, layer| at.extend(6 * layer + face)),
    )
}

#[test]
fn depths_are_compared() {
    #[shader(fragment)]
    fn shadowed(
        pixel: Pixel,
        flat: &TextureDepth2D,
        layers: &TextureDepth2DArray,
        cube: &TextureDepthCube,
        soft: &SamplerComparison,
        hard: &SamplerComparison,
    ) -> Vec4 {
        let (at, uv, depth) = (pixel.position.xy().as_uvec2(), pixel.uv * 1.5 - 0.26, reference(pixel));
        vec4(
            flat.sample_compare(soft, uv, depth) + 2.0 * flat.sample_compare_level(hard, uv * 7.0, depth),
            layers.sample_compare(soft, uv, at.x % 4, depth)
                + 2.0 * layers.sample_compare_level(hard, uv * 7.0, 1, depth),
            cube.sample_compare(soft, (pixel.uv - 0.5).extend(-1.0), depth),
            cube.sample_compare_level(hard, direction(at), depth),
        )
    }

    let (flat, layers, cube, _) = on_the_cpu();
    assert_shades_where(&[], &host(), shadowed::stage(), |pixel| shadowed(pixel, &flat, &layers, &cube, &SOFT, &HARD));
}

#[test]
fn depths_are_sampled_and_loaded() {
    #[shader(fragment)]
    fn read(
        pixel: Pixel,
        flat: &TextureDepth2D,
        layers: &TextureDepth2DArray,
        cube: &TextureDepthCube,
        blocky: &Sampler,
    ) -> Vec4 {
        let (at, uv) = (pixel.position.xy().as_uvec2(), pixel.uv * 1.5 - 0.26);
        vec4(
            flat.sample(blocky, uv) + 16.0 * layers.sample_level(blocky, uv, at.x % 3, 1.0),
            flat.load(at % 5) + 16.0 * layers.load_level(at / 4, at.x % 4, at.y % 3),
            cube.sample_level(blocky, direction(at), 1.0),
            (flat.size().x * 100 + layers.layers() * 10 + cube.level_size(1).y) as f32,
        )
    }

    let (flat, layers, cube, _) = on_the_cpu();
    assert_shades_where(&[], &host(), read::stage(), |pixel| read(pixel, &flat, &layers, &cube, &BLOCKY));
}

#[test]
fn depths_are_gathered() {
    #[shader(fragment)]
    fn gathered(
        pixel: Pixel,
        flat: &TextureDepth2D,
        layers: &TextureDepth2DArray,
        cube: &TextureDepthCube,
        blocky: &Sampler,
        hard: &SamplerComparison,
    ) -> Vec4 {
        let (uv, depth) = (pixel.uv * 1.5 - 0.26, reference(pixel));
        let compared = flat.gather_compare(hard, uv, depth)
            + 2.0 * layers.gather_compare(hard, uv, 2, depth)
            + 4.0 * cube.gather_compare(hard, (pixel.uv - 0.51).extend(1.0), depth);
        compared + layers.gather(blocky, uv, 1)
    }

    let (flat, layers, cube, _) = on_the_cpu();
    let expected = |pixel| gathered(pixel, &flat, &layers, &cube, &BLOCKY, &HARD);
    assert_shades_where(&[Feature::TextureGather], &host(), gathered::stage(), expected);
}

#[test]
fn cube_arrays_are_compared() {
    #[shader(fragment)]
    fn lamps(pixel: Pixel, cubes: &TextureDepthCubeArray, soft: &SamplerComparison, blocky: &Sampler) -> Vec4 {
        let (towards, layer, depth) = ((pixel.uv - 0.51).extend(-1.0), pixel.position.x as u32 % 2, reference(pixel));
        let filtered = cubes.sample_compare(soft, towards, layer, depth) + cubes.sample(blocky, towards, layer);
        2.0 * cubes.gather_compare(soft, towards, layer, depth) + filtered
    }

    let cubes = on_the_cpu().3;
    assert_shades_where(&[Feature::CubeArrays], &host(), lamps::stage(), |pixel| lamps(pixel, &cubes, &SOFT, &BLOCKY));
}

/// glslang 12 does not know `GL_EXT_texture_shadow_lod`, so it can neither check the GLSL nor compile Vulkan's.
#[test]
fn cube_arrays_are_compared_in_level_0() {
    #[shader(fragment)]
    fn lamps(pixel: Pixel, cubes: &TextureDepthCubeArray, hard: &SamplerComparison) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        Vec4::splat(cubes.sample_compare_level(hard, direction(at), at.x % 2, reference(pixel)))
    }

    let (program, cubes) = (RenderProgram::new(cover::stage(), lamps::stage()), on_the_cpu().3);
    validate::spirv(&program.spirv(Spirv::Vulkan1_0).unwrap().fragment, "vulkan1.0").unwrap();
    assert!(program.glsl(Glsl::Vulkan450).unwrap().fragment.contains("#extension GL_EXT_texture_shadow_lod"));
    for target in targets(&[Feature::CubeArrayCompareLevel]).filter(|&target| target != Target::Glsl(Glsl::Vulkan450)) {
        let frame = host().draw_on(target, program, |_| one_triangle());
        assert_picture(target, &frame.targets[0], |pixel| lamps(pixel, &cubes, &HARD));
    }
}
