//! What shows only at emit time is a typed error at the user's line.

use shades_core::graph::StageKind;
use shades_core::prelude::*;
use shades_core::{Error, ErrorKind, Feature, Stages, Target};

#[track_caller]
fn kind_at<T>(mark: &str, result: Result<T, Error>) -> ErrorKind {
    kind_in((file!(), include_str!("errors.rs")), mark, result)
}

/// Checks that the error points at the line of a file that ends in `// at: {mark}`.
#[track_caller]
pub fn kind_in<T>((file, text): (&str, &str), mark: &str, result: Result<T, Error>) -> ErrorKind {
    let error = result.err().expect("this must not be emitted");
    let line = text.lines().position(|line| line.ends_with(&format!("// at: {mark}"))).unwrap();
    assert_eq!((error.file, error.line as usize), (file, line + 1), "{error}");
    assert_eq!(error.to_string(), format!("{file}:{}: {}", line + 1, error.kind));
    error.kind
}

const VULKAN: Spirv = Spirv::Vulkan1_1;

#[test]
fn a_missing_feature_names_the_first_target_that_has_it() {
    #[shader(compute(1))]
    fn idle() {} // at: compute

    #[shader(fragment)]
    fn stored(#[storage] colors: &[Vec4], // at: storage
    ) -> Vec4 {
        colors[0]
    }

    for (target, first) in [(Glsl::Core330, Glsl::Core430), (Glsl::Core420, Glsl::Core430), (Glsl::Es300, Glsl::Es310)]
    {
        let missing =
            |feature| ErrorKind::MissingFeature { feature, target: Target::Glsl(target), first: Target::Glsl(first) };
        assert_eq!(kind_at("compute", idle::stage().glsl(target)), missing(Feature::Compute));
        assert_eq!(kind_at("storage", stored::stage().glsl(target)), missing(Feature::StorageBuffers));
        assert!(idle::stage().glsl(first).is_ok() && stored::stage().glsl(first).is_ok());
    }
}

#[test]
fn mutual_recursion_names_its_cycle() {
    shades! {
        fn is_even(n: u32) -> bool {
            n == 0 || is_odd(n - 1)
        }

        fn is_odd(n: u32) -> bool {
            n.checked_sub(1).is_some_and(|_| step_down(n))
        }

        fn step_down(n: u32) -> bool {
            is_even(n - 1) // at: cycle
        }
    }

    #[shader(compute(1))]
    fn parity(#[storage] n: &mut u32) {
        *n = is_even(*n) as u32;
    }

    let cycle = vec!["is_even", "is_odd", "step_down", "is_even"];
    assert_eq!(kind_at("cycle", parity::stage().spirv(VULKAN)), ErrorKind::Recursion(cycle));
}

#[test]
fn only_a_fragment_stage_discards_or_compares_neighbours() {
    shades! {
        fn cut(position: Vec4) -> Vec4 {
            if position.x < 0.0 {
                discard(); // at: discard
            }
            position
        }

        fn height(image: &Texture2D, sampler: &Sampler) -> Vec4 {
            image.sample(sampler, Vec2::ZERO) // at: sample
        }
    }

    #[shader(vertex)]
    fn cutting(position: Vec4) -> Vec4 {
        cut(position)
    }

    #[shader(vertex)]
    fn sampling(image: &Texture2D, sampler: &Sampler) -> Vec4 {
        height(image, sampler)
    }

    #[shader(compute(1))]
    fn deriving(#[storage] value: &mut f32) {
        *value = fwidth(*value); // at: derivative
    }

    #[shader(fragment)]
    fn allowed() -> Vec4 {
        cut(Vec4::ONE)
    }

    let discarding = RenderProgram::new(cutting::stage(), allowed::stage());
    let (stage, allowed) = (StageKind::Vertex, Stages::new(&[StageKind::Fragment]));
    assert_eq!(
        kind_at("discard", discarding.glsl(Glsl::Es300)),
        ErrorKind::WrongStage { what: "`discard`", stage, allowed }
    );
    assert!(matches!(kind_at("sample", sampling::stage().spirv(VULKAN)), ErrorKind::WrongStage { .. }));
    assert!(matches!(kind_at("derivative", deriving::stage().spirv(VULKAN)), ErrorKind::WrongStage { .. }));
}

