//! The operators and built-in functions that the shader draws on.

use crate::syntax::Type::{self, Float, Vec2, Vec3};
use Operand::{Constant, Value};

#[derive(PartialEq)]
pub struct Operation {
    pub result: Type,
    pub operands: &'static [Operand],
    /// The Rust spelling, with `$0`, `$1` and `$2` for the operands.
    pub rust: &'static str,
    /// The spelling in both WGSL and GLSL.
    pub shading: &'static str,
    pub precedence: Precedence,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operand {
    /// Never a literal, which Rust could not call a method on and which a compiler might fold.
    Value(Type),
    Constant,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Precedence {
    Sum,
    Product,
    Postfix,
}

const F: Operand = Value(Float);
const V2: Operand = Value(Vec2);
const V3: Operand = Value(Vec3);

#[rustfmt::skip]
pub const OPERATIONS: &[Operation] = &[
    sum(Float, &[F, F], "$0 + $1"),
    sum(Float, &[F, F], "$0 - $1"),
    sum(Float, &[F, Constant], "$0 + $1"),
    sum(Float, &[Constant, F], "$0 - $1"),
    sum(Vec2, &[V2, V2], "$0 + $1"),
    sum(Vec2, &[V2, Constant], "$0 - $1"),
    sum(Vec3, &[V3, V3], "$0 + $1"),
    sum(Vec3, &[V3, V3], "$0 - $1"),
    product(Float, &[F, F], "$0 * $1"),
    product(Float, &[F, Constant], "$0 * $1"),
    product(Float, &[F, Constant], "$0 / $1"),
    product(Vec2, &[V2, F], "$0 * $1"),
    product(Vec2, &[V2, Constant], "$0 * $1"),
    product(Vec3, &[V3, V3], "$0 * $1"),
    product(Vec3, &[V3, F], "$0 * $1"),
    product(Vec3, &[V3, Constant], "$0 * $1"),
    call(Float, &[V2], "$0.y", "$0.y"),
    call(Float, &[V3], "$0.x", "$0.x"),
    call(Float, &[V3], "$0.z", "$0.z"),
    call(Float, &[V2], "$0.length()", "length($0)"),
    call(Float, &[V3], "$0.length()", "length($0)"),
    call(Float, &[V3, V3], "$0.dot($1)", "dot($0, $1)"),
    call(Float, &[V3, V3], "$0.distance($1)", "distance($0, $1)"),
    call(Float, &[F], "$0.sin()", "sin($0)"),
    call(Float, &[F], "$0.cos()", "cos($0)"),
    call(Float, &[F], "$0.abs().sqrt()", "sqrt(abs($0))"),
    call(Float, &[F], "(-$0.abs()).exp()", "exp(-abs($0))"),
    call(Float, &[F, F], "$0.min($1)", "min($0, $1)"),
    call(Float, &[F, Constant], "$0.max($1)", "max($0, $1)"),
    call(Float, &[F, Constant], "$0.abs().powf($1)", "pow(abs($0), $1)"),
    call(Float, &[F], "$0.clamp(0.0, 1.0)", "clamp($0, 0.0, 1.0)"),
    call(Float, &[F, Constant], "$0.smoothstep(0.0, $1)", "smoothstep(0.0, $1, $0)"),
    call(Vec2, &[F, F], "vec2($0, $1)", "vec2($0, $1)"),
    call(Vec2, &[V3], "$0.xz()", "$0.xz"),
    call(Vec2, &[V2], "$0.floor()", "floor($0)"),
    call(Vec2, &[V2], "$0.fract_gl()", "fract($0)"),
    call(Vec3, &[F], "Vec3::splat($0)", "vec3($0)"),
    call(Vec3, &[F, Constant, F], "vec3($0, $1, $2)", "vec3($0, $1, $2)"),
    call(Vec3, &[V2, F], "$0.extend($1)", "vec3($0, $1)"),
    call(Vec3, &[V3], "$0.yzx()", "$0.yzx"),
    call(Vec3, &[V3], "$0.abs()", "abs($0)"),
    call(Vec3, &[V3], "$0.normalize()", "normalize($0)"),
    call(Vec3, &[V3, V3], "$0.cross($1)", "cross($0, $1)"),
    call(Vec3, &[V3, V3], "$0.reflect($1)", "reflect($0, $1)"),
    call(Vec3, &[V3, V3], "$0.max($1)", "max($0, $1)"),
    call(Vec3, &[V3, V3, F], "$0.lerp($1, $2)", "mix($0, $1, $2)"),
];

const fn call(result: Type, operands: &'static [Operand], rust: &'static str, shading: &'static str) -> Operation {
    Operation { result, operands, rust, shading, precedence: Precedence::Postfix }
}

const fn sum(result: Type, operands: &'static [Operand], spelling: &'static str) -> Operation {
    Operation { precedence: Precedence::Sum, ..call(result, operands, spelling, spelling) }
}

const fn product(result: Type, operands: &'static [Operand], spelling: &'static str) -> Operation {
    Operation { precedence: Precedence::Product, ..sum(result, operands, spelling) }
}
