//! `#[shader]` on a single item reads the file around it, and must not take the user's own `Vec2` for glam's.

mod declarations;

use shades_core::graph::Node;
use shades_tests::case;

/// Named as in glam, with other meanings.
#[shades_core::shader]
mod rival {
    use shades_core::glam;

    #[derive(Clone, Copy)]
    pub struct Vec2(f32, f32);

    pub fn vec2(x: f32, y: f32) -> Vec2 {
        Vec2(y, x)
    }

    impl std::ops::Add for Vec2 {
        type Output = Self;
        fn add(self, other: Self) -> Self {
            Self(self.0 - other.1, self.1 * other.0)
        }
    }

    pub fn output(value: Vec2) -> shades_tests::Out {
        shades_tests::Out { f: glam::vec4(value.0, value.1, 0.0, 0.0), u: glam::UVec4::ZERO }
    }
}

mod imported {
    use super::rival::{Vec2, output, vec2};
    use shades_core::prelude::*;

    #[shader]
    pub fn run(input: shades_tests::In) -> shades_tests::Out {
        let sum: Vec2 = vec2(input.a.x, 2.0) + vec2(3.0, input.b.x);
        output(sum + sum)
    }

    pub mod inherited {
        use super::*;

        #[shader]
        pub fn run(input: shades_tests::In) -> shades_tests::Out {
            output(vec2(input.a.x, 2.0) + vec2(3.0, input.b.x))
        }
    }
}

mod imported_by_a_macro {
    use shades_core::prelude::*;

    macro_rules! import {
        () => {
            use super::rival::Vec2;
        };
    }
    import!();

    #[shader]
    pub fn run(input: shades_tests::In) -> shades_tests::Out {
        let value: Vec2 = super::rival::vec2(input.a.x, input.b.x);
        super::rival::output(value + value)
    }
}

mod imported_in_a_block {
    use shades_core::prelude::*;

    shades! {
        use super::rival::Vec2;
    }

    shades! {
        pub fn run(input: shades_tests::In) -> shades_tests::Out {
            let value: Vec2 = super::rival::vec2(input.a.x, input.b.x);
            super::rival::output(value + value)
        }
    }
}

mod includes {
    use super::rival::{output, vec2};
    include!("included.rs");
}

mod not_at_the_top {
    use shades_core::prelude::*;

    pub fn in_a_function() -> shades_tests::Case {
        use super::rival::{output, vec2};

        #[shader]
        fn run(input: shades_tests::In) -> shades_tests::Out {
            output(vec2(input.a.x, 2.0) + vec2(3.0, input.b.x))
        }
        shades_tests::case!(run)
    }

    macro_rules! beside_the_rival {
        ($item:item) => {{
            use super::rival::{output, vec2};
            $item
            shades_tests::case!(run)
        }};
    }

    pub const MOVED_BY_A_MACRO: fn() -> shades_tests::Case = || {
        beside_the_rival!(
            #[shader]
            fn run(input: shades_tests::In) -> shades_tests::Out {
                output(vec2(input.a.x, 2.0) + vec2(3.0, input.b.x))
            }
        )
    };
}

#[shades_core::shader]
fn of_modules(input: shades_tests::In) -> shades_tests::Out {
    let (plain, inherited) = (imported::run(input), imported::inherited::run(input));
    let (by_a_macro, in_a_block, included) =
        (imported_by_a_macro::run(input), imported_in_a_block::run(input), includes::run(input));
    let lanes = |out: shades_tests::Out| out.f.x + out.f.y;
    let f =
        shades_core::glam::vec4(lanes(by_a_macro), lanes(in_a_block), lanes(included), lanes(plain) + lanes(inherited));
    shades_tests::Out { f, u: shades_core::glam::UVec4::ZERO }
}

#[test]
fn a_name_that_hides_the_prelude_keeps_its_meaning() {
    case!(of_modules).check();
    not_at_the_top::in_a_function().check();
    not_at_the_top::MOVED_BY_A_MACRO().check();
}

mod plain {
    use shades_core::prelude::*;

    #[shader]
    pub struct Varyings {
        pub color: Vec4,
    }

    #[shader]
    fn tint() -> Vec4 {
        vec4(1.0, 0.5, 0.25, 1.0)
    }

    #[shader(fragment)]
    pub fn tinted(varyings: Varyings) -> Vec4 {
        varyings.color * tint()
    }

    shades! {
        #[shader(fragment)]
        pub fn doubled(varyings: Varyings) -> Vec4 {
            varyings.color * Vec4::splat(2.0)
        }
    }
}

#[test]
fn rustc_is_not_asked_what_the_file_shows() {
    for stage in [plain::tinted::stage(), plain::doubled::stage()] {
        let nodes = &(stage.entry().graph)().nodes;
        let impl_of = |id| if let Node::Binary(.., fact) = nodes.get(id) { Some(fact) } else { None };
        assert_eq!(Vec::from_iter((0..nodes.count() as u32).filter_map(impl_of)), [None]);
    }
}
