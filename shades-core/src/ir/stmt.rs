//! Statements. Control flow is structured: a jump leaves only the innermost loop.

use super::{ExprId, Run, VarId};

/// Of the module's statements.
pub(crate) type Block = Run;

#[derive(Clone, Copy)]
pub(crate) enum Stmt {
    Declare(VarId, Option<ExprId>),
    /// A place and its new value.
    Assign(ExprId, ExprId),
    /// A call, for its effects.
    Evaluate(ExprId),
    If(ExprId, Block, Block),
    /// An integer, a run of the module's cases, and the default. No case breaks or continues an outer loop.
    Switch(ExprId, Run, Block),
    /// Runs while the condition holds, if there is one.
    Loop(Option<Counter>, Option<ExprId>, Block),
    /// A loop that runs once, so that `Break` can leave it.
    Once(Block),
    Break,
    Continue,
    /// The value has an empty type in a function without a result.
    Return(ExprId),
    Discard,
    /// A geometry stage's outputs become a vertex, and are undefined afterwards.
    EmitVertex,
    EndPrimitive,
    /// What a pass has removed.
    Nothing,
}

/// A loop's own variable, which its body does not assign to.
#[derive(Clone, Copy)]
pub(crate) struct Counter {
    pub variable: VarId,
    pub first: ExprId,
    pub next: ExprId,
}

#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub value: u32,
    /// `None` if it shares the next case's.
    pub body: Option<Block>,
}

impl Stmt {
    /// Its expressions and its blocks, apart from a `Switch`'s cases.
    #[inline]
    pub fn children(self) -> ([Option<ExprId>; 3], [Block; 2]) {
        let none = Block::default();
        match self {
            Self::Declare(_, value) => ([value, None, None], [none; 2]),
            Self::Assign(place, value) => ([Some(place), Some(value), None], [none; 2]),
            Self::Evaluate(value) | Self::Return(value) => ([Some(value), None, None], [none; 2]),
            Self::If(condition, then, otherwise) => ([Some(condition), None, None], [then, otherwise]),
            Self::Switch(selector, _, default) => ([Some(selector), None, None], [default, none]),
            Self::Loop(counter, condition, body) => {
                ([counter.map(|it| it.first), condition, counter.map(|it| it.next)], [body, none])
            }
            Self::Once(body) => ([None; 3], [body, none]),
            Self::Break | Self::Continue | Self::Discard | Self::EmitVertex | Self::EndPrimitive | Self::Nothing => {
                ([None; 3], [none; 2])
            }
        }
    }
}
