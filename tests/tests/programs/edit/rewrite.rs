//! Rewrites, each run on the drivers against the Rust that it should amount to.

use super::{check, declaration, find, function, literal, primitive};
use shades_core::Error;
use shades_core::edit::{Builder, Kind, Node, Value, Variable};
use shades_core::graph::{Operator, Primitive};
use shades_core::prelude::*;
use shades_tests::{In, Out, case};

/// Appends a digit, so that `log` shows what ran and in which order.
#[shader]
fn note(log: &mut u32, digit: u32) {
    *log = log.wrapping_mul(10).wrapping_add(digit);
}

fn build_note(builder: &mut Builder, log: &Variable, digit: u32) -> Result<(), Error> {
    let arguments = [builder.variable(log)?, builder.constant(digit)?];
    builder.call::<note>(&arguments).map(drop)
}

/// `{ note(&mut log, digit); node }`
fn noted(log: &Variable, digit: u32, node: &Node) -> impl FnOnce(&mut Builder) -> Result<Value, Error> {
    move |builder| build_note(builder, log, digit).and_then(|()| builder.original(node))
}

fn with(log: &mut u32, digit: u32, value: u32) -> u32 {
    note(log, digit);
    value
}

fn out(x: In, u: [u32; 2]) -> Out {
    Out { f: x.a, u: uvec4(u[0], u[1], 0, 0) }
}

#[test]
fn new_statements_run_after_the_operands_to_their_left() {
    #[shader]
    fn run(x: In) -> Out {
        let mut log = x.u.x % 7;
        log += 1;
        let total = uvec3(log, x.u.y ^ 77, log).element_sum().wrapping_mul(3);
        Out { f: x.a, u: uvec4(log, total, 0, 0) }
    }
    let expected = |x: In| {
        let mut log = x.u.x % 7 + 1;
        let parts = [log, x.u.y ^ with(&mut log, 5, 77), log];
        out(x, [log, parts.into_iter().fold(0, u32::wrapping_add).wrapping_mul(3)])
    };
    let run_wrapping = case!(run);
    check(run_wrapping, expected, |editor, run| {
        let node = literal(run, 77);
        editor.replace(&node, noted(&declaration(run, "log").1, 5, &node))
    });
}

#[test]
fn new_statements_stay_in_their_branch_and_behind_their_operator() {
    #[shader]
    fn run(x: In) -> Out {
        let mut log = 0;
        log += x.u.w & 1;
        let both = x.a.x > 0.0 && x.u.x > 71;
        let either = x.a.y > 0.0 || x.u.y > 72;
        let chosen = if x.a.z > 0.0 { 73 } else { x.u.z };
        Out { f: x.a, u: uvec4(log, chosen ^ both as u32 ^ (either as u32) << 1, 0, 0) }
    }
    let expected = |x: In| {
        let log = &mut (x.u.w & 1);
        let both = x.a.x > 0.0 && x.u.x > with(log, 1, 71);
        let either = x.a.y > 0.0 || x.u.y > with(log, 2, 72);
        let chosen = if x.a.z > 0.0 { with(log, 3, 73) } else { x.u.z };
        out(x, [*log, chosen ^ both as u32 ^ (either as u32) << 1])
    };
    check(case!(run), expected, |editor, run| {
        (1..=3).try_for_each(|digit| {
            let node = literal(run, 70 + digit);
            editor.replace(&node, noted(&declaration(run, "log").1, digit, &node))
        })
    });
}

#[test]
fn a_loops_condition_and_step_run_their_statements_on_each_pass() {
    #[shader]
    fn run(x: In) -> Out {
        let mut log = 0;
        let mut total = 0;
        for i in (x.u.x % 4..9).step_by(3) {
            if i == 4 {
                continue;
            }
            total += i;
        }
        while total < 12 {
            total += 7;
            log += 0;
        }
        Out { f: x.a, u: uvec4(log, total, 0, 0) }
    }
    let expected = |x: In| {
        let (mut log, mut total, mut i) = (0, 0, x.u.x % 4);
        while i < 9 {
            total += if i == 4 { 0 } else { i };
            i += with(&mut log, 1, 3);
        }
        while total < with(&mut log, 2, 12) {
            total += 7;
        }
        out(x, [log, total])
    };
    check(case!(run), expected, |editor, run| {
        let (log, counted) = (declaration(run, "log").1, find(run, |kind| matches!(kind, Kind::Loop { .. })));
        let (step, bound) = (counted.children().last().unwrap(), literal(run, 12));
        editor.replace(&step, noted(&log, 1, &step))?;
        editor.replace(&bound, noted(&log, 2, &bound))
    });
}

