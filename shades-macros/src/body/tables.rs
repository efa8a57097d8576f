//! The arrays of a graph. They hold no user tokens, so they are built as text and parsed once.
//!
//! rustc pays for each expression that it checks, so most entries are packed into records, which `graph/tables.rs` reads.

use super::witness::FactId;
use proc_macro::Literal;
use std::fmt::{self, Display, Write};

pub type NodeId = u32;
pub type PatternId = u32;

/// The variants of `Operator`, in order.
const OPERATORS: [&str; 16] =
    ["Add", "Sub", "Mul", "Div", "Rem", "BitAnd", "BitOr", "BitXor", "Shl", "Shr", "Eq", "Ne", "Lt", "Le", "Gt", "Ge"];

/// The commonest variants of `Node`.
pub enum Packed<'a> {
    Variable(u32),
    Float(u32),
    Int(u32),
    Let(PatternId, NodeId),
    /// The name is quoted.
    Field(NodeId, &'a str),
    Call(FactId, &'a [NodeId]),
    Block(&'a [NodeId], bool),
    Body(NodeId, bool),
    Binary(&'a str, NodeId, NodeId, Option<FactId>),
    /// One that has no facts.
    Compound(&'a str, NodeId, NodeId),
}

#[derive(Default)]
pub struct Tables {
    first_line: u32,
    nodes: Table,
    patterns: Table,
    lists: String,
    list_length: u32,
    names: String,
    name_count: u32,
}

#[derive(Default)]
struct Table {
    records: Vec<u8>,
    count: u32,
    written: String,
    written_count: u32,
}

// An operand beside a letter has 24 bits, which is far more than rustc can take of anything in one function.

impl Table {
    /// Adds a record of a letter, its operand, and these further words.
    fn push(&mut self, kind: u8, operand: u32, words: &[u32]) -> u32 {
        self.records.extend_from_slice(&(u32::from(kind) | operand << 8).to_le_bytes());
        for word in words {
            self.records.extend_from_slice(&word.to_le_bytes());
        }
        self.count += 1;
        self.count - 1
    }

    /// Returns the position of the entry among those that are written out.
    fn write(&mut self, owner: &str, text: fmt::Arguments) -> u32 {
        let _ = write!(self.written, "{owner}::{text},");
        self.written_count += 1;
        self.written_count - 1
    }
}

impl Tables {
    pub fn new(first_line: u32) -> Self {
        Self { first_line, ..Self::default() }
    }

    /// Adds a variant of `Node`.
    pub fn node(&mut self, line: u32, text: fmt::Arguments) -> NodeId {
        let position = self.nodes.write("__N", text);
        self.nodes.push(b'.', 0, &[position, 0, line.wrapping_sub(self.first_line)])
    }

    pub fn packed(&mut self, line: u32, node: Packed) -> NodeId {
        let position = |name| OPERATORS.iter().position(|&known| known == name).expect("it is an operator") as u32;
        let (kind, small, a, b) = match node {
            Packed::Variable(variable) => (b'v', 0, variable, 0),
            Packed::Float(bits) => (b'f', 0, bits, 0),
            Packed::Int(bits) => (b'i', 0, bits, 0),
            Packed::Let(pattern, value) => (b'l', 0, pattern, value),
            Packed::Field(base, name) => {
                let _ = write!(self.names, "{name},");
                self.name_count += 1;
                (b'm', 0, base, self.name_count - 1)
            }
            Packed::Call(fact, args) => (b'c', args.len() as u32, fact, self.list(args)),
            Packed::Block(nodes, has_tail) => (b'b', nodes.len() as u32, has_tail.into(), self.list(nodes)),
            Packed::Body(root, returns_early) => (b'r', 0, root, returns_early.into()),
            Packed::Binary(operator, left, right, fact) => {
                (position(operator) as u8, fact.map_or(0, |fact| fact + 1), left, right)
            }
            Packed::Compound(operator, place, value) => (b'=', position(operator), place, value),
        };
        self.nodes.push(kind, small, &[a, b, line.wrapping_sub(self.first_line)])
    }

    /// Returns where the list starts.
    fn list(&mut self, children: &[NodeId]) -> u32 {
        for child in children {
            let _ = write!(self.lists, "{child}u32,");
        }
        self.list_length += children.len() as u32;
        self.list_length - children.len() as u32
    }

    pub fn next_node(&self) -> NodeId {
        self.nodes.count
    }

    /// Adds a variant of `Pattern`.
    pub fn pattern(&mut self, text: fmt::Arguments) -> PatternId {
        let position = self.patterns.write("__P", text);
        self.patterns.push(b'.', position, &[])
    }

    /// Adds the pattern `name` or `mut name`.
    pub fn plain_binding(&mut self, variable: u32, is_mutable: bool) -> PatternId {
        self.patterns.push(if is_mutable { b'm' } else { b'v' }, variable, &[])
    }

    /// The fields of `Function` that these tables fill, given the value of `Nodes::first_line`.
    pub fn fields(&self, first_line: &str) -> String {
        let Self { nodes, patterns, lists, names, .. } = self;
        format!(
            "nodes: __Nodes {{ records: __seen::records({}), lists: {}, names: {}, written: {}, first_line: {first_line} }},
            patterns: __Patterns {{ records: {}, written: {} }},",
            Literal::byte_string(&nodes.records),
            slice(lists, "__NO_LISTS"),
            slice(names, "__NO_NAMES"),
            slice(&nodes.written, "__NO_NODES"),
            Literal::byte_string(&patterns.records),
            slice(&patterns.written, "__NO_PATTERNS"),
        )
    }
}

/// rustc makes each borrowed array a body of its own, so an `empty` one is a constant.
fn slice(elements: &str, empty: &str) -> String {
    if elements.is_empty() { empty.to_owned() } else { format!("&[{elements}]") }
}

/// Prints as a slice.
pub struct List<'a, T>(pub &'a [T]);

impl<T: Display> Display for List<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("&[")?;
        self.0.iter().try_for_each(|item| write!(formatter, "{item},"))?;
        formatter.write_str("]")
    }
}

/// Prints as an `Option`, whatever the user has called `Some` and `None`.
pub struct Maybe(pub Option<u32>);

impl Display for Maybe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(id) => write!(formatter, "__Some({id}u32)"),
            None => formatter.write_str("__None"),
        }
    }
}
