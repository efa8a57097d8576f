//! Functions, types, traits, generics and operators from another crate.

use shades_core::prelude::*;
use shades_strict_library::color::{self, Blend, Rgb, mix as interpolate};
use shades_strict_library::depth::{Depth, Test, passes};
use shades_strict_library::shapes::*;
use shades_tests::{In, Out, case, validate_render};

#[shader]
#[derive(Clone, Copy)]
struct Stripe(f32);

#[shader]
impl Sdf for Stripe {
    fn distance(&self, point: Vec2) -> f32 {
        point.y.abs() - self.0
    }

    fn contains(&self, point: Vec2) -> bool {
        point.x > self.0
    }
}

#[shader]
fn run(x: In) -> Out {
    let mode = if x.i.x > 0 { Blend::Add } else { Blend::Expose(x.i.y % 3) };
    let color = interpolate(Rgb(x.a.xyz()), Rgb::grey(x.a.w), 0.25).blend(x.b.x, mode) * 2.0;
    let (point, stripe) = (x.b.zw(), Stripe(x.b.y));
    Out {
        f: vec4(
            color.luminance(),
            color::mix(x.a.xyz(), color::WEIGHTS, 0.5).y,
            nearest(&[stripe.grown(0.5), Stripe(1.0).grown(x.a.x)], point),
            badge().distance(point),
        ),
        u: uvec4(
            stripe.contains(point) as u32,
            stripe.grown(1.0).contains(point) as u32,
            (mode == Blend::Add) as u32,
            passes(Test::Nearer(Depth { metres: x.a.x }), Depth { metres: x.a.y }) as u32,
        ),
    }
}

#[test]
fn items_of_another_crate() {
    case!(run).check();
}

#[test]
fn program_of_another_crate() {
    validate_render(shades_strict_library::backdrop());
}
