//! Expressions, statements and patterns, as Rust has them.

/// An index into [`Function::nodes`](super::Function::nodes).
pub type NodeId = u32;
/// An index into [`Function::patterns`](super::Function::patterns).
pub type PatternId = u32;
/// An index into [`Function::variables`](super::Function::variables).
pub type VariableId = u32;
/// A key for [`Function::fact`](super::Function::fact).
pub type FactId = u32;
/// A loop or labelled block, by how many others enclose it in its function or closure.
pub type Label = u32;

/// The fields of a struct expression, as they are written.
pub type Fields = &'static [(&'static str, NodeId)];

/// An expression or statement. Operands run in the order in which they are listed, unless noted.
///
/// The larger kinds keep their parts behind a reference: linking speed depends on how many nodes fit in the cache.
#[derive(Clone, Copy, Debug)]
pub enum Node {
    /// An integer literal, which takes its type from its context.
    Int(u32),
    /// An integer literal with the suffix `i32`.
    I32(u32),
    /// An integer literal with the suffix `u32` or `usize`.
    U32(u32),
    /// The bits of a float literal.
    Float(u32),
    /// `true` or `false`.
    Bool(bool),
    /// An expression whose type rustc found, as a [`Fact::Type`](super::Fact::Type).
    Typed(NodeId, FactId),
    /// An index into [`Function::constants`](super::Function::constants).
    Constant(u32),
    /// A local variable or parameter.
    Variable(VariableId),
    /// A function named as a value. If the fact is a [`Fact::Flag`](super::Fact::Flag), the name is this constant's instead.
    Item(FactId, Option<u32>),
    /// `|a, b| ..`
    Closure(&'static ClosureCode),

    /// `(a, b)`
    Tuple(&'static [NodeId]),
    /// `[a, b]`
    Array(&'static [NodeId]),
    /// `[a; N]`, with the array's type.
    Repeat(NodeId, FactId),
    /// `Name { field: a, ..rest }`: the type, the variant, the fields and the rest.
    Struct(FactId, &'static (Which, Fields, Option<NodeId>)),
    /// `a..b`, or `a..=b` if the flag is set.
    Range(Option<NodeId>, Option<NodeId>, bool),

    /// `a.name`
    Field(NodeId, &'static str),
    /// `a[b]`, with the impl of `Index`.
    Index(NodeId, NodeId, Option<FactId>),
    /// `&a`
    Borrow(NodeId),
    /// `&mut a`
    BorrowMut(NodeId),
    /// `*a`, with the impl of `Deref` unless `a` is known to be a reference.
    Deref(NodeId, Option<FactId>),

    /// `-a`, with the operator's impl unless it is known to be built in.
    Neg(NodeId, Option<FactId>),
    /// `!a`, likewise.
    Not(NodeId, Option<FactId>),
    /// `a + b` and the other operators with two operands, likewise.
    Binary(Operator, NodeId, NodeId, Option<FactId>),
    /// `a && b`
    And(NodeId, NodeId),
    /// `a || b`
    Or(NodeId, NodeId),
    /// `a as T`
    Cast(NodeId, FactId),
    /// `a = b`, where `b` runs first.
    Assign(NodeId, NodeId),
    /// `a += b`, with the impl. Where the order can matter, the second fact is whether `b` runs first.
    Compound(Operator, NodeId, NodeId, &'static [Option<FactId>; 2]),

    /// A call of a function, method or constructor. A receiver is the first argument.
    Call(FactId, &'static [NodeId]),
    /// A call of a closure or other function value, with the name of the tuple of its parameters.
    /// Then whether it is called through `FnMut`, if it may be only an `FnOnce` that is `Copy`.
    CallValue(NodeId, &'static (&'static [NodeId], Option<FactId>, Option<FactId>)),

    /// The body of a function or closure, and whether `return` or `?` can leave it.
    Body(NodeId, bool),
    /// Statements, and whether the last is an expression that gives the block its value.
    Block(&'static [NodeId], bool),
    /// `'label: { .. }`
    Labelled(NodeId),
    /// `let pattern = a;`
    Let(PatternId, NodeId),
    /// `let pattern = a else { .. };`
    LetElse(PatternId, NodeId, NodeId),
    /// `let name;`, with the type.
    Declare(VariableId, FactId),
    /// `let pattern = a` as one of the conditions of an `if` or `while`.
    Matches(PatternId, NodeId),
    /// `if`: conditions that must all hold, and the two branches.
    If(&'static (&'static [NodeId], NodeId, Option<NodeId>)),
    /// `match a { .. }`
    Match(NodeId, &'static [Arm]),
    /// `while`, or `loop` if there are no conditions.
    While(&'static [NodeId], NodeId),
    /// `for pattern in a { .. }`, with the name of `a`'s type unless the source shows whether that is a reference.
    For(PatternId, NodeId, NodeId, Option<FactId>),
    /// `break 'label a`
    Break(Label, Option<NodeId>),
    /// `continue 'label`
    Continue(Label),
    /// `return a`
    Return(Option<NodeId>),
    /// `a?`, with the return type of the enclosing body and the impl of `From` for its error.
    Try(NodeId, FactId, FactId),
    /// A point where Rust panics.
    Panic,
}

/// A closure as it is written.
#[derive(Debug)]
pub struct ClosureCode {
    /// Its parameters.
    pub params: &'static [PatternId],
    /// The first of its nodes, which run from here to `body`.
    pub first: NodeId,
    /// Its [`Node::Body`].
    pub body: NodeId,
    /// The variables of its function that it mentions.
    pub captured: &'static [VariableId],
    /// Whether it is `move`.
    pub moves: bool,
    /// The [`Fact::TypeName`](super::Fact::TypeName) of its result, unless that is evidently no reference.
    pub result: Option<FactId>,
}

/// An arm of a `match`: the pattern, the conditions of its guard, and the body.
#[derive(Debug)]
pub struct Arm(pub PatternId, pub &'static [NodeId], pub NodeId);

/// An operator with two operands, both of which always run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named as in `core::ops` and `core::cmp`")]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Operator {
    pub(crate) fn compares(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }
}

/// A pattern. Its nodes are literals and constants.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// `_`
    Wild,
    /// `name`, or `name @ pattern`.
    Bind(VariableId, Binding, Option<PatternId>),
    /// A literal or constant.
    Equals(NodeId),
    /// `a..b`, or `a..=b` if the flag is set.
    Range(Option<NodeId>, Option<NodeId>, bool),
    /// `a | b`
    Or(&'static [PatternId]),
    /// `&pattern` or `&mut pattern`
    Deref(PatternId),
    /// A variant without fields.
    Unit(Which),
    /// A tuple, tuple struct or variant, and the patterns before and after `..`.
    Tuple(Which, &'static [PatternId], &'static [PatternId]),
    /// `Name { field: pattern, .. }`
    Struct(Which, &'static [(&'static str, PatternId)]),
    /// `[a, rest @ .., b]`
    Slice(&'static [PatternId], Option<PatternId>, &'static [PatternId]),
}

/// Which variant a pattern or struct expression means, if its type is an enum.
#[derive(Clone, Copy, Debug)]
pub enum Which {
    /// The one of this name.
    Named(&'static str),
    /// The one that passes this [`Fact::Sampled`](super::Fact::Sampled).
    Tested(FactId),
    /// The only one that has values.
    Only,
}

/// How a pattern binds a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// `name`
    Value,
    /// `mut name`
    Mutable,
    /// `ref name`
    Ref,
    /// `ref mut name`
    RefMut,
}
