//! What reflection and errors say about resources.

use crate::screen::{Pixel, cover};
use core::sync::atomic::{AtomicU32, Ordering};
use shades_core::prelude::*;
use shades_core::{
    Dimension, Error, ErrorKind, Feature, Format, ImageAccess, ResourceKind, SampleType, StageKind, Target,
};

#[shader(fragment)]
#[allow(clippy::too_many_arguments)]
fn everything(
    pixel: Pixel,
    #[binding(slot = 1)] maps: &[TextureDepth2DArray; 3],
    sky: &TextureCubeArray,
    ids: &Texture3D<IVec4>,
    linear: &Sampler,
    shadow: &SamplerComparison,
    read: &[Image2D<Rg16Float>; 2],
    written: &mut Image3D<Rgba8Uint>,
    both: &mut Image2DArray<R32Float>,
    #[storage] count: &AtomicU32,
) -> Vec4 {
    written.store(UVec3::ZERO, ids.load(UVec3::ONE).as_uvec4() + count.load(Ordering::Relaxed));
    both.store(UVec2::ZERO, 0, both.load(UVec2::ONE, 1) + read[1].load(UVec2::ZERO).y);
    sky.sample(linear, Vec3::ONE, 0) * maps[2].sample_compare(shadow, pixel.uv, 0, 0.5)
}

#[test]
fn a_pipeline_layout_follows_from_the_reflection() {
    use {Dimension::*, ImageAccess::*, ResourceKind::*};
    let reflection =
        RenderProgram::new(cover::stage(), everything::stage()).spirv(Spirv::Vulkan1_1).unwrap().reflection;
    let expected = [
        ("maps", 1, Some(3), Texture { dimension: D2Array, sample_type: SampleType::Depth, sampled: true }),
        ("sky", 0, None, Texture { dimension: CubeArray, sample_type: SampleType::Float, sampled: true }),
        ("ids", 2, None, Texture { dimension: D3, sample_type: SampleType::Sint, sampled: false }),
        ("linear", 3, None, Sampler { comparison: false }),
        ("shadow", 4, None, Sampler { comparison: true }),
        ("read", 5, Some(2), Image { dimension: D2, format: Format::Rg16Float, access: ReadOnly }),
        ("written", 6, None, Image { dimension: D3, format: Format::Rgba8Uint, access: WriteOnly }),
        ("both", 7, None, Image { dimension: D2Array, format: Format::R32Float, access: ReadWrite }),
    ];
    for (name, binding, count, kind) in expected {
        let own = reflection.resource(name).unwrap();
        assert_eq!(
            (own.binding, own.count, format!("{:?}", own.kind)),
            (binding, count, format!("{kind:?}")),
            "{name}"
        );
    }
    assert!(matches!(reflection.resource("count").unwrap().kind, Storage { writable: true, .. }));
    let features: Vec<_> = reflection.requirements.vulkan_features().collect();
    assert_eq!(features, ["imageCubeArray", "shaderStorageImageExtendedFormats", "fragmentStoresAndAtomics"]);
}

#[test]
fn opengl_gives_each_element_a_unit_and_images_their_own() {
    let reflection = RenderProgram::new(cover::stage(), everything::stage()).glsl(Glsl::Core450).unwrap().reflection;
    let units: Vec<_> = reflection.texture_units.iter().map(|it| (it.texture, it.sampler, it.unit, it.count)).collect();
    assert_eq!(units, [("maps", Some("shadow"), 1, Some(3)), ("sky", Some("linear"), 0, None), ("ids", None, 4, None)]);
    let others: Vec<_> =
        reflection.resources.iter().map(|it| (it.block_name.as_deref().unwrap(), it.binding)).collect();
    assert_eq!(others, [("read", 0), ("written", 2), ("both", 3), ("count_block", 0)]);
}

#[test]
fn workgroup_memory_is_measured_and_takes_no_binding() {
    #[shader(compute(1))]
    fn tiled(#[workgroup] tile: &mut [Vec3; 10], #[storage] out: &mut Vec3, #[workgroup] flag: &mut bool) {
        *out = tile[usize::from(*flag)];
    }

    let reflection = tiled::stage().spirv(Spirv::Vulkan1_0).unwrap().reflection;
    assert_eq!((reflection.workgroup_memory, reflection.resources.len(), reflection.resources[0].binding), (176, 1, 0));
}

