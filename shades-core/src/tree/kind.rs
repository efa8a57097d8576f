//! What a node can be.

use super::{Literal, Variable};
use crate::graph::{Operation, Primitive, StageKind, Stages};

/// What a [`Node`](super::Node) is. Each kind lists its children, of which absent ones are left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// The named constants, and then the functions, each after those that it calls.
    Program,
    /// A named constant: its value.
    Constant(Variable),
    /// The parameters, and then the body.
    #[non_exhaustive]
    Function {
        /// The Rust name.
        name: &'static str,
        /// The stages that reach it.
        stages: Stages,
        /// The stage that starts in it.
        entry: Option<StageKind>,
        /// Whether it is one of shades' own.
        is_library: bool,
    },
    /// A parameter.
    Parameter(Variable),
    /// Statements.
    Block,
    /// A block that a [`Kind::Switch`] runs for any of these values. The default has none.
    Case(Vec<Literal>),

    /// A new variable: its first value.
    Declare(Variable),
    /// The place, and its new value.
    Assign,
    /// A call or operation, for its effects.
    Evaluate,
    /// The condition, and the two blocks.
    If,
    /// An integer, and the cases.
    Switch,
    /// The counter's first value, the condition, the body, and the counter's next value.
    #[non_exhaustive]
    Loop {
        /// The loop's own variable, which nothing else assigns to.
        counter: Option<Variable>,
    },
    /// A block that runs once, so that a [`Kind::Break`] can leave it.
    Once,
    /// Leaves the innermost loop.
    Break,
    /// Goes on with the innermost loop.
    Continue,
    /// The result.
    Return,
    /// Drops the fragment.
    Discard,
    /// Makes a vertex of a geometry stage's outputs.
    EmitVertex,
    /// Ends a geometry stage's strip.
    EndPrimitive,

    /// A scalar.
    Literal(Literal),
    /// The value of any type whose bits are all zero.
    Zero,
    /// A use of a variable.
    Variable(Variable),
    /// The parts of a vector, matrix, array or record. One scalar fills a vector.
    Construct,
    /// The record that this field is of. An enum is a record of its `tag` and the fields of all its variants.
    Field(&'static str),
    /// The vector that these lanes, such as `"zyx"`, are of.
    Swizzle(String),
    /// An array, matrix or vector, and an index that is in bounds.
    Index,
    /// The operands. `And`, `Or` and `Choose` may skip all but the first.
    Primitive(Primitive),
    /// The operands.
    Operation(Operation),
    /// The arguments, without buffers and textures: the callee reaches those by itself.
    #[non_exhaustive]
    Call {
        /// The Rust name of the [callee](super::Node::callee).
        name: &'static str,
        #[doc(hidden)]
        function: Position,
    },
}

/// Where a function's node is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position(pub(super) u32);
