//! Arrays of textures, with an index that differs from pixel to pixel.

use super::assert_shades_where;
use super::pattern::*;
use crate::host::{Host, targets};
use crate::screen::{Pixel, assert_picture, cover, one_triangle};
use shades_core::SampleType::{self, Depth, Float};
use shades_core::prelude::*;
use shades_core::{Feature, disassemble};
use shades_drivers::Shape;
use shades_tests::validate_render;

fn with_array(host: Host, name: &'static str, sample_type: SampleType, len: u32) -> Host {
    host.array(name, (0..len).map(|seed| texture(Shape::D2, uvec3(4, 2, 1), sample_type, seed..seed + 2)))
}

fn colors<const N: usize>() -> [Texture2D; N] {
    let level = |seed: usize| move |at: UVec2| float(seed as u32, at.extend(0));
    core::array::from_fn(|seed| Texture2D::from_fn(uvec2(4, 2), level(seed)).with_level(level(seed + 1)))
}

#[test]
fn elements_are_chosen_by_constants_variables_and_loops() {
    shades! {
        const LAST: usize = 2;

        fn look_up(image: &Texture2D, sampler: &Sampler, uv: Vec2) -> Vec4 {
            image.sample(sampler, uv)
        }

        fn corners(images: &[Texture2D]) -> Vec4 {
            images.iter().map(|image| image.load(UVec2::ZERO)).sum()
        }
    }

    #[shader(fragment)]
    fn terrain(pixel: Pixel, before: &Texture2D, splats: &[Texture2D; 3], after: &Texture2D, blocky: &Sampler) -> Vec4 {
        let (at, exact) = (pixel.position.xy().as_uvec2(), pixel.position.xy() / vec2(4.0, 2.0));
        let mut index = (at.x + at.y) as usize % 3;
        let chosen = &splats[index];
        index = 0;
        let implicit = [look_up(chosen, blocky, exact), chosen.sample_bias(blocky, exact, 1.0)];
        let fixed = look_up(&splats[LAST], blocky, exact) + splats[index + 1].sample(blocky, exact);
        match at.y {
            0..=3 => implicit[at.y as usize % 2],
            4 => fixed,
            5 => corners(splats) + corners(&splats[1..]),
            6 => splats.get(at.x as usize).map_or(Vec4::ONE, |image| image.load(at)),
            _ => before.load(at) + after.sample_level(blocky, exact, 0.0) + chosen.size().x as f32,
        }
    }

    let host =
        with_array(with_array(with_array(samplers(), "splats", Float, 3), "before", Float, 1), "after", Float, 1);
    let splats = colors();
    assert_shades_where(&[], &host, terrain::stage(), |pixel| terrain(pixel, &splats[0], &splats, &splats[0], &BLOCKY));
}

#[test]
fn an_index_out_of_bounds_gives_some_element() {
    #[shader(fragment)]
    fn beyond(pixel: Pixel, splats: &[Texture2D; 3]) -> Vec4 {
        splats[(pixel.position.x as usize + 3) << (3 * pixel.position.y as usize)].load(UVec2::ONE)
    }

    let last = colors::<3>()[2].load(UVec2::ONE);
    assert_shades_where(&[], &with_array(samplers(), "splats", Float, 3), beyond::stage(), |_| last);
}

#[test]
fn shadow_maps_are_chosen() {
    #[shader(fragment)]
    fn cascades(pixel: Pixel, maps: &[TextureDepth2D; 3], soft: &SamplerComparison) -> Vec4 {
        let (map, depth) = (&maps[pixel.position.x as usize % 3], pixel.uv.y + 0.01);
        vec2(map.sample_compare(soft, pixel.uv, depth), map.sample_compare_level(soft, pixel.uv * 5.0, depth)).xyxy()
    }

    let maps = [0, 1, 2].map(|seed| TextureDepth2D::from_fn(uvec2(4, 2), |at| depth(seed, at.extend(0))));
    let host = with_array(samplers(), "maps", Depth, 3);
    assert_shades_where(&[], &host, cascades::stage(), |pixel| cascades(pixel, &maps, &SOFT));
}

/// Mesa 22's lavapipe has no descriptor indexing, so Vulkan's form is validated, and OpenGL's is run.
#[test]
fn a_large_array_is_indexed_directly_in_vulkan() {
    #[shader(fragment)]
    fn bindless(pixel: Pixel, all: &[Texture2D; 17], blocky: &Sampler) -> Vec4 {
        all[(pixel.position.x + pixel.position.y) as usize % 17].sample(blocky, pixel.uv)
    }

    #[shader(fragment)]
    fn loaded(pixel: Pixel, all: &[Texture2D; 17]) -> Vec4 {
        all[pixel.position.x as usize].load(UVec2::ONE)
    }

    let (host, all) = (with_array(samplers(), "all", Float, 17), colors());
    let [sampling, loading] =
        [bindless::stage(), loaded::stage()].map(|stage| RenderProgram::new(cover::stage(), stage));
    for program in [sampling, loading] {
        validate_render(program);
        let output = program.spirv(Spirv::Vulkan1_1).unwrap();
        assert!(output.reflection.requirements.contains(Feature::NonUniformIndexing));
        let text = disassemble(&output.fragment).unwrap();
        let used = text.lines().find(|line| line.contains("OpImageSample") || line.contains("OpImageFetch")).unwrap();
        let image = used.split_whitespace().nth(4).unwrap();
        assert!(text.contains(&format!("OpDecorate {image} NonUniform")) && !text.contains("OpSwitch"), "{text}");
    }
    for target in targets(&[]).filter(|target| !target.is_vulkan()) {
        let frame = host.draw_on(target, sampling, |_| one_triangle());
        assert_picture(target, &frame.targets[0], |pixel| bindless(pixel, &all, &BLOCKY));
    }
}

#[test]
fn too_many_cases_are_refused() {
    #[shader(compute(1))]
    fn scatter(#[builtin(global_invocation_id)] id: UVec3, all: &mut [Image2D<R32Uint>; 20_000]) {
        all[id.x as usize].store(UVec2::ZERO, 1);
    }

    let error = scatter::stage().spirv(Spirv::Vulkan1_2).unwrap_err();
    assert!(matches!(error.kind, shades_core::ErrorKind::Limit { limit: 4096, .. }), "{error}");
}
