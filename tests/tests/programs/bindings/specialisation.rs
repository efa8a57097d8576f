//! Constants that get their values at emit time, or from the pipeline.

use super::{GL, Indifferent, VULKAN, assert_draws, faults, names};
use crate::host::Host;
use crate::screen::{Pixel, assert_picture, corner, one_triangle};
use shades_core::graph::StageKind;
use shades_core::prelude::*;
use shades_core::{Stages, Target};

#[shader]
#[derive(Clone, Copy, Default, PartialEq)]
enum Fog {
    #[default]
    Clear,
    Linear(f32),
}

#[shader]
#[derive(Clone, Copy, Default)]
struct Style {
    flags: u32,
    fog: Fog,
}

#[shader]
impl Style {
    fn has(&self, flag: u32) -> bool {
        let masked = self.flags & flag;
        masked != 0
    }
}

#[shader]
fn albedo(is_textured: bool, image: &Texture2D, sampler: &Sampler, uv: Vec2) -> Vec4 {
    if !is_textured {
        return uv.xyxy();
    }
    image.sample(sampler, uv)
}

#[shader]
fn glow(count: usize, strength: f32, lamps: &[Vec4; 3]) -> Vec4 {
    if strength > 0.0 { (0..count).map(|index| lamps[index]).sum::<Vec4>() * strength } else { Vec4::ZERO }
}

#[shader]
fn finish(color: Vec4, style: Style, haze: &[Vec4; 1], outline: &[Vec4; 1]) -> Vec4 {
    let own = style;
    let color = if own.has(2) { color + outline[0] } else { color };
    match own.fog {
        Fog::Clear => color,
        Fog::Linear(density) => color.lerp(haze[0], density),
    }
}

#[shader(vertex)]
fn spread(#[builtin(vertex_index)] index: u32, #[spec_constant(default = 2)] count: usize) -> Pixel {
    Pixel { position: corner(index), uv: vec2(count as f32, 0.5) }
}

#[shader(fragment)]
#[expect(clippy::too_many_arguments, reason = "each constant decides on some resources")]
fn uber(
    pixel: Pixel,
    #[spec_constant(default = true, id = 1)] textured: bool,
    #[spec_constant(default = 2)] count: usize,
    #[spec_constant(default = -1.0)] strength: f32,
    #[spec_constant] style: Style,
    image: &Texture2D,
    sampler: &Sampler,
    #[uniform] lamps: &[Vec4; 3],
    #[uniform] haze: &[Vec4; 1],
    #[uniform] outline: &[Vec4; 1],
) -> Vec4 {
    let is_textured = textured && count < 3;
    finish(albedo(is_textured, image, sampler, pixel.uv) + glow(count, strength * 2.0, lamps), style, haze, outline)
}

fn program() -> RenderProgram {
    RenderProgram::new(spread::stage(), uber::stage())
}

#[derive(Clone, Copy)]
struct Choice(bool, usize, f32, Style);

const PLAIN: Style = Style { flags: 1, fog: Fog::Clear };
const DEFAULT: Choice = Choice(true, 2, -1.0, Style { flags: 0, fog: Fog::Clear });
const RICH: Choice = Choice(true, 3, 0.25, Style { flags: 6, fog: Fog::Linear(0.25) });
const LAMPS: [Vec4; 3] = [Vec4::X, Vec4::Y, Vec4::Z];

fn image() -> Texture2D {
    Texture2D::from_fn(UVec2::ONE, |_| vec4(0.25, 0.5, 0.75, 1.0))
}

fn host() -> Host {
    let host =
        Host::default().buffer("lamps", &LAMPS).buffer("haze", &[Vec4::splat(8.0)]).buffer("outline", &[Vec4::W]);
    host.texture("image", &image(), 1).sampler("sampler", Sampler::default(), false)
}

impl Choice {
    fn options(self) -> Options<()> {
        Options::new(())
            .specialize("textured", self.0)
            .specialize("count", self.1)
            .specialize("strength", self.2)
            .specialize("style", self.3)
    }