#[test]
fn insertions_surround_the_enclosing_statement_in_the_order_of_request() {
    #[shader]
    fn run(x: In) -> Out {
        let mut log = 0;
        if x.a.x > 0.0 {
            note(&mut log, (x.u.x ^ 77) % 2 + 8);
        }
        Out { f: x.a, u: uvec4(log, 0, 0, 0) }
    }
    let expected = |x: In| out(x, [if x.a.x > 0.0 { 130_024 + ((x.u.x ^ 77) % 2 + 8) * 100 + 5000 } else { 0 }, 0]);
    check(case!(run), expected, |editor, run| {
        let (log, deep) = (declaration(run, "log").1, literal(run, 77));
        for digit in [1, 3] {
            editor.insert_before(&deep, |builder| build_note(builder, &log, digit))?;
            editor.insert_after(&deep, |builder| build_note(builder, &log, digit + 1))?;
        }
        let statement = deep.statement().unwrap();
        editor.replace_statement(&statement, |builder| {
            build_note(builder, &log, 5).and_then(|()| builder.keep(&statement))
        })
    });
}

#[test]
fn a_statement_can_be_removed_or_put_under_a_condition() {
    #[shader]
    fn run(x: In) -> Out {
        let mut log = 0;
        note(&mut log, 1);
        if x.a.x > 0.0 {
            note(&mut log, 2);
        } else {
            note(&mut log, 3);
        }
        Out { f: x.a, u: uvec4(log, 0, 0, 0) }
    }
    let expected = |x: In| out(x, [if x.a.x > 0.0 { 7 } else { 0 }, 0]);
    check(case!(run), expected, |editor, run| {
        let branch = find(run, |kind| *kind == Kind::If);
        editor.remove(&literal(run, 1).statement().unwrap())?;
        editor.replace(&literal(run, 3), |builder| builder.constant(7_u32))?;
        editor.replace_statement(&branch, |builder| {
            let condition = builder.original(&branch.child(0).unwrap())?;
            builder.when(condition, |builder| builder.keep(&branch.child(2).unwrap()))
        })
    });
}

#[test]
fn a_temporary_is_declared_assigned_and_read_by_separate_edits_and_hides_nothing() {
    #[shader]
    fn run(x: In) -> Out {
        let saved = x.u.x | 71;
        let later = saved ^ 72;
        Out { f: x.a, u: uvec4(saved, later, 0, 0) }
    }
    let expected = |x: In| out(x, [x.u.x | 71, (x.u.x | 71) ^ ((x.u.x | 71) >> 1)]);
    check(case!(run), expected, |editor, run| {
        let (first, saved) = declaration(run, "saved");
        let own = editor
            .insert_before(&first, |builder| builder.constant(1_u32).and_then(|it| builder.declare("saved", it)))?;
        editor.insert_after(&first, |builder| {
            let (place, value) = (builder.variable(&own)?, builder.variable(&saved)?);
            let shifted = builder.binary(Operator::Shr, value, place)?;
            builder.assign(place, shifted)
        })?;
        editor.replace(&literal(run, 72), |builder| builder.variable(&own))
    });
}

/// The driver workaround that ANGLE's tests use: the outer node is dropped, and the edits inside it live on.
#[test]
fn nested_nodes_are_all_replaced_in_one_commit() {
    #[shader]
    fn run(x: In) -> Out {
        Out { f: (x.a.abs() + 1.0).powf(0.25).powf(1.5), u: x.u }
    }
    check(case!(run), run, |editor, run| {
        let is_pow = |node: &Node| *node.kind() == Kind::Primitive(Primitive::Pow);
        assert_eq!(run.subtree().filter(is_pow).count(), 2);
        for pow in run.subtree().filter(is_pow) {
            editor.replace(&pow, |builder| {
                let base = builder.original(&pow.child(0).unwrap())?;
                let (log, exponent) =
                    (builder.instruction(Primitive::Log2, &[base])?, builder.original(&pow.child(1).unwrap())?);
                let scaled = builder.binary(Operator::Mul, exponent, log)?;
                builder.instruction(Primitive::Exp2, &[scaled])
            })?;
        }
        assert_eq!(editor.root().subtree().filter(is_pow).count(), 2, "the walk sees the old tree");
        editor.commit()?;
        assert_eq!(editor.root().subtree().filter(is_pow).count(), 0);
        Ok(())
    });
}

#[test]
fn editing_one_use_of_a_value_leaves_the_others_and_operands_can_swap() {
    #[shader]
    fn run(x: In) -> Out {
        let shared = x.u.x ^ 71;
        Out { f: x.a, u: uvec4(shared & shared >> 1, x.u.y.wrapping_sub(shared), 0, 0) }
    }
    let expected = |x: In| out(x, [255 & (x.u.x ^ 71) >> 1, (x.u.x ^ 71).wrapping_sub(x.u.y)]);
    check(case!(run), expected, |editor, run| {
        editor.replace(&primitive(run, Primitive::BitAnd).child(0).unwrap(), |builder| builder.constant(255_u32))?;
        let operands: Vec<_> = primitive(run, Primitive::Sub).children().collect();
        (0..2).try_for_each(|side| editor.replace(&operands[side], |builder| builder.original(&operands[1 - side])))
    });
}

