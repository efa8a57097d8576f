use shades_core::prelude::*;
use shades_strict_library::constructs::closures::Ticket;
use shades_strict_library::constructs::combinators::{Added, Field, Ramp, doubled};
use shades_tests::{In, Out, case};

#[shader]
struct Mirrored<A>(A);

#[shader]
impl<A: Field> Field for Mirrored<A> {
    fn at(&self, x: f32) -> f32 {
        self.0.at(-x)
    }
}

/// The same type holds closures below.
const RAMPS: Added<Ramp, Ramp> = Added(Ramp(0.5), Ramp(2.0));

#[shader]
fn run(x: In) -> Out {
    let (height, at) = (x.a.x, x.a.y);
    let bowl = |x: f32| x * x - height;
    let mixed = Mirrored(bowl.plus(RAMPS)).plus(Mirrored(|x: f32| x + height));
    let kept = Ticket(|value: u32| value ^ x.u.y).redeem(|mix| mix(x.u.x));
    Out {
        f: vec4(mixed.at(at), doubled(bowl, at), doubled(RAMPS, at), Added(f32::abs, bowl).at(at)),
        u: UVec4::splat(kept),
    }
}

#[test]
fn closures_in_generic_types_and_functions() {
    case!(run).check();
}

#[test]
fn plain_code_combines_closures_too() {
    let boxed: Box<dyn Field> = Box::new(Mirrored(|x: f32| x + 1.0).plus(RAMPS));
    assert_eq!(boxed.at(2.0), 4.0);
}
