//! Places where the graph could silently mean something else than the Rust beside it.

mod names;
mod unseen;

use shades_core::prelude::*;
use shades_tests::{In, Out, case};

#[test]
fn a_method_is_found_by_the_receiver_that_rust_uses() {
    shades! {
        #[derive(Clone, Copy)]
        struct Square(f32);

        trait Shape {
            fn area(self) -> f32;
        }

        impl Square {
            fn area(&self) -> f32 {
                self.0 * self.0
            }
        }

        impl Shape for Square {
            fn area(self) -> f32 {
                -self.0
            }
        }

        fn run(x: In) -> Out {
            let square = Square(x.a.x);
            let borrowed = &square;
            Out { f: vec4(square.area(), borrowed.area(), Square::area(borrowed), Shape::area(square)), u: x.u }
        }
    }

    case!(run).check();
}

#[test]
fn a_compound_assignment_runs_its_sides_in_rusts_order() {
    shades! {
        fn tick(clock: &mut usize) -> usize {
            *clock += 1;
            *clock
        }

        fn concrete(mut values: [f32; 3], steps: [f32; 3]) -> [f32; 3] {
            let mut clock = 0;
            values[tick(&mut clock)] += steps[tick(&mut clock)];
            values
        }

        fn generic<T: Copy + core::ops::AddAssign>(mut values: [T; 3], steps: [T; 3]) -> [T; 3] {
            let mut clock = 0;
            values[tick(&mut clock)] += steps[tick(&mut clock)];
            values
        }

        fn run(x: In) -> Out {
            let (values, steps) = (x.a.xyz().to_array(), x.b.xyz().to_array());
            let (first, second) = (concrete(values, steps), generic(values, steps));
            Out { f: vec4(first[1], first[2], second[1], second[2]), u: x.u }
        }
    }

    assert_ne!(concrete([0.0; 3], [1.0, 2.0, 3.0]), generic([0.0; 3], [1.0, 2.0, 3.0]));
    case!(run).check();
}

#[test]
#[expect(clippy::unnecessary_cast, reason = "the casts are what is tested")]
fn a_literal_takes_its_type_from_a_cast() {
    #[shader]
    fn run(x: In) -> Out {
        let floats = vec4(0.1 as f32, -(2.5) as f32, 16_777_217 as f32, -7 as f32);
        let u = uvec4(3_000_000_000 as u32, (0.1 as f32).to_bits(), !0 as u32 >> 1, 4_000_000_000 as usize as u32 / 3);
        Out { f: floats + x.a, u: u ^ x.u }
    }

    case!(run).check();
}

#[test]
fn a_clone_that_does_more_than_copy_is_not_passed_over() {
    shades! {
        struct Growing(u32);

        impl Clone for Growing {
            fn clone(&self) -> Self {
                Self(self.0 + 1)
            }
        }

        impl Growing {
            fn below(&self, value: u32) -> bool {
                self.0 < value
            }
        }

        #[shader(compute(1))]
        fn cycled(#[storage] sum: &mut u32) {
            let least = Growing(*sum);
            *sum = (0..9).filter(move |&value| least.below(value)).cycle().take(9).sum(); // at: cycle
        }

        #[shader(compute(1))]
        fn by_position(#[storage] sum: &mut u32) {
            *sum = core::iter::once(Growing(*sum)).cycle().take(3).map(|each| each.0).sum(); // at: position
        }

        #[shader(compute(1))]
        fn begun(#[storage] sum: &mut u32) {
            let mut all = (0..*sum).flat_map(|value| [Growing(value), Growing(1)]);
            all.next();
            *sum = all.clone().map(|each| each.0).sum(); // at: begun
        }

        #[shader(compute(1))]
        fn consumed(#[storage] sum: &mut u32) {
            let growing = Growing(*sum);
            let consume = || [growing][0].0;
            *sum = consume.clone()() + consume(); // at: consumed
        }

        #[shader(compute(1))]
        fn ranged(#[storage] sum: &mut u32) {
            let range = Growing(0)..Growing(*sum);
            let end = move || (&range,).0.end.0;
            *sum = end.clone()() + end(); // at: range
        }

        #[shader(compute(1))]
        fn inside(#[storage] sum: &mut u32) {
            let items = core::iter::once(Growing(*sum));
            let consume = || items.map(|each| each.0).sum::<u32>();
            *sum = consume.clone()() + consume(); // at: inside
        }

        #[shader(compute(1))]
        fn moved(#[storage] sum: &mut u32) {
            let growing = Growing(*sum);
            let consume = || (0..3).filter(move |&value| growing.below(value)).count() as u32;
            *sum = consume.clone()() + consume(); // at: moved
        }

        struct Crossed(u32, u32);

        impl Clone for Crossed {
            fn clone(&self) -> Self {
                Self(self.1, self.0)
            }
        }

        #[shader(compute(1))]
        fn crossed(#[storage] sum: &mut u32) {
            *sum = [Some(Crossed(*sum, 1))].into_iter().clone().flatten().map(|each| each.0).sum(); // at: crossed
        }

        fn twice(test: impl Fn(u32) -> bool + Clone) -> u32 {
            test.clone()(2) as u32 + test(3) as u32
        }

        fn borrowed(x: In) -> Out {
            let growing = Growing(x.u.x % 4);
            Out { f: Vec4::ZERO, u: UVec4::splat(twice(|value| growing.below(value + growing.0))) }
        }
    }

    let of_iterators = [
        ("cycle", cycled::stage()),
        ("crossed", crossed::stage()),
        ("position", by_position::stage()),
        ("begun", begun::stage()),
    ];
    let of_closures = [
        ("consumed", consumed::stage()),
        ("range", ranged::stage()),
        ("inside", inside::stage()),
        ("moved", moved::stage()),
    ];
    for (mark, stage) in of_iterators.into_iter().chain(of_closures) {
        assert!(refusal_at(mark, stage.spirv(Spirv::Vulkan1_1)).contains("derive its `Clone`"));
    }
    case!(borrowed).check();
}

