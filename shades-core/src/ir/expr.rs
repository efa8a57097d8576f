//! Expressions.

use super::{FunctionId, Run, Ty, VarId};
use crate::graph::{Primitive, TextureOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ExprId(pub u32);

/// An expression is evaluated by each statement that uses it.
#[derive(Clone, Copy)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub facts: Facts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExprKind {
    /// The bits of a scalar.
    Literal(u32),
    /// The value of any type whose bits are all zero.
    Zero,
    Variable(VarId),
    /// A vector from scalars and vectors (one scalar fills it), a matrix from columns, an array, or a record.
    Construct(Run),
    /// A record's member, by its position among all the record's members.
    Member(ExprId, u32),
    /// As many lanes of a vector as the result has.
    Swizzle(ExprId, [u8; 4]),
    /// An element, column or lane. The index is in bounds.
    Index(ExprId, ExprId),
    Primitive(Primitive, Operands),
    Texture(TextureOp, Run),
    Call(FunctionId, Run),
}

/// One to three operands, kept inline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operands([ExprId; 3]);

const NO_OPERAND: ExprId = ExprId(u32::MAX);

impl Operands {
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(ExprId)) {
        for operand in self.0 {
            if operand == NO_OPERAND {
                break;
            }
            visit(operand);
        }
    }

    #[inline]
    pub fn new(operands: &[ExprId]) -> Self {
        Self(core::array::from_fn(|index| operands.get(index).copied().unwrap_or(NO_OPERAND)))
    }
}

impl core::ops::Deref for Operands {
    type Target = [ExprId];

    #[inline]
    fn deref(&self) -> &[ExprId] {
        &self.0[..1 + usize::from(self.0[1] != NO_OPERAND) + usize::from(self.0[2] != NO_OPERAND)]
    }
}

impl core::ops::DerefMut for Operands {
    #[inline]
    fn deref_mut(&mut self) -> &mut [ExprId] {
        let count = self.len();
        &mut self.0[..count]
    }
}

/// What may change an expression's value. Local variables share the low bits, so this can overestimate.
pub(crate) type Reads = u32;

/// What is known of an expression from its operands.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub reads: Reads,
    /// Bounds on the bits of every scalar in the value, taken as `u32`.
    pub low: u32,
    pub high: u32,
    /// Roughly how many instructions it takes, saturating.
    pub cost: u8,
    /// Whether it is a literal, or constructed from such.
    pub constant: bool,
    /// Whether it is not a constant expression to a GLSL compiler.
    pub run_time: bool,
    /// Whether it is an integer literal that still waits for its type.
    pub untyped: bool,
}

impl Facts {
    /// A writable storage buffer.
    pub const MEMORY: Reads = 1 << 31;
    /// Which neighbouring fragments are still running, on which derivatives depend.
    pub const NEIGHBOURS: Reads = 1 << 30;
    /// Marks a call that must run even if nothing uses its result.
    pub const EFFECTS: Reads = 1 << 29;

    pub const UNKNOWN: Self =
        Self { reads: 0, low: 0, high: u32::MAX, cost: 0, constant: false, run_time: true, untyped: false };

    #[inline]
    pub fn of_variable(variable: VarId) -> Reads {
        1 << (variable.0 % 29)
    }

    #[inline]
    pub fn exactly(bits: u32) -> Self {
        Self { low: bits, high: bits, constant: true, run_time: false, ..Self::UNKNOWN }
    }

    /// The facts of a value that is made of both.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            reads: self.reads | other.reads,
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            cost: self.cost.saturating_add(other.cost),
            constant: self.constant & other.constant,
            run_time: self.run_time | other.run_time,
            untyped: false,
        }
    }

    /// The facts of a value that is computed from this one, in `cost` more instructions.
    #[inline]
    pub fn derived(self, cost: u8) -> Self {
        Self { cost: self.cost.saturating_add(cost), constant: false, untyped: false, ..self }
    }

    #[inline]
    pub fn within(self, (low, high): (u32, u32)) -> Self {
        Self { low, high, ..self }
    }

    /// Whether the value is the same taken as signed or unsigned.
    #[inline]
    pub fn is_natural(self) -> bool {
        self.high <= i32::MAX as u32
    }
}

impl Expr {
    /// The bits of a scalar whose value is known.
    #[inline]
    pub fn known(&self) -> Option<u32> {
        (self.facts.low == self.facts.high && self.ty.is_scalar()).then_some(self.facts.low)
    }
}
