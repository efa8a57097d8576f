//! A tree as indented text, and for Graphviz.

use super::{DataType, Kind, Node, Variable};
use core::fmt::{self, Write};

/// Deeper lines are not indented further, so that the text stays linear in the tree.
const MAX_INDENT: usize = 40;

/// A line for each statement, with each expression written as `operation(operands)`.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Where each open parenthesis ends, and the indent of each open node that has a line.
        let (mut parentheses, mut lines) = (Vec::new(), Vec::<(u32, usize)>::new());
        for node in self.subtree() {
            let (start, is_first) = (node.span().start, node.parent().is_some_and(|it| it.index + 1 == node.index));
            while parentheses.pop_if(|end| *end <= start).is_some() {
                f.write_char(')')?;
            }
            while lines.pop_if(|(end, _)| *end <= start).is_some() {}
            let indent = lines.last().map_or(0, |&(_, indent)| indent);
            let follows_block = node.is_expression() && node.parent().is_some_and(|it| it.has_block_before(&node));
            match node.kind() {
                _ if node == *self => {}
                _ if follows_block => write!(f, "\n{:1$}then ", "", 2 * indent.min(MAX_INDENT))?,
                _ if node.is_expression() && !is_first => f.write_str(", ")?,
                _ if node.is_expression() => f.write_str(if parentheses.is_empty() { " " } else { "" })?,
                _ => write!(f, "\n{:1$}", "", 2 * indent.min(MAX_INDENT))?,
            }
            node.label(f)?;
            if !node.is_expression() {
                lines.push((node.span().end, indent + 1));
            } else if node.span().len() > 1 {
                f.write_char('(')?;
                parentheses.push(node.span().end);
            }
        }
        parentheses.iter().try_for_each(|_| f.write_char(')'))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label(f)
    }
}

impl Node {
    /// The tree in Graphviz's language. A dashed edge leads from each call to its function.
    pub fn graphviz(&self) -> String {
        let mut text = String::from("digraph {\n  ordering = out\n");
        for node in self.subtree() {
            let (index, shape) = (node.index, if node.is_expression() { "ellipse" } else { "box" });
            // Names are identifiers, so nothing in a label needs escaping.
            text += &format!("  n{index} [shape = {shape}, label = \"{node:?}\"]\n");
            if let Some(parent) = node.parent().filter(|_| node != *self) {
                text += &format!("  n{} -> n{index}\n", parent.index);
            }
            if let Some(callee) = node.callee().filter(|callee| self.contains(callee)) {
                text += &format!("  n{index} -> n{} [style = dashed, constraint = false]\n", callee.index);
            }
        }
        text + "}\n"
    }

    fn has_block_before(&self, child: &Self) -> bool {
        matches!(self.kind(), Kind::Loop { .. })
            && self.children().take_while(|earlier| earlier != child).any(|earlier| !earlier.is_expression())
    }

    fn label(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ty = self.ty();
        let declared = |f: &mut fmt::Formatter<'_>, word, variable: &Variable| {
            write!(f, "{word} {}: {}{}", variable.name(), variable.ty(), if self.span().len() > 1 { " =" } else { "" })
        };
        match self.kind() {
            Kind::Constant(variable) => declared(f, "const", variable),
            Kind::Parameter(variable) => declared(f, "parameter", variable),
            Kind::Declare(variable) => declared(f, "let", variable),
            Kind::Loop { counter: Some(variable) } => declared(f, "loop", variable),
            Kind::Loop { counter: None } => f.write_str("loop"),
            Kind::Function { name, entry: Some(stage), .. } => write!(f, "{} {name}", lower(stage)),
            Kind::Function { name, .. } if *ty == DataType::Unit => write!(f, "fn {name}"),
            Kind::Function { name, .. } => write!(f, "fn {name} -> {ty}"),
            Kind::Case(values) if values.is_empty() => f.write_str("default"),
            Kind::Case(values) => {
                write!(f, "case {}", values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "))
            }
            Kind::Literal(value) => write!(f, "{value}"),
            Kind::Zero => write!(f, "{ty}::ZERO"),
            Kind::Variable(variable) => f.write_str(variable.name()),
            Kind::Construct => write!(f, "{ty}"),
            Kind::Field(name) => write!(f, ".{name}"),
            Kind::Swizzle(lanes) => write!(f, ".{lanes}"),
            Kind::Primitive(op) => write!(f, "{op:?}"),
            Kind::Operation(op) => f.write_str(&format!("{op:?}").replace('(', "::").replace(')', "")),
            Kind::Call { name, .. } => f.write_str(name),
            Kind::Index => f.write_str("Index"),
            other => f.write_str(&lower(other)),
        }
    }
}

fn lower(word: &impl fmt::Debug) -> String {
    format!("{word:?}").to_lowercase()
}
