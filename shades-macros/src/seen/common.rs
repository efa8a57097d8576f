//! Constants in `witness::seen` for the commonest types and swizzles. rustc checks a name much sooner than what it stands for.

use super::Basic;
use crate::tokens::parse;
use proc_macro2::TokenStream;
use std::fmt::Write;

const BASIC: &str = "f32 i32 u32 isize usize bool Vec2 Vec3 Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 Mat2 Mat3 Mat4";

/// The variants of `Type` that the library names.
const OF_LIBRARY: [&str; 4] = ["This", "Lane", "Output", "Transient"];

/// Four lanes would take 256 constants, and are rare.
const MAX_LANES: usize = 3;

/// A type that has such constants.
#[derive(Clone, Copy)]
pub enum Common {
    Basic(Basic),
    /// One of [`OF_LIBRARY`].
    Library(&'static str),
}

impl Common {
    /// An expression of type `Option<&Type>`, inside a graph.
    pub fn described(self) -> String {
        format!("__seen::{}_described", self.name())
    }

    /// The name of the constant that holds its `Fact::Type`.
    pub fn fact(self) -> String {
        format!("{}_type", self.name())
    }

    fn name(self) -> String {
        match self {
            Self::Basic(basic) => basic.to_string(),
            Self::Library(variant) => variant.to_owned(),
        }
    }
}

/// An expression for the fact of a swizzle, inside a graph.
pub fn swizzle(length: usize, lanes: [usize; 4]) -> String {
    if length > MAX_LANES { spelt_swizzle(length, lanes) } else { format!("__seen::{}", swizzle_name(length, lanes)) }
}

fn spelt_swizzle(length: usize, lanes: [usize; 4]) -> String {
    format!("__Fact::Intrinsic(__Intrinsic::Swizzle({length}, {lanes:?}))")
}

fn swizzle_name(length: usize, [a, b, c, _]: [usize; 4]) -> String {
    format!("swizzle{length}_{a}{b}{c}")
}

pub fn constants() -> TokenStream {
    let mut text = String::new();
    let mut declare = |name: &str, ty: String| {
        let _ = write!(text, "pub const {name}_described: Option<&Type> = Some({ty});");
        let _ = write!(text, "pub const {name}_type: Fact = Fact::Type({ty});");
    };
    for name in BASIC.split(' ') {
        declare(name, format!("<{name} as __Value>::SHADER_TYPE"));
    }
    for name in OF_LIBRARY {
        declare(name, format!("&Type::{name}"));
    }
    for length in 2..=MAX_LANES {
        for code in 0..1 << (2 * length) {
            let lanes = [code & 3, code >> 2 & 3, code >> 4, 0];
            let _ = write!(text, "pub const {}: Fact = {};", swizzle_name(length, lanes), spelt_swizzle(length, lanes));
        }
    }
    parse(&text)
}