    fn on_the_cpu(self) -> impl Fn(Pixel) -> Vec4 {
        let (Self(textured, count, strength, style), image) = (self, image());
        move |pixel| {
            let (pixel, sampler) = (Pixel { uv: spread(0, count).uv, ..pixel }, &Sampler::default());
            uber(pixel, textured, count, strength, style, &image, sampler, &LAMPS, &[Vec4::splat(8.0)], &[Vec4::W])
        }
    }
}

#[test]
fn branches_fold_through_calls_and_their_resources_leave() {
    let cases = [
        (Choice(false, 2, 0.0, PLAIN), &[][..]),
        (Choice(true, 0, 1.0, PLAIN), &["image", "sampler"]),
        (Choice(true, 3, 1.0, PLAIN), &["lamps"]),
        (Choice(false, 0, 0.0, Style { flags: 2, ..PLAIN }), &["outline"]),
        (Choice(false, 0, 0.0, Style { fog: Fog::Linear(0.5), ..PLAIN }), &["haze"]),
    ];
    for (choice, expected) in cases {
        let output = program().spirv(choice.options().with_version(VULKAN)).unwrap();
        assert_eq!((names(&output.reflection), output.reflection.spec_constants.len()), (expected.to_vec(), 0));
        let text = program().glsl(choice.options().with_version(Glsl::Vulkan450)).unwrap().fragment;
        assert!(!text.contains("if (") && !text.contains('?') && !text.contains("switch"), "{text}");
        assert_eq!(text.matches("uniform ").count(), expected.len(), "{text}");
    }
}

#[test]
fn loops_that_cannot_run_and_settled_masks_fold_too() {
    #[shader(fragment)]
    fn looped(
        pixel: Pixel,
        #[spec_constant] on: bool,
        #[spec_constant] count: u32,
        #[spec_constant(default = BVec2::new(true, false))] mask: BVec2,
        #[uniform] dead: &f32,
        #[uniform] live: &f32,
    ) -> Vec4 {
        let (mut total, mut done) = (pixel.uv.x, 0);
        while on && total < 4.0 {
            total += *dead;
        }
        while done < count {
            (total, done) = (total + *dead, done + 1);
        }
        vec4(total, if mask.all() { *dead } else { 0.0 }, if mask.any() { *live } else { *dead }, 0.0)
    }

    let host = Host::default().buffer("dead", &f32::NAN).buffer("live", &2.0_f32);
    crate::screen::assert_shades(&host, looped::stage(), |pixel| {
        looped(pixel, false, 0, BVec2::new(true, false), &f32::NAN, &2.0)
    });
    assert_eq!(names(&looped::stage().glsl(GL).unwrap().reflection), ["live"]);
}

#[test]
fn given_values_compute_what_the_cpu_does() {
    for choice in [RICH, Choice(true, 1, 0.5, PLAIN)] {
        assert_draws(&host(), program(), (&choice.options(), &mut Indifferent), choice.on_the_cpu());
    }
}

#[test]
fn open_constants_have_their_defaults() {
    for (target, frame) in host().draw(program(), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], DEFAULT.on_the_cpu());
    }
    assert_eq!(names(&program().glsl(GL).unwrap().reflection), ["image"]);
}

#[test]
fn a_vulkan_pipeline_sets_the_open_ones() {
    let Choice(textured, count, strength, style) = RICH;
    let host = host()
        .constant("textured", textured)
        .constant("count", count)
        .constant("strength", strength)
        .constant("style", style);
    for version in Spirv::ALL {
        let frame = host.draw_on(Target::Spirv(version), program(), |_| one_triangle());
        assert_picture(Target::Spirv(version), &frame.targets[0], RICH.on_the_cpu());
    }
    let half = program().spirv(Options::new(VULKAN).specialize("strength", 1.0_f32)).unwrap();
    let frame =
        host.constant("textured", false).constant("count", 1_usize).draw_spirv(VULKAN, &half, |_| one_triangle());
    assert_picture(Target::Spirv(VULKAN), &frame.targets[0], Choice(false, 1, 1.0, style).on_the_cpu());
}

