//! The scoped handles that a graph gives its variables.

use shades_core::graph::{BuiltIn, Entry, ScopedHandle, ScopedHandle::*};
use shades_core::prelude::*;
use shades_tests::{In, Out, case};
use std::collections::HashSet;

fn handles(entry: &Entry) -> Vec<(&'static str, ScopedHandle)> {
    (entry.graph)().variables.iter().map(|variable| (variable.name, variable.handle)).collect()
}

fn local(subscope: u16, handle: u16) -> ScopedHandle {
    FunVar { subscope, handle }
}

#[test]
fn handles_order_by_namespace_and_then_by_payload() {
    let ordered = [
        BuiltIn(BuiltIn::Position),
        BuiltIn(BuiltIn::FragCoord),
        Global(0),
        Global(u16::MAX),
        FunArg(0),
        FunArg(1),
        local(0, 9),
        local(1, 0),
        Input(0),
        Output(0),
        Env("albedo"),
        Env("camera"),
    ];
    assert!(ordered.is_sorted_by(|a, b| a < b));
    assert_eq!(ordered.iter().chain(&ordered).collect::<HashSet<_>>().len(), ordered.len());
}

#[test]
fn a_subscope_is_a_depth_in_which_handles_start_again() {
    #[shader(compute(1))]
    fn nested(#[uniform] limit: &u32, #[storage] total: &mut u32) {
        let a = *limit;
        if a > 1 {
            let b = a + 1;
            *total = b;
        } else if a > 0 {
            let c = a + 2;
            *total = c;
        } else {
            let d = a + 3;
            *total = d;
        }
        let e = a * 2;
        for i in 0..e {
            let f = i * i;
            while *total > f {
                let g = *total / 2;
                *total = g;
            }
        }
    }

    let expected = [
        ("limit", FunArg(0)),
        ("total", FunArg(1)),
        ("a", local(0, 0)),
        ("b", local(1, 0)),
        ("c", local(1, 0)),
        ("d", local(1, 0)),
        ("e", local(0, 1)),
        ("i", local(1, 0)),
        ("f", local(1, 1)),
        ("g", local(2, 0)),
    ];
    assert_eq!(handles(nested::stage().entry()), expected);
}

#[test]
fn siblings_with_one_handle_keep_their_own_types_and_values() {
    #[shader]
    fn run(x: In) -> Out {
        let mut out = Out { f: x.a, u: x.u };
        for turn in 0..2 {
            if x.a[turn] > 0.0 {
                let mut sibling = x.b.to_array();
                sibling[turn] += 1.0;
                out.f += Vec4::from(sibling);
            } else {
                let mut sibling = x.u;
                sibling[turn] ^= 1;
                out.u ^= sibling.yzwx();
            }
        }
        out
    }

    case!(run).check();
}