#[test]
fn a_guard_does_not_replace_a_vector_whose_field_is_matched() {
    shades! {
        #[shader(compute(1))]
        fn matched(#[storage] pair: &(Vec4, Vec4), #[storage] lane: &mut f32) {
            let mut one = &pair.0;
            let value = match one.x { _ if { one = &pair.1; false } => 0.0, old => old }; // at: guard
            *lane = value + one.y;
        }
    }

    assert!(refusal_at("guard", matched::stage().spirv(Spirv::Vulkan1_1)).contains("match a copy of the field"));
}

#[test]
fn a_closure_that_may_have_moved_a_variable_does_not_share_it() {
    shades! {
        struct Token(u32);

        fn spend(token: Token) -> u32 {
            token.0
        }

        #[shader(compute(1))]
        fn replaced(#[storage] sum: &mut u32) {
            let (mut token, is_odd) = (Token(*sum), *sum % 2 == 1);
            let outer = || {
                let inner = || { token.0 += 1; spend(token) }; // at: replaced
                let extra = if is_odd { token = Token(7); token.0 } else { 0 };
                inner() + extra
            };
            *sum += outer();
        }

        #[shader(compute(1))]
        fn kept(#[storage] sum: &mut u32) {
            let mut first = None;
            for round in 0..*sum {
                let mut token = Token(round);
                let outer = || || { token.0 += 1; spend(token) };
                if round == 0 {
                    first = Some(outer()); // at: kept
                }
            }
            *sum = first.map_or(0, |inner| inner());
        }

        fn stop() -> ! {
            unreachable!()
        }

        #[shader(compute(1))]
        fn next_round(#[storage] sum: &mut u32) {
            let mut token = Token(*sum);
            let mut once = Some(|| { token.0 += 1; spend(token) }); // at: next round
            for round in 0..3 {
                if round == 1 {
                    *sum += once.take().map_or(0, |consume| consume());
                }
                if *sum == 9 { stop(); } else { token = Token(70); }
                *sum += token.0;
            }
        }

        #[shader(compute(1))]
        fn earlier_round(#[storage] sum: &mut u32) {
            let mut token = Token(*sum);
            let outer = || {
                let mut first = None;
                for round in 0..token.0 {
                    token = Token(round * 10);
                    if round == 0 {
                        first = Some(|| { token.0 += 1; spend(token) }); // at: earlier round
                    }
                }
                first.map_or(0, |inner| inner())
            };
            *sum += outer();
        }

        fn hidden<T: core::ops::AddAssign>(mut value: T, step: T, other: T, stops: bool) -> (T, T) {
            let finish = || { value += step; value }; // at: hidden
            let fail = || -> ! { unreachable!() };
            if stops { fail(); } else { value = other; }
            (finish(), value)
        }

        #[shader(compute(1))]
        fn generic(#[storage] sum: &mut u32) {
            *sum = hidden(*sum, 1, 50, *sum == 9).0;
        }
    }

    for (mark, stage) in [
        ("replaced", replaced::stage()),
        ("kept", kept::stage()),
        ("next round", next_round::stage()),
        ("earlier round", earlier_round::stage()),
        ("hidden", generic::stage()),
    ] {
        assert!(refusal_at(mark, stage.spirv(Spirv::Vulkan1_1)).contains("write `move`"));
    }
}

#[track_caller]
fn refusal_at<T>(mark: &str, result: Result<T, shades_core::Error>) -> String {
    crate::errors::kind_in((file!(), include_str!("guards.rs")), mark, result).to_string()
}
