//! However large a shader is, emitting it ends soon, in valid output or an error, on a small stack.

use shades_core::prelude::*;
use shades_core::{ComputeStage, Error, ErrorKind};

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
    assert_fits(stage!(|x| <Calls16<Calls16<Flip>>>::apply(x)));
    assert_too_large(stage!(|x| <Calls64<Calls64<Calls64<Calls64<Flip>>>>>::apply(x)));
}

#[test]
fn deep_iterator_chains() {
    assert_fits(stage!(|x| <Chains4<Flip>>::apply(x)));
    emit(stage!(|x| <Chains16<Chains16<Chains16<Chains16<Flip>>>>>::apply(x))).unwrap();
}

#[test]
fn long_sums() {
    assert_fits(stage!(|x| <Sum<Flip>>::apply(x)));
    emit(stage!(|x| <Sum<Sum<Sum<Sum<Sum<Flip>>>>>>::apply(x))).unwrap();
}

#[test]
fn long_else_if_chains() {
    assert_fits(stage!(|x| <ElseIf<Flip>>::apply(x)));
    emit(stage!(|x| <ElseIf<ElseIf<ElseIf<ElseIf<ElseIf<Flip>>>>>>::apply(x))).unwrap();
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
