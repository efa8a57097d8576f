//! What wgpu lacks, and mistakes on the host.

use crate::cover;
use shades_core::prelude::*;
use shades_core::wgpu::{Buffer, PipelineError};
use shades_core::{Error, ErrorKind};
use shades_tests::on_wgpu::Wgpu;
use wgpu::TextureFormat as Format;

/// The error says `text`, and is on the line of this file that has `code`.
#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, text: &str, code: &str) {
    let Err(error) = result else { panic!("`{code}` is taken") };
    let line = include_str!("errors.rs").lines().nth(error.line as usize - 1).unwrap();
    assert!(error.file == file!() && error.to_string().contains(text) && line.contains(code), "{error}, on `{line}`");
}

#[track_caller]
pub fn assert_says<T: std::fmt::Debug>(result: Result<T, PipelineError>, text: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(text), "{message}");
}

#[test]
fn what_wgpu_lacks_is_refused_at_its_line() {
    #[shader]
    struct Sprite {
        #[builtin(position)]
        clip: Vec4,
        #[builtin(point_size)]
        size: f32,
    }

    #[shader(vertex)]
    fn sprite() -> Sprite {
        Sprite { clip: Vec4::W, size: 4.0 }
    }

    #[shader(geometry)]
    fn pass_on([point]: [Vec4; 1], out: &mut PointList<Vec4, 1>) {
        out.emit(point);
    }

    #[shader(fragment)]
    fn helper(#[builtin(helper_invocation)] is_helper: bool) -> Vec4 {
        Vec4::splat(is_helper as u32 as f32)
    }

    #[shader(fragment)]
    fn pushed(#[push_constant] tints: [Vec4; 2]) -> Vec4 {
        tints[1]
    }

    #[shader(fragment)]
    fn bindless(many: &[Texture2D; 64]) -> Vec4 {
        many[3].load(UVec2::ZERO)
    }

    #[shader(fragment)]
    fn layers(stack: &Texture2DArray) -> Vec4 {
        Vec4::splat(stack.layers() as f32)
    }

    let with = |fragment| RenderProgram::new(cover::stage(), fragment);
    assert_refused(sprite::stage().wgpu(), "no `point_size`", "fn sprite");
    let geometry = RenderProgram::new(cover::stage().geometry(pass_on::stage()), layers::stage());
    assert_refused(geometry.wgpu(), "no geometry stages", "fn pass_on");
    assert_refused(with(helper::stage()).wgpu(), "no `helper_invocation`", "is_helper: bool");
    assert_refused(with(pushed::stage()).wgpu(), "no arrays in push constants", "tints: [Vec4; 2]");
    assert!(matches!(with(helper::stage()).wgpu(), Err(Error { kind: ErrorKind::NotInWgpu(_), .. })));

    let for_naga = Options::new(Spirv::Vulkan1_1).for_naga();
    assert_refused(bindless::stage().spirv(for_naga.clone()), "more than 16 textures", "many[3]");
    assert_refused(layers::stage().spirv(for_naga), "use the `wgpu` or `naga` feature", "stack.layers()");
    assert_refused(with(layers::stage()).spirv(Spirv::Vulkan1_1).unwrap().wgpu(), "`Options::for_wgpu`", "Vulkan1_1");
}

#[test]
fn mistakes_on_the_host_name_the_resource() {
    #[shader(fragment)]
    fn paint(#[uniform] tint: &Vec4, albedo: &Texture2D, linear: &Sampler) -> Vec4 {
        albedo.sample(linear, Vec2::ZERO) * *tint
    }

    #[shader(fragment)]
    fn plain(#[uniform] tint: &Vec4) -> Vec4 {
        *tint
    }

    #[shader(fragment)]
    fn pushed(#[push_constant] tint: Vec4) -> Vec4 {
        tint
    }

    let gpu @ Wgpu { device, queue } = Wgpu::plain();
    let shader = |fragment| RenderProgram::new(cover::stage(), fragment).wgpu().unwrap();
    let build = |fragment, device| shader(fragment).pipeline(device).target(Format::Rgba8Unorm).build();
    assert_says(shader(paint::stage()).pipeline(device).build(), "(color), not 0 times");
    assert_says(shader(paint::stage()).unfilterable("albedos"), "it has: albedo, linear");
    assert_says(build(pushed::stage(), device), "IMMEDIATES");
    let without_room = Wgpu::with(|descriptor| descriptor.required_features = wgpu::Features::IMMEDIATES);
    assert_says(build(pushed::stage(), &without_room.device), "`max_immediate_size` must be at least 16");

    let (pipeline, other) = (build(paint::stage(), device).unwrap(), build(plain::stage(), device).unwrap());
    let (tint, linear) = (Buffer::uniform(device, &Vec4::ONE), device.create_sampler(&Default::default()));
    let [albedo, wide, depth] =
        [Format::Rgba8Unorm, Format::Rgba32Float, Format::Depth32Float].map(|it| gpu.target(it, UVec2::ONE));
    assert_says(pipeline.bind(&[("tnit", &tint)]), "no `tnit`; it has: tint, albedo, linear");
    assert_says(pipeline.bind(&[("tint", &tint)]), "also needs: albedo, linear");
    assert_says(pipeline.bind(&[("tint", &albedo)]), "`tint` takes a buffer, but is given a texture");
    assert_says(
        pipeline.bind(&[("tint", &Buffer::uniform(device, &Mat2::ZERO))]),
        "is `Vec4`, but the buffer holds `Mat2`",
    );
    assert_says(pipeline.bind(&[("tint", &Buffer::storage(device, &Vec4::ONE))]), "`Buffer::uniform`");
    assert_says(pipeline.bind(&[("tint", &Buffer::<[Vec4]>::vertices(device, &[]))]), "empty");
    assert_says(pipeline.bind(&[("albedo", &wide)]), "call `unfilterable(\"albedo\")`");
    assert_says(pipeline.bind(&[("albedo", &depth)]), "`TextureDepth2D`");
    assert_says(pipeline.set_uniform(queue, "time", &1.0_f32), "time");
    let bindings = pipeline.bind(&[("tint", &tint), ("albedo", &albedo), ("linear", &linear)]).unwrap();
    gpu.draw(&[&gpu.target(Format::Rgba8Unorm, UVec2::ONE)], |pass| {
        assert_says(other.set(pass, &[&bindings]), "`tint` was bound for a pipeline whose set has another layout");
        assert_says(other.push(pass, "tnit", &Vec4::ONE), "no `tnit`");
        assert_says(other.push(pass, "tint", &Vec4::ONE), "`tint` gets its value from `pipeline.bind`");
    });
}

