//! Code that cannot run leaves no trace, and code that can is kept.

#![allow(unreachable_code, clippy::never_loop, reason = "that is what is tested")]

use super::words_in;
use shades_core::prelude::*;
use shades_core::{ErrorKind, FragmentStage};
use shades_tests::{In, Out, case, validate_render};

#[shader]
struct Pair {
    read: Vec4,
    ignored: Vec4,
}

#[shader]
fn only_from_dead_code(value: f32) -> f32 {
    value * 3.0
}

macro_rules! stage {
    (|$x:ident, $late:ident| $($body:tt)*) => {{
        #[shader(fragment)]
        #[allow(unused_variables, reason = "Rust too sees that `late` is never read")]
        fn entry(pixel: crate::screen::Pixel, #[uniform] $late: &f32, #[uniform] pair: &Pair) -> Vec4 {
            let $x = (pixel.uv.x * pair.read.x) as u32;
            $($body)*;
            Vec4::splat(only_from_dead_code(*$late))
        }
        entry::stage()
    }};
}

/// Whether the code after the body is emitted, with the function and the uniform that only it uses.
fn keeps_the_end(stage: FragmentStage<crate::screen::Pixel>) -> bool {
    validate_render(RenderProgram::new(crate::screen::cover::stage(), stage));
    let (text, output) = (stage.glsl(Glsl::Core330).unwrap().code, stage.spirv(Spirv::Vulkan1_1).unwrap());
    let (words, bindings) = (words_in(&text), output.reflection.resources.iter().map(|own| (own.name, own.binding)));
    let is_kept = words.contains("only_from_dead_code");
    assert_eq!(words.contains("late"), is_kept);
    assert_eq!(Vec::from_iter(bindings), if is_kept { &[("late", 0), ("pair", 1)][..] } else { &[("pair", 0)] });
    // One member that is read keeps the whole block.
    assert!(words.contains("ignored"));
    is_kept
}

#[test]
fn nothing_follows_what_always_leaves() {
    assert!(!keeps_the_end(stage!(|x, late| return Vec4::splat(x as f32))));
    assert!(!keeps_the_end(stage!(|x, late| if x > 1 { return Vec4::X } else { discard() })));
    assert!(!keeps_the_end(stage!(|x, late| match x {
        0 => return Vec4::X,
        1 | 2 => return Vec4::Y,
        3 => discard(),
        _ => return Vec4::Z,
    })));
    assert!(!keeps_the_end(stage!(|x, late| loop {
        if x > 2 {
            return Vec4::X;
        }
    })));
    assert!(!keeps_the_end(stage!(|x, late| if size_of::<u32>() == 4 || x > 1 {
        return Vec4::splat(x as f32);
    })));
}

#[test]
fn nothing_follows_a_break_or_continue_in_its_block() {
    #[shader(compute(1))]
    fn skip(#[storage] count: &mut u32, #[uniform] late: &u32) {
        let _ = late;
        while *count < 9 {
            *count += 1;
            if *count == 3 {
                continue;
                *count = *late;
            }
            break;
            *count = *late;
        }
    }

    shades_tests::validate_compute(ComputeProgram::new(skip::stage()));
    assert_eq!(skip::stage().spirv(Spirv::Vulkan1_1).unwrap().reflection.resources.len(), 1);
}

#[test]
fn code_after_a_loop_or_case_that_may_not_return_survives() {
    assert!(keeps_the_end(stage!(|x, late| for _ in 0..x {
        return Vec4::X;
    })));

    #[shader]
    fn after_loop(mut x: u32) -> u32 {
        while x % 2 == 1 {
            x /= 2;
            return x;
        }
        x ^ 7
    }

    #[shader]
    fn after_case(x: u32) -> u32 {
        'cases: {
            match x % 4 {
                0 => return 1,
                1 => {
                    if x > 100 {
                        break 'cases;
                    }
                    return 2;
                }
                2 => return 3,
                _ => return 4,
            }
        }
        5
    }

    #[shader]
    fn run(x: In) -> Out {
        Out { f: x.a, u: uvec4(after_loop(x.u.x), after_case(x.u.y), 0, 0) }
    }

    case!(run).check();
}

#[test]
fn recursion_is_an_error_only_where_it_is_reached() {
    #[shader]
    fn even(x: u32) -> bool {
        x == 0 || odd(x - 1)
    }

    #[shader]
    fn odd(x: u32) -> bool {
        x != 0 && even(x - 1)
    }

    #[shader(compute(1))]
    fn parity(#[spec_constant] recurses: bool, #[storage] value: &mut u32) {
        *value = if recurses { even(*value) as u32 } else { *value & 1 };
    }

    let emit = |recurses: bool| parity::stage().glsl(Options::new(Glsl::Core450).specialize("recurses", recurses));
    assert!(!emit(false).unwrap().code.contains("even"));
    assert_eq!(emit(true).unwrap_err().kind, ErrorKind::Recursion(vec!["even", "odd", "even"]));
}

#[test]
fn a_variable_that_is_only_written_is_removed() {
    #[shader]
    fn counted(calls: &mut u32) -> u32 {
        *calls += 1;
        *calls
    }

    #[shader]
    #[allow(unused_variables, unused_assignments, reason = "that is what is tested")]
    fn run(x: In) -> Out {
        let (mut unread, mut unread_table, mut unread_sum) = (0.0, [0; 4], 0);
        let (mut calls, mut result, mut previous, mut total) = (0, 0, 1, 0);
        if x.a.x > 0.0 {
            unread = only_from_dead_code(x.a.y);
        }
        unread_table[x.u.x as usize % 4] = 1;
        for k in 0..5 {
            unread_sum += k;
            // Only the next pass reads this.
            total += previous;
            previous = k * 3;
            result = counted(&mut calls);
        }
        Out { f: x.a, u: uvec4(calls, total, 0, 0) }
    }

    let case = case!(run);
    let text = super::glsl_of(case.fragment);
    assert!(!text.contains("unread") && !text.contains("only_from_dead_code") && !text.contains("if ("), "{text}");
    case.check();
}
