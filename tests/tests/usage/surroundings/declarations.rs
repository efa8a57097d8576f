//! Items under separate attributes in one module need no hints about one another.

#![deny(unused_imports)]
#![allow(nonstandard_style, reason = "the spellings are what is tested")]

use shades_core::prelude::*;
use shades_tests::{In, Out, case};
use std::cmp::min as least;
use std::ops::Add as Plus;

#[shader]
trait Total {
    fn total(&self) -> f32;
}

#[shader]
impl Total for [f32] {
    fn total(&self) -> f32 {
        self.iter().sum()
    }
}

#[shader]
trait Field {
    fn at(&self, x: f32) -> f32;
}

#[shader]
impl<F: Fn(f32) -> f32> Field for F {
    fn at(&self, x: f32) -> f32 {
        self(x)
    }
}

#[shader]
trait Odd {
    fn odd(self) -> u32;
}

#[shader]
impl<I: Iterator<Item = u32>> Odd for I {
    fn odd(self) -> u32 {
        self.filter(|item| item % 2 == 1).count() as u32
    }
}

#[shader]
struct Twice<F>(F);

#[shader]
impl<F: Fn(f32) -> f32> Twice<F> {
    fn of(&self, x: f32) -> f32 {
        self.0(self.0(x))
    }
}

#[shader]
#[derive(Clone, Copy)]
struct light(f32);

#[shader]
impl light {
    fn new() -> Self {
        Self(1.5)
    }
}

/// For the CPU alone. Its siblings must not get in the way.
impl light {
    fn describe<'a>(&'a self, prefix: &'a str) -> String {
        format!("{prefix}{}", self.0)
    }

    #[cfg(not(test))]
    fn new() -> Self {
        Self(0.0)
    }
}

#[shader]
impl Plus for light {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

#[shader]
trait Number: Copy {}

#[shader]
impl Number for light {}

#[shader]
#[allow(clippy::clone_on_copy, reason = "the call is what is tested")]
fn pair<T: Number>(value: &T) -> (T, T) {
    (value.clone(), *value)
}

const three: u32 = 3;

// The file is read for this much, although it may not show all that the module has.
thread_local!(static UNRELATED: u8 = const { 0 });

#[shader]
fn run(x: In) -> Out {
    let halve = |value: f32| value * 0.5 + x.a.w;
    let lit = pair(&light::new()).0 + light(x.a.x);
    let matched = match x.u.x % 5 {
        three => 1,
        _ => 2,
    };
    Out {
        f: vec4(x.b.to_array()[1..].total(), halve.at(x.a.y), Twice(halve).of(x.a.z), lit.0),
        u: uvec4(least(x.u.x, 8), x.u.to_array().into_iter().odd(), matched, 0),
    }
}

#[test]
fn the_file_shows_what_a_hint_would() {
    case!(run).check();
    assert_eq!(light::new().describe("at "), "at 1.5");
}
