//! A graph's tables. The macro writes them as byte strings, each of which is a single expression to rustc.
//!
//! An entry is a record of little-endian words that starts with a letter for its kind. Only the commonest kinds are
//! packed. The others have the letter `.`, and come written out. A table without records has all its entries written out.
//! They are read in place: rustc would take longer to unpack them than to check them written out.

use super::{Binding, Node, NodeId, Operator, Pattern, PatternId, ScopedHandle, Variable, VariableId};

/// Expressions and statements. Children come before their parents.
pub struct Nodes {
    /// Four words each: the letter with an operand of 24 bits, two more operands, and the Rust line.
    #[doc(hidden)]
    pub records: &'static [u8],
    /// The children of all calls and blocks.
    #[doc(hidden)]
    pub lists: &'static [NodeId],
    /// The names of fields.
    #[doc(hidden)]
    pub names: &'static [&'static str],
    #[doc(hidden)]
    pub written: &'static [Node],
}

/// The letters of these are their positions, counted from `A`.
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
        Self { records: &[], lists: &[], names: &[], written }
    }

    /// How many there are.
    #[inline]
    pub fn count(&self) -> usize {
        if self.records.is_empty() { self.written.len() } else { self.records.len() / 16 }
    }

    /// Looks a node up.
    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Node {
        let (records, at) = (self.records, id as usize * 16);
        if at + 15 >= records.len() {
            return self.written[id as usize];
        }
        let (small, a, b) = (word(records, at) >> 8, word(records, at + 4), word(records, at + 8));
        match records[at] {
            b'v' => Node::Variable(a),
            b'f' => Node::Float(a),
            b'c' => Node::Call(a, &self.lists[b as usize..b as usize + small as usize]),
            operator @ b'A'..=b'P' => {
                let fact = if small == 0 { None } else { Some(small - 1) };
                Node::Binary(OPERATORS[(operator - b'A') as usize], a, b, fact)
            }
            b'i' => Node::Int(a),
            b'l' => Node::Let(a, b),
            b'm' => Node::Field(a, self.names[b as usize]),
            b'b' => Node::Block(&self.lists[b as usize..b as usize + small as usize], a != 0),
            b'r' => Node::Body(a, b != 0),
            b'=' => Node::Compound(OPERATORS[small as usize], a, b, &[None, None]),
            _ => self.written[a as usize],
        }
    }

    /// The variable that a node is, if its record says so.
    #[inline(always)]
    pub(crate) fn variable(&self, id: NodeId) -> Option<VariableId> {
        let (records, at) = (self.records, id as usize * 16);
        if at + 15 < records.len() && records[at] == b'v' { Some(word(records, at + 4)) } else { None }
    }

    /// The Rust line of a node.
    pub fn line(&self, id: NodeId) -> Option<u32> {
        (!self.records.is_empty()).then(|| word(self.records, id as usize * 16 + 12))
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
