//! However large a shader is, emitting it ends soon, in valid output or an error, on a small stack.

use crate::host::Host;
use shades_core::prelude::*;
use shades_core::{ComputeStage, Error, ErrorKind, Target};

/// The least that a main thread has on common systems.
const STACK: usize = 1 << 20;

fn emit(stage: ComputeStage) -> Result<(), Error> {
    let both = move || stage.spirv(Spirv::Vulkan1_1).and(stage.glsl(Glsl::Core450)).map(drop);
    std::thread::Builder::new().stack_size(STACK).spawn(both).unwrap().join().unwrap()
}

#[track_caller]
fn assert_too_large(stage: ComputeStage) {
    let error = emit(stage).unwrap_err();
    assert!(matches!(error.kind, ErrorKind::Limit { .. }) && error.file == file!(), "{error}");
}

#[track_caller]
fn assert_limit(stage: ComputeStage, expected: usize) {
    let error = emit(stage).unwrap_err();
    assert!(
        matches!(error.kind, ErrorKind::Limit { limit, .. } if limit == expected) && error.file == file!(),
        "{error}"
    );
}

#[track_caller]
fn assert_computes(stage: ComputeStage, cpu: fn(u32) -> u32) {
    let host = Host::default().buffer("value", &1234_u32);
    for target in [Target::Spirv(Spirv::Vulkan1_1), Target::Glsl(Glsl::Core450)] {
        assert_eq!(host.dispatch_on(target, ComputeProgram::new(stage), [1; 3])["value"], cpu(1234).to_le_bytes());
    }
}

#[track_caller]
fn assert_fits(stage: ComputeStage) {
    emit(stage).unwrap();
    shades_tests::validate_compute(ComputeProgram::new(stage));
}

// Types multiply the size of a call graph without writing it out.
shades! {
    trait Step {
        fn apply(x: u32) -> u32;
    }

    struct Flip;

    impl Step for Flip {
        fn apply(x: u32) -> u32 {
            x ^ 1
        }
    }

    /// One call deeper.
    struct Call<S>(S);

    impl<S: Step> Step for Call<S> {
        fn apply(x: u32) -> u32 {
            S::apply(x) ^ 2
        }
    }

    /// One call, loop, closure and branch deeper.
    struct Chain<S>(S);

    impl<S: Step> Step for Chain<S> {
        fn apply(x: u32) -> u32 {
            (0..x).filter(|n| n % 3 == 0).map(|n| match n { 0 => 1, _ => S::apply(n) }).fold(0, |all, n| all ^ n)
        }
    }

    fn twice(step: impl Fn(u32) -> u32, x: u32) -> u32 {
        step(step(x))
    }

    fn squared(step: impl Fn(u32) -> u32 + Copy, x: u32) -> u32 {
        twice(|x| twice(|x| twice(|x| twice(step, x), x), x), x)
    }
}

macro_rules! stage {
    (|$x:ident| $($body:tt)*) => {{
        #[shader(compute(1))]
        fn entry(#[storage] value: &mut u32) {
            let $x = *value;
            *value = { $($body)* };
        }
        entry::stage()
    }};
}

/// A `Step` around `S`, in which `$before` and `$after` stand twice as often for each `*`.
macro_rules! long_step {
    ([] $name:ident |$x:ident| [$($before:tt)*] $middle:tt [$($after:tt)*]) => {
        #[shader]
        struct $name<S>(S);

        #[shader]
        #[allow(clippy::ifs_same_cond, clippy::if_same_then_else, reason = "only the size matters")]
        impl<S: Step> Step for $name<S> {
            fn apply($x: u32) -> u32 {
                $($before)* $middle $($after)*
            }
        }
    };
    ([* $($more:tt)*] $name:ident |$x:ident| [$($before:tt)*] $middle:tt [$($after:tt)*]) => {
        long_step!([$($more)*] $name |$x| [$($before)* $($before)*] $middle [$($after)* $($after)*]);
    };
}

long_step!([* * * * * * *] Sum |x| [] (S::apply(x)) [^ (x >> 1)]);
long_step!([* * * * * * *] ElseIf |x| [if x > 9 { x / 2 } else] { S::apply(x) } []);