#[shader]
mod amplifier {
    pub fn gain(x: f32) -> f32 {
        x * 2.0
    }
}

mod hiding {
    use super::amplifier::*;
    use shades_core::prelude::*;

    fn gain(x: f32) -> f32 {
        x * 3.0
    }

    #[shader(compute(1))]
    pub fn amplify(#[storage] x: &mut f32) {
        *x = gain(*x); // at: hidden
    }
}

#[test]
fn a_plain_function_that_hides_a_shader_function_is_not_taken_for_it() {
    let mut x = 1.0;
    hiding::amplify(&mut x);
    assert_ne!(x, amplifier::gain(1.0));
    let kind = kind_at("hidden", hiding::amplify::stage().spirv(VULKAN));
    assert_eq!(kind, ErrorKind::NotAShaderFunction("programs::errors::hiding::gain"));
}

#[test]
fn a_usize_constant_must_fit_32_bits() {
    const HALF: usize = usize::MAX / 2;
    const PAST_SIGNED: isize = 1 << 31;
    const LIMITS: [(f32, usize); 1] = [(0.0, 1 << 32)];

    #[shader(compute(1))]
    fn alone(#[storage] n: &mut usize) {
        *n += HALF; // at: usize
    }

    #[shader(compute(1))]
    fn inside(#[storage] n: &mut usize) {
        *n += LIMITS[0].1; // at: table
    }

    #[shader(compute(1))]
    fn signed(#[storage] n: &mut isize) {
        *n += PAST_SIGNED; // at: isize
    }

    assert_eq!(kind_at("isize", signed::stage().spirv(VULKAN)), ErrorKind::IsizeTooLarge(1 << 31));
    assert_eq!(kind_at("usize", alone::stage().spirv(VULKAN)), ErrorKind::UsizeTooLarge(HALF as u64));
    assert_eq!(kind_at("table", inside::stage().glsl(Glsl::Core450)), ErrorKind::UsizeTooLarge(1 << 32));
}

#[test]
fn overlaps_name_both_sides() {
    #[shader(fragment)]
    fn twice(
        #[binding(slot = 1)] first: &Texture2D,
        #[binding(slot = 1)] second: &Texture2D, // at: binding
    ) -> Vec4 {
        first.load(UVec2::ZERO) + second.load(UVec2::ZERO)
    }

    #[rustfmt::skip]
    #[shader(vertex)]
    fn crowded(#[location(0)] model: Mat4, #[location(3)] position: Vec4) -> Vec4 { // at: location
        model * position
    }

    let overlap = |first: &str, second: &str| ErrorKind::Overlap(first.into(), second.into());
    assert_eq!(kind_at("binding", twice::stage().spirv(VULKAN)), overlap("first", "second"));
    assert_eq!(kind_at("binding", twice::stage().glsl(Glsl::Core330)), overlap("first", "second"));
    assert_eq!(kind_at("location", crowded::stage().spirv(VULKAN)), overlap("model_3", "position"));
}

#[test]
fn stages_must_agree_about_a_resource() {
    #[shader(vertex)]
    fn placed(#[binding(slot = 1)] image: &Texture2D, #[uniform] scale: &f32) -> Vec4 {
        image.load(UVec2::ZERO) * *scale
    }

    #[shader(fragment)]
    fn retyped(#[uniform] scale: &Vec4, // at: type
    ) -> Vec4 {
        *scale
    }

    #[shader(fragment)]
    fn moved(#[binding(slot = 2)] image: &Texture2D, // at: slot
    ) -> Vec4 {
        image.load(UVec2::ZERO)
    }

    let after_placed = |fragment| RenderProgram::new(placed::stage(), fragment).spirv(VULKAN);
    assert_eq!(kind_at("type", after_placed(retyped::stage())), ErrorKind::ResourceMismatch("scale"));
    assert_eq!(kind_at("slot", after_placed(moved::stage())), ErrorKind::ResourceMismatch("image"));
}

