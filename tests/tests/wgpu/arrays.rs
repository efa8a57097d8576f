//! Arrays of more than 16 textures, which are wgpu's binding arrays.

use crate::textures::{LINEAR, NEAREST, SIZE, assert_probes, colour, depth, flat, sampler, upload};
use crate::{assert_close, cover, dispatch, grid, on_both_routes};
use shades_core::prelude::*;
use shades_core::wgpu::{Bindable, Buffer};
use shades_tests::on_wgpu::{Wgpu, both_routes, has_binding_arrays, read_with_naga};
use std::array::from_fn;
use wgpu::TextureFormat as Format;

const LEN: usize = 20;

/// Older versions of Mesa lack the features, and a process has one list of drivers. So there the test runs again in
/// another process, on the SwiftShader that comes with Chromium.
fn with_binding_arrays(test: impl FnOnce()) {
    const DRIVERS: &str = "VK_ICD_FILENAMES";
    if has_binding_arrays() || std::env::var_os(DRIVERS).is_some() {
        return test();
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    again.args(["--exact", std::thread::current().name().unwrap()]);
    let output = again.env(DRIVERS, "/usr/lib/chromium/vk_swiftshader_icd.json").output().unwrap();
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(
        output.status.success() && log.contains("1 passed"),
        "name a driver with binding arrays in {DRIVERS}:\n{log}"
    );
}

fn each<T>(make: impl Fn(u32) -> T) -> [T; LEN] {
    from_fn(|index| make(index as u32))
}

fn depths(seed: u32) -> TextureDepth2D {
    TextureDepth2D::from_fn(SIZE, |at| depth(seed, at)).with_level(|at| depth(seed + 10, at))
}

#[test]
fn each_invocation_reads_an_element_of_its_own() {
    #[shader(bind_group)]
    struct All<'a> {
        flats: &'a [Texture2D; LEN],
        stacks: &'a [Texture2DArray; LEN],
        words: &'a [Texture2D<UVec4>; LEN],
        depths: &'a [TextureDepth2D; LEN],
        linear: &'a Sampler,
        nearest: &'a Sampler,
        less: &'a SamplerComparison,
    }

    #[shader]
    fn probe(all: &All, i: u32) -> [Vec4; 10] {
        let (at, own, other) = (uvec2(i % 5, i / 5), i as usize % LEN, i as usize * 7 % LEN);
        let (uv, stack, depths) = ((at.as_vec2() + 0.3) / 5.0, &all.stacks[other], &all.depths[own]);
        [
            all.flats[own].load(at),
            all.flats[other].load_level(at, i % 3) - all.flats[19].load(at),
            // The position of one load comes from another.
            all.flats[own].load(all.words[other].load(at).xy() % 4),
            all.flats[other].sample_level(all.linear, uv, 0.5),
            all.flats[own].gather(all.linear, uv, 2),
            stack.load(at, i % 3),
            stack.size().extend(stack.layers()).extend(stack.levels()).as_vec4(),
            depths.gather(all.nearest, uv),
            depths.gather_compare(all.less, uv, 0.45),
            vec4(
                depths.load(at),
                depths.sample_level(all.nearest, uv, i as f32 * 0.07),
                depths.sample_compare_level(all.less, uv, 0.45),
                if i.is_multiple_of(2) { all.depths[other].load_level(at, 1) } else { -1.0 },
            ),
        ]
    }

    #[shader(compute(25))]
    fn run(#[builtin(local_invocation_index)] i: u32, #[bind_group] all: &All, #[storage] out: &mut [[Vec4; 10]]) {
        out[i as usize] = probe(all, i);
    }

    // SwiftShader gives neighbouring invocations the size of one element, so there they are all alike.
    let varies = !Wgpu::plain().device.adapter_info().name.contains("SwiftShader");
    let layers = |seed: u32| if varies { 2 + seed % 2 } else { 2 };
    let all = All {
        flats: &each(flat),
        stacks: &each(|seed| {
            Texture2DArray::from_fn(SIZE, layers(seed), |at, n| colour(seed + n, at))
                .with_level(|at, n| colour(seed + n + 10, at))
        }),
        words: &each(|seed| Texture2D::from_fn(SIZE, |at| (colour(seed, at) * 255.0).round().as_uvec4())),
        depths: &each(depths),
        linear: &LINEAR,
        nearest: &NEAREST,
        less: &SamplerComparison { sampler: LINEAR, compare: shades_core::Compare::Less },
    };
    with_binding_arrays(|| {
        on_both_routes(run::stage(), |gpu, pipeline| {
            let given: &[(_, &dyn Bindable)] = &[
                ("all.flats", &each(|seed| upload(gpu, Format::Rgba8Unorm, seed, 1))),
                ("all.stacks", &each(|seed| upload(gpu, Format::Rgba8Unorm, seed, layers(seed)))),
                ("all.words", &each(|seed| upload(gpu, Format::Rgba8Uint, seed, 1))),
                ("all.depths", &each(|seed| upload(gpu, Format::Depth16Unorm, seed, 1))),
            ];
            assert_probes(gpu, pipeline, given, |i| probe(&all, i));
        })
    });
}

