//! Textures, samplers, images and arrays of them.

use crate::{assert_close, cover, dispatch, grid, on_both_routes};
use shades_core::prelude::*;
use shades_core::wgpu::{Bindable, Buffer, ComputePipeline};
use shades_core::{Compare, Filter, Wrap};
use shades_tests::on_wgpu::{Wgpu, both_routes, check_translations, read_with_naga};
use wgpu::{TextureFormat as Format, TextureUsages as Usages};

pub const SIZE: UVec2 = uvec2(4, 4);
pub const LINEAR: Sampler = Sampler { filter: Filter::Linear, wrap: Wrap::Clamp };
pub const NEAREST: Sampler = Sampler { filter: Filter::Nearest, wrap: Wrap::Clamp };

fn byte(seed: u32, at: UVec2) -> u8 {
    ((at.x * 37 + at.y * 101 + seed * 59) % 251) as u8
}

pub fn colour(seed: u32, at: UVec2) -> Vec4 {
    Vec4::from([0, 1, 2, 3].map(|lane| f32::from(byte(seed * 4 + lane, at)) / 255.0))
}

pub fn depth(seed: u32, at: UVec2) -> f32 {
    f32::from(byte(seed, at)) / 255.0
}

/// Two levels. The seeds count the layers, and then go on from 10 in the second level.
pub fn upload(gpu: &Wgpu, format: Format, first: u32, layers: u32) -> wgpu::Texture {
    let slices = (0..2).flat_map(|level| (0..layers).map(move |layer| (first + layer + 10 * level, SIZE >> level)));
    let texel = |(seed, at)| match format {
        Format::Depth16Unorm => vec![byte(seed, at); 2],
        Format::Rgba32Float => colour(seed, at).to_array().map(f32::to_le_bytes).concat(),
        _ => Vec::from_iter((0..4).map(|lane| byte(seed * 4 + lane, at))),
    };
    let bytes = slices.flat_map(|(seed, size)| grid(size).map(move |at| (seed, at))).flat_map(texel);
    gpu.texture(format, SIZE.extend(layers), 2, Usages::empty(), &Vec::from_iter(bytes))
}

pub fn flat(seed: u32) -> Texture2D {
    Texture2D::from_fn(SIZE, |at| colour(seed, at)).with_level(|at| colour(seed + 10, at))
}

pub fn sampler(gpu: &Wgpu, own: Sampler, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
    let (filter, mipmap_filter) = match own.filter {
        Filter::Linear => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
        Filter::Nearest => Default::default(),
    };
    let descriptor = wgpu::SamplerDescriptor {
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter,
        compare,
        ..Default::default()
    };
    gpu.device.create_sampler(&descriptor)
}

/// Adds three samplers and `out` to the textures, and compares what each of 25 invocations writes there.
pub fn assert_probes(
    gpu: &Wgpu,
    pipeline: &ComputePipeline,
    textures: &[(&str, &dyn Bindable)],
    on_cpu: impl Fn(u32) -> [Vec4; 10],
) {
    let out = Buffer::storage(&gpu.device, &[[Vec4::ZERO; 10]; 25][..]);
    let rest: &[(_, &dyn Bindable)] = &[
        ("all.linear", &sampler(gpu, LINEAR, None)),
        ("all.nearest", &sampler(gpu, NEAREST, None)),
        ("all.less", &sampler(gpu, LINEAR, Some(wgpu::CompareFunction::Less))),
        ("out", &out),
    ];
    dispatch(gpu, pipeline, &[textures, rest].concat(), [25, 1, 1]);
    let got = out.read_vec(&gpu.device, &gpu.queue).unwrap();
    assert_close(got.as_flattened(), &Vec::from_iter((0..25).flat_map(on_cpu)), 0.02);
}