#[test]
fn what_was_proved_of_a_replaced_value_is_checked_again() {
    #[shader]
    fn run(x: In) -> Out {
        let small = x.u.x % 3 + 1;
        let mut slots = [0; 4];
        slots[small as usize] = 9;
        let known = 2_u32;
        Out {
            f: x.a,
            u: uvec4((x.u.y / small) ^ (x.u.z << small), slots.iter().sum::<u32>() + known * x.u.w.min(5), 0, 0),
        }
    }
    let expected = |x: In| {
        let small = x.u.x;
        let quotient = x.u.y.checked_div(small).unwrap_or(x.u.y);
        out(x, [quotient ^ x.u.z.wrapping_shl(small), if small < 4 { 9 } else { 0 } + 3 * x.u.w.min(5)])
    };
    check(case!(run), expected, |editor, run| {
        let value = declaration(run, "small").0.child(0).unwrap();
        editor.replace(&value, |builder| builder.original(&primitive(&value, Primitive::Rem).child(0).unwrap()))?;
        editor.replace(&declaration(run, "known").0.child(0).unwrap(), |builder| builder.constant(3_u32))
    });
}

#[test]
fn a_written_place_can_be_redirected() {
    #[shader]
    fn run(x: In) -> Out {
        let mut log = 1;
        let mut slots = [2, 3];
        note(&mut log, 4);
        slots[1] = 5;
        Out { f: x.a, u: uvec4(log, slots[0] * 100 + slots[1], 0, 0) }
    }
    let expected = |x: In| out(x, [5, [2403, 234, 203][x.u.x as usize % 3]]);
    check(case!(run), expected, |editor, run| {
        let (log, slots) = (declaration(run, "log").1, declaration(run, "slots").1);
        let Kind::Parameter(x) = run.child(0).unwrap().kind().clone() else { panic!("`run` has a parameter") };
        editor.replace(&literal(run, 5).parent().unwrap().child(0).unwrap(), |builder| builder.variable(&log))?;
        editor.replace(&literal(run, 4).parent().unwrap().child(0).unwrap(), |builder| {
            let lane = builder.variable(&x).and_then(|x| builder.field(x, "u")).and_then(|u| builder.field(u, "x"))?;
            let index = builder.constant(3_u32).and_then(|three| builder.binary(Operator::Rem, lane, three))?;
            builder.variable(&slots).and_then(|slots| builder.index(slots, index))
        })
    });
}

#[test]
fn a_function_that_gains_effects_is_called_in_order() {
    #[shader]
    fn first(x: u32) -> u32 {
        x + 1
    }
    #[shader]
    fn second(x: u32) -> u32 {
        first(x) * 2
    }
    #[shader(compute(1))]
    fn kernel(#[storage] log: &mut u32, #[storage] result: &mut u32) {
        *result = *log + second(1) * 1000 + if *log > 100 { first(3) } else { first(4) } * 10_000;
    }
    let options = Options::new(()).rewrite(|editor| {
        let (log, first) = (editor.resource("log").unwrap(), function(&editor.root(), "first"));
        let Kind::Parameter(x) = first.child(0).unwrap().kind().clone() else { panic!("`first` has a parameter") };
        editor.insert_before(&find(&first, |kind| *kind == Kind::Return), |builder| {
            let arguments = [builder.variable(&log)?, builder.variable(&x)?];
            builder.call::<note>(&arguments).map(drop)
        })
    });
    let host = crate::host::Host::default().buffer("log", &20_u32).buffer("result", &0_u32).options(options);
    for (target, buffers) in host.dispatch(kernel::stage(), [1; 3]) {
        assert_eq!(
            [&buffers["log"], &buffers["result"]],
            [&2013_u32.to_le_bytes(), &44_020_u32.to_le_bytes()],
            "{target}"
        );
    }
}

#[test]
fn a_folded_branch_takes_its_resources_along_and_a_cleared_queue_changes_nothing() {
    #[shader(compute(1))]
    fn kernel(#[uniform] enabled: &bool, #[uniform] extra: &f32, #[storage] total: &mut f32) {
        if *enabled {
            *total += *extra;
        }
        *total *= 2.0;
    }
    let emit = |clears: bool| {
        let options = Options::new(Glsl::Core450).rewrite(move |editor| {
            let branch = find(&editor.root(), |kind| *kind == Kind::If);
            editor.replace(&branch.child(0).unwrap(), |builder| builder.constant(false))?;
            editor.insert_after(&branch, |_| Ok(()))?;
            if clears {
                editor.clear();
            }
            Ok(())
        });
        kernel::stage().glsl(options).unwrap()
    };
    assert_eq!(emit(false).reflection.resources.iter().map(|resource| resource.name).collect::<Vec<_>>(), ["total"]);
    assert_eq!(emit(true).code, kernel::stage().glsl(Glsl::Core450).unwrap().code);
}
