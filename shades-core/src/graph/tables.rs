//! A graph's tables. rustc pays for each expression that it checks, so the macro packs their entries into numbers and bytes.
//!
//! An entry is a little-endian record that starts with a letter for its kind. Only the commonest kinds are packed.
//! The others have the letter `.`, and come written out. A table without records has all its entries written out.
//! Records are read in place: rustc would take as long to unpack them as to check them written out.

use super::{Binding, FactId, Node, NodeId, Operator, Pattern, PatternId, ScopedHandle, Variable, VariableId};

/// Expressions and statements. Children come before their parents.
pub struct Nodes {
    /// Four words each: the letter with an operand of 24 bits, two more operands, and the Rust line less `first_line`.
    #[doc(hidden)]
    pub records: &'static [[u8; 16]],
    /// The children of all calls and blocks.
    #[doc(hidden)]
    pub lists: &'static [NodeId],
    /// The names of fields.
    #[doc(hidden)]
    pub names: &'static [&'static str],
    #[doc(hidden)]
    pub written: &'static [Node],
    /// The line that the others count from. It is kept out of the data, which rustc can then reuse when the function has only moved.
    #[doc(hidden)]
    pub first_line: Option<fn() -> u32>,
}

/// A packed node. Its operands `a` and `b` are the first two numbers that its [`Node`] has, or lead to the rest.
#[derive(Clone, Copy)]
pub(crate) struct Record(u128);

impl Record {
    pub const WRITTEN: u8 = b'.';
    pub const VARIABLE: u8 = b'v';
    pub const FLOAT: u8 = b'f';
    pub const INT: u8 = b'i';
    pub const LET: u8 = b'l';
    pub const FIELD: u8 = b'm';
    pub const CALL: u8 = b'c';
    pub const BLOCK: u8 = b'b';
    pub const BODY: u8 = b'r';
    pub const COMPOUND: u8 = b'=';
    /// Every kind up to this one is a [`Node::Binary`].
    pub const LAST_BINARY: u8 = OPERATORS.len() as u8 - 1;

    #[inline(always)]
    pub fn kind(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    fn small(self) -> u32 {
        self.0 as u32 >> 8
    }

    #[inline(always)]
    pub fn a(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn b(self) -> u32 {
        (self.0 >> 64) as u32
    }

    #[inline(always)]
    pub fn operator(self) -> Operator {
        OPERATORS[self.0 as usize & 15]
    }

    /// The impl of a binary operator.
    #[inline(always)]
    pub fn fact(self) -> Option<FactId> {
        if self.small() == 0 { None } else { Some(self.small() - 1) }
    }
}

/// In place of a letter, these have their position.
const OPERATORS: [Operator; 16] = {
    use Operator::*;
    [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge]
};

/// Calls nothing, which matters in a debug build. An optimised one makes it a single load.
#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u32 {
    (bytes[at + 3] as u32) << 24 | (bytes[at + 2] as u32) << 16 | (bytes[at + 1] as u32) << 8 | bytes[at] as u32
}

impl Nodes {
    /// A table of these, without lines.
    pub const fn new(written: &'static [Node]) -> Self {
        Self { records: &[], lists: &[], names: &[], written, first_line: None }
    }

    /// How many there are.
    #[inline]
    pub fn count(&self) -> usize {
        if self.records.is_empty() { self.written.len() } else { self.records.len() }
    }

    /// Looks a node up.
    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Node {
        let record = self.record(id);
        let (a, b) = (record.a(), record.b());
        match record.kind() {
            Record::WRITTEN => self.written[a as usize],
            Record::VARIABLE => Node::Variable(a),
            Record::FLOAT => Node::Float(a),
            Record::INT => Node::Int(a),
            Record::LET => Node::Let(a, b),
            Record::FIELD => Node::Field(a, self.name(record)),
            Record::CALL => Node::Call(a, self.list(record)),
            Record::BLOCK => Node::Block(self.list(record), a != 0),
            Record::BODY => Node::Body(a, b != 0),
            Record::COMPOUND => Node::Compound(OPERATORS[record.small() as usize % 16], a, b, &[None, None]),
            _ => Node::Binary(record.operator(), a, b, record.fact()),
        }
    }

