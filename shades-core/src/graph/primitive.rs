//! The instructions that both back ends can spell, in one table.

use spirv::{GlslStd450Op as Ext, Op};

/// How an instruction's type follows from its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Yields {
    /// The widest operand's type. Scalar operands stand for every lane.
    Widest,
    /// As `Widest`, but GLSL needs the scalars widened.
    Same,
    /// The first operand's type.
    First,
    /// One `bool` for each lane of the widest operand.
    Mask,
    /// One lane of the first operand.
    Lane,
    /// One `i32` for each lane of the first operand.
    Signed,
    /// `u32`
    Word,
    /// A float vector with this many lanes.
    Floats(u8),
    /// A type that the caller gives.
    Given,
}

/// Up to 16 bytes of GLSL, padded so that they can be copied in one step.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    pub padded: [u8; 16],
    pub len: u8,
}

pub(crate) const fn spell(text: &str) -> Spelling {
    let mut padded = [0; 16];
    padded.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
    Spelling { padded, len: text.len() as u8 }
}

#[derive(Clone, Copy)]
pub(crate) enum Glsl {
    Call(Spelling),
    Prefix(Spelling),
    /// The operator with its spaces, and its precedence: higher binds tighter.
    Infix(Spelling, u8),
    /// An operator on scalars, and the function for vectors.
    Compare(Spelling, u8, Spelling),
    /// Depends on the types.
    Special,
}

/// Opcodes are given for `f32`, `i32`, `u32` and `bool` operands.
#[derive(Clone, Copy)]
// A tag of its own is quicker to test than one that hides among the opcodes.
#[repr(u8)]
pub(crate) enum Spirv {
    Core([Op; 4]),
    Extended([Ext; 3]),
    /// Takes more than one opcode to say.
    Special,
}

pub(crate) struct PrimitiveInfo {
    pub yields: Yields,
    pub glsl: Glsl,
    pub spirv: Spirv,
}

const fn core(op: Op) -> Spirv {
    Spirv::Core([op; 4])
}

const fn numeric(float: Op, int: Op) -> Spirv {
    Spirv::Core([float, int, int, Op::Nop])
}

const fn ordered(float: Op, signed: Op, unsigned: Op) -> Spirv {
    Spirv::Core([float, signed, unsigned, Op::Nop])
}

const fn bitwise(int: Op, bool: Op) -> Spirv {
    Spirv::Core([Op::Nop, int, int, bool])
}

const fn ext(op: Ext) -> Spirv {
    Spirv::Extended([op; 3])
}

