//! Visits what a definition refers to. The visitor decides which of those definitions to visit in turn.

use super::{DataType, Kind, Node, Variable};

/// The hooks of `visit_uses`. Each is called for every use, so keep a set to follow a definition only once.
pub trait UseVisitor {
    /// A type. [`DataType::visit_uses`] follows it.
    fn type_use(&mut self, ty: &DataType);

    /// A literal, a zero, or the [`Kind::Constant`] node of a named constant. [`Node::visit_uses`] follows it.
    fn constant_use(&mut self, constant: &Node);

    /// An input, output, built-in or resource. Its type is all that it refers to.
    fn global_use(&mut self, global: &Variable);

    /// A function that is called. [`Node::visit_uses`] follows it.
    fn function_use(&mut self, function: &Node);
}

impl Node {
    /// Reports the types, constants, globals and functions that this node and those below it use.
    pub fn visit_uses(&self, visitor: &mut (impl UseVisitor + ?Sized)) {
        for node in self.subtree() {
            if *node.ty() != DataType::Unit {
                visitor.type_use(node.ty());
            }
            match node.kind() {
                Kind::Literal(_) | Kind::Zero if node != *self => visitor.constant_use(&node),
                Kind::Variable(variable) if variable.is_global() => match self.definition_of(variable) {
                    Some(constant) => visitor.constant_use(&constant),
                    None => visitor.global_use(variable),
                },
                _ => node.callee().iter().for_each(|callee| visitor.function_use(callee)),
            }
        }
    }

    fn definition_of(&self, constant: &Variable) -> Option<Self> {
        let mut constants = self.at(0).children().take_while(|node| matches!(node.kind(), Kind::Constant(_)));
        constants.find(|node| matches!(node.kind(), Kind::Constant(own) if own == constant))
    }
}

impl DataType {
    /// Reports the types that this one is made of.
    pub fn visit_uses(&self, visitor: &mut (impl UseVisitor + ?Sized)) {
        match self {
            Self::Unit | Self::Scalar(_) | Self::Opaque => {}
            &Self::Vector(scalar, _) => visitor.type_use(&Self::Scalar(scalar)),
            &Self::Matrix(columns) => visitor.type_use(&Self::Vector(crate::graph::Scalar::F32, columns)),
            Self::Array(element, _) => visitor.type_use(element),
            Self::Record(_, fields) => fields.iter().for_each(|(_, ty)| visitor.type_use(ty)),
        }
    }
}