#[test]
fn a_gpu_cannot_choose_every_pointer() {
    #[shader(compute(1))]
    fn closures(#[storage] pair: &mut (u32, u32)) {
        let counter = |mut count: u32| {
            move || {
                count += 1;
                count
            }
        };
        let (mut first, mut second) = (counter(1), counter(5));
        let chosen = if pair.0 > 1 { &mut first } else { &mut second }; // at: closure
        pair.1 = chosen() + first();
    }

    #[shader(compute(1))]
    fn huge(#[storage] pair: &mut ([u32; 70_000], [u32; 70_000])) {
        let chosen = if pair.0[0] > 1 { &mut pair.0 } else { &mut pair.1 }; // at: large
        chosen[1] = 2;
    }

    let kind = kind_at("closure", closures::stage().spirv(VULKAN));
    assert!(matches!(kind, ErrorKind::Unsupported(why) if why.contains("chosen at run time")), "{kind}");
    assert!(matches!(kind_at("large", huge::stage().spirv(VULKAN)), ErrorKind::Limit { limit: 65_000, .. }));
}

#[test]
fn a_mutable_reference_stays_in_the_block_that_the_linker_needs_for_it() {
    #[shader(compute(1))]
    fn element(#[storage] values: &[u32], #[storage] index: &mut u32) {
        let (mut rows, mut chosen) = ([values, &values[1..]], None);
        if *index < 2 {
            chosen = Some(&mut rows[*index as usize]); // at: element
        }
        if let Some(row) = chosen {
            *row = &values[2..];
        }
        *index = rows[0][0];
    }

    #[shader(compute(1))]
    fn round(#[storage] sum: &mut u32) {
        let mut outer = 0;
        let mut target = &mut outer;
        for mut inner in 0..*sum {
            *target += 1;
            target = &mut inner; // at: round
            *target += 1;
            *sum += inner;
            target = &mut outer;
        }
    }

    for (mark, stage) in [("element", element::stage()), ("round", round::stage())] {
        let kind = kind_at(mark, stage.spirv(VULKAN));
        assert!(matches!(kind, ErrorKind::Unsupported(why) if why.contains("no pointers")), "{kind}");
    }
}

#[test]
fn a_size_hint_that_may_not_be_stds_is_refused() {
    #[shader(compute(1))]
    fn open(#[storage] count: &mut u32) {
        *count = (*count..).step_by(2).size_hint().0 as u32; // at: open range
    }

    #[shader(compute(1))]
    fn counted(#[storage] count: &mut u32) {
        let items = (0..*count).map_while(|item| item.checked_sub(1)).take(2);
        *count = items.size_hint().0 as u32; // at: counted source
    }

    for (mark, stage) in [("open range", open::stage()), ("counted source", counted::stage())] {
        let kind = kind_at(mark, stage.spirv(VULKAN));
        assert!(matches!(kind, ErrorKind::Unsupported(why) if why.contains("`size_hint`")), "{kind}");
    }
}

#[test]
fn an_interface_has_limits() {
    #[shader(fragment)]
    fn far(#[binding(set = 63)] image: &Texture2D, // at: set
    ) -> Vec4 {
        image.load(UVec2::ZERO)
    }

    #[shader(vertex)]
    fn wide(corners: [Vec4; 1_000_000], // at: locations
    ) -> Vec4 {
        corners[0]
    }

    #[shader(compute(1))]
    fn huge(#[storage] texels: &mut [[Vec4; 65_536]; 65_536], // at: bytes
    ) {
        texels[0][0] = Vec4::ONE;
    }

    assert!(matches!(kind_at("set", far::stage().spirv(VULKAN)), ErrorKind::DeviceLimit { limit: 63, .. }));
    assert!(matches!(kind_at("locations", wide::stage().spirv(VULKAN)), ErrorKind::Limit { limit: 256, .. }));
    assert!(matches!(kind_at("bytes", huge::stage().spirv(VULKAN)), ErrorKind::Limit { limit: 0x7fff_ffff, .. }));
}
