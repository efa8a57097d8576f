//! Names that lead Rust somewhere that a shader cannot follow. Each is an error at its line.

#![allow(nonstandard_style, reason = "the spellings are what is tested")]

use crate::errors::kind_in;
use shades_core::prelude::*;
use shades_core::{ComputeStage, ErrorKind};

#[track_caller]
fn kind_at(mark: &str, stage: ComputeStage) -> ErrorKind {
    kind_in((file!(), include_str!("names.rs")), mark, stage.spirv(Spirv::Vulkan1_1))
}

#[test]
fn a_plain_function_of_a_type_is_not_taken_for_its_traits() {
    shades! {
        trait Unit {
            fn unit() -> f32 {
                1.0
            }
        }

        struct Meters(f32);

        impl Unit for Meters {}

        impl From<f32> for Meters {
            fn from(length: f32) -> Self {
                Self(length)
            }
        }

        #[shader(compute(1))]
        fn by_own_trait(#[storage] x: &mut f32) {
            *x = <Meters as Unit>::unit();
            *x += Meters::unit(); // at: unit
        }

        #[shader(compute(1))]
        fn by_std_trait(#[storage] x: &mut f32) {
            *x = Meters::from(*x).0; // at: from
        }
    }

    impl Meters {
        fn unit() -> f32 {
            100.0
        }

        fn from(feet: f32) -> Self {
            Self(feet * 0.3048)
        }
    }

    for (mark, stage) in [("unit", by_own_trait::stage()), ("from", by_std_trait::stage())] {
        let kind = kind_at(mark, stage);
        assert!(matches!(kind, ErrorKind::NotAShaderFunction(path) if path.ends_with(mark)), "{kind}");
    }
}

#[test]
fn a_plain_function_with_a_capital_is_not_taken_for_a_constructor() {
    #[shader]
    struct Scale {
        factor: f32,
    }

    fn Scale(percent: f32) -> Scale {
        Scale { factor: percent / 100.0 }
    }

    #[shader(compute(1))]
    fn called(#[storage] x: &mut f32) {
        *x = Scale(*x).factor; // at: called
    }

    #[shader(compute(1))]
    fn passed(#[storage] x: &mut f32) {
        *x = [*x].map(Scale)[0].factor; // at: passed
    }

    assert!(matches!(kind_at("called", called::stage()), ErrorKind::NotAShaderFunction(_)));
    assert!(matches!(kind_at("passed", passed::stage()), ErrorKind::NotAShaderFunction(_)));
}

#[test]
fn imported_variants_that_hold_references_are_not_guessed() {
    #[shader]
    enum Signed<'a> {
        Plus(&'a f32),
        Minus(&'a f32),
    }

    use Signed::{Minus as Plus, Plus as Minus};

    #[shader(compute(1))]
    fn negated(#[storage] x: &mut f32) {
        let value = *x;
        let signed = if value > 0.0 { Plus(&value) } else { Minus(&value) };
        *x = if let Plus(value) = signed { *value } else { 0.0 }; // at: variant
    }

    assert!(
        matches!(kind_at("variant", negated::stage()), ErrorKind::Unsupported(why) if why.contains("`Enum::Variant`"))
    );
}

#[test]
fn a_constant_that_is_spelt_like_a_variant_is_not_taken_for_one() {
    #[shader]
    #[derive(PartialEq)]
    struct Flags(u32);

    impl Flags {
        const Visible: Self = Self(1);
    }

    #[shader(compute(1))]
    fn visible(#[storage] bits: &mut u32) {
        *bits = matches!(Flags(*bits), Flags::Visible) as u32; // at: constant
    }

    assert!(matches!(kind_at("constant", visible::stage()), ErrorKind::Unsupported(why) if why.contains("upper-case")));
}

#[test]
fn a_plain_constant_with_a_function_is_not_taken_for_the_one_that_it_hides() {
    const UNSEEN: fn(u32) -> u32 = |bits| bits + 1;

    #[shader(compute(1))]
    fn called(#[storage] bits: &mut u32) {
        *bits = UNSEEN(*bits); // at: plain call
    }

    assert!(
        matches!(kind_at("plain call", called::stage()), ErrorKind::Unsupported(why) if why.contains("this constant"))
    );
    let kind = kind_at("plain table", hidden_table::indexed::stage());
    assert!(matches!(kind, ErrorKind::Unsupported(why) if why.contains("this constant")));
}

mod hidden_table {
    #[allow(unused_imports, reason = "the constant below hides it")]
    use self::covered::*;
    use shades_core::prelude::*;

    #[shader]
    #[allow(dead_code)]
    mod covered {
        pub const STEPS: [fn(u32) -> u32; 2] = [|bits| bits + 1, |bits| bits + 2];
    }

    const STEPS: [fn(u32) -> u32; 2] = [|bits| bits + 3, |bits| bits + 4];

    #[shader(compute(1))]
    pub fn indexed(#[storage] bits: &mut u32) {
        *bits = STEPS[*bits as usize % 2](*bits); // at: plain table
    }
}
