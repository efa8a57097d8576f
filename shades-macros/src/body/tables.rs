//! The arrays of a graph. They hold no user tokens, so they are built as text and parsed once.

use proc_macro2::TokenStream;
use std::fmt::{self, Display, Write};

pub type NodeId = u32;
pub type PatternId = u32;

#[derive(Default)]
pub struct Tables {
    nodes: String,
    lines: String,
    node_count: u32,
    patterns: String,
    pattern_count: u32,
}

impl Tables {
    /// Adds a variant of `Node`.
    pub fn node(&mut self, line: u32, text: fmt::Arguments) -> NodeId {
        let _ = write!(self.nodes, "__N::{text},");
        let _ = write!(self.lines, "{line}u32,");
        self.node_count += 1;
        self.node_count - 1
    }

    pub fn next_node(&self) -> NodeId {
        self.node_count
    }

    /// Adds a variant of `Pattern`.
    pub fn pattern(&mut self, text: fmt::Arguments) -> PatternId {
        let _ = write!(self.patterns, "__P::{text},");
        self.pattern_count += 1;
        self.pattern_count - 1
    }

    /// The fields of `Function` that these tables fill.
    pub fn fields(&self) -> TokenStream {
        let Self { nodes, lines, patterns, .. } = self;
        parse(&format!("nodes: &[{nodes}], lines: &[{lines}], patterns: &[{patterns}],"))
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
