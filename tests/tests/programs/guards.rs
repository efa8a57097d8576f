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

        fn twice(test: impl Fn(u32) -> bool + Clone) -> u32 {
            test.clone()(2) as u32 + test(3) as u32
        }

        fn borrowed(x: In) -> Out {
            let growing = Growing(x.u.x % 4);
            Out { f: Vec4::ZERO, u: UVec4::splat(twice(|value| growing.below(value + growing.0))) }
        }
    }

    let of_iterators = [("cycle", cycled::stage()), ("position", by_position::stage()), ("begun", begun::stage())];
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
fn a_reference_that_is_pointed_elsewhere_midway_gives_no_other_target() {
    shades! {
        fn borrowed_first(x: In) -> Out {
            let (first, second) = ([x.u.x, 1], [x.u.y, 2]);
            let mut row = &first;
            let old = row[{
                row = &second;
                0
            }..][0];
            Out { f: Vec4::ZERO, u: uvec4(old, row[0], 0, 0) }
        }

        #[shader(compute(1))]
        fn indexed(#[storage] rows: &mut ([u32; 1], [u32; 1])) {
            let mut row = &mut rows.0;
            let through = &mut row;
            let value = through[{ *through = &mut rows.1; 0 }]; // at: index
            row[0] = value;
        }

        #[shader(compute(1))]
        fn updated(#[storage] pair: &mut (UVec2, UVec2)) {
            let mut one = &mut pair.0;
            *one += { one = &mut pair.1; UVec2::ONE }; // at: update
            one.x = 0;
        }

        #[shader(compute(1))]
        fn matched(#[storage] values: &[u32], #[storage] first: &mut u32) {
            let mut rest = values;
            let value = match rest { _ if { rest = &values[1..]; false } => 0, now => now[0] }; // at: guard
            *first = value;
        }

        #[shader(compute(1))]
        fn in_array(#[storage] values: &[u32], #[storage] index: &mut u32) {
            let (mut rows, row) = ([[values], [&values[1..]]], *index as usize);
            *index = rows[row][{ rows[0][0] = &values[2..]; 0 }][0]; // at: element
        }
    }

    let stages = [indexed::stage(), updated::stage(), matched::stage(), in_array::stage()];
    for (mark, stage) in ["index", "update", "guard", "element"].into_iter().zip(stages) {
        assert!(refusal_at(mark, stage.spirv(Spirv::Vulkan1_1)).contains("assign in a statement of its own"));
    }
    case!(borrowed_first).check();
}

#[track_caller]
fn refusal_at<T>(mark: &str, result: Result<T, shades_core::Error>) -> String {
    crate::errors::kind_in((file!(), include_str!("guards.rs")), mark, result).to_string()
}
