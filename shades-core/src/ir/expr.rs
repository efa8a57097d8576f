//! Expressions.

use super::{FunctionId, Run, Ty, VarId};
use crate::graph::{Operation, Primitive};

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
    Operation(Operation, Run),
    Call(FunctionId, Run),
}

/// One to three operands, kept inline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operands([ExprId; 3]);

const NO_OPERAND: ExprId = ExprId(u32::MAX);

impl Operands {
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(ExprId)) {
        let [first, second, third] = self.0;
        visit(first);
        if second.0 != NO_OPERAND.0 {
            visit(second);
            if third.0 != NO_OPERAND.0 {
                visit(third);
            }
        }
    }

    #[inline]
    pub fn new(operands: &[ExprId]) -> Self {
        Self(match *operands {
            [] => [NO_OPERAND; 3],
            [a] => [a, NO_OPERAND, NO_OPERAND],
            [a, b] => [a, b, NO_OPERAND],
            [a, b, c, ..] => [a, b, c],
        })
    }
}

impl core::ops::Deref for Operands {
    type Target = [ExprId];

    #[inline]
    fn deref(&self) -> &[ExprId] {
        match &self.0 {
            [only @ .., NO_OPERAND, _] => only,
            [pair @ .., NO_OPERAND] => pair,
            all => all,
        }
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
pub(crate) type Reads = u16;

/// What is known of an expression from its operands.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub reads: Reads,
    /// Bounds on the bits of every scalar in the value, taken as `u32`.
    pub low: u32,
    pub high: u32,
    /// Roughly how many instructions it takes, saturating.
    pub cost: u8,
    pub origin: Origin,
}

/// How early a value is settled. A value made of others is settled no earlier than any of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// An integer literal that still waits for its type.
    Untyped,
    /// A literal, or constructed from such.
    Literal,
    /// A constant expression to a GLSL compiler.
    Constant,
    RunTime,
}

impl Origin {
    /// As `max`, which is four calls in a debug build.
    #[inline(always)]
    fn or_later(self, other: Self) -> Self {
        if other as u8 > self as u8 { other } else { self }
    }
}

impl Facts {
    /// A writable buffer or image, or workgroup memory.
    pub const MEMORY: Reads = 1 << 15;
    /// Which neighbouring fragments are still running, on which derivatives depend.
    pub const NEIGHBOURS: Reads = 1 << 14;
    /// Marks a call or operation that must run even if nothing uses its result.
    pub const EFFECTS: Reads = 1 << 13;

    pub const UNKNOWN: Self = Self { reads: 0, low: 0, high: u32::MAX, cost: 0, origin: Origin::RunTime };

    #[inline]
    pub fn of_variable(variable: VarId) -> Reads {
        1 << (variable.0 % 13)
    }

    #[inline]
    pub fn exactly(bits: u32) -> Self {
        Self { low: bits, high: bits, origin: Origin::Literal, ..Self::UNKNOWN }
    }

    #[inline]
    pub fn is_untyped(self) -> bool {
        matches!(self.origin, Origin::Untyped)
    }

    #[inline]
    pub fn is_literal(self) -> bool {
        matches!(self.origin, Origin::Untyped | Origin::Literal)
    }

    /// The facts of a value that is made of both.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            reads: self.reads | other.reads,
            low: if other.low < self.low { other.low } else { self.low },
            high: if other.high > self.high { other.high } else { self.high },
            cost: self.cost.saturating_add(other.cost),
            origin: self.origin.or_later(other.origin),
        }
    }

    /// The facts of a value that is computed from this one, in `cost` more instructions.
    #[inline]
    pub fn derived(self, cost: u8) -> Self {
        Self { cost: self.cost.saturating_add(cost), origin: self.origin.or_later(Origin::Constant), ..self }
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
        if self.facts.low == self.facts.high && self.ty.is_scalar() { Some(self.facts.low) } else { None }
    }
}