#[test]
fn neighbouring_fragments_sample_different_elements() {
    #[shader(fragment)]
    fn show(
        #[builtin(position)] pixel: Vec4,
        flats: &[Texture2D; LEN],
        depths: &[TextureDepth2D; LEN],
        nearest: &Sampler,
    ) -> Vec4 {
        let (own, uv) = ((pixel.x + 4.0 * pixel.y) as usize, pixel.xy() / 4.0);
        flats[own].sample(nearest, uv)
            + depths[own].gather(nearest, uv + 0.1) * depths[own].sample_level(nearest, uv, 1.0)
    }

    let program = RenderProgram::new(cover::stage(), show::stage());
    let for_naga = program.spirv(Options::new(Spirv::Vulkan1_1).for_naga()).unwrap();
    read_with_naga(&for_naga.fragment);
    let on_cpu = |at: UVec2| show((at.as_vec2() + 0.5).extend(0.0).extend(1.0), &each(flat), &each(depths), &NEAREST);
    with_binding_arrays(|| {
        for shader in
            both_routes(|| program.wgpu().unwrap()).map(|(_, it)| it).into_iter().chain([for_naga.wgpu().unwrap()])
        {
            let gpu = &Wgpu::with(|descriptor| shader.require(descriptor));
            let pipeline = shader.pipeline(&gpu.device).target(Format::Rgba32Float).build().unwrap();
            let [flats, depths] =
                [Format::Rgba8Unorm, Format::Depth16Unorm].map(|it| each(|seed| upload(gpu, it, seed, 1)));
            let (nearest, target) = (sampler(gpu, NEAREST, None), gpu.target(Format::Rgba32Float, SIZE));
            let bindings = pipeline.bind(&[("flats", &flats), ("depths", &depths), ("nearest", &nearest)]).unwrap();
            gpu.draw(&[&target], |pass| {
                pipeline.set(pass, &[&bindings]).unwrap();
                pass.draw(0..3, 0..1);
            });
            assert_close(&crate::draw::colours(gpu, &target), &Vec::from_iter(grid(SIZE).map(on_cpu)), 0.01);
        }
    });
}

#[test]
fn samples_are_loaded_from_an_element() {
    #[shader(compute(1))]
    fn run(colours: &[TextureMultisampled2D; LEN], #[storage] out: &mut Vec4) {
        let own = &colours[out.x as usize];
        *out = own.load(UVec2::ONE, own.samples() - 1);
    }

    with_binding_arrays(|| {
        on_both_routes(run::stage(), |gpu, pipeline| {
            let colours = each(|seed| gpu.multisampled(SIZE, f64::from(seed) / 255.0));
            let out = Buffer::storage(&gpu.device, &Vec4::splat(17.0));
            dispatch(gpu, pipeline, &[("colours", &colours), ("out", &out)], [1; 3]);
            assert_close(&[out.read(&gpu.device, &gpu.queue).unwrap()], &[Vec4::splat(17.0 / 255.0)], 1e-4);
        })
    });
}
