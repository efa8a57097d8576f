//! What is wrong with a pipeline only for some targets, or only as a whole.

use super::white;
use crate::errors::kind_in;
use shades_core::prelude::*;
use shades_core::{Error, ErrorKind, Feature, StageKind, Stages, Target};

#[track_caller]
fn kind_at<T>(mark: &str, result: Result<T, Error>) -> ErrorKind {
    kind_in((file!(), include_str!("errors.rs")), mark, result)
}

const VULKAN: Spirv = Spirv::Vulkan1_1;

shades! {
    struct Levels(#[builtin(tess_level_outer)] [f32; 4], #[builtin(tess_level_inner)] [f32; 2]);

    #[shader(vertex)]
    fn origin() -> Vec4 {
        Vec4::W
    }

    #[shader(tess_control(1))]
    fn control(points: [Vec4; 1]) -> (Vec4, Levels) { // at: control
        (points[0], Levels([1.0; 4], [1.0; 2]))
    }

    #[shader(tess_evaluation(quads))]
    fn evaluate(points: [Vec4; 1]) -> Vec4 {
        points[0]
    }
}

#[test]
fn a_missing_feature_names_its_line_and_the_first_target_that_has_it() {
    shades! {
        struct Layered(#[builtin(position)] Vec4, #[builtin(layer)] u32);

        #[shader(vertex)]
        fn layered() -> Layered { // at: layer
            Layered(Vec4::W, 1)
        }

        #[shader(fragment)]
        fn helped(
            #[builtin(helper_invocation)] helps: bool, // at: helper
        ) -> f32 {
            helps as u32 as f32
        }

        #[shader(fragment(early_tests))]
        fn early() {} // at: early
    }

    let missing = |feature, target, first| ErrorKind::MissingFeature {
        feature,
        target: Target::Glsl(target),
        first: Target::Glsl(first),
    };
    let tessellated =
        RenderProgram::new(origin::stage().tessellate(control::stage(), evaluate::stage()), white::stage());
    for (target, first) in [(Glsl::Core330, Glsl::Core400), (Glsl::Es310, Glsl::Es320)] {
        assert_eq!(kind_at("control", tessellated.glsl(target)), missing(Feature::Tessellation, target, first));
    }
    assert_eq!(
        kind_at("helper", helped::stage().glsl(Glsl::Core440)),
        missing(Feature::HelperInvocation, Glsl::Core440, Glsl::Core450)
    );
    assert_eq!(
        kind_at("early", early::stage().glsl(Glsl::Es300)),
        missing(Feature::EarlyFragmentTests, Glsl::Es300, Glsl::Es310)
    );
    assert_eq!(
        kind_at("layer", layered::stage().glsl(Glsl::Es320)).to_string(),
        "`Glsl::Es320` has no layer or viewport index outside a geometry stage; the first target that does is `Glsl::Core410`"
    );
}

#[test]
fn an_operation_is_refused_in_every_stage_that_lacks_it() {
    shades! {
        fn slope(value: Vec4) -> Vec4 {
            dpdx(value) // at: derivative
        }

        fn kept(value: Vec4) -> Vec4 {
            if value.x < 0.0 { discard() } else { value } // at: discard
        }

        #[shader(tess_control(1))]
        fn sloped(points: [Vec4; 1]) -> (Vec4, Levels) {
            (slope(points[0]), Levels([1.0; 4], [1.0; 2]))
        }

        #[shader(tess_evaluation(quads))]
        fn choosy(points: [Vec4; 1]) -> Vec4 {
            kept(points[0])
        }

        #[shader(geometry)]
        fn sampled(points: [Vec4; 1], image: &Texture2D, linear: &Sampler, out: &mut LineStrip<Vec4, 2>) {
            out.emit(image.sample(linear, points[0].xy())); // at: sample
        }

        struct Numbered(#[builtin(position)] Vec4, #[builtin(primitive_index)] u32);

        #[shader(vertex)]
        fn numbered() -> Numbered { // at: primitive
            Numbered(Vec4::W, 1)
        }
    }

    let tessellated =
        |control, evaluate| RenderProgram::new(origin::stage().tessellate(control, evaluate), white::stage());
    let cases = [
        ("derivative", tessellated(sloped::stage(), evaluate::stage()), StageKind::TessControl, StageKind::Fragment),
        ("discard", tessellated(control::stage(), choosy::stage()), StageKind::TessEvaluation, StageKind::Fragment),
        (
            "sample",
            RenderProgram::new(origin::stage().geometry(sampled::stage()), white::stage()),
            StageKind::Geometry,
            StageKind::Fragment,
        ),
        ("primitive", RenderProgram::new(numbered::stage(), white::stage()), StageKind::Vertex, StageKind::Geometry),
    ];
    for (mark, program, wrong, right) in cases {
        let kind = kind_at(mark, program.spirv(VULKAN));
        assert!(
            matches!(kind, ErrorKind::WrongStage { stage, allowed, .. } if (stage, allowed) == (wrong, Stages::new(&[right]))),
            "{kind}"
        );
    }
}

#[test]
fn values_in_one_location_must_fit_and_be_alike() {
    shades! {
        struct Overlapping(#[location(0)] Vec3, #[location(0, component = 2)] Vec2);
        struct Mixed(#[location(0)] Vec2, #[location(0, component = 2)] u32);
        struct Uneven(#[builtin(position)] Vec4, #[location(1)] f32, #[location(1, component = 1)] #[interpolate(flat)] f32);

        #[shader(fragment)]
        fn overlapping() -> Overlapping { // at: overlapping
            Overlapping(Vec3::X, Vec2::X)
        }

        #[shader(fragment)]
        fn mixed() -> Mixed { // at: mixed
            Mixed(Vec2::X, 1)
        }

        #[shader(vertex)]
        fn uneven() -> Uneven { // at: uneven
            Uneven(Vec4::W, 0.0, 1.0)
        }
    }

    assert_eq!(kind_at("overlapping", overlapping::stage().spirv(VULKAN)), ErrorKind::Overlap("0".into(), "1".into()));
    assert_eq!(kind_at("mixed", mixed::stage().spirv(VULKAN)), ErrorKind::SharedLocation("0".into(), "1".into()));
    assert_eq!(kind_at("uneven", uneven::stage().spirv(VULKAN)), ErrorKind::SharedLocation("1".into(), "2".into()));
}

#[test]
fn a_dual_source_blend_has_one_target() {
    shades! {
        struct Three(Vec4, #[location(0, index = 1)] Vec4, Vec4);
        struct Alone(#[location(0, index = 1)] Vec4);

        #[shader(fragment)]
        fn three() -> Three { // at: three
            Three(Vec4::X, Vec4::Y, Vec4::Z)
        }

        #[shader(fragment)]
        fn alone() -> Alone { // at: alone
            Alone(Vec4::X)
        }
    }

    for kind in [kind_at("three", three::stage().spirv(VULKAN)), kind_at("alone", alone::stage().glsl(Glsl::Core330))] {
        assert!(matches!(kind, ErrorKind::Unsupported(why) if why.starts_with("dual-source")), "{kind}");
    }
}

#[test]
fn a_geometry_stage_emits_no_more_than_every_device_holds() {
    shades! {
        struct Wide(#[builtin(position)] Vec4, f32);

        #[shader(geometry)]
        fn full(_: [Vec4; 1], _: &mut LineStrip<Vec4, 256>) {}

        #[shader(geometry)]
        fn overfull(_: [Vec4; 1], _: &mut LineStrip<Wide, 205>) {} // at: scalars
    }

    shades_tests::validate_render_where(
        &[Feature::Geometry],
        RenderProgram::new(origin::stage().geometry(full::stage()), white::stage()),
    );
    let program = RenderProgram::new(origin::stage().geometry(overfull::stage()), white::stage());
    assert!(matches!(kind_at("scalars", program.spirv(VULKAN)), ErrorKind::Limit { limit: 1024, .. }));
}