#[test]
fn layers_depths_and_arrays() {
    #[shader(bind_group)]
    struct All<'a> {
        stack: &'a Texture2DArray,
        depths: &'a TextureDepth2DArray,
        several: &'a [Texture2D; 3],
        linear: &'a Sampler,
        nearest: &'a Sampler,
        less: &'a SamplerComparison,
    }

    #[shader]
    fn probe(all: &All, i: u32) -> [Vec4; 10] {
        let (at, layer) = (uvec2(i % 5, i / 5), i % 4);
        let (uv, one) = ((at.as_vec2() + 0.3) / 5.0, &all.several[i as usize % 3]);
        [
            all.stack.size().extend(all.stack.layers()).extend(all.stack.levels() + 10 * all.depths.layers()).as_vec4(),
            all.stack.load(at, layer),
            all.stack.load_level(at, layer, i % 3),
            all.stack.sample_level(all.linear, uv, layer, 0.5),
            all.stack.gather(all.linear, uv, layer, i as usize % 4),
            all.depths.gather(all.nearest, uv, layer),
            all.depths.gather_compare(all.less, uv, layer, 0.45),
            vec4(
                all.depths.sample_level(all.nearest, uv, layer, i as f32 * 0.07),
                all.depths.sample_compare_level(all.less, uv, layer, 0.45),
                all.depths.load(at, layer),
                one.level_size(1).x as f32,
            ),
            one.load(at),
            one.sample_gradient(all.linear, uv, Vec2::ZERO, Vec2::ZERO),
        ]
    }

    #[shader(compute(25))]
    fn run(#[builtin(local_invocation_index)] i: u32, #[bind_group] all: &All, #[storage] out: &mut [[Vec4; 10]]) {
        out[i as usize] = probe(all, i);
    }

    let all = All {
        stack: &Texture2DArray::from_fn(SIZE, 3, |at, n| colour(n, at)).with_level(|at, n| colour(n + 10, at)),
        depths: &TextureDepth2DArray::from_fn(SIZE, 2, |at, n| depth(n, at)).with_level(|at, n| depth(n + 10, at)),
        several: &[4, 5, 6].map(flat),
        linear: &LINEAR,
        nearest: &NEAREST,
        less: &SamplerComparison { sampler: LINEAR, compare: Compare::Less },
    };
    on_both_routes(run::stage(), |gpu, pipeline| {
        assert_eq!(gpu.device.features() - Wgpu::plain().device.features(), wgpu::Features::empty());
        let given: &[(_, &dyn Bindable)] = &[
            ("all.stack", &upload(gpu, Format::Rgba8Unorm, 0, 3)),
            ("all.depths", &upload(gpu, Format::Depth16Unorm, 0, 2)),
            ("all.several", &[4, 5, 6].map(|seed| upload(gpu, Format::Rgba8Unorm, seed, 1))),
        ];
        assert_probes(gpu, pipeline, given, |i| probe(&all, i));
    });
}