type Calls4<S> = Call<Call<Call<Call<S>>>>;
type Calls16<S> = Calls4<Calls4<Calls4<Calls4<S>>>>;
type Calls64<S> = Calls16<Calls16<Calls16<Calls16<S>>>>;
type Chains4<S> = Chain<Chain<Chain<Chain<S>>>>;
type Chains16<S> = Chains4<Chains4<Chains4<Chains4<S>>>>;

#[test]
fn deep_calls() {
    type Calls255<S> = Thrice<Calls64<Calls64<Calls64<Calls16<Calls16<Calls16<Calls4<Calls4<Calls4<S>>>>>>>>>>;
    type Thrice<S> = Call<Call<Call<S>>>;

    let deepest = stage!(|x| <Calls255<Flip>>::apply(x));
    assert_fits(deepest);
    assert_computes(deepest, <Calls255<Flip>>::apply);
    assert_limit(stage!(|x| <Calls255<Call<Flip>>>::apply(x)), 256);
}

#[test]
fn output_is_the_same_on_any_thread() {
    // The first is linked on the caller's stack, and the second on one of its own.
    for stage in [stage!(|x| <Chains4<Flip>>::apply(x)), stage!(|x| <Chains16<Calls64<Flip>>>::apply(x))] {
        let both = move || {
            let options = Options::new(Glsl::Core450).debug_info();
            (stage.spirv(options.with_version(Spirv::Vulkan1_1)).unwrap().code, stage.glsl(options).unwrap().code)
        };
        let (here, threads) = (both(), [(); 3].map(|()| std::thread::spawn(both)));
        assert!(threads.into_iter().all(|thread| thread.join().unwrap() == here));
    }
}

#[test]
fn deep_iterator_chains() {
    assert_fits(stage!(|x| <Chains4<Flip>>::apply(x)));
    emit(stage!(|x| <Chains16<Chains16<Chains16<Chains16<Flip>>>>>::apply(x))).unwrap();
}

#[test]
fn long_sums() {
    type Sums4<S> = Sum<Sum<Sum<Sum<S>>>>;
    type Sums16<S> = Sums4<Sums4<Sums4<Sums4<S>>>>;

    assert_fits(stage!(|x| <Sums4<Flip>>::apply(x)));
    assert_limit(stage!(|x| <Sums16<Sums16<Sums16<Sums16<Flip>>>>>::apply(x)), 8192);
}

#[test]
fn long_else_if_chains() {
    assert_fits(stage!(|x| <ElseIf<ElseIf<ElseIf<Flip>>>>::apply(x)));
}

/// Calls the macro `$then` with `$each` repeated, as often as the binary digits say.
macro_rules! repeated {
    ($then:ident [] $each:tt [$($all:tt)*]) => { $then!($($all)*) };
    ($then:ident [0 $($digits:tt)*] $each:tt [$($all:tt)*]) => { repeated!($then [$($digits)*] $each [$($all)* $($all)*]) };
    ($then:ident [1 $($digits:tt)*] [$($each:tt)*] [$($all:tt)*]) => {
        repeated!($then [$($digits)*] [$($each)*] [$($all)* $($all)* $($each)*])
    };
}

#[test]
fn nesting_that_inlining_adds_up() {
    macro_rules! sums {
        ($($terms:tt)*) => {{
            #[shader]
            fn sum(first: impl Fn(u32) -> u32, x: u32) -> u32 {
                first(x) $($terms)*
            }

            assert_fits(stage!(|x| sum(|x| sum(|x| x, x), x)));
            assert_limit(stage!(|x| sum(|x| sum(|x| sum(|x| x, x), x), x)), 320);
        }};
    }

    // 150 terms.
    repeated!(sums [1 0 0 1 0 1 1 0] [^ 5u32] []);
}

