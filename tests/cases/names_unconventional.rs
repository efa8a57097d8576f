//! Lower-case constants and types, and functions and traits of std and glam under other names.
#![allow(non_camel_case_types, non_upper_case_globals)]

use core::cmp::min as least;
use core::mem::swap as exchange;
use core::ops::{Add as Plus, Neg as Minus};
use shades_core::glam::{Vec2 as Point, vec4 as four};

mod tables {
    pub const tau: f32 = 6.25;
    pub const weights: [f32; 3] = [0.25, 0.5, 0.75];
}

use tables::*;

const limit: u32 = 3;

type float = f32;
type float2 = Vec2;

#[derive(Clone, Copy)]
pub struct meters(float);

#[derive(Clone, Copy)]
pub struct light {
    power: float,
}

#[derive(Clone, Copy, PartialEq)]
pub enum mode {
    off,
    dim(float),
    lit { gain: float },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Flags(u32);

impl Flags {
    const Visible: Self = Self(1);
}

impl light {
    const dark: Self = light { power: 0.0 };

    fn new(power: float) -> Self {
        light { power }
    }
}

impl Plus for meters {
    type Output = Self;
    fn add(self, other: Self) -> Self::Output {
        meters(self.0 + other.0 * 2.0)
    }
}

impl Minus for meters {
    type Output = Self;
    fn neg(self) -> Self {
        meters(1.0 - self.0)
    }
}

fn twice<T: Copy + Plus<Output = T>>(value: T) -> <T as Plus>::Output {
    value + value
}

pub fn run(x: In) -> Out {
    let state = match x.u.x % 5 {
        0 => mode::off,
        limit => mode::dim(x.a.x),
        _ => mode::lit { gain: tau },
    };
    let power = match state {
        mode::off => light::dark.power,
        mode::dim(level) => light::new(level).power,
        mode::lit { gain } => gain * weights[x.u.y as usize % 3],
    };
    let (mut near, mut far) = (x.u.y, x.u.z);
    exchange(&mut near, &mut far);
    let length = float2::new(x.b.x, x.b.y).x + Point::splat(x.b.z).y + float::abs(x.b.w);
    Out {
        f: four(power, (-twice(meters(x.a.y))).0, length * tables::tau, [x.a.z].map(meters)[0].0),
        u: uvec4(least(near, limit), far, matches!(Flags(x.u.w % 2), Flags::Visible) as u32, 0),
    }
}