/// Without the features, naga is given four samples for it. The directions reach every edge and corner of a cube.
#[test]
fn a_gather_of_depths_needs_no_feature() {
    #[shader(bind_group)]
    struct Depths<'a> {
        flat: &'a TextureDepth2D,
        stack: &'a TextureDepth2DArray,
        cube: &'a TextureDepthCube,
        cubes: &'a TextureDepthCubeArray,
        repeating: &'a Sampler,
    }

    #[shader]
    fn probe(it: &Depths, i: u32) -> [Vec4; 4] {
        let to = uvec3(i % 6, i / 6 % 6, i / 36).as_vec3() * vec3(0.41, 0.39, 0.43) - vec3(1.0, 0.96, 1.09);
        [
            it.flat.gather(it.repeating, to.xy() + 0.013),
            it.stack.gather(it.repeating, to.yz(), i % 3),
            it.cube.gather(it.repeating, to),
            it.cubes.gather(it.repeating, to.zxy(), i % 2),
        ]
    }

    #[shader(compute(216))]
    fn run(#[builtin(local_invocation_index)] i: u32, #[bind_group] it: &Depths, #[storage] out: &mut [[Vec4; 4]]) {
        out[i as usize] = probe(it, i);
    }

    let output = ComputeProgram::new(run::stage()).spirv(Options::new(Spirv::Vulkan1_1).for_naga()).unwrap();
    shades_tests::validate_spirv(&output.compute, Spirv::Vulkan1_1);
    read_with_naga(&output.compute);
    let gpu @ Wgpu { device, queue } = Wgpu::plain();
    let [flat, stack, cube, cubes] = [1, 2, 6, 12].map(|layers| upload(gpu, Format::Depth16Unorm, 0, layers));
    let (address_mode_u, address_mode_v) = (wgpu::AddressMode::Repeat, wgpu::AddressMode::Repeat);
    let repeating =
        device.create_sampler(&wgpu::SamplerDescriptor { address_mode_u, address_mode_v, ..Default::default() });
    let out = Buffer::storage(device, &[[Vec4::ZERO; 4]; 216][..]);
    let given: &[(_, &dyn Bindable)] = &[
        ("it.flat", &flat),
        ("it.stack", &stack),
        ("it.cube", &cube),
        ("it.cubes", &cubes),
        ("it.repeating", &repeating),
        ("out", &out),
    ];
    dispatch(gpu, &output.wgpu().unwrap().pipeline(device).unwrap(), given, [216, 1, 1]);

    let on_cpu = Depths {
        flat: &TextureDepth2D::from_fn(SIZE, |at| depth(0, at)),
        stack: &TextureDepth2DArray::from_fn(SIZE, 2, |at, layer| depth(layer, at)),
        cube: &TextureDepthCube::from_fn(SIZE.x, |at, face| depth(face, at)),
        cubes: &TextureDepthCubeArray::from_fn(SIZE.x, 2, |at, face, layer| depth(6 * layer + face, at)),
        repeating: &Sampler { wrap: Wrap::Repeat, ..NEAREST },
    };
    let expected = Vec::from_iter((0..216).flat_map(|i| probe(&on_cpu, i)));
    assert_close(out.read_vec(device, queue).unwrap().as_flattened(), &expected, 1e-4);
}

#[test]
fn images_and_arrays_of_them() {
    #[shader(compute(4, 4))]
    fn paint(
        #[builtin(global_invocation_id)] id: UVec3,
        source: &Texture2D<UVec4>,
        pair: &mut [Image2D<R32Uint>; 2],
        stack: &mut Image2DArray<R32Uint>,
    ) {
        let (at, value) = (id.xy(), source.load(id.xy()).x);
        pair[id.x as usize % 2].store(at, value + 1);
        // The layer that is loaded from does not exist for `y` above 1, and the last stands in.
        stack.store(at, 0, stack.load(at, id.y.max(1)) + stack.layers());
        stack.store(at, 2, 99);
    }

    on_both_routes(paint::stage(), |gpu, pipeline| {
        let image = |layers: u32| {
            let bytes = Vec::from_iter((0..16 * layers).flat_map(|n| (n / 16 * n).to_le_bytes()));
            gpu.texture(Format::R32Uint, SIZE.extend(layers), 1, Usages::STORAGE_BINDING, &bytes)
        };
        let (pair, stack) = ([image(1), image(1)], image(2));
        let source = upload(gpu, Format::Rgba8Uint, 0, 1);
        dispatch(gpu, pipeline, &[("source", &source), ("pair", &pair), ("stack", &stack)], [5, 5, 1]);
        for (side, image) in (0..).zip(&pair) {
            let expected = grid(SIZE).map(|at| if at.x % 2 == side { u32::from(byte(0, at)) + 1 } else { 0 });
            assert_eq!(gpu.words(image), Vec::from_iter(expected));
        }
        assert_eq!(gpu.words(&stack), Vec::from_iter((18..34).chain(16..32)));
    });
}