#[test]
#[allow(unreachable_patterns, clippy::match_overlapping_arm, reason = "only the size matters")]
fn arms_that_become_a_chain_of_branches() {
    macro_rules! chains {
        ($($arms:tt)*) => {{
            assert_fits(stage!(|x| match x { $($arms)* $($arms)* _ => 0u32 }));
            assert_limit(stage!(|x| match x { $($arms)* $($arms)* 1..3 => 1u32, _ => 0u32 }), 500);
            assert_limit(stage!(|x| match x { $($arms)* _ => match x ^ 9 { $($arms)* 1..3 => 1u32, _ => 0u32 } }), 500);
        }};
    }

    // 250 arms.
    repeated!(chains [1 1 1 1 1 0 1 0] [5..9 => 2u32,] []);
}

#[test]
fn the_most_parameters() {
    macro_rules! call {
        ($($ty:ident $zero:tt)*) => {{
            #[shader]
            #[allow(clippy::too_many_arguments, reason = "only the size matters")]
            fn last($(_: $ty,)* x: u32) -> u32 {
                x ^ 3
            }

            let stage = stage!(|x| last($($zero,)* x));
            assert_fits(stage);
            assert_computes(stage, |x| x ^ 3);
        }};
    }

    // 254 and one.
    repeated!(call [1 1 1 1 1 1 1 0] [u32 0u32] []);
}

#[test]
#[expect(clippy::large_const_arrays, reason = "a shader reads constants")]
fn arrays_that_are_written_out() {
    const MOST: [u32; 65_000] = [1; _];
    const MORE: [u32; 65_001] = [1; _];

    emit(stage!(|x| MOST[x as usize])).unwrap();
    assert_limit(stage!(|x| MORE[x as usize]), 65_000);
}

#[test]
fn huge_values() {
    const MOST: usize = 1 << 20;

    /// The other variant's field is all zeros, which GLSL spells out.
    #[shader]
    #[allow(dead_code, reason = "only the size matters")]
    enum Lopsided<const N: usize> {
        Small(u32),
        Large([[u32; N]; N]),
    }

    #[shader]
    fn ignore<T>(_: T, x: u32) -> u32 {
        x
    }

    assert_fits(stage!(|x| [x; MOST][x as usize]));
    assert_limit(stage!(|x| [x; MOST + 1][x as usize]), MOST);
    assert_limit(stage!(|x| [x; 1 << 33][x as usize]), MOST);
    assert_fits(stage!(|x| ignore(Lopsided::<30>::Small(x), x)));
    assert_limit(stage!(|x| ignore(Lopsided::<1025>::Small(x), x)), MOST);

    /// A buffer may be far larger, as long as it is used in parts.
    #[shader(compute(1))]
    fn parts(#[storage] rows: &mut [[u32; 1 << 24]]) {
        let index = rows[0][1] as usize;
        rows[index][index] = rows[index + 1][index];
    }

    assert_fits(parts::stage());
}

#[test]
fn long_runs_of_temporaries() {
    assert_fits(stage!(|x| squared(|x| squared(|x| squared(|x| !(x ^ 5), x), x), x)));
}

#[test]
fn inlining_that_doubles_at_each_level() {
    assert_too_large(stage!(|x| {
        let step = |x| squared(|x| squared(|x| squared(Flip::apply, x), x), x);
        squared(|x| squared(|x| squared(|x| squared(step, x), x), x), x)
    }));
}

#[test]
fn more_variables_in_one_scope_than_a_handle_can_count() {
    let stage = stage!(|x| squared(
        |x| squared(|x| squared(|x| squared(|x| x ^ (x >> 1), x), x), x),
        squared(|x| x ^ (x >> 2), x)
    ));
    assert!(matches!(emit(stage).unwrap_err().kind, ErrorKind::Limit { limit: 65_536, .. }));
}

#[test]
fn an_instruction_longer_than_spirv_can_count() {
    /// The two layouts are two types, so the array is put together again from its elements.
    #[shader(compute(1))]
    fn copy(#[uniform] from: &[f32; 70_000], #[storage] to: &mut [f32; 70_000]) {
        *to = *from;
    }

    assert!(matches!(emit(copy::stage()).unwrap_err().kind, ErrorKind::Limit { limit: 65_535, .. }));
}