#[test]
fn reflection_gives_the_ids_of_the_open_ones() {
    let constants = program().spirv(VULKAN).unwrap().reflection.spec_constants;
    let ids: Vec<_> = constants.iter().map(|own| (own.name, own.id)).collect();
    assert_eq!(ids, [("count", 0), ("textured", 1), ("strength", 2), ("style", 3)]);
    assert_eq!(constants[0].stages, Stages::new(&[StageKind::Vertex, StageKind::Fragment]));
    assert_eq!(constants[3].entries(&RICH.3), Ok(vec![(3, 6), (4, 1), (5, 0.25_f32.to_bits())]));
    assert!(constants[1].entries(&1_u32).is_err());
}

#[test]
fn a_wrong_name_type_or_id_is_an_error() {
    #[shader(fragment)]
    fn other_default(#[spec_constant(default = 3)] count: usize) -> Vec4 {
        Vec4::splat(count as f32)
    }

    #[shader(fragment)]
    fn crowded(#[spec_constant(id = 0)] pair: Vec2, #[spec_constant(id = 1)] second: f32) -> Vec4 {
        pair.xyxy() * second
    }

    let fault = |options: Options<Glsl>| faults(program().glsl(options)).concat();
    assert_eq!(
        fault(Options::new(GL).specialize("texture", true)),
        "the program has no specialisation constant `texture`; it has: count, strength, style, textured"
    );
    assert_eq!(
        fault(Options::new(GL).specialize("count", 1)),
        "the specialisation constant `count` is `u32`, but was given `i32`"
    );
    assert!(fault(Options::new(GL).specialize("style", Fog::Clear)).ends_with("is `Style`, but was given `Fog`"));
    assert!(fault(Options::new(GL).specialize("count", usize::MAX / 2)).contains("32 bits"));
    assert!(
        faults(RenderProgram::new(spread::stage(), other_default::stage()).glsl(GL))[0]
            .contains("`count` is declared twice")
    );
    assert_eq!(faults(crowded::stage().spirv(VULKAN)), ["`pair` and `second` have the same binding or location"]);
}

#[test]
fn a_barrier_may_depend_on_constants_and_uniforms_of_every_kind() {
    #[shader(compute(4))]
    fn rotate(
        #[builtin(local_invocation_index)] own: u32,
        #[spec_constant(default = 1)] rounds: u32,
        #[push_constant] more: [u32; 2],
        #[uniform] most: u32,
        #[workgroup] shared: &mut [u32; 4],
        #[storage] out: &mut [u32],
    ) {
        let mut value = own;
        for _ in 0..rounds + more[1] + most {
            shared[own as usize] = value;
            workgroup_barrier();
            value = shared[(own as usize + 1) % 4];
            workgroup_barrier();
        }
        out[own as usize] = value;
    }

    let host = Host::default().buffer("more", &[0_u32, 1]).uniform("most", 1_u32).buffer("out", &[0_u32; 4][..]);
    for (target, buffers) in host.dispatch(rotate::stage(), [1; 3]) {
        assert_eq!(buffers["out"], crate::host::bytes(&[3_u32, 0, 1, 2]), "{target:?}");
    }
}

#[test]
fn a_function_is_copied_for_only_so_many_values() {
    macro_rules! tree {
        ($last:ident) => {
            #[shader]
            fn $last(node: u32, x: f32) -> f32 {
                x * node as f32
            }
        };
        ($own:ident $next:ident $($rest:ident)*) => {
            #[shader]
            fn $own(node: u32, x: f32) -> f32 {
                $next(2 * node, x) + $next(2 * node + 1, x)
            }
            tree!($next $($rest)*);
        };
    }
    tree!(n0 n1 n2 n3 n4 n5 n6 n7 n8 n9 n10 n11 n12 n13 n14 n15 n16 n17 n18 n19);

    #[shader(fragment)]
    fn wide(pixel: Pixel, #[spec_constant(default = 1)] root: u32) -> Vec4 {
        Vec4::splat(n0(root, pixel.uv.x))
    }

    assert!(wide::stage().glsl(GL).unwrap().code.matches("return").count() <= 20 * 65);
}
