//! The least version and the extensions that a program needs, and the limits on its outputs.

use crate::errors::kind_in;
use crate::screen::{Pixel, cover};
use shades_core::prelude::*;
use shades_core::{Error, ErrorKind, Feature, FragmentStage, Limits};
use shades_drivers::validate;
use shades_tests::stages;

fn kind_at<T>(mark: &str, result: Result<T, Error>) -> ErrorKind {
    kind_in((file!(), include_str!("versions.rs")), mark, result)
}

fn program(fragment: FragmentStage<Pixel>) -> RenderProgram {
    RenderProgram::new(cover::stage(), fragment)
}

/// For desktop GLSL and for ES. glslang checks that each is enough.
fn least(program: RenderProgram) -> [Glsl; 2] {
    [program.least_glsl(Glsl::DESKTOP), program.least_glsl(Glsl::ES)].map(|least| {
        let version = least.unwrap().0;
        validate::glsl(&stages(&program.glsl(version).unwrap()), false).unwrap();
        version
    })
}

#[test]
fn the_least_version_is_that_of_the_newest_feature_in_use() {
    #[shader(fragment)]
    fn sampled(pixel: Pixel, #[builtin(sample_index)] sample: u32) -> Vec4 {
        pixel.position * sample as f32
    }

    #[shader(fragment)]
    fn stored(pixel: Pixel, #[spec_constant(default = true)] reads: bool, #[storage] colors: &[Vec4]) -> Vec4 {
        if reads { colors[0] } else { pixel.position }
    }

    #[shader(compute(1))]
    fn idle() {}

    assert_eq!(least(program(sampled::stage())), [Glsl::Core400, Glsl::Es320]);
    assert_eq!(least(program(stored::stage())), [Glsl::Core430, Glsl::Es310]);
    let (version, needs) = ComputeProgram::new(idle::stage()).least_glsl(Glsl::DESKTOP).unwrap();
    assert_eq!((version, Vec::from_iter(needs.features())), (Glsl::Core430, vec![Feature::Compute]));

    let without = Glsl::ES.map(|version| Options::new(version).specialize("reads", false));
    assert_eq!(program(stored::stage()).least_glsl(without).unwrap().0, Glsl::Es300);
}

#[test]
fn what_is_emulated_raises_no_version_and_is_defined_once() {
    #[shader(fragment)]
    fn packed(pixel: Pixel) -> Vec4 {
        let bits = pack2x16float(pixel.uv) ^ pack2x16float(pixel.uv.yx());
        vec4(bits.count_ones() as f32, (bits >> 3).count_ones() as f32, pixel.uv.x.max(pixel.uv.y), pixel.uv.y.max(0.5))
    }

    assert_eq!(least(program(packed::stage())), [Glsl::Core330, Glsl::Es300]);
    let definitions = |version| {
        let text = packed::stage().glsl(version).unwrap().code;
        let heads = text.lines().filter(|line| line.ends_with(") {") && !line.starts_with(' '));
        Vec::from_iter(heads.map(|head| head.split([' ', '(']).nth(1).unwrap().to_owned()))
    };
    let (new, old) = (definitions(Glsl::Core450), definitions(Glsl::Core330));
    assert_eq!(new, ["max_number", "to_halves", "count_bits", "main"]);
    assert_eq!(old, ["max_number", "to_half", "count_bits", "main"]);
}

#[test]
fn extensions_are_listed_and_a_missing_feature_is_named() {
    #[shader(vertex)]
    fn offset(#[builtin(base_vertex)] first: i32, // at: built-in
    ) -> Pixel {
        Pixel { position: Vec4::W, uv: Vec2::splat(first as f32) }
    }

    #[shader(fragment)]
    fn plain(pixel: Pixel) -> Vec4 {
        pixel.uv.xyxy()
    }

    let program = RenderProgram::new(offset::stage(), plain::stage());
    let (version, needs) = program.least_glsl(Glsl::DESKTOP).unwrap();
    assert_eq!((version, Vec::from_iter(needs.extensions())), (Glsl::Core440, vec!["GL_ARB_shader_draw_parameters"]));
    assert_eq!(program.least_glsl([Glsl::Core460]).unwrap().1.extensions().count(), 0);
    let missing = kind_at("built-in", program.least_glsl(Glsl::ES));
    assert!(matches!(missing, ErrorKind::MissingFeature { feature: Feature::DrawParameters, .. }));
}

#[test]
fn colour_outputs_are_all_located_apart_and_below_the_limit() {
    #[shader]
    struct Targets<const N: usize> {
        #[location(1)]
        layers: [Vec4; N],
        rest: Vec4,
    }

    #[shader(fragment)]
    fn layered(pixel: Pixel) -> Targets<3> {
        Targets { layers: [pixel.position; 3], rest: Vec4::ONE }
    }

    #[shader]
    struct Crowded {
        #[location(0)]
        layers: [Vec4; 3],
        #[location(2)]
        last: Vec4,
    }

    #[shader(fragment)]
    fn crowded(pixel: Pixel) -> Crowded {
        Crowded { layers: [pixel.position; 3], last: Vec4::ONE }
    }

    let with = |color_outputs| {
        layered::stage().glsl(Options::new(Glsl::Es300).limits(Limits { color_outputs, ..Limits::default() }))
    };
    let output = with(4).unwrap();
    assert_eq!(Vec::from_iter(output.reflection.outputs.iter().map(|own| own.location)), [1, 2, 3, 0]);
    assert_eq!(
        output.code.lines().filter(|line| line.starts_with("layout(location = ") && line.contains(" out ")).count(),
        4
    );
    assert!(matches!(with(3).unwrap_err().kind, ErrorKind::DeviceLimit { limit: 3, .. }));
    assert!(matches!(crowded::stage().spirv(Spirv::Vulkan1_1).unwrap_err().kind, ErrorKind::Overlap(..)));
}