    /// For the linker's busiest paths, which look for a few kinds and leave the rest to [`Self::get`].
    #[inline(always)]
    pub(crate) fn record(&self, id: NodeId) -> Record {
        Record(if (id as usize) < self.records.len() {
            u128::from_le_bytes(self.records[id as usize])
        } else {
            (id as u128) << 32 | Record::WRITTEN as u128
        })
    }

    /// The node, if it is of a kind that is not packed.
    #[inline(always)]
    pub(crate) fn written(&self, id: NodeId) -> Option<&'static Node> {
        let record = self.record(id);
        if record.kind() == Record::WRITTEN { Some(&self.written[record.a() as usize]) } else { None }
    }

    /// The children of a call or block.
    #[inline(always)]
    pub(crate) fn list(&self, record: Record) -> &'static [NodeId] {
        let (start, end) = (record.b() as usize, record.b() as usize + record.small() as usize);
        if end <= self.lists.len() { &self.lists[start..end] } else { &[] }
    }

    /// The name of a field.
    #[inline(always)]
    pub(crate) fn name(&self, record: Record) -> &'static str {
        self.names[record.b() as usize]
    }

    /// The Rust line of a node.
    pub fn line(&self, id: NodeId) -> Option<u32> {
        self.records
            .get(id as usize)
            .map(|record| word(record, 12).wrapping_add(self.first_line.map_or(0, |line| line())))
    }
}

/// The patterns that nodes refer to.
pub struct Patterns {
    /// One word each: the letter with an operand.
    #[doc(hidden)]
    pub records: &'static [u8],
    #[doc(hidden)]
    pub written: &'static [Pattern],
}

impl Patterns {
    /// A table of these.
    pub const fn new(written: &'static [Pattern]) -> Self {
        Self { records: &[], written }
    }

    /// Looks a pattern up.
    #[inline(always)]
    pub fn get(&self, id: PatternId) -> Pattern {
        let (records, at) = (self.records, id as usize * 4);
        if at + 3 >= records.len() {
            return self.written[id as usize];
        }
        match (records[at], word(records, at) >> 8) {
            (b'v', variable) => Pattern::Bind(variable, Binding::Value, None),
            (b'm', variable) => Pattern::Bind(variable, Binding::Mutable, None),
            (_, position) => self.written[position as usize],
        }
    }
}

/// Every declaration, parameters included.
pub struct Variables {
    /// Five bytes each: the uses, then two for the position, and two for one more than the depth of a local variable.
    #[doc(hidden)]
    pub records: &'static [u8],
    /// The Rust name of each, without `r#`.
    pub names: &'static [&'static str],
}

impl Variables {
    /// A table of local variables with these names, all in one scope and each used many times.
    pub const fn new(names: &'static [&'static str]) -> Self {
        Self { records: &[], names }
    }

    /// All of them, in order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = Variable> {
        (0..self.names.len() as VariableId).map(|id| self.get(id))
    }

    /// Looks a variable up.
    #[inline(always)]
    pub fn get(&self, id: VariableId) -> Variable {
        let name = self.names[id as usize];
        let (records, at) = (self.records, id as usize * 5);
        if at + 4 >= records.len() {
            return Variable { name, handle: ScopedHandle::FunVar { subscope: 0, handle: id as u16 }, uses: u8::MAX };
        }
        let (uses, place) = (records[at], word(records, at + 1));
        let handle = match (place as u16, (place >> 16) as u16) {
            (position, 0) => ScopedHandle::FunArg(position),
            (handle, level) => ScopedHandle::FunVar { subscope: level - 1, handle },
        };
        Variable { name, handle, uses }
    }
}
