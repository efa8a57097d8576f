//! What wgpu itself would panic on.

use crate::errors::assert_says;
use crate::{cover, dispatch};
use shades_core::Packing;
use shades_core::prelude::*;
use shades_core::wgpu::Buffer;
use shades_tests::on_wgpu::Wgpu;
use wgpu::{BufferUsages, TextureFormat as Format};

#[shader(fragment)]
fn paint(albedo: &Texture2D, linear: &Sampler) -> Vec4 {
    albedo.sample(linear, Vec2::ZERO)
}

#[test]
fn a_pipeline_with_impossible_state() {
    let shader = RenderProgram::new(cover::stage(), paint::stage()).wgpu().unwrap();
    let (device, blend) = (&Wgpu::plain().device, wgpu::BlendState::ALPHA_BLENDING);
    let plain = || shader.pipeline(device).target(Format::Rgba8Unorm);
    assert_says(plain().depth(Format::R32Float).build(), "`R32Float` holds no depth");
    assert_says(plain().depth(Format::Stencil8).build(), "Stencil8");
    assert_says(plain().depth(Format::Depth32FloatStencil8).build(), "DEPTH32FLOAT_STENCIL8");
    assert_says(plain().samples(3).build(), "ample count 3");
    assert_says(shader.pipeline(device).blended_target(Format::Rgba32Float, blend).build(), "not blendable");
    assert_says(shader.pipeline(device).target(Format::Rgba8Snorm).build(), "Rgba8Snorm");
    plain().depth(Format::Depth24PlusStencil8).samples(4).build().unwrap();
}

#[test]
fn bindings_that_do_not_fit_or_are_missing() {
    #[shader(vertex)]
    fn place(
        corner: Vec4,
        #[binding(set = 1)]
        #[uniform]
        scale: &Mat4,
    ) -> Vec4 {
        *scale * corner
    }

    let gpu @ Wgpu { device, .. } = Wgpu::plain();
    let shader = RenderProgram::new(place::stage(), paint::stage()).wgpu().unwrap();
    let pipeline = shader.pipeline(device).target(Format::Rgba8Unorm).build().unwrap();
    let (flat, linear) = (gpu.target(Format::Rgba8Unorm, UVec2::ONE), device.create_sampler(&Default::default()));
    let compare = Some(wgpu::CompareFunction::Less);
    let less = device.create_sampler(&wgpu::SamplerDescriptor { compare, ..Default::default() });
    let stack = gpu.texture(Format::Rgba8Unorm, uvec3(1, 1, 2), 1, wgpu::TextureUsages::empty(), &[]);
    assert_says(pipeline.bind(&[("albedo", &flat), ("linear", &less)]), "comparison");
    assert_says(pipeline.bind(&[("albedo", &stack.create_view(&Default::default())), ("linear", &linear)]), "D2Array");
    assert_says(pipeline.bind(&[("albedo", &gpu.multisampled(UVec2::ONE, 0.0)), ("linear", &linear)]), "samples");

    let large = Buffer::uniform(device, &[Mat4::IDENTITY; 2]);
    assert_says(pipeline.bind(&[("scale", &large.slice(..16))]), "`scale` takes at least 64 bytes");
    assert_says(pipeline.bind(&[("scale", &large.slice(4..))]), "alignment");

    let textures = pipeline.bind(&[("albedo", &flat), ("linear", &linear)]).unwrap();
    let rest = pipeline.bind(&[("scale", &*large), ("corner", &Buffer::vertices(device, &[Vec4::W]))]).unwrap();
    assert_says(pipeline.check(&[&textures]), "nothing is bound for: scale, corner");
    pipeline.check(&[&textures, &rest]).unwrap();
    gpu.draw(&[&flat], |pass| {
        assert_says(Buffer::storage(device, &[0_u32; 3][..]).draw_indexed(pass, 0..1), "`Buffer::indices`");
    });
}

#[test]
fn buffers_and_dispatches_of_the_wrong_size() {
    #[shader]
    struct List<Items: ?Sized> {
        scale: f32,
        items: Items,
    }

    #[shader(compute(2))]
    fn run(#[storage] list: &mut List<[Vec4]>) {
        list.items[0] *= list.scale;
    }

    let gpu @ Wgpu { device, queue } = &Wgpu::with(|it| it.required_limits.max_buffer_size = 4096);
    let numbers = Buffer::storage(device, &[1_u32, 2][..]);
    assert_says(numbers.write(queue, &[7; 3]), "the buffer of `[u32]` has 8 bytes, and this value 12");
    numbers.write(queue, &[7]).unwrap();
    assert_eq!(numbers.read_vec(device, queue).unwrap(), [7, 2]);
    numbers.destroy();
    assert_says(numbers.read_vec(device, queue), "destroyed");
    assert_says(Buffer::try_new(device, &[0_u32; 1025][..], Packing::Std430, BufferUsages::STORAGE), "4096");

    let pipeline = ComputeProgram::new(run::stage()).wgpu().unwrap().pipeline(device).unwrap();
    let list = |items: &[Vec4]| Buffer::storage(device, &List { scale: 2.0, items });
    assert_says(pipeline.bind(&[("list", &list(&[]))]), "takes at least 32 bytes, with one element in any slice");
    gpu.compute(|pass| assert_says(pipeline.dispatch(pass, [131_071, 1, 1]), "65536 workgroups along one axis"));
    dispatch(gpu, &pipeline, &[("list", &list(&[Vec4::ONE]))], [1; 3]);
}

#[test]
fn a_large_array_beside_a_uniform() {
    #[shader(compute(1))]
    fn run(many: &[Texture2D; 17], #[uniform] which: &u32, #[storage] out: &mut Vec4) {
        *out = many[*which as usize].load(UVec2::ZERO);
    }

    let pipeline = ComputeProgram::new(run::stage()).wgpu().unwrap().pipeline(&Wgpu::plain().device);
    assert_says(pipeline, "`many` has more than 16 textures, so wgpu cannot put it in one set with `which`");
}

#[test]
fn limits_on_vertices_and_varyings_are_asked_for() {
    #[shader]
    struct Wide(#[builtin(position)] Vec4, [Vec4; 20]);

    #[shader(vertex)]
    fn spread(parts: [Vec4; 20]) -> Wide {
        Wide(parts[0], parts)
    }

    #[shader(fragment)]
    fn sum(wide: Wide) -> Vec4 {
        wide.1.iter().sum()
    }

    let shader = RenderProgram::new(spread::stage(), sum::stage()).wgpu().unwrap();
    let build = |gpu: &Wgpu| shader.pipeline(&gpu.device).target(Format::Rgba8Unorm).build();
    assert_says(build(Wgpu::plain()), "must be at least 20");
    build(&Wgpu::with(|descriptor| shader.require(descriptor))).unwrap();
}