#[test]
fn an_unfilterable_texture_is_sampled_in_a_branch() {
    #[shader(fragment)]
    fn show(#[builtin(position)] pixel: Vec4, wide: &Texture2D, nearest: &Sampler) -> Vec4 {
        if pixel.x < 2.0 {
            wide.sample(nearest, pixel.xy() / 4.0)
        } else {
            wide.sample_bias(nearest, pixel.xy() / 4.0, 1.0)
        }
    }

    let (program, gpu) = (RenderProgram::new(cover::stage(), show::stage()), Wgpu::plain());
    for (_, shader) in both_routes(|| program.wgpu().unwrap().unfilterable("wide").unwrap()) {
        let (pipeline, target) = (
            shader.pipeline(&gpu.device).target(Format::Rgba32Float).build().unwrap(),
            gpu.target(Format::Rgba32Float, SIZE),
        );
        let (wide, nearest) = (upload(gpu, Format::Rgba32Float, 0, 1), sampler(gpu, NEAREST, None));
        let bindings = pipeline.bind(&[("wide", &wide), ("nearest", &nearest)]).unwrap();
        gpu.draw(&[&target], |pass| {
            pipeline.set(pass, &[&bindings]).unwrap();
            pass.draw(0..3, 0..1);
        });
        let expected = grid(SIZE).map(|at| show((at.as_vec2() + 0.5).extend(0.0).extend(1.0), &flat(0), &NEAREST));
        assert_close(&crate::draw::colours(gpu, &target), &Vec::from_iter(expected), 0.0);
    }
}

#[test]
fn every_other_shape_is_read_and_fits_its_layout() {
    #[shader(bind_group)]
    struct Cubes<'a> {
        one: &'a TextureCube,
        many: &'a TextureCubeArray,
        shadow: &'a TextureDepthCube,
        shadows: &'a TextureDepthCubeArray,
        less: &'a SamplerComparison,
    }

    #[shader(bind_group)]
    struct Others<'a> {
        volume: &'a Texture3D<IVec4>,
        samples: &'a TextureMultisampled2D,
        depths: &'a TextureDepthMultisampled2D,
        read: &'a Image3D<Rgba16Float>,
        written: &'a mut Image2D<Rgba8Snorm>,
        unused: &'a mut Image2D<Rgba8Unorm>,
    }

    #[shader(fragment)]
    fn all(
        #[builtin(position)] p: Vec4,
        #[bind_group] cubes: &Cubes,
        #[bind_group] it: Others,
        linear: &Sampler,
    ) -> Vec4 {
        let (to, at) = (p.xyz(), p.as_uvec4());
        it.written.store(at.xy(), it.read.load(at.xyz()));
        cubes.one.sample(linear, to)
            + cubes.many.gather(linear, to, at.x, 1)
            + cubes.shadow.sample_compare(cubes.less, to, p.w)
            + cubes.shadows.sample_compare_level(cubes.less, to, at.y, p.w)
            + it.volume.load_level(at.xyz(), at.w).as_vec4()
            + it.samples.load(at.xy(), it.samples.samples() - at.z)
            + it.depths.load(at.xy(), at.z)
    }

    #[shader(fragment)]
    fn bindless(#[builtin(position)] p: Vec4, many: &[Texture2D; 64], linear: &Sampler) -> Vec4 {
        many[p.x as usize].sample(linear, p.xy() / many[0].size().as_vec2())
    }

    let programs =
        [RenderProgram::new(cover::stage(), all::stage()), RenderProgram::new(cover::stage(), bindless::stage())];
    for program in programs {
        for version in Spirv::ALL {
            let words = program.spirv(Options::new(version).for_naga()).unwrap().fragment;
            shades_tests::validate_spirv(&words, version);
            read_with_naga(&words);
        }
        check_translations(|language| vec![program.translate(language).unwrap().fragment]);
    }
    assert!(programs[1].wgpu().unwrap().features().contains(wgpu::Features::TEXTURE_BINDING_ARRAY));
    for (_, shader) in both_routes(|| programs[0].wgpu().unwrap()) {
        shader.pipeline(&Wgpu::plain().device).target(Format::Rgba8Unorm).build().unwrap();
    }
}
