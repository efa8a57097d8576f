//! The arrays of a graph. They hold no user tokens, so they are built as text and parsed once.
//!
//! rustc pays for each expression that it checks, so most entries go into byte strings, which `witness::unpack` reads.

use super::witness::FactId;
use proc_macro2::TokenStream;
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
    Binary(&'a str, NodeId, NodeId, Option<FactId>),
    /// One that has no facts.
    Compound(&'a str, NodeId, NodeId),
}

#[derive(Default)]
pub struct Tables {
    nodes: Table,
    patterns: Table,
    lists: String,
    names: String,
    name_count: u32,
    line: u32,
    line_steps: Vec<u8>,
    far_lines: String,
}

#[derive(Default)]
struct Table {
    kinds: String,
    records: Records,
    written: String,
    written_count: u32,
}

impl Table {
    fn push(&mut self, kind: u8, operands: [u32; 3]) -> u32 {
        self.kinds.push(kind.into());
        self.records.push(operands);
        self.kinds.len() as u32 - 1
    }

    fn write(&mut self, owner: &str, text: fmt::Arguments) -> u32 {
        let _ = write!(self.written, "{owner}::{text},");
        self.written_count += 1;
        self.push(b'.', [self.written_count - 1, 0, 0])
    }
}

/// Prints as a byte string.
#[derive(Default)]
pub struct Records(Vec<u8>);

impl Records {
    pub fn push(&mut self, [a, b, c]: [u32; 3]) {
        self.0.extend_from_slice(&(a as u128 | (b as u128) << 32 | (c as u128) << 64).to_le_bytes());
    }
}

impl Display for Records {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        proc_macro::Literal::byte_string(&self.0).fmt(formatter)
    }
}

impl Tables {
    /// Adds a variant of `Node`.
    pub fn node(&mut self, line: u32, text: fmt::Arguments) -> NodeId {
        self.step_to(line);
        self.nodes.write("__N", text)
    }

    pub fn packed(&mut self, line: u32, node: Packed) -> NodeId {
        let position = |name| OPERATORS.iter().position(|&known| known == name).expect("it is an operator") as u32;
        let (kind, operands) = match node {
            Packed::Variable(variable) => (b'v', [variable, 0, 0]),
            Packed::Float(bits) => (b'f', [bits, 0, 0]),
            Packed::Int(bits) => (b'i', [bits, 0, 0]),
            Packed::Let(pattern, value) => (b'l', [pattern, value, 0]),
            Packed::Field(base, name) => {
                let _ = write!(self.names, "{name},");
                self.name_count += 1;
                (b'm', [base, self.name_count - 1, 0])
            }
            Packed::Call(fact, args) => (b'c', [fact, self.list(args), 0]),
            Packed::Block(statements, has_tail) => (b'b', [has_tail.into(), self.list(statements), 0]),
            Packed::Binary(operator, left, right, fact) => {
                (b'A' + position(operator) as u8, [left, right, fact.map_or(0, |fact| fact + 1)])
            }
            Packed::Compound(operator, place, value) => (b'=', [place, value, position(operator)]),
        };
        self.step_to(line);
        self.nodes.push(kind, operands)
    }

    /// Returns the length.
    fn list(&mut self, children: &[NodeId]) -> u32 {
        for child in children {
            let _ = write!(self.lists, "{child},");
        }
        children.len() as u32
    }

    fn step_to(&mut self, line: u32) {
        let step = u8::try_from(i64::from(line) - i64::from(self.line) + 128).unwrap_or(0);
        if step == 0 {
            let _ = write!(self.far_lines, "{line},");
        }
        self.line_steps.push(step);
        self.line = line;
    }

    pub fn next_node(&self) -> NodeId {
        self.nodes.kinds.len() as NodeId
    }

    /// Adds a variant of `Pattern`.
    pub fn pattern(&mut self, text: fmt::Arguments) -> PatternId {
        self.patterns.write("__P", text)
    }

    /// Adds the pattern `name` or `mut name`.
    pub fn plain_binding(&mut self, variable: u32, is_mutable: bool) -> PatternId {
        self.patterns.push(if is_mutable { b'm' } else { b'v' }, [variable, 0, 0])
    }

    /// The fields of `Function` that these tables fill.
    pub fn fields(&self) -> String {
        let Self { nodes, patterns, lists, names, far_lines, .. } = self;
        let steps = proc_macro::Literal::byte_string(&self.line_steps);
        format!(
            "nodes: &__unpack::nodes(b\"{}\", {}, &[{lists}], &[{names}], &[{}]),
            lines: &__unpack::lines({steps}, &[{far_lines}]),
            patterns: &__unpack::patterns(b\"{}\", {}, &[{}]),",
            nodes.kinds, nodes.records, nodes.written, patterns.kinds, patterns.records, patterns.written
        )
    }
}

pub fn parse(text: &str) -> TokenStream {
    // rustc's lexer is much quicker than proc-macro2's, which a debug build would otherwise run first.
    text.parse::<proc_macro::TokenStream>().expect("the graph's text holds only numbers and identifiers").into()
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
            Some(id) => write!(formatter, "__Some({id})"),
            None => formatter.write_str("__None"),
        }
    }
}