#[test]
fn a_target_that_does_not_fit_names_its_colour() {
    #[shader]
    struct Surface {
        normal: Vec3,
        id: u32,
    }

    #[shader(fragment)]
    fn fill() -> Surface {
        Surface { normal: Vec3::Y, id: 1 }
    }

    let shader = RenderProgram::new(cover::stage(), fill::stage()).wgpu().unwrap();
    let build = |normal: Format, id: Format| shader.pipeline(&Wgpu::plain().device).target(normal).target(id).build();
    build(Format::Rg16Float, Format::R32Uint).unwrap();
    assert_says(
        build(Format::Rgba16Float, Format::R32Uint),
        "`normal` cannot go to `Rgba16Float`: that has 4 channels",
    );
    assert_says(build(Format::Rg16Float, Format::R32Sint), "`id` cannot go to `R32Sint`: that takes lanes of `i32`");
    assert_says(build(Format::Depth24PlusStencil8, Format::R32Uint), "a format for `depth`");
}

#[test]
fn a_resource_of_another_kind_says_what_to_give() {
    #[shader(vertex)]
    fn place(corner: Vec4) -> Vec4 {
        corner
    }

    #[shader(fragment)]
    fn light(
        #[storage] lights: &[Vec4],
        albedo: &Texture2D,
        depth: &TextureDepth2D,
        #[uniform] exposure: f32,
        #[push_constant] tint: Vec4,
    ) -> Vec4 {
        lights[0] * albedo.load(UVec2::ZERO) * depth.load(UVec2::ZERO) * exposure * tint
    }

    let shader = RenderProgram::new(place::stage(), light::stage()).wgpu().unwrap();
    let gpu @ Wgpu { device, queue } = &Wgpu::with(|descriptor| shader.require(descriptor));
    let pipeline = shader.pipeline(device).target(Format::Rgba8Unorm).build().unwrap();
    let (vertices, uniform) = (Buffer::vertices(device, &[Vec4::ONE]), Buffer::uniform(device, &[Vec4::ONE]));
    let [colour, ids, depth] =
        [Format::Rgba8Unorm, Format::R32Uint, Format::Depth32Float].map(|it| gpu.target(it, UVec2::ONE));
    assert_says(pipeline.bind(&[("lights", &vertices)]), "make its buffer with `Buffer::storage`");
    assert_says(
        pipeline.bind(&[("lights", &*vertices)]),
        "`lights` is a storage buffer, but is given a buffer without",
    );
    assert_says(pipeline.bind(&[("corner", &uniform)]), "make its buffer with `Buffer::vertices`");
    assert_says(pipeline.bind(&[("depth", &colour)]), "`depth` is a texture of depths, but is given `Rgba8Unorm`");
    assert_says(pipeline.bind(&[("albedo", &ids)]), "`R32Uint`, which holds `UVec4`");
    assert_says(pipeline.bind(&[("exposure", &uniform)]), "from `pipeline.set_uniform`");
    assert_says(pipeline.bind(&[("tint", &uniform)]), "from `pipeline.push`");
    assert_says(pipeline.set_uniform(queue, "lights", &1.0_f32), "from `pipeline.bind`");
    let lights = Buffer::storage(device, &[Vec4::ONE]);
    pipeline.bind(&[("corner", &lights), ("lights", &lights), ("albedo", &depth), ("depth", &depth)]).unwrap();
}