macro_rules! primitives {
    ($($(#[$doc:meta])* $name:ident $function:ident: $yields:expr, $glsl:expr, $spirv:expr;)*) => {
        /// An instruction with the GPU's meaning, undefined cases included. The library adds Rust's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "named as in GLSL")]
        #[non_exhaustive]
        pub enum Primitive {
            $($(#[$doc])* $name,)*
        }

        impl Primitive {
            #[inline]
            pub(crate) fn info(self) -> &'static PrimitiveInfo {
                use {Glsl::*, Yields::*};
                static TABLE: &[PrimitiveInfo] = &[$(PrimitiveInfo { yields: $yields, glsl: $glsl, spirv: $spirv },)*];
                &TABLE[self as usize]
            }
        }

        /// The primitives under the names that the library calls them by.
        #[allow(non_upper_case_globals, dead_code, reason = "operators are written as operators")]
        pub(crate) mod functions {
            use crate::graph::{Fact, Primitive};
            $(pub const $function: Fact = Fact::Primitive(Primitive::$name);)*
        }
    };
}

primitives! {
    Neg neg: First, Prefix(spell("-")), numeric(Op::FNegate, Op::SNegate);
    /// Bitwise on integers.
    Not not: First, Special, bitwise(Op::Not, Op::LogicalNot);
    /// The product of linear algebra if an operand is a matrix.
    Mul mul: Widest, Infix(spell(" * "), 12), numeric(Op::FMul, Op::IMul);
    /// Undefined for an integer divisor of 0, and for `MIN / -1`.
    Div div: Widest, Infix(spell(" / "), 12), ordered(Op::FDiv, Op::SDiv, Op::UDiv);
    /// On `u32` only, and undefined for a divisor of 0.
    Rem rem: Widest, Infix(spell(" % "), 12), core(Op::UMod);
    Add add: Widest, Infix(spell(" + "), 11), numeric(Op::FAdd, Op::IAdd);
    Sub sub: Widest, Infix(spell(" - "), 11), numeric(Op::FSub, Op::ISub);
    /// Undefined for counts outside `0..32`.
    Shl shl: First, Infix(spell(" << "), 10), core(Op::ShiftLeftLogical);
    /// Undefined for counts outside `0..32`.
    Shr shr: First, Infix(spell(" >> "), 10), ordered(Op::Nop, Op::ShiftRightArithmetic, Op::ShiftRightLogical);
    Lt less_than: Mask, Compare(spell(" < "), 9, spell("lessThan")), ordered(Op::FOrdLessThan, Op::SLessThan, Op::ULessThan);
    Le less_than_equal: Mask, Compare(spell(" <= "), 9, spell("lessThanEqual")), ordered(Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual);
    Gt greater_than: Mask, Compare(spell(" > "), 9, spell("greaterThan")), ordered(Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan);
    Ge greater_than_equal: Mask, Compare(spell(" >= "), 9, spell("greaterThanEqual")), ordered(Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual);
    Eq equal: Mask, Compare(spell(" == "), 8, spell("equal")), Spirv::Core([Op::FOrdEqual, Op::IEqual, Op::IEqual, Op::LogicalEqual]);
    Ne not_equal: Mask, Compare(spell(" != "), 8, spell("notEqual")), Spirv::Core([Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual]);
    /// On integers and masks.
    BitAnd bit_and: Widest, Infix(spell(" & "), 7), bitwise(Op::BitwiseAnd, Op::LogicalAnd);
    /// On integers.
    BitXor bit_xor: Widest, Infix(spell(" ^ "), 6), core(Op::BitwiseXor);
    /// On integers and masks.
    BitOr bit_or: Widest, Infix(spell(" | "), 5), bitwise(Op::BitwiseOr, Op::LogicalOr);
    /// `&&`
    And and: First, Infix(spell(" && "), 4), Spirv::Special;
    /// `||`
    Or or: First, Infix(spell(" || "), 2), Spirv::Special;
    /// `condition ? a : b`, with one `bool` for the whole value.
    Choose choose: Given, Special, Spirv::Special;
    /// `mix(if_false, if_true, mask)`, lane by lane. Integers need `Feature::IntegerMix`.
    Select select: First, Call(spell("mix")), Spirv::Special;
    /// Converts each lane. Undefined for a float that the integer cannot hold.
    Convert convert: Given, Special, Spirv::Special;
    /// Reinterprets each lane's bits, between floats and integers.
    Bitcast bitcast: Given, Special, core(Op::Bitcast);
    /// The number of elements in a storage buffer's slice.
    ArrayLength array_length: Word, Special, Spirv::Special;

    Any any: Lane, Call(spell("any")), core(Op::Any);
    All all: Lane, Call(spell("all")), core(Op::All);
    IsNan is_nan: Mask, Call(spell("isnan")), core(Op::IsNan);
    IsInf is_inf: Mask, Call(spell("isinf")), core(Op::IsInf);
    Abs abs: First, Call(spell("abs")), Spirv::Extended([Ext::FAbs, Ext::SAbs, Ext::SAbs]);
    Sign sign: First, Call(spell("sign")), Spirv::Extended([Ext::FSign, Ext::SSign, Ext::SSign]);
    /// Either operand if one is NaN.
    Min min: Same, Call(spell("min")), Spirv::Extended([Ext::FMin, Ext::SMin, Ext::UMin]);
    /// Either operand if one is NaN.
    Max max: Same, Call(spell("max")), Spirv::Extended([Ext::FMax, Ext::SMax, Ext::UMax]);
    Clamp clamp: Same, Call(spell("clamp")), Spirv::Extended([Ext::FClamp, Ext::SClamp, Ext::UClamp]);
    /// The other operand if one is NaN. On vectors, the second must have none.
    MinNumber min_number: Same, Call(spell("min_number")), ext(Ext::NMin);
    /// The other operand if one is NaN. On vectors, the second must have none.
    MaxNumber max_number: Same, Call(spell("max_number")), ext(Ext::NMax);
    Floor floor: First, Call(spell("floor")), ext(Ext::Floor);
    Ceil ceil: First, Call(spell("ceil")), ext(Ext::Ceil);
    Trunc trunc: First, Call(spell("trunc")), ext(Ext::Trunc);
    RoundEven round_even: First, Call(spell("roundEven")), ext(Ext::RoundEven);
    Fract fract: First, Call(spell("fract")), ext(Ext::Fract);
    Sqrt sqrt: First, Call(spell("sqrt")), ext(Ext::Sqrt);
    InverseSqrt inverse_sqrt: First, Call(spell("inversesqrt")), ext(Ext::InverseSqrt);
    Exp exp: First, Call(spell("exp")), ext(Ext::Exp);
    Exp2 exp2: First, Call(spell("exp2")), ext(Ext::Exp2);
    Log log: First, Call(spell("log")), ext(Ext::Log);
    Log2 log2: First, Call(spell("log2")), ext(Ext::Log2);
    Pow pow: Same, Call(spell("pow")), ext(Ext::Pow);
    Sin sin: First, Call(spell("sin")), ext(Ext::Sin);
    Cos cos: First, Call(spell("cos")), ext(Ext::Cos);
    Tan tan: First, Call(spell("tan")), ext(Ext::Tan);
    Asin asin: First, Call(spell("asin")), ext(Ext::Asin);
    Acos acos: First, Call(spell("acos")), ext(Ext::Acos);
    Atan atan: First, Call(spell("atan")), ext(Ext::Atan);
    Atan2 atan2: Same, Call(spell("atan")), ext(Ext::Atan2);
    Sinh sinh: First, Call(spell("sinh")), ext(Ext::Sinh);
    Cosh cosh: First, Call(spell("cosh")), ext(Ext::Cosh);
    Tanh tanh: First, Call(spell("tanh")), ext(Ext::Tanh);
    Asinh asinh: First, Call(spell("asinh")), ext(Ext::Asinh);
    Acosh acosh: First, Call(spell("acosh")), ext(Ext::Acosh);
    Atanh atanh: First, Call(spell("atanh")), ext(Ext::Atanh);
    Mix mix: Widest, Call(spell("mix")), ext(Ext::FMix);
    Step step: Same, Call(spell("step")), ext(Ext::Step);
    SmoothStep smooth_step: Same, Call(spell("smoothstep")), ext(Ext::SmoothStep);

    Length length: Lane, Call(spell("length")), ext(Ext::Length);
    Distance distance: Lane, Call(spell("distance")), ext(Ext::Distance);
    /// On float vectors only.
    Dot dot: Lane, Call(spell("dot")), core(Op::Dot);
    /// On float vectors only.
    Cross cross: First, Call(spell("cross")), ext(Ext::Cross);
    Normalize normalize: First, Call(spell("normalize")), ext(Ext::Normalize);
    Reflect reflect: First, Call(spell("reflect")), ext(Ext::Reflect);
    Refract refract: First, Call(spell("refract")), ext(Ext::Refract);
    Transpose transpose: First, Call(spell("transpose")), core(Op::Transpose);
    Determinant determinant: Lane, Call(spell("determinant")), ext(Ext::Determinant);
    Inverse inverse: First, Call(spell("inverse")), ext(Ext::MatrixInverse);

    /// This and the next three need `Feature::BitFunctions`. GLSL ES gives the counts low precision.
    BitCount bit_count: Signed, Call(spell("bitCount")), core(Op::BitCount);
    FindLsb find_lsb: Signed, Call(spell("findLSB")), ext(Ext::FindILsb);
    FindMsb find_msb: Signed, Call(spell("findMSB")), Spirv::Extended([Ext::FindUMsb, Ext::FindSMsb, Ext::FindUMsb]);
    BitReverse bit_reverse: First, Call(spell("bitfieldReverse")), core(Op::BitReverse);
    /// This and the next need `Feature::HalfPacking`.
    PackHalf pack_half: Word, Call(spell("packHalf2x16")), ext(Ext::PackHalf2x16);
    UnpackHalf unpack_half: Floats(2), Call(spell("unpackHalf2x16")), ext(Ext::UnpackHalf2x16);

    Dpdx dpdx: First, Call(spell("dFdx")), core(Op::DPdx);
    Dpdy dpdy: First, Call(spell("dFdy")), core(Op::DPdy);
    Fwidth fwidth: First, Call(spell("fwidth")), core(Op::Fwidth);
}

impl Primitive {
    /// Whether it compares neighbouring fragments, and so must not move into a branch.
    pub(crate) fn is_derivative(self) -> bool {
        matches!(self, Self::Dpdx | Self::Dpdy | Self::Fwidth)
    }
}