#[track_caller]
fn assert_lacks<T>(result: Result<T, Error>, lacked: Feature, first_with_it: Target, line: u32) {
    let error = result.err().expect("the target lacks a feature");
    let ErrorKind::MissingFeature { feature, first, .. } = error.kind else { panic!("{error}") };
    assert_eq!((feature, first, error.file, error.line), (lacked, first_with_it, file!(), line));
}

#[test]
fn a_missing_feature_is_named_with_its_line_and_first_target() {
    const LINE: u32 = line!() + 3;
    #[shader(fragment)]
    fn demanding(flat: &Texture2D, sky: &TextureCubeArray, linear: &Sampler, image: &Image2D<R8Unorm>) -> Vec4 {
        let gathered = flat.gather(linear, Vec2::ZERO, 0);
        let sampled = sky.sample(linear, Vec3::ONE, 0);
        let loaded = image.load(UVec2::ZERO);
        let levels = flat.levels();
        subgroup_add(gathered + sampled + loaded + levels as f32)
    }

    #[shader(compute(1))]
    fn in_place(image: &mut Image2D<Rgba8Unorm>) {
        let old = image.load(UVec2::ZERO);
        image.store(UVec2::ZERO, old * 0.5);
    }

    let (stage, glsl) = (demanding::stage(), Target::Glsl);
    assert_lacks(stage.glsl(Glsl::Core330), Feature::TextureGather, glsl(Glsl::Core400), LINE);
    assert_lacks(stage.glsl(Glsl::Es300), Feature::TextureGather, glsl(Glsl::Es310), LINE);
    assert_lacks(stage.glsl(Glsl::Es310), Feature::CubeArrays, glsl(Glsl::Es320), LINE + 1);
    assert_lacks(stage.glsl(Glsl::Core410), Feature::StorageImages, glsl(Glsl::Core430), LINE + 2);
    assert_lacks(stage.glsl(Glsl::Es320), Feature::ExtendedImageFormats, glsl(Glsl::Core430), LINE + 2);
    assert_lacks(stage.spirv(Spirv::Vulkan1_0), Feature::Subgroups, Target::Spirv(Spirv::Vulkan1_1), LINE + 4);
    assert_lacks(in_place::stage().glsl(Glsl::Es320), Feature::ReadWriteImages, glsl(Glsl::Core430), LINE + 10);
}

#[test]
fn an_operation_in_the_wrong_stage_is_refused_through_a_call() {
    const LINE: u32 = line!() + 3;
    shades! {
        fn biased(image: &Texture2D, sampler: &Sampler) -> Vec4 {
            image.sample_bias(sampler, Vec2::ZERO, 1.0)
        }

        fn waiting() -> Vec4 {
            workgroup_barrier();
            Vec4::ONE
        }

        fn summed() -> Vec4 {
            subgroup_add(Vec4::ONE)
        }
    }

    #[shader(compute(1))]
    fn sampling(image: &Texture2D, sampler: &Sampler, #[storage] out: &mut Vec4) {
        *out = biased(image, sampler);
    }

    #[shader(fragment)]
    fn synchronised() -> Vec4 {
        waiting()
    }

    #[shader(vertex)]
    fn cooperative() -> Vec4 {
        summed()
    }

    let version = Spirv::Vulkan1_1;
    for (error, stage, line) in [
        (sampling::stage().spirv(version).unwrap_err(), StageKind::Compute, LINE),
        (synchronised::stage().spirv(version).unwrap_err(), StageKind::Fragment, LINE + 4),
        (cooperative::stage().spirv(version).unwrap_err(), StageKind::Vertex, LINE + 9),
    ] {
        assert!(matches!(error.kind, ErrorKind::WrongStage { stage: own, .. } if own == stage), "{error}");
        assert_eq!(error.line, line, "{error}");
    }
}

#[test]
fn an_ordering_that_a_gpu_lacks_is_refused() {
    const LINE: u32 = line!() + 3;
    #[shader(compute(1))]
    fn fenced(#[storage] flag: &AtomicU32) {
        _ = flag.compare_exchange(0, 1, Ordering::Relaxed, Ordering::SeqCst);
    }

    let error = fenced::stage().glsl(Glsl::Core450).unwrap_err();
    assert!(error.line == LINE && error.to_string().contains("write `Ordering::Relaxed`"), "{error}");
}
